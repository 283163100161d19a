"""The part of disks.layout that builds the table's drives from groups, members and spares."""

from collections.abc import Iterator, Sequence
from itertools import product as combined

from sfsaudit.checks.arithmetic import counted
from sfsaudit.checks.counting import is_far_off, unsure
from sfsaudit.checks.phrasing import product, spelled
from sfsaudit.facts import Facts
from sfsaudit.facts.certainty import is_sure_of, repeats
from sfsaudit.facts.claims import Claim
from sfsaudit.facts.drive_totals import has_spares, spare_counts
from sfsaudit.facts.drives import table_lots
from sfsaudit.facts.groups import Groups, groups
from sfsaudit.facts.linking import linker
from sfsaudit.facts.lots import Lot, role_in, same_drive
from sfsaudit.facts.matching import machine_counts
from sfsaudit.facts.tallies import Tally, distinct, sums
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked

_MOST_ROWS = 12


def group_fits(facts: Facts) -> Iterator[Outcome]:
    for group in facts.of(groups):
        yield from _two_widths(facts, group)
        if group.widths and role_in([group.claim.sentence]) != "boot":
            yield from _fit(facts, group)


def _totals(facts: Facts) -> dict[int, Tally]:
    """What groups can be built of, by count: the drives of one size, or of one medium."""
    lots = facts.of(table_lots)
    members = [lot for lot in lots if lot.role not in ("spare", "boot")]
    views = [[other for other in members if _may_mix(lot, other)] for lot in members[:_MOST_ROWS]]
    views.append([lot for lot in lots if lot.role == "boot"])
    totals = distinct(total for view in views for total in sums([lot.tally for lot in view]))
    return {total.count: total for total in totals}


def _may_mix(lot: Lot, other: Lot) -> bool:
    is_unknown = lot.size is None or other.size is None
    return is_unknown or same_drive(lot.size, other.size) or lot.media == other.media != ""


def _fit(facts: Facts, group: Groups) -> Iterator[Outcome]:
    claim, totals = group.claim, facts.of(_totals)
    if not totals:
        return
    multipliers, rests = _multipliers(facts, claim), _rests(facts, group)
    for rest, by, width in combined(rests, multipliers, group.widths):
        if total := totals.get(by.count * claim.count * width.count + rest):
            others = f" + {rest}" if rest else ""
            working = f"{_members(by, claim.count, width)}{others} = {total.count}"
            yield Passed(working, (claim.evidence(), *width.evidence, *total.evidence))
            return
    if not multipliers or not claim.complete or claim.count * multipliers[0].count == 1:
        return
    if claim.mention.kind == "lun" or _may_repeat(facts, group, rests):
        yield unsure(claim, "may hold only some of the drives")
    else:
        yield _misfit(facts, group, multipliers)


def _multipliers(facts: Facts, claim: Claim) -> list[Tally]:
    linked = facts.of(linker).multipliers(claim)
    may_be_any_machines = claim.scope == "open" and not claim.mention.is_definite
    return distinct([*linked, *facts.of(machine_counts)]) if may_be_any_machines else linked


def _may_repeat(facts: Facts, group: Groups, rests: Sequence[int]) -> bool:
    """Whether the groups would fit if they stood in each of something that is not named."""
    drives, totals = group.claim.count * group.widths[0].count, facts.of(_totals)
    return not is_sure_of(facts, group.claim) and any(
        drives * times + rest in totals for times in facts.of(repeats) for rest in rests
    )


def _spares_among_the_data(facts: Facts) -> list[Tally]:
    has_own_row = any(lot.role == "spare" for lot in facts.of(table_lots))
    return [] if has_own_row else facts.of(spare_counts)


def _spare_readings(facts: Facts) -> list[int]:
    """How many of the table's drives may be spares: none, unless every row says that some are."""
    spares = [spare.count for spare in facts.of(_spares_among_the_data)]
    are_included = all(lot.has_spares for lot in facts.of(table_lots) if lot.role != "boot")
    return spares if spares and are_included else [0, *spares]


