"""Quotes with their deciding figures marked, alone or side by side."""

from collections.abc import Iterator, Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.prose.tokens.phrases import highlights
from sfsaudit.tui.content.text import joined, one_line, plain
from sfsaudit.tui.widgets.viewer import Highlight

_NARROWEST_COLUMN = 25
_GAP = 3


def quote(
    evidence: Evidence, room: int, mark_style: str = "other-mark", *, in_row: bool = True
) -> Text:
    """Return about `room` characters of a quote, around its marks."""
    words, marks = evidence.in_context if in_row else (evidence.quote.text, evidence.marks)
    text = plain(words.replace("\r", " ").replace("\n", " "))
    for start, end, kind in highlights(words):
        text.stylize(kind, start, end)
    for mark in marks:
        text.stylize(mark_style, mark.start, mark.end)
    start, end = _excerpt(words, marks, room)
    cut = ("…", "muted")
    shown = Text.assemble(cut if start else "", text[start:end], cut if end < len(text) else "")
    return shown if shown.plain.strip() else Text("(empty)", "muted")


def cited(evidence: Evidence, room: int = 400, mark_style: str = "flagged") -> Text:
    """Return a quote, followed by where it stands."""
    return Text.assemble(quote(evidence, room, mark_style), "  ", plain(where(evidence), "muted"))


def where(evidence: Evidence) -> str:
    return evidence.where + (" (≈ guessed cell)" if evidence.guessed else "")


def side_by_side(
    pieces: Sequence[Evidence], current: int, width: int, *, roomy: bool
) -> Iterator[RenderableType]:
    """Yield rows of panels: one row in a short window, and up to three in a roomy one."""
    is_brief = all(len(piece.quote.text) <= _NARROWEST_COLUMN for piece in pieces)
    across = min(len(pieces), max(width // (_NARROWEST_COLUMN if is_brief else 36), 2))
    shown = _most_telling(pieces, current, across * (3 if roomy else 1))
    column = (width + _GAP) // across - _GAP
    for first in range(0, len(shown), across):
        table = Table.grid()
        panels: list[RenderableType] = []
        for at in shown[first : first + across]:
            if panels:
                table.add_column(width=_GAP)
                panels.append(Text())
            table.add_column(width=column, overflow="fold")
            number = f"{at + 1}/{len(pieces)}"
            panels.append(_panel(pieces[at], number, at == current, column, 8 if roomy else 3))
        table.add_row(*panels)
        yield Group(table, Text()) if roomy else table


def _most_telling(pieces: Sequence[Evidence], current: int, count: int) -> list[int]:
    """Keep the first piece and the current one, then what another section says against them."""

    def rank(at: int) -> tuple[bool, bool, int]:
        return at not in (0, current), pieces[at].section == pieces[0].section, at

    return sorted(sorted(range(len(pieces)), key=rank)[:count])


def spotlight(pieces: Sequence[Evidence], current: Evidence | None) -> list[Highlight]:
    """Return the highlights that show these pieces in the report."""
    marked = [(current.quote.spans, "quote")] if current else []
    for piece in sorted(pieces, key=lambda piece: piece is current):
        style = "mark" if piece is current else "other-mark"
        marked += [(piece.quote.slice(m.start, m.end).spans, style) for m in piece.marks]
    return marked


def _panel(evidence: Evidence, number: str, is_current: bool, width: int, lines: int) -> Group:
    badge = Text(f"▸{number} " if is_current else f" {number} ", "tab" if is_current else "muted")
    title = plain(evidence.section, "subheading" if is_current else "muted")
    mark_style = "mark" if is_current else "other-mark"
    header = one_line(badge, " ", title, width=width)
    place = ", ".join(filter(None, (evidence.place, "≈ guessed" * evidence.guessed)))
    place_line = [plain(place, "muted")] if place else []
    body = quote(evidence, (width - 4) * lines, mark_style, in_row=False)
    labelled = [mark for mark in evidence.marks if mark.label]
    if len(labelled) == 1 and labelled[0].end - labelled[0].start == len(evidence.quote.text):
        # Whole cells come first, so that their figures stand on one line across the panels.
        label = plain(f"← {labelled[0].label}", "warning")
        return Group(header, Text.assemble(body, " ", label), *place_line)
    legend = [
        plain(f"{_clipped(evidence.quote.text[mark.start : mark.end])}: {mark.label}", "warning")
        for mark in labelled
    ]
    legend_line = [plain("↳ ", "warning") + joined(legend)] if legend else []
    return Group(header, *place_line, body, *legend_line)


def _clipped(words: str) -> str:
    return words if len(words) <= 24 else words[:23].rstrip() + "…"


def _excerpt(text: str, marks: Sequence[Mark], room: int) -> tuple[int, int]:
    """Keep every mark, and as many whole words around them as there is room for."""
    first = min((mark.start for mark in marks), default=0)
    last = min(max((mark.end for mark in marks), default=0), first + max(room, 400))
    spare = max(room - (last - first), 0)
    end = min(max(last + spare // 2, room), len(text))
    start = max(min(end - room, first), 0)
    if start:
        start = text.find(" ", start - 1, first) + 1 or first
    if end < len(text):
        end = max(text.rfind(" ", last, end + 1), last) or end
    return start, end
