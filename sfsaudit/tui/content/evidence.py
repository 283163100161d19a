"""Quotes with their deciding figures marked, alone or side by side."""

from collections.abc import Sequence

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from sfsaudit.facts.phrases import highlights
from sfsaudit.model.finding import Evidence
from sfsaudit.tui.content.text import joined, one_line, plain
from sfsaudit.tui.widgets.viewer import Highlight

_NARROWEST_COLUMN = 24


def quote(evidence: Evidence, room: int, mark_style: str = "other-mark") -> Text:
    """Return about `room` characters of a quote, around its marks."""
    text = plain(evidence.quote.text.replace("\r", " ").replace("\n", " "))
    for start, end, kind in highlights(evidence.quote.text):
        text.stylize(kind, start, end)
    for mark in evidence.marks:
        text.stylize(mark_style, mark.start, mark.end)
    start, end = _excerpt(evidence, room)
    cut = ("…", "muted")
    shown = Text.assemble(cut if start else "", text[start:end], cut if end < len(text) else "")
    return shown if shown.plain.strip() else Text("(empty)", "muted")


def cited(evidence: Evidence, room: int = 400, mark_style: str = "flagged") -> Text:
    """Return a quote, followed by where it stands."""
    return Text.assemble(quote(evidence, room, mark_style), "  ", plain(where(evidence), "muted"))


def where(evidence: Evidence) -> str:
    return evidence.where + (" (≈ guessed cell)" if evidence.guessed else "")


def side_by_side(
    pieces: Sequence[Evidence], current: int, width: int, lines: int
) -> RenderableType:
    """Return as many pieces as fit, the current one among them, each in about `lines` lines."""
    is_brief = all(len(piece.quote.text) <= _NARROWEST_COLUMN for piece in pieces)
    count = min(len(pieces), max(width // (_NARROWEST_COLUMN if is_brief else 36), 2))
    first = min(current // count * count, len(pieces) - count)
    column = (width + 1) // count - 1
    table = Table.grid(padding=(0, 1))
    for _ in range(count):
        table.add_column(width=column, overflow="fold")
    table.add_row(
        *(
            _panel(pieces[at], f"{at + 1}/{len(pieces)}", at == current, column, lines)
            for at in range(first, first + count)
        )
    )
    return table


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
    parts = [one_line(badge, " ", title, width=width)]
    if place := ", ".join(filter(None, (evidence.place, "≈ guessed" * evidence.guessed))):
        parts.append(plain(place, "muted"))
    body = quote(evidence, (width - 4) * lines, mark_style)
    labelled = [mark for mark in evidence.marks if mark.label]
    if len(labelled) == 1 and labelled[0].end - labelled[0].start == len(evidence.quote.text):
        return Group(*parts, Text.assemble(body, " ", plain(f"← {labelled[0].label}", "warning")))
    legend = [
        plain(f"{_clipped(evidence.quote.text[mark.start : mark.end])}: {mark.label}", "warning")
        for mark in labelled
    ]
    return Group(*parts, body, *([Text("↳ ", "warning") + joined(legend)] if legend else []))


def _clipped(words: str) -> str:
    return words if len(words) <= 24 else words[:23].rstrip() + "…"


def _excerpt(evidence: Evidence, room: int) -> tuple[int, int]:
    """Keep every mark, and as many whole words around them as there is room for."""
    text = evidence.quote.text
    first = min((mark.start for mark in evidence.marks), default=0)
    last = min(max((mark.end for mark in evidence.marks), default=0), first + max(room, 400))
    spare = max(room - (last - first), 0)
    end = min(max(last + spare // 2, room), len(text))
    start = max(min(end - room, first), 0)
    if start:
        start = text.find(" ", start - 1, first) + 1 or first
    if end < len(text):
        end = max(text.rfind(" ", last, end + 1), last) or end
    return start, end
