"""A report as a list of details, the same in every layout: its fields, rows and sentences."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from sfsaudit.model.report import Block, Fields, Paragraph, Report, Row, Section, Table
from sfsaudit.model.text import Text
from sfsaudit.prose.sentences import place_of, split_sentences

Kind = Literal["field", "row", "sentence"]


@dataclass(frozen=True, eq=False)
class Detail:
    """`section` is a section's key. `group` holds what may be compared: one table kind, one field.

    A row has a part for each cell but its item number, with its column's title in `labels`,
    and the texts of its typed cells in `figures`.
    """

    kind: Kind
    section: str
    section_title: str
    group: str
    place: str
    parts: tuple[Text, ...]
    labels: tuple[str, ...] = ()
    figures: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return " | ".join(part.text for part in self.parts if part.text)


def details_of(report: Report) -> list[Detail]:
    headline = report.headline
    figures = {
        "Benchmark": Text(report.benchmark),
        "Vendor": headline.vendor,
        "Product": headline.product,
        "Result": headline.value,
        "Overall Response Time": headline.response_time,
    }
    found = [
        Detail("field", "headline", "Headline", title, title, (text,))
        for title, text in figures.items()
    ]
    for section in report.sections:
        for block in section.blocks:
            found += _details(section, block)
    return found


def squeezed(text: str) -> str:
    """Drop the spaces, which are all that re-wrapping changes."""
    return "".join(text.split())


def _details(section: Section, block: Block) -> Iterator[Detail]:
    key, title = section.key, section.title
    if isinstance(block, Paragraph):
        for sentence in split_sentences(block.body):
            yield Detail("sentence", key, title, "prose", "", (sentence,))
        return
    if block.caption:
        yield Detail("field", key, title, "caption", "caption", (block.caption,))
    if isinstance(block, Fields):
        for field in block.fields:
            yield Detail("field", key, title, field.key, field.title, (field.value,))
        return
    yield from (_row(section, block, row) for row in block.rows)
    if block.total:
        yield _row(section, block, block.total)


def _row(section: Section, table: Table, row: Row) -> Detail:
    is_total = row is table.total
    pairs = [pair for pair in zip(row.columns, row.cells, strict=True) if pair[0].key != "item"]
    return Detail(
        "row",
        section.key,
        section.title,
        f"{table.kind} total" if is_total else table.kind,
        "total row" if is_total else place_of(row),
        tuple(cell for _, cell in pairs),
        tuple(" ".join(column.title.split()) for column, _ in pairs),
        tuple(cell.text for column, cell in pairs if column.typed),
    )
