"""The drives of the bill of materials, the storage table and the prose are the same drives."""

from collections.abc import Iterator

from sfsaudit.checks.disks.drive_tables import drive_tables
from sfsaudit.checks.outcomes import or_unchecked
from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Outcome, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    outcomes = list(tied_out(system, rule))
    if system.report.is_damaged("bom", "storage"):
        outcomes.append(Unchecked("the bill of materials or the storage table could not be read"))
    elif system.survey.tabled:
        outcomes[:0] = drive_tables(system.survey.listed, system.survey.tabled)
    yield from or_unchecked(outcomes, "only the storage table counts drives")
