"""From words to numbers: how many things a mention such as `each controller` can stand for."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Protocol, TypeVar

from sfsaudit.facts.claims import MACHINES, Claim, counted, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.generators import generator_counts
from sfsaudit.facts.mentions import Mention
from sfsaudit.facts.phrases import stems
from sfsaudit.facts.sentences import Sentence, field_evidence
from sfsaudit.facts.tallies import ONCE, Tally, distinct, sums
from sfsaudit.facts.units import Unit, claims_in, servers, units, units_of
from sfsaudit.facts.vocabulary import word_set

_LISTED = MACHINES | {"shelf", "switch", "adapter", "drive"}
_ANY_MACHINE = {"host", "machine", "vm", "virtual machine", "instance", "system", "guest"}
_SYNONYMS = {"node", "head", "side", "filer"}
_MOST_STATED = 12
_MOST_DEPTH = 3


class _Worded(Protocol):
    @property
    def words(self) -> frozenset[str]: ...


_Row = TypeVar("_Row", bound=_Worded)


class Linker:
    """Answers with every count that a careful reader could mean, the likeliest first."""

    def __init__(self, facts: Facts) -> None:
        self.facts = facts
        self._counts: dict[Mention, list[Tally]] = {}
        self._open: list[Mention] = []
        self._context = _contexts(facts)
        self._standbys = _standbys(facts)

    def linked(self, mention: Mention) -> list[Unit]:
        """Return the units that fit the mention's words best."""
        pool = self._candidates(mention)
        telling = mention.words - word_set("inventory", "plain") | ({"storage"} & mention.words)
        scores = [len(telling & unit.words) + 2 * len(mention.models & unit.words) for unit in pool]
        best = [unit for unit, score in zip(pool, scores, strict=True) if score == max(scores)]
        kinds = {mention.kind} if mention.kind else MACHINES | {"shelf"}
        same_kind = [unit for unit in best if unit.kind in kinds]
        best = same_kind or best
        return [
            unit for unit in best if not unit.roles & {"admin", "prime"} - mention.roles
        ] or best

    def counts(self, mention: Mention) -> list[Tally]:
        """Return how many of the mentioned things there may be; none if that is unknown."""
        if mention in self._counts:
            return self._counts[mention]
        if mention in self._open or len(self._open) >= _MOST_DEPTH:
            return []
        self._open.append(mention)
        found = distinct(
            replace(t, noun=mention.noun or t.noun) for t in self._find_counts(mention)
        )
        self._open.pop()
        if not self._open:
            self._counts[mention] = found
        return found

    def multipliers(self, claim: Claim) -> list[Tally]:
        """Return what a claim's figure may be multiplied by to give a total; none if unknown."""
        if claim.sentence.origin in ("bom", "test_bom") and (own := self._in_description(claim)):
            return own
        owner, mention = claim.owner, claim.mention
        owners = self.counts(owner) if owner else []
        rivals = [tally for rival in claim.rivals for tally in self.counts(rival)]
        is_definite = mention.determiner in ("all", "the", "these")
        if claim.scope == "total":
            is_per_owner = owner is not None and not owner.plural and not mention.is_each
            return distinct([ONCE, *(owners if is_per_owner else ())])
        if claim.scope == "each":
            if owner and owner.kind in MACHINES:
                rivals = [
                    t
                    for rival in claim.rivals
                    if rival.first > owner.first
                    for t in self.counts(rival)
                ]
            nested = [_times(a, b) for a in owners[:2] for b in rivals[:1]]
            rivals = rivals if owner and owner.first < mention.first else []
            return (
                distinct([*owners, *nested, *rivals, *([ONCE] if is_definite else ())])
                if owners or is_definite
                else []
            )
        if owner and owner.kind == "whole":
            return distinct([ONCE, *rivals])
        context = self._context.get(claim.sentence)
        carried = self.counts(context) if context else []
        if owners and owner and owner.kind in MACHINES and not is_definite:
            is_per_owner = not owner.plural and owner.count is None
            return distinct([*(owners if is_per_owner else ()), ONCE, *owners, *rivals])
        if is_definite or (not owner and claim.sentence.origin == "prose"):
            return distinct([ONCE, *owners, *rivals, *carried])
        is_shared_out = mention.kind not in MACHINES and (owner is None or owner.count is None)
        return distinct(
            [ONCE, *owners, *rivals, *carried, *(self.every_count() if is_shared_out else ())]
        )

    def totals(self, claim: Claim) -> list[Tally]:
        """Return the totals that a counted claim may amount to."""
        evidence = (claim.evidence(),)
        noun = claim.mention.noun
        return [
            Tally(claim.count * by.count, noun, evidence + by.evidence)
            for by in self.multipliers(claim)
        ]

    def _in_description(self, claim: Claim) -> list[Tally]:
        """A description in a bill of materials is about one of its row's items, or a node in one."""
        own = [unit for unit in self.facts.of(units) if unit.row is claim.sentence.row]
        owner = claim.owner
        if own and owner and claim.scope == "each" and (inside := self._counted_in_row(owner)):
            return [
                Tally(
                    inside.count * own[0].count,
                    inside.mention.noun,
                    (inside.evidence(), *own[0].evidence),
                )
            ]
        if not own or (claim.scope == "each" and owner and not self._is_about(owner, own)):
            return []
        if claim.scope == "each" and owner:
            own = [unit for unit in own if unit.kind == owner.kind][-1:] or own
        counts = [tally for unit in own for tally in self._unit_counts([unit])]
        may_be_total = (
            claim.scope == "total"
            or own[0].kind not in MACHINES | {"shelf"}
            or bool(owner and owner.kind in ("pair", "whole") and owner.kind != own[0].kind)
        )
        return distinct([*counts, *([ONCE] if may_be_total else ())])

    def every_count(self) -> list[Tally]:
        machines = units_of(self.facts, "node", "array", "pair", "shelf")
        alike = [
            [unit for unit in machines if unit.noun == noun]
            for noun in dict.fromkeys(u.noun for u in machines)
        ]
        return distinct(tally for group in alike for tally in self._unit_counts(group))

    def _counted_in_row(self, owner: Mention) -> Claim | None:
        """Find the `two modules` that a later `each module` of the same description refers to."""
        row = owner.sentence.row
        earlier = (
            claims_in(self.facts, row, "device", "node", "")
            if row and owner.kind in ("", "device")
            else []
        )
        return next(
            (c for c in earlier if c.count > 1 and owner.words and owner.words <= c.mention.words),
            None,
        )

    def _is_about(self, owner: Mention, own: Sequence[Unit]) -> bool:
        if not owner.kind:
            return bool(owner.words & own[0].words)
        if owner.noun == "controller" and own[0].kind == "array" and len(own) == 1:
            return False
        return owner.kind == own[0].kind or (
            own[0].kind in MACHINES and owner.kind in MACHINES - {"pair"}
        )

    def _candidates(self, mention: Mention) -> list[Unit]:
        kind = mention.kind
        if kind == "node":
            pool = servers(self.facts) + [
                u for u in units_of(self.facts, "node") if u.is_client_side or u.is_idle
            ]
            pool = list(dict.fromkeys(pool))
            clients = units_of(self.facts, "client")
            is_also_clients = mention.noun in _ANY_MACHINE or any(
                mention.noun in unit.words for unit in clients
            )
            return pool + (clients if is_also_clients else [])
        if kind == "array":
            return units_of(self.facts, "array", "pair", "node", "shelf", "client")
        if kind == "shelf":
            return units_of(self.facts, "shelf") or units_of(self.facts, "array")
        if kind:
            return units_of(self.facts, kind) if kind in _LISTED else []
        # A bare name, as in "each KH7400", means the item that has it.
        names = {token.stem for token in mention.tokens if not token.text.islower()} & mention.words
        return [
            unit
            for unit in self.facts.of(units)
            if unit.kind in _LISTED
            and names & unit.words - set(stems(unit.row["vendor"].text))
            and not (unit.parent and names <= unit.parent.words)
        ]

    def _find_counts(self, mention: Mention) -> Iterator[Tally]:
        kind = mention.kind
        if mention.count and (
            mention.count > 1 or not (mention.is_each or mention.kind in MACHINES)
        ):
            yield Tally(mention.count, mention.noun, (mention.evidence(),))
            # That count may be the wrong one, which is another finding.
            yield from list(self.listed_counts(mention))[:1]
            return
        if kind == "whole" or mention.noun == "system":
            yield ONCE
        if kind in ("filesystem", "share", "volume"):
            if kind == "filesystem" or not counted(self.facts, kind):
                yield from filesystem_count(self.facts)
        if kind == "client":
            yield from self.facts.of(generator_counts)
        is_named = _is_named(mention, self.linked(mention))
        is_synonym = kind == "node" and mention.noun in _SYNONYMS and bool(servers(self.facts))
        if (kind and kind != "whole" and not (is_named or is_synonym)) or (
            kind == "client" and not self.facts.of(generator_counts)
        ):
            yield from self._stated(mention)
        if "virtual" in mention.roles or mention.noun.endswith("vm"):
            yield from self.facts.of(generator_counts) if mention.noun == "vm" else ()
            if not is_named:
                return
        if kind == "node" and not self._is_specific(mention) and self._follows_clients(mention):
            yield from self.facts.of(generator_counts)
        yield from self.listed_counts(mention)

    def _follows_clients(self, mention: Mention) -> bool:
        """Whether `server` can mean a client, as in `client ports, one per server`."""
        first = self.facts.of(mentions)[mention.sentence][0]
        return "client" in first.roles and first is not mention

    def listed_counts(self, mention: Mention) -> Iterator[Tally]:
        """Yield how many of the mentioned things the bills of materials may have."""
        kind, linked = mention.kind, self.linked(mention)
        is_named = _is_named(mention, linked)
        yield from self._unit_counts(linked)
        if kind == "pair":
            yield from (
                replace(t, count=t.count // 2)
                for t in self._unit_counts(servers(self.facts))
                if t.count % 2 == 0
            )
        if mention.noun in ("controller", "storage processor", "side", "canister") and not is_named:
            yield from (
                replace(t, count=2 * t.count)
                for t in self._unit_counts([u for u in linked if u.kind == "array"])
            )
        if kind in ("node", "array") and not self._is_specific(mention):
            everyone = [u for u in self._candidates(mention) if not u.parent or kind == "node"]
            yield from self._unit_counts(everyone)[: 1 if is_named else None]

    def _is_specific(self, mention: Mention) -> bool:
        """Whether the mention names a kind of machine, rather than machines in general."""
        return mention.noun not in _ANY_MACHINE | {"node", "server"} or bool(
            mention.words - set(mention.noun.split()) - {"physical"}
        )

    def _unit_counts(self, group: Sequence[Unit]) -> list[Tally]:
        found = sums([Tally(unit.count, unit.noun, unit.evidence) for unit in group])
        if found and group[0].kind == "node":
            idle = [
                count
                for noun, count in self._standbys
                if noun in group[0].words | {group[0].noun, "node"}
            ]
            found += [replace(found[0], count=found[0].count - count, terms=()) for count in idle]
        return found

    def _stated(self, mention: Mention) -> Iterator[Tally]:
        """Yield the totals that prose gives for things that no bill of materials lists."""
        alike = [
            claim
            for claim in counted(self.facts, mention.kind)
            if claim.mention is not mention
            and (mention.kind != "node" or claim.mention.noun == mention.noun)
        ]
        alike.sort(
            key=lambda claim: (-len(claim.mention.words & mention.words), claim.scope != "total")
        )
        for claim in alike[:_MOST_STATED]:
            yield from self.totals(claim)[: 1 if claim.scope == "each" else 3]


def linker(facts: Facts) -> Linker:
    return Linker(facts)


def filesystem_count(facts: Facts) -> list[Tally]:
    return [
        Tally(int(number), "file system", (field_evidence(section, field, "file systems"),))
        for section, field in facts.report.fields("filesystems")
        if (number := field.value.number)
    ]


def best_named(rows: Sequence[_Row], *names: frozenset[str]) -> list[_Row]:
    """Keep the table rows that share most words with each name in turn."""
    best = list(rows)
    for name in names:
        telling = name - word_set("inventory", "preposition") - word_set("inventory", "determiner")
        most = max((len(row.words & telling) for row in best), default=0)
        best = [row for row in best if len(row.words & telling) == most]
    return best


def _is_named(mention: Mention, linked: Sequence[Unit]) -> bool:
    return any(
        set(mention.noun.split()) <= unit.words or mention.models & unit.words for unit in linked
    )


def _times(left: Tally, right: Tally) -> Tally:
    return Tally(
        left.count * right.count, left.noun, left.evidence + right.evidence, factors=(right, left)
    )


def _standbys(facts: Facts) -> set[tuple[str, int]]:
    """The noun and the number of machines that are said to stand by."""
    return {
        (machine.noun, (mention.count if mention.kind in ("node", "") else None) or 1)
        for found in facts.of(mentions).values()
        for mention in found
        if "standby" in mention.roles and mention.kind in ("node", "array", "")
        for machine in found
        if machine.kind == "node" and not any(m.kind == "port" for m in found)
    }


def _contexts(facts: Facts) -> dict[Sentence, Mention]:
    """For each sentence, the `each ...` of the two before it, which it may silently carry on."""
    contexts: dict[Sentence, Mention] = {}
    latest, age = None, 0
    for sentence, found in facts.of(mentions).items():
        age += 1
        if (
            latest
            and age <= 2
            and latest.sentence.section is sentence.section
            and latest.sentence.row is sentence.row
        ):
            contexts[sentence] = latest
        if subject := next((m for m in found if m.is_each and m.kind), None):
            latest, age = subject, 0
    return contexts
