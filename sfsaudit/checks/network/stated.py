"""Ports per unit, times the units, agree with the stated subtotals and the table."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import pairwise

from sfsaudit.checks.counting import compare_count, likeliest
from sfsaudit.checks.network.fittings import fittings
from sfsaudit.checks.outcomes import for_each, or_unchecked
from sfsaudit.checks.own_counts import added_up
from sfsaudit.checks.phrasing import product, spelled
from sfsaudit.facts import Facts
from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.count_wording import is_plain, words, words_in
from sfsaudit.facts.generators import generator_counts
from sfsaudit.facts.linking import linker
from sfsaudit.facts.neighbours import Neighbours
from sfsaudit.facts.port_links import (
    belongs_in_table,
    is_subtotal,
    may_be_clients,
    own_row,
    rows_for,
)
from sfsaudit.facts.ports import Ports, names_both_ends, port_claims, switches, transports
from sfsaudit.facts.tallies import Tally, distinct, sums
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule

_CLIENT_SECTIONS = ("test_bom", "load_generators", "lg_notes", "testbed")


def check(facts: Facts, rule: Rule) -> Iterator[Outcome]:
    if facts.report.is_damaged("network") or not facts.of(transports):
        yield Unchecked("the network table could not be read")
        return
    stated = facts.of(port_claims)
    neighbours = Neighbours(stated)
    subtotals = {
        share: _subtotal(facts, share, total)
        for share, total in pairwise(stated)
        if is_subtotal(share, total, neighbours) and facts.of(linker).multipliers(share)
    }
    # A wrong subtotal is reported once, and not again with the rest of its row.
    wrong = {_place(share) for share, outcome in subtotals.items() if isinstance(outcome, Failed)}
    bounded = [claim for claim in counted(facts, "port", intervals=True) if claim.interval]
    rest = [c for c in stated + bounded if _restates_the_table(c) and _place(c) not in wrong]
    outcomes = [
        *subtotals.values(),
        *for_each(rest, partial(_against_table, facts, neighbours)),
        *fittings(facts),
        *added_up(facts, "port"),
    ]
    yield from or_unchecked(outcomes, "only the table counts ports")


def _place(claim: Claim) -> int:
    return id(claim.sentence.row or claim)


def _restates_the_table(claim: Claim) -> bool:
    section, origin = claim.sentence.section.key, claim.sentence.origin
    return section not in _CLIENT_SECTIONS and origin not in ("bom", "switches")


def _subtotal(facts: Facts, share: Claim, total: Claim) -> Outcome:
    by = likeliest(facts.of(linker).multipliers(share), share.count, total.count)
    stated, reckoned = product(by, share.count, "port"), by.count * share.count
    marks = share.mention.mark(f"per {spelled(by.noun)}"), total.mention.mark("in total")
    evidence = (share.sentence.evidence(*marks), *by.evidence[:1])
    if reckoned == total.count:
        return Passed(f"{stated} = {reckoned}, as stated", evidence)
    effect = "".join(
        f"; the row would come to {row.count + reckoned - total.count}, not {row.count}"
        for row in own_row(facts, share)
    )
    owner = share.owner.kind if share.owner else ""
    return Failed(
        subject=f"subtotal per {owner} in {share.sentence.section.key}",
        message=f"{stated} is {reckoned}, but they are counted as {total.count}",
        working=f"{stated} = {reckoned}{effect or f', not {total.count}'}",
        evidence=evidence,
        values=(str(share.count), str(total.count)),
        cause=f"port:{reckoned}:{total.count}",
    )


def _against_table(facts: Facts, neighbours: Neighbours, claim: Claim) -> Iterator[Outcome]:
    if not (rows := rows_for(facts, claim)):
        return
    known = words("any_port") | words_in(facts, (ports.row for ports in rows))
    outcome = compare_count(
        facts,
        claim,
        _totals(facts, claim, rows),
        "the row counts" if claim.sentence.origin == "network" else "the table counts",
        noun="port",
        neighbours=neighbours,
        complete=is_plain(claim, known) and (claim.scope != "open" or claim.count != 1),
    )
    if isinstance(outcome, Passed) or belongs_in_table(facts, claim, rows):
        yield outcome


def _totals(facts: Facts, claim: Claim, rows: Sequence[Ports]) -> list[Tally]:
    totals = sums([ports.tally for ports in rows])
    if claim.sentence.origin != "network":
        totals += facts.of(_switch_totals)
    if not may_be_clients(facts, claim) and any(names_both_ends(facts, ports) for ports in rows):
        totals += _less_the_clients(facts, totals[0])
    return distinct(totals)


def _switch_totals(facts: Facts) -> list[Tally]:
    return sums([ports.tally for ports in facts.of(switches)])


def _less_the_clients(facts: Facts, total: Tally) -> list[Tally]:
    """What is left for the storage, if each load generator takes one port or two."""
    return [
        Tally(total.count - clients.count * each, "port", total.evidence)
        for clients in facts.of(generator_counts)[:2]
        for each in (1, 2)
    ]
