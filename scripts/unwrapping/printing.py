"""Prints rows as a formatter does, and keeps the steps by which the search should read them."""

from tests.support import layouts


def printed(rows, widths, generation):
    """Return the words as they are printed, which of them start a line, and the true steps."""
    words, starts, steps = [], [], []
    for row in rows:
        first = len(words)
        cells = [
            cell_lines(cell, width, generation) for cell, width in zip(row, widths, strict=True)
        ]
        for line in range(max(map(len, cells))):
            line_start = len(words)
            for column, cell in enumerate(cells):
                if line < len(cell):
                    text, glued = cell[line]
                    steps.append((len(words), column, len(words) == first, glued))
                    words += text.split()
            starts += [at == line_start for at in range(line_start, len(words))]
    return words, starts, steps


def cell_lines(cell, width, generation):
    if len(cell) <= width:
        return [(cell, False)] if cell else []
    lines, at = [], 0
    for line in filter(None, layouts._wrap(cell, width, generation)):
        at = cell.index(line, at)
        lines.append((line, at > 0 and cell[at - 1] != " "))
        at += len(line)
    return lines
