"""The typed steps by which another figure could become this one: shared out, multiplied, less."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from sfsaudit.ledger.linking.places import Place
from sfsaudit.prose.amounts import exactly
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.deriving import data_share
from sfsaudit.system.observing.observations import Observation
from sfsaudit.system.observing.survey import Survey
from sfsaudit.system.observing.workings import (
    Working,
    added,
    constant,
    how_many,
    less,
    over,
    share_of,
    times,
)

PER, TIMES, LESS, PLUS, SHARE, HOLDS = range(6)
_SHARED_OUT = ("count", "size", "speed", "rate", "height")
_MOST_FELLOWS = 3
_HALVED = frozenset(("mirror", "mirrored", "mirroring", "copy", "replica", "half", "pair"))
_TWO = constant(2)


@dataclass(frozen=True)
class Way:
    """`step` is taken with the `operand`, which is `of` an observation unless it is a constant."""

    step: int
    operand: Working
    of: Observation | None
    cues: tuple[str, ...]

    def taken(self, term: Working) -> Working:
        if self.step == HOLDS:
            return how_many(term, self.operand)
        if self.step == PLUS:
            return added((term, self.operand))
        if self.step == TIMES:
            return times(self.operand, term)
        if self.step == PER:
            return over(term, self.operand)
        return less(term, self.operand) if self.step == LESS else share_of(term, self.operand)


def ways_of(place: Place, survey: Survey) -> list[Way]:
    claim = place.claim
    if claim.figure.kind not in _SHARED_OUT or claim.noun == "mtu":
        return []
    fellows = [survey.of[one.figure] for one in place.fellows if one.figure in survey.of]
    return [
        *_by_counts(claim, fellows, survey),
        *_by_its_like(claim, fellows, survey),
        *_by_shares(claim, fellows),
    ]


def scopes_of(claim: Claim, ways: Sequence[Way]) -> tuple[tuple[float, tuple[str, ...]], ...]:
    """Return the numbers of parts that a figure may be for each of, with the cues. One is first."""
    owner = claim.owners[0].cue if claim.owners else "row" if claim.part else "nothing"
    whole = ("total" if "total" in claim.cues else "typed" if claim.is_typed else owner,)
    shares = (way for way in ways if way.step == PER and way.of and way.of.total is way.operand)
    return ((1, whole), *((way.operand.value, way.cues) for way in shares))


def fillings_of(place: Place, survey: Survey) -> list[Way]:
    """A count may be how often a size beside it goes into another: `12 x 32 GiB`."""
    claim, statement = place.claim, place.claim.statement
    if claim.figure.kind != "count" or not statement:
        return []
    sizes = (
        one
        for one in place.fellows[:4]
        if one.figure.kind == "size" and one.statement and one.figure in survey.of
        if any(owner.counter is claim.figure for owner in one.owners[:2])
    )
    beside = statement.beside or next((one.figure for one in sizes), None)
    if beside not in survey.of:
        return []
    size = survey.of[beside]
    ways = [Way(HOLDS, size.stated, size, (f"holds {size.noun}",))]
    for owner in claim.owners[:2]:
        own = survey.of.get(owner.counter) if owner.counter else None
        found = [own] if own else [parts for _, parts in survey.counted(owner, claim)[:1]]
        for parts in found:
            count = parts.stated if own else parts.total
            if count and count.value > 1:
                ways.append(Way(HOLDS, times(count, size.stated), size, (f"in each {owner.cue}",)))
    return ways


def _owners_counted(claim: Claim, survey: Survey) -> dict[Observation, list[str]]:
    """Return the counts that a figure's owners may have, each with the cues for it."""
    cues: dict[Observation, list[str]] = {}
    for place, owner in enumerate(claim.owners):
        for rank, (fit, parts) in enumerate(survey.counted(owner, claim)):
            told = (f"{owner.cue} {rank}", f"place {min(place, 2)}", f"fit {min(int(fit), 6)}")
            cues.setdefault(parts, []).extend(told)
    return cues


def _by_counts(claim: Claim, fellows: Sequence[Observation], survey: Survey) -> Iterator[Way]:
    """A figure may be for each of its owners, or for all of some parts that are counted nearby."""
    cues = _owners_counted(claim, survey)
    row = survey.rows.get(claim.part) if claim.part else None
    if row and claim.figure not in row.figures:
        cues.setdefault(row, []).append("its row")
    counts = [one for one in fellows if one.kind == "count" and one is not row]
    counts = [one for one in counts[:_MOST_FELLOWS] if one.stated.value > 1]
    for one in counts:
        yield Way(TIMES, one.stated, one, ())
        if one.total is one.stated and one in cues:
            cues[one].append("a fellow")
        else:
            yield Way(PER, one.stated, one, ("a fellow", "as stated"))
    earlier = [one for one in counts if one.claim.figure.sentence is claim.figure.sentence]
    earlier = [one for one in earlier if one.claim.figure.at < claim.figure.at]
    if len(earlier) > 1:
        yield Way(PER, times(earlier[1].stated, earlier[0].stated), earlier[0], ("nested",))
    for parts, named in cues.items():
        if parts.total and parts.count > 1:
            yield Way(PER, parts.total, parts, tuple(named))
    for parts in survey.unnamed_owners(claim.figure):
        if parts.total and parts not in cues:
            yield Way(PER, parts.total, parts, ("unnamed",))


def _by_its_like(claim: Claim, fellows: Sequence[Observation], survey: Survey) -> Iterator[Way]:
    """It may be what a figure near it leaves of a whole, or makes with another."""
    kind, statement = claim.figure.kind, claim.statement
    listed = [survey.of[part] for part in statement.parts if part in survey.of] if statement else []
    if listed:
        yield Way(LESS, added([one.stated for one in listed]), listed[0], ("its list",))
    alike = [one for one in fellows if one.kind == kind and not one.claim.is_typed]
    for one in alike[: _MOST_FELLOWS - (kind != "size")]:
        if listed != [one]:
            yield Way(LESS, one.stated, one, ())
        yield Way(PLUS, one.stated, one, ())


def _by_shares(claim: Claim, fellows: Sequence[Observation]) -> Iterator[Way]:
    """A capacity may be what protection or a percentage leaves of another."""
    if not _HALVED.isdisjoint(claim.context):
        yield Way(PER, _TWO, None, ("halved",))
        yield Way(TIMES, _TWO, None, ("doubled",))
    if claim.figure.kind != "size":
        return
    for one in fellows:
        if one.kind == "percent" and 0 < one.stated.value < 100:
            for share, label in ((one.stated.value, ""), (100 - one.stated.value, "the rest of ")):
                amount, figures = exactly(share / 100), one.stated.figures
                operand = Working(amount, f"{label}{one.stated}", figures, partly=bool(label))
                yield Way(SHARE, operand, one, (label,))
        elif one.kind in ("layout", "raid") and (kept := data_share(one)):
            yield Way(SHARE, kept, one, ())
