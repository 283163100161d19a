"""What the report says about stable storage: where writes wait, and what keeps them there."""

from collections.abc import Iterator
from dataclasses import dataclass

from sfsaudit.facts.cues import Cue, Cued
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.sentences import Sentence, cell_evidence
from sfsaudit.model.finding import Evidence
from sfsaudit.model.report import Row, Section

SOURCES = ("battery", "capacitor", "ups")
MEMORIES = ("nv", "dram", "cache")
MEDIA = ("drive", "flash", "medium")
_HOME = ("stable_storage", "memory_notes", "memory")
_TOPICS = {"recover": "recovery", "repeated": "repeated power failures"}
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
        return f"{self.row['size'].text} x {self.row['instances'].text}"

    def evidence(self) -> tuple[Evidence, Evidence]:
        flag = "marked non-volatile" if self.is_nv else "marked volatile"
        return (
            cell_evidence(self.section, self.row, "nonvolatile", flag),
            cell_evidence(self.section, self.row, "description"),
        )


def lines(facts: Facts) -> dict[Sentence, Cued]:
    """Return each sentence with its terms, those of the Stable Storage section first."""
    ordered = sorted(facts.sentences, key=lambda s: s.section.key != "stable_storage")
    return {sentence: Cued(sentence, "durability") for sentence in ordered}


def tested_lines(facts: Facts) -> list[Cued]:
    """Return those that describe the tested system, as the product's description need not."""
    return [
        line
        for sentence, line in facts.of(lines).items()
        if line.cues and sentence.section.key not in ("product", "other_report_notes")
    ]


def statement(facts: Facts) -> list[Cued]:
    """Return the sentences of the Stable Storage section."""
    return [line for s, line in facts.of(lines).items() if s.section.key == "stable_storage"]


def lines_by_row(facts: Facts) -> dict[int, list[Cued]]:
    """Return the sentences of each table row, by the row's `id`."""
    found: dict[int, list[Cued]] = {}
    for sentence, line in facts.of(lines).items():
        if sentence.row:
            found.setdefault(id(sentence.row), []).append(line)
    return found


def memory_rows(facts: Facts) -> list[MemoryRow]:
    by_row = facts.of(lines_by_row)
    return [
        MemoryRow(section, row, tuple(by_row.get(id(row), ())))
        for section, row in facts.report.rows("memory")
    ]


def has_nv_row(facts: Facts) -> bool:
    return any(row.is_nv for row in facts.of(memory_rows))


def power_sources(facts: Facts) -> list[Cue]:
    """Return each mention of a battery, capacitor or UPS in use, but not those inside drives."""
    return [
        cue
        for line in facts.of(tested_lines)
        for cue in line.all(*SOURCES)
        if not cue.denied and not is_inside_drive(line, cue)
    ]


def protected_drives(facts: Facts) -> list[Cue]:
    """Return each statement that drives protect their own caches."""
    return [
        cue
        for line in facts.of(lines).values()
        for cue in line.all("plp", "capacitor")
        if not cue.denied and (cue.name == "plp" or is_inside_drive(line, cue))
    ]


def is_inside_drive(line: Cued, cue: Cue) -> bool:
    """Whether a capacitor or a cache is a drive's own, or is itself made of drives."""
    if cue.name in ("battery", "ups"):
        return False
    if cue.name == "capacitor" and (line.has("nv") or "super" in cue.text.lower()):
        return not line.has(*MEMORIES) and line.has("drive") and not line.has("flash")
    if line.has("plp") and not line.affirmed("battery", "ups", "nv"):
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
    return len(between) < _NEAR and apart.isdisjoint(token.stem for token in between)


def write_buffers(facts: Facts) -> list[Cue]:
    """Return each mention of memory in which acknowledged writes wait."""
    return [cue for line in facts.of(tested_lines) if (cue := _write_buffer(line))]


