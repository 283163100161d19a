"""One line of the review log. schemas/review-event.schema.json describes the same format."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from hashlib import sha256
from typing import Any

from sfsaudit.model.finding import SEVERITIES

FORMAT = 3
ACTIONS = ("confirm", "dismiss", "ask", "reopen")
VERDICTS = ("accept", "accept-with-edits", "hold", "reject")

# A field is of a type, one of some strings, or an object of such fields. Lists hold strings.
_FINDING = {"fingerprint": str, "key": str, "rule": str, "severity": SEVERITIES, "message": str}
_REMARK = {"fingerprint": str, "key": str, "text": str}
_ANCHOR = {"section": str, "quote": str, "before": str, "after": str, "unique": bool}
_CELL = {"section": str, "column": str, "row": str, "twin": int, "was": str}
_DATA: dict[str, dict[str, Any]] = {
    "revision": dict.fromkeys(
        ("name", "benchmark", "vendor", "product", "predecessor", "snapshot"), str
    ),
    "decision": {
        "finding": _FINDING,
        "action": ACTIONS,
        "reason": str,
        "question": str,
        "contests": list,
        "raised": bool,
    },
    "regrade": {"finding": _FINDING, "severity": SEVERITIES, "reason": str},
    "note": _REMARK,
    "private-note": _REMARK,
    "answer": {**_REMARK, "question": str},
    "finding": {"finding": _FINDING, "where": str, "anchor": _ANCHOR},
    "correction": {"cell": _CELL, "where": str, "text": str, "reason": str},
    "verdict": {
        "verdict": VERDICTS,
        "comment": str,
        "override": str,
        "overridden": list,
        "findings": str,
        "decisions": str,
    },
    "undo": {},
    "adoption": {"reviewers": list, "adopted": list, "declined": list},
    "tick": {
        **dict.fromkeys(("figure", "text", "where", "context", "working", "reason"), str),
        "sources": list,
    },
    "publication": {"date": str},
    "pointer": {"question": str, "anchor": _ANCHOR},
    "basis": dict.fromkeys(("name", "sha256", "snapshot"), str),
    "change": {"change": str, "where": str, "action": ("accept", "question"), "reason": str},
}
_ENVELOPE = {
    "id": str,
    "kind": tuple(_DATA),
    "time": str,
    "reviewer": str,
    "report": str,
    "step": int,
    "batch": str,
    "supersedes": list,
    "data": dict,
}
_canonical = json.JSONEncoder(sort_keys=True, separators=(",", ":")).encode


class DamagedLineError(ValueError):
    """A line that is no event."""


class NewerFormatError(Exception):
    """A line that a later release wrote. Its argument is that format's number."""


@dataclass(frozen=True)
class Event:
    """`step` is one more than any step its writer had seen, so events sort without a clock.

    The events of one action share a `batch`. `id` is a digest of the rest, which shows damage.
    """

    step: int
    batch: str
    id: str
    kind: str
    time: str
    reviewer: str
    report: str
    supersedes: list[str]
    data: Mapping[str, Any]
    format: int = FORMAT

    @property
    def order(self) -> tuple[int, str, str]:
        """What events sort by, in every log alike."""
        return self.step, self.batch, self.id


@dataclass(frozen=True)
class PlannedEvent:
    """What an action has to say, before it is given its author, time and place."""

    kind: str
    data: Mapping[str, Any]
    supersedes: Iterable[str] = ()


def sealed(event: Event) -> Event:
    """Return an event with the id that its content gives."""
    return replace(event, id=_id_of(_fields(event)), data=_sorted(event.data))


def encode(event: Event) -> bytes:
    line = json.dumps(_fields(event), ensure_ascii=False, separators=(",", ":"))
    # A lone surrogate, as from an undecodable file name, becomes its JSON escape.
    return line.encode("utf-8", "backslashreplace") + b"\n"


def decode(line: bytes) -> Event:
    try:
        fields = json.loads(line.decode("utf-8-sig") if line[:1] != b"{" else line.decode())
    except (ValueError, RecursionError):
        raise DamagedLineError("it is cut off or is not JSON") from None
    version = fields.get("format") if isinstance(fields, dict) else None
    if isinstance(version, int) and version > FORMAT:
        raise NewerFormatError(version)
    if type(version) is not int or version < 1 or not _fits(fields, _ENVELOPE):
        raise DamagedLineError("it is not a review event")
    if not _fits(fields["data"], _DATA[fields["kind"]]) or len(fields) != len(_ENVELOPE) + 1:
        raise DamagedLineError(f"it is not a whole {fields['kind']} event")
    more = fields["data"].get("more", []) if fields["kind"] == "finding" else []
    if type(more) is not list or not all(type(one) is dict and _fits(one, _ANCHOR) for one in more):
        raise DamagedLineError("it is not a whole finding event")
    # Most lines stand as their id was made from them, which spares writing them out again.
    as_written = line.replace(fields["id"].encode("ascii", "replace"), b"", 1)
    if fields["id"] != _short_hash(as_written) and fields["id"] != _id_of(fields):
        raise DamagedLineError("it was altered after it was written")
    return Event(**fields)


def digest(value: object) -> str:
    """Return the SHA-256 of a value's canonical JSON."""
    return sha256(_canonical(value).encode()).hexdigest()


def _id_of(fields: dict[str, Any]) -> str:
    ordered = {"format": fields["format"], **{name: fields[name] for name in _ENVELOPE}, "id": ""}
    ordered["data"] = _sorted(fields["data"])
    return _short_hash(json.dumps(ordered, separators=(",", ":")).encode())


def _short_hash(content: bytes) -> str:
    return sha256(content).hexdigest()[:20]


def _sorted(data: Mapping[str, Any]) -> Any:
    return json.loads(_canonical(data))


def _fields(event: Event) -> dict[str, Any]:
    return {"format": event.format, **{name: getattr(event, name) for name in _ENVELOPE}}


def _fits(fields: Any, shape: Mapping[str, Any]) -> bool:
    for name, wanted in shape.items():
        value = fields.get(name)
        if type(value) is wanted:
            if wanted is list and not all(type(item) is str for item in value):
                return False
        elif type(wanted) is dict:
            if type(value) is not dict or not _fits(value, wanted):
                return False
        elif type(wanted) is not tuple or value not in wanted:
            return False
    return True
