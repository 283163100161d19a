"""What the commands of the review record share: opening the review, and speaking of it."""

import os
from collections.abc import Callable, Iterator, Sequence
from functools import partial, wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sfsaudit.cli import common
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.text import printable

if TYPE_CHECKING:
    from sfsaudit.review.states import FindingState, Proposal
    from sfsaudit.review.view import Review

ADOPTING = "Proposals count once you adopt them: see `sfsaudit adopt` and `sfsaudit decline`."

fingerprint_argument = click.argument("fingerprint")
_since_option = click.option(
    "--since", type=common.PATH, metavar="OLD", help="Carry over the review of this revision."
)
_OPTIONS = (
    common.reviewer_option,
    common.log_option,
    _since_option,
    common.config_option,
    common.rules_option,
    common.summary_option,
    common.published_option,
    common.based_on_option,
)


def with_review(run: Callable[..., None]) -> Callable[..., None]:
    """Add the options that say which review, and pass it to the command in place of REPORT."""

    @wraps(run)
    def opening(report: Path, **given: Any) -> None:
        names = ("reviewer", "log", "since", "config", "rules", "summary", "published", "based_on")
        run(opened(report, **{name: given.pop(name) for name in names}), **given)

    return review_options(opening)


def review_options(command: Callable[..., None]) -> Callable[..., None]:
    """Add the options that `opened` takes."""
    for option in reversed(_OPTIONS):
        command = option(command)
    return command


def opened(report: Path, config: Path | None, rules: tuple[Path, ...], **more: Any) -> "Review":
    from sfsaudit.engine import load_settings
    from sfsaudit.review.opening import open_review

    for notice in log_notices(more.get("log")):
        warn(notice)
    settings = load_settings(report, config=config, rules=rules)
    try:
        review = open_review(as_file(report), settings=settings, **more)
    except UnreadableError as error:
        raise SfsauditError(f"{report}: {error.reason}") from error
    for problem in review.problems:
        warn(problem)
    return review


def log_notices(log: Path | None) -> list[str]:
    """Tell if --log names a file that is still to be written, since that may be a slip."""
    if log is None or os.path.exists(log):  # noqa: PTH110 (it never raises)
        return []
    if not os.path.isdir(log.parent):  # noqa: PTH112
        raise SfsauditError(f"--log {log}: there is no folder {log.parent}")
    return [f"there is no review log {log} yet"]


def as_file(report: Path) -> Path:
    if str(report) == "-":
        raise SfsauditError("standard input has no review log; save the report as a file")
    return report


def say(text: str) -> None:
    click.echo(printable(text))


def warn(text: str) -> None:
    click.echo(printable(f"sfsaudit: warning: {text}"), err=True)


def headline(state: "FindingState") -> str:
    """Return a finding's fingerprint, grade and state in a line."""
    is_fixed = state.fate == "fixed"
    words = [
        state.fingerprint,
        f"{state.severity}[{state.finding.rule}]",
        "" if is_fixed else state.state,
        state.question,
        "(proposal)" * state.proposed,
        "(answered)" * (state.answered and not is_fixed),
        f"({state.fate.replace('-', ' ')})" if state.fate else "",
    ]
    return "  ".join(filter(None, words))


def change_lines(review: "Review") -> Iterator[str]:
    for one in review.alterations:
        yield f"Change {one.id}  {one.told}: {one.change.where}"
        sides = (("-", one.change.old), ("+", one.change.new))
        yield from (f"    {sign} {text}" for sign, text in sides if text)


def siblings(review: "Review", paths: Sequence[Path]) -> list["Review"]:
    """Open the reports that are named, and of a folder's those that are of the same family."""
    from sfsaudit.batch.linting import or_refused
    from sfsaudit.batch.results import Refused
    from sfsaudit.engine.walk import Walk
    from sfsaudit.read.likeness import ascii_of, is_our_output, start_of
    from sfsaudit.review.actions.family import kinship_of
    from sfsaudit.review.opening import open_review

    found, ours = [], kinship_of(review.system)
    for one in Walk(paths).candidates:
        is_export = one.walked and is_our_output(ascii_of(start_of(one.path, 1024)))
        if is_export or one.path.resolve() == review.path.resolve():
            continue
        other = or_refused(
            one, partial(open_review, one.path, reviewer=review.reviewer, settings=one.settings)
        )
        if isinstance(other, Refused) and not one.walked:
            raise SfsauditError(f"{one.path}: {other.reason}")
        if not isinstance(other, Refused) and (
            not one.walked or (not other.report.problems and ours.is_kin(kinship_of(other.system)))
        ):
            found.append(other)
    return found


def proposal_lines(label: str, proposal: "Proposal") -> Iterator[str]:
    yield f"{label} {proposal.id[:8]}: {proposal}"
    for finding in proposal.hides:
        yield f"    hides {finding.severity}[{finding.rule}]: {finding.message}"


def tell_proposals(done: str, proposals: Sequence["Proposal"]) -> None:
    lines = [line for proposal in proposals for line in proposal_lines(done, proposal)]
    say("\n".join(lines) or "No proposal is waiting.")


def tell_outcome(review: "Review", fingerprint: str) -> None:
    """Say where an action left a finding, and who stands in the way."""
    states = (*review.findings, *review.fixed, *review.lapsed)
    if (state := next((one for one in states if one.fingerprint == fingerprint), None)) is None:
        say(f"{fingerprint}  is no longer raised, and now has no decision")
        return
    say(headline(state))
    if state.disputed:
        for decision in state.decisions:
            say(f"    {decision}")
