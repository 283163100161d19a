"""RAID groups and the like: how many, of how many drives."""

from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.drive_totals import drive_claims
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.protection import layouts, members
from sfsaudit.facts.tallies import Tally, distinct
from sfsaudit.model.frozen import frozen
from sfsaudit.prose.phrases import Token
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import word_set

_MOST_CLAIMS = 40


@frozen
class Groups:
    """A count of groups, with each width that its own sentence or else the report gives them."""

    claim: Claim
    widths: tuple[Tally, ...]


def groups(facts: Facts) -> list[Groups]:
    """Groups of drives, and those LUNs and pools that say how many drives they have."""
    found = []
    # Groups "of at least 8 drives" have no width that could be multiplied out.
    vague = {claim.sentence for claim in drive_claims(facts) if claim.interval}
    for claim in counted(facts, "group", "lun", "pool")[:_MOST_CLAIMS]:
        if claim.sentence in vague:
            continue
        own = _own_widths(facts, claim)
        if claim.mention.kind == "group" and is_of_drives(claim):
            found.append(Groups(claim, tuple(own or facts.of(_stated_widths))))
        elif own and claim.mention.kind != "group":
            found.append(Groups(claim, tuple(own)))
    return found


def is_of_drives(claim: Claim) -> bool:
    """Whether a group is one of drives, rather than of ports or clients."""
    mention = claim.mention
    if mention.words & word_set("inventory", "of_drives") or mention.figures.keys() & {
        "raid",
        "layout",
    }:
        return True
    is_bare = mention.words <= set(mention.noun.split())
    return is_bare and claim.sentence.section.key.startswith(("storage", "filesystem"))


def _stated_widths(facts: Facts) -> list[Tally]:
    """Every number of drives in a group that the report gives."""
    per_group = [c for c in facts.of(_member_claims) if c.scope == "each" and c.is_of("group")]
    return distinct(
        [
            *(_laid_out(sentence, token) for sentence, token in facts.of(layouts)),
            *map(_stated, per_group),
            *(
                width
                for c in counted(facts, "group")[:_MOST_CLAIMS]
                for width in _own_widths(facts, c)
            ),
        ]
    )


def _own_widths(facts: Facts, claim: Claim) -> list[Tally]:
    mention, sentence = claim.mention, claim.sentence
    if token := mention.parts.get("drive"):
        return [
            Tally(token.whole or 0, "drive", (sentence.evidence(token.mark("drives in each")),))
        ]
    reach = _up_to_next(facts, claim)
    stated = [
        _stated(c)
        for c in facts.of(_member_claims)
        if c.owner is mention and c.mention.mark().start in reach
    ]
    laid_out = [
        _laid_out(s, token)
        for s, token in facts.of(layouts)
        if s is sentence and token.start in reach
    ]
    is_pair = mention.noun.endswith(("pair", "mirror")) and "way" not in mention.words
    if mention.kind == "group" and is_pair and not stated:
        return [Tally(2, "drive")]
    widths = {"group": [*laid_out[:1], *stated[:1]], "lun": laid_out[:1], "pool": stated[:1]}
    return distinct(widths[mention.kind])


def _member_claims(facts: Facts) -> list[Claim]:
    """Counts of drives, but not the 15 or the 2 of `15 data drives and 2 parity drives`."""
    return [
        claim
        for claim in drive_claims(facts)
        if claim.count
        and not claim.mention.roles & {"spare", "parity"}
        and not (
            "data" in claim.mention.roles and any(t.stem == "parity" for t in claim.sentence.tokens)
        )
    ]


def _up_to_next(facts: Facts, claim: Claim) -> range:
    """The characters from a mention to the next of its kind."""
    start = claim.mention.mark().start
    starts = (
        c.mention.mark().start
        for c in counted(facts, claim.mention.kind)
        if c.sentence is claim.sentence
    )
    return range(
        start, min((at for at in starts if at > start), default=len(claim.sentence.text.text))
    )


def _laid_out(sentence: Sentence, layout: Token) -> Tally:
    width = members(layout)
    return Tally(width, "drive", (sentence.evidence(layout.mark(f"{width} drives")),))


def _stated(claim: Claim) -> Tally:
    return Tally(claim.count, "drive", (claim.evidence(),))
