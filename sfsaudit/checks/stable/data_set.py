"""Storage that holds benchmark data is marked stable."""

from collections.abc import Iterator

from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.prose.sentences import cell_evidence, place_of
from sfsaudit.system.model import System
from sfsaudit.system.stability.storage_roles import StorageRow, storage_rows


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    rows = system.of(storage_rows)
    if not rows or system.report.is_damaged("storage"):
        yield Unchecked("the storage table was not read in full")
    elif all(row.is_stable is False for row in rows):
        yield Failed(
            subject="no stable row",
            message="no row of the storage table is marked as stable storage",
            working="the benchmark's data is on one of these rows, and each is marked No",
            evidence=tuple(_flag(row) for row in rows),
            ceiling="error" if system.report.generation == "2020" else "warning",
        )
    else:
        elsewhere = any(row.is_stable and row.role != "aside" for row in rows)
        yield from (_row_outcome(row, elsewhere) for row in rows)


def _row_outcome(row: StorageRow, data_is_elsewhere: bool) -> Outcome:
    place = place_of(row.row)
    evidence = (_flag(row), row.cue.evidence("its use") if row.cue else _description(row))
    if row.is_stable is None:
        return Unchecked(f"storage {place} is marked neither Yes nor No", evidence)
    if row.is_stable and row.ephemeral and not row.is_protected and row.role != "aside":
        message = f'is marked stable, but is "{row.ephemeral.text}" storage with no protection'
    elif row.is_stable:
        return Passed(f"{place} is marked stable", evidence)
    elif row.role == "aside":
        return Passed(f"{place} is not stable, and holds no benchmark data", evidence)
    elif row.cue:
        message = f'is described with "{row.cue.text}", but is not marked as stable storage'
    else:
        message = (
            "is not marked as stable storage, and nothing says that it holds no benchmark data"
        )
    is_doubtful = row.role == "unknown" and data_is_elsewhere and not row.is_protected
    return Failed(
        subject="row not stable",
        message=f"storage {place} {message}",
        working=f"{place}: Stable Storage is {row.row['stable'].text}",
        evidence=evidence,
        values=(row.row["stable"].text, row.row["qty"].text),
        ceiling="note" if is_doubtful else "warning",
    )


def _flag(row: StorageRow) -> Evidence:
    return cell_evidence(row.section, row.row, "stable", "stable storage")


def _description(row: StorageRow) -> Evidence:
    return cell_evidence(row.section, row.row, "description")
