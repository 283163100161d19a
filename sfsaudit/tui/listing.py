"""What the queue knows of each file. It keeps a line, not the review, so memory stays flat."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from sfsaudit.engine.walk import Candidate
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.model.finding import Severity
from sfsaudit.review import Review

Opener = Callable[[Candidate], Review]


@dataclass(frozen=True, slots=True)
class Summary:
    """`undecided` has the severity of each finding that is neither confirmed nor dismissed."""

    product: str
    benchmark: str
    result: str
    undecided: tuple[Severity, ...]
    progress: str
    verdict: str
    sign_off: str


@dataclass(frozen=True, slots=True)
class Refusal:
    """`unrelated`: a folder's file that is no report at all, and is not listed."""

    reason: str
    unrelated: bool = False


def summarise(review: Review) -> Summary:
    headline, sign_off = review.report.headline, review.sign_off
    waiting = [s for s in review.findings if s.state not in ("confirmed", "dismissed")]
    return Summary(
        product=" ".join(filter(None, (headline.vendor.text, headline.product.text))),
        benchmark=review.report.benchmark,
        result=f"{headline.value.text} {headline.unit}",
        undecided=tuple(state.severity for state in waiting),
        progress=str(review.progress),
        verdict=sign_off.verdict or sign_off.status,
        sign_off=str(sign_off),
    )


def try_to_open(opener: Opener, candidate: Candidate) -> Review | Refusal:
    try:
        return opener(candidate)
    except UnreadableError as error:
        return Refusal(error.reason, error.unrelated and candidate.walked)
    except (SfsauditError, OSError) as error:
        return Refusal(str(error))
    except Exception as error:  # a bug that one file brings out must not end the whole queue
        return Refusal(f"sfsaudit failed on it: {type(error).__name__}: {error}")


def short_names(paths: list[Path]) -> list[str]:
    """Return paths without the folders that all of them share."""
    folders = [path.parent.parts for path in paths]
    shared = 0
    while folders and all(f[shared:] and f[shared] == folders[0][shared] for f in folders):
        shared += 1
    return [str(Path(*path.parts[shared:])) for path in paths]
