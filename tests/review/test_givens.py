"""What a reviewer tells the checks is kept in the review."""

from datetime import date

from sfsaudit.review.opening import open_review
from tests.support.cases import OF_2008, OF_2020, load_case
from tests.support.reviews import A, B, run, write_report


def test_the_publication_date_lets_availability_be_checked(tmp_path):
    path = write_report(tmp_path / "r.txt", case=OF_2020)
    assert open_review(path, reviewer=A).audit.check("dates.availability").status == "unchecked"
    assert "warning[dates.availability]" in run("lint", path, "--published", "2020-01-15").stdout
    assert not list(tmp_path.glob("*.jsonl"))
    open_review(path, reviewer=A, published=date(2020, 1, 15))
    assert open_review(path, reviewer=A).audit.check("dates.availability").status == "failed"
    assert open_review(path, reviewer=B).audit.check("dates.availability").status == "unchecked"
    run("status", path, "--published", "2030-01-15")
    assert open_review(path, reviewer=A).audit.check("dates.availability").status == "passed"
    assert "does not match the format" in run("lint", path, "--published", "May", status=2).stderr


def test_a_sentence_that_is_pointed_out_answers_a_question_while_it_stands(tmp_path):
    blocks = load_case(OF_2008)["blocks"]
    statement = blocks[blocks.index({"h1": "Stable Storage"}) + 2]["text"]
    terse = "Writes are acknowledged from NVRAM, which a battery keeps for 96 hours."
    hint = "It does not mind bad luck."
    path = write_report(tmp_path / "r.txt", (statement, f"{terse} {hint}"))
    assert "repeated" in [one.key for one in open_review(path, reviewer=A).unanswered]
    run("point", path, "repeated", "--quote", hint)
    assert "repeated" not in [one.key for one in open_review(path, reviewer=A).unanswered]
    assert "no open question" in run("point", path, "ups", "--quote", hint, status=2).stderr
    write_report(path, (statement, terse))
    assert "repeated" in [one.key for one in open_review(path, reviewer=A).unanswered]
