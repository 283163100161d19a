"""Names the formats that cannot be read, from their content."""

import io
import re

from sfsaudit.model.errors import UnreadableError
from sfsaudit.read import limits
from sfsaudit.read.refusals import USE_THE_TEXT

_OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_SIGNATURES = (
    (b"{\\rtf", "an RTF document"),
    (b"%!PS", "a PostScript file"),
    (b"\x89PNG\r\n", "a PNG image"),
    (b"\xff\xd8\xff", "a JPEG image"),
    ((b"GIF87a", b"GIF89a"), "a GIF image"),
    ((b"II*\0", b"MM\0*"), "a TIFF image"),
    (b"AT&TFORM", "a DjVu scan"),
    (b"\x1f\x8b\x08", "a gzip archive"),
    (b"\xfd7zXZ\0", "an xz archive"),
    (b"7z\xbc\xaf\x27\x1c", "a 7z archive"),
    (b"Rar!\x1a\x07", "a RAR archive"),
)
# An OLE file, and a zip that is a document, are known by what they hold.
_STREAMS = {
    "__substg1.0_": "an Outlook message (.msg)",
    "EncryptedPackage": "an encrypted Office document",
    "WordDocument": "a Word document (.doc)",
    "Workbook": "an Excel workbook (.xls)",
    "PowerPoint Document": "a PowerPoint presentation (.ppt)",
}
_MEMBERS = {
    "word/document.xml": "a Word document (.docx)",
    "xl/workbook.xml": "an Excel workbook (.xlsx)",
    "ppt/presentation.xml": "a PowerPoint presentation (.pptx)",
    "META-INF/container.xml": "an e-book (.epub)",
    "Index/Document.iwa": "a Pages, Numbers or Keynote document",
    "FixedDocumentSequence.fdseq": "an XPS document",
    "FixedDocSeq.fdseq": "an XPS document",
}
_OPEN_DOCUMENTS = {
    b"text": "an OpenDocument text (.odt)",
    b"spreadsheet": "an OpenDocument spreadsheet (.ods)",
    b"presentation": "an OpenDocument presentation (.odp)",
    b"graphics": "an OpenDocument drawing (.odg)",
}
_TEXT_MEMBERS = ("word/document.xml", "xl/sharedStrings.xml", "content.xml")


def refuse_foreign(data: bytes) -> None:
    """A walk passes over such a file, unless a report's words show in it."""
    if name := _name_of(data):
        raise _refusal(name, data[: limits.REPORT_BYTES])


def refuse_zipped_document(data: bytes) -> None:
    marks = [b"mimetypeapplication/vnd.oasis", *map(str.encode, _MEMBERS)]
    if not any(mark in data for mark in marks):
        return
    import zipfile

    limits.enforce(data.count(b"PK\x01\x02"), limits.ZIP_MEMBERS, "members in a zip")
    kind = re.match(rb"(?s).{30}mimetypeapplication/vnd\.oasis\.opendocument\.([a-z]+)", data)
    name, words = _OPEN_DOCUMENTS.get(kind[1]) if kind else None, b""
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            members = set(archive.namelist())
            name = name or next((_MEMBERS[one] for one in _MEMBERS if one in members), None)
            for member in members.intersection(_TEXT_MEMBERS if name else ()):
                if archive.getinfo(member).compress_type <= zipfile.ZIP_DEFLATED:
                    with archive.open(member) as stream:
                        words = re.sub(rb"<[^<>]*>", b"", stream.read(limits.REPORT_BYTES))
    except Exception:  # the words only decide a walk's course; the zip's reader names the damage
        words = b""
    if name:
        raise _refusal(name, words)


def shows_a_report(data: bytes) -> bool:
    """Whether a report's words stand in these bytes, in any encoding."""
    letters = re.sub(rb"[^a-z]+", b"", data.lower())
    return b"overallresponsetime" in letters and b"productandtestinformation" in letters


def _name_of(data: bytes) -> str | None:
    if data.startswith(_OLE):
        streams = (name for one, name in _STREAMS.items() if one.encode("utf-16-le") in data)
        return next(streams, "an Office document")
    if data.startswith(b"bplist00") and b"WebMainResource" in data:
        return "a Safari web archive (.webarchive)"
    if data[257:262] == b"ustar" and b"\0" in data[:100]:
        return "a tar archive"
    return next((name for start, name in _SIGNATURES if data.startswith(start)), None)


def _refusal(name: str, words: bytes) -> UnreadableError:
    advice = "unpack it" if re.search(r"archive$", name) else USE_THE_TEXT
    reason = f"{name}, which cannot be read; {advice}"
    return UnreadableError(reason, unrelated=not shows_a_report(words))
