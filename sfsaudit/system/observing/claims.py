"""Every figure of a report, as a claim on the system: what its words and its place say it is of."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import groupby

from sfsaudit.model.cell_figures import sizes_in
from sfsaudit.model.quantity import Quantity
from sfsaudit.model.report import Cell, Report, Row, Section, Table
from sfsaudit.model.walking import Placed
from sfsaudit.prose.amounts import Amount, amount_of, exactly, key_of
from sfsaudit.prose.figures import Figure
from sfsaudit.prose.nouns import Nouns, Phrase
from sfsaudit.prose.sentences import Sentence, place_of
from sfsaudit.prose.statements import Owner, Statement, statements_of
from sfsaudit.prose.tokens.phrases import Token
from sfsaudit.system.observing.parts import Part, part_of

HEADLINE = Section("headline", "Headline", 1, ())
_NONE: frozenset[str] = frozenset()
_CLIENT = Phrase("client", "client", frozenset(("client",)), frozenset(("client",)), 0, 0)
_CPU = Phrase("cpu", "cpu", _NONE, frozenset(("client",)), 0, 0)
# What a field's figure is of, for one of what, and its tag.
_FIELDS: dict[str, tuple[str, Phrase | None, str]] = {
    "filesystems": ("filesystem", None, ""),
    "capacity": ("capacity", None, "exported"),
    "fileset": ("capacity", None, "fileset"),
    "load_generators": ("client", None, "client"),
    "processes": ("process", _CLIENT, "client"),
    "processors": ("cpu", _CLIENT, "client"),
    "cores": ("core", _CPU, "client"),
    "memory_size": ("memory", _CLIENT, "client"),
    "network_type": ("port", _CLIENT, "client"),
    "processor_speed": ("cpu", None, "client"),
    "processor_name": ("cpu", None, "client"),
}
_OF_CLIENTS = ("test_bom", "load_generators", "lg_notes", "testbed", "benchmark_parameters")
# A typed cell's noun, where that is not its part's, and its tag.
_COLUMNS = {
    "total_ports": ("port", "installed"),
    "used_ports": ("port", "used"),
    "usable": ("capacity", "usable"),
    "size": ("memory", ""),
    "total": ("memory", ""),
    "load": ("work", ""),
    "ops": ("ops", ""),
    "latency": ("latency", "response"),
    "megabytes": ("throughput", ""),
}
_UNITS = {"size": "GiB", "total": "GiB", "latency": "ms", "response_time": "ms"}
_FAINT = ("topic", "mentioned", "mentioneds")
_NO_FIGURES = ("nonvolatile", "stable")
_has_digit = re.compile(r"\d").search
# What a figure of a section is of, unless the words before it suggest one of the others.
_TOPICS = {
    ("memory_notes", "size"): ("memory", ("memory", "dimm", "device", "drive")),
    ("storage_notes", "size"): (
        "capacity",
        ("capacity", "drive", "device", "pool", "volume", "filesystem", "lun", "block", "stripe"),
    ),
}
_SIZED = {"volume": "volume", "lun": "lun", "setting": "block", "cpu": "cache"}


@dataclass(frozen=True, eq=False)
class Claim:
    """`nouns` has each kind of thing that the figure may be of, with how that was told.

    `words` and `tags` stand by the figure; `context` and `mentions` in its sentence or row.
    `origin` is the kind of its place: `prose`, or a table or section with its column or field.
    """

    figure: Figure
    origin: str
    nouns: dict[str, str]
    head: str
    words: frozenset[str] = _NONE
    tags: frozenset[str] = _NONE
    context: frozenset[str] = _NONE
    mentions: frozenset[str] = _NONE
    owners: tuple[Owner, ...] = ()
    cues: frozenset[str] = _NONE
    part: Part | None = None
    statement: Statement | None = None
    # Worked out once, since each is read for every link.
    noun: str = field(init=False)
    how: str = field(init=False)
    key: int = field(init=False)
    is_typed: bool = field(init=False)
    owner: str = field(init=False)

    def __post_init__(self) -> None:
        noun, how = next(iter(self.nouns.items()), ("", ""))
        owner = self.owners[0] if self.owners and self.owners[0].cue not in _FAINT else None
        vars(self).update(
            noun=noun,
            how=how,
            key=key_of(self.figure.amount.readings[-1]) if self.figure.amount else 0,
            is_typed=self.statement is None,
            owner=(owner.phrase.noun or "other") if owner else "",
        )


def claims_of(
    report: Report, texts: Iterable[Placed], sentences: Iterable[Nouns]
) -> tuple[list[Claim], list[Part]]:
    """Return the claims of the report's sentences and typed cells, and the part of each row."""
    claims: list[Claim] = []
    parts: dict[int, Part] = {}
    for _, group in groupby(sentences, _passage):
        passage = list(group)
        first, said, part = passage[0].sentence, _statements(passage), None
        if first.table and first.row:
            part = part_of(first.section, first.table.kind, first.row, _cells(passage), said)
            parts[id(first.row)] = part
        claims += (_claim(statement, part) for statement in said)
    claims += _headline(report)
    for one in texts:
        is_figure = one.is_typed and one.key not in _NO_FIGURES and _has_digit(one.text.text)
        if is_figure and one.table and one.row:
            claims.append(_typed(one, one.table, one.row, parts.get(id(one.row))))
    return claims, list(parts.values())


