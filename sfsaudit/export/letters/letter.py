"""The letter to the submitter: the verdict, the edits, the suggestions and the open questions."""

from collections.abc import Iterator

from sfsaudit.export.letters.correspondence import (
    hanging,
    indented,
    order_of,
    point,
    question_on,
    wrapped,
)
from sfsaudit.model.text import printable
from sfsaudit.review.fold.requests import RequestNumbers
from sfsaudit.review.view import Review

_VERDICTS = {
    "accept": "We accept the report.",
    "accept-with-edits": "We accept the report, provided that the required edits are made.",
    "hold": "The report is on hold.",
    "reject": "We cannot accept the report.",
}


def render(*reviews: Review) -> str:
    """Of several reports, a point that they share is made once."""
    first = reviews[0]
    headline = first.report.headline
    subject = f"{headline.product.text} ({first.report.benchmark})"
    subject += f" and {len(reviews) - 1} more" * (len(reviews) > 1)
    blocks = [" ".join(f"Subject: Review of {subject}".split()), "Dear submitter,"]
    made: dict[object, str] = {}
    for review in reviews:
        blocks += [_heading(review.path.name, "=")] * (len(reviews) > 1)
        blocks += _on_one(review, made)
    names = sorted({name for review in reviews for name in _signers(review)})
    files = (f"Report: {review.path.name}\nSHA-256: {review.sha256}" for review in reviews)
    blocks += ["With thanks,\n" + "\n".join(names), "-- \n" + "\n".join(files)]
    return printable("\n\n".join(blocks)) + "\n"


def _signers(review: Review) -> list[str]:
    return [one.reviewer for one in review.sign_off.verdicts if not one.stale] or [review.reviewer]


def _on_one(review: Review, made: dict[object, str]) -> Iterator[str]:
    report, sign_off, numbers = review.report, review.sign_off, RequestNumbers(review.journal)
    parts = {
        "Required edits": list(_edits(review, numbers, made, is_required=True)),
        "Suggestions": list(_edits(review, numbers, made, is_required=False)),
        "Open questions": list(_questions(review)),
        "Changes that we did not ask for": list(_questioned(review)),
    }
    opening = [
        f"Thank you for your {report.benchmark} report of "
        f"{report.headline.value.text} {report.headline.unit}.",
        _VERDICTS.get(sign_off.verdict or "", "Our review is not finished yet."),
        "Please quote the numbers below in your reply."
        if any(parts.values())
        else "We have no edits to ask for, and no open questions.",
    ]
    yield wrapped(" ".join(opening))
    given = sign_off.verdicts if sign_off.verdict else ()
    yield from (wrapped(one.comment) for one in given if one.comment and not one.stale)
    met = [(numbers.of(state), state) for state in review.fixed if not state.waived]
    parts["Requests that are met"] = [
        hanging(f"{number}. Met: {state.finding.message}") for number, state in met if number
    ]
    for title, blocks in parts.items():
        yield from [_heading(title, "-"), *blocks] if blocks else ()


def _edits(
    review: Review, numbers: RequestNumbers, made: dict[object, str], *, is_required: bool
) -> Iterator[str]:
    confirmed = [one for one in review.findings if one.state == "confirmed"]
    chosen = [one for one in confirmed if (one.severity != "note") == is_required]
    for state in sorted(chosen, key=lambda one: (len(numbers.of(one)), numbers.of(one))):
        label, finding = f"{numbers.of(state)}.", state.finding
        said = (one.reason for one in state.decisions)
        same = (finding.message, *(piece.in_context[0] for piece in finding.evidence), *said)
        if same in made:
            yield hanging(f"{label} As {made[same]}.")
            continue
        made[same] = f"{numbers.of(state)} of {review.path.name}"
        yield from point(f"{label} (Error)" if state.severity == "error" else label, state, review)
        check = review.audit.check(finding.rule)
        reasons = [one.reason for one in state.decisions if one.reason]
        yield from map(indented, dict.fromkeys(reasons or ([check.rule.fix] if check else [])))


def _questions(review: Review) -> Iterator[str]:
    asked = [(one, state) for state in review.findings for one in state.unanswered]
    for question, state in sorted(asked, key=lambda pair: order_of(pair[0])):
        if not state.waived:
            yield from question_on(f"{question.number}.", question, state, review)


def _questioned(review: Review) -> Iterator[str]:
    for one in (one for one in review.alterations if one.stance == "questioned"):
        change = one.change
        sides = (("Before", change.old), ("Now", change.new))
        yield hanging(f"C-{one.id[:4]}. In {change.where}, a {change.kind} was {change.how}.")
        yield "\n".join(indented(f'> {when}: "{text}"') for when, text in sides if text)
        reasons = [reason for _, action, reason in one.said if action == "question" and reason]
        yield from map(indented, reasons or ["Why was this changed, and was it so in the run?"])


def _heading(title: str, rule: str) -> str:
    return f"{title}\n{rule * len(title)}"
