"""The tested system as a tree: each item of the bills of materials, with all that is said of it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from sfsaudit.model.finding import Evidence
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.system.model import System
from sfsaudit.system.observing.observations import Observation, named, spelled
from sfsaudit.system.observing.parts import MACHINES, Part
from sfsaudit.system.observing.survey import Survey
from sfsaudit.system.observing.workings import number

_GROUPS = ("Storage", "Drives", "Network", "Load generators", "Other items")
_BILLS = ("bom", "test_bom")
_FITTINGS = {"processing": "Processors", "memory": "Memory"}
_PLACED = {"network": "Network", "switches": "Network", "disks": "Drives", "storage": "Drives"}
_NAMING = ("model", "name", "type", "description")
_OF_A_PART = ("count", "size", "speed", "clock", "rpm", "layout", "raid")
_OF_EACH = ("per", "near", "each")
_LONGEST_NAME = 48


@dataclass(frozen=True)
class Branch:
    """`remark` is worked out from the report, where the `label` is printed in it."""

    label: str
    evidence: Evidence | None = None
    remark: str = ""
    branches: tuple["Branch", ...] = ()


def tree_of(system: System) -> list[Branch]:
    survey = system.survey
    fitted: dict[Part | None, list[Part]] = {}
    for part in (part for part in survey.held if part.table in _FITTINGS):
        fitted.setdefault(_machine_of(part, survey), []).append(part)
    groups: dict[str, list[Branch]] = {name: [] for name in _GROUPS}
    for part in survey.held:
        if part.table in _BILLS:
            inside = (_fitting(one, part, survey) for one in fitted.get(part, ()))
            groups[_group_of(part)].append(_branch(part, survey, *inside))
        elif part.table in _PLACED:
            groups[_PLACED[part.table]].append(_branch(part, survey))
    for part in fitted.get(None, ()):
        groups.setdefault(_FITTINGS[part.table], []).append(_branch(part, survey))
    return [Branch(name, branches=tuple(found)) for name, found in groups.items() if found]


def _group_of(part: Part) -> str:
    if part.noun in ("switch", "adapter", "cable", "port"):
        return "Network"
    if part.noun in ("drive", "pack", "shelf"):
        return "Drives"
    if part.noun == "client" or not part.tags.isdisjoint(("client", "prime")):
        return "Load generators"
    return "Storage" if part.noun in MACHINES else "Other items"


def _machine_of(part: Part, survey: Survey) -> Part | None:
    """A row is hung under a machine only if its words fit that one alone."""
    machines = survey.machines.of(row.claim)[0] if (row := survey.rows.get(part)) else ()
    return machines[0] if len(machines) == 1 else None


def _fitting(part: Part, machine: Part, survey: Survey) -> Branch:
    branch, holders = _branch(part, survey), survey.rows.get(machine)
    count, among = survey.rows[part].count, holders.count if holders else 0
    is_even = among > 1 and count and not count % among
    return (
        replace(branch, remark=f"{count} / {among} = {count // among} each") if is_even else branch
    )


def _branch(part: Part, survey: Survey, *inside: Branch) -> Branch:
    row, counted = part.row, survey.rows.get(part)
    naming = _NAMING[::-1] if part.table == "processing" else _NAMING
    key = next((key for key in naming if row[key].text), row.columns[0].key)
    name = " ".join(dict.fromkeys(filter(None, (row[key].text, row["type"].text))))
    name = name if len(name) <= _LONGEST_NAME else f"{name[:_LONGEST_NAME].rstrip()}…"
    evidence = counted.claim.figure.evidence() if counted else cell_evidence(part.section, row, key)
    if counted:
        count = counted.stated.value
        name = (
            f"{named(count, 'port')}: {name}"
            if counted.noun == "port"
            else f"{number(count)} x {name}"
        )
    said = {one.label: one for one in _said(part, survey, counted)}
    remark = part.section.title * (part.table in _PLACED)
    return Branch(name, evidence, remark, (*said.values(), *inside))


def _said(part: Part, survey: Survey, counted: Observation | None) -> Iterator[Branch]:
    for one in survey.held[part]:
        claim, figure = one.claim, one.claim.figure
        if one is counted or one.kind not in _OF_A_PART or "hedged" in claim.cues:
            continue
        label = figure.text
        if claim.is_typed:
            label = f"{figure.sentence.place.rpartition(', ')[2]}: {label}"
        elif claim.statement and claim.how == "named":
            end = figure.sentence.tokens[max(claim.statement.phrase.end - 1, figure.at)].end
            label = figure.sentence.text.text[figure.start : max(end, figure.end)]
        if one.kind == "count" and label == figure.text and "attribute" not in claim.cues:
            continue  # of something that the words do not name
        owner = next((owner for owner in claim.owners[:1] if owner.cue in _OF_EACH), None)
        if one.kind == "count" and owner and owner.phrase.head[:1].isalpha():
            label += f" for each {spelled('cpu' if claim.owner == 'cpu' else owner.phrase.head)}"
        is_in_each = (
            counted and part.table in _BILLS and one.count == one.stated.value * counted.count
        )
        is_more = one.kind == "count" and one.count > one.stated.value and (owner or is_in_each)
        yield Branch(label, figure.evidence(), f"{one.count} in all" if is_more else "")
