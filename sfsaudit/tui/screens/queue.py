"""Several reports: each one's result, open findings and verdict, filled in as they are read."""

from collections import deque
from collections.abc import Iterator
from functools import partial
from threading import Event
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from sfsaudit.batch.results import Refused
from sfsaudit.engine.walk import Candidate
from sfsaudit.model.finding import SEVERITIES
from sfsaudit.tui.content import queue as content
from sfsaudit.tui.content.text import joined, plain
from sfsaudit.tui.keys import COMMON, Keys, key
from sfsaudit.tui.listing import Opener, Summary, short_names, summarise, try_to_open
from sfsaudit.tui.palette import Command
from sfsaudit.tui.screens.help import help_page, told_keys
from sfsaudit.tui.screens.popup import Popup
from sfsaudit.tui.screens.workbench import Workbench
from sfsaudit.tui.shell import Shell
from sfsaudit.tui.widgets.bars import Hints
from sfsaudit.tui.widgets.page import Page
from sfsaudit.tui.widgets.rows import Rows

_COLLECT_SECONDS = 0.3


class Queue(Screen[None]):
    BINDINGS: ClassVar[Keys] = [
        key("enter", "open", "Review", "Review the report"),
        key("full_stop", "next_undecided", "Next with findings", "Next with undecided findings"),
        key("s", "sort", "Sort", "Sort by name, or with the worst first"),
        key("r", "reload", "Reload", "Read every file again"),
        *COMMON,
    ]

    def __init__(self, shell: Shell, candidates: list[Candidate], opener: Opener) -> None:
        super().__init__()
        self._shell, self._candidates, self._opener = shell, candidates, opener
        self._names = short_names([candidate.path for candidate in candidates])
        self.known: dict[int, Summary | Refused] = {}
        self.order = list(range(len(candidates)))
        self.rows = Rows(self._row)
        self._title, self._header = Static(id="title"), Static(id="header")
        self._about = Page(id="about")
        self._about.can_focus = False
        self._arrived: deque[tuple[int, Summary | Refused]] = deque()
        self._stop, self._may_load = Event(), Event()
        self._worst_first = False
        self._columns: dict[str, int] = {}

    @property
    def _current(self) -> int | None:
        return self.order[self.rows.index] if self.order else None

    def compose(self) -> ComposeResult:
        yield from (self._title, self._header, self.rows, self._about, Hints())

    def on_mount(self) -> None:
        self.set_focus(self.rows)
        self.redraw()
        self.call_after_refresh(self.action_reload)
        self.set_interval(_COLLECT_SECONDS, self._collect)

    def on_unmount(self) -> None:
        self._stop.set()
        self._may_load.set()

    def on_resize(self) -> None:
        self.redraw()

    def on_rows_picked(self) -> None:
        self._about.show(self._details)

    def on_rows_opened(self) -> None:
        self.action_open()

    def commands(self) -> Iterator[Command]:
        for name, binding in told_keys(self.BINDINGS):
            run = partial(self.app.run_action, binding.action, self)
            yield Command(binding.tooltip, name, run)
        for number in self.order:
            title = f"Report: {self._names[number]}"
            yield Command(title, "", partial(self._open, number), is_place=True)

    def action_open(self) -> None:
        if self._current is not None:
            self._open(self._current)

    def action_next_undecided(self) -> None:
        start = self.rows.index + 1
        for index in (*range(start, len(self.order)), *range(min(start, len(self.order)))):
            known = self.known.get(self.order[index])
            if isinstance(known, Summary) and known.undecided:
                self.rows.pick(index)
                return
        self._shell.tell("No report read so far has undecided findings.")

    def action_sort(self) -> None:
        self._worst_first = not self._worst_first
        self.redraw()
        self.rows.pick(0)

    def action_reload(self) -> None:
        self._stop.set()
        self._stop, self._arrived = Event(), deque()
        self.known.clear()
        self._may_load.set()
        self.run_worker(partial(self._load, self._stop, self._arrived), thread=True)
        self.redraw()

    def action_help(self) -> None:
        self._shell.open(Popup("Keys", partial(help_page, {"Queue": self.BINDINGS})))

    def _open(self, number: int) -> None:
        # Reading pauses during a review, which then has the processor to itself.
        self._may_load.clear()
        opened = try_to_open(self._opener, self._candidates[number])

        def come_back(_: None = None) -> None:
            self.known[number] = opened if isinstance(opened, Refused) else summarise(opened)
            self._may_load.set()
            self.redraw()

        if isinstance(opened, Refused):
            self._shell.tell(f"{self._names[number]}: {opened.reason}", is_bad=True)
            come_back()
        else:
            self._shell.open(Workbench(self._shell, opened, has_queue=True), come_back)

    def _load(self, stop: Event, arrived: deque[tuple[int, Summary | Refused]]) -> None:
        """Runs in a thread, and so touches no widget."""
        for number, candidate in enumerate(self._candidates):
            self._may_load.wait()
            if stop.is_set():
                return
            opened = try_to_open(self._opener, candidate)
            arrived.append((number, opened if isinstance(opened, Refused) else summarise(opened)))

    def _collect(self) -> None:
        if self._arrived:
            while self._arrived:
                self.known.setdefault(*self._arrived.popleft())
            self.redraw()

    def redraw(self) -> None:
        current = self._current
        listed = [n for n in range(len(self._candidates)) if not self._is_unrelated(n)]
        self.order = sorted(listed, key=self._gravity) if self._worst_first else listed
        index = self.order.index(current) if current in self.order else self.rows.index
        self.rows.show(len(self.order), index)
        self._columns = content.columns(max(map(len, self._names)), self.app.size.width - 2)
        progress = content.progress(list(self.known.values()), len(self._candidates))
        told = joined((progress, "worst first" * self._worst_first))
        self._title.update(Text.assemble((" Queue ", "tab"), " ", told), layout=False)
        self._header.update(content.header(self._columns), layout=False)
        self._about.show(self._details)

    def _is_unrelated(self, number: int) -> bool:
        known = self.known.get(number)
        return isinstance(known, Refused) and known.unrelated

    def _gravity(self, number: int) -> tuple[int, ...]:
        known = self.known.get(number)
        if not isinstance(known, Summary):
            return (0,) if known else (2,)
        return (1, *(-known.undecided.count(severity) for severity in SEVERITIES))

    def _row(self, index: int, width: int) -> Text:
        number = self.order[index]
        return content.row(self._names[number], self.known.get(number), self._columns)

    def _details(self, width: int) -> Iterator[Text]:
        if (number := self._current) is None:
            yield plain("None of these files is a SPEC SFS or SPECstorage report.", "warning")
        else:
            yield from content.details(self._candidates[number].path, self.known.get(number), width)
