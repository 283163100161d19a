"""One module a layout. Each turns the body of a table into rows of cells."""

from collections.abc import Callable, Sequence
from importlib import import_module
from typing import NamedTuple

from sfsaudit.model.report import Cell, Layout
from sfsaudit.read.headers import Header
from sfsaudit.read.page import Line
from sfsaudit.read.rejoining import Usage


class Body(NamedTuple):
    """The rows of a table, and the lines that fit none. Past an `end`, the lines hold prose."""

    rows: list[list[Cell]]
    unread: Sequence[Line] = ()
    end: int | None = None


RowReader = Callable[[Usage, Header, Sequence[Line]], Body]


def row_reader(layout: Layout) -> RowReader:
    """Imported on demand, so that an intact report never pays for un-wrapping."""
    reader: RowReader = import_module(f"{__name__}.{layout.replace('-', '_')}").read_rows
    return reader
