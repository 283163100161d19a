"""Giving a verdict."""

from sfsaudit.model.errors import SfsauditError
from sfsaudit.read import read_path
from sfsaudit.review.actions.drafting import one_of, own_ids, typed
from sfsaudit.review.actions.recording import record
from sfsaudit.review.fold.signoff import ACCEPTING, SignOffRefusedError, digests_of
from sfsaudit.review.log.events import VERDICTS, PlannedEvent
from sfsaudit.review.states import SignOff, VerdictName
from sfsaudit.review.view import Review


def give_verdict(
    review: Review, verdict: VerdictName, override: str = "", comment: str = ""
) -> SignOff:
    """Give your verdict on the report as it is shown, in place of any earlier one.

    Accepting despite `blockers` raises SignOffRefusedError, unless `override` gives a reason.
    """
    one_of(verdict, VERDICTS, "verdict")
    override, comment = typed(override), typed(comment)
    if review.is_report_touched() and read_path(review.path).source.sha256 != review.sha256:
        raise SfsauditError(f"{review.path.name} changed on disk; look at it again first")

    def plan() -> list[PlannedEvent]:
        overridden = review.blockers if verdict in ACCEPTING else ()
        if overridden and not override:
            raise SignOffRefusedError(overridden)
        data = {
            "verdict": verdict,
            "comment": comment,
            "override": override if overridden else "",
            "overridden": [str(blocker) for blocker in overridden],
            **digests_of(review.findings, review.corrections, review.proposals),
        }
        return [PlannedEvent("verdict", data, own_ids(review, review.journal.live("verdict")))]

    record(review, plan)
    return review.sign_off
