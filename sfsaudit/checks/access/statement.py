"""The uniform access or dataflow statement exists, and describes no forbidden partitioning."""

from collections.abc import Iterator

from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.report import Section
from sfsaudit.model.rule import Rule
from sfsaudit.model.walking import texts_of
from sfsaudit.system.access import partitions, statement, tells_of_access
from sfsaudit.system.inventory.generators import witnesses
from sfsaudit.system.model import System

_MOST_SHOWN = 3


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    is_uniform = system.report.generation == "2008"
    key = "uniform_access" if is_uniform else "dataflow"
    name, sections = key.replace("_", " "), system.report.find(key)
    if system.report.is_damaged(key) or not sections:
        yield Unchecked(f"the {name} section is missing")
        return
    yield _tells_of_access(system, name, sections[0])
    yield from tied_out(system, rule)
    if is_uniform:
        yield from _partitioning(system)


def _tells_of_access(system: System, name: str, section: Section) -> Outcome:
    said = system.of(statement)
    if telling := [sentence for sentence in said if tells_of_access(sentence)]:
        evidence = tuple(sentence.evidence() for sentence in telling[:_MOST_SHOWN])
        return Passed(f"the {name} statement says how the load reaches the storage", evidence)
    return Failed(
        subject="statement",
        message=f"the {name} statement does not say how the load reaches the storage",
        working="no sentence speaks of clients, mounts or the path of the data",
        evidence=_whole(section),
        ceiling="note" if said and system.report.generation != "2008" else "warning",
    )


def _partitioning(system: System) -> Iterator[Outcome]:
    has_several = all(tally.count > 1 for tally in system.of(witnesses).parameter)
    if has_several and (evidence := tuple(partitions(system))):
        yield Failed(
            subject="partitioning",
            message="some load generators are said to reach only some of the file systems "
            "or servers",
            working="uniform access has every generator spread its load over all of them",
            evidence=evidence,
        )


def _whole(section: Section) -> tuple[Evidence, ...]:
    bodies = (one.text for one in texts_of([section]) if one.role == "prose")
    text = next(bodies, section.heading)
    return (Evidence(section.title, text),) if text else ()
