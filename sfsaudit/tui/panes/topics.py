"""Topic by topic: what was checked, what could not be, and all that the report says."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from sfsaudit.model.audit import Check
from sfsaudit.system.digest import DigestLine, statements
from sfsaudit.tui.content.evidence import cited, spotlight
from sfsaudit.tui.content.rules import Subject, check_entries, checklist
from sfsaudit.tui.content.text import BLANK, heading, joined, labelled, plain
from sfsaudit.tui.desk import Desk
from sfsaudit.tui.dialogs.marking import ask_finding
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.panes.pane import ROOMY, Navigator, Pane
from sfsaudit.tui.panes.source import SourcePanel, spans_of
from sfsaudit.tui.widgets.inputs import Choice
from sfsaudit.tui.widgets.pager import Pager, PagerPart, Selectable

_OTHER = "other"
TOPICS = {
    "memory": "Memory",
    "disks": "Disks",
    "access": "Access",
    "stable": "Stable storage",
    "network": "Network",
    "cpu": "Processors",
    "curve": "Curve",
    _OTHER: "Other",
}
_STATUSES = ("crashed", "failed", "passed", "unchecked", "not-applicable")


class TopicStrip(Choice, can_focus=False):
    def __init__(self) -> None:
        super().__init__(tuple(TOPICS), "", name="topic")
        self.failing: set[str] = set()

    def label(self, option: str) -> Text:
        is_chosen = option == self.value
        mark = Text("✖", "" if is_chosen else "error") if option in self.failing else ""
        return Text.assemble(" ", TOPICS[option], mark, " ", style="tab" if is_chosen else "")


class TopicsPane(Pane):
    TITLE = "Topics"
    BINDINGS: ClassVar[Keys] = [
        key("right,l", "topic(1)", "Topic", "Next or previous topic", "←→"),
        key("left,h", "topic(-1)"),
        key("enter", "open", "In report", "Open the line's evidence in the report"),
        key("e", "explain", "Explain", "Explain the rule"),
        key("f", "raise", "Raise", "Raise a finding on the line's evidence"),
    ]

    def __init__(self, desk: Desk, navigator: Navigator) -> None:
        super().__init__(desk, navigator)
        self.strip, self.page = TopicStrip(), Pager(id="topic")
        self.source = SourcePanel(desk.review.report, id="source")

    def compose(self) -> ComposeResult:
        yield self.strip
        with Horizontal():
            yield self.page
            yield self.source

    @property
    def first_focus(self) -> Widget:
        return self.page

    @property
    def _subject(self) -> Subject:
        return self.page.target if isinstance(self.page.target, Subject) else Subject(())

    def draw(self, *, from_top: bool = False) -> None:
        checks = self.review.audit.checks
        self.strip.failing = {_topic_of(c) for c in checks if c.status in ("failed", "crashed")}
        self.strip.refresh()
        self.source.show_report(self.review.report)
        self.page.show(self._content, from_top=from_top)
        self.on_pager_picked()

    def on_choice_changed(self) -> None:
        self.draw(from_top=True)

    def on_pager_picked(self) -> None:
        pieces = self._subject.evidence
        self.source.point_at(pieces, pieces[0] if pieces else None, self.margin_signs())

    def on_pager_opened(self) -> None:
        self.action_open()

    def action_topic(self, step: int) -> None:
        with self.strip.prevent(Choice.Changed):
            self.strip.action_step(step)
        self.draw(from_top=True)

    def action_open(self) -> None:
        if pieces := self._subject.evidence:
            self.navigator.show_source(spans_of(pieces[0]), spotlight(pieces, pieces[0]))
        else:
            self.desk.shell.tell("This line quotes nothing of the report.")

    def action_explain(self) -> None:
        self.explain(self._subject.rule)

    def action_raise(self) -> None:
        if pieces := self._subject.evidence:
            ask_finding(self.desk, pieces[0])
        else:
            self.desk.shell.tell("This line quotes nothing. Select text in the report (3).")

    def _content(self, width: int) -> Iterator[PagerPart]:
        topic = self.strip.value
        checks = [check for check in self.review.audit.checks if _topic_of(check) == topic]
        if answers := [entry for check in checks for entry in checklist(check)]:
            yield heading("Checklist", width)
            yield from answers
            yield BLANK
        yield heading("Checks", width)
        for check in sorted(checks, key=lambda check: _STATUSES.index(check.status)):
            yield from check_entries(check)
            yield from [BLANK] * (self.app.size.height > ROOMY)
        if not checks:
            yield plain("No rule of this topic is switched on, so nothing was checked.", "warning")
        if topic not in (_OTHER, "curve"):
            yield from [BLANK] * (self.app.size.height <= ROOMY)
            yield heading("What the report says", width)
            yield from self._statements(topic)

    def _statements(self, topic: str) -> Iterator[PagerPart]:
        """Statements of one sentence or cell stand together."""
        found: dict[object, list[DigestLine]] = defaultdict(list)
        for said in statements(self.review.system, topic):
            found[said.evidence.quote].append(said)
        for group in found.values():
            marks = tuple(mark for said in group for mark in said.evidence.marks)
            evidence = replace(group[0].evidence, marks=marks)
            summaries = joined(plain(said.summary, "subheading") for said in group)
            body = Text.assemble(summaries, "\n", cited(evidence, 240))
            yield Selectable(labelled([(Text("·", "muted"), body)]), Subject((evidence,)))
        if not found:
            yield plain("No statement on this topic was recognised.", "muted")


def _topic_of(check: Check) -> str:
    return check.rule.topic if check.rule.topic in TOPICS else _OTHER
