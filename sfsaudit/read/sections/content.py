"""Reads what stands under one heading."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sfsaudit.model.report import Block, Fields, Paragraph, Problem, Section, Table
from sfsaudit.model.text import Span, Text
from sfsaudit.read.forms import PERFORMANCE, Form, SectionForm, TableForm, performance_table
from sfsaudit.read.pages.page import Page
from sfsaudit.read.sections.fields import read_fields
from sfsaudit.read.sections.fields_across import ReadFields
from sfsaudit.read.sections.outline import Heading
from sfsaudit.read.sections.prose import paragraphs
from sfsaudit.read.tables.accounting import is_row
from sfsaudit.read.tables.curve import read_curve
from sfsaudit.read.tables.headers import find_caption, find_headers, untitled_headers
from sfsaudit.read.tables.table import Flaw, read_table
from sfsaudit.read.words.rejoining import Usage

_Content = tuple[list[Block], list[Flaw]]
_UNTITLED = "the titles of the columns were not found; the page may have cut some off"
_STRAY = "what looks like a row stands outside the table's cells"


def read_section(
    usage: Usage, form: Form, unit: str, heading: Heading, body: Span
) -> tuple[Section, list[Problem]]:
    start, end = body
    section = heading.form
    if section is PERFORMANCE:
        blocks, flaws = _curve(usage, form, unit, start, end)
    else:
        blocks, flaws = _content(usage, section, start, end)
    if any(flaw.loses_rows for flaw in flaws):
        blocks = doubted(blocks)
    title = section.title
    if heading.variant and section.level == 1:
        title += f" - {heading.variant.title()}"
    printed = usage.page.between(*heading.span) if heading.span else None
    problems = [
        Problem("unreadable", section.key, title, flaw.message, flaw.text) for flaw in flaws
    ]
    read = Section(section.key, title, section.level, tuple(blocks), printed, heading.variant)
    return read, problems


def doubted(blocks: Sequence[Block]) -> list[Block]:
    return [replace(b, doubtful=True) if isinstance(b, Table) else b for b in blocks]


def _curve(usage: Usage, form: Form, unit: str, start: int, end: int) -> _Content:
    table = performance_table(form.generation, unit)
    blocks, flaws = read_curve(usage, form, table, start, end)
    prose = (block.body for block in blocks if isinstance(block, Paragraph))
    flaws += (Flaw(_STRAY, text) for text in prose if is_row(table, text.text, 0))
    return blocks, [replace(flaw, loses_rows=True) for flaw in flaws]


def _content(usage: Usage, section: SectionForm, start: int, end: int) -> _Content:
    """A section has its tables first, then its labels; all else is prose."""
    labelled: list[Block] = []
    flaws = []
    if section.labels:
        labelled, first = _labelled(usage, section, start, end)
        if not labelled:
            lost = f'the lines from "{section.labels[0].title}" on were not found'
            flaws.append(Flaw(lost))
        flaws += _valueless(labelled)
        end = first
    if not section.table:
        return [*paragraphs(usage, start, end), *labelled], flaws
    blocks, table_flaws = _tables(usage, section, section.table, start, end)
    return blocks + labelled, table_flaws + flaws


def _valueless(blocks: Sequence[Block]) -> list[Flaw]:
    """Labels in a row, with their values in the next and no borders, all fall to the last label."""
    runs = (block.fields for block in blocks if isinstance(block, Fields))
    return [
        Flaw("the values could not be matched to their labels", last.value)
        for *others, last in runs
        if len(others) > 1 and not any(field.value.text for field in others)
    ]


def _labelled(usage: Usage, section: SectionForm, start: int, end: int) -> tuple[list[Block], int]:
    """The blocks from the first label on, and where they begin."""
    if section.table and (headers := find_headers(usage.page, section.table, start, end)):
        start = headers[0].end
    runs = read_fields(usage, section.labels, start, end)
    if not runs:
        return [], end
    if section.key == "product" and usage.generation != "2008":
        box, caption = find_caption(usage.page, start, runs[0].start)
        block = replace(runs[0].block, caption=usage.page.compose(caption) if caption else None)
        runs[0] = ReadFields(block, box, runs[0].end)
    blocks: list[Block] = []
    for run, following in zip(runs, [*(run.start for run in runs[1:]), end], strict=True):
        blocks += [run.block, *paragraphs(usage, run.end, following)]
    return blocks, runs[0].start


def _tables(usage: Usage, section: SectionForm, form: TableForm, start: int, end: int) -> _Content:
    page = usage.page
    headers = find_headers(page, form, start, end) or untitled_headers(page, form, start, end)
    blocks: list[Block] = []
    flaws: list[Flaw] = []
    beside: list[Span] = []
    for header, limit in zip(headers, [*(h.start for h in headers[1:]), end], strict=False):
        table, table_end, table_flaws = read_table(usage, header, limit)
        blocks += [*paragraphs(usage, start, header.start), table]
        beside.append(Span(start, header.start))
        flaws += table_flaws
        if page.layout == "aligned" and not header.is_titled:
            flaws.append(Flaw(_UNTITLED, page.between(header.start, table_end).slice(0, 200), True))
        start = table_end
    blocks += paragraphs(usage, start, end)
    if tables := [block for block in blocks if isinstance(block, Table)]:
        flaws += _strays(page, headers[0].form, tables, [*beside, Span(start, end)])
    else:
        text = page.between(start, end)
        is_declined = re.fullmatch(r"(?i)(?:none|n/?a|not applicable)\b.{0,200}", text.text)
        has_rows = page.is_converted and re.search(r"\S(?:\t| {3,})\S", page.text[start:end])
        if (section.required and not is_declined) or has_rows:
            flaws.append(Flaw("the table was not found", text.slice(0, 200) if text.text else None))
    return blocks, flaws


def _strays(page: Page, form: TableForm, tables: Sequence[Table], beside: list[Span]) -> list[Flaw]:
    """Rows that were taken for prose, or for a table apart from the one that has their total."""
    count = sum(len(table.rows) for table in tables)
    lines = (line for span in beside for line in page.lines(*span))
    strays: list[Text] = [
        page.between(line.start, line.end).slice(0, 200)
        for line in lines
        if is_row(form, page[line], count + 1)
    ]
    for table, following in pairwise(tables):
        if table.rows and following.total and not table.total:
            strays.append(table.rows[-1].cells[0])
    return [Flaw(_STRAY, text, True) for text in strays]
