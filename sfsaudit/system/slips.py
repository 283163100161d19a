"""Slips of the pen in a report's prose."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from sfsaudit.model.finding import Evidence, Mark
from sfsaudit.prose.dictionary import corrections_of
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.tokens.phrases import Token
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.model import System

_LEAST_WORDS = 5  # a shorter sentence may well be said twice
_REFERENCE = re.compile(r"\b(item|table|figure|diagram) (?:no\.? ?|#)?(\d{1,2})\b(?![.,]\d)", re.I)
_POINTER = re.compile(r"\b(?:see|shown in|refer to) (?:the )?(diagram|figure)\b", re.I)
_RIGHTLY_TWICE = ("that", "had", "active")


@dataclass(frozen=True)
class Slip:
    """`remark` says what is amiss, and `evidence` has each place of it."""

    kind: str
    text: str
    remark: str
    evidence: tuple[Evidence, ...]


def slips(system: System) -> Iterator[Slip]:
    prose = [sentence for sentence in system.sentences if sentence.origin == "prose"]
    written = [one for one in system.sentences if one.origin == "prose" or _is_described(one)]
    for sentence in written:
        yield from _doubled_words(sentence)
        yield from _references(system, sentence)
    yield from _doubled_sentences(prose)
    yield from _cut_off(prose)
    yield from _other_products(system, prose)


def misspellings(system: System) -> Iterator[Slip]:
    """Only words in lower case, or that open a sentence and are no name elsewhere."""
    places: dict[str, list[tuple[Sentence, Token]]] = {}
    names = {token.text.lower() for title in system.titles for token in title.tokens}
    for sentence in system.sentences:
        is_written = sentence.origin == "prose" or _is_described(sentence)
        for at, token in enumerate(sentence.tokens):
            if token.kind != "word":
                continue
            if is_written and (token.text.islower() or (not at and token.text.istitle())):
                places.setdefault(token.text.lower(), []).append((sentence, token))
            else:
                names.add(token.text.lower())
    for word in sorted(places.keys() - names):
        if meant := corrections_of(word):
            found = [(one, token) for one, token in places[word] if _stands_alone(one, token)]
            if evidence := tuple(one.evidence(token.mark("misspelt")) for one, token in found):
                yield Slip("spelling", word, f"may be meant as {' or '.join(meant)}", evidence)


def _stands_alone(sentence: Sentence, token: Token) -> bool:
    """A word with a sign on it is part of a command or a setting."""
    text = sentence.text.text
    around = text[max(token.start - 1, 0) : token.start] + text[token.end : token.end + 1]
    return len(token.text) > 2 and not any(sign in "-=/_" for sign in around)


def _is_described(sentence: Sentence) -> bool:
    return sentence.key in ("description", "notes") and not sentence.guessed


def _doubled_words(sentence: Sentence) -> Iterator[Slip]:
    for one, other in pairwise(sentence.tokens):
        is_same = one.text.lower() == other.text and other.kind == "word" and other.text.isalpha()
        if is_same and other.text not in _RIGHTLY_TWICE and _follows_a_space(sentence, one):
            evidence = sentence.evidence(one.mark("doubled", other))
            yield Slip("doubled word", evidence.focus.text, "has a word twice", (evidence,))


def _follows_a_space(sentence: Sentence, token: Token) -> bool:
    return sentence.text.text[max(token.start - 1, 0) : token.start] in ("", " ", "(")


def _doubled_sentences(prose: list[Sentence]) -> Iterator[Slip]:
    places: dict[tuple[int, str], list[Sentence]] = {}
    for sentence in prose:
        if sum(token.kind == "word" for token in sentence.tokens) >= _LEAST_WORDS:
            places.setdefault((id(sentence.section), sentence.text.text), []).append(sentence)
    for (_, text), found in places.items():
        if len(found) > 1:
            evidence = tuple(one.evidence() for one in found)
            yield Slip("doubled sentence", text, "stands twice in its section", evidence)


def _cut_off(prose: list[Sentence]) -> Iterator[Slip]:
    """A section that ends on a word which needs another after it."""
    ends = {id(sentence.section): sentence for sentence in prose}
    for sentence in ends.values():
        words = [token for token in sentence.tokens if token.text != "."]
        is_dangling = words and words[-1].text in word_set("leftovers", "dangling")
        if is_dangling and len(words) >= _LEAST_WORDS:
            evidence = sentence.evidence(words[-3].mark("ends here", words[-1]))
            yield Slip("cut off", evidence.focus.text, "ends a sentence unfinished", (evidence,))


def _references(system: System, sentence: Sentence) -> Iterator[Slip]:
    text = sentence.text.text
    lowered = text.lower()
    if not any(word in lowered for word in ("item", "table", "figure", "diagram")):
        return
    for found in (*_REFERENCE.finditer(text), *_POINTER.finditer(text)):
        number = int(found[2]) if found.re is _REFERENCE else 1
        if number > system.of(_numbered)[found[1].lower()] >= 0:
            evidence = sentence.evidence(Mark(*found.span(), "refers to nothing"))
            yield Slip("reference", found[0], "refers to nothing in the report", (evidence,))


def _numbered(system: System) -> Counter[str]:
    """Return the highest number that each kind of thing has; -1 if the text cannot tell."""
    report = system.report
    items = [row["item"].count or 0 for _, row in report.rows()]
    diagrams = [one for one in system.sentences if one.section.key == "diagrams"]
    has_list = report.generation != "2008" and not report.is_damaged("diagrams")
    shown = (len(diagrams) + sum(len(one.phrases) for one in diagrams)) if has_list else -1
    tables = len(list(report.tables()))
    highest = max(items, default=0) if not report.problems else -1
    return Counter(item=highest, table=tables, figure=shown, diagram=shown)


def _other_products(system: System, prose: list[Sentence]) -> Iterator[Slip]:
    """The vendor's name before a model that the report has nowhere else."""
    vendor = next(iter(system.report.headline.vendor.text.split()), "")
    uses = Counter(t.stem for one in (*system.titles, *system.sentences) for _, t in one.phrases)
    for sentence in prose:
        if sentence.section.key in ("product", "other_report_notes") or sentence.hedges:
            continue
        for at, token in sentence.phrases:
            before = [one.text for one in sentence.tokens[max(at - 2, 0) : at]]
            is_lone = token.kind == "model" and uses[token.stem] == 1
            if is_lone and vendor in before and not sentence.is_negated(at):
                evidence = sentence.evidence(token.mark("named only here"))
                remark = f"is a product of {vendor} that no other place names"
                yield Slip("other product", token.text, remark, (evidence,))
