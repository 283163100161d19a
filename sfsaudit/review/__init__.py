"""The review record: the one facade that the commands, the app and lint use.

    review = open_review(path, reviewer="Reviewer A")
    first = review.next_undecided()
    review.decide(first, "dismiss", "The row is per node.")
    review.sign("accept")

`view.ReviewView` has what a review shows, `actions.Review` what it does, and `states` the data.
Lint needs only `audit_with_log`. Names load on first use, which keeps lint's start quick.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from sfsaudit.review.actions import Review, open_review
    from sfsaudit.review.cells import CellPlace
    from sfsaudit.review.changes import Callout, Change
    from sfsaudit.review.comparison import diff_reports
    from sfsaudit.review.events import VERDICTS
    from sfsaudit.review.exchange import Merged
    from sfsaudit.review.fates import Diff, FindingFate
    from sfsaudit.review.log import SaveError
    from sfsaudit.review.paths import log_path
    from sfsaudit.review.reviewer import reviewer_name
    from sfsaudit.review.signoff import SignOffRefusedError
    from sfsaudit.review.states import (
        FATES,
        OWN_RULE,
        STATES,
        Action,
        Blocker,
        Correction,
        Decision,
        Fate,
        FindingState,
        Note,
        Progress,
        Proposal,
        Question,
        Regrade,
        Reply,
        SignOff,
        State,
        Verdict,
        VerdictName,
    )
    from sfsaudit.review.waivers import Logged, audit_with_log

__all__ = [
    "FATES",
    "OWN_RULE",
    "STATES",
    "VERDICTS",
    "Action",
    "Blocker",
    "Callout",
    "CellPlace",
    "Change",
    "Correction",
    "Decision",
    "Diff",
    "Fate",
    "FindingFate",
    "FindingState",
    "Logged",
    "Merged",
    "Note",
    "Progress",
    "Proposal",
    "Question",
    "Regrade",
    "Reply",
    "Review",
    "SaveError",
    "SignOff",
    "SignOffRefusedError",
    "State",
    "Verdict",
    "VerdictName",
    "audit_with_log",
    "diff_reports",
    "log_path",
    "open_review",
    "reviewer_name",
]

# Lightest first: a name is taken from the first module that has it.
_MODULES = (
    "paths",
    "waivers",
    "states",
    "events",
    "log",
    "reviewer",
    "cells",
    "signoff",
    "changes",
    "fates",
    "exchange",
    "actions",
    "comparison",
)


def __getattr__(name: str) -> object:
    if name in __all__:
        for module in _MODULES:
            if name in (names := vars(import_module(f"{__name__}.{module}"))):
                return names[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
