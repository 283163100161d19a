import csv
import io
import json
import os
import re
import shutil
import subprocess
from html import unescape

import pytest
from markdown_it import MarkdownIt

from sfsaudit import export
from sfsaudit.engine import load_settings
from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.deciding import decide, raise_finding
from sfsaudit.review.actions.notes import add_answer, add_note
from sfsaudit.review.actions.signing import give_verdict
from sfsaudit.review.opening import open_review
from sfsaudit.version import VERSION
from tests.support.cases import OF_2014
from tests.support.reviews import (
    DISKS,
    FAULTS,
    ROW,
    SENTENCE,
    WORSE_ROW,
    A,
    B,
    eventful_review,
    faulty_review,
    review_of,
    state_of,
    validate,
    write_report,
)
from tests.support.shared import PUBLISHED, published_path

RECORDS = ("markdown", "html", "json")
MARKUP = "<script>x</script> [a](b) ![c](d) *e* _f_ `g` | &amp; \\ {{ 7 * 7 }}"


@pytest.fixture(scope="module")
def eventful(tmp_path_factory):
    return eventful_review(tmp_path_factory.mktemp("eventful"))


def as_html(review, format):
    text = export.render(review, format)
    return MarkdownIt().enable("table").render(text) if format == "markdown" else text


@pytest.mark.parametrize("format", RECORDS)
def test_a_record_holds_the_whole_review(eventful, format):
    text = export.render(eventful, format)
    for expected in (
        "96184", "SPECsfs2008_nfs.v3", eventful.sha256, VERSION, A, B, "The chair decided.",
        "Mend the row.", "48 x 4 = 192, not 96", "Controller main memory", "RA-1",
        "The total was a slip.", "Counted per head.", "The total itself is right.",
        "Compare the bill of materials.", "KH-CH-6", "ompression is not mentioned", SENTENCE,
        "no diagram was checked", "256 + 8 + 4 = 268",
    ):  # fmt: skip
        assert expected in text
    assert "dissent" in text.lower()


@pytest.mark.parametrize("format", export.FORMATS)
def test_no_export_has_a_private_or_undone_note(eventful, format):
    assert not re.search("Between ourselves|Taken back", export.render(eventful, format))


@pytest.mark.parametrize("format", [*RECORDS, "csv"])
def test_without_a_verdict_an_export_is_a_draft(tmp_path, format):
    review = faulty_review(tmp_path)
    assert "draft" in export.render(review, format)
    give_verdict(review, "hold")
    assert not re.search('(?i)(?<!")draft', export.render(review, format))


@pytest.mark.parametrize("format", [*RECORDS, "csv"])
def test_a_stale_verdict_shows(tmp_path, format):
    review = faulty_review(tmp_path)
    give_verdict(review, "hold")
    decide(review, review.findings, "confirm")
    assert "a decision or correction changed" in export.render(review, format)


@pytest.mark.parametrize("format", RECORDS)
def test_a_silenced_rule_shows(tmp_path, format):
    (tmp_path / "sfsaudit.toml").write_text(f'ignore = ["{DISKS}"]\n')
    path = write_report(tmp_path / "r.txt", *FAULTS)
    text = export.render(open_review(path, reviewer=A), format)
    assert "switched off by configuration" in text
    assert json.dumps(load_settings(path).silenced[0])[1:-1] in unescape(text)


def test_the_json_is_an_in_toto_statement(eventful):
    statement = json.loads(export.render(eventful, "json"))
    validate(statement, "signoff")
    assert statement["subject"] == [{"name": "r.txt", "digest": {"sha256": eventful.sha256}}]
    assert statement["predicate"]["sign_off"]["verdict"] == "accept-with-edits"


@pytest.mark.parametrize("name", PUBLISHED)
def test_published_reports_export_and_are_never_called_compliant(tmp_path, name):
    review = open_review(published_path(name), reviewer=A, log=tmp_path / "log.jsonl")
    decide(review, review.findings, "ask")
    texts = {format: export.render(review, format) for format in export.FORMATS}
    validate(json.loads(texts["json"]), "signoff")
    if "compliant" not in review.report.source.text.lower():
        assert not any("compliant" in text.lower() for text in texts.values())


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_markup_in_reports_notes_and_names_stays_text(tmp_path, format):
    path = write_report(tmp_path / "r.txt", (SENTENCE, "See <img src=x> [y](z)."))
    review = review_of(path, "<i>R</i>")
    state = raise_finding(review, "<img src=x> [y](z)", MARKUP)
    add_note(review, state, f"{MARKUP}\n# heading\x1b[2J")
    page = as_html(review, format)
    assert not re.search(r'<script|<img|<i>|<em>|href="[bz]"|<h1>heading|\x1b', page)
    assert unescape(page).count(MARKUP) == 2


def test_the_page_needs_no_other_file_and_plots_every_point(eventful):
    page = export.render(eventful, "html")
    assert not re.search(r'https?:|src=|url\(|href="(?!#)', page)
    heights = [float(height) for height in re.findall(r'<circle cx="[\d.]+" cy="([\d.]+)"', page)]
    assert len(heights) == 10
    assert heights == sorted(heights, reverse=True)


