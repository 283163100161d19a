"""What a review shows: frozen views of the log. Times are UTC, as `2026-01-31T09:30:00Z`."""

from dataclasses import dataclass
from typing import Literal

from sfsaudit.model.finding import Finding, Severity

Action = Literal["confirm", "dismiss", "ask", "reopen"]
State = Literal["open", "confirmed", "dismissed", "asked", "disputed"]
Fate = Literal["new", "still-open", "changed", "fixed", "evidence-removed"]
VerdictName = Literal["accept", "accept-with-edits", "hold", "reject"]
ProposalKind = Literal["decision", "regrade", "correction", "setting", "verdict"]

STATES: tuple[State, ...] = ("open", "asked", "disputed", "confirmed", "dismissed")
FATES: tuple[Fate, ...] = ("new", "changed", "still-open", "evidence-removed", "fixed")
PAST_TENSE = {"confirm": "confirmed", "dismiss": "dismissed", "ask": "asked", "reopen": "reopened"}
OWN_RULE = "reviewer.finding"


@dataclass(frozen=True)
class Decision:
    """A live decision. `severity` is the finding's at that time; `question` numbers an `ask`."""

    reviewer: str
    time: str
    action: Action
    reason: str
    severity: Severity
    question: str = ""

    def __str__(self) -> str:
        what = " ".join(filter(None, (PAST_TENSE[self.action], self.question)))
        return f"{what} by {self.reviewer}" + (f": {self.reason}" if self.reason else "")


@dataclass(frozen=True)
class Regrade:
    reviewer: str
    time: str
    severity: Severity
    reason: str


@dataclass(frozen=True)
class Note:
    reviewer: str
    time: str
    text: str
    private: bool = False


@dataclass(frozen=True)
class Question:
    """`live`: its author has decided nothing else since, and the finding has not changed."""

    number: str
    reviewer: str
    time: str
    text: str
    live: bool


@dataclass(frozen=True)
class Reply:
    """The submitter's answer, as `reviewer` recorded it. `question` is a number or empty."""

    reviewer: str
    time: str
    text: str
    question: str = ""


@dataclass(frozen=True)
class Proposal:
    """What someone whom the reviewer has not taken on did, or what a found setting does.

    `about` is a finding's message or a cell's place, and `target` its fingerprint or address.
    A setting has no reviewer; its target is a rule, and it `hides` errors or warnings. Only a
    setting stays listed once adopted: anything else then shows as what it is.
    """

    id: str
    kind: ProposalKind
    status: Literal["pending", "adopted", "declined"]
    reviewer: str
    time: str
    text: str
    about: str
    target: str
    hides: tuple[Finding, ...] = ()

    def __str__(self) -> str:
        return f"{self.about}: {self.text}" if self.about else self.text

    @property
    def blocks(self) -> bool:
        return self.status == "pending" and self.kind != "verdict"


@dataclass(frozen=True)
class FindingState:
    """A finding with all that was said about it.

    `finding` has the severity after regrades, and `raised_as` the one before. `raised_by` names
    the reviewer whose own finding it is; its rule is then OWN_RULE, which has no Check.
    `fate` is None in a first revision. A finding that is fixed or whose evidence was removed
    keeps its old quotes, without spans. `previous` is what a changed finding used to be.
    `notes` are shared; `private_notes` are those of the reviewer who has the review open.
    `lineage` has every fingerprint that the finding has had. `unanswered` are the live
    `questions` with no answer since they were last asked. `proposals` count for nothing yet.
    """

    finding: Finding
    raised_as: Severity
    state: State
    decisions: tuple[Decision, ...] = ()
    regrades: tuple[Regrade, ...] = ()
    notes: tuple[Note, ...] = ()
    private_notes: tuple[Note, ...] = ()
    questions: tuple[Question, ...] = ()
    answers: tuple[Reply, ...] = ()
    raised_by: str = ""
    fate: Fate | None = None
    fate_reason: str = ""
    previous: Finding | None = None
    lineage: tuple[str, ...] = ()
    unanswered: tuple[Question, ...] = ()
    proposals: tuple[Proposal, ...] = ()

    @property
    def fingerprint(self) -> str:
        return self.finding.fingerprint

    @property
    def severity(self) -> Severity:
        return self.finding.severity

    @property
    def disputed(self) -> bool:
        return self.state == "disputed"

    @property
    def waived(self) -> bool:
        return self.state == "dismissed"

    @property
    def proposed(self) -> bool:
        return any(proposal.blocks for proposal in self.proposals)

    @property
    def answered(self) -> bool:
        """Whether it was asked about and now waits for a reviewer, not for the submitter."""
        return self.state == "asked" and not self.unanswered

    @property
    def question(self) -> str:
        """The numbers of the questions on it, as `AB-3`, or nothing."""
        return ", ".join(dict.fromkeys(question.number for question in self.questions))

    def decision_of(self, reviewer: str) -> Decision | None:
        return next((made for made in reversed(self.decisions) if made.reviewer == reviewer), None)


