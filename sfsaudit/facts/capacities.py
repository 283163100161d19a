"""Capacities: the form's own, what the drives add up to, and those that prose names."""

from collections.abc import Sequence
from decimal import Decimal

from sfsaudit.facts.claims import Claim, claims_of, mentions
from sfsaudit.facts.drives import Lot, table_lots
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.mentions import between, cues
from sfsaudit.facts.phrases import Token
from sfsaudit.facts.sentences import cell_evidence, field_evidence
from sfsaudit.facts.vocabulary import lexicon
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import frozen
from sfsaudit.model.quantity import Base, Quantity, parse_size

_SECTIONS = (
    "storage",
    "storage_notes",
    "filesystem_creation_notes",
    "sut_notes",
    "bom",
    "other_system_notes",
    "other_notes",
    "product",
)


@frozen
class Size:
    quantity: Quantity
    evidence: Evidence


@frozen
class NamedSize:
    """A size in prose that is called raw, usable, exported or fileset, or is a file system's."""

    name: str
    quantity: Quantity
    claim: Claim

    @property
    def evidence(self) -> Evidence:
        return self.claim.sentence.evidence(self.claim.mention.figures["size"].mark(self.name))


def field_size(facts: Facts, key: str, label: str) -> Size | None:
    for section, field in facts.report.fields(key):
        if quantity := parse_size(field.value.text):
            return Size(quantity, field_evidence(section, field, label))
    return None


def exported(facts: Facts) -> Size | None:
    return field_size(facts, "capacity", "exported")


def fileset(facts: Facts) -> Size | None:
    return field_size(facts, "fileset", "fileset")


def usable(facts: Facts) -> Size | None:
    """The total row of the 2008 disk table."""
    for section, table in facts.report.tables("disks"):
        if table.total and (quantity := parse_size(table.total["usable"].text)):
            return Size(quantity, cell_evidence(section, table.total, "usable", "usable"))
    return None


def raw_bytes(lots: Sequence[Lot], base: Base = Base.DECIMAL) -> Decimal | None:
    """Return what the drives hold, if every size is known. Drives are sold in decimal units."""
    sizes = [lot.size.amount(base) * lot.count for lot in lots if lot.size]
    return sum(sizes, Decimal(0)) if lots and len(sizes) == len(lots) else None


def is_reduced(facts: Facts) -> bool:
    """Whether the report says that more can be stored than the drives hold."""
    terms = lexicon("inventory", "cues")
    return any(
        terms.names(sentence.tokens) >= {"reduction", "enabled"} and not _is_denied(sentence.tokens)
        for sentence in facts.sentences
        if sentence.section.key in _SECTIONS[:4]
    )


def named_sizes(facts: Facts) -> list[NamedSize]:
    found: list[NamedSize] = []
    stated = claims_of(facts, "", "capacity", "filesystem", "other", "share", "pool")
    one_drive = max((lot.size.amount() for lot in facts.of(table_lots) if lot.size), default=0)
    stated = [
        claim
        for claim in stated
        if claim.mention.size
        and (
            claim.mention.size.amount() > one_drive
            or claim.is_of("filesystem")
            or claim.mention.kind == "filesystem"
        )
    ]
    for claim in sorted(stated, key=lambda claim: claim.mention.first):
        size = claim.mention.size
        if (
            size
            and size.unit[0] in "GTP"
            and claim.sentence.section.key in _SECTIONS
            and claim.sentence.key not in ("capacity", "fileset")
        ):
            if name := _name(facts, claim, found):
                found.append(NamedSize(name, size, claim))
    return found


def _is_denied(found: Sequence[Token]) -> bool:
    return any(
        token.stem in ("no", "not", "neither", "disabled", "off", "without") for token in found
    )


def _name(facts: Facts, claim: Claim, earlier: list[NamedSize]) -> str:
    """A size is named by the words just after it, else by the last name before it."""
    mention, all_tokens = claim.mention, claim.sentence.tokens
    names = lexicon("inventory", "capacities")
    after = all_tokens[mention.first : mention.last + 7]
    if [token.kind for token in after[1:4]] == ["sign", "size", "sign"]:
        after = after[:1] + after[4:]
    after = after[: mention.last - mention.first + 4]
    after = after[
        : next(
            (
                at
                for at, t in enumerate(after)
                if t.text in ",;()" or t.stem in ("and", "from", "to")
            ),
            len(after),
        )
    ]
    if own := next(names.matches(after), None):
        return own.name
    sizes = [at for at in range(mention.first) if all_tokens[at].kind == "size"]
    lead = all_tokens[sizes[-1] + 1 if sizes else 0 : mention.first]
    previous = next((n for n in reversed(earlier) if n.claim.sentence is claim.sentence), None)
    if (
        previous
        and previous.claim.mention.last + 3 >= mention.first
        and {t.stem for t in lead} <= {"(", ",", "or", "respectively", "="}
    ):
        return previous.name
    if mention.kind == "filesystem" or _sizes_filesystems(facts, claim):
        return "file system"
    is_left = not mention.words and any(t.stem in ("leave", "leaving", "remain") for t in lead[-2:])
    if is_left and lexicon("inventory", "protection").names(all_tokens) and not names.names(lead):
        return "usable"
    if (
        mention.kind not in ("", "capacity")
        or "share" in cues(after)
        or (previous and "share" in cues(lead))
    ):
        return ""
    if previous and any(t.kind == "word" for t in lead[:1]) and names.names(lead[:1]):
        lead = lead[1:]
    return next((match.name for match in reversed(list(names.matches(lead)))), "")


def _sizes_filesystems(facts: Facts, claim: Claim) -> bool:
    """Whether it is the size in `8 file systems of 32 TiB each`."""
    found = facts.of(mentions)[claim.sentence]
    at = found.index(claim.mention)
    if claim.mention.kind or not at:
        return False
    is_of = found[at - 1].kind == "filesystem" and [
        t.stem for t in between(found[at - 1], claim.mention)
    ] == ["of"]
    return is_of or (
        claim.scope == "each"
        and claim.owner is not None
        and claim.owner.kind == "filesystem"
        and not claim.mention.words
    )
