"""The end of a report: its footer, and the sections that never came."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from sfsaudit.model.report import Paragraph, Problem, Section
from sfsaudit.model.text import Text
from sfsaudit.read.forms import Form
from sfsaudit.read.page import Page

_GENERATED = re.compile(r"Generated\s+on\s+(\S[^\n]{4,60}?)\s+by\s+(?i:SPEC)")
_PUBLISHED = re.compile(r"First\s+published\s+at\s+SPEC\.org\s+on\s+(\S+(?: \d+,? \d{4})?)")
_COPYRIGHT = re.compile(r"Copyright\s.{0,24}\sStandard\s+Performance\s+Evaluation")


class Footer(NamedTuple):
    """The report's own text ends at `start`."""

    start: int
    is_present: bool
    generated: Text | None
    published: Text | None


def read_footer(page: Page, after: int) -> Footer:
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
    dates = (page.between(*match.span(1)) if match else None for match in (generated, published))
    return Footer(min(starts, default=len(text)), bool(generated or published or notice), *dates)


def absences(
    page: Page, form: Form, sections: Sequence[Section], footer: Footer, problems: list[Problem]
) -> list[Problem]:
    """Add what is missing to the problems. A cut explains all that is wrong from there on."""
    order = [section.key for section in form.sections]
    present = {section.key for section in sections}
    reached = max(order.index(key) for key in present if key in order)
    last = sections[-1]
    is_cut = not footer.is_present and (
        reached < order.index(form.last_key) or _stops_short(page, last)
    )
    if is_cut:
        problems = [problem for problem in problems if problem.section_title != last.title]
        tail = page.last_words(max(footer.start - 2000, 0), footer.start, 6)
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
