import json
import tomllib

import pytest
from jsonschema import Draft202012Validator

from sfsaudit.engine import builtin_rules
from sfsaudit.engine.rulebook import TOPICS, checker_of
from sfsaudit.read.forms import FORMS
from sfsaudit.system.inventory.named import FIGURES
from tests.support.linting import ROOT, validated


@pytest.mark.parametrize("rule", builtin_rules(), ids=lambda rule: rule.id)
def test_each_built_in_rule_is_valid_explained_and_has_logic(rule):
    path = ROOT / "rules" / f"{rule.id.replace('.', '/')}.toml"
    document = validated(tomllib.loads(path.read_text("utf-8")), "rule")
    assert {"version", "checks", "why", "tolerance", "example", "fix", "clauses"} <= set(document)
    assert rule.topic in TOPICS
    assert callable(checker_of(rule))


def test_every_schema_is_one():
    paths = list(ROOT.glob("schemas/*.json"))
    assert paths
    for path in paths:
        Draft202012Validator.check_schema(json.loads(path.read_bytes()))


def test_the_rule_schema_names_every_figure_and_section():
    definitions = json.loads((ROOT / "schemas/rule.schema.json").read_bytes())["$defs"]
    assert set(definitions["figure"]["enum"]) == set(FIGURES)
    keys = {section.key for form in FORMS.values() for section in form.sections}
    assert set(definitions["sections"]["items"]["enum"]) == keys
