"""Finds the report in a file: plain, or in a PDF, a mail or a zip. Each is opened only if met."""

import hashlib
import re
from codecs import BOM_UTF8
from contextlib import suppress
from dataclasses import replace

from sfsaudit.model.errors import UnreadableError
from sfsaudit.model.report import Report, Source
from sfsaudit.read import limits, refusals
from sfsaudit.read.assembly import assemble
from sfsaudit.read.files.decoding import decode
from sfsaudit.read.files.foreign import refuse_foreign, refuse_zipped_document, shows_a_report

_ZIP = (b"PK\x03\x04", b"PK\x05\x06")
_HEADERS = rb"\s{0,9}(?:From .*\n)?(?:[!-9;-~]{1,80}:.*\n(?:[ \t].*\S.*\n)*+)++"
_MIME = rb"(?im)^(?:content-type|content-transfer-encoding|mime-version):"
# Of several renderings of one report, the one that has lost least.
_BEST_FIRST = ("fixed", "html", "tabbed", "bordered", "aligned", "squeezed", "page-text", "flat")


def read_file(data: bytes, name: str, seeks_summary: bool) -> Report:
    """`seeks_summary`: take the run summary from a zip that has one."""
    if _is_mail(data):
        return _read_mail(data, name, seeks_summary)
    if not (data.startswith(BOM_UTF8) and _is_mail(data[len(BOM_UTF8) :])):
        return _read_enclosed(data, name, None, seeks_summary)
    # A review's snapshot has the mark, and is text even if it opens with a mail's headers.
    with suppress(UnreadableError):
        return _read_enclosed(data, name, None, seeks_summary)
    return _read_mail(data, name, seeks_summary)


def has_members(data: bytes) -> bool:
    """Whether the report, and so its hash, may be that of a file inside this one."""
    return data.startswith(_ZIP) or _is_mail(data.removeprefix(BOM_UTF8))


def most_bytes(start: bytes) -> int:
    """The limit for a file that starts this way."""
    if start.startswith(_ZIP):
        return limits.ZIP_BYTES
    if _is_pdf(start):
        return limits.PDF_BYTES
    return limits.MAIL_BYTES if _is_mail(start) else limits.REPORT_BYTES


def _is_pdf(data: bytes) -> bool:
    return data[:1024].lstrip().startswith(b"%PDF-")


def _is_mail(data: bytes) -> bool:
    if not re.match(rb"\s{0,9}(?:From |[!-9;-~]{1,80}:)", data):
        return False
    headers = re.match(_HEADERS, re.sub(rb"\r\n?", b"\n", data[:200_000]))
    return bool(headers and re.search(_MIME, headers[0]))


def _read_enclosed(data: bytes, name: str, member: str | None, seeks_summary: bool) -> Report:
    if not data.startswith(_ZIP):
        return _read_report(data, name, member)
    from sfsaudit.read.files.archive import open_package
    from sfsaudit.read.files.summary import summary_of

    limits.enforce(len(data), limits.ZIP_BYTES, "bytes for a zip")
    refuse_zipped_document(data)
    found, summaries = open_package(data)
    report = _read_report(found.data, name, found.name)
    files = ((summary.name, summary.data) for summary in summaries)
    return replace(report, summary=summary_of(report, files)) if seeks_summary else report


def _read_report(data: bytes, name: str, member: str | None) -> Report:
    """`member` names the file in a container; a mail's body has the empty name."""
    is_pdf = _is_pdf(data)
    text = _text_of_pdf(data) if is_pdf else _text_of(data)
    # Notes and slides may well quote a result, and are no damaged report for that.
    may_quote = is_pdf or name.lower().endswith((".md", ".markdown")) or member == ""
    try:
        report = assemble(Source(name, text, hashlib.sha256(data).hexdigest(), member or None))
    except UnreadableError as error:
        error.unrelated |= may_quote and not shows_a_report(text.encode("utf-8", "replace"))
        raise
    if may_quote and len(report.sections) == 1:
        raise UnreadableError("it quotes a result, but holds no report", unrelated=True)
    return report


def _text_of_pdf(data: bytes) -> str:
    from sfsaudit.read.files.pdf import text_of_pdf

    if len(data) > limits.PDF_BYTES:
        reason = f"too large: the limit is {limits.PDF_BYTES:,} bytes for a PDF"
        raise UnreadableError(reason, unrelated=True)
    return text_of_pdf(data)


def _text_of(data: bytes) -> str:
    refuse_foreign(data)
    if len(data) > limits.REPORT_BYTES:
        raise refusals.oversized(data[:100_000])
    try:
        text = decode(data)
    except UnreadableError:
        if shows_a_report(data):
            raise UnreadableError(refusals.MIXED_ENCODINGS) from None
        raise
    if not text.strip():
        raise UnreadableError("the file is empty")
    if "SPEC" not in text and shows_a_report(data) and not shows_a_report(text.encode()):
        raise UnreadableError(refusals.MIXED_ENCODINGS)
    refusals.refuse_xml(text)
    return text


def _read_mail(data: bytes, name: str, seeks_summary: bool) -> Report:
    """An attachment goes before the body. The hash is the attachment's, or else the file's."""
    from sfsaudit.read.files.mail import enclosures

    if len(data) > limits.MAIL_BYTES:
        reason = f"too large: the limit is {limits.MAIL_BYTES:,} bytes for a mail"
        raise UnreadableError(reason, unrelated=True)
    reports: list[Report] = []
    refused: list[UnreadableError] = []
    for enclosure in dict.fromkeys(enclosures(data.removeprefix(BOM_UTF8))):
        member, content = enclosure.name, enclosure.data
        try:
            reports.append(_read_enclosed(content, name, member, seeks_summary))
        except UnreadableError as error:
            reason = f"its attachment {member}: {error.reason}" if member else error.reason
            if shows_a_report(content) or (member and content.strip()):
                refused.append(UnreadableError(reason, unrelated=error.unrelated))
        limits.enforce(len(reports), limits.MAIL_REPORTS, "reports in a mail")
    damaged = next((error for error in refused if not error.unrelated), None)
    attached = [report for report in reports if report.source.member]
    if attached:
        return _the_one(attached)
    if reports and not damaged:
        report = min(reports, key=_loss)
        return replace(
            report, source=replace(report.source, sha256=hashlib.sha256(data).hexdigest())
        )
    nothing = "a mail or saved page that holds no SPEC SFS or SPECstorage report"
    causes = "".join(f"; {error.reason}" for error in refused[:3])
    raise damaged or UnreadableError(nothing + causes, unrelated=True)


def _loss(report: Report) -> tuple[int, int]:
    return len(report.problems), _BEST_FIRST.index(report.layout)


def _the_one(reports: list[Report]) -> Report:
    """Two files in one layout are two revisions, and reading either would pass the other unread."""
    results = {(report.benchmark, report.headline.value.number) for report in reports}
    files = {(report.layout, report.source.sha256) for report in reports}
    if len(results) > 1 or len(files) > len(dict(files)):
        names = ", ".join(str(report.source.member) for report in reports[:3])
        raise UnreadableError(f"the mail holds {len(reports)} reports ({names}); give one of them")
    return min(reports, key=_loss)
