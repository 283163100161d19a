"""Capacities: the form's own, what the drives add up to, and those that prose names."""

from collections.abc import Sequence
from dataclasses import dataclass
from decimal import Decimal

from sfsaudit.model.finding import Evidence
from sfsaudit.model.quantity import Base, Quantity
from sfsaudit.prose.sentences import cell_evidence, field_evidence
from sfsaudit.prose.vocabulary import lexicon
from sfsaudit.system.drives.lots import Lot
from sfsaudit.system.model import System
from sfsaudit.system.observing.claims import Claim

_STORAGE_SECTIONS = ("storage", "storage_notes", "filesystem_creation_notes", "sut_notes")
_DENIALS = frozenset(("no", "not", "neither", "disabled", "off", "without"))
_NAMES = frozenset(("raw", "usable", "exported", "fileset"))
_DOUBTS = frozenset(("hedged", "denied", "supposed"))


@dataclass(frozen=True)
class Size:
    quantity: Quantity
    evidence: Evidence


def field_size(system: System, key: str, label: str) -> Size | None:
    for section, field in system.report.fields(key):
        if quantity := system.notation.size_in(field.value.text):
            return Size(quantity, field_evidence(section, field, label))
    return None


def exported(system: System) -> Size | None:
    return field_size(system, "capacity", "exported")


def fileset(system: System) -> Size | None:
    return field_size(system, "fileset", "fileset")


def usable(system: System) -> Size | None:
    """The total row of the 2008 disk table."""
    for section, table in system.report.tables("disks"):
        if table.total and (quantity := system.notation.size_in(table.total["usable"].text)):
            return Size(quantity, cell_evidence(section, table.total, "usable", "usable"))
    return None


def data_lots(system: System) -> list[Lot]:
    working = [lot for lot in system.survey.tabled if lot.role != "boot"]
    return [lot for lot in working if lot.role == "data"] or working


def raw_bytes(lots: Sequence[Lot], base: Base = Base.DECIMAL) -> Decimal | None:
    """Return what the drives hold, if every size is known. Drives are sold in decimal units."""
    sizes = [lot.size.amount(base) * lot.count for lot in lots if lot.size and lot.size.is_exact]
    return sum(sizes, Decimal(0)) if lots and len(sizes) == len(lots) else None


def is_reduced(system: System) -> bool:
    """Whether the report says that more can be stored than the drives hold."""
    terms = lexicon("inventory", "cues")
    return any(
        terms.names(sentence.tokens) >= {"reduction", "enabled"}
        and _DENIALS.isdisjoint(token.stem for token in sentence.tokens)
        for sentence in system.sentences
        if sentence.section.key in _STORAGE_SECTIONS
    )


def sizes_called(system: System, name: str) -> list[tuple[Size, bool]]:
    """Return the sizes that prose calls `raw`, `usable` or the like, and if each is the whole's."""
    found = []
    for figure, one in system.survey.of.items():
        claim = one.claim
        is_said = figure.sentence.origin == "prose" and _DOUBTS.isdisjoint(claim.cues)
        is_first = all(t.kind != "size" for at, t in figure.sentence.phrases if at < figure.at)
        is_named = is_first or claim.how != "earlier"  # the name may be another figure's
        if figure.kind == "size" and is_said and is_named and _names_of(claim) == {name}:
            quantity = figure.sentence.tokens[figure.at].quantity
            if quantity and quantity.unit[0] in "GTP":
                is_owned = any(o.phrase.noun != "whole" and o.cue != "topic" for o in claim.owners)
                is_of_all = one.noun in ("", "capacity") or not claim.tags & _NAMES
                found.append((Size(quantity, figure.evidence(name)), is_of_all and not is_owned))
    return found


def _names_of(claim: Claim) -> frozenset[str]:
    """A sentence may start with the name of its first figure: `Usable after parity: 161 TB`."""
    nouns = claim.statement.nouns if claim.statement and claim.how == "earlier" else None
    if nouns and claim.figure.sentence.phrases[0][0] == claim.figure.at:
        return (claim.tags & _NAMES) or (nouns.tags_of(0, 1) & _NAMES)
    return claim.tags & _NAMES
