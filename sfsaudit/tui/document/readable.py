"""The report as its author meant it: headings, wrapped prose and real tables."""

from dataclasses import dataclass

from rich.cells import cell_len

from sfsaudit.model.report import Block, Cell, Fields, Paragraph, Report, Row, Section, Table
from sfsaudit.model.text import Text
from sfsaudit.prose.sentences import place_of
from sfsaudit.tui.document.grid import Grid
from sfsaudit.tui.document.lines import Decoration, Run, ScreenLine, Wrapped, wrap
from sfsaudit.tui.document.passages import Passage, Passages

_PROSE_WIDTH = 100  # longer lines are hard to follow


@dataclass(frozen=True)
class Prose:
    passage: int

    def lines(self, passages: Passages, width: int) -> list[ScreenLine]:
        passage = passages[self.passage]
        indent = 0 if passage.style in ("heading", "subheading") else 1
        parts = wrap(passage.shown, min(width - indent, _PROSE_WIDTH))
        lines = [ScreenLine([Run(indent, self.passage, start, end)]) for start, end in parts]
        if passage.style == "heading":
            x = cell_len(passage.shown[slice(*parts[-1])]) + 1
            lines[-1].decorations.append(Decoration(x, "━" * (width - x), "rule"))
        return lines


class Readable:
    """`headings` holds the passage at which each section starts."""

    def __init__(self, report: Report) -> None:
        self.headings: list[int] = []
        self._passages: list[Passage] = []
        self._parts: list[Prose | Grid | None] = []  # None is a blank line
        self._add_headline(report)
        for section in report.sections:
            self._add_section(section)
            self._add_unread(report, section)
        self._add_unread(report, None)
        for stamp in filter(None, (report.generated, report.published)):
            label = "Generated" if stamp is report.generated else "First published"
            self._add_fields(None, [(label, stamp)], editable=False)
        self.passages = Passages(self._passages)

    def wrapped(self, width: int) -> Wrapped:
        lines = [
            line
            for part in self._parts
            for line in (part.lines(self.passages, width) if part else [ScreenLine()])
        ]
        return Wrapped(self.passages, lines, width)

    def _add(self, text: Text, section: Section | None, place: str = "", style: str = "") -> int:
        self._passages.append(Passage(text, section, place, style))
        return len(self._passages) - 1

    def _add_prose(self, text: Text | None, section: Section | None, style: str = "") -> None:
        if text is not None:
            self._parts.append(Prose(self._add(text, section, style=style)))

    def _add_headline(self, report: Report) -> None:
        headline, section = report.headline, Section("headline", "Headline", 1, ())
        self.headings.append(0)
        self._add_prose(Text(f"{report.benchmark} Result"), section, "heading")
        self._parts.append(None)
        lines: list[tuple[str, Text]] = [
            ("Vendor", headline.vendor),
            ("Product", headline.product),
            (f"Result ({headline.unit})", headline.value),
            ("Overall Response Time (msec)", headline.response_time),
        ]
        self._add_fields(section, lines)
        self._parts.append(None)

    def _add_section(self, section: Section) -> None:
        self.headings.append(len(self._passages))
        style = "heading" if section.level <= 1 else "subheading"
        self._add_prose(section.heading or Text(section.title), section, style)
        if section.level <= 1:
            self._parts.append(None)
        for block in section.blocks:
            self._add_block(section, block)
            self._parts.append(None)
        if not section.blocks and section.level > 1:
            self._parts.append(None)

    def _add_block(self, section: Section, block: Block) -> None:
        if isinstance(block, Paragraph):
            self._add_prose(block.body, section)
            return
        self._add_prose(block.caption, section, "caption")
        if isinstance(block, Fields):
            self._add_fields(section, [(field.title, field.value) for field in block.fields])
        else:
            self._add_table(section, block)

    def _add_fields(
        self, section: Section | None, fields: list[tuple[str, Text]], *, editable: bool = True
    ) -> None:
        rows = tuple(
            (
                self._add(Text(title), section, style="label"),
                self._add(value, section, title if editable else ""),
            )
            for title, value in fields
        )
        if rows:
            self._parts.append(Grid((), (False, False), rows))

    def _add_table(self, section: Section, table: Table) -> None:
        titles = tuple(" ".join(column.title.split()) for column in table.columns)

        def add_row(row: Row, place: str, style: str = "") -> tuple[int, ...]:
            cells: zip[tuple[str, Cell]] = zip(titles, row.cells, strict=True)
            return tuple(self._add(cell, section, f"{place}, {t}", style) for t, cell in cells)

        rows = [add_row(row, place_of(row)) for row in table.rows]
        if table.total:
            rows.append(add_row(table.total, "total row", "total"))
        figures = tuple(column.typed for column in table.columns)
        self._parts.append(Grid(titles, figures, tuple(rows), table.total is not None))

    def _add_unread(self, report: Report, section: Section | None) -> None:
        """Show what the reader could not make out, so that it is not taken for absent."""
        keys = [section.key for section in report.sections]
        for problem in report.problems:
            home = report.sections[keys.index(problem.section)] if problem.section in keys else None
            if home is section:
                self._add_prose(Text(f"Not read: {problem.message}"), section, "warning")
                if problem.text and not self._is_shown(problem.text):
                    self._add_prose(problem.text, section)
                self._parts.append(None)

    def _is_shown(self, text: Text) -> bool:
        return bool(Passages(self._passages).covering(text.spans))
