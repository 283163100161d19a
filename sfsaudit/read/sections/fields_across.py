"""Labels that head the columns of a table, with their values in the rows below."""

from collections.abc import Sequence
from dataclasses import dataclass

from sfsaudit.model.report import Field, Fields
from sfsaudit.read.forms import Label
from sfsaudit.read.pages.page import Page, apart
from sfsaudit.read.tables.headers import letters


@dataclass(frozen=True)
class ReadFields:
    """A run of labels and values, which takes the page from `start` up to `end`."""

    block: Fields
    start: int
    end: int


def read_across(page: Page, labels: Sequence[Label], start: int, end: int) -> list[ReadFields]:
    """A run for each row of values. Rows of labels may take turns with rows of values."""
    if "\t" not in page.text[start:end]:
        return []
    known = {letters(label.title): label for label in labels}
    runs: list[ReadFields] = []
    heads: list[Label] = []
    first = start
    for line in page.lines(start, end):
        cells = page.tabbed_cells(line)
        names = [letters(page[cell][:80]) for cell in cells]
        if len(cells) > 1 and all(name in known for name in names):
            heads, first = [known[name] for name in names], line.start
        elif heads and not line.after_gap and len(cells) <= len(heads):
            values = [page.cell(apart(cells[at : at + 1])) for at in range(len(heads))]
            fields = tuple(
                Field(head.key, head.title, value)
                for head, value in zip(heads, values, strict=True)
            )
            if runs and not any(runs[-1].block.get(head.key) for head in heads):
                earlier = runs.pop()
                first, fields = earlier.start, earlier.block.fields + fields
            runs.append(ReadFields(Fields(fields), first, line.end))
            first = line.end
        else:
            heads = []
    return runs
