"""The equipment that the bills of materials list, and the nodes inside it."""

from collections.abc import Iterator
from dataclasses import replace

from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import MACHINES, Mention
from sfsaudit.facts.rows import claims_in, mentions_of
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import entity
from sfsaudit.model.report import Row, Section
from sfsaudit.prose.phrases import stems, tokens
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.prose.vocabulary import lexicon

_IDLE_ROLES = frozenset({"prime", "admin", "standby"})
_PARTS = {"drive", "volume", "shelf", "switch", "adapter", "cable", "memory", "cpu", "software"}
_EQUIPMENT = MACHINES | _PARTS
MOST_PRIMES = 2  # a row of more machines that names the prime client only includes it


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
        return model if self.noun in stems(model) else f"{model} {self.noun}".strip()


def units(facts: Facts) -> list[Unit]:
    listed = [
        _unit(facts, section, row, count)
        for section, row in facts.report.rows("bom", "test_bom")
        if (count := row["qty"].count)
    ]
    # A chassis may name the controllers that have a row of their own.
    own_rows = {(unit.noun, unit.count) for unit in listed}
    return listed + [
        inside
        for unit in listed
        if (inside := next(_nodes_inside(facts, unit), None))
        and ((inside.noun, inside.count) not in own_rows or unit.noun == "array")
    ]


def units_of(facts: Facts, *kinds: str) -> list[Unit]:
    return [unit for unit in facts.of(units) if unit.kind in kinds]


def units_in(facts: Facts, row: Row | None) -> list[Unit]:
    """Return the item that a row lists, and then the nodes inside it."""
    return facts.of(_by_row).get(id(row), [])


def servers(facts: Facts) -> list[Unit]:
    """The smallest machines that serve load: nodes, and appliances that list no nodes."""
    return facts.of(_servers)


def _by_row(facts: Facts) -> dict[int, list[Unit]]:
    by_row: dict[int, list[Unit]] = {}
    for unit in facts.of(units):
        by_row.setdefault(id(unit.row), []).append(unit)
    return by_row


def _servers(facts: Facts) -> list[Unit]:
    machines = [u for u in units_of(facts, "node", "array", "pair") if not u.is_client_side]
    parents = {unit.parent for unit in machines}
    has_nodes = any(unit.kind == "node" and not unit.is_idle for unit in machines)
    casings = ("chassis", "unit") if has_nodes else ()
    return [
        unit
        for unit in machines
        if unit not in parents and unit.noun not in casings and not unit.roles & {"admin", "prime"}
    ]


def _unit(facts: Facts, section: Section, row: Row, count: int) -> Unit:
    described = mentions_of(facts, row, "description")
    opening = [m for m in described if m.sentence is described[0].sentence]
    kind, noun = _kind_and_noun(facts, row, opening)
    roles = lexicon("inventory", "roles").names(tokens(row["type"].text))
    is_outside = section.key == "test_bom"
    if kind in MACHINES or (is_outside and not kind):
        roles |= _described_roles(described)
        if count > MOST_PRIMES and "client" not in roles:
            roles -= {"prime"}
        if is_outside or (roles & {"client", "prime"} and not _hosts_guests(row, described)):
            kind, noun = "client", noun or "client"
    evidence = (cell_evidence(section, row, "qty", "quantity"),)
    words = _names(row, kind, described)
    return Unit(
        "drive" if kind == "volume" else kind, noun, count, words, roles, evidence, section, row
    )


def _kind_and_noun(facts: Facts, row: Row, opening: list[Mention]) -> tuple[str, str]:
    """A row is what its Type says, or else what its description names first."""
    typed = mentions_of(facts, row, "type")
    if head := next((m for m in typed if m.kind in _EQUIPMENT), None):
        kind = head.kind
    elif head := _described_head([*opening, *mentions_of(facts, row, "model")]):
        kind = "" if any(m.kind == "other" for m in typed) else head.kind
    else:
        return "", ""
    is_card = kind == "node" and head.noun == "controller" and _is_adapter(opening)
    return "adapter" if is_card else kind, head.noun


def _described_head(found: list[Mention]) -> Mention | None:
    """Pass over the fittings: `2 x 10GbE, 64 GB RAM server` is a server."""
    heads = [m for m in found if m.kind in _EQUIPMENT and not m.is_each]
    wholes = [m for m in heads if m.count is None and m.preposition in ("", "as")]
    boxes = [m for m in wholes if m.kind in MACHINES | {"switch"} or (m is heads[0] and not m.size)]
    return next(iter(boxes or [m for m in wholes if m.kind == "drive"]), None)


