"""Equipment and software that the notes name, and that no list of the report has."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.tokens.phrases import Token
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.model import System
from sfsaudit.system.products import naming
from sfsaudit.system.products.models import BOMS, Model, bom_text, models
from sfsaudit.system.products.naming import squashed
from sfsaudit.system.products.software import KERNEL, software
from sfsaudit.system.products.strays import strays
from sfsaudit.system.stability import durability

_EQUIPMENT = ("switch", "unit", "adapter", "drive")
_NOT_NOTES = ("product", "other_report_notes", "title")


@dataclass(frozen=True)
class Unlisted:
    """`is_minor`: it may well be inside something that is listed, or outside the data path."""

    name: str
    cue: Cue
    is_minor: bool


def unlisted_equipment(system: System) -> list[Unlisted]:
    found = [
        item
        for stray in system.of(strays)
        if stray.resembles is None and not any(m.is_processor for m in stray.mentions)
        if (item := next(filter(None, (_equipment(system, m) for m in stray.mentions)), None))
    ]
    found += _unlisted_ups(system)
    told = {item.cue.sentence for item in found if not item.is_minor}
    told |= {one.sentence for stray in system.of(strays) if stray.resembles for one in stray.mentions}
    foreign = {one.cue.sentence: one for one in _foreign(system) if one.cue.sentence not in told}
    found += _unlisted_makes(system)
    return [*(item for item in found if item.cue.sentence not in foreign), *foreign.values()]


def _foreign(system: System) -> Iterator[Unlisted]:
    """Yield "a pair of Halden QX directors": a make and a model, of a make that nothing else has."""
    lines = system.of(naming.lines)
    elsewhere = Counter(stem for one in lines for stem in {token.stem for token in one.tokens})
    for sentence, line in lines.items():
        if sentence.origin != "prose" or sentence.section.key in _NOT_NOTES:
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

    def is_proper(at: int) -> bool:
        is_joint = words[at].text == "-" or (words[at].text.isdigit() and len(words[at].text) > 2)
        return at > 0 and (is_joint or words[at].text[0].isupper())

    for is_name, run in groupby(range(len(words)), is_proper):
        first, *rest = run
        is_coded = rest and words[rest[-1]].text == words[rest[-1]].text.upper() != "-"
        if is_name and is_coded and _may_be_name(words[first]):
            yield Cue(sentence, "make", first, rest[-1])


def _equipment(system: System, model: Model) -> Unlisted | None:
    sentence, terms = model.sentence, naming.terms(system, model.sentence)
    name = f"{model.brand} {model.code}".strip()
    if sentence.origin == "switches" and sentence.key == "name":
        return Unlisted(name, model.cue, "admin" in terms or sentence.section.variant == "virtual")
    if sentence.section.key in _NOT_NOTES or sentence.origin in ("field", "software"):
        return None
    noun = _noun(system.of(naming.lines)[sentence], model)
    if model.key in system.of(_software_text):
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


def _unlisted_makes(system: System) -> Iterator[Unlisted]:
    """Yield "the Halden switch", where the bills of materials have switches of other makes."""
    lines = system.of(naming.lines)
    if not any(line.has("switch") for s, line in lines.items() if s.origin in BOMS):
        return
    seen = set()
    for sentence, line in lines.items():
        if sentence.origin != "prose" or sentence.section.key in _NOT_NOTES:
            continue
        for noun in line.all("switch"):
            make = sentence.tokens[noun.first - 1]
            is_make = noun.first > 1 and noun.text.islower() and _is_proper(make)
            if is_make and make.stem not in system.of(bom_text) and make.stem not in seen:
                seen.add(make.stem)
                cue = Cue(sentence, "make", noun.first - 1, noun.last)
                if not cue.denied and not naming.is_past(line, cue):
                    yield Unlisted(cue.text, cue, is_minor=True)


def _software_text(system: System) -> str:
    """Return all that lists software, squashed."""
    return " ".join(
        squashed(
            " ".join(cell.text for cell in sentence.row.cells)
            if sentence.row
            else sentence.text.text
        )
        for sentence in {id(s.row or s): s for s in system.of(naming.lines) if _lists(s)}.values()
    )


def _lists(sentence: Sentence) -> bool:
    sections = ("software", "load_generators", "title", *BOMS)
    return sentence.section.key in sections or sentence.key == "filesystem_type"


def unlisted_software(system: System) -> list[Unlisted]:
    """Return products with a version, patches, and named drivers or programs that were used."""
    listed = system.of(_software_text)
    keys = {
        key for release in software(system) if _lists(release.cue.sentence) for key in release.keys
    }
    found: dict[Sentence, Unlisted] = {}
    for release in software(system):
        line, head = system.of(naming.lines)[release.cue.sentence], release.keys[-1].split()[0]
        is_known = head in listed or head == KERNEL or not keys.isdisjoint(release.keys)
        if not is_known and release.is_tested and _is_use(line) and not release.cue.denied:
            is_minor = line.has("driver", "admin") or _is_outside(system, line)
            item = Unlisted(f"{release.name} {release.version}", release.cue, is_minor)
            found.setdefault(line.sentence, item)
    for sentence, line in system.of(naming.lines).items():
        if line.has("patch", "driver", "software") and _is_use(line):
            for item in _named_programs(system, line):
                found.setdefault(sentence, item)
    return list(found.values())


def _is_use(line: Cued) -> bool:
    sentence = line.sentence
    is_note = sentence.origin == "prose" and sentence.section.key not in _NOT_NOTES
    return is_note and line.affirmed("used") is not None


def _is_outside(system: System, line: Cued) -> bool:
    """In 2008 the software of the load generators is not asked for."""
    return system.report.generation == "2008" and "client" in naming.sides(system, line.sentence)


def _named_programs(system: System, line: Cued) -> Iterator[Unlisted]:
    listed = system.of(_software_text)
    for noun in line.all("patch", "driver", "software"):
        name = _patch_id(noun) if noun.name == "patch" else _name_before(line, noun)
        if name is None or noun.denied:
            continue
        if all(squashed(word) not in listed for word in name.text.split()):
            is_firm = noun.name == "patch" or (noun.name == "software" and line.has("installed"))
            is_minor = not is_firm or line.has("admin") or _is_outside(system, line)
            yield Unlisted(f"{name.text} {noun.text.lower()}", name, is_minor)


def _patch_id(noun: Cue) -> Cue | None:
    at = noun.last + 1
    following = noun.sentence.tokens[at : at + 1]
    is_id = any(token.kind == "model" and not token.stem.startswith("cve") for token in following)
    return Cue(noun.sentence, "patch", at, at) if is_id else None


def _name_before(line: Cued, noun: Cue) -> Cue | None:
    """Return the name in "X Y (XY) software", or in "the June release of the x driver"."""
    words, last = line.sentence.tokens, noun.first - 1
    if last > 0 and words[last].text == ")":
        last = (
            max((i for i in range(max(last - 5, 1), last) if words[i].text == "("), default=0) - 1
        )
    if last < 1 or not _may_be_name(words[last]):
        return None
    if noun.name == "driver":
        is_dated = any(token.kind == "date" or token.stem == "version" for token in words)
        return Cue(line.sentence, "driver", last, last) if is_dated else None
    first = last
    while (
        first > max(last - 3, 1)
        and words[first - 1].text.istitle()
        and words[first - 1].kind == "word"
    ):
        first -= 1
    return Cue(line.sentence, noun.name, first, last) if _is_proper(words[last]) else None


def _may_be_name(token: Token) -> bool:
    generic = ("common", "standard", "filler", "technology")
    return token.kind == "word" and all(token.stem not in word_set("names", n) for n in generic)


def _is_proper(token: Token) -> bool:
    return _may_be_name(token) and token.text[0].isupper() and not token.text.isupper()
