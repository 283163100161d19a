"""From words to numbers: how many things a mention such as `each controller` can stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sfsaudit.facts.claims import MACHINES, Claim, counted, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.generators import generator_counts
from sfsaudit.facts.mentions import Mention
from sfsaudit.facts.sentences import Sentence, field_evidence
from sfsaudit.facts.tallies import ONCE, Tally, distinct, sums
from sfsaudit.facts.units import Unit, servers, units, units_of
from sfsaudit.facts.vocabulary import word_set

_LISTED = MACHINES | {"shelf", "switch", "adapter", "drive"}
_ANY_MACHINE = {"node", "host", "machine", "server", "vm", "virtual machine", "instance", "system", "guest"}
_MOST_STATED = 12
_MOST_DEPTH = 3


class Linker:
    """Answers with every count that a careful reader could mean, the likeliest first."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._counts: dict[Mention, list[Tally]] = {}
        self._open: list[Mention] = []
        self._context = _contexts(facts)
        self._has_standby = any(
            "standby" in mention.roles and mention.kind in ("node", "array", "")
            for found in facts.of(mentions).values()
            for mention in found
        )

    def linked(self, mention: Mention) -> list[Unit]:
        """Return the units that fit the mention's words best."""
        pool = self._candidates(mention)
        telling = mention.words - word_set("inventory", "plain") | ({"storage"} & mention.words)
        scores = [len(telling & unit.words) + 2 * len(mention.models & unit.words) for unit in pool]
        best = [unit for unit, score in zip(pool, scores, strict=True) if score == max(scores)]
        same_kind = [unit for unit in best if unit.kind == mention.kind]
        best = same_kind or best
        return [unit for unit in best if not unit.roles & {"admin", "prime"} - mention.roles] or best

    def counts(self, mention: Mention) -> list[Tally]:
        """Return how many of the mentioned things there may be; none if that is unknown."""
        if mention in self._counts:
            return self._counts[mention]
        if mention in self._open or len(self._open) >= _MOST_DEPTH:
            return []
        self._open.append(mention)
        found = distinct(replace(t, noun=mention.noun or t.noun) for t in self._find_counts(mention))
        self._open.pop()
        if not self._open:
            self._counts[mention] = found
        return found

    def multipliers(self, claim: Claim) -> list[Tally]:
        """Return what a claim's figure may be multiplied by to give a total; none if unknown."""
        own = self.row_counts(claim.sentence)
        owner = claim.owner
        if claim.scope == "total":
            is_per_owner = owner is not None and not owner.plural and not claim.mention.is_each
            return distinct([ONCE, *own, *(self.counts(owner) if owner and is_per_owner else ())])
        rivals = [tally for rival in claim.rivals for tally in self.counts(rival)]
        owners = self.counts(owner) if owner else []
        if claim.scope == "each":
            if own and owner and (owner.kind in MACHINES | {"shelf"} or not owner.kind):
                own = sorted(own, key=lambda tally: tally.noun != owner.noun)
                owners = own + owners if self._is_about_row(owner) else owners + own
            nested = [_times(a, b) for a in owners[:1] for b in rivals[:1]]
            return distinct([*owners, *rivals, *nested]) if owners else []
        if own:
            return distinct([*own, ONCE, *owners, *rivals])
        if owner and owner.kind == "whole":
            return distinct([ONCE, *rivals])
        context = self._context.get(claim.sentence)
        carried = self.counts(context) if context else []
        if claim.mention.determiner in ("all", "the", "these"):
            return distinct([ONCE, *owners, *rivals, *carried])
        if owners and owner and owner.kind in MACHINES:
            per_owner_first = not owner.plural and owner.count is None
            return distinct([*(owners if per_owner_first else ()), ONCE, *owners, *rivals])
        if not owner and claim.sentence.origin == "prose" and not carried:
            return distinct([ONCE, *rivals])
        return distinct([ONCE, *owners, *rivals, *carried, *self.every_count()])

    def totals(self, claim: Claim) -> list[Tally]:
        """Return the totals that a counted claim may amount to."""
        evidence = (claim.evidence(),)
        noun = claim.mention.noun
        return [Tally(claim.count * by.count, noun, evidence + by.evidence) for by in self.multipliers(claim)]

    def row_counts(self, sentence: Sentence) -> list[Tally]:
        """Return the counts of the item that a description in a bill of materials is about."""
        if sentence.origin not in ("bom", "test_bom"):
            return []
        own = [unit for unit in self.facts.of(units) if unit.row is sentence.row]
        return distinct(tally for unit in own for tally in self._unit_counts([unit]))

    def every_count(self) -> list[Tally]:
        machines = units_of(self.facts, *MACHINES, "shelf")
        alike = [[unit for unit in machines if unit.noun == noun] for noun in dict.fromkeys(u.noun for u in machines)]
        return distinct(tally for group in alike for tally in self._unit_counts(group))

    def _is_about_row(self, owner: Mention) -> bool:
        own = [unit for unit in self.facts.of(units) if unit.row is owner.sentence.row]
        return any(unit.kind in MACHINES | {"shelf"} for unit in own) and (
            owner.kind != "shelf" or own[0].kind == "shelf"
        )

    def _candidates(self, mention: Mention) -> list[Unit]:
        kind = mention.kind
        if kind == "node":
            pool = servers(self.facts) + [u for u in units_of(self.facts, "node") if u.is_client_side or u.is_idle]
            pool = list(dict.fromkeys(pool))
            return pool + (units_of(self.facts, "client") if mention.noun in _ANY_MACHINE else [])
        if kind == "array":
            return units_of(self.facts, "array", "pair", "node", "shelf", "client")
        if kind == "shelf":
            return units_of(self.facts, "shelf") or units_of(self.facts, "array")
        if kind:
            return units_of(self.facts, kind)
        return [unit for unit in self.facts.of(units) if mention.models & unit.words and not unit.parent]

    def _find_counts(self, mention: Mention) -> Iterator[Tally]:
        kind = mention.kind
        if mention.count:
            yield Tally(mention.count, mention.noun, (mention.evidence(),))
        if kind == "whole" or mention.noun == "system":
            yield ONCE
        if kind in ("filesystem", "share", "volume"):
            if kind == "filesystem" or not counted(self.facts, kind):
                yield from filesystem_count(self.facts)
        if kind == "client":
            yield from self.facts.of(generator_counts)
        linked = self.linked(mention) if kind in _LISTED or not kind else []
        is_named = any(set(mention.noun.split()) <= unit.words or mention.models & unit.words for unit in linked)
        if kind and kind != "whole" and (not is_named or kind == "client"):
            yield from self._stated(mention)
        if "virtual" in mention.roles or mention.noun.endswith("vm"):
            yield from self.facts.of(generator_counts) if mention.noun == "vm" else ()
            if not is_named:
                return
        yield from self._unit_counts(linked)
        if kind == "pair":
            yield from (replace(t, count=t.count // 2) for t in self._unit_counts(servers(self.facts)) if t.count % 2 == 0)
        if mention.noun in ("controller", "storage processor", "side", "canister") and not is_named:
            yield from (replace(t, count=2 * t.count) for t in self._unit_counts([u for u in linked if u.kind == "array"]))
        if kind in ("node", "array") and not self._is_specific(mention):
            yield from self._unit_counts([u for u in self._candidates(mention) if not u.parent or kind == "node"])

    def _is_specific(self, mention: Mention) -> bool:
        """Whether the mention names a kind of machine, rather than machines in general."""
        return mention.noun not in _ANY_MACHINE or bool(mention.words - set(mention.noun.split()) - {"physical"})

    def _unit_counts(self, group: Sequence[Unit]) -> list[Tally]:
        found = sums([Tally(unit.count, unit.noun, unit.evidence) for unit in group])
        if self._has_standby and found and group[0].kind == "node":
            whole = found[0]
            found += [replace(whole, count=active, terms=()) for active in (whole.count - 1, whole.count // 2, whole.count - 2)]
        return found

    def _stated(self, mention: Mention) -> Iterator[Tally]:
        """Yield the totals that prose gives for things that no bill of materials lists."""
        alike = [
            claim
            for claim in counted(self.facts, mention.kind)
            if claim.mention is not mention and (mention.kind != "node" or claim.mention.noun == mention.noun)
        ]
        alike.sort(key=lambda claim: (-len(claim.mention.words & mention.words), claim.scope != "total"))
        for claim in alike[:_MOST_STATED]:
            yield from self.totals(claim)[:3]


def linker(facts: Facts) -> Linker:
    return Linker(facts)


def filesystem_count(facts: Facts) -> list[Tally]:
    return [
        Tally(int(number), "file system", (field_evidence(section, field, "file systems"),))
        for section, field in facts.report.fields("filesystems")
        if (number := field.value.number)
    ]


def _times(left: Tally, right: Tally) -> Tally:
    return Tally(left.count * right.count, left.noun, left.evidence + right.evidence)


def _contexts(facts: Facts) -> dict[Sentence, Mention]:
    """For each sentence, the `each ...` of the two before it, which it may silently carry on."""
    contexts: dict[Sentence, Mention] = {}
    latest, age = None, 0
    for sentence, found in facts.of(mentions).items():
        age += 1
        if latest and age <= 2 and latest.sentence.section is sentence.section and latest.sentence.row is sentence.row:
            contexts[sentence] = latest
        if subject := next((m for m in found if m.is_each and m.kind), None):
            latest, age = subject, 0
    return contexts
