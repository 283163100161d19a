"""A fileset that covers little of the spinning disks, or fits in memory, is worth a glance."""

from collections.abc import Iterator

from sfsaudit.checks.arithmetic import addition, plain
from sfsaudit.checks.bases import proviso
from sfsaudit.checks.disks.room import drive_terms
from sfsaudit.checks.ends import at_both_ends
from sfsaudit.model.finding import Evidence, Failed, Mark, NotApplicable, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Base, Quantity
from sfsaudit.model.rule import Rule
from sfsaudit.system.inventory.capacities import Size, data_lots, fileset, raw_bytes
from sfsaudit.system.inventory.memory import storage_banks
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    if size := fileset(system) or _estimate(system, rule):
        said = size.evidence
        yield at_both_ends(size.quantity, lambda end: _coverage(system, Size(end, said), rule))
        yield at_both_ends(size.quantity, lambda end: _memory(system, Size(end, said)))
    else:
        yield Unchecked("the size of the fileset is not known")


def _estimate(system: System, rule: Rule) -> Size | None:
    """Later generations print no fileset, but it follows from the load."""
    name, cell = f"gib_{system.report.workload}", system.report.headline.value
    if name not in rule.thresholds or not (result := system.report.headline.result):
        return None
    evidence = Evidence("Headline", cell, (Mark(0, len(cell.text), f"x {rule.number(name)} GiB"),))
    return Size(Quantity(round(result * rule.number(name), 0), "GiB"), evidence)


def _coverage(system: System, size: Size, rule: Rule) -> Outcome:
    lots = data_lots(system)
    if any(lot.media == "flash" for lot in lots):
        return NotApplicable("the data is at least partly on flash")
    if not (raw := raw_bytes(lots)) or not all(lot.media for lot in lots):
        return Unchecked("the size or the kind of the data drives is not known")
    percent = size.quantity.amount(Base.BINARY) * 100 / (raw_bytes(lots, Base.BINARY) or raw)
    working = f"{size.quantity} / ({drive_terms(lots)}) = {plain(percent, 0)}%"
    evidence = (size.evidence, *lots[0].evidence)
    if percent >= rule.number("least_percent"):
        return Passed(working, evidence)
    return Failed(
        subject="short stroking",
        message=f"the fileset of {size.quantity} covers {plain(percent, 0)}% "
        "of the capacity of the spinning disks",
        working=working,
        evidence=evidence,
        values=(str(size.quantity), *sorted(str(lot.count) for lot in lots)),
    )


def _memory(system: System, size: Size) -> Outcome:
    rows = [
        row
        for row in storage_banks(system)
        if not row.is_virtual
        and ("flash" not in row.part.tags or (row.is_nonvolatile and "nv" in row.part.mentions))
    ]
    if not rows or system.report.is_damaged("memory"):
        return Unchecked("the storage's memory is not known")
    memory = sum(row.total for row in rows)
    held = f"the storage's {plain(memory)} GiB of memory"
    evidence = (size.evidence, *(row.evidence("total", "memory") for row in rows[:4]))
    if size.quantity.amount(Base.BINARY) > memory * 2**30:
        in_any_base = size.quantity.amount() > memory * 2**30
        base = "" if in_any_base else proviso((size.quantity, Base.BINARY))
        return Passed(f"the fileset of {size.quantity} exceeds {held}{base}", evidence)
    return Failed(
        subject="fits in memory",
        message=f"the fileset of {size.quantity} fits in {held}",
        working=f"{size.quantity} <= {addition(row.total for row in rows)} GiB",
        evidence=evidence,
        values=(str(size.quantity), *sorted(str(row.total) for row in rows)),
    )
