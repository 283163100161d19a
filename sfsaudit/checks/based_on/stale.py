"""No text is carried over from an earlier report while what it describes has changed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sfsaudit.checks.based_on.earlier import NO_BASIS, earlier
from sfsaudit.ledger.staleness import Stale, stale_figures
from sfsaudit.ledger.wording import place_of, said, written_like
from sfsaudit.model.finding import CARRIED, Evidence, Failed, Outcome, Passed
from sfsaudit.model.rule import Rule
from sfsaudit.model.text import Text
from sfsaudit.prose.figures import Figure
from sfsaudit.system.descent import Descent, descents, written
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    if not system.report.bases:
        yield NO_BASIS
    told: set[int] = set()
    for descent in system.of(descents):
        by_value: dict[str, list[Stale]] = {}
        for stale in stale_figures(system, descent):
            if stale.claim.figure.offset not in told:
                told.add(stale.claim.figure.offset)
                by_value.setdefault(written(stale.claim.figure), []).append(stale)
        yield from (_failure(descent, alike) for alike in by_value.values())
        same = sum(old.text == new.text for old, new in descent.pairs)
        yield Passed(f"compared with {descent.name}: {same} rows and sentences are carried over")


def _as_it_is_now(figure: Figure) -> Evidence:
    """Prose that was brought up to date is quoted, but not marked as a place to mend."""
    evidence = figure.evidence("now")
    is_prose = figure.sentence.origin == "prose"
    return replace(evidence, quote=Text(evidence.quote.text)) if is_prose else evidence


def _failure(descent: Descent, alike: Sequence[Stale]) -> Failed:
    """One value that was left in several places is one finding."""
    claim, changes, value = alike[0].claim, alike[0].changes, alike[0].value
    figure, (old, new) = claim.figure, changes[0]
    is_bare = (
        figure.kind == new.kind == "size" and new.text[-1].isdigit()
    )  # its column has the unit
    size = new.amount.readings[-1] if new.amount and is_bare else None
    wanted = written_like(figure, known) if (known := value or size) else new.text
    is_known = value or (old.kind == figure.kind and old.text != figure.text)
    is_beside = place_of(new) == place_of(figure)
    return Failed(
        subject=f"{figure.kind} {written(figure)}",
        message=f"{place_of(figure)} still has {said(claim)}, as {descent.name} did, "
        f"but {'another figure there' if is_beside else place_of(new)} "
        f"has changed from {old.text} to {new.text}",
        working="; ".join(f"{before.text} is now {after.text}" for before, after in changes)
        + f", so {figure.text} would have to read {wanted}" * bool(is_known),
        evidence=(
            *(one.claim.figure.evidence(CARRIED) for one in alike),
            *(_as_it_is_now(after) for _, after in changes),
            *(earlier(descent, before, "before") for before, _ in changes),
        ),
        values=(figure.text, *(after.text for _, after in changes)),
    )
