"""Files of each format must open in every later release. Never write these samples anew."""

import base64
import json
import re
import shutil
import zlib
from pathlib import Path

import pytest

from sfsaudit import export
from sfsaudit.export.verification import verify
from sfsaudit.review.actions.deciding import decide
from sfsaudit.review.opening import open_review
from tests.support.reviews import (
    DISKS,
    ROW,
    A,
    B,
    eventful_review,
    review_of,
    run,
    state_of,
    validate,
)

SAMPLES = Path(__file__).parent / "samples" / "format-1"


def events_in(*logs):
    return [json.loads(line) for log in logs for line in log.read_bytes().splitlines()]


def restored(log, folder):
    """Lay out a stored review, with the report that its last snapshot holds."""
    shutil.copy(log, folder / "r.txt.review.jsonl")
    revisions = [event for event in events_in(log) if event["kind"] == "revision"]
    path = folder / "r.txt"
    path.write_bytes(zlib.decompress(base64.b64decode(revisions[-1]["data"]["snapshot"])))
    return path


@pytest.fixture
def report(tmp_path):
    shutil.copy(SAMPLES / "private.jsonl", tmp_path / "r.txt.review.private.jsonl")
    return restored(SAMPLES / "shared.jsonl", tmp_path)


def test_the_sample_log_opens_with_its_verdict_intact(report):
    review = review_of(report)
    row = state_of(review, ROW)
    assert (row.state, row.severity, row.question) == ("disputed", "warning", "RA-1")
    assert [note.text for note in row.private_notes] == ["Between ourselves."]
    assert state_of(review, DISKS).fate == "fixed"
    assert [one.status for one in review.corrections] == ["applied"]
    assert (review.sign_off.verdict, review.problems) == ("accept-with-edits", ())


@pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs OpenSSH's ssh-keygen")
def test_the_sample_sign_off_verifies(report):
    verification = verify(SAMPLES / "signoff.json", report, SAMPLES / "allowed_signers")
    assert [proof.result for proof in verification.proofs] == ["ok", "ok"]


def test_a_verdict_that_rested_on_anothers_waivers_stays_valid(tmp_path):
    path = restored(SAMPLES / "accepted-on-anothers-waivers.jsonl", tmp_path)
    review = open_review(path, reviewer=A)
    assert (review.sign_off.verdict, review.progress.decided) == ("accept", 0)
    record = json.loads(export.render(review, "json"))["predicate"]
    assert {one["state"] for one in record["findings"]} == {"dismissed"}
    assert (record["sign_off"]["verdict"], record["sign_off"]["blockers"]) == ("accept", [])


def test_a_stored_waiver_applies_to_the_text_that_it_was_given_for(tmp_path):
    path = restored(SAMPLES / "accepted-on-anothers-waivers.jsonl", tmp_path)
    run("lint", path)
    path.write_text(re.sub(r"(?m)^( +\d+ +)0\.(\d +\d+ +\d+)$", r"\g<1>2.\2", path.read_text()))
    assert "error[curve.response-time]" in run("lint", path, status=1).stdout


def test_a_verdict_after_a_stand_in_holds_until_that_finding_is_decided(tmp_path):
    review = open_review(
        restored(SAMPLES / "accepted-after-a-stand-in.jsonl", tmp_path), reviewer=A
    )
    assert (review.sign_off.verdict, state_of(review, ROW).state) == ("accept", "open")
    decide(review, state_of(review, ROW), "confirm")
    assert review.sign_off.status == "stale"


@pytest.mark.parametrize("log", sorted(SAMPLES.glob("decided/*")), ids=lambda log: log.stem)
def test_stored_decisions_attach_to_the_findings_that_are_still_raised(tmp_path, log):
    stored = [e["data"]["finding"] for e in events_in(log) if e["kind"] == "decision"]
    review = open_review(restored(log, tmp_path), reviewer=A)
    attached = [state for state in review.findings if state.state == "dismissed"]
    named = {state.fingerprint for state in (*attached, *review.lapsed)}
    assert named == {finding["fingerprint"] for finding in stored}
    assert len(attached) >= 0.65 * len(stored)
    assert review.problems == ()
    assert review.sign_off.status == (
        "signed" if len(attached) == len(review.findings) else "stale"
    )


def test_the_sample_of_format_2_opens_with_its_adoptions(tmp_path):
    path = restored(SAMPLES.with_name("format-2") / "shared.jsonl", tmp_path)
    path.with_name("sfsaudit.toml").write_text('ignore = ["curve.response-time"]')
    review = open_review(path, reviewer=A)
    assert (review.sign_off.verdict, review.blockers, review.problems) == ("accept", (), ())
    assert [(one.kind, one.status) for one in review.proposals] == [
        ("correction", "declined"),
        ("setting", "adopted"),
    ]
    assert review.trust.knows(B)


def test_the_sample_of_format_3_opens_with_its_ticks_and_givens(tmp_path):
    log = SAMPLES.with_name("format-3") / "shared.jsonl"
    review = open_review(restored(log, tmp_path), reviewer=A)
    assert (review.problems, review.figures.lapsed) == ((), ())
    [tick] = [tick for state in review.figures.all for tick in state.ticks]
    assert (tick.working, tick.reason) == ("2 x 48GB = 96", "By hand.")
    assert (review.report.published.text, len(review.report.bases)) == ("2011-05-02", 1)
    assert [pointer.question for pointer in review.report.pointers] == ["repeated"]
    assert [one.stance for one in review.alterations] == ["questioned"]
    assert [len(one.finding.evidence) for one in review.findings if one.raised_by] == [2, 0]
    for event in events_in(log):
        validate(event, "review-event")


def test_every_kind_of_event_fits_the_schema_then_and_now(tmp_path):
    eventful_review(tmp_path)
    for folder, kinds in ((SAMPLES, 10), (tmp_path, 11)):
        by_kind = {event["kind"]: event for event in events_in(*folder.glob("*.jsonl"))}
        assert len(by_kind) == kinds
        for event in by_kind.values():
            validate(event, "review-event")
