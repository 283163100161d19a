"""Some phrases must stand in a section."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from sfsaudit.checks.declared.phrases import Scope, place_in_words, quoted
from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed
from sfsaudit.model.report import Report
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System


def describe(terms: Mapping[str, Any]) -> str:
    phrases = quoted(terms["phrases"], "or" if terms.get("match") == "any" else "and")
    return f"Somewhere, {place_in_words(terms)} says {phrases}."


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    scope, phrases = Scope(system.report, rule.thresholds), rule.thresholds["phrases"]
    if scope.exemption:
        yield scope.exemption
        return
    one_will_do = rule.thresholds.get("match") == "any"
    for choices in [phrases] if one_will_do else [[phrase] for phrase in phrases]:
        places = (place for phrase in choices for place in scope.find(phrase, "required"))
        if found := next(places, None):
            yield Passed(f'{found.section} says "{found.focus.text}"', (found,))
        else:
            yield scope.doubt or _lacking(system.report, scope, choices)


def _lacking(report: Report, scope: Scope, choices: Sequence[str]) -> Failed:
    is_narrow = len(scope.sections) < len(report.sections)
    headings = [Evidence(s.title, s.heading) for s in scope.sections if s.heading and is_narrow]
    return Failed(
        subject=",".join(choices),
        message=f"{scope.name} does not say {quoted(choices, 'or')}",
        working="looked for as whole words, in any case",
        evidence=tuple(headings or [Evidence("Headline", report.headline.value)]),
    )
