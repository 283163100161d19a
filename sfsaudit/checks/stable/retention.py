"""A stated hold-up time is long enough: for the outage, or for saving the cache."""

from collections.abc import Iterator
from itertools import pairwise

from sfsaudit.model.finding import Failed, NotApplicable, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Interval
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System
from sfsaudit.system.stability import durability
from sfsaudit.system.stability.holdup import Duration, durations, is_saved


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    if system.report.is_damaged("stable_storage", "memory_notes"):
        yield Unchecked("the Stable Storage section or the memory notes were not read in full")
        return
    hours, stated = int(rule.number("hours")), system.of(durations)
    shelved = [_lasts(kept, hours) for kept in stated if kept.role == "shelf"]
    if not (system.of(durability.write_buffers) or durability.has_nv_row(system)):
        yield from shelved or [NotApplicable("no memory is said to hold acknowledged writes")]
        return
    holds = [
        duration
        for duration in stated
        if duration.role == "hold-up"
        and not (duration.is_threshold and duration.seconds >= hours * 3600)
    ]
    # A UPS in front of a battery need not last.
    deciding = [hold for hold in holds if hold.source != "ups"] or holds
    outcomes = [_lasts(hold, hours) for hold in deciding if not is_saved(system, hold)]
    if system.of(durability.saves):
        outcomes.append(_saved(system, holds))
    outcomes += shelved
    if failure := next((outcome for outcome in outcomes if isinstance(outcome, Failed)), None):
        yield failure
    elif outcomes:
        yield from outcomes
        yield from _disagreement(system, holds)
    else:
        yield Unchecked("no hold-up time is stated, and no save to flash or disk")


def _lasts(hold: Duration, hours: int) -> Outcome:
    text, evidence = hold.cue.text, (hold.cue.evidence("kept without power"),)
    length, needed = hold.length, hours * 3600
    may_last = length.ends.high * length.scale() >= needed
    if length.least and hold.seconds >= needed:
        return Passed(f"{text} >= {hours} hours", evidence)
    if may_last and length.form == "either":
        return Unchecked(f'"{text}" may be {length}', evidence)
    if may_last and not length.least:
        return Unchecked(f'"{text}" does not say how long writes are kept at least', evidence)
    unsaved = (
        "" if hold.role == "shelf" else ", and no save of that memory to flash or disk is described"
    )
    return Failed(
        subject="hold-up time",
        message=f"acknowledged writes are kept for {text} without power, "
        f"where {hours} hours are expected{unsaved}",
        working=f"{length.least if may_last else text} < {hours} hours",
        evidence=evidence,
        values=(hold.figure,),
    )


def _saved(system: System, holds: list[Duration]) -> Outcome:
    save = system.of(durability.saves)[0]
    times = [duration for duration in system.of(durations) if duration.role == "save"]
    if holds and times:
        hold, time = max(holds, key=lambda d: d.seconds), min(times, key=lambda d: d.seconds)
        is_settled = "either" not in (hold.length.form, time.length.form)
        if hold.seconds < time.seconds and not is_settled:
            return Unchecked(f"the save takes {time.length}, and power lasts {hold.length}")
        if hold.seconds < time.seconds:
            return Failed(
                subject="time to save",
                message=f"saving the cache takes {time.cue.text}, "
                f"but its backup power lasts {hold.cue.text}",
                working=f"{hold.cue.text} < {time.cue.text}",
                evidence=(hold.cue.evidence("hold-up"), time.cue.evidence("time to save")),
                values=(hold.figure, time.figure),
            )
    return Passed(f"the cache outlasts a power failure in {save.text}", (save.evidence("saved"),))


def _span(hold: Duration) -> Interval:
    """A battery that lasts "up to" some time is being given that life."""
    length = hold.length
    ends = Interval.exactly(length.value) if length.form == "at most" else length.ends
    return ends * length.scale()


def _disagreement(system: System, holds: list[Duration]) -> Iterator[Outcome]:
    """Fail where two sections give the one battery different lives."""
    if sum(row.is_nv for row in system.of(durability.memory_rows)) != 1:
        return
    by_section: dict[str, list[Duration]] = {}
    for hold in holds:
        if hold.source == "battery" and not hold.is_floor:
            by_section.setdefault(hold.cue.sentence.section.key, []).append(hold)
    for these, those in pairwise(by_section.values()):
        if not any(_span(this).meets(_span(that)) for this in these for that in those):
            one, other = these[0].cue, those[0].cue
            yield Failed(
                subject="two hold-up times",
                message=f"the battery lasts {one.text} in {one.sentence.section.title}, "
                f"but {other.text} in {other.sentence.section.title}",
                working=f"{one.text} is not {other.text}",
                evidence=(one.evidence("hold-up"), other.evidence("hold-up")),
                values=(these[0].figure, those[0].figure),
            )
            return
