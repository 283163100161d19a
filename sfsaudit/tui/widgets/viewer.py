"""Paints a report, readable or raw, with highlights and signs in the margin."""

from collections import defaultdict
from collections.abc import Iterable
from typing import ClassVar

from rich.cells import cell_len
from rich.text import Text
from textual.geometry import Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from sfsaudit.model.report import Report
from sfsaudit.model.text import Span
from sfsaudit.prose.tokens.phrases import highlights
from sfsaudit.tui.document.lines import Run, ScreenLine, Wrapped
from sfsaudit.tui.document.passages import Passages, Position, Stretch
from sfsaudit.tui.document.raw import Raw
from sfsaudit.tui.document.readable import Readable
from sfsaudit.tui.keys import Keys, key

MARGIN = 1
TOP, MIDDLE = 0.0, 0.5  # of the window
Highlight = tuple[tuple[Span, ...], str]  # characters of the source, and their style
Sign = tuple[int, Text]  # an offset in the source, and what the margin shows beside it


class Viewer(ScrollView, can_focus=True):
    """Highlights and signs are given by source offsets, so they hold in both forms."""

    ALLOW_SELECT = False
    BINDINGS: ClassVar[Keys] = [
        key("j", "scroll_down"),
        key("k", "scroll_up"),
    ]

    def __init__(self, report: Report, *, id: str | None = None) -> None:
        super().__init__(id=id)
        self.report = report
        self.readable = Readable(report)
        self.document: Readable | Raw = self.readable
        self.wrapped = Wrapped(self.passages, [], 0)
        self._laid_out_for = 0
        self._highlights: list[Highlight] = []
        self._signs: list[Sign] = []
        self._styled: dict[int, list[tuple[Stretch, str]]] = {}
        self._signed: dict[int, Text] = {}
        self._subject: Position | None = None
        self._subject_height = MIDDLE

    @property
    def passages(self) -> Passages:
        return self.document.passages

    @property
    def is_raw(self) -> bool:
        return self.document is not self.readable

    def show_report(self, report: Report) -> None:
        if report is not self.report:
            raw = self.is_raw
            self.report, self.readable = report, Readable(report)
            self.set_raw(raw)

    def set_raw(self, raw: bool) -> None:
        offset = self.passages.source_offset(self._subject) if self._subject else None
        self.document = Raw(self.report.source) if raw else self.readable
        self._subject = None if offset is None else self.passages.nearest(offset)
        self._lay_out()

    def annotate(self, marked: Iterable[Highlight], signs: Iterable[Sign]) -> None:
        """Later highlights paint over earlier ones; of two signs on a line, the first shows."""
        self._highlights, self._signs = list(marked), list(signs)
        self._place_annotations()

    def bring(self, position: Position, height: float = MIDDLE) -> None:
        """Scroll a position to a height in the window, where a resize will keep it."""
        self._subject, self._subject_height = position, height
        x, y = self.wrapped.locate(position)
        window = self.scrollable_content_region
        left = 0 if x < window.width - 8 else x - window.width // 2
        self.scroll_to(
            left, y - int((window.height - 1) * height), animate=False, immediate=True, force=True
        )

    def on_resize(self) -> None:
        if self.scrollable_content_region.width != self._laid_out_for:
            self._lay_out()
        else:
            self._restore_view()

    def _lay_out(self) -> None:
        self._laid_out_for = self.scrollable_content_region.width
        self.wrapped = self.document.wrapped(max(self._laid_out_for - MARGIN, 20))
        self.virtual_size = Size(self.wrapped.width + MARGIN, len(self.wrapped.lines))
        self._place_annotations()
        self._restore_view()

    def _restore_view(self) -> None:
        if self._subject:
            self.bring(self._subject, self._subject_height)

    def _place_annotations(self) -> None:
        self._styled = defaultdict(list)
        for spans, style in self._highlights:
            for stretch in self.passages.covering(spans):
                self._styled[stretch.passage].append((stretch, style))
        self._signed = {
            self.wrapped.locate(self.passages.nearest(offset))[1]: sign
            for offset, sign in reversed(self._signs)
        }
        self.refresh()

    def styles_of(self, passage: int) -> list[tuple[Stretch, str]]:
        """Return what paints over a passage's own colours."""
        return self._styled.get(passage, [])

    def render_line(self, y: int) -> Strip:
        left, top = self.scroll_offset
        width, base = self.scrollable_content_region.width, self.rich_style
        if top + y >= len(self.wrapped.lines):
            return Strip.blank(width, base)
        console = self.app.console
        margin = self._signed.get(top + y, Text(" "))
        body = Strip(self._line_text(self.wrapped.lines[top + y]).render(console))
        parts = [
            Strip(Text.assemble(margin).render(console)),
            body.crop(left, left + width - MARGIN),
        ]
        return Strip.join(parts).adjust_cell_length(width).apply_style(base)

    def _line_text(self, line: ScreenLine) -> Text:
        parts = [(run.x, self._run_text(run)) for run in line.runs]
        parts += [(one.x, Text(one.text, one.style)) for one in line.decorations]
        text, column = Text(), 0
        for x, part in sorted(parts, key=lambda pair: pair[0]):
            text.append(" " * (x - column)).append_text(part)
            column = max(x, column) + cell_len(part.plain)
        if line.stripe:
            text.append(" " * (line.stripe - column))
            text.stylize_before("stripe")
        return text

    def _run_text(self, run: Run) -> Text:
        passage = self.passages[run.passage]
        # An empty cell keeps one column, for the cursor to stand on.
        text = Text(passage.shown[run.start : run.end] or " ", passage.style)
        coloured = not self.is_raw and passage.style in ("", "total")
        painted = highlights(passage.text.text) if coloured else []
        painted += [(one.start, one.end, style) for one, style in self.styles_of(run.passage)]
        for start, end, style in painted:
            if end > run.start:
                text.stylize(style, max(start - run.start, 0), end - run.start)
        return text
