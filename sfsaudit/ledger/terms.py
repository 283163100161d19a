"""Ties each term that prose claims to the tables, or finds that they have another of its kind."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from sfsaudit.model.ledger import FigureStatus
from sfsaudit.system.model import System
from sfsaudit.system.terms import Term, terms

_STANDING_ALONE = ("equipment", "drive")  # these need a row, not a rival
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
    return [held for alike in by_kind.values() for held in _held(alike, system.report.benchmark)]


def _authority(term: Term) -> tuple[bool, ...]:
    """The tables of a topic speak before the bill of materials, and that before prose."""
    is_of_links = term.kind in ("link", "transport", "frame")
    home = ("network", "switches") if is_of_links else ("storage", "disks")
    return term.is_minor, not term.is_listed, term.figure.sentence.origin not in home


def _by_subjects(term: Term, in_row: Mapping[int, Sequence[Term]]) -> Held | None:
    """Settle a term by the rows that it is said of, if each of them has a term of its kind."""
    rows = [
        [
            one
            for one in in_row.get(id(part.row), ())
            if part.noun == "drive" or not term.sizes or one.sizes & term.sizes
        ]
        for part in term.subjects
    ]
    # In `8+2; log mirrored`, the row's own scheme is the first.
    theirs = [one for row in rows for one in [one for one in row if not one.is_passing] or row]
    if same := [one for one in theirs if one.member == term.member]:
        return Held(term, "tied", same[:_MOST_SHOWN])
    return Held(term, "conflict", theirs[:_MOST_SHOWN]) if rows and all(rows) else None


def _held(alike: Sequence[Term], benchmark: str) -> Iterator[Held]:
    by_member: dict[str, list[Term]] = {}
    for term in sorted(alike, key=_authority):
        if not term.is_passing:
            by_member.setdefault(term.member, []).append(term)
    # One sentence establishes only the protocol. One that names two of a kind tells of two things.
    least = 1 if alike[0].kind in ("protocol", "NFS version", "frame") else 2
    firm = {name: by for name, by in by_member.items() if by[0].is_listed or len(by) >= least}
    named = Counter(term.figure.sentence for term in alike)
    told = Counter(term.member for term in alike if term.is_claim)
    in_row: dict[int, list[Term]] = {}
    for term in (term for term in alike if not term.is_denied):
        in_row.setdefault(id(term.figure.sentence.row), []).append(term)
    for term in alike:
        by_subjects = _by_subjects(term, in_row)
        # A second scheme that a sentence lists, or that two speak of, protects some other drives.
        is_second = term.kind in ("protection", "parity") and (
            named[term.figure.sentence] > 1 or told[term.member] > 1
        )
        if by_subjects and (by_subjects.status == "tied" or not is_second):
            yield by_subjects
            continue
        if not term.is_claim:
            continue
        same = [one for one in by_member[term.member][: _MOST_SHOWN + 1] if one is not term]
        same = [one for one in same if term.is_minor or not one.is_minor][:_MOST_SHOWN]
        rivals = [one for name in firm if name != term.member for one in firm[name][:_MOST_SHOWN]]
        rivals = [one for one in rivals if not one.is_minor][:_MOST_SHOWN]
        is_excused = named[term.figure.sentence] > 1 or term.is_of_a_tier or term.is_minor
        if rivals and not rivals[0].is_listed:  # two sentences at odds are one conflict at most
            other = rivals[0].figure
            is_lone = len(by_member[rivals[0].member]) == 1 and rivals[0].is_claim
            is_excused |= other.sentence.section is term.figure.sentence.section
            is_excused |= is_lone and (term.is_listed or other.offset > term.figure.offset)
            is_excused |= len(rivals) == 1 and other.sentence.section.key.startswith("other")
        if term.kind in _STANDING_ALONE:
            is_listed = same and same[0].is_listed
            yield Held(term, "tied" if is_listed else "open" if same else "conflict", same)
        elif same:
            yield Held(term, "open" if rivals else "tied", same)
        elif rivals and not is_excused and term.member.lower() not in benchmark.lower():
            yield Held(term, "conflict", rivals)
        else:
            yield Held(term, "open", ())
