import re

import pytest

from sfsaudit.engine import Settings, load_settings
from sfsaudit.model.errors import SfsauditError
from tests.support.auditing import audit_case, audit_text, findings_of
from tests.support.cases import OF_2008, OF_2014, report_text
from tests.support.linting import ERROR, ROOT, write


@pytest.fixture
def load(tmp_path):
    def load(text, **flags):
        write(tmp_path / "sfsaudit.toml", text)
        return load_settings(tmp_path / "report.txt", **flags)

    return load


def ids(settings):
    return {rule.id for rule in settings.rules}


def test_without_a_file_all_rules_run(tmp_path):
    assert load_settings(tmp_path) == Settings()


def test_the_committed_sample_loads():
    settings = load_settings(ROOT / "examples/house-rules")
    assert settings.fail_on == "warning"
    assert {"house.fill", "house.unreleased"} <= ids(settings)
    assert "disks.utilisation" not in ids(settings)


def test_the_nearest_file_wins_and_config_beats_it(tmp_path):
    outer = write(tmp_path / "sfsaudit.toml", 'fail-on = "note"\nignore = ["memory"]')
    write(tmp_path / "a/pyproject.toml", '[tool.sfsaudit]\nfail-on = "warning"')
    write(tmp_path / "a/b/pyproject.toml", '[project]\ndependencies = ["sfsaudit"]')
    write(tmp_path / "a/b/c/pyproject.toml", "another tool's broken file")
    report = tmp_path / "a/b/c/report.txt"
    nearest = load_settings(report)
    assert (nearest.fail_on, nearest.dropped) == ("warning", ())
    assert load_settings(report, config=outer).fail_on == "note"
    assert load_settings(report, config=outer, fail_on="error").fail_on == "error"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_from_windows_loads(load, encoding):
    assert load('# caf\xe9\r\nfail-on = "note"\r\n'.encode(encoding)).fail_on == "note"


def test_an_id_outweighs_a_topic(load):
    settings = load('select = ["memory", "disks.total"]\nignore = ["disks", "memory.stated"]')
    assert ids(settings) == {"memory.row-total", "memory.grand-total", "disks.total"}


def test_flags_stand_above_the_file(load):
    text = 'select = ["memory.stated", "disks.total"]\nignore = ["curve.points"]'
    assert ids(load(text, select=["curve.points"])) == {"curve.points"}
    assert ids(load(text, ignore=["memory"])) == {"disks.total"}


def test_selecting_never_hides_damage_but_ignoring_can(load):
    cut = report_text(OF_2008)[:5000]
    assert findings_of(audit_text(cut, settings=load('select = ["cpu"]')), "form.missing-section")
    assert not findings_of(audit_text(cut, settings=load('ignore = ["form"]')), "form")
    assert not audit_case(OF_2008, settings=load('select = ["cpu"]')).check("form.unreadable")


@pytest.mark.parametrize("key", ['"memory.grand-total"', "memory.grand-total", "memory"])
def test_a_lowered_severity_applies_and_is_told(load, key, tmp_path):
    result = audit_case(OF_2008, ERROR, settings=load(f'[severity]\n{key} = "note"'))
    assert [finding.severity for finding in findings_of(result, "memory")] == ["note"]
    assert (
        f"{tmp_path}/sfsaudit.toml lowers memory.grand-total from error to note" in result.silenced
    )


def test_thresholds_reach_coded_and_declared_rules(load, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    settings = load(
        '[thresholds.curve.points]\nleast_points = 12\n[thresholds."curve.latency-limit"]\nmax = 4'
    )
    assert findings_of(audit_case(OF_2014, settings=settings), "curve.points")
    assert findings_of(audit_case(OF_2008, settings=settings), "curve.latency-limit")
    assert "sfsaudit.toml sets least_points of curve.points to 12" in settings.silenced


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('fail_on = "note"', 'unknown key "fail_on"; did you mean "fail-on"?'),
        ('fail-on = "warn"', 'fail-on: expected one of error, warning, note, not "warn"; did you'),
        ('ignore = "memory"', 'ignore: expected a list, not "memory"'),
        ('ignore = ["memory.statd"]', 'did you mean "memory.stated"?'),
        ('select = ["row-total"]', 'did you mean "memory.row-total"?'),
        ('select = ["zzz"]', "`sfsaudit rules` lists them"),
        ('select = ["cpu"]\nignore = ["cpu"]', "no rule is left to run"),
        ('[severity]\n"names.modle" = "note"', 'did you mean "names.model"?'),
        ('[thresholds."curve.points"]\nleast_point = 9', 'did you mean "least_points"?'),
        ('[thresholds."curve.points"]\nleast_points = "9"', "expected a number, 0 or more"),
        ('[thresholds."curve.points"]\nleast_points = nan', "expected a number, 0 or more"),
        ("[thresholds.curve]\nleast_points = 9", "expected a table of thresholds"),
        ("[thresholds]\ncurve = {}\nx = 1", "expected a table of thresholds"),
        ('[thresholds."curve.latency-limit"]\nmax = "9 GB"', 'expected a time such as "20 ms"'),
        ('rules = ["nowhere"]', "no such folder of house rules"),
        ('exclude = ["!"]', "exclude: "),
        ("format = 2", "format 2 needs a newer sfsaudit"),
        ("select = [", "not valid TOML"),
        (b"# \xe9\xe9\xe9\xe9", "not UTF-8"),
    ],
)
def test_a_mistake_is_named(load, text, said):
    with pytest.raises(SfsauditError, match=re.escape(said)):
        load(text)
