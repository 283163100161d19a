"""Terms: the figures in words, such as a protocol or a kind of drive, and which are claims."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import pairwise

from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.figures import Figure
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import Lexicon, lists_in, word_set
from sfsaudit.system.model import System
from sfsaudit.system.observing.parts import Part
from sfsaudit.system.subjects import Subjects

OWN_CLIENT = "a client of its own"
_FILE = "terms"
_MARKETING = ("product", "other_report_notes", "diagrams", "sla_notes")
_OF_DATA = ("protection", "parity", "service")
_OF_DRIVES = ("medium", "cell", "interface")
_CLAIMING = ("nas_type", "filesystem_config")
_TO_ITS_NOUN = 3  # tokens
_FAR = 10
_OF_CLIENT = re.compile(r" (kernel|module|driver|agent)")
_PROTOCOL = re.compile(r"(?i)\b(p?nfs|smb|cifs|iscsi|prime|spec)")
_VERSION_OPTION = re.compile(r"(?i)\b(nfs)?vers\b|nfs.*version")


@dataclass(frozen=True, eq=False)
class Term:
    """A `member` of a `kind`. It `is_claim` where prose plainly says it of the tested system.

    It `is_passing` if denied, optional, compared with or said of the product line, and `is_minor`
    if said of boot drives. What `is_of_a_tier` may well differ from the bulk of the drives.
    `sizes` are those of the drives that it describes, and `subjects` the rows that its words pick.
    """

    kind: str
    member: str
    figure: Figure
    is_passing: bool
    is_claim: bool
    is_minor: bool
    is_of_a_tier: bool
    is_denied: bool
    sizes: frozenset[str] = frozenset()
    subjects: Sequence[Part] = ()

    @property
    def is_listed(self) -> bool:
        return self.figure.sentence.origin != "prose"


def terms(system: System) -> list[Term]:
    """Return one for each member that a sentence names."""
    drive_rows = {id(part.row) for part in system.parts if part.noun in ("drive", "pack")}
    found: dict[tuple[Sentence, str, str], Term] = {}
    for sentence in (*system.titles, *system.sentences):
        if named := [*_named(sentence), *_set_by(sentence), *_own_client(sentence)]:
            line = Cued(sentence, _FILE)
            for cue in named:
                if term := _term(cue, line, id(sentence.row) in drive_rows):
                    term = _with_subjects(term, cue, system.of(Subjects))
                    found.setdefault((sentence, term.kind, term.member), term)
    return list(found.values())


def _with_subjects(term: Term, cue: Cue, subjects: Subjects) -> Term:
    is_tabled = cue.sentence.origin in ("storage", "disks") and not term.is_passing
    if term.kind in _OF_DRIVES:
        rows = subjects.drives(cue) if term.is_claim or is_tabled else ()
        return replace(term, sizes=subjects.sizes(cue), subjects=rows)
    if term.kind in ("protection", "parity") and term.is_claim:
        return replace(term, subjects=subjects.protected(cue))
    if term.kind == "link" and term.is_claim:
        return replace(term, subjects=subjects.ports(cue))
    return term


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


def _set_by(sentence: Sentence) -> Iterator[Cue]:
    """A tuning row may name the NFS version in one cell, and give it in the next."""
    if sentence.origin == "tuning" and sentence.key == "value" and sentence.row:
        version = re.fullmatch(r"v?([34])(\.\d)?", sentence.text.text)
        if version and _VERSION_OPTION.search(sentence.row["name"].text):
            yield Cue(sentence, f"NFS version/NFSv{version[1]}", 0, len(sentence.tokens) - 1)


def _own_client(sentence: Sentence) -> Iterator[Cue]:
    """Software that is listed as a client, in a row that names no protocol, is the vendor's."""
    if sentence.origin == "software" and sentence.row:
        said = " ".join(cell.text for cell in sentence.row.cells)
        for at, token in enumerate(sentence.tokens[1:], 1):
            is_named = sentence.tokens[at - 1].text[0].isupper() or _OF_CLIENT.match(
                sentence.text.text, token.end
            )
            if token.text.lower() == "client" and is_named and not _PROTOCOL.search(said):
                yield Cue(sentence, f"protocol/{OWN_CLIENT}", at - 1, at)


def _term(cue: Cue, line: Cued, is_of_drives: bool) -> Term | None:
    kind, member = cue.name.split("/")
    sentence = cue.sentence
    nouns = line.all("drive") if kind in ("interface", "link", "transport") else []
    is_of_drives = is_of_drives or any(_describes(cue, noun) for noun in nouns)
    if kind == "interface" and not is_of_drives:
        return None
    is_denied = cue.denied or sentence.is_negated(cue.first) or _is_unused(cue)
    is_granted = _is_taken_for_granted(cue)
    is_denied &= not is_granted
    if member == "jumbo" and is_denied:
        member, is_denied = "standard", False
    elif member == "standard":
        is_denied = cue.denied and not line.has("jumbo")
    near = _near(cue, line)
    is_hedged = any(hedge <= cue.last + _TO_ITS_NOUN for hedge in sentence.hedges)
    is_passing = is_denied or is_hedged or line.has("beside")
    is_passing |= "compared" in near and not is_granted
    is_passing |= sentence.section.key in _MARKETING or (kind in _OF_DATA and "other_data" in near)
    is_passing |= kind in _OF_DATA and cue.after(1) == ["system"]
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
        is_denied=is_denied,
    )


def _describes(cue: Cue, noun: Cue) -> bool:
    gap = noun.first - cue.last
    return 0 < gap <= _TO_ITS_NOUN and {",", "to"}.isdisjoint(cue.after(gap - 1))


def _is_taken_for_granted(cue: Cue) -> bool:
    """`Caching is not enabled on the SAS drives` still says that there are such drives."""
    is_of_drives = cue.name.partition("/")[0] in _OF_DRIVES
    before = [word for word in cue.before(_TO_ITS_NOUN + 1) if not word[:1].isdigit()]
    is_definite = any(pair in (("on", "the"), ("of", "the")) for pair in pairwise(before))
    return is_of_drives and is_definite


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
        if sentence.origin == "tuning" and sentence.key == "value":
            found.discard("compared")  # the value of an option is what was set
        if sentence.key == "protection" and opening.affirmed("data"):
            found.discard("other_data")
    return found