def _write_buffer(line: Cued) -> Cue | None:
    sentence = line.sentence
    if sentence.origin not in ("prose", "bom") or not line.has(*MEMORIES):
        return None
    held = [c for c in line.all(*MEMORIES) if not c.denied and not is_inside_drive(line, c)]
    if named := next((cue for cue in held if cue.name == "nv"), None):
        return None if line.has("read_cache") and not line.affirmed("write") else named
    if line.has("read_cache") or (line.has("client") and not line.has("ack")):
        return None
    for cue in held:
        source = line.nearest(cue, *SOURCES)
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
    if ack.denied and not {"until", "before", "unless"} & set(words[ack.last : memory.first]):
        return False
    if {"read", "unstable"} & set(memory.before(2 * _NEAR)) or memory.before(1) == ["client"]:
        return False
    later = {"later", "afterward", "subsequently", "background", "asynchronously", "lazily"}
    return not line.affirmed(*MEDIA) or not later.isdisjoint(words)


def saves(facts: Facts) -> list[Cue]:
    """Return each statement that memory is saved to flash or disk when the power fails."""
    return [cue for line in facts.of(lines).values() if (cue := _save(line))]


def _save(line: Cued) -> Cue | None:
    if named := line.affirmed("self_saving"):
        return named
    source = line.affirmed(*SOURCES)
    if source and is_inside_drive(line, source):
        return None
    if source and (ending := line.affirmed("shutdown", "generator")):
        return ending
    if not source and not (line.has("outage") and line.has(*MEMORIES)):
        return None
    # What is written out once the power is back, or on a flat battery, is no save.
    end = min(
        (cue.first for cue in line.all("restored", "weak")), default=len(line.sentence.tokens)
    )
    media = [cue for cue in line.all(*MEDIA) if cue.first < end and not cue.denied]
    for medium in media:
        verb = line.nearest(medium, "save")
        if verb and not verb.denied and not _is_awaited(medium):
            return medium
    return next((cue for cue in media if source and cue.name == "flash"), None)


def _is_awaited(medium: Cue) -> bool:
    """Whether it says "not yet written to disk" or "until it is written to disk"."""
    before = medium.before(_NEAR + 2)
    return "yet" in before or (
        medium.name != "flash" and not {"until", "before", "later"}.isdisjoint(before)
    )


def statements(facts: Facts) -> list[tuple[str, Evidence]]:
    """Return a summary and the evidence of all that the report says about stable storage."""
    found = [
        (f"{row.figures} of memory is marked NV", row.evidence()[1])
        for row in facts.of(memory_rows)
        if row.is_nv
    ]
    found += [
        (
            f"storage marked stable: {row['stable'].text}",
            cell_evidence(section, row, "description"),
        )
        for section, row in facts.report.rows("storage")
    ]
    return [*_summaries(facts), *found]


def _summaries(facts: Facts) -> Iterator[tuple[str, Evidence]]:
    said: dict[Sentence, dict[str, Cue]] = {}
    for wording, cues in (
        ("writes wait in {}", facts.of(write_buffers)),
        ("backed by {}", facts.of(power_sources)),
        ("outlasts a power failure in {}", facts.of(saves)),
        ("drives protect their caches", facts.of(protected_drives)),
    ):
        for cue in cues:
            said.setdefault(cue.sentence, {}).setdefault(wording.format(cue.text), cue)
    for sentence, line in facts.of(lines).items():
        parts = said.get(sentence, {})
        if sentence.section.key == "stable_storage":
            parts |= {f"no {c.text}": c for c in line.all("nv", *SOURCES) if c.denied}
            parts |= {_TOPICS[cue.name]: cue for cue in line.all(*_TOPICS)}
        if parts or sentence.section.key == "stable_storage":
            marks = (mark for cue in parts.values() for mark in cue.evidence().marks)
            yield "; ".join(parts) or "stable storage statement", sentence.evidence(*marks)
