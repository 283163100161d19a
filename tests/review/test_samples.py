"""Files that format 1 wrote must open in every later release. Never write these samples anew."""

import base64
import json
import shutil
import zlib
from pathlib import Path

import pytest

from sfsaudit.export.verification import verify
from tests.support.reviews import DISKS, ROW, eventful_review, review_of, state_of, validate

SAMPLES = Path(__file__).parent / "samples" / "format-1"


def events_in(*logs):
    return [json.loads(line) for log in logs for line in log.read_bytes().splitlines()]


@pytest.fixture
def report(tmp_path):
    """The sample review, with the report that its last snapshot holds."""
    shutil.copy(SAMPLES / "shared.jsonl", tmp_path / "r.txt.review.jsonl")
    shutil.copy(SAMPLES / "private.jsonl", tmp_path / "r.txt.review.private.jsonl")
    revisions = [e for e in events_in(SAMPLES / "shared.jsonl") if e["kind"] == "revision"]
    path = tmp_path / "r.txt"
    path.write_bytes(zlib.decompress(base64.b64decode(revisions[-1]["data"]["snapshot"])))
    return path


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


def test_every_kind_of_event_fits_the_schema_then_and_now(tmp_path):
    eventful_review(tmp_path)
    for folder in (SAMPLES, tmp_path):
        by_kind = {event["kind"]: event for event in events_in(*folder.glob("*.jsonl"))}
        assert len(by_kind) == 10
        for event in by_kind.values():
            validate(event, "review-event")
