"""No setting that acknowledges writes early goes unexplained."""

from collections.abc import Iterator

from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.prose.cues import Cue
from sfsaudit.system.model import System
from sfsaudit.system.stability import durability
from sfsaudit.system.stability.write_settings import Setting, write_settings

_RISKS = {
    "async": "lets the server reply before a write is stable",
    "sync": "lets a write be acknowledged before it is stable",
    "barrier": "stops the file system from flushing the drives' caches",
    "drive-cache": "leaves acknowledged writes in the drives' caches",
    "write-back": "leaves acknowledged writes in a cache",
    "mirror": "leaves acknowledged writes on one controller alone",
    "early-reply": "means that a write is acknowledged before it is stable",
}
_SECTIONS = (
    *("tuning", "tuning_notes", "hardware_tuning", "hardware_tuning_notes"),
    *("software_tuning", "software_tuning_notes", "stable_storage"),
)


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    by_kind: dict[str, list[Setting]] = {}
    for setting in system.of(write_settings):
        by_kind.setdefault(setting.kind, []).append(setting)
    outcomes = [_outcome(system, kind, settings) for kind, settings in by_kind.items()]
    if system.report.is_damaged(*_SECTIONS):
        yield from (outcome for outcome in outcomes if isinstance(outcome, Failed))
        yield Unchecked("a tuning section or the Stable Storage section was not read in full")
    elif outcomes:
        yield from outcomes
    elif rows := sum(1 for _ in system.report.rows("tuning")):
        yield Passed(f"tuning rows read: {rows}; none is known to acknowledge writes early")
    else:
        yield Unchecked("the report lists no tuning")


def _outcome(system: System, kind: str, settings: list[Setting]) -> Outcome:
    risky = sorted((s for s in settings if s.is_risky), key=lambda s: not s.is_certain)
    safe = [setting for setting in settings if not setting.is_risky]
    if not risky:
        return Passed(f'"{safe[0].text}" is set safely or ruled out', (safe[0].evidence,))
    reason = next((s.reason for s in risky if s.reason), None)
    if reason := reason or (None if safe else _protection(system, kind)):
        working = f'"{risky[0].text}" is explained by {reason.text}'
        return Passed(working, (risky[0].evidence, reason.evidence("explains it")))
    contrary = f"; {safe[0].evidence.section} says otherwise" if safe else ""
    return Failed(
        subject=kind,
        message=f'"{risky[0].text}" {_RISKS[kind]}, '
        f"and the report does not say why that is safe{contrary}",
        working="no battery, NVRAM or power-loss protection is given as the reason",
        evidence=tuple(setting.evidence for setting in (*risky[:3], *safe[:1])),
        ceiling="warning" if any(setting.is_certain for setting in risky) else "note",
        cause="early reply" if kind in ("async", "sync", "early-reply") else "",
    )


def _protection(system: System, kind: str) -> Cue | None:
    """Return what makes a cache safe, wherever the report says it."""
    found: list[Cue] = []
    if kind == "drive-cache":
        found += system.of(durability.protected_drives)
        found += [cue for cue in system.of(durability.power_sources) if cue.name == "ups"]
    if kind in ("write-back", "early-reply"):
        found += [*system.of(durability.power_sources), *system.of(durability.write_buffers)]
    return next(iter(found), None)
