"""A resubmission's changes as things to decide: each answers a request, or was not asked for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from sfsaudit.model.finding import Evidence
from sfsaudit.review.diff.changes import Change
from sfsaudit.review.diff.fates import Diff
from sfsaudit.review.fold.requests import RequestNumbers
from sfsaudit.review.log.events import Event, digest
from sfsaudit.review.places.details import details_of, squeezed
from sfsaudit.review.states import Blocker, FindingState

Stance = Literal["requested", "unrequested", "accepted", "questioned"]


@dataclass(frozen=True)
class Alteration:
    """`answers` is a request's number. `said` has each reviewer's name, action and reason."""

    id: str
    change: Change
    answers: str
    said: tuple[tuple[str, str, str], ...]

    @property
    def stance(self) -> Stance:
        if self.said:
            return "questioned" if any(one[1] == "question" for one in self.said) else "accepted"
        return "requested" if self.answers else "unrequested"

    @property
    def told(self) -> str:
        names = ", ".join(dict.fromkeys(reviewer for reviewer, _, _ in self.said))
        if self.stance == "requested":
            return f"answers {self.answers}"
        return f"{self.stance} by {names}" if names else self.stance


def alterations(
    diffs: Sequence[Diff],
    states: Sequence[FindingState],
    numbers: RequestNumbers,
    decisions: Sequence[Event],
) -> list[Alteration]:
    """One that nobody accepted in its round stays, for as long as its text does."""
    present = {squeezed(one.text) for one in details_of(diffs[-1].new.report)} if diffs else set()
    number_of = {
        name: numbers.of(one) for one in states for name in (one.fingerprint, *one.lineage)
    }
    found: dict[str, Alteration] = {}
    for diff in diffs:
        own = [(numbers.of(one), one.finding.evidence, False) for one in states if one.raised_by]
        asked = own + [
            (
                number_of.get(one.previous.fingerprint, ""),
                one.previous.evidence,
                one.fate == "fixed",
            )
            for one in diff.fates
            if one.previous
        ]
        for change in diff.changes:
            name = digest([change.section, squeezed(change.old), squeezed(change.new)])[:8]
            answers = next((one[0] for one in asked if one[0] and _answers(change, *one[1:])), "")
            said = tuple(
                (event.reviewer, event.data["action"], event.data["reason"])
                for event in decisions
                if event.data["change"] == name
            )
            one = Alteration(name, change, answers, said)
            if diff is diffs[-1]:
                found[name] = one
            elif _blocks(one) and (squeezed(change.new or change.old) in present) == bool(
                change.new
            ):
                found[name] = replace(one, change=replace(change, spans=()))
    return list(found.values())


def blockers_among(changes: Sequence[Alteration]) -> Iterator[Blocker]:
    for one in filter(_blocks, changes):
        how = "is questioned" if one.said else "is undecided"
        yield Blocker(f"an unrequested change {how}", message=f"{one.change.where} [{one.id}]")


def _blocks(one: Alteration) -> bool:
    return one.stance in ("unrequested", "questioned")


def _answers(change: Change, evidence: Sequence[Evidence], is_fixed: bool) -> bool:
    """Of a row, every cell that changed must be one that the request quoted."""
    here = [piece for piece in evidence if piece.section == change.section]
    if change.how == "added":
        return is_fixed and change.kind == "sentence" and bool(here)
    if change.kind != "row":
        return any(_overlap(piece.quote.text, change.old) for piece in here)
    quoted = [piece.quote.text for piece in here if _is_of_row(piece, change)]
    cells = [old for _, old, _ in change.cells] or [change.old]
    return all(any(_overlap(words, cell) for words in quoted) for cell in cells)


def _is_of_row(piece: Evidence, change: Change) -> bool:
    if not piece.row:
        return len(piece.quote.text) > 8 and _overlap(piece.quote.text, change.old)
    cells = zip(piece.row.columns, piece.row.cells, strict=True)
    text = " | ".join(cell.text for column, cell in cells if cell.text and column.key != "item")
    return squeezed(text) == squeezed(change.old)


def _overlap(one: str, other: str) -> bool:
    shorter, longer = sorted((squeezed(one), squeezed(other)), key=len)
    return bool(shorter) and shorter in longer
