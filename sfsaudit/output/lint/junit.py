"""JUnit XML: a suite a report, and a case a rule."""

import re
from collections.abc import Sequence
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from sfsaudit.batch.results import LintCheck, Linted, LintFinding, Refused, Totals
from sfsaudit.model.text import printable
from sfsaudit.output.lint.writer import BaseWriter, with_working

_NOT_XML = re.compile("[\ufffe\uffff]")  # beside the controls that `printable` replaces
_COUNTS = {"failures": "failure", "errors": "error", "skipped": "skipped"}


class Writer(BaseWriter):
    def start(self) -> None:
        self.stream.write('<?xml version="1.0" encoding="UTF-8"?>\n<testsuites name="sfsaudit">\n')

    def report(self, linted: Linted) -> None:
        cases = [_case(linted, check) for check in linted.checks]
        for stale in linted.stale_waivers:
            cases.append(_new_case(linted.path, f"stale waiver {stale.partition(',')[0]}"))
            _child(cases[-1], "skipped", "", message=f"stale waiver {stale}")
        self._suite(linted.path, cases)

    def refusal(self, refused: Refused) -> None:
        case = _new_case(refused.path, "readable report")
        _child(case, "error", refused.reason, message=refused.reason)
        self._suite(refused.path, [case])

    def finish(self, totals: Totals) -> None:
        self.stream.write("</testsuites>\n")

    def _suite(self, path: str, cases: Sequence[Element]) -> None:
        suite = Element("testsuite", name=_clean(path), tests=str(len(cases)))
        suite.extend(cases)
        for attribute, tag in _COUNTS.items():
            suite.set(attribute, str(len(suite.findall(f"testcase/{tag}"))))
        indent(suite)
        # Character references read the same whatever encoding the stream has.
        self.stream.write(tostring(suite, "us-ascii").decode() + "\n")


def _case(linted: Linted, check: LintCheck) -> Element:
    case = _new_case(linted.path, check.rule)
    findings = [finding for finding in linted.findings if finding.rule.id == check.rule]
    unwaived = [finding for finding in findings if not finding.waived]
    if check.status == "crashed":
        _child(case, "error", check.detail, message=check.detail)
    elif unwaived:
        text = "\n\n".join(_describe(linted.path, finding) for finding in unwaived)
        _child(case, "failure", text, message=unwaived[0].message, type=unwaived[0].severity)
    elif findings:
        _child(case, "skipped", "", message="; ".join(f"waived by {f.waiver}" for f in findings))
    elif check.status == "passed":
        _child(case, "system-out", check.detail)
    else:  # a failed check without findings is reported under another rule, which fails
        _child(case, "skipped", "", message=f"{check.status}: {check.detail}")
    return case


def _describe(path: str, finding: LintFinding) -> str:
    places = (
        f"{path}:{place.region.line}:{place.region.column} {place.where}: {place.quote}"
        for place in finding.evidence
    )
    return "\n".join((f"{finding.severity}: {with_working(finding)}", *places))


def _new_case(path: str, name: str) -> Element:
    # Jenkins takes what follows a class name's last dot for the class, and the rest for a package.
    classname = _clean(path).replace(".", "_")
    return Element("testcase", classname=classname, name=name, file=_clean(path))


def _child(case: Element, tag: str, text: str, **attributes: str) -> None:
    cleaned = {name: _clean(value) for name, value in attributes.items()}
    SubElement(case, tag, cleaned).text = _clean(text)


def _clean(text: str) -> str:
    return _NOT_XML.sub("\ufffd", printable(text))
