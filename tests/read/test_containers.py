"""A report in a PDF or a mail, and the formats that are refused by name."""

import gzip
import io
import json
import plistlib
import zipfile
from hashlib import sha256

import pytest

from sfsaudit.model.errors import UnreadableError
from sfsaudit.read import limits, read_bytes
from sfsaudit.review.actions.deciding import decide
from sfsaudit.review.actions.resubmission import weigh_changes
from sfsaudit.review.actions.signing import give_verdict
from tests.support import reading, reviews
from tests.support.cases import OF_2008, OF_2014, report_text
from tests.support.linting import lint_json, write
from tests.support.reading import content, read_text
from tests.support.saving import SAVED, mail, pdf, printed, shown

TEXT, PAGE = report_text(OF_2014), report_text(OF_2014, layout="html")
COVER = "Our result:\n\n" + TEXT[: TEXT.index("====")]
DIAGRAM = pdf([shown("SPEC SFS2014 test bed: switch, 4 nodes", 99, 500)])
SCAN = pdf(["0 0 99 99 re f"])
KEYS = f"/Encrypt<</Filter/Standard/V 1/R 2/P -4/O({'o' * 32})/U({'u' * 32})>>/ID[(a)(a)]"
OLE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return buffer.getvalue()


DOCX = zipped({"[Content_Types].xml": "", "word/document.xml": "<w:t>Minutes</w:t>"})
HOLDERS = {
    "body": mail(TEXT),
    "body in base64": mail(TEXT, cte="base64"),
    "body in quoted-printable": mail(TEXT, cte="quoted-printable", charset="iso-8859-1"),
    "flowed body": mail(
        TEXT.replace("\n ", "\n  ").replace("no LACP, ", "no LACP, \n"), params={"format": "flowed"}
    ),
    "body beside a page": mail(TEXT, html=PAGE),
    "attachment": mail(COVER, attachments={"r.txt": TEXT, "bed.pdf": DIAGRAM, "m.docx": DOCX}),
    "attachment in UTF-16": mail(attachments={"r.txt": TEXT.encode("utf-16")}),
    "text and page attached": mail(attachments={"r.html": PAGE, "r.txt": TEXT}),
    "attached zip": mail(attachments={"r.zip": zipped({"r.txt": TEXT})}),
    "attached PDF": mail(attachments={"r.pdf": pdf(printed(TEXT))}),
    "forwarded": b"Content-Type: message/rfc822\n\n" + mail(attachments={"r.txt": TEXT}),
    "mailbox": b"From lab@example.org Fri Mar  1 09:00:00 2024\n" + mail(TEXT, cte="base64"),
    "mail with a byte order mark": b"\xef\xbb\xbf" + mail(TEXT, cte="base64"),
    "mail with CRLF": mail(TEXT, cte="base64").replace(b"\n", b"\r\n"),
    "mail with CR": mail(TEXT, cte="base64").replace(b"\n", b"\r"),
    "mail with trailing blanks": mail(TEXT, cte="base64").replace(b"\n", b"  \n"),
    "PDF": pdf(printed(TEXT)),
    "PDF with a watermark": pdf(printed(TEXT, shown("DRAFT 1", 99, 300, 80, ".7 .7 -.7 .7"))),
    "PDF on its side": pdf([f"0 .7 -.7 0 600 0 cm\n{page}" for page in printed(TEXT)]),
}


@pytest.mark.parametrize("holder", HOLDERS)
def test_the_text_report_in_a_container(holder):
    report = read_bytes(HOLDERS[holder], "file")
    assert (report.layout, content(report)) == ("fixed", content(read_text(TEXT)))


def test_a_page_goes_before_the_plain_text_that_a_mail_program_made_of_it():
    report = read_bytes(mail(report_text(OF_2014, layout="page-text"), html=PAGE), "r.eml")
    assert report.layout == "html"


def test_the_hash_is_that_of_the_attachment_or_else_of_the_file():
    source = read_bytes(mail(attachments={"Prüfung.txt": TEXT}), "r.eml").source
    assert (source.member, source.sha256) == ("Prüfung.txt", sha256(TEXT.encode()).hexdigest())
    for data in (HOLDERS["body"], HOLDERS["PDF"]):
        source = read_bytes(data, "file").source
        assert (source.member, source.sha256) == (None, sha256(data).hexdigest())


def test_a_snapshot_that_opens_with_the_headers_of_a_mail_is_text():
    text = mail(TEXT, cte="7bit").decode()
    assert read_bytes(text.encode("utf-8-sig"), "r.eml").source.text == text


def test_a_footnote_mark_in_a_pdf_is_no_digit():
    lines = TEXT.splitlines()
    at = next(at for at, line in enumerate(lines) if line.startswith("Storage node DRAM"))
    start, y = lines[at][: lines[at].index("384") + 3], 740 - 11 * (at % 60)
    x = 40 + 5.4 * len(start)
    marked = shown(start, 40, y) + shown("1", x, y + 3, 6) + shown(lines[at][len(start) :], x, y)
    pages = [page.replace(shown(lines[at], 40, y), marked) for page in printed(TEXT)]
    assert reading.cells(read_bytes(pdf(pages), "r.pdf"), "memory")[0][1] == "384¹"


