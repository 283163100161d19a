"""The file systems that the 2008 testbed table has each load generator mount."""

from dataclasses import dataclass

from sfsaudit.model.finding import Evidence
from sfsaudit.prose.sentences import cell_evidence
from sfsaudit.prose.tokens.phrases import tokens
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.inventory.generators import generator_numbers
from sfsaudit.system.model import System

_DIGITS = "0123456789"
_MOST_TARGETS = 10_000


@dataclass(frozen=True)
class Targets:
    """A row of the table. It has no `names` where the list is abridged or is prose."""

    generators: frozenset[int]
    names: frozenset[str]
    listed: int
    evidence: Evidence


def targets(system: System) -> list[Targets]:
    found = []
    for section, row in system.report.rows("testbed"):
        names = _names(row["targets"].text)
        # One file system may be listed once for each address that serves it.
        bare = frozenset(name.rpartition(":")[2].lstrip("\\").split("\\", 1)[-1] for name in names)
        evidence = cell_evidence(section, row, "targets", f"{len(bare)} targets" if names else "")
        found.append(Targets(frozenset(generator_numbers(row)), bare, len(names), evidence))
    return found


def _names(cell: str) -> list[str]:
    """Return the names in a list, with `/fs1../fs8` spelled out; none if it is no plain list."""
    words = [token for token in tokens(cell) if token.kind == "word" and token.text.islower()]
    if any(token.stem in word_set("access", "prose") for token in words) or any(
        sign in cell for sign in "[{(*<"
    ):
        return []
    for dots in ("\u2026", "....", "...", " through ", " to ", " - ", "-/"):
        cell = cell.replace(dots, "../" if dots == "-/" else "..")
    items = cell.replace("..", " .. ").replace(",", " ").replace(";", " ").split()
    names: list[str] = []
    for at, item in enumerate(items):
        if item != "..":
            names.append(item.rstrip("."))
        elif not names or not (skipped := _between(names[-1], items[at + 1 : at + 2])):
            return []
        else:
            names += skipped[1:]
            items[at + 1] = names.pop()
    return names if not any(_is_range(name) for name in names) else []


def _is_range(name: str) -> bool:
    left, dash, right = name.rpartition("-")
    return (
        bool(dash)
        and left[-1:].isdigit()
        and (right.isdigit() or right.rstrip(_DIGITS) == left.rstrip(_DIGITS).rpartition("/")[2])
    )


def _between(first: str, following: list[str]) -> list[str]:
    """Return the names from `first` to the one that follows, if both are numbered alike."""
    last = following[0].rstrip(".") if following else ""
    stem, last_stem = first.rstrip(_DIGITS), last.rstrip(_DIGITS)
    low, high = first[len(stem) :], last[len(last_stem) :]
    if not (0 < len(low) < 9 and 0 < len(high) < 9 and stem.endswith(last_stem)):
        return []
    numbers = range(int(low), int(high) + 1)
    return [f"{stem}{n:0{len(low)}}" for n in numbers] if 1 < len(numbers) < _MOST_TARGETS else []
