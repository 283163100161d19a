"""Reports as programs save them: the samples in tests/saved, and PDFs and mails made to order."""

from email.message import EmailMessage
from pathlib import Path

SAVED = Path(__file__).resolve().parents[1] / "saved"
CONVERSIONS = sorted(path.name for path in SAVED.glob("*.*.*"))
_LINES_A_PAGE = 60


def page_of(conversion):
    return SAVED / f"{conversion.split('.')[0]}.html"


def saved_text(name):
    return (SAVED / name).read_bytes().decode()


def shown(text, x, y, size=9, turn="1 0 0 1"):
    """The PDF operators that print one string."""
    escaped = text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")
    return f"BT /F {size} Tf {turn} {x} {y} Tm ({escaped}) Tj ET\n"


def printed(text, extra=""):
    """The operators for each page of a text, with a header and a page number."""
    lines = text.splitlines()
    pages = [lines[at : at + _LINES_A_PAGE] for at in range(0, len(lines), _LINES_A_PAGE)]
    return [
        shown("report.txt, printed 2024-03-01", 40, 770)
        + "".join(shown(line, 40, 740 - 11 * at) for at, line in enumerate(page))
        + shown(f"Page {number} of {len(pages)}", 400, 30)
        + extra
        for number, page in enumerate(pages, 1)
    ]


def pdf(pages, trailer="", font="Courier"):
    """A PDF with these operators on its pages."""
    kids = " ".join(f"{4 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 612 792]>>",
        f"<</Type/Font/Subtype/Type1/BaseFont/{font}/Encoding/WinAnsiEncoding>>",
    ]
    for page in pages:
        contents = f"/Contents {len(objects) + 2} 0 R"
        objects.append(f"<</Type/Page/Parent 2 0 R/Resources<</Font<</F 3 0 R>>>>{contents}>>")
        objects.append(f"<</Length {len(page)}>>stream\n{page}\nendstream")
    text, table = "%PDF-1.4\n", "0000000000 65535 f \n"
    for number, body in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{body}\nendobj\n"
    count = len(objects) + 1
    end = f"trailer\n<</Size {count}/Root 1 0 R{trailer}>>\nstartxref\n{len(text)}\n%%EOF\n"
    return f"{text}xref\n0 {count}\n{table}{end}".encode("cp1252")


def mail(body="Please see the attachment.\n", html=None, attachments=(), **options):
    message = EmailMessage()
    message["From"], message["Subject"] = "lab@example.org", "Our result"
    message.set_content(body, **options)
    if html:
        message.add_alternative(html, subtype="html")
    for name, content in dict(attachments).items():
        data = content if isinstance(content, bytes) else content.encode()
        message.add_attachment(data, "application", "octet-stream", filename=name)
    return message.as_bytes()
