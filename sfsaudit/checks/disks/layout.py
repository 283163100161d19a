"""RAID groups, their members, shelves, LUNs and volumes agree wherever they are stated."""

from collections.abc import Iterator, Sequence
from itertools import combinations

from sfsaudit.checks.arithmetic import counted as plural
from sfsaudit.checks.counting import (
    added_up,
    compare_count,
    is_plain,
    or_unchecked,
    per_owner,
    product,
    spelled,
)
from sfsaudit.checks.disks.schemes import schemes
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.drive_totals import drive_claims, has_spares, lots_for, spare_counts
from sfsaudit.facts.drives import role_in, table_lots
from sfsaudit.facts.groups import Groups, groups, is_of_drives
from sfsaudit.facts.linking import linker
from sfsaudit.facts.matching import machine_counts
from sfsaudit.facts.phrases import stems
from sfsaudit.facts.tallies import Tally, distinct, sums
from sfsaudit.facts.units import units_in, units_of
from sfsaudit.facts.vocabulary import lexicon
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

_MOST_CLAIMS = 40


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("bom", "storage"):
        yield Unchecked("the bill of materials or the storage table could not be read")
        return
    outcomes = [
        *_groups(facts),
        *_widths(facts),
        *schemes(facts),
        *_shelves(facts),
        *per_owner(facts, "shelf"),
        *_restatements(facts),
        *added_up(facts, "drive", "lun", "group"),
    ]
    yield from or_unchecked(outcomes, "no RAID group, shelf, LUN or volume is counted twice")


def _groups(facts: Facts) -> Iterator[Outcome]:
    """Groups times members, with the spares, are the table's drives."""
    lots = [lot for lot in facts.of(table_lots) if lot.role != "spare"]
    # No group mixes flash with spinning disks.
    by_media = (
        [lot.tally for lot in lots if lot.media != other and lot.role != "boot"]
        for other in ("flash", "spinning")
    )
    boot = [lot.tally for lot in lots if lot.role == "boot"]
    totals = distinct(total for tallies in (*by_media, boot) for total in sums(tallies))
    stated = facts.of(groups)[:_MOST_CLAIMS]
    for group in stated if totals else ():
        claim = group.claim
        multipliers = facts.of(linker).multipliers(claim)
        if not group.widths or not multipliers or role_in([claim.sentence]) == "boot":
            continue
        if claim.scope == "open" and claim.mention.determiner != "the":
            multipliers = distinct([*multipliers, *facts.of(machine_counts)])
        rests = _rests(facts, group, stated)
        fits = (
            Passed(
                f"{product(by, claim.count, 'group')} x {width.count} drives{f' + {rest}' if rest else ''} = {total.count}",
                (claim.evidence(), *width.evidence, *total.evidence),
            )
            for rest in rests
            for by in multipliers
            for width in group.widths
            for total in totals
            if by.count * claim.count * width.count + rest == total.count
        )
        if passed := next(fits, None):
            yield passed
        elif claim.complete and claim.count * multipliers[0].count > 1:
            yield from _misfit(facts, group, multipliers, totals)


def _rests(facts: Facts, group: Groups, stated: Sequence[Groups]) -> list[int]:
    """What else the table's drives may be in: spares, and groups of another sort named nearby."""
    spares = [spare.count for spare in _spares_among_the_data(facts)]
    are_in_table = any(
        "spare" in stems(lot.row["description"].text) for lot in facts.of(table_lots)
    )
    spares = spares if spares and are_in_table else [0, *spares]
    others = [
        total.count * other.widths[0].count
        for other in stated
        if other is not group
        and other.widths
        and other.claim.sentence.section is group.claim.sentence.section
        and (other.claim.sentence is group.claim.sentence or _sort(other) != _sort(group))
        for total in facts.of(linker).totals(other.claim)[: 1 if other.claim.scope == "each" else 2]
    ]
    return list(dict.fromkeys(spare + other for other in (0, *others) for spare in spares))


