"""The inventory for people: what the system is, and all that the report says on each topic."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass

from sfsaudit.model.errors import BeyondLimitError
from sfsaudit.model.finding import Evidence
from sfsaudit.prose.sentences import cell_evidence, field_evidence
from sfsaudit.system.access import statement
from sfsaudit.system.inventory.capacities import data_lots
from sfsaudit.system.inventory.equipment import servers
from sfsaudit.system.inventory.named import named_figures
from sfsaudit.system.inventory.ports import transports
from sfsaudit.system.model import System
from sfsaudit.system.observing.observations import Observation, spelled
from sfsaudit.system.stability import durability

_NOUNS = {
    "memory": ("memory", "dimm"),
    "disks": ("drive", "shelf", "group", "pool", "lun", "volume", "capacity"),
    "access": ("filesystem", "mount", "client", "process"),
    "network": ("port", "switch", "adapter", "address", "mtu"),
    "cpu": ("cpu", "vcpu", "core"),
}
# For each kind of table: the cell to show, and the row in a line.
_ROWS = {
    "memory": {"memory": ("total", "{description}: {size} x {instances} = {total}, {nonvolatile}")},
    "disks": {
        "disks": ("qty", "{qty} disks, {usable} usable"),
        "storage": ("qty", "Qty {qty}, protection: {protection}, stable: {stable}"),
    },
    "access": {"testbed": ("targets", "generators {lg_no} mount {targets}")},
    "network": {
        "network": ("ports", "{type}: {ports} ports used"),
        "switches": ("used_ports", "{name}: {used_ports} of {total_ports} ports used"),
    },
    "cpu": {"processing": ("qty", "{qty} x {type}: {description}")},
}
_FIELDS = {
    "disks": ("capacity", "fileset"),
    "access": ("filesystems", "load_generators", "processes", "memory_size"),
}


@dataclass(frozen=True)
class DigestLine:
    summary: str
    evidence: Evidence


def statements(system: System, topic: str) -> list[DigestLine]:
    """Return what the report says on a topic, in reading order."""
    if topic == "stable":
        return [DigestLine(*said) for said in durability.statements(system)]
    found = list(_of_tables(system, topic))
    with suppress(BeyondLimitError):
        found += _of_prose(system, topic)
    return sorted(found, key=lambda said: said.evidence.spans[:1])


def describe_system(system: System) -> list[tuple[str, str]]:
    """Return a label and a line for each part of the system that is known."""
    try:
        return _system(system)
    except BeyondLimitError:
        return []


def _system(system: System) -> list[tuple[str, str]]:
    figures = {name: str(figure.quantity) for name, figure in named_figures(system).items()}
    drives = (
        f"{lot.count} x {lot.size or 'drive'} {lot.media}".strip() for lot in data_lots(system)
    )
    by_type: Counter[str] = Counter()
    for row in system.of(transports):
        by_type[row.part.row["type"].text] += 0 if row.is_admin else row.count
    ports = (f"{count} x {name}" for name, count in by_type.items() if count)
    nonvolatile = figures.get("nv_memory", "0 GiB")
    lines = {
        "Nodes": ", ".join(f"{unit.count} x {unit.name}" for unit in servers(system)),
        "Data drives": ", ".join(drives),
        "Memory": figures.get("memory", "")
        + ("" if nonvolatile == "0 GiB" else f", {nonvolatile} NV"),
        "Capacity": figures.get("exported_capacity", ""),
        "File systems": figures.get("filesystems", ""),
        "Network": ", ".join(ports),
        "Generators": figures.get("load_generators", ""),
    }
    return [(label, line) for label, line in lines.items() if line]


def _of_tables(system: System, topic: str) -> Iterator[DigestLine]:
    for kind, (key, line) in _ROWS.get(topic, {}).items():
        for section, row in system.report.rows(kind):
            cells = {column.key: row[column.key].text or "none" for column in row.columns}
            yield DigestLine(line.format_map(cells), cell_evidence(section, row, key))
    for key in _FIELDS.get(topic, ()):
        for section, field in system.report.fields(key):
            yield DigestLine(f"{field.title}: {field.value.text}", field_evidence(section, field))


def _of_prose(system: System, topic: str) -> Iterator[DigestLine]:
    for figure, one in system.survey.of.items():
        is_of_topic = one.noun in _NOUNS.get(topic, ()) and figure.kind in ("count", "size")
        if (
            is_of_topic
            and one.claim.statement
            and figure.sentence.key not in _FIELDS.get(topic, ())
        ):
            yield DigestLine(_qualified(one), figure.evidence())
    if topic == "access":
        yield from (DigestLine("the statement", said.evidence()) for said in system.of(statement))


def _qualified(one: Observation) -> str:
    claim = one.claim
    if not claim.cues.isdisjoint(("hedged", "denied")):
        return f"{one.stated} (hedged or denied)"
    if one.owner:
        is_named = claim.owners and claim.owners[0].phrase.noun == one.owner
        return f"{one.stated} per {spelled(claim.owners[0].phrase.head if is_named else one.owner)}"
    return f"{one.stated} in total" if "total" in claim.cues else str(one.stated)
