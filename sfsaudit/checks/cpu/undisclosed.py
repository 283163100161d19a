"""Every controller or node in the data path has a processing row."""

from collections.abc import Iterator, Sequence

from sfsaudit.checks.arithmetic import counted
from sfsaudit.facts import Facts
from sfsaudit.facts.memory import banks
from sfsaudit.facts.processors import Processors, processors
from sfsaudit.facts.units import Unit, servers
from sfsaudit.facts.vocabulary import word_set
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

_Family = list[Unit]


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    families = _families(
        [unit for unit in servers(facts) if not unit.is_idle and unit.section.key == "bom"]
    )
    rows = [row for row in facts.of(processors) if not row.is_client_side] or facts.of(processors)
    if facts.report.is_damaged("processing", "bom") or not families or not rows:
        yield Unchecked("no controller or node could be paired with the processing table")
        return
    named = [_naming_rows(family, families, rows) for family in families]
    # The 2008 table has no Location, so a row may belong to a machine that it does not name.
    free = [row for row in rows if row.kind != "other" and not any(row in found for found in named)]
    for family, found in zip(families, named, strict=True):
        if found or free:
            row = found[0] if found else free.pop(0)
            yield Passed(
                f"{_describe(family)}: {counted(row.count, 'processing element')} listed",
                family[0].evidence + row.tally.evidence,
            )
        else:
            yield _missing(facts, family, families)


def _families(machines: Sequence[Unit]) -> list[_Family]:
    """Group the rows of one type, such as a base engine and its add-on engines."""
    by_type: dict[str, _Family] = {}
    for unit in machines:
        by_type.setdefault(unit.row["type"].text.lower(), []).append(unit)
    return list(by_type.values())


def _telling_words(family: _Family, families: list[_Family]) -> set[str]:
    others = {
        word for other in families if other is not family for unit in other for word in unit.words
    }
    own = {word for unit in family for word in unit.words}
    return (
        own
        - others
        - word_set("inventory", "preposition")
        - {"and", "nfs", "cifs", "smb", "data", "raid", "parity"}
    )


def _naming_rows(
    family: _Family, families: list[_Family], rows: list[Processors]
) -> list[Processors]:
    return [row for row in rows if row.words & _telling_words(family, families)]


def _describe(family: _Family) -> str:
    return (
        f'{sum(unit.count for unit in family)} x "{family[0].row["type"].text or family[0].noun}"'
    )


def _missing(facts: Facts, family: _Family, families: list[_Family]) -> Outcome:
    words = _telling_words(family, families)
    memory = [
        bank
        for bank in facts.of(banks)
        if bank.words & words - {"storage", "system", "memory"} and not bank.is_client_side
    ]
    evidence = (
        *(piece for unit in family for piece in unit.evidence),
        *(bank.evidence("description", "its memory") for bank in memory[:1]),
    )
    if not memory and family[0].kind != "node":
        return Unchecked(
            f"{_describe(family)} has no processing row, and may have no processors", evidence
        )
    return Failed(
        subject=family[0].noun,
        message=f"{_describe(family)} {'has memory but' if memory else 'is listed, but has'} no row in the processing table",
        working="every processor that handles benchmark data belongs in the table",
        evidence=evidence,
        values=(str(sum(unit.count for unit in family)),),
        ceiling="warning" if memory else "note",
    )
