"""A model number is spelled the same throughout."""

from collections.abc import Iterator

from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System
from sfsaudit.system.products.models import BOMS, Model, listed_models, models
from sfsaudit.system.products.strays import strays


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    if system.report.is_damaged(*BOMS):
        yield Unchecked("a bill of materials was not read in full")
        return
    failures = [_failure(s.mentions, s.resembles) for s in system.of(strays) if s.resembles]
    listed = system.of(listed_models)
    repeated = {
        model.key: model
        for model in system.of(models)
        if model.key in listed and model.sentence.origin not in BOMS
    }
    yield from (outcome for outcome in tied_out(system, rule) if not isinstance(outcome, Passed))
    if failures:
        yield from failures
    elif repeated:
        names = ", ".join(model.name for model in repeated.values())
        evidence = tuple(model.cue.evidence() for model in repeated.values())
        yield Passed(f"spelled as in the bill of materials: {names}", evidence)
    else:
        yield Unchecked("no model number of a bill of materials is repeated elsewhere")


def _failure(mentions: tuple[Model, ...], listed: Model) -> Failed:
    stray = mentions[0]
    return Failed(
        subject=stray.key,
        message=f"{stray.sentence.section.title} names {stray.name}, "
        f"but the bill of materials has {listed.name}",
        working=f"{stray.name} is in no bill of materials; the nearest item is {listed.name}",
        evidence=(
            *(model.cue.evidence("named here") for model in mentions[:3]),
            listed.cue.evidence("listed here"),
        ),
        values=(stray.key,),  # the listed one stands in a cell that may have been joined up
        cause=f"model {listed.key}",
    )
