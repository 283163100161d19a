"""What the report says about stable storage: where writes wait, and what keeps them there."""

from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from sfsaudit.model.finding import Evidence
from sfsaudit.model.report import Row, Section
from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.sentences import Sentence, cell_evidence
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.model import System

SOURCES = ("battery", "capacitor", "ups")
MEMORIES = ("nv", "dram", "cache")
MEDIA = ("drive", "flash", "medium")
_HOME = ("stable_storage", "memory_notes", "memory")
_TOPICS = {"recover": "recovery", "repeated": "repeated power failures"}
_MARKETING = ("product", "other_report_notes")
_NEAR = 6


@dataclass(frozen=True)
class MemoryRow:
    """A row of a memory table, with the terms of its description."""

    section: Section
    row: Row
    lines: tuple[Cued, ...]

    @property
    def is_nv(self) -> bool:
        return self.row["nonvolatile"].text.upper().startswith("NV")

    def says(self, *names: str) -> Cue | None:
        return next(filter(None, (line.affirmed(*names) for line in self.lines)), None)

    @property
    def figures(self) -> str:
        """What tells it from other rows in every layout."""
        unit = "GiB" if any("GiB" in column.title for column in self.row.columns) else "GB"
        return f"{self.row['size'].text} {unit} x {self.row['instances'].text}"

    def evidence(self) -> tuple[Evidence, Evidence]:
        flag = "marked non-volatile" if self.is_nv else "marked volatile"
        return (
            cell_evidence(self.section, self.row, "nonvolatile", flag),
            cell_evidence(self.section, self.row, "description"),
        )


def lines(system: System) -> dict[Sentence, Cued]:
    """Return each sentence with its terms, those of the Stable Storage section first."""
    ordered = sorted(system.sentences, key=lambda s: s.section.key != "stable_storage")
    return {sentence: Cued(sentence, "durability") for sentence in ordered}


def tested_lines(system: System) -> list[Cued]:
    """Return those that describe the tested system, as the product's description need not."""
    return [
        line
        for sentence, line in system.of(lines).items()
        if line.cues and not line.has("untested") and sentence.section.key not in _MARKETING
    ]


def statement(system: System) -> list[Cued]:
    """Return the sentences of the Stable Storage section."""
    return [line for s, line in system.of(lines).items() if s.section.key == "stable_storage"]


def lines_by_row(system: System) -> dict[int, list[Cued]]:
    """Return the sentences of each table row, by the row's `id`."""
    found: dict[int, list[Cued]] = {}
    for sentence, line in system.of(lines).items():
        if sentence.row:
            found.setdefault(id(sentence.row), []).append(line)
    return found


def memory_rows(system: System) -> list[MemoryRow]:
    by_row = system.of(lines_by_row)
    return [
        MemoryRow(section, row, tuple(by_row.get(id(row), ())))
        for section, row in system.report.rows("memory")
    ]


def has_nv_row(system: System) -> bool:
    return any(row.is_nv for row in system.of(memory_rows))


def power_sources(system: System) -> list[Cue]:
    """Return each mention of a battery, capacitor or UPS in use, but not those inside drives."""
    return [
        cue
        for line in system.of(tested_lines)
        for cue in line.all(*SOURCES)
        if not cue.denied and not is_inside_drive(line, cue)
    ]


def protected_drives(system: System) -> list[Cue]:
    """Return each statement that drives protect their own caches."""
    return [
        cue
        for line in system.of(lines).values()
        for cue in line.all("plp", "capacitor")
        if not cue.denied and (cue.name == "plp" or is_inside_drive(line, cue))
    ]


def is_inside_drive(line: Cued, cue: Cue) -> bool:
    """Whether a capacitor or a cache is a drive's own, or is itself made of drives."""
    if cue.name in ("battery", "ups"):
        return False
    if cue.name == "capacitor" and (line.has("nv") or "super" in cue.text.lower()):
        return not line.has(*MEMORIES) and line.has("drive") and not line.has("flash")
    if line.has("plp", "drive_inside") and not line.affirmed("battery", "ups", "nv"):
        return True
    media = ("drive",) if cue.name == "capacitor" else ("drive", "flash")
    if any(_belongs_to(cue, drive) for drive in line.all(*media)):
        return True
    owner = next(iter(line.all(*media, *MEMORIES)), None)
    if owner is None:
        return line.sentence.origin in ("bom", "storage", "disks")
    return owner.name == "drive" and owner.first < min(cue.first, _NEAR)


