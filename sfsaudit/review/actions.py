"""Everything that a reviewer can do."""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path

from sfsaudit.engine import Settings
from sfsaudit.engine.kin import bases_of
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import SEVERITIES, Finding, Severity
from sfsaudit.model.report import Cell, Report
from sfsaudit.read import read_path
from sfsaudit.review import givens
from sfsaudit.review.alterations import Alteration
from sfsaudit.review.anchors import NOWHERE, Anchors, Quote
from sfsaudit.review.cells import cells_of, flaw_in, identity
from sfsaudit.review.drafting import action_name, one_of, summary_of, typed
from sfsaudit.review.events import ACTIONS, VERDICTS, Draft, Event, digest
from sfsaudit.review.exchange import ReviewExchange
from sfsaudit.review.family import shared_work
from sfsaudit.review.reviewer import QuestionNumbers
from sfsaudit.review.signoff import ACCEPTING, SignOffRefusedError
from sfsaudit.review.states import OWN_RULE, Action, FindingState, SignOff, VerdictName
from sfsaudit.review.sums import Sum
from sfsaudit.review.view import ReviewView, Target

Targets = Target | Iterable[Target]


def open_review(
    path: Path,
    *,
    reviewer: str | None = None,
    settings: Settings | None = None,
    log: Path | None = None,
    summary: Path | None = None,
    since: Path | None = None,
    published: date | None = None,
    based_on: Sequence[Path] = (),
) -> "Review":
    """Read a report, run the checks and fold its log. Only the last three write anything.

    `since` names the previous revision, whose review is copied into this one's log, for good.
    Raises UnreadableError for the report, and SfsauditError for a log that cannot be used.
    """
    review = Review(path, reviewer=reviewer, settings=settings, log=log, summary=summary)
    if since is not None:
        review.follow(since)
    if published is not None:
        review.publish_on(published)
    if based_on:
        review.base_on(bases_of(review.as_read, based_on))
    return review


