"""The lines that end a run of lint."""

from collections import Counter
from collections.abc import Iterator

from sfsaudit.batch.results import Totals
from sfsaudit.checks.arithmetic import counted
from sfsaudit.model.finding import SEVERITIES, Severity
from sfsaudit.model.ledger import told
from sfsaudit.output.styled import SEVERITY_STYLES, Line, Part


def summary_lines(totals: Totals, *, hint: bool = False) -> Iterator[Line]:
    """`hint` says how to see what went unchecked."""
    yield _sentence(counted(totals.reports, "report"), _outcome(totals))
    checks = totals.checks
    counts = [(f"{checks['passed'] - totals.passed_in_part} passed", "")]
    counts += _present((totals.passed_in_part, "{} passed in part"))
    counts += [(f"{checks[status]} {status}", "") for status in ("failed", "unchecked")]
    counts += _present((checks["not-applicable"], "{} not applicable"))
    counts += _present((checks["crashed"], "{} crashed"), style="bold red")
    tail = [(" (--verbose lists them)", "dim")] if hint else []
    yield [*_sentence("Checks", counts), *tail]
    listing = [(" (sfsaudit figures lists them)", "dim")] if hint else []
    yield [("Figures: ", "bold"), (told(totals.figures), ""), *listing]
    if logged := _present(
        (totals.waived.total(), "{} waived"),
        (totals.regraded, "{} regraded" + _by(totals, "regraded")),
        (
            totals.corrections,
            counted(totals.corrections, "corrected cell") + _by(totals, "corrected"),
        ),
        (totals.stale_waivers, counted(totals.stale_waivers, "stale waiver")),
    ):
        yield _sentence("Review log", logged)
    if files := [
        *_present((totals.unreadable, "{} unreadable"), style="bold red"),
        *_present((totals.passed_over, "{} passed over")),
    ]:
        yield _sentence("Other files", files)
    yield from doubt_lines(totals)
    plain = [
        path
        for path in totals.configurations
        if not any(line.startswith(f"{path} ") for line in totals.silenced)
    ]
    yield from ([("Settings: ", "bold"), (line, "")] for line in (*plain, *totals.silenced))


def doubt_lines(totals: Totals) -> Iterator[Line]:
    for doubt in totals.doubts:
        yield [("Passed over: ", "bold yellow"), (f"{doubt.path}: {doubt.reason}", "")]


def _outcome(totals: Totals) -> list[Part]:
    """Only a run that hid nothing and missed nothing has no findings."""
    parts = [(text, SEVERITY_STYLES[severity]) for severity, text in _counts(totals.findings)]
    if waived := [text for _, text in _counts(totals.waived)]:
        parts.append((f"{_listed(waived)} waived{_by(totals, 'waived')}", "yellow"))
    if crashed := totals.checks["crashed"]:
        parts.append((f"incomplete ({counted(crashed, 'check')} crashed)", "bold red"))
    if not parts and totals.corrections:
        return [("nothing raised once cells are corrected", "yellow")]
    return parts or [("no findings", "bold green")]


def _counts(findings: Counter[Severity]) -> list[tuple[Severity, str]]:
    return [(one, counted(findings[one], one)) for one in SEVERITIES if findings[one]]


def _by(totals: Totals, what: str) -> str:
    return f" by {_listed(sorted(totals.reviewers[what]))}"


def _listed(parts: list[str]) -> str:
    return " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))


def _present(*counts: tuple[int, str], style: str = "") -> list[Part]:
    return [(wording.replace("{}", str(count), 1), style) for count, wording in counts if count]


def _sentence(label: str, parts: list[Part]) -> Line:
    joined = [piece for part in parts for piece in ((", ", ""), part)]
    return [(f"{label}: ", "bold"), *joined[1:]]
