"""The open questions as a plain-text letter to the submitter. It holds no note and no verdict."""

import re
import textwrap
from collections import Counter
from collections.abc import Iterator

from sfsaudit.model.finding import Evidence, Finding
from sfsaudit.model.text import printable
from sfsaudit.review import FindingState, Question, Review

_WIDTH = 76
_INDENT = "    "
_USUAL_QUESTION = "Could you comment on this, and correct the report if need be?"
_REQUEST = re.compile(r"\?|\bplease\b", re.IGNORECASE)
_TERM = re.compile(r"\w+(?:[./-]\w+)*|[+/]")
_LINKS = {"against", "is", "not", "x"}


def render(review: Review) -> str:
    report, headline = review.report, review.report.headline
    every = sorted(
        ((question, state) for state in review.findings for question in state.questions),
        key=lambda pair: _order(pair[0]),
    )
    uses = Counter(question.number for question, _ in every)
    asked = [(question, state) for question, state in every if question in state.unanswered]
    answered = [one.number for one, state in every if one.live and one not in state.unanswered]
    opening = [
        f"Thank you for your {report.benchmark} report of {headline.value.text} {headline.unit}.",
        _opening(len(asked)),
        f"We have your answer to {', '.join(dict.fromkeys(answered))}." * bool(answered),
    ]
    blocks = [
        " ".join(f"Subject: Questions on {headline.product.text} ({report.benchmark})".split()),
        "Dear submitter,",
        _wrapped("\n".join(filter(None, opening))),
    ]
    for question, state in asked:
        asker = f" ({question.reviewer})" if uses[question.number] > 1 else ""
        blocks += _question(f"{question.number}{asker}.", question, state, review)
    names = sorted({question.reviewer for question, _ in asked}) or [review.reviewer]
    blocks += [
        "With thanks,\n" + "\n".join(names),
        f"-- \nReport: {review.path.name}\nSHA-256: {review.sha256}",
    ]
    return printable("\n\n".join(blocks)) + "\n"


def cited_at(evidence: Evidence) -> str:
    """Return where a quote stands, with any doubt about how it was read."""
    return evidence.where + " (the cell's border was guessed)" * evidence.guessed


def sentence(text: str) -> str:
    """Give a message a capital, unless it starts with a name such as `nfs.tcp` or `eMLC`."""
    first = text.partition(" ")[0].rstrip(":,")
    return (
        text[0].upper() + text[1:] if first.replace("-", "").isalpha() and first.islower() else text
    )


def _opening(count: int) -> str:
    if not count:
        return "We have no open questions on it."
    if count == 1:
        return "We have one question on it. Please quote its number in your reply."
    return f"We have {count} questions on it. Please quote their numbers in your reply."


def _order(question: Question) -> tuple[str, int, str, str]:
    prefix, _, count = question.number.rpartition("-")
    return prefix, len(count), count, question.reviewer


def _question(label: str, question: Question, state: FindingState, review: Review) -> Iterator[str]:
    finding = state.finding
    message = sentence(finding.message)
    stop = "" if message.endswith((".", "?", "!")) else "."
    yield _wrapped(f"{label} {message}{stop}", rest=_INDENT)
    if state.fate == "evidence-removed":
        yield _indented("This was in an earlier revision, and we can no longer check it.")
    if quotes := dict.fromkeys(f'{cited_at(one)}: "{one.quote.text}"' for one in finding.evidence):
        yield "\n".join(_wrapped(quote, f"{_INDENT}> ", f"{_INDENT}>   ") for quote in quotes)
    if _adds_to_message(finding):
        yield _indented(f"Our working: {finding.working}")
    check = review.audit.check(finding.rule)
    if check and (clause := check.rule.clauses.get(review.report.generation)):
        yield _indented(f"See: {clause}")
    for answer in state.answers:
        if answer.question in ("", question.number):
            yield _indented(f'You answered on {answer.time[:10]}: "{answer.text}"')
    if question.text:
        yield _indented(question.text)
    elif not (state.raised_by and _REQUEST.search(message)):
        yield _indented(_USUAL_QUESTION)


def _adds_to_message(finding: Finding) -> bool:
    """Whether the working has any figure, step or word of its own."""
    working, message = (set(_TERM.findall(t.lower())) for t in (finding.working, finding.message))
    return bool(working - message - _LINKS)


def _indented(text: str) -> str:
    return _wrapped(text, _INDENT, _INDENT)


def _wrapped(text: str, first: str = "", rest: str = "") -> str:
    wrapper = textwrap.TextWrapper(
        _WIDTH, first, rest, break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(map(wrapper.fill, text.splitlines()))
