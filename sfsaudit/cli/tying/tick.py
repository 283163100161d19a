"""`sfsaudit tick`: record that you have checked figures."""

from typing import TYPE_CHECKING

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import say, with_review

if TYPE_CHECKING:
    from sfsaudit.review.view import Review


@click.command("tick", short_help="Record that you have checked figures.")
@common.report_argument
@click.argument("figures", nargs=-1, required=True, metavar="FIGURE_ID...")
@click.option("--reason", default="", help="What you checked them against.")
@click.option(
    "--sum",
    "working",
    metavar="SUM",
    help='Tick one figure only if this gives it: ids and numbers with + - x /, as "5be1c09a x 2".',
)
@click.option("--undo", is_flag=True, help="Take your ticks on these figures back.")
@with_review
def command(
    review: "Review", figures: tuple[str, ...], reason: str, working: str | None, undo: bool
) -> None:
    """Record that you have checked figures. `sfsaudit figures` lists their ids.

    A tick carries over to a resubmission, and lapses when its figure or a source changes.
    """
    from sfsaudit.review.actions.ticking import tick_figures, untick_figures
    from sfsaudit.review.tieout import sums

    if working is not None and (len(figures) > 1 or undo):
        raise click.UsageError("--sum ticks one figure")
    if undo:
        untick_figures(review, figures)
    elif working is None:
        tick_figures(review, figures, reason)
    else:
        entry, steps = review.figures.find(figures[0]).entry, sums.parsed(working, review.figures)
        tick_figures(review, figures, reason, sums.worked_out(review.system, entry, steps))
    for state in map(review.figures.find, figures):
        told = next((f"  = {tick.working}" for tick in state.ticks if tick.working), "")
        say(f"{state.entry.id}  {state.entry.text}  {state.mark}{told}")
    say(f"Figures: {review.figures}")
