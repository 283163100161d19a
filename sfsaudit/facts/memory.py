"""Memory: the rows of the memory tables, and the sizes stated elsewhere."""

from collections.abc import Iterator, Sequence
from decimal import Decimal

from sfsaudit.facts.claims import Claim, claims_of, mentions
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import MACHINES, Mention, between, cues
from sfsaudit.facts.phrases import Token, tokens
from sfsaudit.facts.sentences import cell_evidence
from sfsaudit.facts.units import servers, units, units_of
from sfsaudit.facts.vocabulary import lexicon, word_set
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import entity
from sfsaudit.model.quantity import Quantity
from sfsaudit.model.report import Row, Section

_SECTIONS = ("memory", "memory_notes")


@entity
class Bank:
    """A row of a memory table, in gibibytes. `sorts` are lists of `[memory]`."""

    size: Decimal
    instances: int
    total: Decimal
    sorts: frozenset[str]
    words: frozenset[str]
    roles: frozenset[str]
    section: Section
    row: Row

    @property
    def is_client_side(self) -> bool:
        return bool(self.roles & {"client", "prime"})

    @property
    def is_nonvolatile(self) -> bool:
        return self.row["nonvolatile"].text.upper() in ("NV", "Y", "YES")

    def evidence(self, key: str, label: str) -> Evidence:
        return cell_evidence(self.section, self.row, key, label)


@entity
class Amount:
    """`modules` times `size` of memory, stated outside the table's figures.

    Unless it is `whole`, it may be only a part of some memory, such as a cache.
    """

    claim: Claim
    size: Quantity
    modules: int
    sort: str
    words: frozenset[str]
    whole: bool
    is_named: bool
    evidence: Evidence

    def __str__(self) -> str:
        return f"{self.modules} x {self.size}" if self.modules > 1 else str(self.size)


def banks(facts: Facts) -> list[Bank]:
    found = []
    for section, row in facts.report.rows("memory"):
        size, instances, total = (row[key].number for key in ("size", "instances", "total"))
        if size and instances and total:
            words = tokens(row["description"].text)
            # What follows the first full stop or bracket is a remark, and may name other things.
            name = words[
                : next((at for at, t in enumerate(words) if at > 1 and t.text in ".(;"), len(words))
            ]
            sorts = lexicon("inventory", "memory").names(words) or frozenset({"main"})
            if row["nonvolatile"].text.upper() == "NV":
                sorts |= {"nonvolatile"}
            roles = lexicon("inventory", "roles").names(name) | (
                {"virtual"} if section.variant == "virtual" else set()
            )
            found.append(
                Bank(
                    size,
                    int(instances),
                    total,
                    sorts,
                    frozenset(t.stem for t in name),
                    roles,
                    section,
                    row,
                )
            )
    return found


def storage_banks(facts: Facts) -> list[Bank]:
    """The rows that are neither the load generators' nor those of machines that only host them."""
    hosts = [unit for unit in units_of(facts, "node") if unit.is_client_side]
    own = {word for unit in servers(facts) for word in unit.words}
    names = {word for unit in hosts for word in unit.words} - own if own else set()
    return [row for row in facts.of(banks) if not row.is_client_side and not row.words & names]


def amounts(facts: Facts) -> list[Amount]:
    return [
        amount
        for claim in claims_of(facts, "memory", "device", "", "capacity", "other", "adapter")
        if claim.sentence.origin not in ("tuning", "processing", "disks", "storage")
        or (claim.mention.kind == "memory" and claim.sentence.origin in ("disks", "storage"))
        for amount in _amounts(facts, claim)
    ]


def sort_of(found: Sequence[Token]) -> str:
    names = lexicon("inventory", "memory").names(found)
    return next((sort for sort in ("nonvolatile", "flash", "cache", "main") if sort in names), "")


