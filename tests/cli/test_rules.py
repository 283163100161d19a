import json
import re

import pytest

from sfsaudit.engine import builtin_rules
from tests.support.linting import ROOT, run, validated

CONFIG = f"--config={ROOT / 'examples/house-rules/sfsaudit.toml'}"


def test_rules_lists_each_as_configured():
    listed = run("rules", CONFIG).stdout
    assert all(rule.id in listed for rule in builtin_rules())
    assert re.search(r"^disks.utilisation +off ", listed, re.MULTILINE)
    assert re.search(r"^house.fill +note +2008 +The fileset", listed, re.MULTILINE)
    assert "memory." not in run("rules", "curve").stdout


def test_rules_as_json():
    document = validated(json.loads(run("rules", CONFIG, "--format=json").stdout), "rules")
    assert {r["id"] for r in document["rules"]} - set(document["enabled"]) == {"disks.utilisation"}


@pytest.mark.parametrize(
    "part", ["Run rules 5.4", "Tolerance", "How to fix", 'max = "20 ms"', "Severity: error"]
)
def test_explain(part):
    assert part in run("explain", "curve.latency-limit").stdout


def test_explain_suggests():
    done = run("explain", "curve.headlines")
    assert (done.exit_code, done.stdout) == (2, "")
    assert 'did you mean "curve.headline"?' in done.stderr
