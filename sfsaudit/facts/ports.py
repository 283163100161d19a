"""Network ports and switches: the tables' rows, and which of them a sentence can be about."""

from collections.abc import Sequence
from decimal import Decimal
from itertools import pairwise

from sfsaudit.facts.claims import Claim, counted
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import MACHINES, cues
from sfsaudit.facts.rows import mentions_of
from sfsaudit.facts.tallies import Tally
from sfsaudit.model.frozen import entity
from sfsaudit.model.report import Row, Section
from sfsaudit.prose.phrases import Token, tokens
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.prose.vocabulary import lexicon

_GIGABIT = Decimal(10**9)


@entity
class Ports:
    """The ports that a transport or switch row has in use. `speeds` are in bits a second."""

    count: int
    speeds: frozenset[Decimal]
    fabric: str
    is_admin: bool
    section: Section
    row: Row
    key: str

    @property
    def tally(self) -> Tally:
        return Tally(
            self.count, "port", (cell_evidence(self.section, self.row, self.key, "ports used"),)
        )

    @property
    def notes(self) -> tuple[Token, ...]:
        return tokens(self.row["notes"].text)


def transports(facts: Facts) -> list[Ports]:
    return [
        ports
        for section, row in facts.report.rows("network")
        if (ports := _ports(section, row, "ports"))
    ]


def switches(facts: Facts) -> list[Ports]:
    return [
        ports
        for section, row in facts.report.rows("switches")
        if (ports := _ports(section, row, "used_ports"))
    ]


def speeds_in(found: Sequence[Token]) -> frozenset[Decimal]:
    """Return the link speeds named: both of `10/40GbE`, and one gigabit for `Gigabit Ethernet`."""
    speeds = {
        token.quantity.amount() for token in found if token.kind == "speed" and token.quantity
    }
    speeds |= {
        left.whole * _GIGABIT
        for left, right in pairwise(found)
        if speeds and left.whole and right.text == "/"
    }
    is_gigabit = any(token.stem in ("gigabit", "gbe", "gige") for token in found)
    return frozenset(speeds or ({_GIGABIT} if is_gigabit else ()))


def fabric_in(found: Sequence[Token]) -> str:
    names = set(lexicon("inventory", "fabrics").names(found))
    if any(token.kind == "speed" and token.stem.endswith("e") for token in found):
        names.add("ethernet")
    return names.pop() if len(names) == 1 else ""


def port_claims(facts: Facts) -> list[Claim]:
    """Counts of ports, and the bare `2 per node` in the notes of a transport row."""
    bare = [
        c
        for c in counted(facts, "")
        if c.sentence.origin == "network" and c.scope == "each" and not c.mention.words
    ]
    return [claim for claim in counted(facts, "port") + bare if claim.sentence.key != "type"]


def is_in_use(claim: Claim) -> bool:
    """Whether a claim counts ports that are connected, rather than ports that are fitted."""
    sentence = claim.sentence
    clause = sentence.clause(claim.mention.first)
    said = cues(sentence.tokens[clause.start : max(clause.stop, claim.mention.last + 3)])
    is_per_unit = claim.owner is not None and claim.owner.preposition == "per" and claim.is_had
    if _are_all_used(claim):
        return True
    if sentence.origin in ("bom", "test_bom") or ("installed" in said and "used" not in said):
        return False
    return (
        "used" in said
        or ((claim.is_called_total or is_per_unit) and sentence.section.key == "network_notes")
        or sentence.origin == "network"
        or claim.mention.noun in ("link", "connection")
    )


def _are_all_used(claim: Claim) -> bool:
    """Whether the sentence goes on as in `, both of which were cabled`."""
    after = claim.sentence.tokens[claim.mention.last + 1 :][:12]
    return any(
        token.stem in ("all", "both")
        and following.stem in ("of", "were", "are")
        and "used" in cues(after[at : at + 5])
        for at, (token, following) in enumerate(pairwise(after))
    )


def names_both_ends(facts: Facts, ports: Ports) -> bool:
    """Whether a row's notes speak of clients as well as of the storage."""
    kinds = {m.kind for m in mentions_of(facts, ports.row, "notes") if m.kind in MACHINES}
    return "client" in kinds and len(kinds) > 1


def _ports(section: Section, row: Row, key: str) -> Ports | None:
    if not (count := row[key].count):
        return None
    kind, notes = tokens(row["type"].text), tokens(row["notes"].text)
    first_clause = notes[: next((at for at, t in enumerate(notes) if t.text in ".;"), len(notes))]
    roles = lexicon("inventory", "roles").names((*kind, *first_clause))
    speeds = speeds_in(kind)
    is_admin = "admin" in roles and max(speeds, default=0) <= 10 * _GIGABIT
    return Ports(count, speeds, fabric_in(kind), is_admin, section, row, key)
