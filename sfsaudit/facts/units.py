"""The equipment that the bills of materials list, and the nodes inside it."""

from collections.abc import Iterator
from dataclasses import replace

from sfsaudit.facts.claims import Claim, claims, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import MACHINES, Mention
from sfsaudit.facts.phrases import stems, tokens
from sfsaudit.facts.sentences import cell_evidence
from sfsaudit.facts.vocabulary import lexicon
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import entity
from sfsaudit.model.report import Row, Section

_IDLE_ROLES = frozenset({"prime", "admin", "standby"})
_EQUIPMENT = MACHINES | {
    "drive",
    "shelf",
    "switch",
    "adapter",
    "cable",
    "memory",
    "cpu",
    "software",
    "volume",
}


@entity
class Unit:
    """`count` things of one kind: a row of a bill of materials, or the nodes in its `parent`."""

    kind: str
    noun: str
    count: int
    words: frozenset[str]
    roles: frozenset[str]
    evidence: tuple[Evidence, ...]
    section: Section
    row: Row
    parent: "Unit | None" = None

    @property
    def is_idle(self) -> bool:
        """Whether it neither makes nor serves load."""
        return bool(self.roles & _IDLE_ROLES)

    @property
    def is_client_side(self) -> bool:
        return self.kind == "client" or "client" in self.roles

    @property
    def name(self) -> str:
        model = self.row["model"].text
        return (
            f"{model} {self.noun}"
            if model and self.noun not in stems(model)
            else model or self.noun
        )


def row_mentions(facts: Facts) -> dict[int, list[Mention]]:
    """The mentions in each table row, by the row's `id`."""
    by_row: dict[int, list[Mention]] = {}
    for sentence, found in facts.of(mentions).items():
        if sentence.row:
            by_row.setdefault(id(sentence.row), []).extend(found)
    return by_row


def row_claims(facts: Facts) -> dict[int, list[Claim]]:
    """The claims that may be compared in each table row, by the row's `id`."""
    by_row: dict[int, list[Claim]] = {}
    for found in facts.of(claims).values():
        for claim in found:
            if claim.sentence.row and not claim.supposed:
                by_row.setdefault(id(claim.sentence.row), []).append(claim)
    return by_row


def mentions_of(facts: Facts, row: Row, *keys: str) -> list[Mention]:
    found = facts.of(row_mentions).get(id(row), [])
    return [mention for mention in found if not keys or mention.sentence.key in keys]


def claims_in(facts: Facts, row: Row, *kinds: str) -> list[Claim]:
    return [claim for claim in facts.of(row_claims).get(id(row), []) if claim.mention.kind in kinds]


def units(facts: Facts) -> list[Unit]:
    listed = [
        _unit(facts, section, row, int(count))
        for section, row in facts.report.rows("bom", "test_bom")
        if (count := row["qty"].number)
    ]
    own_rows = {(unit.noun, unit.count) for unit in listed}
    inner = (inside for unit in listed for inside in _nodes_inside(facts, unit))
    # A chassis may name the controllers that have a row of their own.
    return listed + [
        unit
        for unit in inner
        if (unit.noun, unit.count) not in own_rows or (unit.parent and unit.parent.noun == "array")
    ]


def units_of(facts: Facts, *kinds: str) -> list[Unit]:
    return [unit for unit in facts.of(units) if unit.kind in kinds]


def units_in(facts: Facts, row: Row | None) -> list[Unit]:
    """Return the item that a row lists, and then the nodes inside it."""
    return [unit for unit in facts.of(units) if unit.row is row] if row else []


def servers(facts: Facts) -> list[Unit]:
    """The smallest machines that serve load: nodes, and appliances that list no nodes."""
    machines = [
        unit for unit in units_of(facts, "node", "array", "pair") if not unit.is_client_side
    ]
    parents = {unit.parent for unit in machines}
    has_nodes = any(unit.kind == "node" and not unit.is_idle for unit in machines)
    return [
        unit
        for unit in machines
        if unit not in parents
        and not unit.roles & {"admin", "prime"}
        and not (has_nodes and unit.noun in ("chassis", "unit"))
    ]


def _unit(facts: Facts, section: Section, row: Row, count: int) -> Unit:
    described = mentions_of(facts, row, "description")
    opening = [m for m in described if m.sentence is described[0].sentence]
    named = [m for m in mentions_of(facts, row, "type") if m.kind in _EQUIPMENT]
    heads = [
        m
        for m in (*opening, *mentions_of(facts, row, "model"))
        if m.kind in _EQUIPMENT and not m.is_each
    ]
    head = named[0] if named else _described_head(heads)
    kind, noun = (head.kind, head.noun) if head else ("", "")
    if not named and any(m.kind == "other" for m in mentions_of(facts, row, "type")):
        kind = ""
    if kind == "node" and noun == "controller" and _is_adapter(opening):
        kind = "adapter"
    roles = lexicon("inventory", "roles").names(tokens(row["type"].text))
    if kind in MACHINES or (not kind and section.key == "test_bom"):
        roles |= _described_roles(described)
        roles -= {"prime"} if count > 2 and "client" not in roles else set()
        makes_load = bool(roles & {"client", "prime"}) and not _hosts_guests(row, described)
        if makes_load or section.key == "test_bom":
            kind, noun = "client", noun or "client"
    words = {*stems(row["type"].text), *stems(row["model"].text), *stems(row["vendor"].text)}
    if opening and (opening[0].kind in (kind, "") or opening[0].kind in MACHINES):
        words |= opening[0].words
    words |= {m.noun for m in described if m.kind == kind and m.count is None and not m.preposition}
    words |= _abbreviations(row["type"].text) if kind == "node" else set()
    evidence = (cell_evidence(section, row, "qty", f"{count} x {row['model'].text or noun}"),)
    return Unit(
        "drive" if kind == "volume" else kind,
        noun,
        count,
        frozenset(words),
        roles,
        evidence,
        section,
        row,
    )


