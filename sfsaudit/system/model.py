"""Builds the system from a report's claims: tables first, then what their parts hold."""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import log

from sfsaudit.prose.amounts import Amount, shortened
from sfsaudit.prose.figures import Figure
from sfsaudit.prose.statements import Owner
from sfsaudit.system import deriving
from sfsaudit.system.claims import Claim
from sfsaudit.system.observations import Observation, bracketed, named
from sfsaudit.system.owners import Populations
from sfsaudit.system.parts import Part

_SURE = ("attribute", "counted", "per", "near", "apiece", "possessive", "holding", "each", "a")
_LIKELY = ("field", "subject", "place")
_SPREAD = ("size", "speed", "count", "rate")  # these add up over their owners
_COUNTING = {"network": "ports", "memory": "instances"}
_LISTS = ("bom", "test_bom")
_OWN = 9.0
_ALL_UNLESS_SAID = ("count", "size", "rate")
_FIELDS = ("benchmark_parameters load_generators", "storage filesystems")
_INHERITED = frozenset(("client", "prime", "admin", "virtual", "metadata"))
_HOLDERS = ("node", "client", "pair", "array", "cpu", "switch", "shelf", "pool", "group", "adapter")


class System:
    """`observations` has them by kind of figure, and `of` the one that a figure itself makes."""

    def __init__(self, claims: Sequence[Claim]) -> None:
        self.claims = claims
        self.observations: dict[str, list[Observation]] = {}
        self.rarity = _rarities(claims)
        self.of: dict[Figure, Observation] = {}
        self.populations = Populations()
        self.rows: dict[Part, Observation] = {}
        waiting = [claim for claim in claims if _observes(claim)]
        counts = [claim for claim in waiting if claim.figure.kind == "count"]
        self._observe(claim for claim in counts if claim.is_typed or claim.origin in _FIELDS)
        self._observe(c for c in counts if c.part and c.part.table in _LISTS and self._is_of_row(c))
        self._add(deriving.sums(self._listed("count")))
        self._add(deriving.pairs(self.observations.get("count", []), claims))
        self._observe(claim for claim in counts if not _owner_of(claim))
        for _ in range(2):  # groups in a pool, then drives in a group
            self._observe(claim for claim in counts if self._can_place(claim))
        self._observe(waiting)
        for kind in _SPREAD:
            self._add(deriving.sums(self._listed(kind, again=kind == "count")))
        self._add(deriving.others(self.of, self.observations, claims))
        self._by_noun: dict[str, dict[str, list[Observation]]] = {}
        self._agreeing: dict[Observation, list[Observation]] = {}
        alike: dict[object, list[Observation]] = {}
        for one in (one for known in self.observations.values() for one in known):
            self._by_noun.setdefault(one.kind, {}).setdefault(one.noun, []).append(one)
            self._agreeing[one] = alike.setdefault(_agreement(one), [])
            self._agreeing[one].append(one)

    def by_noun(self, kind: str) -> dict[str, list[Observation]]:
        return self._by_noun.get(kind, {})

    def support(self, source: Observation, but: Figure) -> str:
        """Tell what else gives the same as an observation, leaving out all that rests on `but`."""
        figures, found = source.figures, "nothing"
        for other in self._agreeing[source]:
            theirs = other.figures
            if theirs[0] not in figures and figures[0] not in theirs and but not in theirs:
                found = "a cell" if other.claim.is_typed else "words"
                if other.claim.is_typed:
                    break
        return f"{found} {source.claim.is_typed}"

    def counted(self, owner: Owner, claim: Claim) -> list[tuple[float, Observation]]:
        """Return the counts of parts that an owner may stand for, the likeliest first."""
        own = self.of.get(owner.counter) if owner.counter else None
        found = self.populations.meant_by(owner.phrase, claim.mentions, claim.figure)
        if own and own.count and claim.figure not in own.figures:
            return [(_OWN, own), *(pair for pair in found if pair[1].count != own.count)]
        return found

    def _listed(self, kind: str, *, again: bool = False) -> list[Observation]:
        """Return what the rows of tables give, the counts in a second round from text cells."""
        found = (one for one in self.observations.get(kind, ()) if one.claim.part and one.total)
        rows = [one for one in found if one is self.of.get(one.figures[0])]
        return [one for one in rows if one.noun in ("core", "vcpu")] if again else rows

    def _add(self, observations: Iterable[Observation]) -> None:
        added = list(observations)
        for observation in added:
            self.observations.setdefault(observation.kind, []).append(observation)
        self.populations.add(added)

    def _observe(self, claims: Iterable[Claim]) -> None:
        added = []
        for claim in claims:
            if claim.figure not in self.of:
                observation = self.of[claim.figure] = self._observation(claim)
                added.append(observation)
                if claim.part and claim.figure.sentence.key == _COUNTING.get(
                    claim.part.table, "qty"
                ):
                    self.rows[claim.part] = observation
        self._add(added)

    def _can_place(self, claim: Claim) -> bool:
        owner = _owner_of(claim)
        return claim.figure not in self.of and bool(owner and self.counted(owner, claim))

    def _is_of_row(self, claim: Claim) -> bool:
        """Whether a figure in a row is for each of the row's own parts."""
        part, owner = claim.part, _owner_of(claim)
        if not part or part not in self.rows or "total" in claim.cues:
            return False
        if claim.is_typed:
            return claim.figure.sentence.key == "size"
        is_module = owner and owner.cue == "counted" and part.table == "memory"
        if is_module:
            return False
        if owner and owner.cue != "subject" and not (owner.cue == "holding" and not owner.counter):
            is_counted = bool(owner.counter) and owner.phrase.noun != part.noun
            is_itself = owner.phrase.noun == part.noun or owner.phrase.head == part.head
            return is_itself and not is_counted and (owner.counter is None or part.table in _LISTS)
        if claim.figure.kind != "count":
            return part.table != "switches"
        return claim.noun != part.noun and part.table in (*_LISTS, "processing", "memory")

    def _observation(self, claim: Claim) -> Observation:
        figure, owner = claim.figure, _owner_of(claim)
        assert figure.amount
        stated, name = shortened(figure.amount), _name_of(claim)
        said = named(stated.value, name) if figure.kind == "count" else _printed(claim)
        parts, noun, cue = None, "", "total" if "total" in claim.cues else "plain"
        if claim.part and self._is_of_row(claim):
            parts, noun, cue = self.rows[claim.part], claim.part.noun, "row"
        elif owner:
            found = self.counted(owner, claim)
            parts, noun, cue = found[0][1] if found else None, owner.phrase.noun, owner.cue
            noun = noun or f"~{owner.phrase.head}"
        total: Amount | None = None if noun or figure.kind not in _ALL_UNLESS_SAID else stated
        if figure.kind == "speed" and cue == "total":
            total = stated
        working = said
        figures: tuple[Figure, ...] = (figure,)
        tags = claim.tags
        if parts and parts.count and figure.kind in _SPREAD:
            total = stated.times(parts.count)
            working = f"{bracketed(parts.working)} x {said}"
            figures = (figure, *parts.figures)
            tags |= parts.tags & _INHERITED
        if claim.part:
            tags |= claim.part.tags & _INHERITED
        if noun and cue not in ("row", "counted"):
            said += f" for each {owner.phrase.head.lstrip('#') if owner else noun}"
        origin = claim.origin if claim.is_typed else f"{claim.origin.partition(' ')[0]} {cue}"
        if claim.origin in _FIELDS:
            origin = claim.origin
        words = claim.words | (claim.context if claim.part else frozenset())
        return Observation(
            claim, figure.kind, claim.noun, origin, stated, noun, total, said, working, figures,
            words, tags, name,
        )  # fmt: skip


