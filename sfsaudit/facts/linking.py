"""From words to numbers: what a figure `per controller` is to be multiplied by."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from sfsaudit.facts.claims import Claim, counted, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.generators import generator_counts
from sfsaudit.facts.matching import (
    is_general,
    is_named,
    linked_units,
    listed_counts,
    machine_counts,
    unit_counts,
)
from sfsaudit.facts.mentions import MACHINES, Mention
from sfsaudit.facts.rows import claims_in, mentions_of
from sfsaudit.facts.tallies import ONCE, Tally, distinct, sums
from sfsaudit.facts.units import Unit, servers, units_in
from sfsaudit.prose.sentences import Sentence, cell_evidence, field_evidence

_SYNONYMS = {"node", "head", "side", "filer"}
_MOST_STATED = 12
_MOST_DEPTH = 3


class Linker:
    """Answers with every count that a careful reader could mean, the likeliest first."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._counts: dict[tuple[Mention, int], list[Tally]] = {}
        self._open: list[Mention] = []

    def multipliers(self, claim: Claim) -> list[Tally]:
        """Return what a claim's figure may be multiplied by to give a total; none if unknown."""
        if own := self.in_description(claim):
            return own
        owner = claim.owner
        owners = self.counts(owner) if owner else []
        if claim.scope == "total":
            is_per_owner = owner is not None and not owner.plural and not claim.mention.is_each
            return distinct([ONCE, *(owners if is_per_owner else ())])
        if claim.scope == "each" and owner:
            return self._for_each(claim, owner, owners)
        return distinct(self._for_one_or_all(claim, owners))

    def totals(self, claim: Claim) -> list[Tally]:
        """Return the totals that a counted claim may amount to."""
        evidence, noun = (claim.evidence(),), claim.mention.noun
        return [
            Tally(claim.count * by.count, noun, evidence + by.evidence)
            for by in self.multipliers(claim)
        ]

    def counts(self, mention: Mention) -> list[Tally]:
        """Return how many of the mentioned things there may be; none if that is unknown."""
        # An answer that the depth limit cut short holds only at that depth.
        key = (mention, len(self._open))
        if known := self._counts.get((mention, 0)) or self._counts.get(key):
            return known
        if mention in self._open or len(self._open) >= _MOST_DEPTH:
            return []
        self._open.append(mention)
        found = distinct(
            replace(t, noun=mention.noun or t.noun) for t in self._find_counts(mention)
        )
        self._open.pop()
        self._counts[key] = found
        return found

    def _all_counts(self, things: Sequence[Mention]) -> list[Tally]:
        return [tally for mention in things for tally in self.counts(mention)]

    def _for_each(self, claim: Claim, owner: Mention, owners: list[Tally]) -> list[Tally]:
        """In `each node has 2 ports on each card`, nodes and cards multiply."""
        rivals = [
            m
            for m in claim.rivals
            if owner.kind not in MACHINES or owner.preposition == "to" or m.first > owner.first
        ]
        outer = self._all_counts(rivals)
        nested = [_times(inner, around) for inner in owners[:2] for around in outer[:1]]
        instead = outer if owner.first < claim.mention.first else []
        definite = [ONCE] if claim.mention.is_definite else []
        return distinct([*definite, *owners, *nested, *instead]) if owners else definite

    def _for_one_or_all(self, claim: Claim, owners: list[Tally]) -> Iterator[Tally]:
        owner, mention = claim.owner, claim.mention
        is_machines = bool(owners) and claim.is_of(*MACHINES) and not mention.is_definite
        if is_machines and owner and not owner.plural and owner.count is None:
            yield from owners
        yield ONCE
        yield from self._all_counts(claim.rivals)
        if claim.is_of("whole"):
            return
        yield from owners
        if is_machines:
            return
        if context := self.facts.of(_contexts).get(claim.sentence):
            yield from self.counts(context)
        is_plain_prose = mention.is_definite or (not owner and claim.sentence.origin == "prose")
        if not is_plain_prose and mention.kind not in MACHINES and not (owner and owner.count):
            yield from self.facts.of(machine_counts)

    def in_description(self, claim: Claim) -> list[Tally]:
        """A description in a bill of materials is about one of its items, or a node in one."""
        own, owner = units_in(self.facts, claim.sentence.row), claim.owner
        if own and owner and claim.scope == "each":
            if inside := self._counted_in_row(owner):
                evidence = (inside.evidence(), *own[0].evidence)
                return [Tally(inside.count * own[0].count, inside.mention.noun, evidence)]
            own = (
                [unit for unit in own if unit.kind == owner.kind][-1:] or own
                if _is_about(owner, own)
                else []
            )
        if not own:
            return []
        is_part = own[0].kind not in MACHINES | {"shelf"}
        is_of_all = claim.scope == "total" or (
            claim.is_of("pair", "whole") and own[0].kind != "pair"
        )
        counts = [tally for unit in own for tally in unit_counts(self.facts, [unit])]
        return distinct([*counts, *([ONCE] if is_part or is_of_all else ())])

    def _counted_in_row(self, owner: Mention) -> Claim | None:
        """Find the `two modules` that a later `each module` of the same description refers to."""
        row = owner.sentence.row
        if row is None or owner.kind not in ("", "device") or not owner.words:
            return None
        earlier = claims_in(self.facts, row, "device", "node", "")
        return next((c for c in earlier if c.count > 1 and owner.words <= c.mention.words), None)

    def _find_counts(self, mention: Mention) -> Iterator[Tally]:
        facts, kind = self.facts, mention.kind
        if mention.count and (mention.count > 1 or not (mention.is_each or kind in MACHINES)):
            yield Tally(mention.count, mention.noun, (mention.evidence(),))
            # That count may be the wrong one, which is another finding.
            yield from list(listed_counts(facts, mention))[:1]
            return
        yield from self._from_the_form(mention)
        is_virtual = "virtual" in mention.roles or mention.noun.endswith("vm")
        linked = [
            u
            for u in linked_units(facts, mention)
            if not is_virtual or "virtual" in u.words | u.roles or kind == "client"
        ]
        is_listed = is_named(mention, linked) or (
            mention.noun in _SYNONYMS and bool(servers(facts))
        )
        if kind == "node" and not is_listed:
            yield from _instances(facts, mention)
        if (
            kind != "whole"
            and (kind or not linked)
            and not is_listed
            and not (kind == "client" and facts.of(generator_counts))
        ):
            yield from self._stated(mention)
        # A "building block" that prose counts is not one of the listed machines.
        if is_listed or not (is_virtual or (kind == "array" and any(self._stated(mention)))):
            yield from listed_counts(facts, mention)

    def _from_the_form(self, mention: Mention) -> Iterator[Tally]:
        facts, kind = self.facts, mention.kind
        if kind == "whole" or mention.noun == "system":
            yield ONCE
        if kind == "filesystem" or (kind in ("share", "volume") and not counted(facts, kind)):
            yield from filesystem_count(facts)
        if kind == "client" or (
            is_general(mention) and (mention.noun == "vm" or self._is_among_clients(mention))
        ):
            yield from facts.of(generator_counts)

    def _is_among_clients(self, mention: Mention) -> bool:
        """Whether `server` can mean a client, as in `client ports, one per server`."""
        row = mention.sentence.row
        near = (
            mentions_of(self.facts, row, mention.sentence.key)
            if row
            else self.facts.of(mentions)[mention.sentence]
        )
        machine = next((m for m in near if m.kind in MACHINES or "client" in m.roles), mention)
        return "client" in machine.roles

    def _stated(self, mention: Mention) -> Iterator[Tally]:
        """Yield the totals that prose gives for things that no bill of materials lists."""
        alike = [
            claim
            for claim in counted(self.facts, mention.kind)
            if claim.mention is not mention and _is_alike(claim.mention, mention)
        ]
        alike.sort(key=lambda c: (-len(c.mention.words & mention.words), c.scope != "total"))
        if (
            len(
                tabled := [
                    claim for claim in alike if claim.sentence.origin in ("disks", "storage")
                ]
            )
            > 1
        ):
            yield from sums(
                [total for claim in tabled[:_MOST_STATED] for total in self.totals(claim)[:1]]
            )
        for claim in alike[:_MOST_STATED]:
            yield from self.totals(claim)[: 1 if claim.scope == "each" else 3]


