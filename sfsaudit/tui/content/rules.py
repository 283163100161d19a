"""Checks with their working, and rules with their explanation."""

from collections.abc import Iterator
from dataclasses import dataclass

from rich.text import Text

from sfsaudit.model.audit import Check
from sfsaudit.model.finding import Answer, Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.report import Generation
from sfsaudit.model.rule import Rule
from sfsaudit.tui.content.evidence import cited
from sfsaudit.tui.content.text import BLANK, labelled, plain, sign
from sfsaudit.tui.widgets.pager import PagerPart, Selectable


@dataclass(frozen=True)
class Subject:
    """What an entry is about: text of the report, and the rule that looked at it, if any."""

    evidence: tuple[Evidence, ...]
    rule: Rule | None = None


def explanation(rule: Rule, generation: Generation) -> Iterator[PagerPart]:
    yield plain(rule.title, "subheading")
    yield BLANK
    parts = {
        "Checks": rule.checks,
        "Why": rule.why,
        "Clause": rule.clauses.get(generation, f"does not apply to {generation} reports"),
        "Tolerance": rule.tolerance,
        "Example": rule.example,
        "Fix": rule.fix,
    }
    yield labelled((label, text) for label, text in parts.items() if text)


def check_entries(check: Check) -> Iterator[PagerPart]:
    """Yield a check's title, then each comparison that it made or could not make."""
    status = "could not run" if check.status == "unchecked" else check.verdict.replace("-", " ")
    title = Text.assemble(
        plain(check.rule.title, "subheading"), "  ", plain(f"{check.rule.id}, {status}", "muted")
    )
    yield labelled([(sign(check.status), title)])
    lines = [line for outcome in check.outcomes if (line := _line(outcome))]
    lines.sort(key=lambda line: line[0] != "failed")
    for kind, words, evidence in lines or [(check.status, check.detail, ())]:
        place = evidence[0].where if evidence else ""
        body = Text.assemble(plain(words), "  ", plain(place, "muted"))
        yield Selectable(labelled([(Text("  ") + sign(kind), body)]), Subject(evidence, check.rule))


def checklist(check: Check) -> Iterator[Selectable]:
    answers = [outcome for outcome in check.outcomes if isinstance(outcome, Answer)]
    for answer in sorted(answers, key=lambda answer: not answer.applies):
        if answer.evidence:
            kind, reply = "passed", cited(answer.evidence)
        elif answer.applies:
            kind, reply = "unchecked", plain("No sentence was found that answers this.", "warning")
        else:
            kind, reply = "not-applicable", plain("Does not apply to this design.", "muted")
        body = Text.assemble(plain(answer.question, "subheading"), "\n", reply)
        evidence = (answer.evidence,) if answer.evidence else ()
        yield Selectable(labelled([(sign(kind), body)]), Subject(evidence, check.rule))


def _line(outcome: Outcome) -> tuple[str, str, tuple[Evidence, ...]] | None:
    if isinstance(outcome, Failed):
        return "failed", f"{outcome.message}\n{outcome.working}".strip(), outcome.evidence
    if isinstance(outcome, Passed):
        return "passed", outcome.working, outcome.evidence
    if isinstance(outcome, Unchecked):
        return "unchecked", f"not checked: {outcome.reason}", outcome.evidence
    return None