def _belongs_to(cue: Cue, drive: Cue) -> bool:
    between = cue.sentence.tokens[min(cue.last, drive.last) + 1 : max(cue.first, drive.first)]
    apart = {"to", "or", "and", "before", "until", ",", ";", "then", "onto", "into", "from"}
    words = [token.stem for token in between]
    if words[:2] in ([",", "whose"], [",", "which"], [",", "each"]):
        words = words[2:]
    return len(words) < _NEAR and apart.isdisjoint(words)


def write_buffers(system: System) -> list[Cue]:
    """Return each mention of memory in which acknowledged writes wait."""
    return [cue for line in system.of(tested_lines) if (cue := _write_buffer(line))]


def _write_buffer(line: Cued) -> Cue | None:
    sentence = line.sentence
    if sentence.origin not in ("prose", "bom") or not line.has(*MEMORIES):
        return None
    held = [c for c in line.all(*MEMORIES) if not c.denied and not is_inside_drive(line, c)]
    held = [cue for cue in held if cue.after(2)[1:] not in (["no"], ["nothing"])]
    if named := next((cue for cue in held if cue.name == "nv"), None):
        return None if line.has("read_cache") and not line.affirmed("write") else named
    if line.has("read_cache") or (line.has("client") and not line.has("ack")):
        return None
    for cue in held:
        source = line.nearest(cue, *SOURCES, "self_saving")
        if source and not source.denied and not is_inside_drive(line, source):
            return cue
    if sentence.section.key in (*_HOME, "dataflow"):
        return next((cue for cue in held if _is_acknowledged_from(line, cue)), None)
    return None


def _is_acknowledged_from(line: Cued, memory: Cue) -> bool:
    """Whether a reply waits for this memory, and for no medium besides."""
    ack = line.nearest(memory, "ack", reach=3 * _NEAR)
    if ack is None or line.sentence.tokens[0].stem in ("read", "unstable", "asynchronous", "async"):
        return False
    words = [token.stem for token in line.sentence.tokens]
    if not line.has("write") and {"data", "nothing", "change", "request"}.isdisjoint(words):
        return False
    if ack.denied and not {"until", "before", "unless"} & set(words[ack.last : memory.first]):
        return False
    if {"read", "unstable"} & set(memory.before(2 * _NEAR)) or memory.before(1) == ["client"]:
        return False
    medium = line.affirmed(*MEDIA)
    if medium is None:
        return True
    comes_last = medium.first > max(ack.last, memory.last)
    delay = {"before", "then", "prior"} & set(words[max(ack.last, memory.last) : medium.first])
    return comes_last and (bool(delay) or line.has("later") or "every" in medium.after(1))


def saves(system: System) -> list[Cue]:
    """Return each statement that memory is saved when the power fails; some are only `implied`."""
    found: list[Cue] = []
    recent: deque[Cued] = deque(maxlen=2)
    for line in system.of(lines).values():
        if line.cues and (cue := _save(line, recent)):
            found.append(cue)
        recent.append(line)
    return found


def _save(line: Cued, recent: Iterable[Cued]) -> Cue | None:
    source, named = line.affirmed(*SOURCES), line.affirmed("self_saving")
    if source and not named and is_inside_drive(line, source):
        return None
    if source and (ending := line.affirmed("shutdown", "generator")):
        return ending
    # "Battery-backed" describes the memory; it does not say that the battery is at work.
    at_work = source is not None and {"backed", "protected"}.isdisjoint(source.after(2))
    is_rescue = line.has(*MEMORIES) or (line.has("flash") and not line.has("write"))
    if at_work or (line.has("outage") and (source or is_rescue)):
        spelled_out = _saved_to(line, "save")
    elif source or _goes_on(line, recent):
        spelled_out = _saved_to(line, "save" if line.has("flash", "meanwhile") else "rescue")
    else:
        spelled_out = None
    hint = named or (line.affirmed("flash") if at_work else None)
    if spelled_out or hint is None or "backed" in hint.text:
        return spelled_out or hint
    return Cue(line.sentence, "implied", hint.first, hint.last)


