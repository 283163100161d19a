"""A comparison for the terminal: a table for each benchmark and workload."""

from collections.abc import Iterator, Sequence
from decimal import Decimal
from typing import TextIO

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from sfsaudit.batch.comparing import ComparedResult, ComparedResults, Measures
from sfsaudit.checks.arithmetic import counted
from sfsaudit.output.styled import one_line

_WIDE = 130  # columns; in fewer, the results stand in columns and the figures in rows
_PIPE_WIDTH = 180
_LABEL_WIDTH, _RESULT_WIDTH = 20, 19


def write_table(comparison: ComparedResults, stream: TextIO) -> None:
    console = Console(file=stream, width=None if stream.isatty() else _PIPE_WIDTH)
    for group in comparison.groups:
        console.print(Text(one_line(group[0].benchmark), "bold"))
        across = max(1, (console.width - _LABEL_WIDTH) // _RESULT_WIDTH)
        for table in [_in_rows(group)] if console.width >= _WIDE else _in_columns(group, across):
            console.print(table)
            console.print()
    for line in _closing(comparison):
        console.print(line, soft_wrap=True)


def _in_rows(group: Sequence[ComparedResult]) -> Table:
    table = _new_table()
    table.add_column("System", overflow="fold")
    for title in _cells(group[0].figures):
        table.add_column(Text(title), justify="right", max_width=10, overflow="fold")
    for entry in group:
        table.add_row(_name(entry.figures), *map(Text, _cells(entry.figures).values()))
    return table


def _in_columns(group: Sequence[ComparedResult], across: int) -> Iterator[Table]:
    for start in range(0, len(group), across):
        shown = [entry.figures for entry in group[start : start + across]]
        table = _new_table()
        table.add_column(no_wrap=True)
        for figures in shown:
            table.add_column(_name(figures), justify="right", overflow="fold")
        for title, *values in zip(
            _cells(shown[0]), *(_cells(f).values() for f in shown), strict=True
        ):
            table.add_row(Text(title), *map(Text, values))
        yield table


def _new_table() -> Table:
    return Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)


def _name(figures: Measures) -> Text:
    system = one_line(f"{figures.vendor}: {figures.product}".strip(": "))
    return Text.assemble(system, "\n", (one_line(figures.path), "dim not bold"))


def _cells(figures: Measures) -> dict[str, str]:
    counts = (figures.open_errors, figures.open_warnings, figures.open_notes)
    found = " ".join(
        f"{count}{letter}" for count, letter in zip(counts, "EWN", strict=True) if count
    )
    return {
        one_line(figures.unit): _shown(figures.result, ","),
        "Response (ms)": _shown(figures.response_time_ms, ""),
        "Ops/s per data drive": _shown(figures.ops_per_data_drive, ",.0f"),
        "Ops/s per node": _shown(figures.ops_per_node, ",.0f"),
        "Ops/s per GiB": _shown(figures.ops_per_gib, ",.0f"),
        "File systems": _shown(figures.filesystems, ","),
        "Fileset / raw": _shown(figures.fileset_over_raw, ".0%"),
        "Drives": figures.drive_kind or "",
        "Open findings": found or "none",
    }


def _shown(value: Decimal | None, style: str) -> str:
    return "" if value is None else format(value, style)


def _closing(comparison: ComparedResults) -> Iterator[Text]:
    for twins in comparison.twins:
        paths = one_line(", ".join(twins.paths))
        if twins.equivalence_noted:
            yield Text(f"Identical curves, with an equivalence note: {paths}")
        else:
            yield Text.assemble(
                ("Identical curves without an equivalence note: ", "bold yellow"), paths
            )
    if comparison.passed_over:
        yield Text(f"{counted(comparison.passed_over, 'other file')} passed over.")
    if comparison.groups:
        yield Text("E, W, N: errors, warnings, notes. A blank is unknown.", "dim")
    if len(comparison.groups) > 1:
        yield Text("Results of different benchmarks or workloads are not comparable.", "dim")
