"""Template text and markup left in a report, and what it says of Spectre and Meltdown."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.model import System

_CLOSERS = {"<": ">", "[": "]", "{": "}"}
_LONGEST_PROMPT = 14
_has_markup_sign = re.compile(r"[<>[{&]").search


@dataclass(frozen=True)
class Mitigations:
    """The mentions of the flaws, and what the sentences around them say of the patches."""

    mentions: list[Cue]
    installed: list[Cue]
    enabled: list[Cue]
    disabled: list[Cue]


def _lines(system: System) -> list[Cued]:
    return [Cued(sentence, "leftovers") for sentence in (*system.sentences, *system.titles)]


def leftovers(system: System) -> list[Cue]:
    """Return them as cues named `placeholder` or `markup`."""
    found: list[Cue] = []
    for line in system.of(_lines):
        found += line.all("placeholder")
        found += [_as_placeholder(cue) for cue in line.all("label") if _stands_alone(cue)]
        if _has_markup_sign(line.sentence.text.text):
            found += [*_prompts(line), *_markup(line.sentence)]
    return found


def _as_placeholder(cue: Cue) -> Cue:
    return Cue(cue.sentence, "placeholder", cue.first, cue.last)


def _stands_alone(cue: Cue) -> bool:
    words = cue.sentence.tokens
    if cue.text.startswith("XX") and cue.text != "XX":
        return {".", "-", "/", ":"}.isdisjoint(cue.before(1)) and cue.after(1) not in (["-"], [":"])
    if cue.before(1) in (["<"], ["["], ["{"]) or (
        cue.text.istitle() and cue.text == "Company Name"
    ):
        return True
    return all(token.kind == "sign" for token in (*words[: cue.first], *words[cue.last + 1 :]))


def _prompts(line: Cued) -> Iterator[Cue]:
    """Yield "[insert the model]" and the like."""
    for cue in line.all("prompt"):
        closer, ahead = _CLOSERS.get("".join(cue.before(1))), cue.after(_LONGEST_PROMPT)
        if closer and closer in ahead[1:]:
            yield Cue(
                line.sentence, "placeholder", cue.first - 1, cue.last + 1 + ahead.index(closer)
            )


def _markup(sentence: Sentence) -> Iterator[Cue]:
    words = [token.stem for token in sentence.tokens]
    for at, word in enumerate(words):
        if word in "<-&{" and (length := _markup_length(words[at : at + 5], is_first=at == 0)):
            yield Cue(sentence, "markup", at, at + length - 1)


def _markup_length(ahead: list[str], is_first: bool) -> int:
    tags = word_set("leftovers", "tag")
    match ahead:
        case ["<", "!", "-", "-", *_]:
            return 4
        # Between two words it is an arrow.
        case ["-", "-", ">", *rest] if is_first or rest in ([], ["."]):
            return 3
        case ["<", tag, ">", *_] if tag.lstrip("/") in tags and tag not in ("i", "a"):
            return 3
        case ["<", "/", tag, ">", *_] | ["<", tag, "/", ">", *_] if tag in tags:
            return 4
        case ["&", entity, ";", *_] if entity in word_set("leftovers", "entity"):
            return 3
        case ["{", "{", _, "}", "}"]:
            return 5
    return 0


def mitigations(system: System) -> Mitigations:
    lines = system.of(_lines)
    found = Mitigations([], [], [], [])
    reach = -1
    for at, line in enumerate(lines):
        sentence = line.sentence
        named = line.all("flaw") or _parameter(sentence)
        if named:
            found.mentions.append(named[0])
            reach = at + 2
        elif at > reach or sentence.section is not found.mentions[-1].sentence.section:
            continue
        for cue in line.all("installed", "enabled", "disabled"):
            is_off = cue.name == "disabled" or cue.denied
            states = found.enabled if cue.name == "enabled" else found.installed
            (found.disabled if is_off else states).append(cue)
    return found


def _parameter(sentence: Sentence) -> list[Cue]:
    is_named = sentence.key == "name" and sentence.text.text.lower() == "mitigations"
    return [Cue(sentence, "flaw", 0, 0)] if is_named else []
