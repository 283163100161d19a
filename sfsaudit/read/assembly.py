"""Puts a report together from its decoded text."""

from collections.abc import Sequence
from dataclasses import replace

from sfsaudit.model.report import Fields, Problem, Report, Section, Source
from sfsaudit.model.text import Text
from sfsaudit.read import limits
from sfsaudit.read.forms import FORMS, PERFORMANCE
from sfsaudit.read.pages.detection import open_page
from sfsaudit.read.pages.page import Page
from sfsaudit.read.sections.content import doubted, read_section
from sfsaudit.read.sections.ending import absences, read_footer
from sfsaudit.read.sections.footnotes import with_marks_doubted
from sfsaudit.read.sections.headline import complete_headline, read_opening, refuse_second_report
from sfsaudit.read.sections.outline import Extent, find_sections
from sfsaudit.read.words.rejoining import Usage

_LOST_PAGE = "the page numbers show that a page is missing here"


def assemble(source: Source) -> Report:
    lines = max(source.text.count("\n"), source.text.count("\r"))
    limits.enforce(lines, limits.REPORT_LINES, "lines in a report")
    page = open_page(source.text)
    opening = read_opening(page)
    form = FORMS[opening.generation]
    refuse_second_report(page, opening)
    end, generated, published = read_footer(page, opening.span.end)
    extents = find_sections(page, form, opening.span.end, end)
    _bound_tables(page, extents)
    prose = [body for heading, body in extents if not heading.form.table]
    maker = page[opening.names[0]].partition(":")[0]
    usage = Usage(page, form.generation, [opening.span, *prose], maker)
    sections: list[Section] = []
    problems: list[Problem] = []
    for heading, body in extents:
        section, found = read_section(usage, form, opening.unit, heading, body)
        lost = [gap for gap in page.gaps if heading.start < gap <= body.end]
        if lost:
            section = replace(section, blocks=tuple(doubted(section.blocks)))
            after = page.between(lost[0], page.lines(lost[0], lost[0] + 80)[0].end)
            found.append(Problem("unreadable", section.key, section.title, _LOST_PAGE, after))
        sections.append(section)
        problems += found
    if page.is_converted:
        sections = list(with_marks_doubted(sections))
    problems = absences(page, form, sections, end, problems)
    if any(problem.kind == "cut-off" for problem in problems):
        sections[-1] = replace(sections[-1], blocks=tuple(doubted(sections[-1].blocks)))
    return Report(
        source=source,
        layout=page.layout,
        generation=form.generation,
        benchmark=opening.benchmark,
        workload=opening.workload,
        headline=complete_headline(opening, usage, *_tester_and_product(sections)),
        sections=tuple(sections),
        generated=generated,
        published=published,
        problems=tuple(problems),
    )


def _bound_tables(page: Page, extents: Sequence[Extent]) -> None:
    if len(page.text) <= 2 * limits.TABLE_WORDS:
        return
    words = sum(
        len(page[body].split())
        for heading, body in extents
        if heading.form.table or heading.form.labels or heading.form is PERFORMANCE
    )
    limits.enforce(words, limits.TABLE_WORDS, "words in the sections that hold tables or labels")


def _tester_and_product(sections: Sequence[Section]) -> tuple[Text | None, Text | None]:
    for block in (b for section in sections if section.key == "product" for b in section.blocks):
        if isinstance(block, Fields):
            tester, product = block.get("tested_by"), block.get("product_name")
            return tester.value if tester else None, product.value if product else block.caption
    return None, None