def _passage(nouns: Nouns) -> tuple[int, object]:
    sentence = nouns.sentence
    return id(sentence.section), id(sentence.row) if sentence.row else sentence.key


def _statements(passage: Sequence[Nouns]) -> list[Statement]:
    found: list[Statement] = []
    for _, group in groupby(passage, lambda nouns: nouns.sentence.key):
        sentences, topic = list(group), None
        while sentences and not sentences[-1].sentence.phrases:
            sentences.pop()  # it has no figure, and gives its topic to none
        for nouns in sentences:
            said, topic = statements_of(nouns, topic)
            found += said
    return found


def _cells(passage: Sequence[Nouns]) -> dict[str, list[Nouns]]:
    cells: dict[str, list[Nouns]] = {}
    for nouns in passage:
        cells.setdefault(nouns.sentence.key, []).append(nouns)
    return cells


def _claim(statement: Statement, part: Part | None) -> Claim:
    figure, phrase, told = statement.figure, statement.phrase, statement.nouns
    sentence = figure.sentence
    place = sentence.section.key if sentence.origin == "field" else sentence.origin
    is_named = not statement.cues.isdisjoint(("named", "of", "attribute", "members"))
    own = phrase.noun or (f"~{phrase.head}" if is_named else "")
    nouns = {own: "named"} if is_named else {}
    tags, owners = phrase.tags, statement.owners
    mentions = told.all_tags
    if sentence.key in _FIELDS and sentence.origin == "field":
        noun, owner, tag = _FIELDS[sentence.key]
        nouns = {noun: "field", **nouns} if not is_named or noun == "port" else nouns
        tags |= {tag} - {""}
        owners = (*owners, Owner("field", owner)) if owner else owners
    if part and part.table == "tuning" and sentence.key == "value":
        nouns = {"mtu" if "mtu" in part.tags else "setting": "field"}
    elif part and not is_named:
        nouns = {own: "again"} if "again" in statement.cues else {}
        nouns.setdefault(_held_by(part, figure.kind), "row")
    elif not is_named and (topic := _topic_of(figure, own)):
        nouns = {topic: "section"}
    for how, noun in (("earlier", own), *statement.guesses):
        nouns.setdefault(noun, how)
    if part:
        nouns.setdefault(_held_by(part, figure.kind), "row") if not is_named else None
        mentions |= part.mentions
        tags |= (
            part.tags
            if next(iter(nouns.values())) in ("row", "field") or own == part.noun
            else _NONE
        )
    if sentence.section.key in _OF_CLIENTS:
        mentions |= {"client"}
    if sentence.section.variant == "virtual":
        mentions |= {"virtual"}
    nouns.pop("", None)
    own_key = told.keys[figure.at]
    context = told.words | part.words if part else told.words
    return Claim(
        figure,
        f"{place} {sentence.key}".strip(),
        nouns,
        phrase.head,
        phrase.words - {own_key},
        tags,
        context - {own_key} if own_key else context,
        mentions,
        owners,
        statement.cues,
        part,
        statement,
    )