def _rests(facts: Facts, group: Groups) -> list[int]:
    """What else the table's drives may be in: spares, and groups of another sort named nearby."""
    elsewhere = [0]
    for other in facts.of(groups):
        if other.widths and _is_another_sort(other, group):
            readings = facts.of(linker).totals(other.claim)
            likely = readings[:1] if other.claim.scope == "each" else readings[:2]
            elsewhere += [total.count * other.widths[0].count for total in likely]
    return list(dict.fromkeys(map(sum, combined(elsewhere, facts.of(_spare_readings)))))


def _is_another_sort(other: Groups, group: Groups) -> bool:
    """Whether two counts are of different groups, rather than one restating the other."""
    here, there = group.claim.sentence, other.claim.sentence
    if other is group or there.section is not here.section:
        return False
    return there is here or _sort(other) != _sort(group)


def _sort(group: Groups) -> tuple[object, ...]:
    claim = group.claim
    widths = [width.count for width in group.widths]
    return claim.mention.roles, widths, claim.owner and claim.owner.words


def _misfit(facts: Facts, group: Groups, multipliers: Sequence[Tally]) -> Outcome:
    claim, width = group.claim, group.widths[0]
    by, total = _nearest(facts, group, multipliers)
    drives = by.count * claim.count * width.count
    members = _members(by, claim.count, width)
    evidence = (claim.evidence(), *width.evidence, *total.evidence, *by.evidence)
    may_be_spares = 0 < total.count - drives < by.count * width.count and not facts.of(spare_counts)
    if may_be_spares and has_spares(facts):
        reason = f"{members} is {drives} of {total.count}; the spares are not counted"
        return Unchecked(reason, evidence)
    spares = facts.of(_spares_among_the_data)
    aside = f" with {counted(spares[0].count, 'spare')}" if spares else ""
    is_doubtful = may_be_spares or is_far_off(claim, [drives], [total.count], is_sure=False)
    return Failed(
        subject=f"groups in {claim.sentence.section.key}",
        message=f"{members} is {drives}, which does not fit the storage table's {total.count}",
        working=f"{by.count * claim.count} x {width.count} = {drives}, "
        f"against {total.working}{aside}",
        evidence=evidence,
        values=(str(claim.count), str(width.count), str(total.count)),
        ceiling="note" if is_doubtful else "warning",
        cause=f"width:{width.count}",
    )


def _nearest(facts: Facts, group: Groups, multipliers: Sequence[Tally]) -> tuple[Tally, Tally]:
    """The multiplier and the total that come closest to fitting."""
    each = group.claim.count * group.widths[0].count
    likely = multipliers[:1] if group.claim.scope == "each" else multipliers
    readings = combined(likely, facts.of(_totals).values())
    return min(readings, key=lambda pair: abs(pair[0].count * each / pair[1].count - 1))


def _members(by: Tally, count: int, width: Tally) -> str:
    """Write `2 nodes x 4 groups x 8 drives`, or `14 groups (one per node) x 8 drives`."""
    if count == 1 and by.count > 1 and by.noun:
        return f"{by.count} groups (one per {spelled(by.noun)}) x {width.count} drives"
    return f"{product(by, count, 'group')} x {width.count} drives"


def _two_widths(facts: Facts, group: Groups) -> Iterator[Outcome]:
    """A group's `14+2` and its `16 drives` are the same number, unless those are all its drives."""
    sentence = group.claim.sentence
    own = [width for width in group.widths if any(e.quote is sentence.text for e in width.evidence)]
    if len(own) != 2:
        return
    first, second = own
    in_all = {first.count * total.count for total in facts.of(linker).totals(group.claim)}
    if second.count not in in_all:
        yield Failed(
            subject=f"group width in {sentence.section.key}",
            message=f"one sentence gives a group both {first.count} and {second.count} drives",
            working=f"{second.count} is neither the {first.count} members of one group "
            "nor those of all groups",
            evidence=first.evidence + second.evidence,
            values=(str(first.count), str(second.count)),
            cause=f"width:{first.count}",
        )
