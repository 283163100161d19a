"""One product has one version throughout."""

from collections.abc import Iterator

from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System
from sfsaudit.system.products.software import KERNEL, Release, software

# A mention is compared with this many others at most, which keeps the work linear.
_MOST_COMPARED = 24


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    if system.report.is_damaged("software"):
        yield Unchecked("the software section was not read in full")
        return
    outcomes = list(_outcomes([release for release in software(system) if release.is_tested]))
    outcomes += (outcome for outcome in tied_out(system, rule) if not isinstance(outcome, Passed))
    yield from outcomes or [Unchecked("no product's version is given twice")]


def _outcomes(releases: list[Release]) -> Iterator[Outcome]:
    references: dict[str, list[Release]] = {}
    compared: dict[str, list[tuple[Release, list[Release]]]] = {}
    for release in sorted(releases, key=lambda release: not release.is_listed):
        key = next((key for key in release.keys if key in references), None)
        if key is None or _is_own_entry(release):
            for alias in release.keys if release.is_listed else release.keys[:1]:
                references.setdefault(alias, []).append(release)
        elif peers := _peers(release, references[key][:_MOST_COMPARED]):
            compared.setdefault(key, []).append((release, peers))
    for key, pairs in compared.items():
        yield _outcome(key, pairs)


def _is_own_entry(release: Release) -> bool:
    """Whether it may differ from an earlier entry: each row of the list has its own machines."""
    return release.is_listed and release.cue.sentence.key != "filesystem_software"


def _peers(release: Release, references: list[Release]) -> list[Release]:
    """Return the references that may speak of the same machines."""
    row = release.cue.sentence.row
    if row and (same_row := [other for other in references if other.cue.sentence.row is row]):
        return same_row
    same_side = [other for other in references if other.sides & release.sides]
    if release.keys[0] == KERNEL:
        return [other for other in same_side if other.is_listed] if len(release.sides) == 1 else []
    is_ordered = references[0].is_listed or references[0].cue.sentence.origin == "bom"
    if release.is_shared or not is_ordered:
        unplaced = [other for other in references if not other.sides and other.is_listed]
        if release.sides:
            return same_side + unplaced
        return references if references[0].is_listed or not release.is_shared else []
    return references


def _outcome(key: str, pairs: list[tuple[Release, list[Release]]]) -> Outcome:
    odd = [(r, peers) for r, peers in pairs if not any(r.agrees_with(peer) for peer in peers)]
    if not odd:
        release, peers = pairs[0]
        same = next(peer for peer in peers if release.agrees_with(peer))
        working = f"{same.name} is {same.version} in {len(pairs) + 1} places"
        return Passed(working, (same.evidence(), *(r.evidence() for r, _ in pairs[:4])))
    release, (reference, *_) = odd[0]
    agreeing = [other for other, _ in pairs if other.agrees_with(reference)]
    return Failed(
        subject=key,
        message=f"{release.name} is {release.version} in {_places([release])}, "
        f"but {reference.version} in {_places([reference, *agreeing])}",
        working=f"{release.version} is not {reference.version}",
        evidence=tuple(r.evidence() for r in (*(r for r, _ in odd[:3]), reference, *agreeing[:3])),
        values=tuple(sorted(".".join(r.parts[:4]) for r in (release, reference))),
    )


def _places(releases: list[Release]) -> str:
    return " and ".join(list(dict.fromkeys(r.cue.sentence.section.title for r in releases))[:3])
