"""A table's words, and what the rest of the report says of each."""

from collections.abc import Sequence
from itertools import compress, count, pairwise

from sfsaudit.read.forms import Role
from sfsaudit.read.unwrap.traits import traits_of
from sfsaudit.read.words.rejoining import Usage
from sfsaudit.read.words.vocabulary import GROUP_OF

_REACH = 16


class TableWords:
    """No `line_starts`: any word may have begun a line."""

    def __init__(
        self,
        usage: Usage,
        roles: tuple[Role, ...],
        words: Sequence[str],
        is_wrapped: bool,
        line_starts: Sequence[bool] = (),
    ) -> None:
        self.usage, self.roles, self.words, self.is_wrapped = usage, roles, words, is_wrapped
        self.traits = list(map(traits_of, words))
        self.line_starts = line_starts
        self.item_starts = self._item_starts() if roles[0] == "item" else []

    def row_starts(self) -> Sequence[int]:
        """The rows as they can be guessed: by their item numbers, or as the lines of a web page."""
        if self.item_starts or self.is_wrapped:
            return self.item_starts
        return list(compress(count(), self.line_starts))

    def identifiers(self) -> list[int]:
        """The words that look like the name of a parameter, and stand before a value."""
        return [
            at
            for at, (name, value) in enumerate(pairwise(self.traits))
            if name.shape in ("snake", "dotted", "camel")
            and not name.closing
            and (value.bare[:1].isdigit() or value.tag == "setting")
        ]

    def familiarities(self) -> list[str]:
        """Where each word is known from, or that it is the `head` or `tail` of a known one."""
        makers, prose = self.usage.maker_words, self.usage.whole_words
        found = [
            "listed" if traits.is_general
            else "maker" if traits.bare in makers
            else "prose" if traits.bare in prose
            else ""
            for traits in self.traits
        ]  # fmt: skip
        if self.is_wrapped:
            for at, familiarity in enumerate(found):
                if not familiarity and (tail := self._tail_of(at)):
                    found[at], found[tail] = "head", "tail"
        return found

    def _tail_of(self, at: int) -> int | None:
        """A word soon after, with which this makes one that stands whole elsewhere."""
        usage, head = self.usage, self.traits[at].bare
        if len(head) < 3 or not self.words[at][-1].isalnum() or not usage.begins_a_word(head):
            return None
        for later, tail in enumerate(self.traits[at + 1 : at + _REACH], at + 1):
            if (whole := head + tail.bare) in usage.counts or whole in GROUP_OF:
                return later
        return None

    def _item_starts(self) -> list[int]:
        """Where the item numbers count up. One may be skipped, if it stands nowhere further on."""
        words, places = self.words, dict[int, list[int]]()
        for at in compress(count(), map(str.isdecimal, words[:-1])):
            may_start_line = not self.line_starts or self.line_starts[at]
            if len(words[at]) < 5 and may_start_line and self._may_follow_item(at + 1):
                places.setdefault(int(words[at]), []).append(at)
        starts, skipped = [0], 0
        for number in count(2):
            first = starts[-1] + len(self.roles) - 2
            start = next((at for at in places.get(number, ()) if at >= first), None)
            skipped = 0 if start else skipped + 1
            if start:
                starts.append(start)
            elif skipped > 1:
                break
        return starts

    def _may_follow_item(self, at: int) -> bool:
        if self.roles[1] == "count":
            return self.words[at].isdigit()
        return not self.words[at].islower() and self.traits[at].tag != "unit"
