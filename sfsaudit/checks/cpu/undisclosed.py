"""Every controller or node in the data path has a processing row."""

from collections.abc import Iterator

from sfsaudit.checks.arithmetic import counted
from sfsaudit.checks.outcomes import for_each
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.inventory.equipment import Family, families
from sfsaudit.system.inventory.memory import banks
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    machines = families(system)
    listed = [one for part, one in system.survey.rows.items() if part.table == "processing"]
    rows = [row for row in listed if row.tags.isdisjoint(("client", "prime"))] or listed
    if system.report.is_damaged("processing", "bom") or not machines or not rows:
        yield Unchecked("no controller or node could be paired with the processing table")
        return
    # The 2008 table has no Location, so a row may belong to a machine that it does not name.
    names = {word for family in machines for word in family.telling_words}
    nameless = (row for row in rows if row.noun != "accelerator" and not row.words & names)

    def disclosure(family: Family) -> Iterator[Outcome]:
        naming = (row for row in rows if row.words & family.telling_words)
        if row := next(naming, None) or next(nameless, None):
            working = f"{family}: {counted(row.count, 'processing element')} listed"
            yield Passed(working, family.evidence + row.stated.evidence("listed"))
        else:
            yield _missing(system, family)

    yield from for_each(machines, disclosure)


def _missing(system: System, family: Family) -> Outcome:
    first, name = family.units[0], family.telling_words - word_set("inventory", "any_memory")
    others = {unit.head for one in families(system) for unit in one.units} - {first.head, *name}
    rows = (bank for bank in system.of(banks) if not bank.is_client_side)
    own = (bank for bank in rows if bank.part.words & name and not bank.part.words & others)
    if not (memory := next(own, None)) and first.noun != "node":
        reason = f"{family} has no processing row, and may have no processors"
        return Unchecked(reason, family.evidence)
    its_memory = (memory.evidence("description", "its memory"),) if memory else ()
    where = "the bill of materials and the memory table" if memory else "the bill of materials"
    return Failed(
        subject=first.head,
        message=f"{family} is in {where}, but has no row in the processing table",
        working="every processor that handles benchmark data belongs in the table",
        evidence=family.evidence + its_memory,
        values=(str(family.count),),
        ceiling="warning" if memory else "note",
    )
