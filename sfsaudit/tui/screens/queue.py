"""Several reports: each one's result, open findings and verdict, filled in as they are read."""

from collections import Counter, deque
from collections.abc import Iterator
from functools import partial
from threading import Event
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from sfsaudit import export
from sfsaudit.batch.results import Refused
from sfsaudit.engine.walk import Candidate
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.finding import SEVERITIES
from sfsaudit.review.view import Review
from sfsaudit.tui.content import queue as content
from sfsaudit.tui.content.text import counted, joined, plain
from sfsaudit.tui.keys import COMMON, Keys, key
from sfsaudit.tui.listing import Opener, QueuedReport, short_names, summarise, try_to_open
from sfsaudit.tui.palette import Command
from sfsaudit.tui.screens.compare import Compare
from sfsaudit.tui.screens.help import help_page, told_keys
from sfsaudit.tui.screens.popup import Popup
from sfsaudit.tui.screens.workbench import Workbench
from sfsaudit.tui.shell import Shell
from sfsaudit.tui.widgets.bars import Hints
from sfsaudit.tui.widgets.pager import Pager
from sfsaudit.tui.widgets.rows import Rows

_COLLECT_SECONDS = 0.3
_LARGEST = 8  # reports in a family


class Queue(Screen[None]):
    BINDINGS: ClassVar[Keys] = [
        key("enter", "open", "Review", "Review the report"),
        key("full_stop", "next_undecided", "Next with findings", "Next with undecided findings"),
        key("s", "sort", "Sort", "Sort by name, or with the worst first"),
        key("c", "compare", "Compare", "Compare the results: sort, filter, overlay, side by side"),
        key("l", "letter", "Letter", "Preview one letter for the report's family; Enter copies it"),
        key("r", "reload", "Reload", "Read every file again"),
        *COMMON,
    ]

    def __init__(self, shell: Shell, candidates: list[Candidate], opener: Opener) -> None:
        super().__init__()
        self._shell, self._candidates, self._opener = shell, candidates, opener
        self._names = short_names([candidate.path for candidate in candidates])
        self.known: dict[int, QueuedReport | Refused] = {}
        self.order = list(range(len(candidates)))
        self.rows = Rows(self._row)
        self._title, self._header = Static(id="title"), Static(id="header")
        self._about = Pager(id="about")
        self._about.can_focus = False
        self._arrived: deque[tuple[int, QueuedReport | Refused]] = deque()
        self._stop, self._may_load = Event(), Event()
        self._worst_first = False
        self._head_of: dict[int, int] = {}  # by report, the first of its family
        self._sizes: Counter[int] = Counter()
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
            if isinstance(known, QueuedReport) and known.undecided:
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
        self._head_of.clear()
        self._sizes.clear()
        self._may_load.set()
        self.run_worker(partial(self._load, self._stop, self._arrived), thread=True)
        self.redraw()

    def action_compare(self) -> None:
        known = {n: one.compared for n, one in self.known.items() if isinstance(one, QueuedReport)}
        if known:
            self._shell.open(Compare(self._shell, known, self._open))
        else:
            self._shell.tell("No report has been read yet.")

    def action_letter(self) -> None:
        if (number := self._current) is None:
            return
        try:
            first, *others = (self._opener(self._candidates[n]) for n in self._family(number))
        except (SfsauditError, OSError) as error:
            self._shell.tell(str(error), is_bad=True)
            return
        letter = export.render(first, "letter", others)
        title = f"Letter on {counted(1 + len(others), 'report')}: Enter copies it"
        copy = partial(self._shell.copy, letter, "the letter")
        self._shell.open(Popup(title, lambda _: [plain(letter)], lambda _: copy(), is_wide=True))

    def _family(self, number: int) -> list[int]:
        head = self._head_of.get(number, number)
        return sorted({number, *(n for n, first in self._head_of.items() if first == head)})

    def _join_families(self) -> None:
        for number, known in self.known.items():
            if number not in self._head_of and isinstance(known, QueuedReport):
                heads = ((n, self.known[n]) for n, size in self._sizes.items() if size < _LARGEST)
                kin = (
                    n
                    for n, one in heads
                    if isinstance(one, QueuedReport) and one.kinship.is_kin(known.kinship)
                )
                self._head_of[number] = next(kin, number)
                self._sizes[self._head_of[number]] += 1

    def action_help(self) -> None:
        self._shell.open(Popup("Keys", partial(help_page, {"Queue": self.BINDINGS})))

    def _open(self, number: int) -> None:
        # Reading pauses during a review, which then has the processor to itself.
        self._may_load.clear()
        opened = try_to_open(self._opener, self._candidates[number])

        others = [n for n in self._family(number) if n != number]

        def come_back(_: None = None) -> None:
            self.known[number] = opened if isinstance(opened, Refused) else summarise(opened)
            for other in others if isinstance(opened, Review) else ():  # it may have shared work
                again = try_to_open(self._opener, self._candidates[other])
                self.known[other] = again if isinstance(again, Refused) else summarise(again)
            self._may_load.set()
            self.redraw()

        if isinstance(opened, Refused):
            self._shell.tell(f"{self._names[number]}: {opened.reason}", is_bad=True)
            come_back()
        else:
            family = [partial(self._opener, self._candidates[n]) for n in others]
            workbench = Workbench(self._shell, opened, has_queue=True, family=family)
            self._shell.open(workbench, come_back)

    def _load(self, stop: Event, arrived: deque[tuple[int, QueuedReport | Refused]]) -> None:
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
        self._join_families()
        by_family = sorted(listed, key=lambda n: self._head_of.get(n, n))
        self.order = sorted(listed, key=self._gravity) if self._worst_first else by_family
        index = self.order.index(current) if current in self.order else self.rows.index
        self.rows.show(len(self.order), index)
        self._columns = content.columns(max(map(len, self._names)) + 2, self.app.size.width - 2)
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
        if not isinstance(known, QueuedReport):
            return (0,) if known else (2,)
        return (1, *(-known.undecided.count(severity) for severity in SEVERITIES))

    def _row(self, index: int, width: int) -> Text:
        number = self.order[index]
        brace, name = self._brace(index), self._names[number]
        return content.row(brace, name, self.known.get(number), self._columns)

    def _brace(self, index: int) -> str:
        """Join the rows of a family."""
        heads = [self._head_of.get(n, n) for n in self.order[max(index - 1, 0) : index + 2]]
        own = self._head_of.get(self.order[index], self.order[index])
        has_before, has_after = (
            index and heads[0] == own,
            index + 1 < len(self.order) and heads[-1] == own,
        )
        return {(True, True): "│ ", (False, True): "┌ ", (True, False): "└ "}.get(
            (bool(has_before), has_after), ""
        )

    def _details(self, width: int) -> Iterator[Text]:
        if (number := self._current) is None:
            yield plain("None of these files is a SPEC SFS or SPECstorage report.", "warning")
        else:
            yield from content.details(self._candidates[number].path, self.known.get(number), width)
