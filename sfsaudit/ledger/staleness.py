"""Figures that were carried over from an earlier report while what they describe has changed."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

from sfsaudit.ledger.judging.hearing import Heard
from sfsaudit.ledger.linking.links import Link
from sfsaudit.ledger.tying import tie_out
from sfsaudit.prose.amounts import Amount
from sfsaudit.prose.figures import Figure
from sfsaudit.system.descent import Descent, code_of, written
from sfsaudit.system.model import System
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.workings import Working

_LIKELY = 0.25  # that an old link was the right one, given that it fitted
_STILL_SURE = 0.5
_COMMON = 12  # a count up to this stands in some table by chance


@dataclass(frozen=True)
class Stale:
    """`changes` pairs each old figure that it rested on with the one now in its place."""

    claim: Claim
    changes: Sequence[tuple[Figure, Figure]]
    value: float | None = None


def stale_figures(system: System, descent: Descent) -> Iterator[Stale]:
    before, now = descent.old.of(tie_out), system.of(tie_out)
    mended = {conflict.suspect.claim.figure for conflict in before.conflicts}
    changed = {
        old: new.figure
        for old, new in descent.became.items()
        if old not in mended and not _is_same(old, new.figure)
    }
    tabled = [claim for claim in system.claims if _is_tabled(claim.figure)]
    renamed = [(old, new) for old, new in descent.renamed if not _holds_any(old, mended)]
    for claim in system.claims if changed or renamed else ():
        figure, was = claim.figure, descent.was.get(claim.figure)
        if not was or was.figure in changed or now.settled[figure].status == "aside":
            continue
        if claim.origin.startswith(("performance", "headline")) or "denied" in claim.cues:
            continue
        heard = before.heard.get(was.figure)
        stale = _renamed(claim, was, renamed, tabled)
        if not stale and heard:
            stale = _unlinked(claim, heard, changed)
        if not stale and not claim.is_typed:
            stale = _gone_from_tables(claim, was, descent, changed, tabled)
        if stale and not _is_borne_out_anew(now.heard.get(figure), descent, changed):
            yield stale


def _is_tabled(figure: Figure) -> bool:
    """The product's name and a caption are left over as easily as prose: they keep none alive."""
    sentence = figure.sentence
    return sentence.origin not in ("prose", "caption") and sentence.key != "product_name"


def _is_same(one: Figure, other: Figure) -> bool:
    """Rounding excuses another unit or precision, but not 2.4 GHz for 2.5 GHz."""
    if one.amount and other.amount and _shape(one) != _shape(other):
        return one.amount.meets(other.amount)
    return written(one) == written(other)


def _shape(figure: Figure) -> str:
    return re.sub(r"\d", "0", written(figure))


def _holds_any(code: Figure, figures: set[Figure]) -> bool:
    return any(
        one.sentence is code.sentence and code.start <= one.start < code.end for one in figures
    )


def _renamed(
    claim: Claim, was: Claim, renamed: Sequence[tuple[Figure, Figure]], tabled: Sequence[Claim]
) -> Stale | None:
    """Its whole name has given way to another in a table, and is left in none."""
    code, before = (code_of(claim.figure), code_of(was.figure)) if renamed else (None, None)
    if claim.is_typed or not code or not before or written(code) != written(before):
        return None

    def has_it(other: Figure | None) -> bool:
        return bool(other and f"{written(other)}-".startswith(f"{written(code)}-"))

    changes = [(old, new) for old, new in renamed if has_it(old)]
    others = (one.figure for one in tabled if one.figure.sentence is not code.sentence)
    if not changes or any(has_it(code_of(one)) for one in others):
        return None
    return Stale(replace(claim, figure=code), changes[:1])


def _unlinked(claim: Claim, heard: Heard, changed: Mapping[Figure, Figure]) -> Stale | None:
    """The links that fitted are worked out again. One among unchanged prose tells nothing."""
    broken: list[tuple[Link, Amount | None]] = []
    held = 0.0
    for link in heard.fitting:
        if changed.keys().isdisjoint(link.figures):
            held += link.likelihood * any(one.sentence.origin != "prose" for one in link.figures)
            continue
        amount = _reworked(link.working, changed) if claim.figure.amount else None
        if amount and claim.figure.amount and claim.figure.amount.meets(amount):
            held += link.likelihood
        else:
            broken.append((link, amount))
    weight = sum(link.likelihood for link, _ in broken)
    if not broken or weight <= held or weight * heard.sureness / heard.ranking.bearing < _LIKELY:
        return None
    link, amount = min(broken, key=lambda one: one[0].figures[0].sentence.origin == "prose")
    changes = [(one, changed[one]) for one in dict.fromkeys(link.figures) if one in changed]
    is_worked_out = amount and link.working.sign and link.working.amount.value
    growth = amount.value / link.working.amount.value if amount and is_worked_out else 0
    return Stale(claim, changes, _grown(claim.figure, growth))


