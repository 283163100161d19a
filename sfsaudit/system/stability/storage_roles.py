"""What each row of the storage table is for, and whether it is marked stable."""

from dataclasses import dataclass
from typing import Literal

from sfsaudit.model.report import Row, Section
from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.tokens.phrases import stems
from sfsaudit.prose.vocabulary import word_set
from sfsaudit.system.model import System
from sfsaudit.system.stability import durability

Role = Literal["data", "aside", "unknown"]
_FLAGS = {"yes": True, "y": True, "true": True, "no": False, "n": False, "false": False}


@dataclass(frozen=True)
class StorageRow:
    """`cue` is what gave the role. `ephemeral` says that it is lost with its machine."""

    section: Section
    row: Row
    is_stable: bool | None
    role: Role
    cue: Cue | None
    ephemeral: Cue | None

    @property
    def is_protected(self) -> bool:
        words = stems(self.row["protection"].text)
        return bool(words) and words[0] not in word_set("durability", "unprotected")


def storage_rows(system: System) -> list[StorageRow]:
    found = []
    for section, row in system.report.rows("storage"):
        lines = system.of(durability.lines_by_row).get(id(row), [])
        flag = _FLAGS.get(row["stable"].text.lower().partition(" ")[0].strip(".,*"))
        ephemeral = next(filter(None, (line.affirmed("ephemeral") for line in lines)), None)
        found.append(StorageRow(section, row, flag, *_role(lines), ephemeral))
    return found


def _role(lines: list[Cued]) -> tuple[Role, Cue | None]:
    data = [cue for line in lines for cue in line.all("test_data")]
    copies = [c for line in lines for c in line.all("read_cache") if not c.denied]
    aside = [cue for line in lines for cue in line.all("aside", "client")]
    denied = [cue for cue in data if cue.denied or not {"never", "not"}.isdisjoint(cue.after(2))]
    held = [cue for cue in data if cue not in denied and not _is_system_data(cue)]
    if copies or (denied and not (held and data[0] is held[0])):
        return "aside", (copies or denied)[0]
    if held:
        return "data", held[0]
    aside = [cue for cue in aside if not _is_part(cue)]
    return ("aside", aside[0]) if aside else ("unknown", None)


def _is_part(cue: Cue) -> bool:
    """Whether it is the "12 hot spares" among a row's drives, and not what all of them are."""
    before = cue.sentence.tokens[max(cue.first - 2, 1) : cue.first]
    return cue.text.lower().startswith("spare") and any(token.whole for token in before)


def _is_system_data(cue: Cue) -> bool:
    return not {"os", "system", "vm", "cluster", "configuration"}.isdisjoint(cue.before(1)) and (
        cue.before(2) != ["file", "system"]
    )
