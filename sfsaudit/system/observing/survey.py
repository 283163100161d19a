"""Builds the system from a report's claims: tables first, then what their parts hold."""

from collections.abc import Iterable, Iterator, Sequence

from sfsaudit.prose.amounts import exactly, shortened
from sfsaudit.prose.figures import Figure
from sfsaudit.prose.nouns import Phrase
from sfsaudit.prose.statements import Owner
from sfsaudit.prose.tokens.phrases import stem
from sfsaudit.system.drives.lots import listed_lots, tabled_lots
from sfsaudit.system.drives.totals import drive_totals
from sfsaudit.system.observing import deriving
from sfsaudit.system.observing.claims import Claim
from sfsaudit.system.observing.machines import Machines
from sfsaudit.system.observing.observations import Observation, named
from sfsaudit.system.observing.owners import Populations
from sfsaudit.system.observing.parts import MACHINES, Part
from sfsaudit.system.observing.workings import Working, times

_SURE = ("attribute", "counted", "per", "near", "apiece", "possessive", "holding", "each", "a")
_LIKELY = ("field", "subject", "place")
_SPREAD = ("size", "speed", "count", "rate", "height")  # these add up over their owners
_COUNTING = {"network": "ports", "memory": "instances"}
_LISTS = ("bom", "test_bom")
_BY_THEIR_KIND = ("cpu", "filesystem", "point")  # not `2 epycs` or `8 systems`
_UNNAMED = (
    Phrase("node", "node", frozenset(), frozenset(), 0, 0),
    Phrase("client", "client", frozenset(), frozenset(("client",)), 0, 0),
)
_NO_PROPERTIES = (
    *("license_number", "licensee_locations", "bom_item"),
    *("hardware_available", "software_available", "date_tested"),
)
_OWN = 9.0
_NO_AMOUNT = exactly(1)
NAMES = ("model", "version")
_MOST_OTHER_TOTALS = 2
_ALL_UNLESS_SAID = ("count", "size", "rate", "height")
_FIELDS = ("benchmark_parameters load_generators", "storage filesystems")
_INHERITED = frozenset(("client", "prime", "admin", "virtual", "metadata"))
_HOLDERS = ("node", "client", "pair", "array", "cpu", "switch", "shelf", "pool", "group", "adapter")


