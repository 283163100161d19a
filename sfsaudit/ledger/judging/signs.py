"""The signs by which a figure is judged right or wrong, as numbers. Refit after a change."""

from math import log

from sfsaudit.ledger.judging.conflicts import Dispute
from sfsaudit.ledger.judging.hearing import Heard, Hearing, Slot
from sfsaudit.ledger.linking.links import Link
from sfsaudit.ledger.linking.spellings import edits_between
from sfsaudit.prose.amounts import key_of
from sfsaudit.prose.cues import Cued
from sfsaudit.system.observing.claims import Claim

Signs = tuple[float, ...]

_KINDS = ("count", "size", "speed", "model", "version", "raid", "layout", "clock")
_CUES = ("hedged", "denied", "some", "supposed", "about", "attribute")
_DOUBTS = frozenset(("hedged", "denied", "some", "supposed"))
_OTHER_PRODUCTS = ("other", "contrast", "past", "range")
_NOUNS = ("drive", "node", "client", "port", "memory", "capacity", "setting", "cpu", "core")
_SPREAD = ("per", "near", "apiece", "each", "a", "possessive", "holding")
_MOST_NAMES = 300
_OWNER_CUES = ("each", "per", "a", "subject", "subjects", "place", "holding")
_CELLS = ("bom qty", "processing qty", "network ports", "switches used_ports", "memory instances")
_NO_RIVAL = (0.0,) * 37


def signs_of(heard: Heard, hearing: Hearing) -> Signs:
    return (
        *_of_words(heard.claim),
        *_of_fit(heard),
        *(_of_rival(heard, heard.rivals[0], hearing) if heard.rivals else _NO_RIVAL),
        *_of_uses(heard),
        *_of_company(heard, hearing),
        *_of_name(heard, hearing),
    )


def _of_words(claim: Claim) -> Signs:
    figure, amount = claim.figure, claim.figure.amount
    first_cue = claim.owners[0].cue if claim.owners else ""
    return (
        *[figure.kind == kind for kind in _KINDS],
        *[cue in claim.cues for cue in _CUES],
        *[claim.noun == noun for noun in _NOUNS],
        claim.is_typed,
        claim.part is not None,
        claim.origin.startswith(("bom", "test_bom")),
        figure.sentence.section.key == "product",
        claim.how in ("named", "field"),
        claim.noun[:1] in ("", "~"),
        bool(claim.owner),
        len(claim.owners),
        bool(claim.owners) and claim.owners[0].cue in _SPREAD,
        *[cue == first_cue for cue in _OWNER_CUES],
        *[claim.origin == cell for cell in _CELLS],
        "total" in claim.cues,
        figure.text[:1].isalpha(),
        bool(figure.sentence.hedges),
        "some" in (claim.statement.nouns.cues.values() if claim.statement else ()),
        amount.high / amount.low if amount else 0,
        min(amount.value, 1e6) if amount and figure.kind == "count" else -1,
    )


def _of_fit(heard: Heard) -> Signs:
    ranking, claim = heard.ranking, heard.claim
    best = heard.fitting[0] if heard.fitting else None
    return (
        ranking.nothing,
        ranking.bearing,
        ranking.allowing,
        heard.chance,
        heard.sureness,
        ranking.bearing / (1 - ranking.nothing + 1e-9),
        sum([link.likelihood for link in heard.fitting if not _is_beside(claim, link)]),
        len(best.figures) if best else 0,
        heard.rivals[1].likelihood if len(heard.rivals) > 1 else 0,
    )


def _of_rival(heard: Heard, rival: Slot, hearing: Hearing) -> Signs:
    claim, link = heard.claim, rival.links[0]
    said, source = link.source.claim, hearing.of.get(link.source.claim.figure)
    members = (hearing.of.get(figure) for figure in link.figures)
    return (
        rival.likelihood,
        rival.likelihood / (1 - heard.ranking.nothing + 1e-9),
        link.likelihood,
        len({one.source.claim.figure.sentence for one in rival.links}),
        sum([one.likelihood for one in rival.links if len(one.figures) == 1]),
        len(link.figures),
        link.way.step if link.way else -1,
        said.is_typed,
        _is_beside(claim, link),
        said.figure.sentence.section is claim.figure.sentence.section,
        not _DOUBTS.isdisjoint(said.cues),
        link.source.noun == claim.noun,
        link.source.owner == claim.owner and bool(claim.owner),
        source.sureness if source else -1,
        min([one.sureness for one in members if one], default=-1),
        *_of_distance(heard, link, hearing),
        *_of_likeness(claim, link, source),
        *_of_scope(heard, rival),
    )


def _of_scope(heard: Heard, rival: Slot) -> Signs:
    """Whether the figure is its rival's own source at another scope: the total for one's share."""
    claim, link = heard.claim, rival.links[0]
    sources = {one.source for one in rival.links}
    rescoped = [one for one in heard.fitting if one.source in sources]
    counts = [one.amount.value for one in link.figures if one.kind == "count" and one.amount]
    value = claim.figure.amount.readings[-1] if claim.figure.amount else 0
    times = max(value / link.value, link.value / value) if value > 0 < link.value else 0
    best = heard.fitting[0] if heard.fitting else None
    return (
        bool(rescoped),
        sum([one.likelihood for one in rescoped]),
        times > 1 and any(abs(times - count) < 0.01 for count in counts),
        log((heard.ranking.bearing + 1e-4) / (rival.likelihood + 1e-4)),
        best.source.noun == claim.noun if best else -1,
        sum([one.likelihood for one in rival.links if one.source.noun == claim.noun]),
        sum([one.likelihood for one in rival.links if one.source.claim.is_typed]),
        claim.head in link.source.words,
        len(claim.tags - link.source.tags),
    )