def _abbreviations(name: str) -> set[str]:
    """Return `oss` for an Object Storage Server, and `mds` for a Metadata Server."""
    words = name.lower().replace("metadata", "meta data").split()
    return {"".join(word[0] for word in words)} if len(words) > 1 else set()


def _described_head(heads: list[Mention]) -> Mention | None:
    """Without a type, a row is what its description names first, apart from its fittings."""
    wholes = [m for m in heads if m.count is None and m.preposition in ("", "as")]
    return next(
        (m for m in wholes if m.kind in MACHINES | {"switch"} or (m is heads[0] and not m.size)),
        None,
    ) or next((m for m in wholes if m.kind == "drive"), None)


def _is_adapter(opening: list[Mention]) -> bool:
    first = next((mention for mention in opening if mention.kind), None)
    return (
        first is not None
        and first.count is None
        and (first.kind == "adapter" or "hba" in first.words)
    )


def _described_roles(described: list[Mention]) -> frozenset[str]:
    """The roles that a description gives the machine itself, not its ports or its peers."""
    roles: set[str] = set()
    for mention in described:
        is_itself = mention.kind in MACHINES or not mention.kind or mention.noun == "load"
        is_peer = mention.preposition in ("to", "from", "by", "with", "per") or (
            mention.preposition == "for" and mention.kind == "client"
        )
        if is_itself and not is_peer and not mention.sentence.is_negated(mention.first):
            is_named = (
                mention.kind
                or "only" in stems(mention.sentence.text.text)
                or "generation" in mention.words
            )
            roles |= mention.roles if is_named else set()
    # A row of load generators may say that one of them is also the prime client.
    own = {role for m in described[:1] for role in m.roles}
    return frozenset(
        roles - ({"prime", "standby"} - own if len(described) > 3 and "client" in own else set())
    )


def _hosts_guests(row: Row, described: list[Mention]) -> bool:
    is_guest = "virtual" in lexicon("inventory", "roles").names(tokens(row["type"].text))
    return (
        not is_guest
        and "client" not in stems(row["type"].text)
        and any(
            "virtual" in m.roles and m.plural and m.kind == "client" and m is not described[0]
            for m in described
        )
    )


def _nodes_inside(facts: Facts, unit: Unit) -> Iterator[Unit]:
    if unit.kind not in ("array", "pair", "node", "shelf"):
        return
    for mention in mentions_of(facts, unit.row, "type", "model", "description"):
        token = mention.parts.get("node")
        noun = (
            mention.sentence.tokens[mention.sentence.tokens.index(token) + 1 :][:2] if token else ()
        )
        if token and (token.whole or 0) > 1 and (mention.kind != "whole" or unit.count == 1):
            name = next(word.stem for word in noun if word.kind == "word")
            if name != unit.noun or unit.count == 1:
                yield _inner(
                    unit,
                    name,
                    token.whole or 0,
                    mention.sentence.evidence(token.mark(f"{token.whole} in each")),
                )
                return
    for claim in claims_in(facts, unit.row, "node"):
        mention = claim.mention
        is_content = (
            claim.scope != "total"
            and mention.determiner in ("", "a")
            and "virtual" not in mention.roles
        )
        if (
            claim.count > 1
            and is_content
            and mention.preposition not in ("to", "by", "across")
            and unit.kind != "node"
        ):
            yield _inner(
                unit, mention.noun, claim.count, mention.evidence(f"{claim.count} in each")
            )
            return
    named = [
        *mentions_of(facts, unit.row, "type", "model"),
        *mentions_of(facts, unit.row, "description")[:1],
    ]
    if any(m.kind == "pair" and not m.preposition for m in named) and (
        unit.kind != "node" or unit.count == 1
    ):
        yield _inner(unit, "node", 2, cell_evidence(unit.section, unit.row, "type", "2 in each"))


def _inner(unit: Unit, noun: str, each: int, evidence: Evidence) -> Unit:
    words = (
        unit.words | set(noun.split()) | _abbreviations(noun) | set(stems(evidence.focus.text)[1:])
    )
    return replace(
        unit, kind="node", noun=noun, count=unit.count * each, words=words,
        evidence=(evidence, *unit.evidence), parent=unit,
    )  # fmt: skip