def _amounts(facts: Facts, claim: Claim) -> Iterator[Amount]:
    mention = claim.mention
    if (
        not (size := mention.size)
        or mention.words & {"l1", "l2", "l3"}
        or (size.unit[0] in "KM" and size.value < 256)
    ):
        return
    found = facts.of(mentions)[claim.sentence]
    at = found.index(mention)
    named = _named_memory(facts, found, at)
    if named is None:
        return
    modules, first = claim.count or 1, mention
    before = found[at - 1] if at else None
    if (
        before
        and before.count
        and before.kind in ("memory", "device")
        and not before.size
        and _joined(before, mention)
    ):
        modules, first = before.count, before
    last = named if named.first > mention.last else mention
    own_words = (*first.tokens, *named.tokens)
    sort = sort_of(own_words) or _row_sort(facts, claim) or "main"
    is_module = (
        modules == 1
        and bool({"dimm", "rdimm", "lrdimm", "module"} & named.words)
        and first.count is None
    )
    whole = claim.complete or (
        claim.scope == "open" and mention.count is None and claim.sentence.section.key != "product"
    )
    # "Modules X 128 GiB" gives the size of one module.
    is_module |= (
        modules == 1
        and before is not None
        and before.kind == "device"
        and not between(before, mention)
    )
    whole = (
        whole
        and not is_module
        and not _is_share(claim, last)
        and (bool(named.kind) or modules > 1 or _is_had(claim))
    )
    mark = claim.sentence.tokens[first.first].mark(
        claim.evidence().marks[0].label, claim.sentence.tokens[last.last]
    )
    words = frozenset(token.stem for token in own_words)
    yield Amount(
        claim,
        size,
        modules,
        sort,
        words,
        whole,
        named is mention or named is last or (named.first == 0 and claim.is_had),
        claim.sentence.evidence(mark),
    )


def _joined(left: Mention, right: Mention) -> bool:
    return [token.stem for token in between(left, right)] in (
        ["of"],
        ["from"],
        ["by"],
        ["with"],
        ["at"],
        ["("],
        ["of", "each"],
    )


def _named_memory(facts: Facts, found: Sequence[Mention], at: int) -> Mention | None:
    """Return the mention that makes a size one of memory: itself, a neighbour, or none."""
    mention = found[at]
    if mention.kind == "memory":
        return mention
    if mention.kind not in ("", "device"):
        return None
    following = found[at + 1] if at + 1 < len(found) else None
    if (
        following
        and _joined(mention, following)
        and not following.size
        and following.kind not in MACHINES
    ):
        return following if following.kind == "memory" else None
    if mention.words - word_set("inventory", "plain") - {"module", "ecc"}:
        return None
    before = next(
        (m for m in reversed(found[:at]) if m.kind not in MACHINES | {"whole", "", "device"}), None
    )
    if before and before.kind == "memory" and not before.size:
        return before
    is_memory_item = any(
        unit.kind == "memory" and unit.row is mention.sentence.row for unit in facts.of(units)
    )
    is_topic = mention.sentence.section.key in _SECTIONS or is_memory_item
    return mention if is_topic and (before is None or before.kind == "memory") else None


def _row_sort(facts: Facts, claim: Claim) -> str:
    """A bare size takes its sort from its sentence, or from the row that it describes."""
    row = claim.sentence.row
    described = tokens(row["type"].text or row["description"].text) if row else ()
    return sort_of(claim.sentence.tokens[: claim.mention.first]) or sort_of(described)


def _is_share(claim: Claim, last: Mention) -> bool:
    all_tokens = claim.sentence.tokens
    lead = all_tokens[claim.sentence.clause(claim.mention.first).start : claim.mention.first]
    tail = all_tokens[last.last + 1 : last.last + 5]
    tail = tail[
        : next(
            (
                at
                for at, t in enumerate(tail)
                if t.text in ",;(" or t.stem in ("and", "which", "that")
            ),
            4,
        )
    ]
    is_purpose = not last.kind and bool({"for", "to", "as"} & {t.stem for t in tail[:2]})
    is_derived = not last.kind and [token.stem for token in lead[-2:]] in (["that", "is"], ["i.e."])
    # What a virtual machine is allotted is all that it has.
    is_allotted = (
        claim.owner is not None
        and "virtual" in claim.owner.roles
        and claim.scope == "each"
        and lead[-1:]
        and lead[-1].stem in ("allocated", "given")
    )
    return (
        "share" in cues(tail if is_allotted else (*lead, *tail))
        or is_purpose
        or is_derived
        or _is_partitive(tail)
    )


def _is_partitive(tail: Sequence[Token]) -> bool:
    return [token.stem for token in tail[:2]] in (
        ["of", "the"],
        ["of", "it"],
        ["of", "its"],
        ["of", "this"],
        ["of", "that"],
    )


def _is_had(claim: Claim) -> bool:
    """Whether a bare size is what its owner has, as in `each client has 96 GiB`."""
    before = claim.sentence.tokens[: claim.mention.first][-1:]
    is_had = claim.is_had or any(
        token.stem in ("assigned", "allocated", "given", "to") for token in before
    )
    is_had |= claim.mention.is_definite and claim.scope == "each"
    # As an item of a list: "384 GiB per node, 768 GiB per pair."
    owner = claim.owner
    is_had |= bool(
        owner
        and owner.preposition == "per"
        and owner.last >= len(claim.sentence.tokens) - 2
        and [t.text for t in before] == [","]
    )
    return (
        claim.sentence.origin in ("memory", "bom")
        or claim.scope == "total"
        or (is_had and claim.owner is not None)
    )
