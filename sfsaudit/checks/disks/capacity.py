"""Fileset <= exported <= usable <= raw, after the stated protection."""

from collections.abc import Iterator
from dataclasses import replace

from sfsaudit.checks.bases import fit, for_rounding
from sfsaudit.checks.disks.room import excess_severity, fits_drives, stores
from sfsaudit.checks.ends import at_both_ends
from sfsaudit.checks.outcomes import or_unchecked
from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.quantity import Quantity
from sfsaudit.model.rule import Rule
from sfsaudit.prose.amounts import amount_of
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.system.drives.lots import Lot
from sfsaudit.system.inventory.capacities import Size, exported, fileset, sizes_called, usable
from sfsaudit.system.model import System

_MOST_COMPARED = 20


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    if system.report.is_damaged("storage"):
        yield Unchecked("the storage table could not be read")
        return
    bounds = (
        *_form(system, rule),
        *_rows(system, rule),
        *_prose(system, rule),
        *_raw(system, rule),
    )
    yield from or_unchecked(
        [*bounds, *tied_out(system, rule)], "no two capacities could be compared"
    )


def _form(system: System, rule: Rule) -> Iterator[Outcome]:
    if not (total := system.of(exported)):
        return
    if data := fileset(system):
        yield _at_most(system, "the fileset", data, "the exported capacity", total)
    if limit := usable(system):
        yield _at_most(system, "the exported capacity", total, "the usable size", limit)
    else:
        yield fits_drives(system, rule, "the total capacity", total, system.of(stores))


def _rows(system: System, rule: Rule) -> Iterator[Outcome]:
    by_row: dict[int, list[Lot]] = {}
    for lot in system.survey.tabled:
        by_row.setdefault(id(lot.part.row), []).append(lot)
    for section, row in system.report.rows("disks"):
        size = system.notation.size_in(row["usable"].text)
        if size and size.value and id(row) in by_row:
            stated = Size(size, cell_evidence(section, row, "usable", "usable"))
            yield fits_drives(system, rule, "a row's usable size", stated, by_row[id(row)])


def _prose(system: System, rule: Rule) -> Iterator[Outcome]:
    total, usables = system.of(exported), sizes_called(system, "usable")[:_MOST_COMPARED]
    drives = [lot for lot in system.of(stores) if lot.size]
    for size, _ in usables:
        yield fits_drives(system, rule, "the usable capacity", size, drives)
    if not total:
        return
    # A second usable capacity may be another tier's.
    if usables and all(
        is_whole and size.quantity.meets(usables[0][0].quantity) for size, is_whole in usables
    ):
        yield _at_most(system, "the total capacity", total, "the usable capacity", usables[0][0])
    for size, is_whole in sizes_called(system, "exported")[:_MOST_COMPARED]:
        slack = float(rule.number("exported_tolerance"))
        if is_whole and not amount_of(size.quantity).widened(slack).meets(
            amount_of(total.quantity)
        ):
            yield _at_most(system, "the exported capacity", size, "the total capacity", total)
    for size, _ in sizes_called(system, "fileset")[:_MOST_COMPARED]:
        yield _at_most(system, "the data set", size, "the total capacity", total)


def _raw(system: System, rule: Rule) -> Iterator[Outcome]:
    """A raw capacity is that of the drives that were bought, or of some kind among them."""
    sizes = system.survey.observations.get("size", ())
    if any(not lot.sizing for lot in system.survey.listed):
        return
    apart = {lot.part for lot in system.survey.listed if not lot.is_inside}
    bought = [one for one in sizes if one.origin.startswith("bom raw")]
    bought = [one for one in bought if one.claim.part in apart] or bought
    for size, is_whole in sizes_called(system, "raw")[:_MOST_COMPARED] if bought else ():
        stated = amount_of(size.quantity).widened(float(rule.number("raw_tolerance")))
        drives = max(bought, key=lambda one: one.stated.value).stated
        # Further off than formatting could explain, it is one tier's.
        near = stated.widened(float(rule.number("formatting_loss")))
        is_of_them = is_whole and near.meets(drives.amount)
        if is_of_them and not any(stated.meets(one.stated.amount) for one in bought):
            held = f"{drives.amount.value / float(size.quantity.scale()):.2f} {size.quantity.unit}"
            yield Failed(
                subject="raw capacity against the bill of materials",
                message=f"the raw capacity is given as {size.quantity}, "
                f"but the drives in the bill of materials make {held}",
                working=f"{drives} = {held}",
                evidence=(size.evidence, *drives.evidence("drives")),
                values=(str(size.quantity), *sorted(one.text for one in drives.figures)),
                ceiling="note",
            )


def _at_most(system: System, name: str, size: Size, limit_name: str, limit: Size) -> Outcome:
    def against(inner: Quantity) -> Outcome:
        end = replace(size, quantity=inner)
        return at_both_ends(
            limit.quantity,
            lambda outer: _within(system, name, end, limit_name, replace(limit, quantity=outer)),
        )

    return at_both_ends(size.quantity, against)


def _within(system: System, name: str, size: Size, limit_name: str, limit: Size) -> Outcome:
    inner, outer = f"{name} of {size.quantity}", f"{limit_name} of {limit.quantity}"
    evidence = (size.evidence, limit.evidence)
    small, large = size.quantity, limit.quantity
    if found := fit(lambda a, b: small.reading(a).low <= large.reading(b).high, small, large):
        rounded = for_rounding(small.amount(found.bases[0]) > large.amount(found.bases[1]))
        return Passed(f"{inner} is within {outer}{found.proviso}{rounded}", evidence)
    return Failed(
        subject=f"{name} over {limit_name}",
        message=f"{inner} exceeds {outer}",
        working=f"{size.quantity} > {limit.quantity}, in decimal and in binary units",
        evidence=evidence,
        values=(str(size.quantity), str(limit.quantity)),
        ceiling=excess_severity(system),
    )
