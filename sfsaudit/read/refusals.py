"""Names what a file is when it is not a report that can be read."""

import re

from sfsaudit.model.errors import UnreadableError
from sfsaudit.read.limits import REPORT_BYTES

USE_THE_TEXT = "use the report's .txt or .html"
MIXED_ENCODINGS = "the report's bytes fit no one encoding; save it again as UTF-8"

_OTHER_BENCHMARK = (
    r"SPEC(?:\(R\)|®)? ?(?:CPU|CINT|CFP|int|fp|rate|speed|jbb|jvm|power|virt|web|mail|MPI|OMP|hpc"
    r"|ACCEL|accel|Cloud|jEnterprise|jAppServer|viewperf|workstation)[\w®() ]{0,12}?\d+\w*"
    r"|SPC(?:-| Benchmark )[12]\w*|TPCx?-[A-Z]+|MLPerf|IO500"
)


def names_the_benchmark(text: str) -> bool:
    return bool(re.search(r"(?i)SPEC.{0,4}(?:sfs|storage)", text))


def refuse_xml(text: str) -> None:
    head = text[:4096].lstrip()
    if not head.startswith("<?xml") or re.search(r"(?i)<(?:!doctype )?html", head):
        return
    if re.search(r"(?i)spec ?(?:sfs|storage)|sfs ?20\d\d|<(?:\w+:)?(?:sfs|spec)", text):
        reason = f"a submission's XML source, not the report made from it; {USE_THE_TEXT}"
        raise UnreadableError(reason, unrelated=True)
    raise UnreadableError("an XML file, not a SPEC SFS report", unrelated=True)


def without_headline(text: str) -> UnreadableError:
    """Explain a text in which no result line was found."""
    if re.search(r"(?i)SPEC ?sfs97", text):
        reason = "an SFS97 report, which has another form; SPECsfs2008 and later can be read"
        return UnreadableError(reason, unrelated=not re.search(r"(?i)sfs97\S* +(?:=|Result)", text))
    title = r"(?im)^[>\s]{0,80}SPEC[ \w()®™]{0,30}20(?:08|14|20)_[\w.]+ +(?:Result\b|=)"
    if re.search(title, text) or re.search(r"(?im)^[> ]*Product and Test Information *$", text):
        return UnreadableError("the report has no headline result; it is damaged or cut off")
    if re.search(r"Business +Requested +Achieved", text):
        reason = "a run summary, not a report; give it with --summary beside its report"
        return UnreadableError(reason, unrelated=True)
    if other := re.search(_OTHER_BENCHMARK, text[:4096]):
        reason = f"a result of another benchmark ({other[0]}), not of SPEC SFS or SPECstorage"
        return UnreadableError(reason, unrelated=True)
    return UnreadableError("not a SPEC SFS or SPECstorage report: no result line", unrelated=True)


def oversized(start: bytes) -> UnreadableError:
    reason = f"too large: the limit is {REPORT_BYTES:,} bytes for a report"
    text = start.replace(b"\0", b"").decode("latin-1")
    return UnreadableError(reason, unrelated=not names_the_benchmark(text))
