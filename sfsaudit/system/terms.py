"""Terms: the figures in words, such as a protocol or a kind of drive, and which are claims."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.figures import Figure
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import Lexicon, lists_in, word_set
from sfsaudit.system.model import System

_FILE = "terms"
_MARKETING = ("product", "other_report_notes", "diagrams", "sla_notes")
_OF_DATA = ("protection", "parity", "service")
_OF_DRIVES = ("medium", "cell", "interface")
_CLAIMING = ("nas_type", "filesystem_config")
_TO_ITS_NOUN = 3  # tokens
_FAR = 10


@dataclass(frozen=True, eq=False)
class Term:
    """A `member` of a `kind`. It `is_claim` where prose plainly says it of the tested system.

    It `is_passing` if denied, optional, compared with or said of the product line, and `is_minor`
    if said of boot drives. What `is_of_a_tier` may well differ from the bulk of the drives.
    """

    kind: str
    member: str
    figure: Figure
    is_passing: bool
    is_claim: bool
    is_minor: bool
    is_of_a_tier: bool

    @property
    def is_listed(self) -> bool:
        return self.figure.sentence.origin != "prose"


def terms(system: System) -> list[Term]:
    """Return one for each member that a sentence names."""
    drive_rows = {id(part.row) for part in system.parts if part.noun in ("drive", "pack")}
    found: dict[tuple[Sentence, str, str], Term] = {}
    for sentence in (*system.titles, *system.sentences):
        if named := list(_named(sentence)):
            line = Cued(sentence, _FILE)
            for cue in named:
                if term := _term(cue, line, id(sentence.row) in drive_rows):
                    found.setdefault((sentence, term.kind, term.member), term)
    return list(found.values())


@cache
def _vocabulary() -> tuple[Lexicon, dict[str, re.Pattern[str]], re.Pattern[str]]:
    lists = dict(lists_in(_FILE))
    codes = lists.pop("codes")
    del lists["cues"], lists["sets"]
    words = {
        f"{kind}/{member}": [word.strip() for word in listed.split(",") if word.strip()]
        for kind, members in lists.items()
        for member, listed in members.items()
    }
    patterns = {name: re.compile(code) for name, code in codes.items()}
    return (
        Lexicon({**words, "start/": ["mtu", "vers", "nfsvers"]}),
        patterns,
        re.compile("|".join(codes.values())),
    )


def _named(sentence: Sentence) -> Iterator[Cue]:
    words, codes, any_code = _vocabulary()
    tokens, matches = sentence.tokens, words.matches(sentence.tokens)
    text = sentence.text.text.lower()
    if len(text) != len(sentence.text.text):
        text = sentence.text.text
    for at in sorted({*(one.first for one in matches), *(at for at, _ in sentence.phrases)}):
        for name, code in codes.items() if any_code.match(text, tokens[at].start) else ():
            if written := code.match(text, tokens[at].start):
                ends = (n for n in range(at, len(tokens)) if tokens[n].end >= written.end())
                yield Cue(sentence, name, at, next(ends, at))
    yield from (
        Cue(sentence, one.name, one.first, one.last) for one in matches if one.name != "start/"
    )


def _term(cue: Cue, line: Cued, is_of_drives: bool) -> Term | None:
    kind, member = cue.name.split("/")
    sentence = cue.sentence
    nouns = line.all("drive") if kind in ("interface", "link", "transport") else []
    is_before_drive = any(0 < noun.first - cue.last <= _TO_ITS_NOUN for noun in nouns)
    is_of_drives = is_of_drives or (is_before_drive and not {",", "to"} & {*cue.after(2)})
    if kind == "interface" and not is_of_drives:
        return None
    is_denied = cue.denied or sentence.is_negated(cue.first) or _is_unused(cue)
    if member == "jumbo" and is_denied:
        member, is_denied = "standard", False
    elif member == "standard":
        is_denied = cue.denied and not line.has("jumbo")
    near = _near(cue, line)
    is_hedged = any(hedge <= cue.last + _TO_ITS_NOUN for hedge in sentence.hedges)
    is_passing = is_denied or is_hedged or line.has("beside") or "compared" in near
    is_passing |= sentence.section.key in _MARKETING or (kind in _OF_DATA and "other_data" in near)
    is_in_words = member == "mirroring" and not cue.text.lower().startswith("raid")
    is_passing |= is_in_words and sentence.origin == "tuning"
    is_told = sentence.origin == "prose" or sentence.key in _CLAIMING
    is_of_writes = sentence.section.key in ("stable_storage", "memory_notes") or line.has(
        "other_data"
    )
    is_claim = is_told and not is_passing and not (is_in_words and is_of_writes)
    start, end = sentence.tokens[cue.first].start, sentence.tokens[cue.last].end
    return Term(
        kind,
        member,
        Figure(sentence, cue.first, "term", None, start, end),
        is_passing,
        is_claim and not (is_of_drives and kind in ("link", "transport")),
        is_minor=kind in _OF_DRIVES and "system" in near,
        is_of_a_tier=member == "mirroring" and line.has("tier"),
    )


def _is_unused(cue: Cue) -> bool:
    """Whether it is one of a list that `were not started`."""
    ahead = cue.after(_FAR)
    negations, used = word_set("sentences", "negation"), word_set(_FILE, "used")
    end = next((at for at, word in enumerate(ahead) if word in (";", "so", "with")), _FAR)
    return any(
        word in negations and not used.isdisjoint(ahead[at + 1 : at + 3])
        for at, word in enumerate(ahead[:end])
    )


def _near(cue: Cue, line: Cued) -> set[str]:
    """Return the cues of a term's clause, and in a cell those that tell what its row is of."""
    sentence = cue.sentence
    clause = sentence.clause(cue.first)
    is_bracketed = sentence.tokens[clause.start].text in "(:"
    first = (
        sentence.clause(clause.start - 1).start if is_bracketed and clause.start else clause.start
    )
    found = {one.name for one in line.cues if first <= one.first < clause.stop}
    if sentence.row:
        described = sentence.row["name" if sentence.origin == "tuning" else "description"]
        opening = Cued(Sentence(described, sentence.section), _FILE) if described.text else line
        is_whole = sentence.key != "description" or sentence.origin == "tuning"
        found |= {one.name for one in opening.cues if is_whole or one.first < _TO_ITS_NOUN}
        if sentence.key == "protection" and opening.affirmed("data"):
            found.discard("other_data")
    return found
