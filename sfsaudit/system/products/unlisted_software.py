"""Software that the notes name, and that no list of the report has."""

from collections.abc import Iterator

from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.sentences import Sentence
from sfsaudit.system.model import System
from sfsaudit.system.products import naming
from sfsaudit.system.products.naming import squashed
from sfsaudit.system.products.software import KERNEL, software
from sfsaudit.system.products.unlisted import (
    NOT_NOTES,
    Unlisted,
    is_proper,
    lists,
    may_be_name,
    software_text,
)


def unlisted_software(system: System) -> list[Unlisted]:
    """Return products with a version, patches, and named drivers or programs that were used."""
    listed = system.of(software_text)
    keys = {
        key for release in software(system) if lists(release.cue.sentence) for key in release.keys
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
    is_note = sentence.origin == "prose" and sentence.section.key not in NOT_NOTES
    return is_note and line.affirmed("used") is not None


def _is_outside(system: System, line: Cued) -> bool:
    """In 2008 the software of the load generators is not asked for."""
    return system.report.generation == "2008" and "client" in naming.sides(system, line.sentence)


def _named_programs(system: System, line: Cued) -> Iterator[Unlisted]:
    listed = system.of(software_text)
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
    if last < 1 or not may_be_name(words[last]):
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
    return Cue(line.sentence, noun.name, first, last) if is_proper(words[last]) else None
