import re

import pytest

from sfsaudit.engine import load_settings
from sfsaudit.model.errors import SfsauditError
from tests.support.linting import house_rule, write

BOUND = 'kind = "bound"\nfigure = "nodes"\nmax = 4'
COMPARE = 'kind = "compare"\nleft = "fileset"\nrelation = "<"\nright = "memory"'


@pytest.mark.parametrize(
    ("text", "said"),
    [
        (house_rule('kind = "python"'), "check.kind: expected one of require, forbid, bound"),
        (house_rule(BOUND + '\nmodule = "os"'), 'check: unknown key "module"'),
        (house_rule(BOUND.replace("nodes", "node")), 'check.figure: "node" is unknown; did you'),
        (house_rule(BOUND.replace("max = 4", "")), "check.max: expected min, max or both"),
        (house_rule(BOUND + "\nmin = 5"), "check.min: expected at most 4"),
        (house_rule(BOUND.replace("4", "inf")), "check.max: expected a number"),
        (house_rule(BOUND.replace("nodes", "memory")), 'check.max: expected a size such as "64'),
        (house_rule(COMPARE.replace("memory", "nodes")), "check.right: expected a size like"),
        (house_rule(COMPARE + "\nfactor = 0"), "check.factor: expected a number above 0"),
        (house_rule('kind = "forbid"'), 'check: the key "phrases" is missing'),
        (house_rule('kind = "forbid"\nphrases = [" "]'), "check.phrases: expected text that is"),
        (house_rule('kind = "forbid"\nphrases = ["a"]\nsections = ["stable"]'), "stable_storage"),
        (house_rule(BOUND, severity="fatal"), "severity: expected one of error, warning, note"),
        (house_rule(BOUND, name="Bad Id"), "id: expected an id in lower case"),
        (house_rule(BOUND, name="curve.points"), 'id: "curve.points" is taken by a built-in rule'),
        (house_rule(BOUND, extra="[thresholds]"), "thresholds: a house rule has its figures in"),
        (house_rule("").replace("[check]", ""), "the table [check] is missing"),
        (house_rule(BOUND).replace("format = 1", "format = 2"), "needs a newer sfsaudit"),
    ],
)
def test_a_wrong_rule_names_file_key_and_expected_value(tmp_path, text, said):
    path = write(tmp_path / "rules/mine.toml", text)
    with pytest.raises(SfsauditError, match=f"^{re.escape(str(path))}: .*{re.escape(said)}"):
        load_settings(tmp_path, rules=[path.parent])


def test_a_folder_named_twice_loads_once_but_an_id_used_twice_is_refused(tmp_path):
    write(tmp_path / "sfsaudit.toml", 'rules = ["rules"]')
    folder = write(tmp_path / "rules/a.toml", house_rule(BOUND)).parent
    rule = load_settings(tmp_path, rules=[folder]).rules[-1]
    assert (rule.id, rule.checks) == ("house.rule", "The figure `nodes` is at most 4.")
    write(folder / "b.toml", house_rule(BOUND))
    with pytest.raises(SfsauditError, match=r"b\.toml: id: .* is taken by .*a\.toml"):
        load_settings(tmp_path)


def test_a_folder_without_rules_is_refused(tmp_path):
    with pytest.raises(SfsauditError, match="holds no house rule"):
        load_settings(tmp_path, rules=[tmp_path])
