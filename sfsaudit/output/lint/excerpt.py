"""A quote cut to the width of a line, with its marks underlined and labelled."""

from collections.abc import Iterator, Sequence

from sfsaudit.model.finding import Mark
from sfsaudit.output.styled import Line, cell_width, one_line

_ELLIPSIS = "..."


def excerpt(quote: str, marks: Sequence[Mark], width: int, style: str) -> Iterator[Line]:
    """Yield a line of the quote for each group of marks that fit in one, and its underlines."""
    quote = one_line(quote)
    room = width - 2 * len(_ELLIPSIS)
    if not marks:
        yield [(quote if len(quote) <= width else quote[: room + len(_ELLIPSIS)] + _ELLIPSIS, "")]
    for group in _groups(marks, width if len(quote) <= width else room):
        start, end = (0, len(quote)) if len(quote) <= width else _window(quote, group, room)
        lead = _ELLIPSIS if start else ""
        shown = lead + quote[start:end]
        yield [(shown + (_ELLIPSIS if end < len(quote) else ""), "")]
        shift = len(lead) - start
        moved = [Mark(m.start + shift, min(m.end, end) + shift, m.label) for m in group]
        yield from ([(row, style)] for row in _underlines(shown, moved, width))


def _groups(marks: Sequence[Mark], room: int) -> list[list[Mark]]:
    groups: list[list[Mark]] = []
    for mark in sorted(set(marks), key=lambda mark: (mark.start, mark.end, mark.label)):
        if groups and mark.end - groups[-1][0].start <= room:
            groups[-1].append(mark)
        else:
            groups.append([mark])
    return groups


def _window(quote: str, marks: Sequence[Mark], room: int) -> tuple[int, int]:
    """Centre the marks, and cut between words where that loses none of them."""
    first, last = marks[0].start, max(mark.end for mark in marks)
    start = max(0, min(first - max(room - (last - first), 0) // 2, len(quote) - room))
    end = min(start + room, len(quote))
    if start and (space := quote.find(" ", start - 1, first)) >= 0:
        start = space + 1
    if end < len(quote) and (space := quote.rfind(" ", last, end + 1)) >= 0:
        end = space
    return start, end


def _underlines(shown: str, marks: Sequence[Mark], width: int) -> list[str]:
    """Put each mark on the first row that has room for it."""
    rows: list[str] = []
    for mark in marks:
        column = cell_width(shown[: mark.start])
        carets = "^" * max(cell_width(shown[mark.start : mark.end]), 1)
        drawn = f"{carets} {mark.label}".rstrip()
        if column + len(drawn) > width and len(mark.label) < column:
            drawn, column = f"{mark.label} {carets}", column - len(mark.label) - 1
        index = next((i for i, row in enumerate(rows) if len(row) < column), len(rows))
        if index == len(rows):
            rows.append("")
        rows[index] = rows[index].ljust(column) + drawn
    return rows