def _rarities(claims: Sequence[Claim]) -> dict[str, float]:
    """A word that few passages have tells much of what a figure is about."""
    passages: dict[object, frozenset[str]] = {}
    for claim in claims:
        passage = claim.part or claim.figure.sentence
        passages[passage] = claim.context | passages.get(passage, claim.context)
    uses = Counter(word for words in passages.values() for word in words)
    return {word: 1 / (1 + count / 6) for word, count in uses.items()}


def _agreement(one: Observation) -> tuple[str, str, int]:
    value = (one.total or one.stated).readings[-1]
    noun = one.noun if one.kind == "count" else ""
    return (
        one.kind,
        "node" if noun == "client" else noun,
        round(100 * log(value)) if value > 0 else 0,
    )


def _observes(claim: Claim) -> bool:
    figure = claim.figure
    is_of_curve = figure.sentence.section.key == "performance"
    return (
        figure.amount is not None and not is_of_curve and figure.sentence.section.key != "diagrams"
    )


def _owner_of(claim: Claim) -> Owner | None:
    for owner in claim.owners:
        if owner.phrase.noun == "whole" and owner.cue != "subject":
            return None
        is_itself = claim.figure.kind == "count" and owner.phrase.noun == claim.noun
        if owner.phrase.noun == "whole" or is_itself:
            continue
        if owner.cue in _SURE[:5] or ("total" not in claim.cues and owner.cue in _SURE):
            return owner
        if owner.cue in _LIKELY and "total" not in claim.cues and owner.phrase.noun in _HOLDERS:
            return owner
    return None


def _name_of(claim: Claim) -> str:
    if claim.is_typed:
        return claim.head if claim.part and claim.noun in (claim.part.noun,) else claim.noun
    is_named = next(iter(claim.nouns.values()), "") == "named"
    is_own_word = claim.head.isalpha() and claim.noun != "cpu"  # not `2 epycs`
    return claim.head if is_named and is_own_word else claim.noun.replace("setting", "")


def _printed(claim: Claim) -> str:
    unit = {"size": " GiB", "total": " GiB", "response_time": " ms"}
    is_bare = claim.is_typed and claim.figure.text[-1].isdigit()
    return claim.figure.text + unit.get(claim.figure.sentence.key, "") * is_bare