def _spares_among_the_data(facts: Facts) -> list[Tally]:
    has_own_row = any(lot.role == "spare" for lot in facts.of(table_lots))
    return [] if has_own_row else facts.of(spare_counts)


def _sort(group: Groups) -> tuple[object, ...]:
    return (
        group.claim.mention.roles,
        tuple(width.count for width in group.widths),
        group.claim.owner and group.claim.owner.words,
    )


def _misfit(
    facts: Facts, group: Groups, multipliers: list[Tally], totals: list[Tally]
) -> Iterator[Outcome]:
    claim, width = group.claim, group.widths[0]
    readings = [
        (by, total)
        for by in multipliers[: 1 if claim.scope == "each" else None]
        for total in totals
    ]
    by, total = min(
        readings,
        key=lambda pair: abs(pair[0].count * claim.count * width.count / pair[1].count - 1),
    )
    drives = by.count * claim.count * width.count
    working = f"{product(by, claim.count, 'group')} x {width.count} drives"
    evidence = (claim.evidence(), *width.evidence, *total.evidence, *by.evidence)
    uncounted = 0 < total.count - drives < by.count * width.count and not facts.of(spare_counts)
    if claim.mention.kind != "group" or (uncounted and has_spares(facts)):
        yield Unchecked(
            f"{working} is {drives} of {total.count}; the rest is not counted", evidence
        )
        return
    yield Failed(
        subject=f"groups in {claim.sentence.section.key}",
        message=f"{working} is {drives}, which does not fit the storage table's {total.count}",
        working=f"{working} = {drives}, against {total.working}"
        + "".join(f" with {spare.count} spares" for spare in _spares_among_the_data(facts)[:1]),
        evidence=evidence,
        values=(str(claim.count), str(width.count), str(total.count)),
        ceiling="note" if uncounted else "warning",
        cause=f"width:{width.count}",
    )


def _widths(facts: Facts) -> Iterator[Outcome]:
    """A group's `14+2` and its "16 drives" are the same number."""
    for group in facts.of(groups):
        own = [
            width
            for width in group.widths
            if width.evidence and width.evidence[0].quote is group.claim.sentence.text
        ]
        if len(own) == 2 and all(
            own[1].count != own[0].count * total.count
            for total in facts.of(linker).totals(group.claim)
        ):
            yield Failed(
                subject=f"group width in {group.claim.sentence.section.key}",
                message=f"a group is given both {own[0].count} and {own[1].count} drives",
                working=f"{own[0].count} against {own[1].count}",
                evidence=own[0].evidence + own[1].evidence,
                values=(str(own[0].count), str(own[1].count)),
                cause=f"width:{own[0].count}",
            )
    for claim in drive_claims(facts):
        lots = lots_for(facts, claim.mention)
        if lots and claim.owner and claim.owner.kind == "filesystem" and claim.scope == "each":
            outcomes = compare_count(
                facts,
                claim,
                sums([lot.tally for lot in lots if lot in facts.of(table_lots)] or [lots[0].tally]),
                "the storage table has",
            )
            # File systems may share their drives, so only agreement counts.
            yield from (outcome for outcome in outcomes if isinstance(outcome, Passed))


def _shelves(facts: Facts) -> Iterator[Outcome]:
    listed = [unit for unit in units_of(facts, "shelf") if len(units_in(facts, unit.row)) == 1]
    stated = counted(facts, "shelf")
    for claim in stated if listed else ():
        named = [unit for unit in listed if claim.mention.models & unit.words] or listed
        totals = sums([Tally(unit.count, "shelf", unit.evidence) for unit in named])
        # An array's own enclosure may be counted as a shelf.
        totals += [
            Tally(totals[0].count + unit.count, "shelf", totals[0].evidence)
            for unit in units_of(facts, "array", "pair")
        ]
        known = {word for unit in listed for word in unit.words} | {"disk", "drive", "expansion"}
        if not any(claim.sentence.row is unit.row for unit in listed):
            yield from compare_count(
                facts,
                claim,
                totals,
                "the bill of materials has",
                noun="shelf",
                alike=stated,
                complete=is_plain(claim, known),
            )


