"""Settings that let a write be acknowledged before it is stable, in tuning tables and in prose."""

from collections.abc import Iterator
from dataclasses import dataclass

from sfsaudit.model.finding import Evidence
from sfsaudit.model.report import Row, Section, Table
from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.sentences import Sentence, cell_evidence
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.model import System
from sfsaudit.system.stability import durability
from sfsaudit.system.stability.parameters import judge

_FILE = "write_settings"


@dataclass(frozen=True)
class Setting:
    """`kind` is async, sync, barrier, drive-cache, write-back, mirror or early-reply.

    `is_certain` is false where the words could mean something harmless. `reason` is where the
    same row, sentence or next sentence says why it is safe.
    """

    kind: str
    text: str
    evidence: Evidence
    is_risky: bool
    is_certain: bool
    reason: Cue | None = None


def write_settings(system: System) -> list[Setting]:
    """Return the settings that bear on stable writes, both the risky and the safe."""
    found = [
        setting
        for section, table in system.report.tables("tuning")
        for row in table.rows
        if (setting := _of_row(system, section, table, row))
    ]
    sentences = system.sentences
    for at, sentence in enumerate(sentences):
        if sentence.section.key != "product" and not _is_tuning_name(sentence):
            found += _of_sentence(system, sentence, sentences[at + 1 : at + 2])
    return found


def _is_tuning_name(sentence: Sentence) -> bool:
    return sentence.origin == "tuning" and sentence.key == "name"


def _among(words: list[str], name: str) -> bool:
    return not word_set(_FILE, name).isdisjoint(words)


def _of_row(system: System, section: Section, table: Table, row: Row) -> Setting | None:
    caption = table.caption.text if table.caption else ""
    verdict = judge(row["name"].text, row["value"].text, f"{caption} {row['description'].text}")
    if verdict is None:
        return None
    lines = system.of(durability.lines_by_row).get(id(row), [])
    is_early = any(cue.name == "before-nv" for line in lines for _, cue, _ in _early_replies(line))
    return Setting(
        kind=verdict.kind,
        text=f"{row['name'].text} = {row['value'].text}",
        evidence=cell_evidence(section, row, "value"),
        is_risky=verdict.is_risky,
        is_certain=verdict.is_certain,
        reason=None if is_early else _reason(lines),
    )


def _reason(lines: list[Cued]) -> Cue | None:
    found = (line.affirmed("nv", "plp", "self_saving", *durability.SOURCES) for line in lines)
    return next(filter(None, found), None)


def _of_sentence(
    system: System, sentence: Sentence, following: tuple[Sentence, ...]
) -> Iterator[Setting]:
    known = system.of(durability.lines)
    line = Cued(sentence, _FILE)
    judged = [*_terms(line), *_early_replies(known[sentence])]
    if not judged:
        return
    around = [known[s] for s in (sentence, *following) if s.section is sentence.section]
    if sentence.row:
        around = system.of(durability.lines_by_row)[id(sentence.row)]
    elif sentence.section.key == "stable_storage":
        around = around[:1]
    was_used = _was_used(line, following)
    for kind, cue, is_risky in judged:
        # NVRAM is no excuse for a reply that does not wait for it.
        reason = None if cue.name == "before-nv" else _reason(around) or line.affirmed("harmless")
        is_certain = not line.has("doubt")
        yield Setting(kind, cue.text, cue.evidence(), is_risky and was_used, is_certain, reason)


def _was_used(line: Cued, following: tuple[Sentence, ...]) -> bool:
    """Read on, as in "The product offers X. That mode was not enabled."."""
    words = [token.stem for sentence in following for token in sentence.tokens[:10]]
    if _among(words[:1], "pronoun") and _among(words, "use"):
        return not _among(words, "negation")
    if line.has("offered"):
        return False
    return line.has("done") or not (_among(words[:3], "author") and _among(words, "negation"))


def _terms(line: Cued) -> Iterator[tuple[str, Cue, bool]]:
    if not line.cues or line.has("supposed"):
        return
    is_description = line.sentence.origin == "tuning" and line.sentence.key != "value"
    for cue in line.all("no_barrier", "no_sync"):
        yield cue.name.removeprefix("no_"), cue, not cue.denied
    if is_description:  # a row's description tells what the parameter does, not how it was set
        return
    for cue in line.all("async"):
        if _is_export_mode(line, cue):
            yield "async", cue, not cue.denied and cue.before(1) != ["from"]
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
    if line.nearest(cue, "background", reach=3) or line.has("unstable"):
        return False
    if line.nearest(cue, "reply", reach=1):
        return True
    if "write" in cue.after(2) and cue.text.lower() == "asynchronous":
        return False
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
