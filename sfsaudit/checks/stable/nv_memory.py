"""Memory that holds acknowledged writes is marked NV, and NV memory has a stated mechanism."""

from collections.abc import Iterator

from sfsaudit.checks.stable.named_stores import named_stores
from sfsaudit.model.finding import Failed, NotApplicable, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.prose.cues import Cue
from sfsaudit.system.model import System
from sfsaudit.system.stability import durability
from sfsaudit.system.stability.durability import SOURCES, MemoryRow

NO_MECHANISM = "no mechanism for non-volatile memory"


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    rows = system.of(durability.memory_rows)
    if not rows or system.report.is_damaged("memory", "stable_storage"):
        yield Unchecked("the memory table or the Stable Storage section was not read in full")
        return
    buffers = system.of(durability.write_buffers)
    mislabelled = [row for row in rows if not row.is_nv and _is_named_nv(row)]
    if durability.has_nv_row(system):
        yield from (_marked_volatile(row) for row in mislabelled)
        yield from (_mechanism(system, row) for row in rows if row.is_nv)
        yield from _unprotected_dram(system, buffers)
        yield from named_stores(system)
    elif buffers and not _listed_as_storage(system, buffers[0]):
        yield _no_nv_row(system, buffers, mislabelled or rows)
    elif mislabelled:
        yield from (_marked_volatile(row) for row in mislabelled)
    else:
        yield _no_buffer(system)


def _is_named_nv(row: MemoryRow) -> bool:
    named, plain = row.says("nv", "self_saving", *SOURCES), row.says("dram")
    if named is None and plain is None and row.says("write"):
        named = row.says("flash", "drive")
    if named is None or row.says("read_cache", "volatile"):
        return False
    return plain is None or named.name != "nv" or named.first < plain.first


def _marked_volatile(row: MemoryRow) -> Failed:
    return Failed(
        subject="row marked volatile",
        message=f'the memory row "{row.row["description"].text}" describes protected memory, '
        "but is marked V",
        working=f"{row.figures}: described as non-volatile, marked V",
        evidence=row.evidence(),
        values=(row.figures,),
    )


def _listed_as_storage(system: System, buffer: Cue) -> bool:
    """Whether the memory is a device in the storage table, or is a cloud provider's own."""
    lines = system.of(durability.tested_lines)
    if any(line.sentence.origin in ("storage", "disks") and line.affirmed("nv") for line in lines):
        return buffer.name == "nv"
    in_cloud = any(line.has("cloud") for line in system.of(durability.statement))
    return in_cloud and not system.of(durability.lines)[buffer.sentence].has("own_machine")


def _no_nv_row(system: System, buffers: list[Cue], rows: list[MemoryRow]) -> Failed:
    lines = system.of(durability.lines)
    buffer = next((cue for cue in buffers if lines[cue.sentence].has("ack")), buffers[0])
    suspects = [row for row in rows if not row.says("client")] or rows
    sources = system.of(durability.power_sources)[:1]
    return Failed(
        subject="no NV row",
        message=f'the report relies on "{buffer.text}" to hold writes, '
        "but no row of the memory table is marked NV",
        working=f"{buffer.text} holds acknowledged writes; every memory row is marked V",
        evidence=(
            buffer.evidence("holds writes"),
            *(row.evidence()[0] for row in suspects[:3]),
            *(source.evidence("protects it") for source in sources),
        ),
    )


def _no_buffer(system: System) -> Outcome:
    for line in system.of(durability.statement):
        if line.has("write", "ack") and (medium := line.affirmed(*durability.MEDIA)):
            working = f"writes go to {medium.text}, and no memory is marked NV"
            return Passed(working, (medium.evidence("holds writes"),))
    if any(cue.denied for line in system.of(durability.statement) for cue in line.all("nv")):
        return NotApplicable("the report says that it has no non-volatile memory")
    return Unchecked("no statement was found of where acknowledged writes are held")


def _mechanism(system: System, row: MemoryRow) -> Outcome:
    name = row.row["description"].text
    if denial := _denial(system, row):
        return Failed(
            subject="NV row denied",
            message=f'the memory table lists "{name}" as NV, '
            f"but Stable Storage says that no {denial.text} is used",
            working=f"{row.figures} marked NV; {denial.text} is denied",
            evidence=(*row.evidence(), denial.evidence("denied")),
            values=(row.figures,),
        )
    if means := row.says(*SOURCES, "self_saving", "flash", "drive") or _stated_means(system, row):
        how = "and is kept through an outage by" if means.name in SOURCES else "and rests on"
        working = f'"{name}" is marked NV, {how} "{means.text}"'
        return Passed(working, (*row.evidence(), means.evidence()))
    return Failed(
        subject="NV row without mechanism",
        message=f'"{name}" is marked NV, but the report does not say what keeps it '
        "through a power failure",
        working=f"{row.figures} marked NV; no battery, capacitor, UPS or flash is stated for it",
        evidence=row.evidence(),
        values=(row.figures,),
        cause=NO_MECHANISM,
    )


def _denial(system: System, row: MemoryRow) -> Cue | None:
    """Return "there is no X" in the statement, where the row is X or is backed by X."""
    statement = system.of(durability.statement)
    for name in ("nv", *SOURCES):
        named = row.says(name)
        cues = [cue for line in statement for cue in line.all(name)]
        if named and cues and all(cue.denied for cue in cues):
            same = (c for c in cues if name != "nv" or c.text.lower() == named.text.lower())
            return next(same, None)
    return None


def _stated_means(system: System, row: MemoryRow) -> Cue | None:
    means = [*system.of(durability.power_sources), *system.of(durability.saves)]
    if row.says("nv") or not (row.says("client") or (row.says("dram") and _has_nv_module(system))):
        return next(iter(means), None)
    # What protects an NVRAM module does not protect the main memory beside it.
    lines = system.of(durability.lines)
    kind = "client" if row.says("client") else "dram"
    for cue in means:
        line = lines[cue.sentence]
        if cue.name == "ups" or (line.affirmed(kind) and not line.has("nv", "ack")):
            return cue
    return None


def _has_nv_module(system: System) -> bool:
    return any(row.is_nv and row.says("nv") for row in system.of(durability.memory_rows))


def _unprotected_dram(system: System, buffers: list[Cue]) -> Iterator[Outcome]:
    """Fail a reply from main memory where only a separate module is NV."""
    rows, lines = system.of(durability.memory_rows), system.of(durability.lines)
    volatile = [row for row in rows if not row.is_nv and not row.says("client")]
    if not volatile or not all(row.says("nv") for row in rows if row.is_nv):
        return
    plain = [cue for cue in buffers if cue.name == "dram"]
    if plain and not any(lines[cue.sentence].affirmed("nv", "ups") for cue in plain):
        yield Failed(
            subject="reply from volatile memory",
            message=f'writes are acknowledged from "{plain[0].text}", '
            "which the memory table marks V",
            working=f"{plain[0].text} holds acknowledged writes; only a separate module is NV",
            evidence=(plain[0].evidence("holds writes"), volatile[0].evidence()[0]),
        )
