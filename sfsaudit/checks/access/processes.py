"""2008: the processes divide evenly over file systems and paths, and agree with the prose."""

from collections.abc import Iterator

from sfsaudit.checks.arithmetic import counted
from sfsaudit.checks.outcomes import or_unchecked
from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.access import stated_paths
from sfsaudit.system.inventory.generators import Tally, field_tally, witnesses
from sfsaudit.system.inventory.targets import targets
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    outcomes = [*_divisions(system), *tied_out(system, rule)]
    yield from or_unchecked(outcomes, "the number of file systems is not known")


def _divisions(system: System) -> Iterator[Outcome]:
    if not (each := field_tally(system, "processes", "per generator")):
        yield Unchecked("Number of Processes per LG holds no number")
        return
    # Under one namespace the generators see one target, however many file systems lie behind it.
    is_one_namespace = {len(row.names) for row in system.of(targets)} == {1}
    systems = field_tally(system, "filesystems", "file systems")
    if systems and (systems.count == 1 or not is_one_namespace):
        yield _division(each, systems, "file system")
    in_all = each.count * sum(tally.count for tally in system.of(witnesses).surest)
    for noun, paths in stated_paths(system):
        may_be_shared_out = in_all and in_all % paths.count == 0
        if each.count % paths.count == 0 or not may_be_shared_out:
            yield _division(each, paths, noun)


def _division(each: Tally, over: Tally, noun: str) -> Outcome:
    evidence = (each.evidence, over.evidence)
    share, rest = divmod(each.count, over.count)
    these, those = counted(each.count, "process"), counted(over.count, noun)
    if not rest:
        return Passed(f"{these} / {those} = {share} each", evidence)
    return Failed(
        subject=f"division over {noun}",
        message=f"a generator's {these} do not divide evenly over {those}",
        working=f"{each.count} = {over.count} x {share} + {rest}",
        evidence=evidence,
        values=(str(each.count), str(over.count)),
    )