class Survey:
    """`observations` has them by kind of figure, and `of` the one that a figure itself makes.

    `rows` has the quantity of each part, and `held` all that its row says. The drives stand in
    lots: those `listed` in the bill of materials, and those `tabled` in the storage table.
    """

    def __init__(self, claims: Sequence[Claim], parts: Sequence[Part]) -> None:
        self.claims = claims
        self.observations: dict[str, list[Observation]] = {}
        self.of: dict[Figure, Observation] = {}
        self.populations = Populations()
        self.machines = Machines(parts)
        self._counts_in: dict[Part, list[Observation]] = {}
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
        self.held: dict[Part, list[Observation]] = {part: [] for part in parts}
        for claim in waiting:
            if claim.part:
                self.held[claim.part].append(self.of[claim.figure])
        self.listed = listed_lots(self.rows, self.held)
        self.tabled = tabled_lots(self.rows, self.held, self.listed)
        spares = [one for one in self.observations.get("count", ()) if _counts_spares(one)]
        self._add(drive_totals(self.listed, "bom", self.rows, spares))
        self._add(drive_totals(self.tabled, "table", self.rows, spares))
        for kind in _SPREAD:
            self._add(deriving.sums(self._listed(kind, again=kind == "count")))
        self._add(deriving.others(self.of, self.observations, claims))

    def unnamed_owners(self, but: Figure) -> list[Observation]:
        """Return the counts of nodes and of clients, which own what names no owner."""
        found = (self.populations.meant_by(phrase, phrase.tags, but) for phrase in _UNNAMED)
        return [parts for meant in found for _, parts in meant[:1] if parts.count > 1]

    def counted(self, owner: Owner, claim: Claim) -> list[tuple[float, Observation]]:
        """Return the counts of parts that an owner may stand for, the likeliest first."""
        own = self.of.get(owner.counter) if owner.counter else self._inside(owner, claim)
        found = self.populations.meant_by(owner.phrase, claim.mentions, claim.figure)
        if own and own.count and claim.figure not in own.figures:
            return [(_OWN, own), *(pair for pair in found if pair[1].count != own.count)]
        return found

    def _inside(self, owner: Owner, claim: Claim) -> Observation | None:
        """In a row of chassis, `each node` is one of those that the row itself counts."""
        counts = self._counts_in.get(claim.part, ()) if claim.part else ()
        nouns = (owner.phrase.noun or f"~{owner.phrase.head}",)
        return next((one for one in counts if one.noun in nouns and one.count), None)

    def _listed(self, kind: str, *, again: bool = False) -> list[Observation]:
        """Return what the rows of tables give, the counts in a second round from text cells."""
        found = (one for one in self.observations.get(kind, ()) if one.claim.part and one.total)
        rows = [one for one in found if one is self.of.get(one.claim.figure)]
        if again:
            return [one for one in rows if one.noun in ("core", "vcpu")]
        return [one for one in rows if one.noun != "drive" or kind != "size"]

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
                if (
                    claim.part
                    and claim.part.table in _LISTS
                    and observation.kind == "count"
                    and claim.noun != claim.part.noun
                ):
                    self._counts_in.setdefault(claim.part, []).append(observation)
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
            is_one_machine = {owner.phrase.noun, part.noun} <= {"node", "client"}
            is_itself = (is_itself or is_one_machine) and not self._inside(owner, claim)
            return is_itself and not is_counted and (owner.counter is None or part.table in _LISTS)
        if claim.figure.kind != "count":
            return part.table != "switches"
        is_of_holder = part.table in (*_LISTS, "processing", "memory") or part.noun in MACHINES
        return claim.noun != part.noun and is_of_holder

    def _observation(self, claim: Claim) -> Observation:
        figure, owner, name = claim.figure, _owner_of(claim), _name_of(claim)
        amount = shortened(figure.amount) if figure.amount else _NO_AMOUNT
        label = named(amount.value, name) if figure.kind == "count" else _printed(claim)
        stated = Working(amount, label, (figure,))
        parts, noun, cue = None, "", "total" if "total" in claim.cues else "plain"
        if claim.part and self._is_of_row(claim):
            parts, noun, cue = self.rows[claim.part], claim.part.noun, "row"
        elif owner:
            found = self.counted(owner, claim)
            parts, noun, cue = found[0][1] if found else None, owner.phrase.noun, owner.cue
            noun = noun or f"~{owner.phrase.head}"
        is_all = figure.kind in _ALL_UNLESS_SAID or (figure.kind == "speed" and cue == "total")
        total = stated if is_all and not noun else None
        tags = claim.tags | (claim.part.tags & _INHERITED if claim.part else frozenset())
        if parts and parts.total and parts.count and figure.kind in _SPREAD:
            total = times(parts.total, stated)
            tags |= parts.tags & _INHERITED
        is_cell = claim.is_typed or claim.origin in _FIELDS
        origin = claim.origin if is_cell else f"{claim.origin.partition(' ')[0]} {cue}"
        words = claim.words | (claim.context if claim.part else frozenset())
        others = () if is_cell else tuple(self._other_totals(claim, stated, parts))
        return Observation(
            claim, figure.kind, claim.noun, origin, stated, noun, total, words, tags, name, others
        )

    def _other_totals(
        self, claim: Claim, stated: Working, taken: Observation | None
    ) -> Iterator[tuple[str, Working]]:
        """Yield the totals that a figure gives if it is for each of some other parts."""
        if claim.figure.kind not in ("count", "size") or "total" in claim.cues:
            return
        row = self.rows.get(claim.part) if claim.part else None
        choices = [("row", row)] if row else []
        for owner in claim.owners[:2]:
            if claim.figure.kind != "count" or owner.phrase.noun != claim.noun:
                choices += [(owner.cue, parts) for _, parts in self.counted(owner, claim)[:2]]
        counts = {1, taken.count if taken else 1}
        for cue, parts in choices:
            if parts.total and parts.count not in counts and len(counts) < 2 + _MOST_OTHER_TOTALS:
                counts.add(parts.count)
                yield cue, times(parts.total, stated)


def _observes(claim: Claim) -> bool:
    figure = claim.figure
    is_compared = figure.amount is not None or figure.kind in NAMES
    is_apart = figure.sentence.section.key in ("performance", "diagrams")
    return is_compared and not is_apart and figure.sentence.key not in _NO_PROPERTIES


def _counts_spares(one: Observation) -> bool:
    return "spare" in one.tags and one.noun == "drive" and not one.claim.is_typed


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
    """Return the word for what a figure counts: its own, where that is a word for such parts."""
    if not claim.statement:
        is_own = claim.noun == (claim.part.noun if claim.part else "work")
        return stem(claim.head) if is_own else claim.noun
    phrase, nouns = claim.statement.phrase, claim.statement.nouns
    is_known = claim.noun[:1] == "~" or any(
        at in nouns.nouns for at in range(phrase.first, phrase.end)
    )
    is_own_word = claim.head.isalpha() and claim.noun not in _BY_THEIR_KIND
    is_named = claim.how == "named" and is_known and is_own_word and claim.head != "nvme"
    return claim.head if is_named else claim.noun.replace("setting", "")


def _printed(claim: Claim) -> str:
    unit = {"size": " GiB", "total": " GiB", "response_time": " ms"}
    is_bare = claim.is_typed and claim.figure.text[-1].isdigit()
    return claim.figure.text + unit.get(claim.figure.sentence.key, "") * is_bare
