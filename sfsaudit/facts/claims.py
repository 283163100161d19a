"""What each mention claims: for whom its figure holds, and whether it is the whole truth."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from sfsaudit.facts.chunking import mentions_in
from sfsaudit.facts.ellipsis import completed
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import MACHINES, Mention, between, cues, up_to_break
from sfsaudit.facts.owners import STORES, Owners
from sfsaudit.model.errors import BeyondLimitError
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import entity
from sfsaudit.model.quantity import Quantity
from sfsaudit.prose.phrases import Token
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.vocabulary import word_set

Scope = Literal["each", "total", "open"]

# Each claim is held against each row, so the work grows faster than the report. Reports have 250.
_MOST_SENTENCES = 5_000
_TELLING_FIELDS = {"filesystem_config", "filesystem_creation_options", "product_name"}
_FROM_AMONG = [
    [first, second] for first in ("among", "of") for second in ("them", "these", "those")
]
_DEFINITE = ("all", "the", "each", "these", "its")


@entity
class Claim:
    """A mention in its sentence.

    With scope `each` the figure holds for every `owner`; `open` leaves unsaid whether it is for one
    owner or for all. `rivals` are other owners that the sentence could mean. A claim that is
    `supposed` (hedged, negated, marketing) is never compared; one that is not `complete` may count
    only some of the parts, and so is wrong only if it exceeds them all. `is_direct`: nothing
    comes between it and its owner that could make it another's.
    """

    mention: Mention
    scope: Scope
    owner: Mention | None
    rivals: tuple[Mention, ...]
    supposed: bool
    complete: bool
    is_direct: bool

    @property
    def sentence(self) -> Sentence:
        return self.mention.sentence

    @property
    def count(self) -> int:
        return self.mention.count or 0

    @property
    def interval(self) -> Quantity | None:
        """The range or bound that stands for a count. "At least one" is a figure of speech."""
        interval = self.mention.interval
        return interval if interval and (interval.other or interval.value) > 1 else None

    @property
    def clause(self) -> tuple[Token, ...]:
        span = self.sentence.clause(self.mention.first)
        return self.sentence.tokens[span.start : max(span.stop, self.mention.last + 1)]

    @property
    def is_called_total(self) -> bool:
        return _is_called_total(self.mention)

    @property
    def is_had(self) -> bool:
        """Whether it stands right after "has", "with" or the like, and so is all that there is."""
        return _is_had(self.mention)

    @property
    def is_stated_whole(self) -> bool:
        """Whether it is put forward as the whole system's, as in `all 8` or `the cluster has 8`."""
        return self.mention.is_definite or self.is_called_total or self.is_of("whole")

    @property
    def is_advert(self) -> bool:
        return _is_advert(self.mention)

    @property
    def may_be_shared_out(self) -> bool:
        """Whether an `each ...` that was not taken for its owner could still be that."""
        tokens = self.sentence.tokens
        return any(
            at < self.mention.first
            or token.stem == "per"
            or tokens[at - 1].stem not in (",", "by", "through")
            for at, token in enumerate(tokens)
            if token.stem in ("each", "every", "per")
        )

    def is_of(self, *kinds: str) -> bool:
        """Whether its owner is of one of these kinds."""
        return self.owner is not None and self.owner.kind in kinds

    @property
    def label(self) -> str:
        if self.scope == "each":
            return f"per {self.owner.noun if self.owner and self.owner.noun else 'unit'}"
        return "in total" if self.scope == "total" else "stated"

    def evidence(self) -> Evidence:
        return self.mention.evidence(self.label)


def mentions(facts: Facts) -> dict[Sentence, tuple[Mention, ...]]:
    """The noun phrases of each sentence, in reading order."""
    if len(facts.sentences) > _MOST_SENTENCES:
        raise BeyondLimitError(
            f"counts are compared in at most {_MOST_SENTENCES:,} sentences and cells"
        )
    return {s: completed(mentions_in(s)) for s in facts.sentences if _may_claim(s)}


