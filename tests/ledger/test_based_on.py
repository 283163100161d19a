"""Text that is left over from an earlier report."""

import json

import pytest

from sfsaudit.review.opening import open_review
from tests.support.cases import OF_2008, OF_2014, OF_2020, report_text
from tests.support.reviews import A, run, validate, write_report

IN_ALL = (
    "Of the 384 GiB in",
    "The storage servers have 3072 GiB of memory in total. Of the 384 GiB in",
)
MORE_SERVERS = ('"384", "8", "V", "3072"', '"384", "16", "V", "6144"')


def based_on(folder, *edits, old=(), case=OF_2020):
    earlier = write_report(folder / "old" / "old.txt", *old, case=case)
    new = write_report(folder / "new.txt", *old, *edits, case=case)
    done = run("lint", new, "--based-on", earlier, "--format", "json", "--select", "based-on")
    validate(document := json.loads(done.stdout), "audit")
    return document["reports"][0]["findings"]


def revised_in_tables(text, old, new):
    return "\n".join(line.replace(old, new) if "\t" in line else line for line in text.split("\n"))


@pytest.mark.parametrize("layout", ["tabbed", "html", "flat"])
def test_a_version_that_left_the_tables_is_one_finding_with_both_sides(tmp_path, layout):
    old = write_report(tmp_path / "old.txt", case=OF_2020, layout=layout)
    new = tmp_path / "new.txt"
    new.write_text(revised_in_tables(report_text(OF_2020, layout="tabbed"), "4.2.3", "4.3.0"))
    report = json.loads(run("lint", new, "--based-on", old, "--format", "json").stdout)["reports"][
        0
    ]
    [finding] = [one for one in report["findings"] if one["severity"] != "note"]
    assert (finding["rule"], report["based_on"]) == ("based-on.stale", [str(old)])
    sides = {(one["label"], one["text"], bool(one["spans"])) for one in finding["evidence"]}
    assert sides == {
        ("carried over", "4.2.3", True),
        ("now", "4.3.0", True),
        ("before", "4.2.3", False),
    }


def test_a_total_that_did_not_double_with_its_nodes(tmp_path):
    findings = based_on(tmp_path, MORE_SERVERS, old=[IN_ALL])
    [finding] = [one for one in findings if one["evidence"][0]["text"] == "3072 GiB"]
    assert finding["working"].endswith("3072 GiB would have to read 6144 GiB")


def test_an_honest_sibling_raises_nothing(tmp_path):
    old = write_report(tmp_path / "old.txt", case=OF_2020, layout="tabbed")
    text = old.read_text()
    for before, after in (("4.2.3", "4.3.0"), ("VD-2240S", "VD-2260S"), ("200 GbE", "400 GbE")):
        assert before in text
        text = text.replace(before, after)
    (tmp_path / "new.txt").write_text(text)
    done = run("lint", tmp_path / "new.txt", "--based-on", old, "--select", "based-on.stale")
    assert "1 report: no findings" in done.stdout


def test_any_generation_may_be_the_basis(tmp_path):
    old, new = (write_report(tmp_path / f"{n}.txt", case=n) for n in (OF_2008, OF_2014))
    assert (
        "1 report: no findings"
        in run("lint", new, "--based-on", old, "--select", "based-on").stdout
    )


def test_one_model_with_other_properties_is_a_note(tmp_path):
    findings = based_on(tmp_path, ("2.66GHz quad-core", "2.93GHz quad-core"), case=OF_2008)
    [note] = [one for one in findings if one["rule"] == "based-on.differs"]
    assert note["severity"] == "note"
    assert "has 2.93GHz in Processing Elements, but had 2.66GHz in old.txt" in note["message"]


def test_of_a_folder_the_vendors_closest_is_chosen_and_named(tmp_path):
    new = write_report(tmp_path / "all" / "new.txt", IN_ALL, case=OF_2020)
    write_report(tmp_path / "all" / "close.html", case=OF_2020, layout="html")
    write_report(tmp_path / "all" / "other.txt", case=OF_2014)
    (tmp_path / "all" / "notes.txt").write_text("no report")
    told = run("lint", new, "--based-on", new.parent).stdout
    assert f"based on {new.parent / 'close.html'}\n" in told


def test_a_basis_that_is_no_report_is_refused_by_name(tmp_path):
    (tmp_path / "notes.txt").write_text("no report")
    new = write_report(tmp_path / "new.txt")
    assert "--based-on" in run("lint", new, "--based-on", tmp_path / "notes.txt", status=2).stderr


def test_a_review_remembers_its_basis_after_the_file_is_gone(tmp_path):
    old = write_report(tmp_path / "old.txt", IN_ALL, case=OF_2020)
    new = write_report(tmp_path / "new.txt", IN_ALL, MORE_SERVERS, case=OF_2020)
    first = open_review(new, reviewer=A, based_on=[old])
    old.unlink()
    assert open_review(new, reviewer=A).findings == first.findings
    assert "warning[based-on.stale]" in run("lint", new, status=1).stdout
    assert [base.source.name for base in first.report.bases] == ["old.txt"]


@pytest.mark.parametrize("successor", ["VD-2260S", "VD-2240S2"])
def test_a_model_is_left_over_though_its_successor_holds_its_name(tmp_path, successor):
    old = write_report(tmp_path / "old.txt", case=OF_2020, layout="tabbed")
    text = old.read_text().replace("Of the 384 GiB in", "The VD-2240S is quiet. Of the 384 GiB in")
    old.write_text(text)
    (new := tmp_path / "new.txt").write_text(revised_in_tables(text, "VD-2240S", successor))
    done = run("lint", new, "--based-on", old, "--select", "based-on.stale")
    assert f"from VD-2240S to {successor}" in " ".join(done.stdout.split())


@pytest.mark.parametrize(
    ("sentence", "cell", "before", "after"),
    [
        ("They are cabled to a 4900M switch.", "4900M switch", "4900M", "4948"),
        ("They are cabled to a 7050S-52.", "7050S-52 switch", "7050S-52", "7050S-64"),
        ("Their processors run at 2.4 GHz.", "2.4 GHz processors", "2.4 GHz", "2.5 GHz"),
    ],
)
def test_a_figure_is_left_over_however_little_it_changed(tmp_path, sentence, cell, before, after):
    old = write_report(tmp_path / "old.txt", case=OF_2020, layout="tabbed")
    text = old.read_text().replace("Of the 384 GiB in", f"{sentence} Of the 384 GiB in")
    old.write_text(text := revised_in_tables(text, "1 GbE, management", f"1 GbE, {cell}"))
    (new := tmp_path / "new.txt").write_text(revised_in_tables(text, before, after))
    done = run("lint", new, "--based-on", old, "--select", "based-on.stale")
    assert f"from {before} to {after}" in " ".join(done.stdout.split())
