"""The open questions as a plain-text letter to the submitter. It holds no note and no verdict."""

from collections import Counter

from sfsaudit.export.letters.correspondence import order_of, question_on, wrapped
from sfsaudit.model.text import printable
from sfsaudit.review.view import Review


def render(review: Review) -> str:
    report, headline = review.report, review.report.headline
    every = sorted(
        ((question, state) for state in review.findings for question in state.questions),
        key=lambda pair: order_of(pair[0]),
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
        wrapped("\n".join(filter(None, opening))),
    ]
    for question, state in asked:
        asker = f" ({question.reviewer})" if uses[question.number] > 1 else ""
        blocks += question_on(f"{question.number}{asker}.", question, state, review)
    names = sorted({question.reviewer for question, _ in asked}) or [review.reviewer]
    blocks += [
        "With thanks,\n" + "\n".join(names),
        f"-- \nReport: {review.path.name}\nSHA-256: {review.sha256}",
    ]
    return printable("\n\n".join(blocks)) + "\n"


def _opening(count: int) -> str:
    if not count:
        return "We have no open questions on it."
    if count == 1:
        return "We have one question on it. Please quote its number in your reply."
    return f"We have {count} questions on it. Please quote their numbers in your reply."
