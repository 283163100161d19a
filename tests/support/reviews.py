"""A fictional report with known faults, to review through the facade or the commands."""

import json
from importlib.resources import files

from click.testing import CliRunner
from jsonschema import Draft202012Validator

from sfsaudit.cli import main
from sfsaudit.engine import Settings, builtin_rules
from sfsaudit.review.actions.adopting import adoption, take_on
from sfsaudit.review.actions.deciding import decide, raise_finding, regrade
from sfsaudit.review.actions.notes import add_answer, add_note
from sfsaudit.review.actions.rechecking import correct_cell
from sfsaudit.review.actions.recording import record
from sfsaudit.review.actions.signing import give_verdict
from sfsaudit.review.actions.undoing import undo
from sfsaudit.review.opening import open_review
from tests.support.linting import write_report

A, B = "Reviewer A", "Reviewer B"
ROW, GRAND, DISKS = "memory.row-total", "memory.grand-total", "disks.total"
RULES = (ROW, GRAND, DISKS)

# Edits that make ROW and DISKS fail.
BAD_ROW = ('"48", "2", "96", "V"', '"48", "4", "96", "V"')
BAD_DISKS = ('["268", "91.6 TB"]', '["264", "91.6 TB"]')
WORSE_ROW = ('"48", "2", "96", "V"', '"48", "6", "96", "V"')
FAULTS = (BAD_ROW, BAD_DISKS)
SENTENCE = "Deduplication was not turned on."


def only(*rule_ids):
    return Settings(rules=tuple(rule for rule in builtin_rules() if rule.id in rule_ids))


def review_of(path, reviewer=A, rules=RULES, **options):
    return open_review(path, reviewer=reviewer, settings=only(*rules), **options)


def faulty_review(folder, reviewer=A):
    return review_of(write_report(folder / "r.txt", *FAULTS), reviewer)


def colleague_of(review, reviewer=B):
    """Open a review as a second reviewer. The two have taken each other on."""
    second = review_of(review.path, reviewer)
    for one, other in ((review, second), (second, review)):
        record(one, lambda other=other: adoption([other.reviewer]))
    review.refresh()
    return second


def state_of(review, rule):
    (state,) = [one for one in (*review.findings, *review.fixed) if one.finding.rule == rule]
    return state


def configure(folder):
    """Keep the commands to RULES, whatever other rules make of the faults."""
    (folder / "sfsaudit.toml").write_text(f"select = {json.dumps(RULES)}\n")


def run(*arguments, status=0, reviewer=A):
    runner = CliRunner(env={"SFSAUDIT_REVIEWER": reviewer})
    result = runner.invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result


def validate(document, schema_name):
    schema = json.loads((files("sfsaudit.schemas") / f"{schema_name}.schema.json").read_bytes())
    Draft202012Validator.check_schema(schema)
    Draft202012Validator(schema).validate(document)


def eventful_review(folder):
    """Return a review in its second revision, whose log has every kind of event."""
    first = faulty_review(folder)
    decide(first, first.findings, "ask", "Which figure is right?")
    add_answer(first, state_of(first, DISKS), "The total was a slip.")
    review = review_of(write_report(first.path, BAD_ROW))
    row = state_of(review, ROW)
    add_note(review, row, "Compare the bill of materials.")
    add_note(review, row, "Between ourselves.", private=True)
    add_note(review, None, "Taken back.")
    undo(review)
    regrade(review, row, "warning", "The total itself is right.")
    decide(review, row, "confirm")
    raise_finding(review, SENTENCE, "compression is not mentioned", "note")
    correct_cell(review, "bom/2/model", "KH-CH-6", "So the label reads.")
    decide(review_of(first.path, B), row, "dismiss", "Counted per head.")
    take_on(review, [B])
    give_verdict(
        review, "accept-with-edits", override="The chair decided.", comment="Mend the row."
    )
    return review
