"""What the letters to a submitter share. They hold no note, and none of our doubts."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from sfsaudit.model.finding import Evidence, Finding
from sfsaudit.review.states import FindingState, Question
from sfsaudit.review.view import Review

_WIDTH = 76
_INDENT = "    "
_USUAL_QUESTION = "Could you comment on this, and correct the report if need be?"
_REQUEST = re.compile(r"\?|\bplease\b", re.IGNORECASE)
_TERM = re.compile(r"\w+(?:[./-]\w+)*|[+/]")
_LINKS = {"against", "is", "not", "x"}


def sentence(text: str) -> str:
    """Give a message a capital, unless it starts with a name such as `nfs.tcp` or `eMLC`."""
    first = text.partition(" ")[0].rstrip(":,")
    return (
        text[0].upper() + text[1:] if first.replace("-", "").isalpha() and first.islower() else text
    )


def order_of(question: Question) -> tuple[str, int, str, str]:
    prefix, _, count = question.number.rpartition("-")
    return prefix, len(count), count, question.reviewer


def point(label: str, state: FindingState, review: Review) -> Iterator[str]:
    """Yield a finding's paragraphs: what is wrong, where, and how we know."""
    finding = state.finding
    message = sentence(finding.message)
    stop = "" if message.endswith((".", "?", "!")) else "."
    yield hanging(f"{label} {message}{stop}")
    if state.fate == "evidence-removed":
        yield indented("This was in an earlier revision, and we can no longer check it.")
    if quotes := list(_quotes(finding.evidence)):
        yield "\n".join(wrapped(quote, f"{_INDENT}> ", f"{_INDENT}>   ") for quote in quotes)
    if _adds_to_message(finding):
        yield indented(f"Our working: {finding.working}")
    check = review.audit.check(finding.rule)
    if check and (clause := check.rule.citation(review.report.generation)):
        yield indented(f"See: {clause}")


def question_on(label: str, asked: Question, state: FindingState, review: Review) -> Iterator[str]:
    yield from point(label, state, review)
    for answer in state.answers:
        if answer.question in ("", asked.number):
            yield indented(f'You answered on {answer.time[:10]}: "{answer.text}"')
    if asked.text:
        yield indented(asked.text)
    elif not (state.raised_by and _REQUEST.search(state.finding.message)):
        yield indented(_USUAL_QUESTION)


def _quotes(evidence: Sequence[Evidence]) -> Iterator[str]:
    """A row is quoted once, with the columns that matter, and no place stands twice."""
    alike: dict[tuple[str, str], list[Evidence]] = {}
    for piece in (piece for piece in evidence if piece.quote.text != piece.section):
        if not any(_lies_within(piece, other) for other in evidence):
            alike.setdefault((piece.section, piece.in_context[0]), []).append(piece)
    for (section, quote), pieces in alike.items():
        where, is_row = pieces[0].where, quote != pieces[0].quote.text
        if is_row and (row := pieces[0].row):
            cells = zip(row.columns, row.cells, strict=True)
            cited = {piece.quote.spans for piece in pieces}
            titles = (
                " ".join(column.title.split()) for column, cell in cells if cell.spans in cited
            )
            where = f"{section} ({', '.join(titles)})"
        yield f'{where}: "{quote}"'


def _lies_within(piece: Evidence, other: Evidence) -> bool:
    mine, theirs = piece.quote.spans, other.quote.spans
    return len(piece.quote.text) < len(other.quote.text) and (
        bool(mine) and all(any(a <= start and end <= b for a, b in theirs) for start, end in mine)
    )


def _adds_to_message(finding: Finding) -> bool:
    """Whether the working has any figure, step or word of its own."""
    working, message = (set(_TERM.findall(t.lower())) for t in (finding.working, finding.message))
    return bool(working - message - _LINKS)


def hanging(text: str) -> str:
    return wrapped(text, rest=_INDENT)


def indented(text: str) -> str:
    return wrapped(text, _INDENT, _INDENT)


def wrapped(text: str, first: str = "", rest: str = "") -> str:
    wrapper = textwrap.TextWrapper(
        _WIDTH, first, rest, break_long_words=False, break_on_hyphens=False
    )
    return "\n".join(map(wrapper.fill, text.splitlines()))
