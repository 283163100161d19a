"""The parts of a mail (.eml) or of a page saved as one file (.mhtml)."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from email import message_from_bytes
from email.errors import MessageError
from email.header import decode_header, make_header
from email.message import Message

from sfsaudit.model.errors import UnreadableError
from sfsaudit.read import limits

_DECORATION = ("image", "audio", "video", "font")


@dataclass(frozen=True)
class Enclosure:
    """An attachment has a `name`, and is a file like any other. A body has none."""

    name: str
    data: bytes


def enclosures(data: bytes) -> list[Enclosure]:
    # Counted before parsing, which is slow for a vast number.
    count = len(re.findall(rb"(?im)^content-type:|^--[^\r\n]*[^-\s][^\r\n]*\r?\n\r?\n", data))
    limits.enforce(count, limits.MAIL_PARTS, "parts in a mail")
    try:
        return list(_enclosures(message_from_bytes(_as_sent(data))))
    except (MessageError, RecursionError, ValueError):
        raise UnreadableError("the mail's structure is damaged") from None


def _as_sent(data: bytes) -> bytes:
    """Undo an editor's blanks after every line, or its lone carriage returns."""
    if b"\n" not in data:
        data = data.replace(b"\r", b"\n")
    blank = re.search(rb"\n([ \t]*+)\r?\n", data)
    return b"\n".join(line.rstrip() for line in data.split(b"\n")) if blank and blank[1] else data


def _enclosures(message: Message) -> Iterator[Enclosure]:
    for part in message.walk():
        kind = part.get_content_type()
        if kind == "multipart/encrypted" or kind.endswith("pkcs7-mime"):
            reason = "an encrypted mail; save the report from it, and give that"
            raise UnreadableError(reason, unrelated=True)
        payload = part.get_payload(decode=True)
        if not isinstance(payload, bytes) or part.get_content_maintype() in _DECORATION:
            continue
        if name := part.get_filename():
            yield Enclosure(_readable(name), payload)
        elif kind in ("text/plain", "text/html", "text/markdown"):
            yield Enclosure("", _body(part, payload))
        elif kind.startswith("application/"):
            yield Enclosure("attachment", payload)


def _readable(name: str) -> str:
    try:
        name = str(make_header(decode_header(name)))
    except (MessageError, LookupError, UnicodeError):
        name = name.encode("ascii", "replace").decode()
    return " ".join(name.encode("utf-8", "replace").decode().split())[:200] or "attachment"


def _body(part: Message, payload: bytes) -> bytes:
    """In UTF-8 with its mark, if the mail names an encoding that fits."""
    if str(part.get_param("format", "")).lower() == "flowed":
        payload = _unflowed(payload, str(part.get_param("delsp", "")).lower() == "yes")
    charset = part.get_content_charset("")
    try:
        # Mail programs say Latin-1 for Windows-1252.
        return payload.decode("cp1252" if charset == "iso-8859-1" else charset).encode("utf-8-sig")
    except (LookupError, ValueError):
        return payload


def _unflowed(text: bytes, deletes_space: bool) -> bytes:
    """Undo RFC 3676: a space that guards a line's start, and one that marks a soft end."""
    text = re.sub(rb"(?m)^ ", b"", text)
    return re.sub(rb"(?m)(?<!^--) \r?\n(?:>+ ?)?(?![\r\n])", b"" if deletes_space else b" ", text)
