"""Where a report's review is kept."""

from pathlib import Path

LOG_SUFFIX = ".review.jsonl"
PRIVATE_SUFFIX = ".private.jsonl"


def log_path(report: Path, log: Path | None = None) -> Path:
    """Return the shared log: `log` if given, else `r.txt.review.jsonl` beside `r.txt`."""
    return log or report.with_name(report.name + LOG_SUFFIX)


def private_path(log: Path) -> Path:
    """Return the file of private notes that goes with a log: `r.txt.review.private.jsonl`."""
    return log.with_name(log.name.removesuffix(".jsonl") + PRIVATE_SUFFIX)
