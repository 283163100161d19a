"""Equipment that the notes name, and that no bill of materials has."""

from collections import Counter
from collections.abc import Iterator
from itertools import groupby

from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.model import System
from sfsaudit.system.products import naming
from sfsaudit.system.products.models import BOMS, Model, bom_text, models
from sfsaudit.system.products.naming import squashed
from sfsaudit.system.products.strays import strays
from sfsaudit.system.products.unlisted import (
    NOT_NOTES,
    Unlisted,
    is_proper,
    may_be_name,
    software_text,
)
from sfsaudit.system.stability import durability

_EQUIPMENT = ("switch", "unit", "adapter", "drive")


def unlisted_equipment(system: System) -> list[Unlisted]:
    found = [
        item
        for stray in system.of(strays)
        if stray.resembles is None and not any(m.is_processor for m in stray.mentions)
        if (item := next(filter(None, (_equipment(system, m) for m in stray.mentions)), None))
    ]
    found += _unlisted_ups(system)
    told = {item.cue.sentence for item in found if not item.is_minor}
    told |= {
        one.sentence for stray in system.of(strays) if stray.resembles for one in stray.mentions
    }
    foreign = {one.cue.sentence: one for one in _foreign(system) if one.cue.sentence not in told}
    found += _unlisted_makes(system)
    return [*(item for item in found if item.cue.sentence not in foreign), *foreign.values()]


def _equipment(system: System, model: Model) -> Unlisted | None:
    sentence, terms = model.sentence, naming.terms(system, model.sentence)
    name = f"{model.brand} {model.code}".strip()
    if sentence.origin == "switches" and sentence.key == "name":
        return Unlisted(name, model.cue, "admin" in terms or sentence.section.variant == "virtual")
    if sentence.section.key in NOT_NOTES or sentence.origin in ("field", "software"):
        return None
    noun = _noun(system.of(naming.lines)[sentence], model)
    if model.key in system.of(software_text):
        return None
    if noun is None:
        is_make_and_model = model.brand and len(model.digits) >= 3 and not model.key.isdigit()
        is_foreign = model.brand.lower() not in system.of(bom_text) and terms.isdisjoint(
            ("admin", "patch")
        )
        is_named = is_make_and_model and sentence.origin == "prose"
        return Unlisted(name, model.cue, not is_foreign) if is_named else None
    may_be_inside = noun.name in ("adapter", "drive") and noun.name not in system.of(_ordered_kinds)
    is_label = not model.brand and len(model.digits) < 3 and not model.code.islower()
    is_minor = may_be_inside or not terms.isdisjoint(("admin", "built_in"))
    return Unlisted(name, model.cue, is_minor or is_label)


def _noun(line: Cued, model: Model) -> Cue | None:
    """Return the word that says what a model is: "X-1 24-port switch", or "the switch, an X-1"."""
    words, joints = line.sentence.tokens, word_set("names", "joint")
    for noun in line.all(*_EQUIPMENT):
        after = [token.stem for token in words[model.cue.last + 1 : noun.first]]
        if noun.first > model.cue.last and len(after) <= 6 and (joints | {","}).isdisjoint(after):
            return noun
    switch = line.nearest(model.cue, "switch", "connected", reach=5)
    return switch if switch and model.brand and switch.first < model.cue.first else None


def _ordered_kinds(system: System) -> set[str]:
    """Return the kinds of equipment that have rows of their own."""
    return {
        name
        for sentence, line in system.of(naming.lines).items()
        if sentence.origin == "bom" and sentence.key == "type"
        for name in line.names
    }


def _unlisted_ups(system: System) -> Iterator[Unlisted]:
    mentions = [cue for cue in system.of(durability.power_sources) if cue.name == "ups"]
    lines = system.of(durability.lines)
    if not mentions or any(cue.sentence.origin in BOMS for cue in mentions):
        return
    named = {m.sentence for m in system.of(models)}
    if not any(lines[cue.sentence].has("facility", "cloud") for cue in mentions):
        relied_on = any(
            lines[cue.sentence].has(*durability.MEMORIES, "shutdown") for cue in mentions
        )
        has_make = any(_follows_a_name(cue) for cue in mentions)
        if named.isdisjoint(cue.sentence for cue in mentions):
            yield Unlisted("UPS", mentions[0], not (relied_on or has_make))


def _follows_a_name(cue: Cue) -> bool:
    before = cue.sentence.tokens[max(cue.first - 2, 1) : cue.first]
    return len(before) > 1 and all(token.text[0].isupper() or token.text == "-" for token in before)


def _foreign(system: System) -> Iterator[Unlisted]:
    """Yield "a pair of Halden QX directors": a model, of a make that stands nowhere else."""
    lines = system.of(naming.lines)
    elsewhere = Counter(stem for one in lines for stem in {token.stem for token in one.tokens})
    for sentence, line in lines.items():
        if sentence.origin != "prose" or sentence.section.key in NOT_NOTES:
            continue
        for cue in _proper_names(sentence):
            make = sentence.tokens[cue.first]
            is_numbered = any(map(str.isdigit, cue.text)) and sentence.tokens[cue.last].whole
            nouns = line.all("switch", "unit")
            is_equipment = any(-1 < noun.first - cue.last <= 2 for noun in nouns)
            is_equipment |= bool(is_numbered) and cue.before(1) in (["a"], ["an"])
            is_new = elsewhere[make.stem] == 1 and squashed(make.text) not in system.of(bom_text)
            is_said = not (cue.denied or sentence.hedges or naming.is_past(line, cue))
            if is_equipment and is_new and is_said and not line.has("admin", "built_in", "range"):
                yield Unlisted(cue.text, cue, is_minor=False)


def _proper_names(sentence: Sentence) -> Iterator[Cue]:
    """Yield each run of capitalised words that ends in a code: capitals or digits."""
    words = sentence.tokens

    def is_capital(at: int) -> bool:
        is_joint = words[at].text == "-" or (words[at].text.isdigit() and len(words[at].text) > 2)
        return at > 0 and (is_joint or words[at].text[0].isupper())

    for is_name, run in groupby(range(len(words)), is_capital):
        first, *rest = run
        is_coded = rest and words[rest[-1]].text == words[rest[-1]].text.upper() != "-"
        if is_name and is_coded and may_be_name(words[first]):
            yield Cue(sentence, "make", first, rest[-1])


def _unlisted_makes(system: System) -> Iterator[Unlisted]:
    """Yield "the Halden switch", where the bills of materials have switches of other makes."""
    lines = system.of(naming.lines)
    if not any(line.has("switch") for s, line in lines.items() if s.origin in BOMS):
        return
    seen = set()
    for sentence, line in lines.items():
        if sentence.origin != "prose" or sentence.section.key in NOT_NOTES:
            continue
        for noun in line.all("switch"):
            make = sentence.tokens[noun.first - 1]
            is_make = noun.first > 1 and noun.text.islower() and is_proper(make)
            if is_make and make.stem not in system.of(bom_text) and make.stem not in seen:
                seen.add(make.stem)
                cue = Cue(sentence, "make", noun.first - 1, noun.last)
                if not cue.denied and not naming.is_past(line, cue):
                    yield Unlisted(cue.text, cue, is_minor=True)
