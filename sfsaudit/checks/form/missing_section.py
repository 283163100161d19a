"""Every required section is there, and the file is not cut off."""

from collections.abc import Iterator, Sequence

from sfsaudit.checks.arithmetic import counted
from sfsaudit.checks.form.unreadable import problem_evidence
from sfsaudit.model.finding import Evidence, Failed, Mark, Outcome, Passed
from sfsaudit.model.report import Problem, Report
from sfsaudit.model.rule import Rule
from sfsaudit.read.forms import FORMS
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    report = system.report
    missing = [problem for problem in report.problems if problem.kind == "missing-section"]
    if cut := next((problem for problem in report.problems if problem.kind == "cut-off"), None):
        yield _cut_off(cut, missing)
    elif missing:
        yield from (_missing(report, problem) for problem in missing)
    else:
        required = sum(section.required for section in FORMS[report.generation].sections)
        yield Passed(f"all {required} required sections of the {report.generation} form are there")


def _cut_off(cut: Problem, missing: Sequence[Problem]) -> Failed:
    titles = ", ".join(problem.section_title for problem in missing)
    lost = f"{counted(len(missing), 'section')} missing: {titles}"
    return Failed(
        subject="cut off",
        message=cut.message,
        working=lost if missing else "the text stops before the report's end",
        evidence=problem_evidence(cut, "the file ends here"),
        values=(cut.section_title,),
    )


def _missing(report: Report, problem: Problem) -> Failed:
    form = FORMS[report.generation].sections
    keys = [section.key for section in form]
    rank = keys.index(problem.section)
    earlier = [(s.title, s.heading) for s in report.find(*keys[:rank]) if s.heading]
    title, text = earlier[-1] if earlier else ("Headline", report.headline.value)
    mark = Mark(0, len(text.text), f"{problem.section_title} should follow")
    return Failed(
        subject=problem.section,
        message=problem.message,
        working=f"the {report.generation} form requires it",
        evidence=(Evidence(title, text, (mark,)),),
        # Without one of its tables, a report must not come out clean.
        ceiling="error" if form[rank].table else "warning",
        cause=f"missing:{problem.section}",
    )
