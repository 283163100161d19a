"""The part of disks.layout that builds the table's drives from groups, members and spares."""

from collections.abc import Iterator, Sequence
from itertools import product as combined

from sfsaudit.checks.counting import is_far_off, product
from sfsaudit.facts import Facts
from sfsaudit.facts.drive_totals import has_spares, spare_counts
from sfsaudit.facts.drives import Lot, role_in, same_drive, table_lots
from sfsaudit.facts.groups import Groups, groups
from sfsaudit.facts.linking import linker, repeats
from sfsaudit.facts.matching import machine_counts
from sfsaudit.facts.tallies import Tally, distinct, sums
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked

_MOST_ROWS = 12


def group_fits(facts: Facts) -> Iterator[Outcome]:
    totals, stated = _totals(facts), facts.of(groups)
    for group in stated:
        yield from _two_widths(facts, group)
        if totals and group.widths and role_in([group.claim.sentence]) != "boot":
            yield from _fit(facts, group, stated, totals)


def _totals(facts: Facts) -> list[Tally]:
    """What groups can be built of: the drives of one size, or of one medium."""
    lots = [lot for lot in facts.of(table_lots) if lot.role != "spare"]
    working = [lot for lot in lots if lot.role != "boot"]
    views = [[other for other in working if _may_mix(lot, other)] for lot in working[:_MOST_ROWS]]
    views.append([lot for lot in lots if lot.role == "boot"])
    return distinct(total for view in views for total in sums([lot.tally for lot in view]))


def _may_mix(lot: Lot, other: Lot) -> bool:
    is_unknown = lot.size is None or other.size is None
    return is_unknown or same_drive(lot.size, other.size) or lot.media == other.media != ""


def _fit(
    facts: Facts, group: Groups, stated: Sequence[Groups], totals: list[Tally]
) -> Iterator[Outcome]:
    claim = group.claim
    multipliers = facts.of(linker).multipliers(claim)
    if claim.scope == "open" and not claim.mention.is_definite:
        multipliers = distinct([*multipliers, *facts.of(machine_counts)])
    by_count = {total.count: total for total in totals}
    rests = _rests(facts, group, stated)
    for rest, by, width in combined(rests, multipliers, group.widths):
        if total := by_count.get(by.count * claim.count * width.count + rest):
            others = f" + {rest}" if rest else ""
            working = f"{product(by, claim.count, 'group')} x {width.count} drives{others} = {total.count}"
            yield Passed(working, (claim.evidence(), *width.evidence, *total.evidence))
            return
    if not multipliers or not claim.complete or claim.count * multipliers[0].count == 1:
        return
    drives = claim.count * group.widths[0].count
    may_repeat = any(
        drives * times + rest in by_count for times in facts.of(repeats) for rest in rests
    )
    if claim.mention.kind == "lun" or (may_repeat and not facts.of(linker).is_sure(claim)):
        yield Unchecked(
            f'"{claim.mention.text}" may be only some of the drives', (claim.evidence(),)
        )
    else:
        yield _misfit(facts, group, multipliers, totals)


def _spares_among_the_data(facts: Facts) -> list[Tally]:
    has_own_row = any(lot.role == "spare" for lot in facts.of(table_lots))
    return [] if has_own_row else facts.of(spare_counts)


def _rests(facts: Facts, group: Groups, stated: Sequence[Groups]) -> list[int]:
    """What else the table's drives may be in: spares, and groups of another sort named nearby."""
    spares = [spare.count for spare in _spares_among_the_data(facts)]
    working = [lot for lot in facts.of(table_lots) if lot.role != "boot"]
    if not (spares and all(lot.has_spares for lot in working)):
        spares.insert(0, 0)
    others = [
        total.count * other.widths[0].count
        for other in stated
        if other.widths and _is_another_sort(other, group)
        for total in facts.of(linker).totals(other.claim)[: 1 if other.claim.scope == "each" else 2]
    ]
    return list(dict.fromkeys(spare + other for other in (0, *others) for spare in spares))


def _is_another_sort(other: Groups, group: Groups) -> bool:
    """Whether two counts are of different groups, rather than one restating the other."""
    here, there = group.claim, other.claim
    if other is group or there.sentence.section is not here.sentence.section:
        return False
    sorts = [
        (
            g.claim.mention.roles,
            [width.count for width in g.widths],
            g.claim.owner and g.claim.owner.words,
        )
        for g in (group, other)
    ]
    return there.sentence is here.sentence or sorts[0] != sorts[1]


def _misfit(facts: Facts, group: Groups, multipliers: list[Tally], totals: list[Tally]) -> Outcome:
    claim, width = group.claim, group.widths[0]
    each = claim.count * width.count
    readings = combined(multipliers[:1] if claim.scope == "each" else multipliers, totals)
    by, total = min(readings, key=lambda pair: abs(pair[0].count * each / pair[1].count - 1))
    drives = by.count * each
    working = f"{product(by, claim.count, 'group')} x {width.count} drives"
    evidence = (claim.evidence(), *width.evidence, *total.evidence, *by.evidence)
    may_be_spares = 0 < total.count - drives < by.count * width.count and not facts.of(spare_counts)
    if may_be_spares and has_spares(facts):
        return Unchecked(
            f"{working} is {drives} of {total.count}; the spares are not counted", evidence
        )
    spares = "".join(f" with {spare.count} spares" for spare in _spares_among_the_data(facts)[:1])
    return Failed(
        subject=f"groups in {claim.sentence.section.key}",
        message=f"{working} is {drives}, which does not fit the storage table's {total.count}",
        working=f"{working} = {drives}, against {total.working}{spares}",
        evidence=evidence,
        values=(str(claim.count), str(width.count), str(total.count)),
        ceiling="note"
        if may_be_spares or is_far_off(claim, [drives], [total.count], is_sure=False)
        else "warning",
        cause=f"width:{width.count}",
    )


def _two_widths(facts: Facts, group: Groups) -> Iterator[Outcome]:
    """A group's `14+2` and its `16 drives` are the same number, unless those are all its drives."""
    sentence = group.claim.sentence
    own = [width for width in group.widths if any(e.quote is sentence.text for e in width.evidence)]
    if len(own) != 2:
        return
    laid_out, stated = own
    if all(
        stated.count != laid_out.count * total.count
        for total in facts.of(linker).totals(group.claim)
    ):
        yield Failed(
            subject=f"group width in {sentence.section.key}",
            message=f"a group is given both {laid_out.count} and {stated.count} drives",
            working=f"{laid_out.count} against {stated.count}",
            evidence=laid_out.evidence + stated.evidence,
            values=(str(laid_out.count), str(stated.count)),
            cause=f"width:{laid_out.count}",
        )
