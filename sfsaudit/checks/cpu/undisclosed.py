"""Every controller or node in the data path has a processing row."""

from collections.abc import Iterator

from sfsaudit.checks.arithmetic import counted
from sfsaudit.checks.outcomes import for_each
from sfsaudit.facts import Facts
from sfsaudit.facts.count_wording import words
from sfsaudit.facts.families import Family, families
from sfsaudit.facts.memory import banks
from sfsaudit.facts.processors import processors
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    machines = families(facts)
    rows = [row for row in facts.of(processors) if not row.is_client_side] or facts.of(processors)
    if facts.report.is_damaged("processing", "bom") or not machines or not rows:
        yield Unchecked("no controller or node could be paired with the processing table")
        return
    # The 2008 table has no Location, so a row may belong to a machine that it does not name.
    names = {word for family in machines for word in family.telling_words}
    nameless = (row for row in rows if row.kind != "other" and not row.words & names)

    def disclosure(family: Family) -> Iterator[Outcome]:
        naming = (row for row in rows if row.words & family.telling_words)
        if row := next(naming, None) or next(nameless, None):
            working = f"{family}: {counted(row.count, 'processing element')} listed"
            yield Passed(working, family.units[0].evidence + row.tally.evidence)
        else:
            yield _missing(facts, family)

    yield from for_each(machines, disclosure)


def _missing(facts: Facts, family: Family) -> Outcome:
    first, name = family.units[0], family.telling_words - words("any_memory")
    memory = next((b for b in facts.of(banks) if b.words & name and not b.is_client_side), None)
    if not memory and first.kind != "node":
        reason = f"{family} has no processing row, and may have no processors"
        return Unchecked(reason, family.evidence)
    its_memory = (memory.evidence("description", "its memory"),) if memory else ()
    where = "the bill of materials and the memory table" if memory else "the bill of materials"
    return Failed(
        subject=first.noun,
        message=f"{family} is in {where}, but has no row in the processing table",
        working="every processor that handles benchmark data belongs in the table",
        evidence=family.evidence + its_memory,
        values=(str(family.count),),
        ceiling="warning" if memory else "note",
    )