def linker(facts: Facts) -> Linker:
    return Linker(facts)


def filesystem_count(facts: Facts) -> list[Tally]:
    return [
        Tally(number, "file system", (field_evidence(section, field, "file systems"),))
        for section, field in facts.report.fields("filesystems")
        if (number := field.value.count)
    ]


def _is_alike(stated: Mention, wanted: Mention) -> bool:
    """Things of unknown kind, such as a vendor's "pods", are alike by their last word."""
    if not wanted.kind:
        return bool(wanted.words) and stated.tokens[-1].stem == wanted.tokens[-1].stem
    return wanted.kind != "node" or stated.noun == wanted.noun


def _is_about(owner: Mention, own: Sequence[Unit]) -> bool:
    item = own[0]
    if not owner.kind:
        return bool(owner.words & item.words)
    if owner.noun == "controller" and item.kind == "array" and len(own) == 1:
        return False
    return any(owner.kind == unit.kind for unit in own) or (
        item.kind in MACHINES and owner.kind in MACHINES - {"pair"}
    )


def _instances(facts: Facts, mention: Mention) -> Iterator[Tally]:
    """Yield the instances of the memory rows that name a machine, such as a virtual one."""
    for section, row in facts.report.rows("memory"):
        words = {word for other in mentions_of(facts, row, "description") for word in other.words}
        if mention.words <= words and (instances := row["instances"].count):
            yield Tally(
                instances,
                mention.noun,
                (cell_evidence(section, row, "instances", "instances"),),
            )


def _times(inner: Tally, outer: Tally) -> Tally:
    evidence = inner.evidence + outer.evidence
    return Tally(inner.count * outer.count, inner.noun, evidence, factors=(outer, inner))


def _contexts(facts: Facts) -> dict[Sentence, Mention]:
    """For each sentence, the `each ...` of the two before it, which it may silently carry on."""
    contexts: dict[Sentence, Mention] = {}
    latest, age = None, 0
    for sentence, found in facts.of(mentions).items():
        age += 1
        if latest and age <= 2 and latest.sentence.shares_passage(sentence):
            contexts[sentence] = latest
        if subject := next((m for m in found if m.is_each and m.kind), None):
            latest, age = subject, 0
    return contexts
