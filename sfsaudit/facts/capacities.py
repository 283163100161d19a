"""Capacities: the form's own, what the drives add up to, and those that prose names."""

from collections.abc import Sequence
from decimal import Decimal

from sfsaudit.facts.claims import Claim, claims_of, mentions
from sfsaudit.facts.drives import table_lots
from sfsaudit.facts.gathered import Facts
from sfsaudit.facts.lots import Lot
from sfsaudit.facts.mentions import Mention, between, cues
from sfsaudit.model.finding import Evidence
from sfsaudit.model.frozen import frozen
from sfsaudit.model.quantity import Base, Quantity
from sfsaudit.prose.phrases import Token
from sfsaudit.prose.sentences import Sentence, cell_evidence, field_evidence
from sfsaudit.prose.vocabulary import lexicon

_STORAGE_SECTIONS = ("storage", "storage_notes", "filesystem_creation_notes", "sut_notes")
_NEAR = 2
_SECTIONS = (*_STORAGE_SECTIONS, "bom", "other_system_notes", "other_notes", "product")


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
        if quantity := facts.notation.size_in(field.value.text):
            return Size(quantity, field_evidence(section, field, label))
    return None


def exported(facts: Facts) -> Size | None:
    return field_size(facts, "capacity", "exported")


def fileset(facts: Facts) -> Size | None:
    return field_size(facts, "fileset", "fileset")


def usable(facts: Facts) -> Size | None:
    """The total row of the 2008 disk table."""
    for section, table in facts.report.tables("disks"):
        if table.total and (quantity := facts.notation.size_in(table.total["usable"].text)):
            return Size(quantity, cell_evidence(section, table.total, "usable", "usable"))
    return None


def raw_bytes(lots: Sequence[Lot], base: Base = Base.DECIMAL) -> Decimal | None:
    """Return what the drives hold, if every size is known. Drives are sold in decimal units."""
    sizes = [lot.size.amount(base) * lot.count for lot in lots if lot.size and lot.size.is_exact]
    return sum(sizes, Decimal(0)) if lots and len(sizes) == len(lots) else None


def is_reduced(facts: Facts) -> bool:
    """Whether the report says that more can be stored than the drives hold."""
    terms = lexicon("inventory", "cues")
    return any(
        terms.names(sentence.tokens) >= {"reduction", "enabled"} and not _is_denied(sentence.tokens)
        for sentence in facts.sentences
        if sentence.section.key in _STORAGE_SECTIONS
    )


def named_sizes(facts: Facts) -> list[NamedSize]:
    one_drive = max((lot.size.amount() for lot in facts.of(table_lots) if lot.size), default=0)
    stated = claims_of(facts, "", "capacity", "filesystem", "other", "share", "pool")
    found: list[NamedSize] = []
    latest: dict[Sentence, NamedSize] = {}
    for claim in sorted(stated, key=lambda claim: claim.mention.first):
        size, sentence = claim.mention.size, claim.sentence
        if not size or size.unit[0] not in "GTP" or not _is_about_storage(sentence):
            continue
        is_filesystems = claim.is_of("filesystem") or claim.mention.kind == "filesystem"
        if (is_filesystems or _exceeds(size, one_drive)) and (
            name := _name(facts, claim, latest.get(sentence))
        ):
            latest[sentence] = NamedSize(name, size, claim)
            found.append(latest[sentence])
    return found


def _exceeds(size: Quantity, one_drive: Decimal | int) -> bool:
    """An "under 650 GB" may well be about a drive of 600."""
    return size.amount() > one_drive * (1 if size.least else _NEAR)


def _is_about_storage(sentence: Sentence) -> bool:
    return sentence.section.key in _SECTIONS and sentence.key not in ("capacity", "fileset")


def _is_denied(found: Sequence[Token]) -> bool:
    return any(t.stem in ("no", "not", "neither", "disabled", "off", "without") for t in found)


def _name(facts: Facts, claim: Claim, previous: NamedSize | None) -> str:
    """A size is named by the words just after it, else by the last name before it."""
    mention, names = claim.mention, lexicon("inventory", "capacities")
    after, lead = _words_after(mention), _words_before(mention)
    if own := names.matches(after):
        return own[0].name
    if previous and _restates(previous.claim.mention, mention, lead):
        return previous.name
    if mention.kind == "filesystem" or _sizes_filesystems(facts, claim):
        return "file system"
    if _is_left_by_protection(mention, lead) and not names.names(lead):
        return "usable"
    if mention.kind not in ("", "capacity") or "share" in cues(
        (*after, *(lead if previous else ()))
    ):
        return ""
    # In "10 TB raw, 8 TB", the "raw" belongs to the size before.
    lead = lead[1:] if previous and names.names(lead[:1]) else lead
    return next((match.name for match in reversed(names.matches(lead))), "")


def _words_after(mention: Mention) -> Sequence[Token]:
    """The mention and what trails it, past a size in brackets that restates it."""
    after = mention.sentence.tokens[mention.first : mention.last + 7]
    if [token.kind for token in after[1:4]] == ["sign", "size", "sign"]:
        after = after[:1] + after[4:]
    after = after[: mention.last - mention.first + 4]
    ends = (at for at, t in enumerate(after) if t.text in ",;()" or t.stem in ("and", "from", "to"))
    return after[: next(ends, None)]


def _words_before(mention: Mention) -> Sequence[Token]:
    """The tokens back to the size before, or to the start of the sentence."""
    before = mention.sentence.tokens[: mention.first]
    return before[max((at + 1 for at, t in enumerate(before) if t.kind == "size"), default=0) :]


def _restates(previous: Mention, mention: Mention, lead: Sequence[Token]) -> bool:
    is_close = previous.last + 3 >= mention.first
    return is_close and {token.stem for token in lead} <= {"(", ",", "or", "respectively", "="}


def _is_left_by_protection(mention: Mention, lead: Sequence[Token]) -> bool:
    is_left = not mention.words and any(t.stem in ("leave", "leaving", "remain") for t in lead[-2:])
    return is_left and bool(lexicon("inventory", "protection").names(mention.sentence.tokens))


def _sizes_filesystems(facts: Facts, claim: Claim) -> bool:
    """Whether it is the size in `8 file systems of 32 TiB each`."""
    mention, found = claim.mention, facts.of(mentions)[claim.sentence]
    if mention.kind or not (at := found.index(mention)):
        return False
    if found[at - 1].kind == "filesystem" and [t.stem for t in between(found[at - 1], mention)] == [
        "of"
    ]:
        return True
    return claim.scope == "each" and claim.is_of("filesystem") and not mention.words
