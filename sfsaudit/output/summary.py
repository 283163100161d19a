"""The lines that end a run of lint."""

from collections.abc import Iterator

from sfsaudit.batch.results import Totals
from sfsaudit.checks.arithmetic import counted
from sfsaudit.model.finding import SEVERITIES
from sfsaudit.output.styled import SEVERITY_STYLES, Line, Part


def summary_lines(totals: Totals, *, hint: bool = False) -> Iterator[Line]:
    """`hint` says how to see what went unchecked."""
    found = [
        (counted(totals.findings[severity], severity), SEVERITY_STYLES[severity])
        for severity in SEVERITIES
        if totals.findings[severity]
    ]
    yield _sentence(counted(totals.reports, "report"), found or [("no findings", "bold green")])
    checks = totals.checks
    counts = [(f"{checks[status]} {status}", "") for status in ("passed", "failed", "unchecked")]
    counts += _present((checks["not-applicable"], "{} not applicable"))
    counts += _present((checks["crashed"], "{} crashed"), style="bold red")
    tail = [(" (--verbose lists them)", "dim")] if hint else []
    yield [*_sentence("Checks", counts), *tail]
    if logged := _present(
        (totals.waived, "{} waived"),
        (totals.regraded, "{} regraded"),
        (totals.corrections, counted(totals.corrections, "corrected cell")),
        (totals.stale_waivers, counted(totals.stale_waivers, "stale waiver")),
    ):
        yield _sentence("Review log", logged)
    if files := [
        *_present((totals.unreadable, "{} unreadable"), style="bold red"),
        *_present((totals.passed_over, "{} passed over")),
    ]:
        yield _sentence("Other files", files)
    yield from ([("Settings: ", "bold"), (line, "")] for line in totals.silenced)


def _present(*counts: tuple[int, str], style: str = "") -> list[Part]:
    return [(wording.format(count), style) for count, wording in counts if count]


def _sentence(label: str, parts: list[Part]) -> Line:
    joined = [piece for part in parts for piece in ((", ", ""), part)]
    return [(f"{label}: ", "bold"), *joined[1:]]
