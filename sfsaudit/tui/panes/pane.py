"""What the tabs have in common."""

from collections.abc import Iterator, Sequence
from typing import ClassVar, Protocol

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Container
from textual.content import Content
from textual.widget import Widget

from sfsaudit.model.rule import Rule
from sfsaudit.model.text import Span
from sfsaudit.review.states import FindingState
from sfsaudit.review.view import Review
from sfsaudit.tui.content.rules import explanation
from sfsaudit.tui.content.text import sign
from sfsaudit.tui.desk import Desk
from sfsaudit.tui.screens.popup import Popup
from sfsaudit.tui.widgets.pager import Pager, PagerPart
from sfsaudit.tui.widgets.viewer import Highlight, Sign

WIDE = 130  # columns from which two panels stand side by side
ROOMY = 34  # lines from which a pane spends some on blank lines and extras


class Navigator(Protocol):
    def show_finding(self, fingerprint: str) -> None: ...

    def show_source(self, spans: Sequence[Span], marked: Sequence[Highlight]) -> None: ...

    def show_tab(self, title: str) -> None: ...


class Pane(Container):
    """A pane is drawn when it is first looked at, and again only after the review changed."""

    TITLE: ClassVar[str]

    def __init__(self, desk: Desk, navigator: Navigator) -> None:
        super().__init__()
        self.desk, self.navigator = desk, navigator
        self.is_stale = True

    @property
    def review(self) -> Review:
        return self.desk.review

    @property
    def first_focus(self) -> Widget:
        raise NotImplementedError

    def draw(self) -> None:
        raise NotImplementedError

    def explain(self, rule: Rule | None) -> None:
        if rule is None:
            self.desk.shell.tell("No rule stands behind this.")
        else:
            generation = self.review.report.generation
            self.desk.shell.open(Popup(rule.id, lambda _: explanation(rule, generation)))

    def margin_signs(self) -> list[Sign]:
        """Return a sign for each piece of evidence of each finding, worst first."""
        return [
            (span.start, _margin_sign(state))
            for state in sorted(self.review.findings, key=lambda state: state.waived)
            for piece in state.finding.evidence
            for span in (piece.spans or piece.quote.spans)[:1]
        ]

    def set_title(self, widget: Widget, title: Text) -> None:
        padded = Text.assemble(" ", title, " ") if title else title
        widget.border_title = Content.from_rich_text(padded, console=self.app.console)


class PagePane(Pane):
    """A pane that is mainly one page, whose entries open elsewhere."""

    def __init__(self, desk: Desk, navigator: Navigator) -> None:
        super().__init__(desk, navigator)
        self.page = Pager()

    def compose(self) -> ComposeResult:
        yield self.page

    @property
    def first_focus(self) -> Widget:
        return self.page

    def content(self, width: int) -> Iterator[PagerPart]:
        raise NotImplementedError

    def action_open(self) -> None:
        raise NotImplementedError

    def draw(self) -> None:
        self.page.show(self.content)

    def on_pager_opened(self) -> None:
        self.action_open()


def _margin_sign(state: FindingState) -> Text:
    return Text("·", "muted") if state.waived else sign(state.severity)
