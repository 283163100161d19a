"""The uniform access or dataflow statement exists, and describes no forbidden partitioning."""

from collections.abc import Iterator

from sfsaudit.facts import Facts
from sfsaudit.facts.access import partitions, statement, tells_of_access
from sfsaudit.facts.generators import witnesses
from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.report import Paragraph, Section
from sfsaudit.model.rule import Rule


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    report = facts.report
    key, name = (
        ("uniform_access", "uniform access")
        if report.generation == "2008"
        else ("dataflow", "dataflow")
    )
    sections = report.find(key)
    if report.is_damaged(key) or not sections:
        yield Unchecked(f"the {name} section is missing")
        return
    said = facts.of(statement)
    if telling := [sentence for sentence in said if tells_of_access(sentence)]:
        yield Passed(
            f"the {name} statement says how the load reaches the storage",
            tuple(s.evidence() for s in telling[:3]),
        )
    else:
        yield Failed(
            subject="statement",
            message=f"the {name} statement does not say how the load reaches the storage",
            working="no sentence speaks of clients, mounts or the path of the data",
            evidence=_whole(sections[0]),
            ceiling="note" if said and report.generation != "2008" else "warning",
        )
    counts = facts.of(witnesses).parameter
    if (
        report.generation == "2008"
        and all(tally.count > 1 for tally in counts)
        and (found := tuple(partitions(facts)))
    ):
        yield Failed(
            subject="partitioning",
            message="some load generators are said to reach only some of the file systems or servers",
            working="uniform access has every generator spread its load over all of them",
            evidence=found,
        )


def _whole(section: Section) -> tuple[Evidence, ...]:
    bodies = (block.body for block in section.blocks if isinstance(block, Paragraph))
    text = next(bodies, section.heading)
    return (Evidence(section.title, text),) if text else ()
