"""What a file looks like without being read: a report in some form, or something that we wrote."""

import re
from pathlib import Path

_LOOKED_AT = 2**18
_HEAD, _MAIL_HEADERS = 1024, 2**14
_SIGN_OFF = r"<!-- sfsaudit review record -->|urn:sfsaudit:signoff"
_OUR_OUTPUT = (
    r'\A(?:Subject: (?:Questions on|Review of)|"fingerprint","rule"|\{"format":\d+,"id":"'
    r'|\{\s*"schema_version": \d|\{"\$schema": "[^"]*sarif|\[\n\{"description": '
    r'|<\?xml[^>]*>\s*<testsuites name="sfsaudit"|::(?:error|warning|notice) file='
    r"|(?:.*:\d+:\d+: )?(?:error|warning|note)\[[\w.-]+\]: |.*: stale waiver |\d+ reports?: "
    r"|.*, read as [a-z-]+\n)"
)
_DOCUMENTS = {
    b"%PDF-": "a PDF",
    b"{\\rtf": "an RTF document",
    b"\xd0\xcf\x11\xe0": "an Office document",
    b"PK\x03\x04": "a zip or an Office document",
    b"bplist00": "a web archive",
    b"\x1f\x8b": "a compressed file",
    b"BZh9": "a compressed file",
    b"\xfd7zXZ": "a compressed file",
    b"(\xb5/\xfd": "a compressed file",
    b"7z\xbc\xaf": "a compressed file",
    b"Rar!\x1a": "a compressed file",
}
_BENCHMARK = r"(?i)SPEC.{0,8}(?:sfs|storage)|sfs ?(?:97|20\d\d)"
_OF_THE_FORM = r"(?i)overall.{1,8}response.{1,8}time|bill.{1,8}of.{1,8}materials|\A\s*<\?xml"


def is_sign_off(text: str) -> bool:
    return bool(re.search(_SIGN_OFF, text[:_HEAD]))


def is_our_output(text: str) -> bool:
    """Exports and saved diagnostics quote a report, and could pass for a damaged one."""
    return is_sign_off(text) or bool(re.match(_OUR_OUTPUT, text[:_HEAD]))


def start_of(path: Path, size: int = _LOOKED_AT) -> bytes:
    """Return enough of a file to judge it by, or nothing if it cannot be opened."""
    try:
        with path.open("rb") as file:
            return file.read(size)
    except OSError:
        return b""


def ascii_of(content: bytes) -> str:
    """Return text whose ASCII is right in any encoding that reports come in."""
    return content[:_LOOKED_AT].replace(b"\0", b"").decode("ascii", "ignore")


def why_perhaps_report(content: bytes) -> str:
    """Tell why a file that is not read as a report could still be one, or nothing."""
    for signature, kind in _DOCUMENTS.items():
        if content.lstrip().startswith(signature):
            return kind
    text = ascii_of(content)
    if re.search(r"(?im)^MIME-Version: ", text[:_MAIL_HEADERS]):
        return "a mail or a saved page"
    is_alike = re.search(_BENCHMARK, text) and re.search(_OF_THE_FORM, text)
    return "it reads like a report" if is_alike and not is_our_output(text) else ""
