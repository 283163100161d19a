"""Runs the search in beam/, which puts a table's words in its cells."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import repeat

from sfsaudit.model.report import Generation
from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.tables.widths import PAGE_WIDTH, Width
from sfsaudit.read.unwrap import _beam
from sfsaudit.read.unwrap.joining import Joins
from sfsaudit.read.unwrap.table_words import TableWords
from sfsaudit.read.unwrap.traits import traits_of
from sfsaudit.read.unwrap.typed_scores import EMPTY_TYPED, following_score, opening_score
from sfsaudit.read.unwrap.weights import TEXTS, Weights
from sfsaudit.read.words.wrapping import head_length

# The 2008 formatter gives running text most of the page.
_USUAL_LEAST_WIDTH = {
    "part_text": 32, "remark": 24, "drive_text": 45, "memory_text": 28, "chip_text": 20,
    "function": 18,
}  # fmt: skip
_ABSENT = -1

# A line of a cell: its first word, its column, whether it starts a row, and continues a word.
Step = tuple[int, int, bool, bool]
# A word, another place for it, and how far behind the best reading is that puts it there. A place
# is a column, PROSE or OTHER_ROW. In its own column the word is joined otherwise.
Rival = tuple[int, int, float]


@dataclass(frozen=True)
class Solution:
    """The best reading of a table. The words from `end` on are prose."""

    score: float
    steps: list[Step]
    end: int
    widths: Sequence[int] | None
    rivals: list[Rival]
    is_forced: bool


@dataclass(frozen=True)
class Beam:
    """How many readings are kept, how far behind the best they may fall, and how many of a kind.

    Rivals further behind than `doubt` are not reported.
    """

    size: int
    margin: float
    most_alike: int
    doubt: float = 8.0


class Search:
    """Scores a table's words once, for any number of runs.

    `run_ons` has the cost of each line start being a line break inside an unwrapped cell.
    """

    def __init__(
        self,
        table: TableWords,
        weights: Weights,
        total_start: int | None = None,
        run_ons: dict[int, float] | None = None,
    ) -> None:
        self.table, self.total_start = table, total_start
        self.joins = Joins(table)
        self._counts, self._run_ons = weights.counts, run_ons or {}
        # Elsewhere wrapping and the typed columns tell enough.
        weighs_places = "vendor" in table.roles or not table.is_wrapped
        self.scorer = _beam.Scorer(
            tuple(map(described, table.words, repeat(table.usage.generation))),
            tuple(table.familiarities()),
            tuple(table.line_starts),
            tuple(table.row_starts()),
            table.is_wrapped,
            weighs_places,
            table.usage.pairs,
            table.usage.neighbours,
            weights.of_words,
            weights.of_pairs,
        )

    def run(
        self, widths: Sequence[Width] | None, beam: Beam, prose: dict[int, float] | None = None
    ) -> Solution | None:
        """None if the first word can begin no row. No `widths`: nothing was wrapped.

        `prose` has each word at which prose may begin, with the score of the rest as prose.
        """
        roles = self.table.roles
        if widths:
            bounds = list(map(_narrowed, roles, widths))
            room = max(PAGE_WIDTH + 1 - len(roles), sum(low for low, _ in bounds))
        else:
            bounds = [(_beam.UNLIMITED, _beam.UNLIMITED)] * len(roles)
            room = _beam.UNLIMITED * len(roles)
        result = self.scorer.search(
            tuple(map(_column, roles, bounds, self._counts)),
            room,
            roles[0] == "item",
            _ABSENT if self.total_start is None else self.total_start,
            self._run_ons,
            prose or {},
            (opening_score, following_score, self.joins.typed_score, self.joins.features),
            (beam.size, beam.margin, beam.most_alike, beam.doubt),
        )
        if result is None:
            return None
        score, steps, rooms, rivals, is_forced = result
        end = steps.pop()[0] if steps[-1][1] == _beam.PROSE else len(self.table.words)
        return Solution(score, steps, end, rooms if widths else None, rivals, is_forced)


def _column(role: Role, width: Width, counts: list[float]) -> "_beam.Column":
    is_typed, usual = role in TYPED, _USUAL_LEAST_WIDTH.get(role, 0)
    return role, *width, usual, is_typed, role in TEXTS, counts[0] + EMPTY_TYPED * is_typed, counts


def _narrowed(role: Role, width: Width) -> Width:
    """A typed column is no wider than its values."""
    low, high = width
    longest = 5 if role in ("item", "count") else 10
    return (low, min(high, max(low, longest))) if role in TYPED else width


@lru_cache(maxsize=8192)
def described(word: str, generation: Generation) -> "_beam.Word":
    traits = traits_of(word)
    return (
        word,
        traits.bare,
        traits.bare[:4],
        traits.features,
        traits.as_left,
        traits.as_right,
        traits.sort,
        traits.tag,
        bool(traits.stem),
        len(word),
        head_length(word, generation),
        word.count("(") - word.count(")"),
        int(word) if word.isdecimal() and len(word) < 6 else _ABSENT,
        word[0].isdigit(),
        not word[0].isalnum(),
        ord(traits.closing or "\0"),
    )