def _of_likeness(claim: Claim, link: Link, source: Heard | None) -> Signs:
    """Whether the words of a figure and of its rival name the same thing, at the same scope."""
    theirs, said = link.source, link.source.claim
    is_stated = link.term is theirs.stated
    back = source.ranking.links if source else ()
    return (
        not link.way and (theirs.owner == claim.owner if is_stated else not claim.owner),
        is_stated and not link.term.sign,
        len(claim.context & said.context) / (len(claim.context) or 1),
        said.how in ("named", "field"),
        said.part is not None,
        source.ranking.nothing if source else -1,
        sum([one.likelihood for one in back if claim.figure in one.figures]),
    )


def _of_distance(heard: Heard, link: Link, hearing: Hearing) -> Signs:
    """How far a figure is from its rival: a slip is near, and another scope a whole multiple."""
    figure, theirs = heard.claim.figure, hearing.of.get(link.source.claim.figure)
    if not figure.amount:
        other = theirs and theirs.spelling
        if not (heard.spelling and other):
            return (0, 0, 0, 0, 0, 0)
        is_kin = not heard.spelling.family.isdisjoint(other.family)
        edits = edits_between(heard.spelling.exact, other.exact)
        return 0, 0, is_kin, heard.spelling.shape == other.shape, edits, hearing.twins[other.exact,]
    ratio = max(figure.amount.readings[-1], 1e-9) / link.value
    times = max(ratio, 1 / ratio)
    nearest = min([abs(log(max(one, 1e-9) / link.value)) for one in figure.amount.readings])
    digits = (f"{value / figure.scale:.6g}" for value in (figure.amount.readings[-1], link.value))
    return (
        log(ratio),
        nearest,
        round(times) if abs(times - round(times)) < 0.01 else 0,
        abs(figure.amount.value - link.value) if figure.kind == "count" else -1,
        edits_between(*digits),
        hearing.twins[(figure.kind, link.key),],
    )


def _of_uses(heard: Heard) -> Signs:
    backing = {use.heard: use.likelihood for use in reversed(heard.backed)}
    opposing: dict[Heard, float] = {}
    for use in heard.opposed:
        opposing[use.heard] = opposing.get(use.heard, 0) + use.likelihood
    # One that nothing bears out is at odds with this figure; one that others bear out outvotes it.
    stranded = [share * (1 - other.sureness) for other, share in opposing.items()]
    outvoting = [
        share * other.sureness for other, share in opposing.items() if other not in backing
    ]
    return (
        max(backing.values(), default=0),
        sum(backing.values()),
        max([use.likelihood for use in heard.backed if len(use.link.figures) == 1], default=0),
        max(stranded, default=0),
        sum(stranded),
        max(outvoting, default=0),
        sum(outvoting),
        *_of_wanted(heard),
    )


def _of_wanted(heard: Heard) -> Signs:
    """How far its rivals and the workings that it spoils agree on what the figure should be."""
    figure, votes = (
        heard.claim.figure,
        {slot.links[0].key: slot.likelihood for slot in heard.rivals},
    )
    voters = dict.fromkeys(votes, 1)
    for use in heard.opposed[:5] if figure.amount else ():
        if value := Dispute(use.likelihood, use.heard, use.link).wants(figure):
            key = key_of(value)
            votes[key], voters[key] = votes.get(key, 0) + use.likelihood, voters.get(key, 0) + 1
    best = max(votes, key=votes.__getitem__, default=None)
    return (0, 0) if best is None else (votes[best], voters[best])


def _of_company(heard: Heard, hearing: Hearing) -> Signs:
    """Whether its value stands elsewhere, and whether the figures beside it hold."""
    claim, twins = heard.claim, hearing.twins
    value = heard.spelling.exact if heard.spelling else (claim.figure.kind, claim.key)
    others = [
        one for one in hearing.sentences[claim.part or claim.figure.sentence] if one is not heard
    ]
    sure = [one.sureness for one in others]
    is_doubted = heard.sureness < 0.5 and not claim.is_typed
    return (
        twins[value,],
        twins[value, claim.noun],
        twins[value, True] - (claim.part is not None),
        sum([one.claim.key == claim.key for one in others]) if claim.key else -1,
        len(others),
        sum(sure) / len(sure) if sure else -1,
        len(hearing.of),
        is_doubted and Cued(claim.figure.sentence, "names").has(*_OTHER_PRODUCTS),
    )


def _of_name(heard: Heard, hearing: Hearing) -> Signs:
    """A name that stands once, and is nearly another, is most likely a slip for that one."""
    ours = heard.spelling
    if not ours or heard.sureness > 0.9:
        return (-1, -1, -1, -1, -1)
    slips = kin = listed = 0
    for other in hearing.names[:_MOST_NAMES]:
        theirs = other.spelling
        if theirs and ours.exact not in theirs.forms and theirs.exact not in ours.forms:
            is_slip = edits_between(ours.exact, theirs.exact) == 1
            is_kin = ours.shape == theirs.shape and not ours.family.isdisjoint(theirs.family)
            slips, kin = slips + is_slip, kin + is_kin
            listed += (is_slip or is_kin) and other.claim.origin.startswith(("bom", "software"))
    return slips, kin, listed, len(ours.exact), ours.is_standard


def _is_beside(claim: Claim, link: Link) -> bool:
    said = link.source.claim
    return said.figure.sentence is claim.figure.sentence or (said.part is claim.part is not None)
