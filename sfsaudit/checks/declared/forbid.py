"""Some phrases must not stand in a section."""

from collections.abc import Iterator, Mapping
from itertools import islice
from typing import Any

from sfsaudit.checks.declared.phrases import Scope, place_in_words, quoted
from sfsaudit.model.finding import Failed, Outcome, Passed
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System

_MOST_SHOWN = 20


def describe(terms: Mapping[str, Any]) -> str:
    return f"Nowhere does {place_in_words(terms)} say {quoted(terms['phrases'], 'or')}."


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    scope, phrases = Scope(system.report, rule.thresholds), rule.thresholds["phrases"]
    if scope.exemption:
        yield scope.exemption
        return
    is_clean = True
    for phrase in phrases:
        if places := tuple(islice(scope.find(phrase, "forbidden"), _MOST_SHOWN)):
            is_clean = False
            yield Failed(
                subject=phrase,
                message=f'{places[0].section} says "{phrase}", which is not allowed',
                working=rule.title,
                evidence=places,
                # A waiver must lapse when the phrase turns up in one more place.
                values=tuple(sorted(place.section for place in places)),
            )
    if scope.doubt:
        yield scope.doubt
    elif is_clean:
        yield Passed(f"{scope.name} does not say {quoted(phrases, 'or')}")
