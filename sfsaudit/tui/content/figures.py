"""A figure with its sources, and the tested system as a tree."""

from collections.abc import Iterator, Sequence

from rich.text import Text

from sfsaudit.model.ledger import Entry
from sfsaudit.review.tieout.ticks import FigureState, TickedFigures
from sfsaudit.system.tree import Branch
from sfsaudit.tui.content.evidence import quote
from sfsaudit.tui.content.text import labelled, one_line, plain
from sfsaudit.tui.widgets.pager import PagerPart, Selectable

# Each has a sign and a lettering of its own, so that none depends on colour.
MARKS = {
    "open": ("?", "open"),
    "conflict": ("✖", "in conflict"),
    "ticked": ("✔", "ticked"),
    "tied": ("=", "tied"),
    "aside": ("·", "aside"),
}
_MOST_OFFERED = 3


def marked(mark: str, words: str = "") -> Text:
    shape, name = MARKS[mark]
    return plain(f"{shape} {words or name}", f"figure-{mark}")


def source_line(figure: Entry, width: int, lead: str = "") -> Text:
    """Return a figure in its sentence or row, with its section at the right."""
    section = figure.place.section
    place = plain(f" {section if len(section) <= 24 else section[:23] + '…'}", "muted")
    room = width - place.cell_len - len(lead)
    return Text.assemble(lead, one_line(quote(figure.place, room - 2), width=room), place)


def figure_details(state: FigureState, figures: TickedFigures, width: int) -> Iterator[PagerPart]:
    """Yield what settles a figure, or else its likely sources, the best first."""
    entry = state.entry
    for tick in state.ticks:
        told = "; ".join(filter(None, (tick.working, tick.reason)))
        yield labelled([(marked("ticked", tick.reviewer), told)])
    if state.finding:
        yield plain("Enter opens its finding.", "key")
    has_offers = state.mark in ("open", "ticked") and entry.offers
    if entry.working and not has_offers:
        yield labelled([(marked(entry.status, " "), entry.working)])
        yield from (source_line(one, width, "   ") for one in figures.sources_of(entry)[:4])
    shown: set[str] = set()
    for offer in entry.offers[:_MOST_OFFERED] if has_offers else ():
        verdict = plain("fits   ", "passed") if offer.fits else plain("differs", "warning")
        yield labelled([(verdict, offer.working)])
        for name in [name for name in offer.figures if name not in shown][:2]:
            shown.add(name)
            yield source_line(figures.by_id[name].entry, width, "   ")
    if not (entry.working or has_offers):
        yield plain("No other place was found that bears on it.", "muted")


def places(entries: Sequence[Entry], figures: TickedFigures, width: int) -> Iterator[Selectable]:
    for entry in entries:
        shape = marked(figures.by_id[entry.id].mark, " ")
        yield Selectable(Text.assemble(shape, source_line(entry, width - 3)), entry)


def tree_lines(
    branches: Sequence[Branch], width: int, stem: str | None = None
) -> Iterator[Selectable]:
    for branch in branches:
        is_last = branch is branches[-1]
        twig = "" if stem is None else stem + ("└ " if is_last else "├ ")
        label = plain(branch.label, "heading" if stem is None else "subheading" * (not stem))
        line = one_line(
            plain(twig, "rule"), label, plain(f"  {branch.remark}", "muted"), width=width
        )
        yield Selectable(line, branch.evidence)
        below = "" if stem is None else stem + ("  " if is_last else "│ ")
        yield from tree_lines(branch.branches, width, below)
