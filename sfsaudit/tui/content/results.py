"""Compared results as rows, and two of them part by part."""

from collections.abc import Iterator, Sequence
from pathlib import PurePath

from rich.table import Table
from rich.text import Text
from textual.content import Content

from sfsaudit.batch.comparing import ComparedResult as Result
from sfsaudit.tui.content.text import one_line, plain
from sfsaudit.tui.widgets.curve import SHAPES
from sfsaudit.tui.widgets.pager import PagerPart

COLUMNS = {
    "result": "Result",
    "response_time_ms": "ORT ms",
    "ops_per_node": "Ops/node",
    "ops_per_data_drive": "Ops/drive",
    "capacity_tib": "TiB",
    "date_tested": "Tested",
}
_WIDTH = 9


def header(width: int) -> Text:
    titles = "".join(f"{title:>{_WIDTH}} " for title in COLUMNS.values())
    return plain(f" {'System':<{max(width - len(titles), 0)}}{titles}", "column")


def row(result: Result, is_marked: bool, width: int) -> Text:
    cells = "".join(f"{_shown(result, name):>{_WIDTH}} " for name in COLUMNS)
    figures = result.figures
    name = (plain(PurePath(figures.path).stem, "subheading"), f" {figures.product}")
    return one_line(plain("* " * is_marked, "key"), *name, width=width - len(cells)) + plain(cells)


def _shown(result: Result, name: str) -> str:
    value = getattr(result.figures, name)
    if value is None or isinstance(value, str):
        return value or ""
    return f"{value:,.0f}" if value >= 100 else f"{value:f}"


def points(result: Result) -> list[tuple[float, float]]:
    return [(float(p["load"] or 0), float(p["latency_ms"] or 0)) for p in result.curve]


def legend(results: Sequence[Result]) -> Content:
    names = (
        f"{shape} {PurePath(r.figures.path).stem}"
        for shape, r in zip(SHAPES, results, strict=False)
    )
    return Content(plain(f" ms by {results[0].figures.unit}: {'  '.join(names)} ").plain)


def side_by_side(one: Result, other: Result, width: int) -> Iterator[PagerPart]:
    """What differs is in bold, and has a sign. Ratios are left out across workloads."""
    is_comparable = one.benchmark == other.benchmark
    sides = [_lines(result, is_comparable) for result in (one, other)]
    table = Table.grid(padding=(0, 2), expand=True)
    table.add_column(no_wrap=True)
    table.add_column(ratio=1, overflow="fold")
    table.add_column(ratio=1, overflow="fold")
    for label in {**sides[0], **sides[1]}:
        texts = [side.get(label, "") for side in sides]
        differs = texts[0] != texts[1]
        cells = (plain(text, "subheading" if differs else "muted") for text in texts)
        table.add_row(plain(f"{'≠' if differs else ' '} {label}", "label"), *cells)
    yield table
    if not is_comparable:
        yield plain("Results of different benchmarks or workloads are not comparable.", "warning")


def _lines(result: Result, is_comparable: bool) -> dict[str, str]:
    figures = result.figures
    measured = {title: _shown(result, name) for name, title in COLUMNS.items()}
    named = {"Product": figures.product, "Vendor": figures.vendor, "Benchmark": result.benchmark}
    return named | dict(result.parts) | (measured if is_comparable else {})
