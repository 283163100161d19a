"""The part of stable.nv-memory that holds the memory which a sentence names against its own row."""

from collections.abc import Iterator

from sfsaudit.model.finding import Failed
from sfsaudit.prose.cues import Cue, Cued
from sfsaudit.prose.tokens.phrases import Token
from sfsaudit.system.model import System
from sfsaudit.system.stability import durability
from sfsaudit.system.stability.durability import MemoryRow

_MODULES = ("nvram", "nvdimm", "persistent memory")


def named_stores(system: System) -> Iterator[Failed]:
    rows = system.of(durability.memory_rows)
    for line in system.of(durability.statement):
        if line.has("ack") and not line.has("untested", "read_cache"):
            yield from _unlisted_module(system, line, rows)
            yield from _volatile_by_name(line, rows)


def _unlisted_module(system: System, line: Cued, rows: list[MemoryRow]) -> Iterator[Failed]:
    module = line.affirmed("nv")
    if not module or not module.text.lower().startswith(_MODULES):
        return
    if "or" in (*module.before(1), *module.after(1)):
        return  # `NVRAM or disk` names no part
    others = (other for other in system.of(durability.lines).values() if other is not line)
    if not any(other.affirmed("nv") for other in others):
        marked = [row for row in rows if row.is_nv]
        yield Failed(
            subject="write store without a row",
            message=f'writes are acknowledged from "{module.text}", which no table lists',
            working=f'the memory that is marked NV is "{marked[0].row["description"].text}"',
            evidence=(module.evidence("holds writes"), marked[0].evidence()[1]),
        )


def _volatile_by_name(line: Cued, rows: list[MemoryRow]) -> Iterator[Failed]:
    """A product name, as `FastRead`, that only volatile rows have."""
    tokens = line.sentence.tokens
    for at, token in enumerate(tokens):
        named = [row for row in rows if _is_coined(token) and _names(row, token)]
        is_beside_nv = any(abs(cue.first - at) > 2 for cue in line.all("nv"))
        if len(named) == 1 and not (named[0].is_nv or is_beside_nv):
            cue = Cue(line.sentence, "store", at, at)
            if not cue.denied and not {"in", "into"}.isdisjoint(cue.before(3)):
                yield Failed(
                    subject="reply from a volatile row",
                    message=f'writes are acknowledged from "{cue.text}", '
                    "whose row of the memory table is marked V",
                    working=f'"{named[0].row["description"].text}" is marked volatile',
                    evidence=(cue.evidence("holds writes"), *named[0].evidence()),
                )
                return


def _is_coined(token: Token) -> bool:
    text = token.text
    is_mixed = text[1:] != text[1:].lower() and not text.removesuffix("s").isupper()
    return token.kind == "word" and text[0].isupper() and is_mixed and token.stem != "nvme"


def _names(row: MemoryRow, token: Token) -> bool:
    return any(one.stem == token.stem for line in row.lines for one in line.sentence.tokens)
