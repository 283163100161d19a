"""The text report with its spaces collapsed: lines survive, but not the columns in them."""

from collections.abc import Sequence

from sfsaudit.read.headers import Header
from sfsaudit.read.layouts import Body
from sfsaudit.read.page import Line
from sfsaudit.read.rejoining import Usage
from sfsaudit.read.unwrap import recover


def read_rows(usage: Usage, header: Header, lines: Sequence[Line]) -> Body:
    return recover(usage, header, lines, wrapped=True, lined=True)