def claims(facts: Facts) -> dict[str, list[Claim]]:
    """Every mention that has a count, a size or counted parts, by its kind."""
    by_kind: dict[str, list[Claim]] = {}
    recent: list[tuple[Mention, ...]] = []
    for sentence, found in facts.of(mentions).items():
        if figured := [at for at, mention in enumerate(found) if _has_figure(mention)]:
            earlier = [
                m for before in recent for m in before if m.sentence.shares_passage(sentence)
            ]
            owners = Owners(found, earlier)
            for at in figured:
                by_kind.setdefault(found[at].kind, []).append(_claim(owners, at))
        recent = [found, *recent[:1]]
    return by_kind


def claims_of(facts: Facts, *kinds: str) -> list[Claim]:
    """The claims that may be compared."""
    by_kind = facts.of(claims)
    return [claim for kind in kinds for claim in by_kind.get(kind, ()) if not claim.supposed]


def counted(facts: Facts, *kinds: str, intervals: bool = False) -> list[Claim]:
    """The claims with a count; with `intervals`, also those with a range or a bound for one."""
    return [c for c in claims_of(facts, *kinds) if c.count or (intervals and c.interval)]


def _may_claim(sentence: Sentence) -> bool:
    if sentence.origin == "field":
        return sentence.key in _TELLING_FIELDS
    if sentence.origin in ("tuning", "software"):
        return sentence.key == "description" and any(
            t.quantity or t.stem == "both" for t in sentence.tokens
        )
    return sentence.section.key != "diagrams" and sentence.key != "vendor"


def _has_figure(mention: Mention) -> bool:
    has_size = "size" in mention.figures or "layout" in mention.figures
    return mention.count is not None or has_size or bool(mention.parts or mention.interval)


def _claim(owners: Owners, at: int) -> Claim:
    mention = owners.found[at]
    after, before, holder = owners.after(at), owners.before(at), owners.holder(at)
    if holder and holder.kind in STORES and _stems(between(holder, mention)) == ["of"]:
        before = None
    owner = after or before or holder
    scope: Scope = "each" if after or before or _is_sample(holder, mention) else "open"
    if after is None and (_is_called_total(mention) or mention.is_each):
        scope = "open" if before else "total"
    nearer = [holder] if holder and before and holder.first > before.first else []
    rivals = tuple(m for m in dict.fromkeys((*owners.others(at), *nearer)) if m is not owner)
    # "One drive from each node" tells where some drives come from, not how many a node has.
    is_drawn = after is not None and after.preposition == "from" and mention.kind == "drive"
    return Claim(
        mention,
        scope,
        owner,
        rivals,
        _is_supposed(mention),
        _is_complete(mention, scope) and not is_drawn,
        owner is None or owners.is_direct(owner, at),
    )


def _stems(tokens: Sequence[Token]) -> list[str]:
    return [token.stem for token in tokens]


def _is_sample(holder: Mention | None, part: Mention) -> bool:
    """Whether one machine stands for each, as in `the memory of one gateway` or `a node has`."""
    if (
        holder is None
        or holder.kind not in MACHINES
        or holder.plural
        or part.kind not in ("memory", "cpu", "", "device")
    ):
        return False
    is_one = holder.count == 1 or holder.determiner in ("a", "an")
    return is_one and (holder.preposition in ("of", "in") or holder.first <= 1)


def _is_called_total(mention: Mention) -> bool:
    tokens = mention.sentence.tokens
    before = tokens[max(mention.first - 4, 0) : mention.last + 1]
    return "total" in cues((*before, *up_to_break(tokens[mention.last + 1 :][:6])))


def _is_had(mention: Mention) -> bool:
    before = mention.sentence.tokens[: mention.first][-1:]
    return any(t.stem in word_set("inventory", "having") or t.text in ":(" for t in before)


def _is_possessed(mention: Mention) -> bool:
    before = mention.sentence.tokens[: mention.first][-1:]
    return any(token.stem in word_set("figures", "possession") for token in before)