@dataclass(frozen=True)
class Correction:
    """`disputed`: reviewers differ, and none applies.

    `lapsed`: its row no longer reads as it did, or the cell cannot hold it, as `flaw` then tells.
    """

    reviewer: str
    time: str
    where: str
    was: str
    text: str
    reason: str
    status: Literal["applied", "lapsed", "disputed"]
    address: str = ""
    flaw: str = ""

    @property
    def why_idle(self) -> str:
        """Tell, of one that is not applied, why not."""
        cause = self.flaw or f"it is {self.status}"
        return f"the correction of {self.where} by {self.reviewer} was not applied: {cause}"


@dataclass(frozen=True)
class Progress:
    """How many findings are in each state, and how many `hidden` by settings still to adopt."""

    open: int
    asked: int
    disputed: int
    confirmed: int
    dismissed: int
    proposals: int = 0
    hidden: int = 0

    @property
    def total(self) -> int:
        return self.open + self.asked + self.disputed + self.decided

    @property
    def decided(self) -> int:
        return self.confirmed + self.dismissed

    def __str__(self) -> str:
        counts = [f"{count} {state}" for state in STATES if (count := getattr(self, state))]
        told = [
            f"{self.decided} of {self.total} decided" + f" ({', '.join(counts)})" * bool(counts),
            f"{self.proposals} proposed by others" * bool(self.proposals),
            f"{self.hidden} hidden by settings" * bool(self.hidden),
        ]
        return "; ".join(filter(None, told))

    @property
    def is_done(self) -> bool:
        return self.decided == self.total and not (self.proposals or self.hidden)


@dataclass(frozen=True)
class Blocker:
    """Why accepting is refused. `fingerprint` is empty for a cause that is no finding."""

    reason: str
    fingerprint: str = ""
    message: str = ""

    def __str__(self) -> str:
        name = f" [{self.fingerprint[:8]}]" if self.fingerprint else ""
        return f"{self.reason}: {self.message}{name}"


@dataclass(frozen=True)
class Verdict:
    """`stale` tells what changed since it was given; it is empty while the verdict holds."""

    reviewer: str
    time: str
    verdict: VerdictName
    report_sha256: str
    comment: str = ""
    override: str = ""
    overridden: tuple[str, ...] = ()
    stale: tuple[str, ...] = ()

    def __str__(self) -> str:
        return f"{self.verdict} by {self.reviewer}" + " (with an override)" * bool(self.override)


@dataclass(frozen=True)
class SignOff:
    """The verdicts taken together. Only `signed` has a `verdict`.

    `draft`: none given. `stale`: none holds any more. `split`: those on this revision differ.
    """

    status: Literal["draft", "stale", "split", "signed"]
    verdict: VerdictName | None
    verdicts: tuple[Verdict, ...]

    def __str__(self) -> str:
        if self.status == "draft":
            return "draft: no verdict yet"
        if self.status == "stale":
            causes = dict.fromkeys(cause for one in self.verdicts for cause in one.stale)
            return f"stale: {'; '.join(map(str, self.verdicts))}, but {' and '.join(causes)}"
        if self.status == "split":
            given = (f"{one}{' (stale)' * bool(one.stale)}" for one in self.verdicts)
            return f"reviewers disagree: {'; '.join(given)}"
        return "; ".join(str(one) for one in self.verdicts if not one.stale)
