"""Disputes in which both sides may be right, whatever the trees say."""

import re

from sfsaudit.ledger.judging.conflicts import Dispute, disputes_of
from sfsaudit.ledger.judging.hearing import Heard
from sfsaudit.prose.amounts import exactly
from sfsaudit.prose.figures import Figure
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.survey import Survey

_OF_EACH = ("each", "per", "near", "apiece", "a")
_BASES_APART = 1.1
_PROTOCOL = re.compile(r"(?i)p?nfs|smb")


def may_differ(heard: Heard, survey: Survey) -> bool:
    """Tell whether both sides of a figure's dispute may be right."""
    if not (dispute := next(iter(disputes_of(heard)), None)):
        return False
    ends = dispute.heard.claim, dispute.link.source.claim
    claims = (heard.claim, *ends)
    if any(map(_is_of_batch, claims)) or _repeats_its_row(dispute.heard.claim):
        return True
    if any("denied" in claim.cues and claim.figure.amount for claim in claims):
        return True
    if sum(bool(_PROTOCOL.match(claim.figure.text)) for claim in ends) == 1:
        return True  # the version of a protocol is not that of a product
    if all(claim.origin.startswith(("headline", "performance")) for claim in ends):
        return True  # the rules of the curve know which point is the peak
    if any(is_bound(figure) and _allows(figure, dispute) for figure in dispute.link.figures):
        return True
    if any(_counts_modules(claim, dispute, survey) for claim in ends):
        return True
    if _is_of_several_rows(dispute, survey) or _is_relabelled(*ends):
        return True
    # A Fibre Channel link often runs slower than the switch that it is on.
    link, switch = sorted(ends, key=lambda claim: claim.key)
    is_speed = heard.claim.figure.kind == "speed"
    return is_speed and "fc" in switch.tags and switch.noun == "switch" != link.noun


def _is_of_batch(claim: Claim) -> bool:
    """`96 disks per 6 arrays` may be of some of the arrays, each or together."""
    is_counter = claim.figure.kind == "count" and "after per" in claim.cues
    return is_counter or any(owner.is_batch for owner in claim.owners[:1])


def _repeats_its_row(claim: Claim) -> bool:
    """A description may give its own row's quantity, unless it says that this is one part's."""
    part, amount = claim.part, claim.figure.amount
    if not (part and amount and claim.figure.kind == "count") or claim.is_typed:
        return False
    is_of_each = any(owner.cue in _OF_EACH for owner in claim.owners[:1])
    return claim.noun == part.noun and amount.value == part.row["qty"].count and not is_of_each


def _is_relabelled(one: Claim, other: Claim) -> bool:
    """An 800 GB drive has 745 GiB, and is called .75 TB: a third unit, in a base of its own."""
    ours, theirs = one.figure.quantity, other.figure.quantity
    if not (ours and theirs and one.figure.kind == "size" and "drive" in (one.noun, other.noun)):
        return False
    low, high = sorted((ours.value * ours.scale(), theirs.value * theirs.scale()))
    return ours.unit[0] != theirs.unit[0] and float(high) <= _BASES_APART * float(low)


def _counts_modules(claim: Claim, dispute: Dispute, survey: Survey) -> bool:
    """A memory row's instances are modules, unless its size is said to be a machine's."""
    if claim.origin != "memory instances" or not claim.figure.amount:
        return False
    machines = dispute.wants(claim.figure)
    if not machines or claim.figure.amount.value % machines:
        return False
    sizes = [one for one in survey.of.values() if (one.kind, one.noun) == ("size", "memory")]
    own = [one for one in sizes if one.claim.part is claim.part and one.origin == "memory size"]
    told = [one for one in sizes if not one.claim.is_typed and one.owner not in ("dimm", "device")]
    return not any(a.stated.amount.meets(b.stated.amount) for a in own for b in told)


def _is_of_several_rows(dispute: Dispute, survey: Survey) -> bool:
    """A cell that differs from one row's quantity may count that row and its like together."""
    claim, (first, *rest) = dispute.heard.claim, dispute.link.figures
    if rest or not (claim.is_typed and claim.figure.kind == "count" and claim.figure.amount):
        return False
    sums = (one for one in survey.observations["count"] if one.origin.startswith("sum"))
    return dispute.link.source.origin == "bom qty" and any(
        one.count == claim.figure.amount.value
        and first in one.figures
        and one.noun == dispute.link.source.noun
        for one in sums
    )


def is_bound(figure: Figure) -> bool:
    quantity = figure.sentence.tokens[figure.at].quantity
    return quantity is not None and not quantity.is_exact


def _allows(bound: Figure, dispute: Dispute) -> bool:
    """A working takes a range or a bound at its printed end, though any of it may be meant."""
    wanted = dispute.wants(bound)
    return not (wanted and bound.amount) or bound.amount.loosely.meets(exactly(wanted))
