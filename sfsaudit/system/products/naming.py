"""The sentences in which products are named, and whose machines each one speaks of."""

from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.sentences import Sentence
from sfsaudit.system.model import System

_CLIENT_SECTIONS = ("test_bom", "load_generators", "lg_configuration", "testbed", "lg_notes")
_SIDES = ("client", "server", "admin")


def lines(system: System) -> dict[Sentence, Cued]:
    """Return each sentence that may name a product, with the terms around the names."""
    return {
        sentence: Cued(sentence, "names")
        for sentence in (*system.sentences, *system.titles)
        if sentence.section.key != "diagrams"
    }


def _row_terms(system: System) -> dict[int, set[str]]:
    found: dict[int, set[str]] = {}
    for sentence, line in system.of(lines).items():
        if sentence.row:
            found.setdefault(id(sentence.row), set()).update(line.names)
    return found


def terms(system: System, sentence: Sentence) -> set[str]:
    """Return the kinds of term in a sentence, or in the whole of its row."""
    if sentence.row:
        return system.of(_row_terms)[id(sentence.row)]
    return system.of(lines)[sentence].names


def sides(system: System, sentence: Sentence) -> frozenset[str]:
    """Return whose machines it speaks of: `client`, `server`, `admin`, several or none."""
    if sentence.section.key in _CLIENT_SECTIONS:
        return frozenset({"client"})
    if sentence.key in ("os", "filesystem_software"):
        return frozenset({"server"})
    return frozenset(terms(system, sentence).intersection(_SIDES))


def is_past(line: Cued, name: Cue) -> bool:
    """Whether a name belongs to another release or result than the tested one."""
    in_other_result = any(cue.first < name.first for cue in line.all("past"))
    in_contrast = any(0 < name.first - cue.last <= 3 for cue in line.all("contrast"))
    return (
        in_other_result or in_contrast or line.nearest(name, "other", "past", reach=6) is not None
    )


def squashed(text: str) -> str:
    """Return letters and digits alone, which a wrapped cell keeps wherever it was broken."""
    return "".join(filter(str.isalnum, text.lower()))
