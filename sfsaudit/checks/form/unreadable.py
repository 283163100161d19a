"""Every table and typed cell was read."""

from collections.abc import Iterator, Sequence

from sfsaudit.checks.arithmetic import counted
from sfsaudit.model.finding import Evidence, Failed, Mark, Outcome, Passed
from sfsaudit.model.report import Problem, Report
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System

_MOST_SHOWN = 10


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    report = system.report
    by_section: dict[str, list[Problem]] = {}
    for problem in report.problems:
        if problem.kind == "unreadable":
            by_section.setdefault(problem.section_title, []).append(problem)
    for title, problems in by_section.items():
        yield _failure(report, title, problems)
    if not by_section:
        yield _tally(report)


def problem_evidence(problem: Problem, label: str) -> tuple[Evidence, ...]:
    if not (problem.text and problem.text.text):
        return ()
    mark = Mark(0, len(problem.text.text), label)
    return (Evidence(problem.section_title, problem.text, (mark,)),)


def _failure(report: Report, title: str, problems: Sequence[Problem]) -> Failed:
    shown = [e for problem in problems[:_MOST_SHOWN] for e in problem_evidence(problem, "not read")]
    headings = (s.heading for s in report.sections if s.title == title and s.heading)
    more = f" ({len(problems)} places in all)" if len(problems) > 1 else ""
    return Failed(
        subject=title,
        message=f"{title} could not be read in full: {problems[0].message}{more}",
        working="what was not read was not checked",
        evidence=tuple(shown or (Evidence(title, heading) for heading in headings)),
        values=tuple(problem.text.text for problem in problems if problem.text),
    )


def _tally(report: Report) -> Passed:
    tables = [table for _, table in report.tables()]
    cells = [cell for table in tables for row in table.rows for cell in row.cells]
    guessed = sum(cell.guessed for cell in cells)
    doubt = f", {guessed} of them with a guessed border" if guessed else ""
    return Passed(f"read {counted(len(tables), 'table')} with {counted(len(cells), 'cell')}{doubt}")