def _restatements(facts: Facts) -> Iterator[Outcome]:
    """What only prose counts must be counted alike each time."""
    for kind in ("lun", "volume", "pool", "group"):
        stated = [
            c for c in counted(facts, kind) if c.complete and (kind != "group" or is_of_drives(c))
        ][:_MOST_CLAIMS]
        pairs = [(a, b) for a, b in combinations(stated, 2) if _are_comparable(a, b)]
        agreed = [(a, b) for a, b in pairs if _agree(facts, a, b, stated)]
        for a, b in agreed[:3]:
            yield Passed(f"{_said(a)} and {_said(b)} agree", (a.evidence(), b.evidence()))
        if clash := next((pair for pair in pairs if pair not in agreed), None):
            a, b = clash
            echoes = [
                c.evidence() for c in stated if c not in clash and c.count in (a.count, b.count)
            ]
            yield Failed(
                subject=f"{kind} count",
                message=f"the report has {_said(a)} in one place and {_said(b)} in another",
                working=f"{a.count} against {b.count}",
                evidence=(a.evidence(), b.evidence(), *echoes[:3]),
                values=tuple(sorted((str(a.count), str(b.count)))),
            )


def _are_comparable(a: Claim, b: Claim) -> bool:
    if a.sentence is b.sentence:
        return False
    if a.sentence.row and b.sentence.row and a.sentence.row is not b.sentence.row:
        return False
    is_mirror = [claim.mention.noun.endswith(("pair", "mirror")) for claim in (a, b)]
    if is_mirror[0] != is_mirror[1] or (
        a.sentence.row and "boot" in role_in([a.sentence]) + role_in([b.sentence])
    ):
        return False
    if _purpose(a) != _purpose(b) or (
        a.mention.size != b.mention.size and a.mention.size and b.mention.size
    ):
        return False
    if a.scope == b.scope == "each" and a.owner and b.owner:
        return a.owner.kind == b.owner.kind and (
            a.owner.kind == "group" or a.owner.words == b.owner.words
        )
    if any(claim.scope == "open" and claim.owner and claim.owner.count for claim in (a, b)):
        return False
    return (
        a.count > 1
        and b.count > 1
        and is_plain(a, b.mention.words)
        and is_plain(b, a.mention.words)
    )


def _purpose(claim: Claim) -> frozenset[str]:
    return lexicon("inventory", "roles").names(claim.sentence.tokens) & {
        "metadata",
        "boot",
        "log",
        "cache",
    }


def _agree(facts: Facts, a: Claim, b: Claim, stated: Sequence[Claim]) -> bool:
    if a.count == b.count:
        return True
    if a.scope == b.scope == "each" and a.owner and b.owner and a.owner.kind == b.owner.kind:
        return False
    left, right = ({total.count for total in facts.of(linker).totals(claim)} for claim in (a, b))
    others = {0} | {
        t.count
        for c in stated
        if c not in (a, b) and c.sentence in (a.sentence, b.sentence)
        for t in facts.of(linker).totals(c)
    }
    is_share = any(
        c.scope == "open" and max(a.count, b.count) % c.count == 0
        for c in (a, b)
        if c.count == min(a.count, b.count) and (c.owner is None or c.owner.kind != "whole")
    )
    return (
        not left or not right or is_share or any(abs(x - y) in others for x in left for y in right)
    )


def _said(claim: Claim) -> str:
    owner = (
        f" per {spelled(claim.owner.noun)}"
        if claim.owner and claim.owner.noun and claim.scope == "each"
        else ""
    )
    return plural(claim.count, spelled(claim.mention.noun)) + owner
