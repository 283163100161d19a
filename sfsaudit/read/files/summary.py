"""The benchmark's own `sfssum` file: a row a load point."""

import re
from collections.abc import Iterable
from decimal import Decimal

from sfsaudit.model.errors import UnreadableError
from sfsaudit.model.report import Report, RunSummary, SummaryPoint
from sfsaudit.read import limits
from sfsaudit.read.files.decoding import decode

_FIGURE = re.compile(r"[0-9]{1,20}(?:\.[0-9]{1,20})?")
_INVALID = "INVALID_RUN"
_LEADING_FIGURES = 5
# Five figures, then the protocol and its transport, as `3 T 4`; no later summary has lone letters.
_ROW_OF_2008 = r"(?m)^[> \t]*(?:INVALID\s+)?(?:[\d.]+[ \t]+){5}(?:\d|NFS\w*|CIFS)[ \t]+[TU]\b"


def read_summary(data: bytes, name: str) -> RunSummary:
    try:
        limits.enforce(len(data), limits.REPORT_BYTES, "bytes")
        return RunSummary(name, _points(decode(data)))
    except UnreadableError as error:
        raise UnreadableError(f"run summary {name}: {error.reason}") from None


def summary_of(report: Report, files: Iterable[tuple[str, bytes]]) -> RunSummary | None:
    """Of a package's summaries, the one that shares most load points with the report."""
    if report.generation == "2008":  # its summary has other columns
        return None
    printed = {(point.load, round(point.ops)) for point in report.curve}
    loads = {load for load, _ in printed}

    def agreement(summary: RunSummary) -> int:
        return sum((p.load in loads) + ((p.load, round(p.ops)) in printed) for p in summary.points)

    return max((read_summary(data, name) for name, data in files), key=agreement, default=None)


def _points(text: str) -> tuple[SummaryPoint, ...]:
    if text.lstrip().startswith("<"):
        raise UnreadableError("it is the XML summary, which is not read; give the sfssum_*.txt")
    if re.search(_ROW_OF_2008, text):
        raise UnreadableError("it is of a SPECsfs2008 run; only those of 2014 and 2020 are read")
    points = []
    for number, line in enumerate(re.split(r"\r\n|\r|\n", text), 1):
        words = line.lstrip("> ").replace(",", "").split()
        if len(words) > 1 and sum(bool(_FIGURE.fullmatch(word)) for word in words) * 2 > len(words):
            points.append(_point(words, number))
            limits.enforce(len(points), limits.TABLE_ROWS, "rows in a table")
    if not points:
        raise UnreadableError("it has no load points; expected the benchmark's sfssum_*.txt")
    return tuple(points)


def _point(words: list[str], line: int) -> SummaryPoint:
    figures = words[:_LEADING_FIGURES]
    names = [word for word in words[_LEADING_FIGURES:] if word[0].isalpha() and word != _INVALID]
    if not names or not all(_FIGURE.fullmatch(word) for word in figures):
        raise UnreadableError(f"line {line} is not a whole load point")
    load, requested, ops, latency, kilobytes = map(Decimal, figures)
    valid = _INVALID not in words
    return SummaryPoint(load, requested, ops, latency, kilobytes, names[0], valid, line)
