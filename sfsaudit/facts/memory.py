"""The rows of the memory tables."""

from decimal import Decimal

from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.memory_cells import RowFigures, table_figures
from sfsaudit.facts.units import servers, units_of
from sfsaudit.model.cell_figures import readings
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import entity
from sfsaudit.model.report import Row, Section
from sfsaudit.prose.phrases import tokens
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.prose.vocabulary import lexicon


@entity
class Bank:
    """A row of a memory table, in gibibytes. `sorts` are lists of `[memory]`."""

    size: Decimal
    instances: int
    total: Decimal
    sorts: frozenset[str]
    words: frozenset[str]
    roles: frozenset[str]
    section: Section
    row: Row

    @property
    def is_client_side(self) -> bool:
        return bool(self.roles & {"client", "prime"})

    @property
    def is_nonvolatile(self) -> bool:
        return self.row["nonvolatile"].text.upper() in ("NV", "Y", "YES")

    def evidence(self, key: str, label: str) -> Evidence:
        return cell_evidence(self.section, self.row, key, label)


def banks(facts: Facts) -> list[Bank]:
    """The rows whose figures could all be read."""
    return [
        bank
        for section, table in facts.report.tables("memory")
        for figures in table_figures(facts.report, table).rows
        if (bank := _bank(section, figures))
    ]


def has_unread_figure(facts: Facts) -> bool:
    """Whether a row is no bank because of how a figure is written, as `~1536` or `4 nodes`."""
    texts = (
        row[key].text
        for _, row in facts.report.rows("memory")
        for key in ("size", "instances", "total")
    )
    return any(any(map(str.isdecimal, text)) and not readings(text) for text in texts)


def storage_banks(facts: Facts) -> list[Bank]:
    """The rows that are neither the load generators' nor those of machines that only host them."""
    hosts = [unit for unit in units_of(facts, "node") if unit.is_client_side]
    own = {word for unit in servers(facts) for word in unit.words}
    names = {word for unit in hosts for word in unit.words} - own if own else set()
    return [row for row in facts.of(banks) if not row.is_client_side and not row.words & names]


def _bank(section: Section, figures: RowFigures) -> Bank | None:
    row, total = figures.row, figures.column_total
    size = figures.converted(figures.size) if figures.size else None
    instances = figures.instances.value if figures.instances else None
    if not (size and instances and total and figures.is_exact):
        return None
    described = tokens(row["description"].text)
    # What follows the first full stop or bracket is a remark, and may name other things.
    remarks = (at for at, token in enumerate(described) if at > 1 and token.text in ".(;")
    name = described[: next(remarks, None)]
    sorts = lexicon("inventory", "memory").names(described) or frozenset({"main"})
    if row["nonvolatile"].text.upper() == "NV":
        sorts |= {"nonvolatile"}
    roles = lexicon("inventory", "roles").names(name)
    if section.variant == "virtual":
        roles |= {"virtual"}
    words = frozenset(token.stem for token in name)
    return Bank(size, int(instances), total, sorts, words, roles, section, row)
