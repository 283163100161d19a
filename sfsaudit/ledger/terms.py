"""Ties each term that prose claims to the tables, or finds that they have another of its kind."""

from collections import Counter
from collections.abc import Iterator, Sequence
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


def _held(alike: Sequence[Term], benchmark: str) -> Iterator[Held]:
    by_member: dict[str, list[Term]] = {}
    for term in sorted(alike, key=_authority):
        if not term.is_passing:
            by_member.setdefault(term.member, []).append(term)
    # One sentence establishes only the protocol. One that names two of a kind tells of two things.
    least = 1 if alike[0].kind in ("protocol", "NFS version") else 2
    firm = {name: by for name, by in by_member.items() if by[0].is_listed or len(by) >= least}
    named = Counter(term.figure.sentence for term in alike)
    for term in (term for term in alike if term.is_claim):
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
