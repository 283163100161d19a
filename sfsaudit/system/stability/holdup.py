"""How long memory is kept without power, and how long it takes to save."""

from collections.abc import Iterator
from dataclasses import dataclass
from decimal import Decimal
from typing import Literal

from sfsaudit.model.bounds import BEFORE
from sfsaudit.model.quantity import Quantity
from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.tokens.phrases import Token
from sfsaudit.prose.vocabulary import lexicon, word_set
from sfsaudit.system.model import System
from sfsaudit.system.stability import durability
from sfsaudit.system.stability.durability import MEDIA, MEMORIES, SOURCES

Role = Literal["hold-up", "save", "shelf"]
# A battery that "lasts five years" is being given its service life.
_SERVICE_LIFE = 180 * 86400
_LONGEST_SAVE = 2 * 3600
_UNITS = {"minute": "min", "hour": "h", "day": "d", "week": "week"}


@dataclass(frozen=True)
class Duration:
    """`source` is battery, capacitor or ups, or empty. `is_floor`: a rule's "required" time."""

    role: Role
    cue: Cue
    length: Quantity
    source: str
    is_floor: bool

    @property
    def is_threshold(self) -> bool:
        """Whether it is the "under 72 hours" at which a battery counts as weak."""
        sentence, at = self.cue.sentence, self.cue.first
        lead = sentence.tokens[sentence.clause(at).start : at]
        is_condition = any(token.stem in word_set("figures", "condition") for token in lead)
        is_said_to_last = "hold" in lexicon("durability", "cues").names(lead)
        return self.length.form == "under" and (is_condition or not is_said_to_last)

    @property
    def figure(self) -> str:
        """The time as printed, without the words of a bound."""
        token = self.cue.sentence.tokens[self.cue.first]
        return token.stem if token.interval else self.cue.text

    @property
    def seconds(self) -> Decimal:
        """The end that matters: the longest that a save takes, the least that power lasts."""
        end = self.length.greatest if self.role == "save" else self.length.least
        return (end or self.length).amount()


def durations(system: System) -> list[Duration]:
    """Return hold-up times, times to save, and times for which flash keeps what was saved."""
    found: list[Duration] = []
    previous = None
    for line in system.of(durability.lines).values():
        sentence = line.sentence
        at_home = sentence.section.key in ("stable_storage", "memory_notes", "memory")
        if at_home or line.has(*SOURCES, "nv"):
            found += _durations(line, previous)
        previous = line
    return found


def is_saved(system: System, hold: Duration) -> bool:
    """Whether the memory that a time is given for is saved, and not merely some other memory."""
    saves, lines = system.of(durability.saves), system.of(durability.lines)
    if hold.seconds < _LONGEST_SAVE or hold.source == "ups":
        return bool(saves)
    # Hours of battery suggest that nothing else keeps the data, so the save must be spelled out.
    line = lines[hold.cue.sentence]
    has_one_memory = sum(row.is_nv for row in system.of(durability.memory_rows)) <= 1
    return any(
        has_one_memory or saved.has("nv") == line.has("nv")
        for saved in system.of(_explicit_saves)
        if saved.sentence.section.key in ("stable_storage", line.sentence.section.key)
    )


def _explicit_saves(system: System) -> list[Cued]:
    """Return one sentence for each section and kind of memory."""
    lines = system.of(durability.lines)
    explicit = (lines[s.sentence] for s in system.of(durability.saves) if s.name != "implied")
    return list({(line.sentence.section.key, line.has("nv")): line for line in explicit}.values())


def _durations(line: Cued, previous: Cued | None) -> Iterator[Duration]:
    for cue, length in _times(line):
        source = _source(line, cue, previous)
        role = _role(line, cue, source, is_long=length.amount() > _LONGEST_SAVE)
        is_service_life = min(way.amount() for way in length.alternatives) > _SERVICE_LIFE
        if role and not (role == "hold-up" and is_service_life):
            yield Duration(
                role, cue, length, source, line.nearest(cue, "floor", reach=3) is not None
            )