def _grown(figure: Figure, growth: float) -> float | None:
    """Return what a figure would have to be, in its own base, unless no such figure can be."""
    value = figure.amount.readings[-1] * growth if figure.amount else 0
    is_broken = (
        figure.kind == "count" and figure.text.isdigit() and abs(value - round(value)) > 1e-6
    )
    return value if value > 0 and not is_broken else None


def _reworked(working: Working, changed: Mapping[Figure, Figure]) -> Amount | None:
    """Return nothing where a changed figure is read only in part, as a layout's width is."""
    if changed.keys().isdisjoint(working.figures):
        return working.amount
    if not working.sign:
        old = working.figures[0]
        new = changed.get(old)
        is_plain = len(working.figures) == 1 and not working.partly
        if not (is_plain and new and new.amount and old.amount and old.amount.value):
            return None
        return working.amount.times(new.amount.value / old.amount.value)
    terms = [amount for term in working.terms if (amount := _reworked(term, changed))]
    if len(terms) < len(working.terms):
        return None
    if working.sign in "+-":
        total = terms[0]
        for term in terms[1:]:
            total = total.plus(term, 1 if working.sign == "+" else -1)
        return total
    olds = [term.amount.value for term in working.terms]
    if not all(olds) or not terms[1].value:
        return None
    first, second = (term.value / old for term, old in zip(terms, olds, strict=True))
    return working.amount.times(first * second if working.sign == "x" else first / second)


def _gone_from_tables(
    claim: Claim,
    was: Claim,
    descent: Descent,
    changed: Mapping[Figure, Figure],
    tabled: Sequence[Claim],
) -> Stale | None:
    """Its value stood in a table, has given way to another there, and is left in none."""
    figure = claim.figure
    is_common = figure.kind == "count" and figure.amount and figure.amount.value <= _COMMON
    replaced = [
        (old, new)
        for old, new in changed.items()
        if old.sentence.origin != "prose"
        and (_is_alike(old, was.figure) or _is_set_by(was.figure, old))
        and (not is_common or descent.became[old].noun == claim.noun)
    ]
    others = [one.figure for one in tabled if one.figure.sentence is not figure.sentence]
    if figure.kind == "model":  # neither its successor nor an order code is the model itself
        successors = {written(new) for _, new in replaced}
        others = [one for one in others if written(one) not in successors]
        others = [o for o in others if o.sentence.key != "model" or written(o) == written(figure)]
    if not replaced or any(_is_alike(one, figure) or _is_set_by(figure, one) for one in others):
        return None
    return Stale(claim, replaced[:1])


def _is_set_by(size: Figure, setting: Figure) -> bool:
    """Tell whether a tuning row gives a size, with the unit in its name or cut short: `448G`."""
    row, mine, theirs = setting.sentence.row, size.printed, setting.printed
    if size.kind != "size" or setting.sentence.key != "value" or not (row and mine and theirs):
        return False
    prefix, name = mine.unit[:1].upper(), row.cells[0].text
    is_named = not theirs.unit and re.search(f"{prefix}i?B|(?<![a-z]){prefix.lower()}i?b", name)
    return mine.value == theirs.value and bool(is_named or theirs.unit.upper() == prefix)


def _is_alike(one: Figure, other: Figure) -> bool:
    if one.amount and other.amount:
        return one.kind == other.kind and one.amount.meets(other.amount)
    shorter, longer = sorted((written(one), written(other)), key=len)
    return shorter == longer or (len(shorter) > 3 and shorter in longer and not one.amount)


def _is_borne_out_anew(
    heard: Heard | None, descent: Descent, changed: Mapping[Figure, Figure]
) -> bool:
    """Tell whether the new report's own figures, new or changed, surely give it."""
    fresh = [
        link.likelihood
        for link in (heard.fitting if heard else ())
        if any(one not in descent.was or descent.was[one].figure in changed for one in link.figures)
    ]
    return sum(fresh) >= _STILL_SURE
