"""The rows of the memory tables."""

from dataclasses import dataclass
from decimal import Decimal

from sfsaudit.model.finding import Evidence
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.system.inventory.memory_cells import table_figures
from sfsaudit.system.model import System
from sfsaudit.system.observing.parts import Part


@dataclass(frozen=True, eq=False)
class Bank:
    """A row of a memory table, with its total in gibibytes."""

    part: Part
    total: Decimal

    @property
    def is_client_side(self) -> bool:
        return not self.part.tags.isdisjoint(("client", "prime"))

    @property
    def is_virtual(self) -> bool:
        return self.part.section.variant == "virtual"

    @property
    def is_nonvolatile(self) -> bool:
        return self.part.row["nonvolatile"].text.upper() in ("NV", "Y", "YES")

    def evidence(self, key: str, label: str) -> Evidence:
        return cell_evidence(self.part.section, self.part.row, key, label)


def banks(system: System) -> list[Bank]:
    """The rows whose figures could all be read."""
    parts = {id(part.row): part for part in system.survey.held}
    return [
        Bank(parts[id(row.row)], row.column_total)
        for _, table in system.report.tables("memory")
        for row in table_figures(system.report, table).rows
        if row.product and row.column_total and row.is_exact and id(row.row) in parts
    ]


def storage_banks(system: System) -> list[Bank]:
    """The rows that are neither the load generators' nor those of machines that only host them."""
    machines = system.survey.machines
    rows = (row for row in system.of(banks) if not row.is_client_side)
    return [row for row in rows if machines.side_of(row.part) not in ("client", "prime")]
