"""The end of a report: its footer, and the sections that never came."""

import re
from collections.abc import Sequence

from sfsaudit.model.report import Paragraph, Problem, Section
from sfsaudit.model.text import Text
from sfsaudit.read.forms import Form
from sfsaudit.read.pages.page import Page

_GENERATED = re.compile(r"Generated\s+on\s+(\S[^\n]{4,60}?)\s+by\s+(?i:SPEC)")
_PUBLISHED = re.compile(r"First\s+published\s+at\s+SPEC\.org\s+on\s+(\S+(?: \d+,? \d{4})?)")
_COPYRIGHT = re.compile(r"Copyright\s.{0,24}\sStandard\s+Performance\s+Evaluation")


def read_footer(page: Page, after: int) -> tuple[int, Text | None, Text | None]:
    """Where the report's own text ends, and the dates when it was generated and published."""
    text = page.text
    # A page may carry a notice at its top as well, so look only from the last sections on.
    late = (
        text.rfind(title, after) for title in ("Stable Storage", "STABLE STORAGE", "Other Notes")
    )
    after = max(after, *late)
    generated, published, notice = (
        pattern.search(text, after) for pattern in (_GENERATED, _PUBLISHED, _COPYRIGHT)
    )
    starts = [match.start() for match in (generated, published, notice) if match]
    return (
        min(starts, default=len(text)),
        page.between(*generated.span(1)) if generated else None,
        page.between(*published.span(1)) if published else None,
    )


def absences(
    page: Page, form: Form, sections: Sequence[Section], end: int, problems: list[Problem]
) -> list[Problem]:
    """Add what is missing to the problems. A cut explains all that is wrong from there on.

    The footer, if there is one, starts at `end`.
    """
    present = {section.key for section in sections}
    reached = max(form.ranks[key] for key in present if key in form.ranks)
    last = sections[-1]
    is_cut = end == len(page.text) and (
        reached < form.ranks[form.last_key] or _stops_short(page, last)
    )
    if is_cut:
        problems = [problem for problem in problems if problem.section_title != last.title]
        tail = page.last_words(max(end - 2000, 0), end, 6)
        text = page.between(tail[0].start, tail[-1].end) if tail else None
        message = f"the file is cut off in {last.title}; the rest of the report is missing"
        problems.append(Problem("cut-off", last.key, last.title, message, text))
    for rank, section in enumerate(form.sections):
        if section.key in present:
            continue
        if is_cut and rank > reached:
            message = f"{section.title} was lost where the file is cut off"
            problems.append(Problem("missing-section", section.key, section.title, message))
        elif section.required:
            message = f"the required section {section.title} is missing"
            problems.append(Problem("missing-section", section.key, section.title, message))
    return problems


def _stops_short(page: Page, last: Section) -> bool:
    """Whether the last section ends inside a sentence, with no rule below it."""
    if not last.blocks or "=" * 60 in page.text[-400:]:
        return False
    if not isinstance(block := last.blocks[-1], Paragraph) or last.key == "diagrams":
        return False
    text = block.body.text
    is_closed = re.search(r"(?i)(?:[.!?)\"=]|none|n/a)$", text[-12:])
    # A copy of the page may end at a note that has no full stop.
    return not is_closed and (page.is_ruled or ". " in text or text[-1] == ",")
