"""What lint keeps of a file. It holds no Report, so it is cheap to pass between processes."""

import re
from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from sfsaudit.engine.walk import PassedOver
from sfsaudit.model.audit import Status
from sfsaudit.model.finding import SEVERITIES, Evidence, Mark, Severity
from sfsaudit.model.ledger import FigureStatus
from sfsaudit.model.rule import Rule
from sfsaudit.model.text import Span

_LINE_END = re.compile(r"\r\n?|\n")


@dataclass(frozen=True)
class Region:
    """Lines and columns count from 1, in characters; `end_column` is one past the end."""

    line: int
    column: int
    end_line: int
    end_column: int


@dataclass(frozen=True)
class LintEvidence:
    """A piece of evidence. `text` is the deciding part of `quote`, and `region` is its source."""

    section: str
    place: str
    text: str
    quote: str
    marks: tuple[Mark, ...]
    spans: tuple[Span, ...]
    region: Region
    guessed: bool
    in_context: tuple[str, tuple[Mark, ...]]

    @property
    def where(self) -> str:
        return ", ".join(filter(None, (self.section, self.place)))


@dataclass(frozen=True)
class LintFinding:
    rule: Rule
    severity: Severity
    message: str
    working: str
    key: str
    fingerprint: str
    clause: str
    evidence: tuple[LintEvidence, ...]
    waiver: str | None = None  # who dismissed it, and why

    @property
    def waived(self) -> bool:
        return self.waiver is not None

    @property
    def region(self) -> Region:
        return self.evidence[0].region if self.evidence else Region(1, 1, 1, 1)

    def reaches(self, level: Severity) -> bool:
        return not self.waived and SEVERITIES.index(self.severity) <= SEVERITIES.index(level)


@dataclass(frozen=True)
class LintCheck:
    """`unchecked` lists what the rule could not compare, even if the rest passed."""

    rule: str
    status: Status
    detail: str
    unchecked: tuple[str, ...]
    open: int


@dataclass(frozen=True)
class Linted:
    """A report that was read. `remarks` tell of damage to its review log.

    `reviewers` has those behind what the log `waived`, `regraded` and `corrected`.
    """

    path: str
    sha256: str
    member: str | None
    benchmark: str
    generation: str
    layout: str
    findings: tuple[LintFinding, ...]
    checks: tuple[LintCheck, ...]
    figures: Counter[FigureStatus]
    configuration: str | None
    silenced: tuple[str, ...]
    based_on: tuple[str, ...]
    fail_on: Severity
    stale_waivers: tuple[str, ...]
    regraded: int
    corrections: int
    reviewers: Mapping[str, Sequence[str]]
    remarks: tuple[str, ...]

    @property
    def unwaived(self) -> list[LintFinding]:
        return [finding for finding in self.findings if not finding.waived]

    @property
    def crashes(self) -> list[str]:
        crashed = (check for check in self.checks if check.status == "crashed")
        return [f"the rule {check.rule} crashed: {check.detail}" for check in crashed]

    @property
    def troubles(self) -> list[str]:
        """What makes this result less than complete."""
        return [*self.crashes, *self.remarks]


@dataclass(frozen=True)
class Refused:
    """A file that gave no result. An `unrelated` one was met in a folder, and is no report."""

    path: str
    reason: str
    unrelated: bool = False
    could_be_report: bool = False


class Totals:
    """The counts of a batch so far, and the exit status that they make."""

    def __init__(self, passed_over: int = 0, doubts: Sequence[PassedOver] = ()) -> None:
        self.reports = self.unreadable = self.failing = 0
        self.stale_waivers = self.regraded = self.corrections = 0
        self.passed_over = passed_over
        self.doubts = list(doubts)
        self.findings: Counter[Severity] = Counter()
        self.waived: Counter[Severity] = Counter()
        self.reviewers: dict[str, set[str]] = defaultdict(set)
        self.configurations: dict[str, None] = {}
        self.checks: Counter[Status] = Counter()
        self.figures: Counter[FigureStatus] = Counter()
        self.passed_in_part = 0
        self.silenced: dict[str, None] = {}

    def add(self, result: Linted | Refused) -> None:
        if isinstance(result, Refused):
            self.passed_over += result.unrelated
            self.unreadable += not result.unrelated
            if result.could_be_report:
                self.doubts.append(PassedOver(result.path, result.reason))
            return
        self.reports += 1
        self.failing += any(finding.reaches(result.fail_on) for finding in result.findings)
        self.findings.update(finding.severity for finding in result.unwaived)
        self.checks.update(check.status for check in result.checks)
        self.figures.update(result.figures)
        self.passed_in_part += sum(bool(c.open) for c in result.checks if c.status == "passed")
        self.waived.update(finding.severity for finding in result.findings if finding.waived)
        for what, names in result.reviewers.items():
            self.reviewers[what].update(names)
        if result.configuration:
            self.configurations[result.configuration] = None
        self.regraded += result.regraded
        self.stale_waivers += len(result.stale_waivers)
        self.corrections += result.corrections
        self.silenced.update(dict.fromkeys(result.silenced))

    @property
    def exit_status(self) -> int:
        return 2 if self.unreadable or self.checks["crashed"] else 1 if self.failing else 0


class Locator:
    """Ties evidence to the lines and columns of one source."""

    def __init__(self, source: str) -> None:
        self._source = source

    @cached_property
    def _line_starts(self) -> Sequence[int]:
        return [0, *(end.end() for end in _LINE_END.finditer(self._source))]

    def place(self, evidence: Evidence) -> LintEvidence:
        focus = evidence.focus
        spans = focus.spans
        # The lines of a wrapped cell have other cells between them: the region is its first.
        anchor = next(iter(spans or evidence.quote.spans), Span(0, 0))
        return LintEvidence(
            evidence.section,
            evidence.place,
            focus.text,
            evidence.quote.text,
            evidence.marks,
            spans,
            Region(*self._position(anchor.start), *self._position(anchor.end)),
            evidence.guessed,
            evidence.in_context,
        )

    def _position(self, offset: int) -> tuple[int, int]:
        line = bisect_right(self._line_starts, offset)
        return line, offset - self._line_starts[line - 1] + 1
