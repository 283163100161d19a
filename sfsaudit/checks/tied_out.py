"""The tie-out as outcomes: each tie and conflict, under the rule that its figure belongs to."""

from collections.abc import Iterator

from sfsaudit.checks.belonging import rule_of, rule_of_conflict
from sfsaudit.checks.terms import term_outcomes
from sfsaudit.ledger.judging import suspicion as judging
from sfsaudit.ledger.judging.conflicts import Conflict
from sfsaudit.ledger.tying import tie_out
from sfsaudit.ledger.wording import place_of, said, working_of, written_like
from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.prose.figures import Figure
from sfsaudit.system.model import System

_MOST_SHOWN = 8


def tied_out(system: System, rule: Rule) -> list[Outcome]:
    if refusal := system.of(tie_out).refusal:
        return [Unchecked(refusal)]
    return [*system.of(_by_rule).get(rule.id, []), *system.of(term_outcomes).get(rule.id, [])]


def _by_rule(system: System) -> dict[str, list[Outcome]]:
    found, generation = system.of(tie_out), system.report.generation
    outcomes: dict[str, list[Outcome]] = {}
    for conflict in found.conflicts:
        outcomes.setdefault(rule_of_conflict(conflict, generation), []).append(
            _outcome(system, conflict)
        )
    for figure, settled in found.settled.items():
        if settled.status == "tied" and settled.heard and settled.heard.claim.figure is figure:
            evidence = (
                figure.evidence("stated"),
                *(one.evidence() for one in settled.sources(figure)),
            )
            passed = Passed(f"{figure.text}: {settled.working(figure)}", evidence)
            outcomes.setdefault(rule_of(settled.heard.claim, generation), []).append(passed)
    return outcomes


def _outcome(system: System, conflict: Conflict) -> Outcome:
    dispute, suspect = conflict.dispute, conflict.suspect.claim
    claim, link = dispute.heard.claim, dispute.link
    evidence = tuple(_evidence(conflict))
    sections = {one.sentence.section for one in dispute.figures}
    if damaged := [one.title for one in sections if system.report.is_damaged(one.key)]:
        return Unchecked(f"{min(damaged)} was not read in full", evidence)
    if link.working.sign:
        places = dict.fromkeys(one.sentence.section.title for one in link.figures)
        is_beside = list(places) == [claim.figure.sentence.section.title]
        whose = "other figures there" if is_beside else f"the figures of {' and '.join(places)}"
        theirs = f"{whose} give {working_of(claim, link)}"
    elif link.working.partly:
        theirs = working_of(claim, link)
    else:
        theirs = f"{place_of(link.figures[0])} has {said(link.source.claim)}"
    thing = suspect.noun.lstrip("~") or suspect.figure.kind
    is_nameless = suspect.noun and not suspect.noun[1:2].isalpha()
    return Failed(
        subject=f"{'quantity' if is_nameless else thing} in {suspect.figure.sentence.section.key}",
        message=f"{place_of(claim.figure)} has {said(claim)}, but {theirs}",
        working=_verdict(conflict),
        evidence=evidence,
        values=tuple(sorted(figure.text for figure in dict.fromkeys(dispute.figures))),
        ceiling="warning" if conflict.suspicion >= judging.WRONG else "note",
        rests_on=tuple(figure.evidence() for figure in dispute.figures),
        yields=1 + len(conflict.others) + min(len(set(dispute.figures)) - 1, 1),
    )


def _evidence(conflict: Conflict) -> Iterator[Evidence]:
    """The suspect stands first, then its twins, then the figure that it is most at odds with."""
    suspect, dispute = conflict.suspect.claim.figure, conflict.dispute
    label = "the odd one out" if conflict.is_outvoted else "stated"
    labels: dict[Figure, str] = dict.fromkeys((suspect, *conflict.others), label)
    for figure in dispute.figures:
        labels.setdefault(figure, "compared")
    for figure in conflict.against[:_MOST_SHOWN]:
        labels.setdefault(figure, "also stated")
    return (figure.evidence(label) for figure, label in labels.items())


def _verdict(conflict: Conflict) -> str:
    """Say what would have to change, without choosing between two places that stand alone."""
    figure, dispute = conflict.suspect.claim.figure, conflict.dispute
    if value := dispute.wants(figure):
        wanted = written_like(figure, value)
    elif figure.amount:
        return f"{dispute.heard.claim.figure.text} does not follow from {figure.text}"
    else:
        wanted = next(one.text for one in dispute.figures if one is not figure)
    change = f"{figure.text} in {figure.sentence.section.title} would have to read {wanted}"
    if not conflict.is_outvoted:
        return f"for the two to agree, {change}, or the other must change"
    count = len(conflict.against) + 1
    return f"{count} places agree, so this is the odd one out: {change}"
