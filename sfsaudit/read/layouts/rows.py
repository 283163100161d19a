"""Chooses how the rows of a table are read."""

from collections.abc import Sequence
from dataclasses import dataclass

from sfsaudit.model.report import Cell, Layout
from sfsaudit.read.pages.page import Line
from sfsaudit.read.tables.headers import Header
from sfsaudit.read.words.rejoining import Usage


@dataclass(frozen=True)
class Body:
    """The rows of a table, and the lines that fit none. Past an `end`, the lines hold prose."""

    rows: list[list[Cell]]
    unread: Sequence[Line] = ()
    end: int | None = None


def read_as(layout: Layout, usage: Usage, header: Header, lines: Sequence[Line]) -> Body:
    """Each reader is imported on demand, so that a report pays for no other layout."""
    match layout:
        case "fixed":
            from sfsaudit.read.layouts.fixed import read_rows
        case "tabbed" | "html" | "bordered":
            from sfsaudit.read.layouts.tabbed import read_rows
        case "aligned":
            from sfsaudit.read.layouts.aligned.rows import read_rows
        case "flat" | "squeezed" | "page-text":
            from sfsaudit.read.unwrap.recovery import recover

            is_wrapped, has_lines = layout != "page-text", layout != "flat"
            return recover(usage, header, lines, is_wrapped=is_wrapped, has_lines=has_lines)
    return read_rows(usage, header, lines)
