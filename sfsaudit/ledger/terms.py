"""Ties each term that prose claims to the tables, or finds that they have another of its kind."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from sfsaudit.model.ledger import FigureStatus
from sfsaudit.system.model import System
from sfsaudit.system.observing.parts import Part
from sfsaudit.system.terms import Term, terms

_STANDING_ALONE = ("equipment", "drive")  # these need a row, not a rival
_TOLD_ONCE = ("protocol", "NFS version", "frame")  # one sentence establishes these
_MOST_SHOWN = 4


@dataclass(frozen=True)
class Held:
    """`against` are the places that bear a term out, or for a conflict those that differ."""

    term: Term
    status: FigureStatus
    against: Sequence[Term]

    @property
    def working(self) -> str:
        if not self.against:
            return "no table has it" if self.status == "conflict" else ""
        figure = self.against[0].figure
        remark = {"tied": "", "open": "may be: ", "conflict": "differs from: "}[self.status]
        return f"{remark}{figure.sentence.section.title} gives {figure.text}"


def held_terms(system: System) -> list[Held]:
    by_kind: dict[str, list[Term]] = {}
    for term in system.of(terms):
        by_kind.setdefault(term.kind, []).append(term)
    kinds = {name: _Kind(alike, system.report.benchmark) for name, alike in by_kind.items()}
    found = (kinds[name].held(term) for name, alike in by_kind.items() for term in alike)
    return [held for held in found if held]


def _authority(term: Term) -> tuple[bool, ...]:
    """The tables of a topic speak before the bill of materials, and that before prose."""
    is_of_links = term.kind in ("link", "transport", "frame")
    home = ("network", "switches") if is_of_links else ("storage", "disks")
    return term.is_minor, not term.is_listed, term.figure.sentence.origin not in home


class _Kind:
    """The terms of one kind in a report."""

    def __init__(self, alike: Sequence[Term], benchmark: str) -> None:
        self._benchmark = benchmark.lower()
        self._by_member: dict[str, list[Term]] = {}
        self._in_row: dict[int, list[Term]] = {}
        for term in sorted(alike, key=_authority):
            if not term.is_passing:
                self._by_member.setdefault(term.member, []).append(term)
            if not term.is_denied:
                self._in_row.setdefault(id(term.figure.sentence.row), []).append(term)
        least = 1 if alike[0].kind in _TOLD_ONCE else 2
        self._firm = {
            name: by for name, by in self._by_member.items() if by[0].is_listed or len(by) >= least
        }
        self._in_sentence = Counter(term.figure.sentence for term in alike)
        self._claims = Counter(term.member for term in alike if term.is_claim)

    def held(self, term: Term) -> Held | None:
        return self._by_subjects(term) or (self._by_all(term) if term.is_claim else None)

    def _by_subjects(self, term: Term) -> Held | None:
        """Settle a term by the rows that it is said of, if each of them has a term of its kind."""
        rows = [self._of_row(part, term) for part in term.subjects]
        theirs = [one for row in rows for one in row]
        if same := [one for one in theirs if one.member == term.member]:
            return Held(term, "tied", same[:_MOST_SHOWN])
        # A second scheme that a sentence lists, or that two speak of, protects some other drives.
        is_second = self._in_sentence[term.figure.sentence] > 1 or self._claims[term.member] > 1
        if not (rows and all(rows)) or (is_second and term.kind in ("protection", "parity")):
            return None
        return Held(term, "conflict", theirs[:_MOST_SHOWN])

    def _of_row(self, part: Part, term: Term) -> list[Term]:
        """A machine's row lists drives of several sizes, and `8+2; log mirrored` two schemes."""
        found = self._in_row.get(id(part.row), [])
        if term.sizes and part.noun != "drive":
            found = [one for one in found if one.sizes & term.sizes]
        return [one for one in found if not one.is_passing] or found

    def _by_all(self, term: Term) -> Held:
        same = [one for one in self._by_member[term.member][: _MOST_SHOWN + 1] if one is not term]
        same = [one for one in same if term.is_minor or not one.is_minor][:_MOST_SHOWN]
        others = (by[:_MOST_SHOWN] for name, by in self._firm.items() if name != term.member)
        rivals = [one for by in others for one in by if not one.is_minor][:_MOST_SHOWN]
        if term.kind in _STANDING_ALONE:
            is_listed = same and same[0].is_listed
            return Held(term, "tied" if is_listed else "open" if same else "conflict", same)
        if same:
            return Held(term, "open" if rivals else "tied", same)
        if rivals and not self._is_excused(term, rivals):
            return Held(term, "conflict", rivals)
        return Held(term, "open", ())

    def _is_excused(self, term: Term, rivals: Sequence[Term]) -> bool:
        """A sentence that names two of a kind tells of two things."""
        if self._in_sentence[term.figure.sentence] > 1 or term.is_of_a_tier or term.is_minor:
            return True
        if term.member.lower() in self._benchmark:
            return True
        if rivals[0].is_listed:
            return False
        # Two sentences at odds are one conflict at most.
        other = rivals[0].figure
        is_lone = len(self._by_member[rivals[0].member]) == 1 and rivals[0].is_claim
        return (
            other.sentence.section is term.figure.sentence.section
            or (is_lone and (term.is_listed or other.offset > term.figure.offset))
            or (len(rivals) == 1 and other.sentence.section.key.startswith("other"))
        )
