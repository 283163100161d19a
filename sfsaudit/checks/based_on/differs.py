"""The same model of part is described alike in a report and in the one that it came from."""

from collections.abc import Iterator

from sfsaudit.checks.based_on.earlier import NO_BASIS, earlier
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.descent import Descent, Item, descents, written
from sfsaudit.system.model import System
from sfsaudit.system.observing.claims import Claim

# What a model fixes. A server of one model may be fitted in many ways.
_OWN = {
    "drive": ("size", "rpm"),
    "cpu": ("clock", "core"),
    "adapter": ("speed", "port"),
    "switch": ("total_ports",),
}


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    if not system.report.bases:
        yield NO_BASIS
    for descent in system.of(descents):
        outcomes = [one for pair in descent.pairs for one in _compared(descent, *pair)]
        yield from outcomes or [Unchecked(f"no model of a part is in {descent.name} too")]


def _compared(descent: Descent, old: Item, new: Item) -> Iterator[Outcome]:
    models = [[one.figure for one in u.claims if one.figure.kind == "model"] for u in (old, new)]
    if not models[0] or [*map(written, models[0])] != [*map(written, models[1])]:
        return
    model = models[1][0].text
    for claim in filter(_is_own, new.claims):
        figure, was = claim.figure, descent.was.get(claim.figure)
        if not (was and was.figure.amount and figure.amount):
            continue
        evidence = (figure.evidence("now"), earlier(descent, was.figure, "before"))
        if figure.amount.meets(was.figure.amount):
            yield Passed(f"{model}: {figure.text} in both", evidence)
        else:
            yield Failed(
                subject=f"{model} {figure.kind}",
                message=f"the {model} has {figure.text} in {figure.sentence.section.title}, "
                f"but had {was.figure.text} in {descent.name}",
                working=f"{figure.text} is not {was.figure.text}, though the model is the same",
                evidence=evidence,
                values=(figure.text, was.figure.text),
            )


def _is_own(claim: Claim) -> bool:
    figure = claim.figure
    own = _OWN.get(claim.part.noun, ()) if claim.part else ()
    counted = (
        figure.sentence.key if claim.is_typed else claim.noun if claim.how == "attribute" else ""
    )
    return (counted if figure.kind == "count" else figure.kind) in own
