"""Sets the glyphs of printed pages as plain text, so that columns stay columns.

Cells are at least two blanks apart, and a blank line stands where lines are further apart than
those of a paragraph. Type of one width, as in a printed text report, comes back as it was.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from sfsaudit.read.pages.draft import raised

_WIDEST_LINE = 400


@dataclass(frozen=True)
class Glyph:
    """In points. `down` is that of the baseline, and grows towards the foot of the page."""

    text: str
    left: float
    right: float
    down: float
    size: float


class _Run:
    """Glyphs that follow each other on a line. It grows as they come."""

    def __init__(self, first: Glyph) -> None:
        self.text, self.left, self.right = first.text, first.left, first.right
        self.down, self.size = first.down, first.size


def typeset(pages: Sequence[Sequence[Glyph]]) -> str:
    # Some programs print no spaces, or none in some sizes, and leave only the room for them.
    sizes = Counter(glyph.size for page in pages for glyph in page)
    spaces = Counter(glyph.size for page in pages for glyph in page if glyph.text == " ")
    spaced_sizes = {size for size, count in spaces.items() if count * 20 > sizes[size]}
    runs = [_runs(page, spaced_sizes) for page in pages]
    lines = [_lines(page) for page in runs]
    every = [run for page in runs for run in page]
    margin = min((run.left for run in every), default=0.0)
    unit = _fixed_pitch(every) or _narrowest([line for page in lines for line in page], margin)
    leading = _leading(runs)
    return "".join("".join(_printed(page, margin, unit, leading)) + "\f" for page in lines)


def _runs(glyphs: Sequence[Glyph], spaced_sizes: set[float]) -> list[_Run]:
    """Join glyphs in the order of printing. A gap that no space fills is a cell's border."""
    runs: list[_Run] = []
    spaced, previous = False, 0.0
    for glyph in glyphs:
        text, left, size = glyph.text, glyph.left, glyph.size
        if text == " ":
            spaced = True
            continue
        run = runs[-1] if runs else _Run(Glyph("", 0.0, 0.0, float("inf"), size))
        gap, rise = (left - run.right) / run.size, (run.down - glyph.down) / run.size
        is_small = size < 0.9 * run.size
        widest = (1.0 if spaced else 0.15) if run.size in spaced_sizes else 0.6
        if (
            left > previous - 0.1 * size
            and gap < widest
            and abs(rise) < (0.65 if is_small else 0.15)
        ):
            blank = " " if spaced or gap > 0.15 else ""
            run.text += blank + (
                raised(text) if is_small and rise > 0.15 and not _is_ordinal(run, text) else text
            )
            run.right = max(glyph.right, run.right)
        else:
            runs.append(_Run(glyph))
        spaced, previous = False, left
    return runs


def _is_ordinal(run: _Run, text: str) -> bool:
    return (run.text[-2:] + text).endswith(
        ("1s", "st", "2n", "nd", "3r", "rd", "th")
    ) or text == "t"


def _lines(runs: Sequence[_Run]) -> list[list[_Run]]:
    lines: list[list[_Run]] = []
    for run in sorted(runs, key=lambda one: one.down):
        if not lines or run.down - lines[-1][0].down > 0.25 * run.size:
            lines.append([])
        lines[-1].append(run)
    return [sorted(line, key=lambda run: run.left) for line in lines]


def _fixed_pitch(runs: Sequence[_Run]) -> float | None:
    """The width of a character, if nearly all have the same."""
    long = [run for run in runs if len(run.text) > 8]
    pitches = sorted((run.right - run.left) / len(run.text) for run in long)
    if not pitches or not (middle := pitches[len(pitches) // 2]):
        return None
    alike = sum(abs(pitch - middle) < 0.012 * middle for pitch in pitches)
    return middle if alike > 0.8 * len(pitches) and middle > 1 else None


def _narrowest(lines: Sequence[Sequence[_Run]], margin: float) -> float:
    """The width of a character at which each run ends two blanks before the next."""
    rooms = [(b.left - a.left) / (len(a.text) + 3) for line in lines for a, b in pairwise(line)]
    width = max((line[-1].right for line in lines), default=0.0) - margin
    return max(min([*rooms, width / 80]), width / _WIDEST_LINE, 0.1)


def _leading(pages: Sequence[Sequence[_Run]]) -> float:
    """How far apart the lines of a paragraph are, in sizes of their type."""
    steps = Counter(
        round((b.down - a.down) / b.size, 2)
        for runs in pages
        for a, b in pairwise(runs)
        if abs(a.left - b.left) < 1 and len(a.text) > 30 and 0.9 < (b.down - a.down) / b.size < 2.5
    )
    return steps.most_common(1)[0][0] if steps else 1.2


def _printed(
    lines: Sequence[Sequence[_Run]], margin: float, unit: float, leading: float
) -> Iterator[str]:
    above = None
    for line in lines:
        first = line[0]
        if above and first.down - above.down > 1.1 * leading * min(first.size, above.size):
            yield "\n"
        text = ""
        for run in line:
            column = min(round((run.left - margin) / unit), 2 * _WIDEST_LINE)
            text = text.ljust(max(column, len(text) + bool(text))) + run.text
        yield text + "\n"
        above = first
