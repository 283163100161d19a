"""Settings that let a write be acknowledged before it is stable, in tuning tables and in prose."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from sfsaudit.facts import durability
from sfsaudit.facts.cues import Cue, Cued
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.phrases import stem
from sfsaudit.facts.sentences import Sentence, cell_evidence
from sfsaudit.facts.vocabulary import word_set
from sfsaudit.model.finding import Evidence
from sfsaudit.model.report import Row, Section, Table

_WORD_OF_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_FILE = "write_settings"


@dataclass(frozen=True)
class Setting:
    """`kind` is async, sync, barrier, drive-cache, write-back, mirror or early-reply.

    `reason` is where the same row, sentence or next sentence says why it is safe.
    """

    kind: str
    text: str
    evidence: Evidence
    is_risky: bool
    reason: Cue | None = None


def write_settings(facts: Facts) -> list[Setting]:
    """Return the settings that bear on stable writes, both the risky and the safe."""
    found = [
        setting
        for section, table in facts.report.tables("tuning")
        for row in table.rows
        if (setting := _of_row(facts, section, table, row))
    ]
    sentences = facts.sentences
    for at, sentence in enumerate(sentences):
        if sentence.section.key != "product" and not _is_tuning_name(sentence):
            found += _of_sentence(facts, sentence, sentences[at + 1 : at + 2])
    return found


def _is_tuning_name(sentence: Sentence) -> bool:
    return sentence.origin == "tuning" and sentence.key == "name"


def _words(text: str) -> list[str]:
    return [stem(word.lower()) for word in _WORD_OF_NAME.findall(text)]


def _among(words: list[str], name: str) -> bool:
    return not word_set(_FILE, name).isdisjoint(words)


def _of_row(facts: Facts, section: Section, table: Table, row: Row) -> Setting | None:
    name, value = _words(row["name"].text), _words(row["value"].text)
    context = _words(table.caption.text if table.caption else "") + _words(row["description"].text)
    judged = None if _among(name, "unrelated") else _judge(name, value, context)
    if judged is None:
        return None
    written = f"{row['name'].text} = {row['value'].text}"
    reason = _reason(facts.of(durability.lines_by_row).get(id(row), []))
    return Setting(judged[0], written, cell_evidence(section, row, "value"), judged[1], reason)


def _judge(name: list[str], value: list[str], context: list[str]) -> tuple[str, bool] | None:
    """Return the kind of a parameter, and whether its value is the risky one."""
    is_on, is_off = (len(value) <= 2 and _among(value[:1], state) for state in ("on", "off"))
    core = [word for word in name if word not in word_set(_FILE, "filler")]
    if _among(core, "inverse"):
        is_on, is_off = is_off, is_on
        core = [word for word in core if word not in word_set(_FILE, "inverse")]
    if _among(value, "async") or (_among(core[-1:], "async") and is_on):
        on_client = _among(name, "client") or (
            _among(context, "client") and not _among(name + context, "server")
        )
        return None if on_client or _among(context, "remote") else ("async", True)
    if _among(core[-1:], "unguarded") and (is_on or is_off):
        return "barrier" if "nobarrier" in core else "sync", is_on
    if guard := next((k for k in ("barrier", "sync") if _among(core[-1:], k)), None):
        return (guard, is_off) if is_on or is_off or _among(value, "safe") else None
    if "cache" in name and _among(name, "mirror") and (is_on or is_off):
        return "mirror", is_off
    return _judge_cache(name, value, context, is_on, is_off)


def _judge_cache(
    name: list[str], value: list[str], context: list[str], is_on: bool, is_off: bool
) -> tuple[str, bool] | None:
    glued, is_back = "".join(name), "".join(value) in ("writeback", "wb", "alwaywriteback")
    is_cache = any(part in glued for part in word_set(_FILE, "write_cache"))
    if "read" in name or not (is_back or (is_cache and (is_on or is_off))):
        return None
    if _among(context, "client") and not _among(name + context, "drive"):
        return None
    in_drive = _among(name, "drive") or (
        _among(context, "drive") and not _among(name + context, "controller")
    )
    return "drive-cache" if in_drive else "write-back", is_on or is_back


def _reason(lines: list[Cued]) -> Cue | None:
    found = (line.affirmed("nv", "plp", "self_saving", *durability.SOURCES) for line in lines)
    return next(filter(None, found), None)


def _of_sentence(
    facts: Facts, sentence: Sentence, following: tuple[Sentence, ...]
) -> Iterator[Setting]:
    known = facts.of(durability.lines)
    line = Cued(sentence, _FILE)
    judged = [*_terms(line), *_early_replies(known[sentence])]
    if not judged:
        return
    around = [known[s] for s in (sentence, *following) if s.section is sentence.section]
    if sentence.row:
        around = facts.of(durability.lines_by_row)[id(sentence.row)]
    elif sentence.section.key == "stable_storage":
        around = around[:1]
    was_used = _was_used(line, following)
    for kind, cue, is_risky in judged:
        # NVRAM is no excuse for a reply that does not wait for it.
        reason = None if cue.name == "before-nv" else _reason(around) or line.affirmed("harmless")
        yield Setting(kind, cue.text, cue.evidence(), is_risky and was_used, reason)


def _was_used(line: Cued, following: tuple[Sentence, ...]) -> bool:
    """Read on, as in "The product offers X. That mode was not enabled."."""
    words = [token.stem for sentence in following for token in sentence.tokens[:10]]
    if _among(words[:1], "pronoun") and _among(words, "use"):
        return not _among(words, "negation")
    if line.has("offered"):
        return False
    return line.has("done") or not (_among(words[:1], "author") and _among(words, "negation"))


def _terms(line: Cued) -> Iterator[tuple[str, Cue, bool]]:
    if not line.cues or line.has("supposed"):
        return
    in_table = line.sentence.origin == "tuning"
    for cue in line.all("no_barrier", "no_sync"):
        yield cue.name.removeprefix("no_"), cue, not cue.denied
    if in_table:  # a row's description tells what the parameter does, not how it was set
        return
    for cue in line.all("async"):
        if _is_export_mode(line, cue):
            yield "async", cue, not cue.denied
    for cue in line.all("sync", "barrier", "mirror"):
        if off := _switched(line, cue, "off"):
            yield cue.name, off, not _is_ruled_out(off)
    yield from _drive_caches(line)


def _drive_caches(line: Cued) -> Iterator[tuple[str, Cue, bool]]:
    for cue in line.all("write_cache", "drive_cache"):
        if cue.name == "drive_cache" or _is_on_drive(line, cue):
            if off := _switched(line, cue, "off", reach=8):
                yield "drive-cache", off, False
            elif (on := _switched(line, cue, "on", reach=8)) and not _is_ruled_out(on):
                yield "drive-cache", on, True


def _is_export_mode(line: Cued, cue: Cue) -> bool:
    if line.nearest(cue, "background", reach=3):
        return False
    if line.nearest(cue, "reply", reach=1):
        return not line.has("unstable")
    if line.nearest(cue, "export", reach=8):
        return True
    is_option = cue.text.lower() == "async" and line.nearest(cue, "option", reach=3) is not None
    return is_option and not line.has("mount")


def _is_on_drive(line: Cued, cue: Cue) -> bool:
    owner = line.nearest(cue, "drive", "controller", reach=5)
    return owner is not None and owner.name == "drive"


def _switched(line: Cued, cue: Cue, state: str, reach: int = 4) -> Cue | None:
    """Return the phrase "X is disabled" or "disabled X", with only small words between."""
    word = line.nearest(cue, "on", "off", reach=reach)
    if word is None or word.name != state:
        return None
    first, last = min(word.first, cue.first), max(word.last, cue.last)
    between = {t.stem for t in line.sentence.tokens[min(word.last, cue.last) + 1 : last]}
    between -= {t.stem for c in (word, cue) for t in line.sentence.tokens[c.first : c.last + 1]}
    if between <= word_set(_FILE, "between") and not _names_other_thing(cue, word):
        return Cue(line.sentence, cue.name, first, last)
    return None


def _names_other_thing(cue: Cue, state: Cue) -> bool:
    """Whether "sync" is that of "time sync" or of "sync interval"."""
    around = cue.before(1) + (cue.after(1) if state.first < cue.first else [])
    return _among(around, "unrelated")


def _is_ruled_out(phrase: Cue) -> bool:
    return phrase.denied or _among(phrase.before(2), "negation")


def _early_replies(line: Cued) -> Iterator[tuple[str, Cue, bool]]:
    """Yield "acknowledged before it reaches the disk", but not its negation."""
    if not line.has("ack") or not line.has(*durability.MEDIA, "nv"):
        return
    words = [token.stem for token in line.sentence.tokens]
    if _among(words, "unstable"):
        return
    for ack in line.all("ack"):
        if _among(ack.after(1), "at_once") and line.has("later") and not ack.denied:
            yield "early-reply", Cue(line.sentence, "at-once", ack.first, ack.last + 1), True
            return
        ahead = ack.after(8)
        gap = next((at for at, word in enumerate(ahead) if word in word_set(_FILE, "early")), None)
        if gap is None or ack.denied or _among(ahead[:gap], "waits"):
            continue
        start = ack.last + gap + 1
        targets = [c for c in line.all(*durability.MEDIA, "nv") if 0 < c.first - start <= 9]
        if targets and not _among(ack.before(4), "waits"):
            phrase = Cue(line.sentence, f"before-{targets[0].name}", ack.first, targets[0].last)
            yield "sync" if targets[0].name == "nv" else "early-reply", phrase, True
            return
