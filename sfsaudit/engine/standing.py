"""Each figure's status in an audit: the tie-out's, with what the rules tied and findings mark."""

from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sfsaudit.checks.belonging import rule_of, rule_of_term
from sfsaudit.engine.doubt import doubted_cells
from sfsaudit.ledger.points import straying
from sfsaudit.ledger.settled import DIFFERS_FROM, Settled, aside
from sfsaudit.ledger.terms import Held, held_terms
from sfsaudit.ledger.tying import tie_out
from sfsaudit.model.audit import Check
from sfsaudit.model.finding import Evidence, Finding, Passed
from sfsaudit.model.ledger import FIGURE_STATUSES, FigureStatus
from sfsaudit.prose.figures import Figure
from sfsaudit.system.model import System
from sfsaudit.system.observing.claims import Claim

# Each pass of these rules is arithmetic on typed cells, and ties the cells that it marks.
_OF_CELLS = (
    "memory.row-total",
    "memory.grand-total",
    "disks.total",
    "curve.headline",
    "curve.op-rate",
    "curve.throughput",
    "curve.response-time",
)
_WITH_LEEWAY = ("curve.op-rate", "curve.throughput")
_STRAYS = Settled("open", "its point is out of proportion with the median point")
_MEASURED = aside("a measurement, which only the curve states")
_LEAST_SHARE = 0.02  # a smaller size could be doubled within the rounding of its total


@dataclass(frozen=True)
class Ruled:
    """A rule has settled a figure. `finding` is the fingerprint of the one that marks it."""

    status: FigureStatus
    working: str
    sources: tuple[Evidence, ...]
    finding: str = ""


class Standing:
    """`claims` stand in the order of the source."""

    def __init__(
        self, system: System, checks: Sequence[Check], findings: Sequence[Finding]
    ) -> None:
        self.system, self.tie_out = system, system.of(tie_out)
        held = _apart(system.of(held_terms), system.claims)
        claims = (*system.claims, *(Claim(one.term.figure, "term", {}, "") for one in held))
        self.claims = sorted(claims, key=lambda claim: claim.figure.offset)
        self._term_rules = {one.term.figure: rule_of_term(one) for one in held}
        self._offsets = [claim.figure.offset for claim in self.claims]
        self.of: dict[Figure, Settled | Ruled] = dict(self.tie_out.settled)
        self.of.update({one.term.figure: _of_term(one) for one in held})
        self._withhold()
        is_2008 = system.report.generation == "2008"
        for claim in self.claims:
            if claim.origin == "performance latency" or (
                is_2008 and claim.origin == "performance ops"
            ):
                self.of[claim.figure] = _MEASURED
        strays = straying(self.claims)
        self.of.update(dict.fromkeys(strays, _STRAYS))
        # A row's own total cannot vouch for a count that the rest of the report doubts.
        disputed = {
            figure
            for figure, settled in self.tie_out.settled.items()
            if figure.sentence.key == "instances" and settled.remark == DIFFERS_FROM
        }
        for check in (check for check in checks if check.rule.id in _OF_CELLS):
            unsure = strays if check.rule.id in _WITH_LEEWAY else disputed
            self.of.update(tie for tie in self._tied_by(check) if tie[0] not in unsure)
        for finding in reversed(findings):
            self._mark(finding)

    @property
    def totals(self) -> Counter[FigureStatus]:
        return Counter(outcome.status for outcome in self.of.values())

    def open_by_rule(self) -> dict[str, list[Figure]]:
        found: dict[str, list[Figure]] = {}
        for claim in self.claims:
            if self.of[claim.figure].status == "open":
                found.setdefault(self.rule_of(claim), []).append(claim.figure)
        return found

    def rule_of(self, claim: Claim) -> str:
        return self._term_rules.get(claim.figure) or rule_of(claim, self.system.report.generation)

    def _withhold(self) -> None:
        report = self.system.report
        doubted = doubted_cells(report) if report.problems else {}
        for figure, settled in self.tie_out.settled.items() if doubted else ():
            titles = (doubted.get(one.offset) for one in (figure, *settled.sources(figure)))
            if settled.status == "tied" and (title := next(filter(None, titles), None)):
                self.of[figure] = Settled("open", f"a row of {title} may have been lost or misread")

    def _marked_by(self, evidence: Evidence) -> Iterator[Figure]:
        for mark in evidence.marks:
            for start, end in evidence.quote.slice(mark.start, mark.end).spans:
                first, last = (bisect_left(self._offsets, offset) for offset in (start, end))
                yield from (claim.figure for claim in self.claims[first:last])

    def _tied_by(self, check: Check) -> Iterator[tuple[Figure, Ruled]]:
        for passed in (outcome for outcome in check.outcomes if isinstance(outcome, Passed)):
            marked = [(figure, one) for one in passed.evidence for figure in self._marked_by(one)]
            largest = max((figure.amount.value for figure, _ in marked if figure.amount), default=0)
            for figure, own in marked:
                is_slight = figure.amount and figure.amount.value < _LEAST_SHARE * largest
                if figure.sentence.key == "latency" or (
                    figure.sentence.key == "usable" and is_slight
                ):
                    continue
                others = [one for _, one in marked if one is not own]
                beside = [one for one in others if one.place == own.place]
                yield figure, Ruled("tied", passed.working, tuple(beside or others))

    def _mark(self, finding: Finding) -> None:
        """What a finding sets out from is in conflict, and so is all else it cites, unless tied.

        A sum of cells cannot tell which of them is wrong.
        """
        if finding.topic == "form":
            return
        status: FigureStatus = "open" if finding.severity == "note" else "conflict"
        for number, piece in enumerate(finding.evidence):
            others = tuple(one for one in finding.evidence if one is not piece)
            for figure in self._marked_by(piece):
                was = self.of[figure].status
                is_term = finding.rule in _OF_CELLS and figure.sentence.key != "latency"
                is_lead = status == "conflict" and (not number or is_term)
                if is_lead or was == "open" or (was == "aside" and figure.kind == "date"):
                    self.of[figure] = Ruled(status, finding.message, others, finding.fingerprint)


def _apart(held: Sequence[Held], claims: Sequence[Claim]) -> list[Held]:
    """Return the terms that are no part of a figure or of another term, the worst of each place."""
    taken = {(one.figure.sentence, one.figure.at) for one in claims}
    found = []
    for one in sorted(held, key=lambda one: FIGURE_STATUSES.index(one.status)):
        figure = one.term.figure
        tokens = enumerate(figure.sentence.tokens[figure.at :], figure.at)
        places = {(figure.sentence, at) for at, token in tokens if token.start < figure.end}
        if taken.isdisjoint(places):
            found.append(one)
            taken |= places
    return found


def _of_term(held: Held) -> Ruled:
    """A conflict takes a finding."""
    sources = tuple(one.figure.evidence() for one in held.against)
    return Ruled("tied" if held.status == "tied" else "open", held.working, sources)