def _is_adapter(opening: list[Mention]) -> bool:
    first = next((mention for mention in opening if mention.kind), None)
    return (
        first is not None
        and first.count is None
        and (first.kind == "adapter" or "hba" in first.words)
    )


def _names(row: Row, kind: str, described: list[Mention]) -> frozenset[str]:
    """Every word by which prose may call an item."""
    words = {word for key in ("type", "model", "vendor") for word in stems(row[key].text)}
    words |= {word for m in described[:1] if m.kind in {kind, "", *MACHINES} for word in m.words}
    words |= {m.noun for m in described if m.kind == kind and m.count is None and not m.preposition}
    return frozenset(words | (_abbreviations(row["type"].text) if kind == "node" else set()))


def _abbreviations(name: str) -> set[str]:
    """Return `oss` for an Object Storage Server, and `mds` for a Metadata Server."""
    words = name.lower().replace("metadata", "meta data").split()
    return {"".join(word[0] for word in words)} if len(words) > 1 else set()


def _described_roles(described: list[Mention]) -> frozenset[str]:
    """The roles that a description gives the machine itself, not its ports or its peers."""
    roles = frozenset(
        role for mention in described if _is_itself(mention) for role in mention.roles
    )
    # A long description of load generators may say that one of them is also the prime client.
    if len(described) > 3 and "client" in described[0].roles:
        return roles - ({"prime", "standby"} - described[0].roles)
    return roles


def _is_itself(mention: Mention) -> bool:
    is_peer = mention.preposition in ("to", "from", "by", "with", "per")
    is_served = mention.preposition == "for" and mention.kind == "client"
    if not mention.roles or is_peer or is_served or mention.sentence.is_negated(mention.first):
        return False
    if mention.kind:
        return mention.kind in MACHINES or mention.noun == "load"
    return "generation" in mention.words or "only" in stems(mention.sentence.text.text)


def _hosts_guests(row: Row, described: list[Mention]) -> bool:
    """Whether the machines only carry the virtual ones that make the load."""
    kind = row["type"].text
    if "virtual" in lexicon("inventory", "roles").names(tokens(kind)) or "client" in stems(kind):
        return False
    return any(m.kind == "client" and m.plural and "virtual" in m.roles for m in described[1:])


def _nodes_inside(facts: Facts, unit: Unit) -> Iterator[Unit]:
    """Yield the readings of `dual-controller`, `with 2 nodes` and `HA pair`, the surest first."""
    if unit.kind not in ("array", "pair", "node", "shelf"):
        return
    yield from _in_its_name(facts, unit)
    for claim in claims_in(facts, unit.row, "node") if unit.kind != "node" else ():
        mention = claim.mention
        is_peer = mention.preposition in ("to", "by", "across") or mention.determiner not in (
            "",
            "a",
        )
        if (
            claim.count > 1
            and claim.scope != "total"
            and not is_peer
            and "virtual" not in mention.roles
        ):
            yield _inner(
                unit, mention.noun, claim.count, mention.evidence(f"{claim.count} in each")
            )
    named = (
        mentions_of(facts, unit.row, "type", "model")
        + mentions_of(facts, unit.row, "description")[:1]
    )
    is_pair = any(m.kind == "pair" and not m.preposition for m in named)
    if is_pair and (unit.kind != "node" or unit.count == 1):
        yield _inner(unit, "node", 2, cell_evidence(unit.section, unit.row, "type", "2 in each"))


def _in_its_name(facts: Facts, unit: Unit) -> Iterator[Unit]:
    for mention in mentions_of(facts, unit.row, "type", "model", "description"):
        if (token := mention.parts.get("node")) and (each := token.whole or 0) > 1:
            noun = next(
                t.stem
                for t in mention.sentence.tokens
                if t.start > token.start and t.kind == "word"
            )
            # A row of 4 nodes may speak of the "4-node cluster" that they form.
            if unit.count == 1 or (mention.kind != "whole" and noun != unit.noun):
                yield _inner(
                    unit, noun, each, mention.sentence.evidence(token.mark(f"{each} in each"))
                )


def _inner(unit: Unit, noun: str, each: int, evidence: Evidence) -> Unit:
    names = {*noun.split(), *_abbreviations(noun), *stems(evidence.focus.text)[1:]}
    return replace(
        unit,
        kind="node",
        noun=noun,
        count=unit.count * each,
        words=unit.words | names,
        evidence=(evidence, *unit.evidence),
        parent=unit,
    )
