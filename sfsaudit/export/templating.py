"""What the HTML and Markdown templates share: the record, and the words for it."""

from collections import Counter
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from sfsaudit.export.letters.correspondence import sentence
from sfsaudit.export.statement import Json, record_of
from sfsaudit.review.states import PAST_TENSE
from sfsaudit.review.view import Review

_VERDICTS = {
    "accept": "Accepted",
    "accept-with-edits": "Accepted with edits",
    "hold": "On hold",
    "reject": "Rejected",
}
_BANNERS = {"draft": "Draft", "stale": "Stale sign-off", "split": "Reviewers disagree"}


def fill(template: str, review: Review, escape: Callable[[Any], Any], **more: Any) -> str:
    """Render a template, with everything that it prints passed through `escape`."""
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=template.endswith(".html"),
        finalize=escape,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        when=_when,
        parts=_parts,
        trail=_trail,
        where=_where,
        verdict=_VERDICTS.get,
        fate=_fate,
        sentence=sentence,
        reliance=_reliance,
        by_section=_by_section,
    )
    record = record_of(review)
    sign_off = record["sign_off"]
    generation = review.report.generation
    return environment.get_template(template).render(
        **record,
        **more,
        banner=_BANNERS.get(sign_off["status"]) or _VERDICTS[sign_off["verdict"]],
        progress=review.progress,
        tally=Counter(_outcome(check) for check in record["checks"]),
        regraded=[one for one in record["findings"] if one["severity"] != one["raised_as"]],
        clauses={c.rule.id: c.rule.clauses.get(generation, "") for c in review.audit.checks},
    )


def _outcome(check: dict[str, Any]) -> str:
    return "in_part" if check["status"] == "passed" and check["open"] else str(check["status"])


def _fate(fate: str) -> str:
    # Beside "dismissed", "still open" would read as a state.
    return "carried over" if fate == "still-open" else fate.replace("-", " ")


def _reliance(adoption: Json) -> str:
    told = [f"took on {name}" for name in adoption["took_on"]]
    for name, count in adoption["adopted"].items():
        told.append(f"adopted {count} proposal{'s' * (count > 1)} by {name}")
    return f"{adoption['reviewer']} {' and '.join(told)}"


def _by_section(figures: list[Json]) -> Iterator[tuple[str, list[Json]]]:
    for section, group in groupby(figures, lambda one: one["place"]["section"]):
        yield section, list(group)


def _when(time: str) -> str:
    return f"{time[:10]} {time[11:16]} UTC"


def _where(evidence: Json) -> str:
    # A flattened report has everything on line 1.
    line = f"line {evidence['line']}" if (evidence["line"] or 1) > 1 else ""
    return ", ".join(filter(None, (evidence["section"], evidence["place"], line)))


def _parts(evidence: Json) -> Iterator[tuple[str, Json | None]]:
    """Cut a quote into its plain and marked parts."""
    text, at = evidence["context"]["text"], 0
    for mark in sorted(evidence["context"]["marks"], key=lambda mark: mark["start"]):
        if at <= mark["start"] < mark["end"]:
            yield text[at : mark["start"]], None
            yield text[mark["start"] : mark["end"]], mark
            at = mark["end"]
    yield text[at:], None


def _trail(finding: Json) -> list[Json]:
    """Return all that people said of a finding, as who, when, what and text."""
    entries = [
        *((f"Question {one['number']}", one, one["text"]) for one in finding["questions"]),
        *((f"Answer {one['question']}".strip(), one, one["text"]) for one in finding["answers"]),
        *(("Note", one, one["text"]) for one in finding["notes"]),
        *((f"Regraded to {one['severity']}", one, one["reason"]) for one in finding["regrades"]),
        *(
            (PAST_TENSE[one["action"]].capitalize(), one, one["reason"])
            for one in finding["decisions"]
            if one["action"] != "ask"
        ),
        *(
            (f"Earlier {PAST_TENSE[one['action']]}", one, one["reason"])
            for one in finding["dispute"]
        ),
    ]
    trail = [
        {
            "what": what,
            "who": ("recorded by " if what.startswith("Answer") else "") + one["reviewer"],
            "time": one["time"],
            "text": text,
        }
        for what, one, text in entries
    ]
    return sorted(trail, key=lambda entry: entry["time"])