class Review(ReviewExchange):
    """A review in progress. ReviewView lists what there is to show.

    An action is synced to disk before it returns, and the attributes are then up to date.
    One that raises SfsauditError (SaveError if the disk refused) has recorded nothing.
    A target is a FindingState, or any name that `find` takes.
    """

    def decide(self, targets: Targets, action: Action, reason: str = "") -> None:
        """Decide one finding or several; `undo` takes them back together.

        `dismiss` needs a reason. For `ask`, the reason is the question, and may be empty.
        `reopen` withdraws your decision. Another reviewer's cannot be withdrawn, so reopening
        it makes the finding disputed; in a dispute, reopening yields to them.
        """
        one_of(action, ACTIONS, "decision")
        reason = typed(reason, "a dismissal needs a reason" if action == "dismiss" else "")
        wanted = _listed(targets)

        def plan() -> list[Draft]:
            numbers = QuestionNumbers(self.reviewer, self.journal.events)
            states = self._states(wanted, may_be_gone=action == "reopen")
            return [self._decision(state, action, reason, numbers) for state in states]

        self._record(plan)

    def waive_all(self, reason: str) -> int:
        """Dismiss every finding that nobody has decided, and count them."""
        self._catch_up()
        upheld = {
            fingerprint
            for fingerprint, events in self.journal.decisions.items()
            if any(event.data["action"] == "confirm" for event in events)
        }
        undecided = [
            state
            for state in self.findings
            if not (state.decisions or (state.proposed and state.fingerprint in upheld))
        ]
        self.decide(undecided, "dismiss", reason)
        return len(undecided)

    def regrade(self, targets: Targets, severity: Severity, reason: str) -> None:
        """Give findings another severity. Whoever confirmed an error must confirm it again."""
        one_of(severity, SEVERITIES, "severity")
        data = {"severity": severity, "reason": typed(reason, "a regrade needs a reason")}
        wanted = _listed(targets)
        self._record(
            lambda: [
                Draft(
                    "regrade",
                    {"finding": summary_of(state.finding), **data},
                    self._mine(self.journal.regrades.get(state.fingerprint, [])),
                )
                for state in self._states(wanted)
            ]
        )

    def note(self, target: Target | None, text: str, *, private: bool = False) -> None:
        """Add a note to a finding, or to the report if `target` is None."""
        finding = None if target is None else self.find(target).finding
        about = {name: getattr(finding, name, "") for name in ("fingerprint", "key")}
        data = {**about, "text": typed(text, "the note is empty")}
        self._record(lambda: [Draft("private-note" if private else "note", data)], private=private)

    def answer(self, target: Target, text: str) -> None:
        """Record what the submitter said. It decides nothing."""
        state = self.find(target)
        numbers = [question.number for question in state.questions]
        named = [
            n for n in numbers if isinstance(target, str) and n.casefold() == target.casefold()
        ]
        data = {
            "fingerprint": state.fingerprint,
            "key": state.finding.key,
            "question": (named or numbers or [""])[-1],
            "text": typed(text, "the answer is empty"),
        }
        self._record(lambda: [Draft("answer", data)])

    def raise_finding(
        self,
        quote: Quote | Sequence[Quote],
        message: str,
        severity: Severity = "warning",
        *,
        occurrence: int | None = None,
        working: str = "",
        is_question: bool = False,
    ) -> FindingState:
        """Raise a finding of your own on any number of places, and confirm it or ask about it.

        A quote is a figure, a slice of a Text of `report`, a Span of the source, or words of the
        report. First words that stand more than once need an `occurrence`, from 1.
        """
        one_of(severity, SEVERITIES, "severity")
        message = " ".join(typed(message, "a finding needs a message").split())
        anchors = Anchors(self.report)
        quotes = [quote] if isinstance(quote, Quote) else quote
        placed = [anchors.anchor(one, None if at else occurrence) for at, one in enumerate(quotes)]
        anchor, *more = placed or [NOWHERE]
        evidence = anchors.locate(anchor)
        fingerprint = digest([anchor, *more, message])[:16]
        key = f"{OWN_RULE}:{fingerprint}"
        finding = Finding(OWN_RULE, severity, message, "", (), key, fingerprint)
        where = evidence.section if evidence else "Report text"
        places = {"where": where, "anchor": anchor, "more": more}
        data = {"finding": summary_of(finding), **places, "working": typed(working)}

        def plan() -> list[Draft]:
            if any(state.fingerprint == fingerprint for state in self.findings):
                raise SfsauditError(f"that finding was already raised, as {fingerprint[:8]}")
            state = FindingState(finding, severity, "open", lineage=(fingerprint,))
            numbers = QuestionNumbers(self.reviewer, self.journal.events)
            decision = self._decision(state, "ask" if is_question else "confirm", "", numbers)
            return [Draft("finding", data), decision]

        self._record(plan)
        return self.find(fingerprint)

    def tick(self, names: Iterable[str], reason: str = "", worked: Sum | None = None) -> None:
        """Record that you have checked figures, named by id; `undo` takes them back together."""
        reason, wanted = typed(reason), list(names)
        if worked and not worked.fits:
            raise SfsauditError(f"{worked.working}, not {worked.figure.text}: nothing was ticked")

        def plan() -> list[Draft]:
            states = {state.entry.id: state for state in map(self.figures.find, wanted)}
            for state in (state for state in states.values() if state.finding):
                raise SfsauditError(
                    f"{state.entry.text} ({state.entry.id}) is in conflict; "
                    f"dismiss finding {state.finding[:8]} before you tick it"
                )
            mine = [one for one in self.journal.live("tick") if one.reviewer == self.reviewer]
            own = (worked.working, worked.terms) if worked else None
            return [
                self.figures.tick(state.entry, reason, own)._replace(
                    supersedes=[one.id for one in mine if one.data["figure"] == name]
                )
                for name, state in states.items()
            ]

        self._record(plan)

    def untick(self, names: Iterable[str]) -> None:
        """Take back your ticks on some figures, however long ago you gave them."""
        wanted = {self.figures.find(name).entry.id for name in names}

        def plan() -> list[Draft]:
            ticks = [one for one in self.journal.in_effect("tick") if one.data["figure"] in wanted]
            if not (mine := self._mine(ticks)):
                raise SfsauditError(f"{self.reviewer} has no tick there")
            return [Draft("undo", {}, mine)]

        self._record(plan)

    def point_out(self, question: str, quote: Quote, occurrence: int | None = None) -> None:
        """Answer a question on stable storage, by its key, with a sentence of the report."""
        if question not in (keys := [one.key for one in self.unanswered]):
            raise SfsauditError(
                f'"{question}" is no open question on stable storage; '
                f"{'those are: ' + ', '.join(keys) if keys else 'there is none'}"
            )
        data = {"question": question, "anchor": Anchors(self.report).anchor(quote, occurrence)}
        self._record(lambda: [Draft("pointer", data)])

    def weigh_changes(self, names: Iterable[str] | None, action: str, reason: str = "") -> int:
        """Accept or question changes by id, or all that are unrequested, and count them."""
        one_of(action, ("accept", "question"), "decision on a change")
        self._catch_up()
        chosen = [one for one in self.alterations if one.stance == "unrequested"]
        if names is not None:
            chosen = [self._alteration(name) for name in names]
        said = {"action": action, "reason": typed(reason)}
        self._record(
            lambda: [
                Draft(
                    "change",
                    {"change": one.id, "where": one.change.where, **said},
                    self._mine(
                        e for e in self.journal.live("change") if e.data["change"] == one.id
                    ),
                )
                for one in chosen
            ]
        )
        return len(chosen)

    def _alteration(self, name: str) -> Alteration:
        found = [one for one in self.alterations if name and one.id.startswith(name.lower())]
        if len(found) != 1:
            how = "fits several changes" if found else "is no change's id"
            raise SfsauditError(f'"{name}" {how}; `sfsaudit status` lists them')
        return found[0]

    def repeat(self, source: ReviewView) -> None:
        """Record here, as one action, what `family.shared_work` lists."""

        def plan() -> list[Draft]:
            numbers = QuestionNumbers(self.reviewer, self.journal.events)
            drafts: list[Draft] = []
            for work in shared_work(source, self):
                drafts += work.drafts
                if work.state and (made := work.decision):
                    drafts.append(self._decision(work.state, made.action, made.reason, numbers))
            return drafts

        self._record(plan)

    def publish_on(self, day: date) -> None:
        """Give the publication date, for a report that prints none."""
        self._record(lambda: givens.publication(day, self._trusted("publication")))

    def base_on(self, reports: Sequence[Report]) -> None:
        """Keep the reports that this one was edited from, and check it against them."""
        self._record(lambda: givens.bases(reports, self._trusted("basis")))

    def _trusted(self, kind: str) -> list[Event]:
        return list(filter(self.trust.covers, self.journal.live(kind)))

    def correct(self, cell: Cell | str, text: str, reason: str = "") -> None:
        """Say what a misread cell really holds, and run the checks again.

        `cell` is one of the present `report`, or an address from `cells`. Correcting a cell to
        what was read withdraws your correction. A typed cell takes only a value of its type.
        """
        address = cell if isinstance(cell, str) else self.address_of(cell)
        if address is None:
            raise SfsauditError("the report changed meanwhile; pick the cell again")
        place = next((one for one in cells_of(self.as_read) if one.address == address), None)
        if place is None:
            raise SfsauditError(
                f'the report has no cell "{address}"; `sfsaudit cells` lists their addresses'
            )
        text = " ".join(typed(text).split())
        if flaw := flaw_in(text, place, self.as_read):
            raise SfsauditError(f"{place.where}: {flaw}")
        data = {"cell": place.anchor, "where": place.where, "text": text, "reason": typed(reason)}

        def plan() -> list[Draft]:
            live = self.journal.live("correction")
            earlier = [e for e in live if identity(e.data["cell"]) == identity(place.anchor)]
            if text == place.cell.text and not earlier:
                raise SfsauditError(f'{place.where} already reads "{text}"')
            return [Draft("correction", data, self._mine(earlier))]

        self._record(plan)

    def sign(self, verdict: VerdictName, override: str = "", comment: str = "") -> SignOff:
        """Give your verdict on the report as it is shown, in place of any earlier one.

        Accepting despite `blockers` raises SignOffRefusedError, unless `override` gives a reason.
        """
        one_of(verdict, VERDICTS, "verdict")
        override, comment = typed(override), typed(comment)
        if self._is_report_touched() and read_path(self.path).source.sha256 != self.sha256:
            raise SfsauditError(f"{self.path.name} changed on disk; look at it again first")

        def plan() -> list[Draft]:
            overridden = self.blockers if verdict in ACCEPTING else ()
            if overridden and not override:
                raise SignOffRefusedError(overridden)
            data = {
                "verdict": verdict,
                "comment": comment,
                "override": override if overridden else "",
                "overridden": [str(blocker) for blocker in overridden],
                **self.digests,
            }
            return [Draft("verdict", data, self._mine(self.journal.live("verdict")))]

        self._record(plan)
        return self.sign_off

    def undo(self) -> str:
        """Take back your latest action, and name it. Each call goes one further back."""
        self._catch_up()
        if not (events := self.journal.to_undo(self.reviewer)):
            raise SfsauditError(f"{self.reviewer} has nothing to undo")
        return self._revoke(events, events)

    def redo(self) -> str:
        """Take back your latest undo, and name the action that is in effect again."""
        self._catch_up()
        if (undo := self.journal.to_redo(self.reviewer)) is None:
            raise SfsauditError(f"{self.reviewer} has nothing to redo")
        return self._revoke([undo], [e for e in self.journal.events if e.id in undo.supersedes])

    def _revoke(self, events: Sequence[Event], action: Sequence[Event]) -> str:
        draft = Draft("undo", {}, [event.id for event in events])
        self._record(lambda: [draft], private=events[0].id in self._private.events)
        return action_name(action)

    def _states(self, targets: list[Target], *, may_be_gone: bool = False) -> list[FindingState]:
        states = {state.fingerprint: state for state in map(self.find, targets)}
        present = {state.fingerprint for state in self.findings}
        for fingerprint, state in states.items():
            if fingerprint not in present and not may_be_gone:
                why = "is fixed" if state.fate == "fixed" else "is no longer raised in that form"
                raise SfsauditError(f"finding {fingerprint[:8]} {why}: there is nothing to decide")
        return list(states.values())

    def _decision(
        self, state: FindingState, action: Action, reason: str, numbers: QuestionNumbers | None
    ) -> Draft:
        live = [
            event
            for event in self.journal.live("decision")
            if event.data["finding"]["fingerprint"] == state.fingerprint
        ]
        theirs = [
            e.id for e in live if e.reviewer != self.reviewer and e.data["action"] != "reopen"
        ]
        is_yielding = state.disputed and state.decision_of(self.reviewer) is not None
        data = {
            "finding": summary_of(state.finding),
            "raised": state.fate not in ("fixed", "evidence-removed"),
            "action": action,
            "reason": reason,
            "question": numbers.for_finding(state.lineage) if numbers and action == "ask" else "",
            "contests": sorted(theirs) if action == "reopen" and not is_yielding else [],
        }
        return Draft("decision", data, self._mine(live))

    def _mine(self, events: Iterable[Event]) -> list[str]:
        return [event.id for event in events if event.reviewer == self.reviewer]


def _listed(targets: Targets) -> list[Target]:
    return [targets] if isinstance(targets, str | FindingState) else list(targets)
