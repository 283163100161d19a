"""The run rules' questions on stable storage: which apply, and which sentence answers each."""

from collections.abc import Iterable
from dataclasses import dataclass

from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.system.model import System
from sfsaudit.system.stability import durability
from sfsaudit.system.stability.durability import MEDIA, MEMORIES
from sfsaudit.system.stability.holdup import durations


@dataclass(frozen=True)
class Requirement:
    """`raised_by` is what makes the question apply, where it does not apply to every report."""

    applies: bool
    answer: Cue | None
    raised_by: Cue | None = None

    @property
    def is_open(self) -> bool:
        return self.applies and self.answer is None


def questions(system: System) -> dict[str, Requirement]:
    """Return them by key: ups, where, recovery, life, repeated and sla."""
    notes = _notes(system)
    sources = system.of(durability.power_sources)
    buffer = _first(system.of(durability.write_buffers))
    cached = buffer is not None or durability.has_nv_row(system)
    ups = _first(cue for cue in sources if cue.name == "ups")
    source = _first(cue for cue in sources if cue.name != "capacitor") or _first(sources)
    cloud = _cloud(system)
    return {
        "ups": Requirement(cached and ups is not None and cloud is None, _ups_rating(system), ups),
        "where": Requirement(True, _place(system)),
        "recovery": Requirement(
            cached and cloud is None, _said(notes, "recover", "restored"), buffer
        ),
        "life": Requirement(cached and source is not None and cloud is None, _life(system), source),
        "repeated": Requirement(cached and cloud is None, _said(notes, "repeated", "weak"), source),
        "sla": Requirement(cloud is not None, _said(notes, "sla"), cloud),
    }


def _first(cues: Iterable[Cue | None]) -> Cue | None:
    return next(filter(None, cues), None)


def _notes(system: System) -> list[Cued]:
    """Return the statement, and other notes that speak of power or of protected memory."""
    return [
        line
        for line in system.of(durability.tested_lines)
        if line.sentence.section.key in ("stable_storage", "memory_notes", "sla_notes")
        or (line.sentence.origin == "prose" and line.has("outage", "nv", *durability.SOURCES))
    ]


def _said(lines: list[Cued], *names: str) -> Cue | None:
    return _first(cue for name in names for line in lines for cue in line.all(name))


def _place(system: System) -> Cue | None:
    statement = system.of(durability.statement)
    telling = [line for line in statement if line.has("ack")]
    telling += [line for line in statement if line.has("write", "save", "hold", "sla", "plp")]
    return _first(line.affirmed(*MEMORIES, *MEDIA, "storage") for line in telling) or _first(
        line.affirmed("nv", "drive", "flash", "cache") for line in statement
    )


def _life(system: System) -> Cue | None:
    stated = _first(d.cue for d in system.of(durations) if d.role == "hold-up")
    saves, lines = system.of(durability.saves), system.of(durability.lines)
    saving = (lines[save.sentence] for save in saves)
    sized = _first(line.affirmed("enough") for line in saving if not line.has("weak"))
    sources = (lines[source.sentence] for source in system.of(durability.power_sources))
    in_words = _first(line.affirmed("time_word") for line in sources if not line.has("period"))
    # A save stands in for a figure only if the table owns to the memory that is saved, and that
    # memory has its own power: a UPS is sized by whoever installs it.
    rows = system.of(durability.memory_rows)
    is_self_contained = any(row.is_nv and not row.says("ups") for row in rows)
    kept = _first(d.cue for d in system.of(durations) if d.role == "shelf") or _first(saves)
    return stated or in_words or sized or (kept if is_self_contained else None)


def _ups_rating(system: System) -> Cue | None:
    return _first(
        Cue(sentence, "rating", at, at)
        for sentence in system.sentences
        for at, token in sentence.phrases
        if token.kind == "measure" and token.stem.endswith("va")
    )


def _cloud(system: System) -> Cue | None:
    if system.report.generation == "2008":
        return None
    return _first(
        line.affirmed("cloud")
        for line in system.of(durability.tested_lines)
        if line.sentence.section.key in ("stable_storage", "storage", "bom")
    )
