"""The ledger of an audit: the tie-out, with what the rules tied and what their findings mark."""

import hashlib
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator, Sequence

from sfsaudit.engine.doubt import doubted_cells
from sfsaudit.engine.identity import normalised
from sfsaudit.facts import gather
from sfsaudit.ledger.points import straying
from sfsaudit.ledger.settled import Settled
from sfsaudit.ledger.tying import TieOut
from sfsaudit.model.audit import Check
from sfsaudit.model.finding import Evidence, Finding, Passed
from sfsaudit.model.ledger import Entry, FigureStatus, Ledger
from sfsaudit.model.report import Report
from sfsaudit.prose.figures import Figure
from sfsaudit.system.claims import Claim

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
_STRAYS = "its point is out of proportion with the median point"
_MEASURED = "a measurement, which only the curve states"
_LEAST_SHARE = 0.02  # a smaller size could be doubled within the rounding of its total
_NEIGHBOURS = 2

_Outcome = tuple[FigureStatus, str, tuple[Evidence, ...]]


def ledger_of(report: Report, checks: Sequence[Check], findings: Sequence[Finding]) -> Ledger:
    tie_out, doubted = TieOut(report, gather(report).sentences), doubted_cells(report)
    claims = sorted(tie_out.claims, key=lambda claim: claim.figure.offset)
    outcomes = {
        figure: _outcome(figure, settled, doubted)
        for figure, settled in tie_out.everything().items()
    }
    for claim in claims:
        is_requested = claim.origin != "performance ops" or report.generation != "2008"
        if claim.origin == "performance latency" or not is_requested:
            outcomes[claim.figure] = "aside", _MEASURED, ()
    index = Index([claim.figure for claim in claims])
    strays = straying(claims)
    outcomes.update(dict.fromkeys(strays, ("open", _STRAYS, ())))
    for check in (check for check in checks if check.rule.id in _OF_CELLS):
        unsure = strays if check.rule.id in _WITH_LEEWAY else ()
        outcomes.update(tie for tie in _tied_by(check, index) if tie[0] not in unsure)
    for finding in reversed(findings):
        _mark(finding, index, outcomes)
    named = zip(_ids(claims), claims, strict=True)
    return Ledger(tuple(_entry(name, claim, *outcomes[claim.figure]) for name, claim in named))


def _outcome(figure: Figure, settled: Settled, doubted: dict[int, str]) -> _Outcome:
    sources = tuple(source.evidence() for source in settled.sources)
    titles = (doubted.get(one.offset) for one in (figure, *settled.sources))
    if settled.status == "tied" and (title := next(filter(None, titles), None)):
        return "open", f"a row of {title} may have been lost or misread", sources
    return settled.status, settled.working, sources


def _entry(
    name: str, claim: Claim, status: FigureStatus, working: str, sources: tuple[Evidence, ...]
) -> Entry:
    figure = claim.figure
    return Entry(name, figure.kind, status, figure.evidence(), working, sources)


class Index:
    """Finds the figures that a piece of evidence marks."""

    def __init__(self, figures: Sequence[Figure]) -> None:
        """`figures` stand in the order of the source."""
        self._figures, self._offsets = figures, [figure.offset for figure in figures]

    def marked_by(self, evidence: Evidence) -> Iterator[Figure]:
        for mark in evidence.marks:
            for start, end in evidence.quote.slice(mark.start, mark.end).spans:
                first, last = (bisect_left(self._offsets, offset) for offset in (start, end))
                yield from self._figures[first:last]


def _tied_by(check: Check, index: Index) -> Iterator[tuple[Figure, _Outcome]]:
    for passed in (outcome for outcome in check.outcomes if isinstance(outcome, Passed)):
        marked = [(figure, one) for one in passed.evidence for figure in index.marked_by(one)]
        largest = max((figure.amount.value for figure, _ in marked if figure.amount), default=0)
        for figure, own in marked:
            is_slight = figure.amount and figure.amount.value < _LEAST_SHARE * largest
            if figure.sentence.key == "latency" or (figure.sentence.key == "usable" and is_slight):
                continue
            others = [one for _, one in marked if one is not own]
            beside = [one for one in others if one.place == own.place]
            yield figure, ("tied", passed.working, tuple(beside or others))


def _mark(finding: Finding, index: Index, outcomes: dict[Figure, _Outcome]) -> None:
    """What a finding sets out from is in conflict, and so is all else it cites, unless tied.

    A sum of cells cannot tell which of them is wrong.
    """
    if finding.topic == "form":
        return
    status: FigureStatus = "open" if finding.severity == "note" else "conflict"
    for number, piece in enumerate(finding.evidence):
        others = tuple(one for one in finding.evidence if one is not piece)
        for figure in index.marked_by(piece):
            was = outcomes[figure][0]
            is_term = finding.rule in _OF_CELLS and figure.sentence.key != "latency"
            is_lead = status == "conflict" and (not number or is_term)
            if is_lead or was == "open" or (was == "aside" and figure.kind == "date"):
                outcomes[figure] = status, finding.working, others


def _ids(claims: Sequence[Claim]) -> Iterator[str]:
    """An id is made of the figure and the words beside it, which no layout changes."""
    twins: Counter[str] = Counter()
    for claim in claims:
        figure, sentence = claim.figure, claim.figure.sentence
        if claim.is_typed:
            row = sentence.row.cells[0].text if sentence.row and not claim.part else ""
            beside = [row, claim.noun.lstrip("~0123456789")]
        else:
            words = [(t.start, t.stem) for t in sentence.tokens if t.kind == "word"]
            before = bisect_left(words, (figure.start, ""))
            beside = [
                stem for _, stem in words[max(before - _NEIGHBOURS, 0) : before + _NEIGHBOURS]
            ]
        name = normalised("\0".join((sentence.section.key, sentence.key, figure.text, *beside)))
        twins[name] += 1
        yield hashlib.sha256(f"{name}\0{twins[name]}".encode("utf-8", "replace")).hexdigest()[:8]
