"""What the queue knows of each file. It keeps a line, not the review, so memory stays flat."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sfsaudit.batch.comparing import ComparedResult, entry_for
from sfsaudit.batch.linting import Options, lint_file, or_refused
from sfsaudit.batch.results import Refused
from sfsaudit.engine.walk import Candidate
from sfsaudit.model.finding import Severity
from sfsaudit.read.likeness import ascii_of, is_sign_off, start_of
from sfsaudit.review.actions.family import Kinship, kinship_of
from sfsaudit.review.view import Review

Opener = Callable[[Candidate], Review]


@dataclass(frozen=True)
class QueuedReport:
    """`undecided` has the severity of each finding that is neither confirmed nor dismissed."""

    product: str
    benchmark: str
    result: str
    undecided: tuple[Severity, ...]
    progress: str
    verdict: str
    sign_off: str
    kinship: Kinship
    compared: ComparedResult


def summarise(review: Review) -> QueuedReport:
    headline, sign_off = review.report.headline, review.sign_off
    waiting = [s.finding for s in review.findings if s.state not in ("confirmed", "dismissed")]
    hidden = [finding for one in review.proposals if one.blocks for finding in one.hides]
    standing = [state.severity for state in review.findings if not state.waived]
    return QueuedReport(
        product=" ".join(filter(None, (headline.vendor.text, headline.product.text))),
        benchmark=review.report.benchmark,
        result=f"{headline.value.text} {headline.unit}",
        undecided=tuple(one.severity for one in (*waiting, *hidden)),
        progress=str(review.progress),
        verdict="another's"
        if review.is_signed_by_strangers
        else sign_off.verdict or sign_off.status,
        sign_off=str(sign_off),
        kinship=kinship_of(review.system),
        compared=entry_for(review.path.as_posix(), review.system, standing),
    )


def try_to_open(opener: Opener, candidate: Candidate) -> Review | Refused:
    if candidate.walked and is_sign_off(ascii_of(start_of(candidate.path, 1024))):
        return Refused(candidate.path.as_posix(), "written by sfsaudit", unrelated=True)
    opened = or_refused(candidate, lambda: opener(candidate))
    if candidate.walked and (isinstance(opened, Refused) or opened.report.problems):
        # An export in the folder can pass for a damaged report. Lint knows the difference.
        linted = lint_file(candidate, Options(uses_log=False))
        if isinstance(linted, Refused) and linted.unrelated:
            return linted
    return opened


def short_names(paths: list[Path]) -> list[str]:
    """Return paths without the folders that all of them share."""
    folders = [path.parent.parts for path in paths]
    shared = 0
    while folders and all(f[shared:] and f[shared] == folders[0][shared] for f in folders):
        shared += 1
    return [str(Path(*path.parts[shared:])) for path in paths]