def _goes_on(line: Cued, recent: Iterable[Cued]) -> bool:
    """Whether it tells what is done in the minutes that a sentence before gave a battery."""
    if not line.has("save") or line.has("ack", "recover", "later"):
        return False
    return any(
        (source := before.affirmed(*SOURCES))
        and before.sentence.section is line.sentence.section
        and not (is_inside_drive(before, source) or before.has("weak"))
        and (not _speaks_of_hours(before) or line.has("flash"))
        for before in recent
    )


def _speaks_of_hours(line: Cued) -> bool:
    times = (t.quantity for t in line.sentence.tokens if t.kind == "duration" and t.quantity)
    return any(time.unit in ("h", "d") and time.amount() > 2 * 3600 for time in times)


def _saved_to(line: Cued, kind_of_verb: str) -> Cue | None:
    # What is written out once the power is back, or on a flat battery, is no save.
    ends = [cue.first for cue in line.all("restored", "weak") if cue.text != "charged"]
    verbs = [cue for cue in line.all(kind_of_verb) if not cue.denied and not _is_noun(cue)]
    for medium in line.all(*MEDIA):
        has_verb = any(verb.distance(medium) <= 2 * _NEAR for verb in verbs)
        is_early = medium.first < min(ends, default=medium.first + 1)
        if has_verb and is_early and not (medium.denied or _is_awaited(line, medium)):
            return medium
    return None


def _is_noun(verb: Cue) -> bool:
    return verb.text == "copy" and not word_set("durability", "kind_of_copy").isdisjoint(
        verb.before(1)
    )


def _is_awaited(line: Cued, medium: Cue) -> bool:
    """Whether the data reaches the medium in its own time: "until it is written to disk"."""
    before, after = medium.before(_NEAR + 2), medium.after(3)
    restored = line.nearest(medium, "restored", reach=3)
    if "yet" in before or "every" in after or (restored and {"and", ",", ";"}.isdisjoint(after)):
        return True
    if medium.name == "flash":
        return line.has("later")
    return _speaks_of_hours(line) or not {"until", "before", "later"}.isdisjoint(before)


def statements(system: System) -> list[tuple[str, Evidence]]:
    """Return a summary and the evidence of all that the report says about stable storage."""
    found = [
        (f"{row.figures} of memory is marked NV", row.evidence()[1])
        for row in system.of(memory_rows)
        if row.is_nv
    ]
    found += [
        (
            f"storage marked stable: {row['stable'].text}",
            cell_evidence(section, row, "description"),
        )
        for section, row in system.report.rows("storage")
    ]
    return [*_summaries(system), *found]


def _summaries(system: System) -> Iterator[tuple[str, Evidence]]:
    said: dict[Sentence, dict[str, Cue]] = {}
    for wording, cues in (
        ("writes wait in {}", system.of(write_buffers)),
        ("backed by {}", system.of(power_sources)),
        ("outlasts a power failure in {}", system.of(saves)),
        ("drives protect their caches", system.of(protected_drives)),
    ):
        for cue in cues:
            said.setdefault(cue.sentence, {}).setdefault(wording.format(cue.text), cue)
    for sentence, line in system.of(lines).items():
        parts = said.get(sentence, {})
        if sentence.section.key == "stable_storage":
            parts |= {f"no {c.text}": c for c in line.all("nv", *SOURCES) if c.denied}
            parts |= {_TOPICS[cue.name]: cue for cue in line.all(*_TOPICS)}
        if parts or sentence.section.key == "stable_storage":
            marks = (mark for cue in parts.values() for mark in cue.evidence().marks)
            yield "; ".join(parts) or "stable storage statement", sentence.evidence(*marks)
