"""Bounds on input, far above any real report. Past one, the reader refuses at once."""

from sfsaudit.model.errors import UnreadableError

REPORT_BYTES = 5_000_000
REPORT_LINES = 100_000
CONVERTED_LINES = 10_000
CONVERTED_CHARACTERS = 500_000
TABLE_ROWS = 2_000
TABLE_WORDS = 60_000
SECTIONS = 500
HTML_TAGS = 60_000
HTML_DEPTH = 200
PDF_BYTES = 50_000_000
PDF_PAGES = 200
PDF_CHARACTERS = 300_000
MAIL_BYTES = 50_000_000
MAIL_PARTS = 500
MAIL_REPORTS = 10
ZIP_BYTES = 200_000_000
ZIP_MEMBERS = 2_000
ZIP_UNPACKED_BYTES = 1_000_000_000
ZIP_TEXT_BYTES = 50_000_000


def enforce(amount: int, limit: int, what: str) -> None:
    if amount > limit:
        raise UnreadableError(f"too large: the limit is {limit:,} {what}")