REFUSED = {
    "without a text layer": (SCAN, True),
    "an encrypted PDF": (pdf(printed(TEXT), KEYS), True),
    "not a SPEC SFS": (DIAGRAM, True),
    "a PDF that holds no SPEC SFS": (pdf([shown("Invoice", 9, 9)]), True),
    "quotes a result": (pdf(printed(COVER)), True),
    "the PDF is damaged": ((SAVED / "dualhead-2008.printed.pdf").read_bytes()[:9000], False),
    "200 pages": (pdf(printed(TEXT) + [""] * limits.PDF_PAGES), False),
    "a Word document (.docx)": (DOCX, True),
    "(.docx), which": (zipped({"word/document.xml": PAGE}), False),
    "an Excel workbook (.xlsx)": (zipped({"xl/workbook.xml": ""}), True),
    "(.odt)": (zipped({"mimetype": "application/vnd.oasis.opendocument.text"}), True),
    "a Word document (.doc)": (OLE + "WordDocument".encode("utf-16-le") + TEXT.encode(), False),
    "(.msg)": (OLE + "__substg1.0_".encode("utf-16-le"), True),
    "(.webarchive)": (plistlib.dumps({"WebMainResource": PAGE}, fmt=plistlib.FMT_BINARY), False),
    "an RTF document": (b"{\\rtf1 Minutes}", True),
    "a PNG image": (b"\x89PNG\r\n\x1a\n", True),
    "a gzip archive": (gzip.compress(TEXT.encode()), True),
    "holds no SPEC SFS or SPECstorage report": (mail(COVER), True),
    "its attachment m.docx: a Word document": (mail(attachments={"m.docx": DOCX}), True),
    "its attachment r.txt: the report is cut off": (mail(attachments={"r.txt": COVER}), False),
    "holds 2 reports (a, b)": (mail(attachments={"a": PAGE, "b": report_text(OF_2008)}), False),
    "holds 2 reports (c, d)": (mail(attachments={"c": TEXT, "d": TEXT + "\n"}), False),
    "an encrypted mail": (b"Content-Type: application/pkcs7-mime\n\nMIAG", True),
    "500 parts": (mail(attachments={str(number): "" for number in range(500)}), False),
    "no one encoding": (TEXT.encode() + "”".encode() + b"\xe9", False),
    "fit no one encoding": (TEXT.encode() + "” ".encode() + b"\xe9", False),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals(cause, capfd):
    data, unrelated = REFUSED[cause]
    with pytest.raises(UnreadableError) as caught:
        read_bytes(data, "file")
    assert cause in caught.value.reason
    assert caught.value.unrelated == unrelated
    assert capfd.readouterr() == ("", "")


def test_a_walk_finds_the_reports_and_passes_over_the_rest(tmp_path):
    reports = {
        "a.pdf": HOLDERS["PDF"],
        "b.eml": HOLDERS["attachment"],
        "c.md": (SAVED / "allflash-2014.pandoc-simple.md").read_bytes(),
        "d.mhtml": (SAVED / "genome-2020.page.mhtml").read_bytes(),
    }
    others = {"bed.pdf": DIAGRAM, "scan.pdf": SCAN, "m.docx": DOCX, "note.eml": mail(COVER)}
    for name, data in {**reports, **others, "README.md": f"# Notes\n\n{COVER}", "e.md": ""}.items():
        write(tmp_path / name, data)
    status, document = lint_json(tmp_path)
    assert [one["path"] for one in document["reports"]] == [str(tmp_path / n) for n in reports]
    assert status == 1


SAVERS = {
    "r.pdf": lambda text: pdf(printed(text)),
    "body.eml": lambda text: mail(text, cte="base64"),
    "attached.eml": lambda text: mail(attachments={"r.txt": text}),
}


@pytest.mark.parametrize("name", SAVERS)
def test_a_review_through_a_resubmission_to_a_verified_sign_off(name, tmp_path):
    path, signoff = tmp_path / name, tmp_path / "signoff.json"
    reviews.configure(tmp_path)
    first = SAVERS[name](report_text(OF_2008, *reviews.FAULTS))
    review = reviews.review_of(write(path, first))
    decide(review, reviews.state_of(review, reviews.ROW), "dismiss", "Counted per head.")
    review = reviews.review_of(write(path, SAVERS[name](report_text(OF_2008, reviews.BAD_ROW))))
    assert [state.finding.rule for state in review.fixed] == [reviews.DISKS]
    weigh_changes(review, None, "accept")
    give_verdict(review, "accept")
    reviews.run("export", path, "--format", "json", "--output", signoff)
    changes = json.loads(signoff.read_bytes())["predicate"]["previous_revision"]["changes"]
    assert changes == 1
    assert (
        "is the report that was reviewed" in reviews.run("verify", signoff, "--report", path).output
    )
    assert (
        "FAILED" in reviews.run("verify", signoff, "--report", write(path, first), status=1).output
    )