def _topic_of(figure: Figure, guessed: str) -> str:
    """Among the notes on memory, a size that names nothing is one of memory."""
    noun, others = _TOPICS.get((figure.sentence.section.key, figure.kind), ("", ()))
    return "" if guessed in others else noun


def _held_by(part: Part, kind: str) -> str:
    """Tell what a bare figure in a row is of."""
    if kind == "size":
        return (
            "drive" if part.noun in ("drive", "pack", "shelf") else _SIZED.get(part.noun, "memory")
        )
    return "port" if part.noun == "switch" or kind == "speed" else part.noun


def _headline(report: Report) -> Iterator[Claim]:
    headline = report.headline
    for key, cell, noun in (
        ("result", headline.value, "ops" if report.generation == "2008" else "work"),
        ("response_time", headline.response_time, "latency"),
    ):
        if figure := _figure(Sentence(cell, HEADLINE, key, key.replace("_", " ")), cell):
            yield Claim(figure, f"headline {key}", {noun: "field"}, headline.unit.lower())


def _typed(placed: Placed, table: Table, row: Row, part: Part | None) -> Claim:
    key, cell = placed.key, placed.text
    assert isinstance(cell, Cell)
    name = "total row" if placed.is_total else place_of(row)
    if table.kind == "performance":
        name = f"the point at {row.cells[0].text}"
    place = f"{name}, {' '.join(placed.title.split())}"
    whole = [Token("measure", 0, len(cell.text), cell.text, cell.text)]
    sentence = Sentence(cell, placed.section, key, place, table, row, cell.guessed, whole)
    noun, tag = _COLUMNS.get(key, (part.noun if part else "drive", ""))
    origin = f"{table.kind} {key}" + " sum" * placed.is_total
    figure = _figure(sentence, cell) or Figure(sentence, 0, "measure", None, 0, len(cell.text))
    nouns, tags = {noun or f"~{id(row)}": "field"}, frozenset(filter(None, [tag]))
    if not part:
        return Claim(figure, origin, nouns, noun, tags=tags)
    words = part.words
    return Claim(
        figure, origin, nouns, part.head, words, tags | part.tags, words, part.mentions, part=part
    )


def _figure(sentence: Sentence, cell: Cell) -> Figure | None:
    """Read a typed cell as the rules that add up its column do."""
    key, whole = sentence.key, (0, len(cell.text))
    if key == "item":
        return Figure(sentence, 0, "label", None, *whole)
    if key == "usable":
        sizes = sizes_in(cell.text)
        return Figure(sentence, 0, "size", amount_of(sizes[0]), *whole) if sizes else None
    if unit := _UNITS.get(key):
        if not (values := cell.values_in(unit)):
            return None
        amount = amount_of(Quantity(values[0], unit))
        if unit == "ms":
            return Figure(sentence, 0, "duration", amount, *whole)
        # The form asks for GiB, and gets GB as often.
        readings = (float(values[0]) * 1e9, amount.value)
        return Figure(sentence, 0, "size", Amount(readings, amount.low, amount.high), *whole)
    if (value := cell.number if cell.count is None else cell.count) is None:
        return None
    if key == "megabytes":
        return Figure(sentence, 0, "rate", exactly(float(value) * 1e6), *whole)
    return Figure(sentence, 0, "count", exactly(float(value)), *whole)