def _is_supposed(mention: Mention) -> bool:
    sentence, first = mention.sentence, mention.first
    tokens = sentence.tokens
    start = max((at for at in range(first) if tokens[at].text == ";"), default=0)
    hedges = [at for at in sentence.hedges if start <= at <= first or at == mention.last + 1]
    # Outside a product's description, a figure's own "up to" bounds what was tested.
    if hedges and sentence.origin == "prose" and sentence.section.key != "product":
        is_bounded = tokens[first].interval and _is_possessed(mention)
        hedges = [at for at in hedges if at != first or not is_bounded]
    if hedges and "tested" not in cues(tokens[hedges[-1] + 1 : first]):
        return True
    clause = sentence.clause(first)
    is_room = mention.preposition == "for" and tokens[first - 2].stem in ("bay", "slot", "space")
    is_denied = mention.determiner == "no" or sentence.is_negated(first)
    is_supposed = "supposed" in cues(tokens[clause.start : clause.stop])
    return is_room or is_denied or is_supposed or _qualifies_later_noun(mention)


def _qualifies_later_noun(mention: Mention) -> bool:
    """Whether it counts what a later noun names, as in `8 client and 4 uplink ports`."""
    if mention.kind not in MACHINES or mention.plural or (mention.count or 0) < 2:
        return False
    after = mention.sentence.tokens[mention.last + 1 :]
    goes_on = len(after) > 1 and after[0].stem in (",", "and") and after[1].kind == "count"
    return goes_on and any(t.stem in ("port", "link", "connection") for t in after[2:10])


def _is_advert(mention: Mention) -> bool:
    """Whether it introduces the product, rather than the system that was tested."""
    sentence = mention.sentence
    if sentence.section.key != "product" or sentence.origin != "prose":
        return False
    ends = (
        at
        for at, token in enumerate(sentence.tokens)
        if at > mention.last and token.stem in (";", "but")
    )
    return "tested" not in cues(sentence.tokens[: next(ends, None)])


def _is_complete(mention: Mention, scope: Scope) -> bool:
    sentence = mention.sentence
    if _is_some(mention) or _is_advert(mention):
        return False
    if scope != "open" or mention.determiner in _DEFINITE:
        return True
    if mention.count == 1:
        return (mention.kind == "cpu" and _is_had(mention)) or (
            mention.kind == "memory" and sentence.origin == "bom"
        )
    before = _stems(sentence.tokens[: mention.first])
    is_listed = not before or before[-1] in ":,(" or sentence.origin != "prose"
    return is_listed or bool(set(before) & word_set("inventory", "having"))


def _has_a_rest(after: Sequence[Token]) -> bool:
    """Whether the sentence goes on as in `... and the other carried replication`."""
    return any(
        a.stem == "the" and b.stem in ("other", "rest", "second") for a, b in pairwise(after)
    )


def _is_some(mention: Mention) -> bool:
    """Whether words such as "the other" or "among them" single out some of the parts."""
    tokens = mention.sentence.tokens
    lead = tokens[max(mention.first - 2, 0) : mention.last + 1]
    if _stems(lead[:2]) in (["has", "only"], ["have", "only"], ["had", "only"]):
        lead = lead[2:]
    is_partitive = _stems(tokens[mention.last + 1 :][:2]) in (["among", "them"], ["of", "them"])
    return (
        (is_partitive and mention.first != mention.last)
        or (_stems(tokens[:2]) in _FROM_AMONG and mention.first <= 4)
        or mention.preposition == "per"
        or (
            mention.kind == "port"
            and mention.preposition == "of"
            and any(
                t.kind == "count" for t in tokens[max(mention.first - 3, 0) : mention.first - 1]
            )
        )
        or (not _is_had(mention) and _has_a_rest(tokens[mention.last + 1 :]))
        or (len(lead) > 2 and lead[0].kind == "count" and lead[1].stem in ("to", "or"))
        or "some" in cues(lead)
        or any(token.kind == "ordinal" for token in lead)
    )
