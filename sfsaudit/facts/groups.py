"""RAID groups and the like: how many, of how many drives."""

from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.drive_totals import drive_claims
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.protection import layouts, members
from sfsaudit.facts.tallies import Tally, distinct
from sfsaudit.model.frozen import frozen

_MOST_CLAIMS = 40
_PAIRS = {
    "pair",
    "mirror",
    "mirrored pair",
    "mirror pair",
    "raid pair",
    "disk pair",
    "drive pair",
    "ssd pair",
}


@frozen
class Groups:
    """A count of groups, with each width that its own sentence or else the report gives them."""

    claim: Claim
    widths: tuple[Tally, ...]


def groups(facts: Facts) -> list[Groups]:
    found = []
    for claim in counted(facts, "group", "lun", "pool")[:_MOST_CLAIMS]:
        own = _own_widths(facts, claim)
        if claim.mention.kind == "group" and is_of_drives(claim):
            found.append(Groups(claim, tuple(own or facts.of(stated_widths))))
        elif own and claim.mention.kind != "group":
            found.append(Groups(claim, tuple(own)))
    return found


def is_of_drives(claim: Claim) -> bool:
    """Whether a group is one of drives, rather than of ports or clients."""
    mention = claim.mention
    is_named = mention.words & {
        "raid",
        "protection",
        "parity",
        "disk",
        "drive",
        "erasure",
        "mirror",
        "mirrored",
        "vdev",
    }
    is_bare = mention.words <= set(mention.noun.split()) and claim.sentence.section.key.startswith(
        ("storage", "filesystem")
    )
    return bool(is_named or mention.figures.keys() & {"raid", "layout"} or is_bare)


def stated_widths(facts: Facts) -> list[Tally]:
    """Every number of drives in a group that the report gives."""
    per_group = [
        c
        for c in drive_claims(facts)
        if c.owner
        and c.owner.kind == "group"
        and c.scope == "each"
        and not _is_data_part(c)
        and not c.mention.roles & {"spare", "parity"}
    ]
    return distinct(
        [
            *(
                Tally(
                    members(token),
                    "drive",
                    (sentence.evidence(token.mark(f"{members(token)} drives")),),
                )
                for sentence, token in facts.of(layouts)
            ),
            *(_tally(claim) for claim in per_group),
            *(width for claim in counted(facts, "group") for width in _own_widths(facts, claim)),
        ]
    )


def _own_widths(facts: Facts, claim: Claim) -> list[Tally]:
    mention, sentence = claim.mention, claim.sentence
    if token := mention.parts.get("drive"):
        return [
            Tally(token.whole or 0, "drive", (sentence.evidence(token.mark("drives in each")),))
        ]
    following = _up_to_next(facts, claim)
    stated = [
        _tally(other)
        for other in drive_claims(facts)
        if other.owner is mention
        and not other.mention.roles & {"spare", "parity"}
        and not _is_data_part(other)
        and other.mention.first in following
    ]
    laid_out = [
        Tally(members(token), "drive", (sentence.evidence(token.mark(f"{members(token)} drives")),))
        for owner, token in facts.of(layouts)
        if owner is sentence and any(sentence.tokens[at].start == token.start for at in following)
    ]
    if (
        mention.kind == "group"
        and mention.noun in _PAIRS
        and not stated
        and "way" not in mention.words
    ):
        return [Tally(2, "drive")]
    widths = {"group": [*laid_out[:1], *stated[:1]], "lun": laid_out[:1], "pool": stated[:1]}
    return distinct(widths[mention.kind])


def _is_data_part(claim: Claim) -> bool:
    """Whether it is the 15 of `15 data drives and 2 parity drives`."""
    return "data" in claim.mention.roles and any(
        token.stem == "parity" for token in claim.sentence.tokens
    )


def _up_to_next(facts: Facts, claim: Claim) -> range:
    """The tokens from a mention to the next of its kind."""
    later = [
        c.mention.first
        for c in counted(facts, claim.mention.kind)
        if c.sentence is claim.sentence and c.mention.first > claim.mention.first
    ]
    return range(claim.mention.first, min(later, default=len(claim.sentence.tokens)))


def _tally(claim: Claim) -> Tally:
    return Tally(claim.count, "drive", (claim.evidence(),))
