"""The terms of the tie-out as outcomes, each under the rule of its topic."""

from sfsaudit.checks.belonging import rule_of_term
from sfsaudit.ledger.terms import Held, held_terms
from sfsaudit.ledger.wording import place_of
from sfsaudit.model.finding import Failed, Outcome, Passed
from sfsaudit.system.model import System

_NOUNS = {
    "medium": "kind of drive",
    "cell": "kind of flash",
    "interface": "drive interface",
    "link": "kind of link",
    "frame": "frame size",
    "parity": "level of parity",
    "service": "way of serving the load",
}


def term_outcomes(system: System) -> dict[str, list[Outcome]]:
    outcomes: dict[str, list[Outcome]] = {}
    is_whole = not system.report.problems
    for held in system.of(held_terms):
        rule, figure = rule_of_term(held), held.term.figure
        if held.status == "conflict" and is_whole:
            outcomes.setdefault(rule, []).append(_failure(held))
        elif held.status == "tied":
            evidence = (figure.evidence("stated"), held.against[0].figure.evidence())
            outcomes.setdefault(rule, []).append(Passed(f"{figure.text}: {held.working}", evidence))
    return outcomes


def _failure(held: Held) -> Failed:
    term, figure = held.term, held.term.figure
    rivals = [one.figure for one in held.against]
    is_denial = term.member == "standard" and figure.text.lower().startswith("jumbo")
    claimed = "standard frames" if is_denial else f'"{figure.text}"'
    said = f"{place_of(figure)} {'rules out jumbo frames' if is_denial else f'has {claimed}'}"
    if rivals:
        noun = _NOUNS.get(term.kind, term.kind)
        message = f'{said}, but {place_of(rivals[0])} has "{rivals[0].text}"'
        working = f"no other place gives {claimed} as the tested system's {noun}"
    else:
        message = f"{said}, which no table lists"
        working = f'"{figure.text}" stands in this sentence alone'
    return Failed(
        subject=f"{term.kind} {term.member}",
        message=message,
        working=working,
        evidence=(
            figure.evidence("the odd one out" if len(rivals) > 1 else "stated"),
            *(one.evidence("compared") for one in rivals),
        ),
        values=(term.member, *sorted({one.member for one in held.against})),
        ceiling="warning",
        cause=f"term:{id(figure.sentence)}",
    )
