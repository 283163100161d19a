"""Pairs the rows, sentences and figures of a report with those of one it was edited from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from functools import cached_property
from pathlib import PurePath

from sfsaudit.model.text import Span
from sfsaudit.prose.figures import Figure
from sfsaudit.prose.sentences import Sentence
from sfsaudit.system.model import System
from sfsaudit.system.observing.claims import Claim

_ROWS_ALIKE, _SENTENCES_ALIKE = 0.4, 0.6
_MOST_PAIRS = 250_000
# The forms differ in what they call a table.
_FAMILIES = {"disks": "storage", "test_bom": "bom"}
_WORD = re.compile(r"\w(?:[\w./+-]*\w)?")


@dataclass(frozen=True, eq=False)
class Item:
    """A row, a field or a sentence of prose. `words` leave its figures out."""

    group: str
    sentences: list[Sentence]
    claims: list[Claim]

    @cached_property
    def text(self) -> str:
        row = self.sentences[0].row
        cells = (
            [c.text for c, k in zip(row.cells, row.columns, strict=True) if k.key != "item"]
            if row
            else []
        )
        return "".join("".join(cells or [one.text.text for one in self.sentences]).split()).lower()

    @cached_property
    def words(self) -> frozenset[str]:
        stems = (t.stem for one in self.sentences for t in one.tokens if t.kind == "word")
        return frozenset(stems)

    @cached_property
    def figures(self) -> frozenset[str]:
        return frozenset(written(claim.figure) for claim in self.claims)

    @cached_property
    def codes(self) -> dict[str, Figure]:
        return {written(code): code for claim in self.claims if (code := code_of(claim.figure))}

    @property
    def spans(self) -> Iterator[Span]:
        row = self.sentences[0].row
        for text in row.cells if row else (one.text for one in self.sentences):
            yield from text.spans


class Descent:
    """`became` leads from each old figure to the one in its place, and `was` leads back."""

    def __init__(self, old: System, new: System) -> None:
        self.old, self.name = old, PurePath(old.report.source.name).name
        self.pairs = _paired(old.of(units), new.of(units))
        self.became = {
            before.figure: after for pair in self.pairs for before, after in _aligned(*pair)
        }
        claims = {claim.figure: claim for claim in old.claims}
        self.was = {after.figure: claims[before] for before, after in self.became.items()}

    @cached_property
    def renamed(self) -> list[tuple[Figure, Figure]]:
        """Each code of a row or field that gave way to another."""
        found: list[tuple[Figure, Figure]] = []
        for old, new in self.pairs:
            if old.group != "prose" and old.text != new.text:
                gone = [code for name, code in old.codes.items() if name not in new.codes]
                come = [code for name, code in new.codes.items() if name not in old.codes]
                # A name may give way to a bare number: 4900M to 4948.
                come = come or [
                    c.figure for c in new.claims if written(c.figure) not in old.figures
                ]
                found += zip(gone, come, strict=True) if len(gone) == len(come) else ()
        return found

    @property
    def carried(self) -> list[Span]:
        """Where the new report says word for word what the old one did."""
        return [span for old, new in self.pairs if old.text == new.text for span in new.spans]


def descents(system: System) -> list[Descent]:
    return [Descent(System(base), system) for base in system.report.bases]


def written(figure: Figure) -> str:
    return "".join(figure.text.split()).lower()


def code_of(figure: Figure) -> Figure | None:
    """Return the whole name that a figure is read from: `7050S-52`, or `4900M`, no size."""
    words = _WORD.finditer(figure.sentence.text.text)
    word = next((one for one in words if one.start() <= figure.start < one.end()), None)
    if not word or figure.kind not in ("model", "measure", "count", "version"):
        return None
    is_name = figure.kind == "model" or re.search("[A-Z]", word[0])
    is_code = is_name and re.search(r"\d", word[0]) and len(word[0]) > 2
    whole = replace(figure, kind="model", amount=None, start=word.start(), end=word.end())
    return whole if is_code else None


def units(system: System) -> list[Item]:
    found: dict[object, Item] = {}

    def unit_of(sentence: Sentence) -> Item:
        is_field = sentence.origin == "field"
        key = id(sentence.row) if sentence.row else sentence.key if is_field else sentence
        group = sentence.key if is_field else _FAMILIES.get(sentence.origin, sentence.origin)
        return found.setdefault(key, Item(group, [], []))

    for sentence in (*system.titles, *system.sentences):
        unit_of(sentence).sentences.append(sentence)
    for claim in sorted(system.claims, key=lambda claim: claim.figure.offset):
        unit = unit_of(claim.figure.sentence)
        if not unit.sentences:
            unit.sentences.append(claim.figure.sentence)
        if claim.figure.kind != "label":
            unit.claims.append(claim)
    return list(found.values())


def _paired(olds: Sequence[Item], news: Sequence[Item]) -> list[tuple[Item, Item]]:
    """Equal ones pair wherever they stand, and then the most alike of the rest."""
    waiting: dict[tuple[str, str], list[Item]] = {}
    for old in olds:
        waiting.setdefault((old.group, old.text), []).append(old)
    pairs = {new: same.pop(0) for new in news if (same := waiting.get((new.group, new.text)))}
    left = [old for same in waiting.values() for old in same]
    fresh = [new for new in news if new not in pairs]
    if len(left) * len(fresh) <= _MOST_PAIRS:
        scored = [(_likeness(o, n), o, n) for o in left for n in fresh if o.group == n.group]
        taken: set[Item] = set()
        for likeness, old, new in sorted(scored, key=lambda one: -one[0]):
            least = _SENTENCES_ALIKE if old.group == "prose" else _ROWS_ALIKE
            if likeness >= least and new not in pairs and old not in taken:
                pairs[new] = old
                taken.add(old)
    return [(old, new) for new, old in pairs.items()]


def _likeness(old: Item, new: Item) -> float:
    if old.group == "performance":
        return 0
    every = old.words | new.words
    words = len(old.words & new.words) / len(every) if every else 1
    if old.sentences[0].origin == "field":
        return 1 + words
    return words + 0.1 * len(old.figures & new.figures) / (len(old.figures | new.figures) or 1)


def _aligned(old: Item, new: Item) -> Iterator[tuple[Claim, Claim]]:
    """A figure is known by its kind and by its column or noun, whatever its value."""
    places = [
        [(one.figure.kind, one.figure.sentence.key if one.is_typed else one.head) for one in side]
        for side in (old.claims, new.claims)
    ]
    if [kind for kind, _ in places[0]] == [kind for kind, _ in places[1]]:
        yield from zip(old.claims, new.claims, strict=True)
        return
    for first, second, size in SequenceMatcher(None, places[0], places[1]).get_matching_blocks():
        yield from zip(old.claims[first:][:size], new.claims[second:][:size], strict=True)