def _times(line: Cued) -> Iterator[tuple[Cue, Quantity]]:
    """Yield the grammar's durations, and looser ones: a day, under a week."""
    tokens = line.sentence.tokens
    for at, token in enumerate(tokens):
        if token.kind == "duration" and token.quantity:
            yield Cue(line.sentence, "duration", at, at), token.quantity
    for unit in line.all("time_word"):
        start = unit.first - {")": 4}.get("".join(unit.before(1)), 1)
        if start >= 0 and (number := _number(tokens[start])):
            length = Quantity(Decimal(number), _UNITS[tokens[unit.first].stem])
            cue = Cue(line.sentence, "duration", start, unit.last)
            said = (" ".join(cue.before(reach)) for reach in (3, 2, 1))
            bound = next((BEFORE[words] for words in said if words in BEFORE), None)
            yield cue, length.bounded(bound) if bound else length


def _number(token: Token) -> int | None:
    return 1 if token.stem in ("a", "an") else token.whole


def _source(line: Cued, duration: Cue, previous: Cued | None) -> str:
    """Name what supplies the power; `drive` stands for a drive's own capacitors."""
    own = [cue for cue in line.all(*SOURCES) if not cue.denied]
    if own:
        before = [cue for cue in own if cue.first < duration.first]
        source = min(before or own, key=duration.distance)
        return "drive" if durability.is_inside_drive(line, source) else source.name
    refers_back = line.sentence.tokens[0].stem in ("it", "its", "they", "their", "this", "these")
    if previous and (refers_back or duration.before(2)[:1] == ["time"]) and not line.has(*MEDIA):
        inherited = previous.affirmed(*SOURCES)
        if inherited:
            return "drive" if durability.is_inside_drive(previous, inherited) else inherited.name
    return ""


def _role(line: Cued, duration: Cue, source: str, is_long: bool) -> Role | None:
    if source == "drive" or _is_period(line, duration):
        return None
    verbs = [cue for cue in line.all("hold", "takes") if 0 < duration.first - cue.last <= 8]
    if (verbs and verbs[-1].name == "takes") or _follows_in(duration):
        is_save = line.nearest(duration, "save") and not line.has("recover", "restored", "later")
        return "save" if is_save and (source or line.has("outage", "flash")) else None
    if source:
        return "hold-up" if line.has(*SOURCES, "hold") else None
    # With no battery named, only hours of keeping something count, and not those of a trial.
    if not line.has("hold") or line.has("trial") or not (is_long or line.has("nv")):
        return None
    keeper = line.nearest(duration, *MEMORIES, "flash", "drive", reach=20)
    if is_long and (line.has("unpowered") or (keeper and keeper.name in MEDIA)):
        return "shelf" if line.has("outage") else None
    return (
        "hold-up"
        if line.has("outage") or (is_long and (keeper or line.has("write", "hold_time")))
        else None
    )


def _is_period(line: Cued, duration: Cue) -> bool:
    """Whether the nearest verb makes it an interval, a time to recharge or the like."""
    tokens = line.sentence.tokens
    is_frequency = duration.text.startswith(("a ", "an ")) and duration.before(1) in (
        ["twice"],
        ["time"],
    )
    if is_frequency or (duration.after(1) == ["each"] and duration.before(1) == ["of"]):
        return True
    for cue in reversed(line.all("period", "hold")):
        between = [token.text for token in tokens[cue.last + 1 : duration.first]]
        if cue.last < duration.first and len(between) < 7 and ";" not in between:
            if cue.name == "period":
                return _is_interval(cue.text.lower(), between)
            break
    reach = 2 if duration.after(1) in (["to"], ["of"], ["-"]) else 1
    after = (cue for cue in line.all("period") if 0 < cue.first - duration.last <= reach)
    return any(cue.text.lower() not in ("after", "per", "once") for cue in after)


def _is_interval(verb: str, between: list[str]) -> bool:
    """Phrases like "tested for 48 hours" and "once charged, 48 hours" give a hold-up after all."""
    if verb.startswith("rechar") or (verb.startswith("charg") and between == ["for"]):
        return True
    return between[-1:] not in (["for"], [","])


def _follows_in(duration: Cue) -> bool:
    """Whether it says "in 40 s" or "in less than 40 s"."""
    before = duration.before(1 if duration.sentence.tokens[duration.first].interval else 3)
    return "in" in before and not {"excess", "for"} & set(before)