@pytest.mark.skipif(
    not (shutil.which("chromium") and shutil.which("pdftotext")),
    reason="needs chromium and poppler",
)
def test_the_page_prints(eventful, tmp_path):
    export.write(eventful, "html", page := tmp_path / "page.html")
    flags = "headless disable-gpu no-first-run disable-background-networking disable-sync"
    flags += " disable-quic disable-component-update" + " no-sandbox" * (os.geteuid() == 0)
    files = [f"--user-data-dir={tmp_path / 'profile'}", f"--print-to-pdf={tmp_path / 'page.pdf'}"]
    command = ["chromium", *(f"--{flag}" for flag in flags.split()), *files, page.as_uri()]
    subprocess.run(command, check=True, capture_output=True, timeout=120)
    printed = subprocess.check_output(["pdftotext", tmp_path / "page.pdf", "-"], text=True)
    assert "Accepted with edits" in printed.split("\f")[0]
    assert eventful.sha256 in printed
    assert "Response time (msec)" in printed


@pytest.mark.parametrize("text", ["=1+1", "+1", "-1", "@SUM(A1)", "\t=1"])
def test_csv_has_a_row_a_finding_and_no_formula(tmp_path, text):
    review = faulty_review(tmp_path)
    add_answer(review, state_of(review, ROW), f'{text},\n"quoted"')
    rows = {row["rule"]: row for row in csv.DictReader(io.StringIO(export.render(review, "csv")))}
    assert set(rows) == {ROW, DISKS}
    assert rows[ROW]["answers"] == f'\'{text.strip()},\n"quoted"'


def test_the_letter_has_the_open_questions_under_their_own_numbers(tmp_path):
    review = faulty_review(tmp_path)
    assert "no open questions" in export.render(review, "questions")
    decide(review, state_of(review, DISKS), "ask")
    decide(review, state_of(review, ROW), "ask", "Two or four?")
    add_note(review, state_of(review, ROW), "For reviewers.")
    decide(review, state_of(review, DISKS), "dismiss", "Settled.")
    letter = export.render(review, "questions")
    for expected in ("RA-2. 48 x 4", "| 48 | 4 | 96 | V", "Two or four?", A):
        assert expected in letter
    assert not re.search("RA-1|For reviewers|Settled", letter)
    assert max(map(len, letter.splitlines()[1:])) <= 76


def test_an_export_never_replaces_the_reviews_files(eventful, tmp_path):
    folder = eventful.path.parent
    (tmp_path / "link").symlink_to(eventful.path)
    os.link(eventful.log_path, tmp_path / "hard")
    earlier = write_report(tmp_path / "earlier.txt", *FAULTS)
    for target in (*folder.iterdir(), tmp_path / "link", tmp_path / "hard", earlier):
        before = target.read_bytes()
        with pytest.raises(SfsauditError, match="will not write over"):
            export.write(eventful, "html", target)
        assert target.read_bytes() == before


def test_an_export_replaces_no_other_report_or_log_but_any_export(eventful, tmp_path):
    other = write_report(tmp_path / "other.txt", case=OF_2014).read_bytes()
    log = eventful.log_path.read_bytes()
    target = tmp_path / "target.txt"
    for content in (other, other[:600], other.decode().encode("utf-16"), log, b"torn\n" + log):
        target.write_bytes(content)
        with pytest.raises(SfsauditError, match="will not write over"):
            export.write(eventful, "questions", target)
        assert target.read_bytes() == content
    for content in ("", "Some notes.", *(export.render(eventful, f) for f in export.FORMATS)):
        target.write_text(content)
        assert export.write(eventful, "markdown", target) == [target]


def test_the_page_sets_a_quote_apart_from_its_labels(eventful):
    text = " ".join(unescape(re.sub("<[^>]*>", "", export.render(eventful, "html"))).split())
    assert re.search("\\| 96 \\| V\u201d \\(\\w", text)


@pytest.mark.parametrize("format", ["markdown", "html"])
def test_a_resubmission_is_told_in_plain_words(tmp_path, format):
    review = faulty_review(tmp_path)
    decide(review, review.findings, "confirm")
    give_verdict(review, "hold")
    text = export.render(review_of(write_report(review.path, WORSE_ROW)), format)
    for expected in (
        "since then the report changed.",
        "in the previous revision, 48 x 4",
        "The previous revision has SHA-256",
        "Confirm that only the description was corrected.",
    ):
        assert expected in text


def test_a_failed_export_leaves_the_earlier_one(eventful, tmp_path, monkeypatch):
    def refuse(descriptor):
        raise OSError(28, "No space left on device")

    (target := tmp_path / "out.md").write_text("earlier")
    monkeypatch.setattr(os, "fsync", refuse)
    with pytest.raises(SfsauditError, match="No space"):
        export.write(eventful, "markdown", target)
    assert (list(tmp_path.iterdir()), target.read_text()) == ([target], "earlier")
