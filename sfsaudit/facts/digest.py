"""The inventory for people: what the system is, and all that the report says on each topic."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress

from sfsaudit.facts import durability
from sfsaudit.facts.access import statement
from sfsaudit.facts.amounts import amounts
from sfsaudit.facts.claims import Claim, claims
from sfsaudit.facts.drives import data_lots
from sfsaudit.facts.figures import named_figures
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.ports import transports
from sfsaudit.facts.units import servers
from sfsaudit.model.errors import BeyondLimitError
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import frozen
from sfsaudit.prose.sentences import cell_evidence, field_evidence

_KINDS = {
    "memory": ("memory",),
    "disks": ("drive", "shelf", "group", "pool", "lun", "volume", "capacity"),
    "access": ("filesystem", "share", "mount", "client", "process"),
    "network": ("port", "switch", "adapter", "path"),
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


@frozen
class Statement:
    summary: str
    evidence: Evidence


def statements(facts: Facts, topic: str) -> list[Statement]:
    """Return what the report says on a topic, in reading order."""
    if topic == "stable":
        return [Statement(*said) for said in durability.statements(facts)]
    found = list(_of_tables(facts, topic))
    with suppress(BeyondLimitError):
        found += _of_prose(facts, topic)
    return sorted(found, key=lambda said: said.evidence.spans[:1])


def describe_system(facts: Facts) -> list[tuple[str, str]]:
    """Return a label and a line for each part of the system that is known."""
    try:
        return _system(facts)
    except BeyondLimitError:
        return []


def _system(facts: Facts) -> list[tuple[str, str]]:
    figures = {name: str(figure.quantity) for name, figure in named_figures(facts).items()}
    drives = (
        f"{lot.count} x {lot.size or 'drive'} {lot.media}".strip() for lot in data_lots(facts)
    )
    by_type: Counter[str] = Counter()
    for row in facts.of(transports):
        by_type[row.row["type"].text] += 0 if row.is_admin else row.count
    ports = (f"{count} x {name}" for name, count in by_type.items() if count)
    nonvolatile = figures.get("nv_memory", "0 GiB")
    lines = {
        "Nodes": ", ".join(f"{unit.count} x {unit.name}" for unit in servers(facts)),
        "Data drives": ", ".join(drives),
        "Memory": figures.get("memory", "")
        + ("" if nonvolatile == "0 GiB" else f", {nonvolatile} NV"),
        "Capacity": figures.get("exported_capacity", ""),
        "File systems": figures.get("filesystems", ""),
        "Network": ", ".join(ports),
        "Generators": figures.get("load_generators", ""),
    }
    return [(label, line) for label, line in lines.items() if line]


def _of_tables(facts: Facts, topic: str) -> Iterator[Statement]:
    for kind, (key, line) in _ROWS.get(topic, {}).items():
        for section, row in facts.report.rows(kind):
            cells = {column.key: row[column.key].text or "none" for column in row.columns}
            yield Statement(line.format_map(cells), cell_evidence(section, row, key))
    for key in _FIELDS.get(topic, ()):
        for section, field in facts.report.fields(key):
            yield Statement(f"{field.title}: {field.value.text}", field_evidence(section, field))


def _of_prose(facts: Facts, topic: str) -> Iterator[Statement]:
    sized = {amount.claim: amount for amount in facts.of(amounts)} if topic == "memory" else {}
    for claim, amount in sized.items():
        yield Statement(_qualified(claim, str(amount)), amount.evidence)
    for kind in _KINDS.get(topic, ()):
        for claim in facts.of(claims).get(kind, ()):
            if claim not in sized and (claim.count or claim.mention.size or claim.mention.parts):
                yield Statement(_qualified(claim, claim.mention.text), claim.evidence())
    if topic == "access":
        yield from (Statement("the statement", said.evidence()) for said in facts.of(statement))


def _qualified(claim: Claim, what: str) -> str:
    if claim.supposed:
        return f"{what} (hedged or denied, so not compared)"
    if claim.scope == "each" and claim.owner:
        return f"{what} per {claim.owner.noun or claim.owner.text}"
    return f"{what} in total" if claim.scope == "total" else what
