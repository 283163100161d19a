"""`sfsaudit cells`: list what `correct` can mend."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    say,
    with_review,
)
from sfsaudit.model.errors import SfsauditError

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("cells")
@common.report_argument
@click.argument("prefix", default="")
@click.option("--guessed", is_flag=True, help="Only cells with a border that was guessed.")
@with_review
def command(review: "Review", prefix: str, guessed: bool) -> None:
    """List a report's cells with their addresses.

    PREFIX, such as memory or bom/3/, keeps the addresses that start with it.
    """
    from sfsaudit.review.places.cells import cells_of

    cells = cells_of(review.report)
    places = [place for place in cells if place.address.startswith(prefix)]
    if not places:
        sections = ", ".join(dict.fromkeys(place.section for place in cells))
        raise SfsauditError(f'no address starts with "{prefix}"; the sections are {sections}')
    width = max(len(place.address) for place in places)
    for place in places:
        cell = place.cell
        if cell.guessed or not guessed:
            mark = "  (guessed)" if cell.guessed else "  (corrected)" if cell.corrected else ""
            say(f"{place.address:<{width}}  {cell.text}{mark}".rstrip())
