"""Finds where prose may begin below a table's last row, once the blank line between is gone.

Wrapping seldom tells, since the last cell can take any words. So the evidence is a sentence that
begins where none has ended.
"""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise

from sfsaudit.read.forms import TYPED
from sfsaudit.read.tables.widths import PAGE_WIDTH
from sfsaudit.read.unwrap._beam import NEVER
from sfsaudit.read.unwrap.cells import RecoveredCells
from sfsaudit.read.unwrap.search import Search
from sfsaudit.read.unwrap.table_words import TableWords
from sfsaudit.read.unwrap.weights import TEXTS
from sfsaudit.read.words.rejoining import bare
from sfsaudit.read.words.vocabulary import FINITE_VERBS, GROUP_OF, SENTENCE_OPENERS

_LONGEST_PROSE, _LONGEST_SUBJECT, _SHORTEST_SENTENCE, _LONG_REMARK = 400, 9, 4, 16
# The odds of prose, against the same words as more of the last cell.
_UNLIKELY, _POSSIBLE, _LIKELY, _PLAIN, _CERTAIN = -9.0, -4.0, 7.0, 16.0, 60.0
_ROW_FIGURES = re.compile(r"\d N?V\b|\d [\d.,]+ ?[KMGTP]i?B [A-Z]|\b(?:Yes|No) \d")
_LEADING_GROUPS = ("link", "article", "helper")


def prose_odds(table: TableWords, total_start: int | None) -> dict[int, float]:
    """The words from which on the text reads as sentences and holds no row, each with its odds."""
    words, line_starts = table.words, table.line_starts
    if total_start:
        after_total = range(total_start + 3, len(words))
        first = next((at for at in after_total if re.match(r"[A-Z](?!i?B$|$)|A$", words[at])), 0)
        return {first: _CERTAIN} if first else {}
    first = max(_past_last_row(table), len(words) - _LONGEST_PROSE)
    starts = range(first, len(words) - _SHORTEST_SENTENCE + 1)
    # A full stop at the end means more in a table whose other rows have none.
    stands_out = _ends_sentence(words[-1]) and not any(map(_ends_sentence, words[:first]))
    if line_starts:
        odds = {at: _odds_at_line(words, line_starts, at) for at in starts if line_starts[at]}
    else:
        odds = {at: _odds_at(words, at, stands_out) for at in starts if words[at][0].isupper()}
    return {at: chance for at, chance in odds.items() if chance is not None}


def _odds_at(words: Sequence[str], at: int, stands_out: bool) -> float | None:
    is_opener, has_verb = _is_opener(words, at), _has_verb(words, at)
    if not _ends_sentence(words[-1]) and not (is_opener and has_verb):
        return None
    if _ends_sentence(words[at - 1]):
        return _POSSIBLE if stands_out else _UNLIKELY
    if is_opener:
        return _PLAIN
    if words[at].isupper() or words[at - 1][-1] in ",:;" or not (has_verb or stands_out):
        return None
    is_long = len(words) - at > _LONG_REMARK
    if stands_out and (has_verb or (is_long and words[at + 1].islower())):
        return _LIKELY
    return _POSSIBLE if has_verb and is_long else _UNLIKELY


def _odds_at_line(words: Sequence[str], line_starts: Sequence[bool], at: int) -> float | None:
    """Prose fills the page, as the later lines of a row seldom do."""
    end = next((word for word in range(at + 1, len(words)) if line_starts[word]), len(words))
    is_full = len(" ".join(words[at : end + 1])) >= PAGE_WIDTH
    if words[at][0].islower() or not (is_full or _ends_sentence(words[end - 1])):
        return None
    if is_full and _is_opener(words, at):
        return _PLAIN
    if is_full and _ends_sentence(words[-1]):
        return _LIKELY
    return _odds_at(words, at, stands_out=True) or _UNLIKELY


def lowered(odds: Mapping[int, float]) -> dict[int, float]:
    return {at: min(chance, _POSSIBLE) for at, chance in odds.items()}


def prose_scores(search: Search, odds: Mapping[int, float]) -> dict[int, float]:
    """The score of each start's words as more of the running text, and its odds on top."""
    found: dict[int, float] = {}
    for column, role in enumerate(search.table.roles):
        if odds and role in TEXTS:
            first = min(odds)
            scores = search.scorer.scores_to_end(first, column)
            for at, chance in odds.items():
                found[at] = max(scores[at - first] + chance, found.get(at, NEVER))
    return found


def is_favoured(odds: Mapping[int, float], start: int) -> bool:
    return _POSSIBLE < odds.get(start, _UNLIKELY) < _CERTAIN


def is_mistaken(cut: RecoveredCells, whole: RecoveredCells) -> bool:
    """Whether the prose below the table as `cut` is rather a cell's text, as in the `whole`."""
    words, start = cut.table.words, cut.solution.end
    last_row = cut.words_in(-1)
    same_row = whole.words_in(min(len(cut.lines), len(whole.lines)) - 1)
    pairs = zip(cut.table.roles, last_row, same_row, strict=True)
    if any(role in TYPED and ours[:1] != theirs[:1] for role, ours, theirs in pairs):
        return True  # prose below a row moves none of its figures
    if whole.solution.end > start and whole.words_in(-1)[-1][:1] == [start]:
        return bool(cut.table.item_starts) or len(words) - start <= _LONG_REMARK
    # Another column's word can stand between a cell's full stop and its next sentence.
    return any(_is_unfinished(words[cell[-1]]) for cell in last_row if len(cell) > 1)


def _is_unfinished(word: str) -> bool:
    if word[-1] in ".,:;":
        return GROUP_OF.get(bare(word)) != "company"
    return GROUP_OF.get(word) in _LEADING_GROUPS and word not in ("only", "each", "on", "not")


def _past_last_row(table: TableWords) -> int:
    words, roles = table.words, table.roles
    if table.item_starts:
        return table.item_starts[-1] + len(roles) - 1
    if roles[0] == "parameter":
        return max(table.identifiers(), default=0) + 3
    text = " ".join(words)
    figures = max((match.start() for match in _ROW_FIGURES.finditer(text)), default=0)
    return text.count(" ", 0, figures) + 2


def _ends_sentence(word: str) -> bool:
    return word.rstrip(")\"'").endswith(".")


def _is_opener(words: Sequence[str], at: int) -> bool:
    """`All data is` opens a sentence, and `All Flash Array` does not."""
    small = sum(word[0].islower() for word in words[at + 1 : at + _LONGEST_SUBJECT])
    is_letter = words[at] == "A" and not words[at + 1].islower()
    return words[at].rstrip(",:") in SENTENCE_OPENERS and small > 2 and not is_letter


def _has_verb(words: Sequence[str], start: int) -> bool:
    """Whether a subject and its verb follow, before anything ends the sentence or opens another."""
    for left, word in pairwise(words[start : start + _LONGEST_SUBJECT + 1]):
        if left[-1] in ".;" or word in SENTENCE_OPENERS or word in ("that", "which"):
            return False
        if word in FINITE_VERBS:
            return True
    return False
