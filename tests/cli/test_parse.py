import json
from importlib.resources import files

import jsonschema
import pytest
from click.testing import CliRunner

from sfsaudit.cli import main
from tests.support.cases import OF_2008, OF_2014, OF_2020, report_text

SCHEMA = json.loads(files("sfsaudit.schemas").joinpath("report.schema.json").read_text("utf-8"))


def parse(*arguments, text=None):
    return CliRunner().invoke(main, ["parse", *map(str, arguments)], input=text)


@pytest.mark.parametrize(
    ("name", "layout"), [(OF_2008, "flat"), (OF_2014, "html"), (OF_2020, "fixed")]
)
def test_the_json_follows_its_schema(name, layout):
    done = parse("-", text=report_text(name, layout=layout))
    assert done.exit_code == 0
    jsonschema.validate(json.loads(done.stdout), SCHEMA)


def test_cells_point_into_the_source_and_totals_stand_apart():
    text = report_text(OF_2014)
    sections = json.loads(parse("-", text=text).stdout)["sections"]
    table = next(section for section in sections if section["key"] == "memory")["blocks"][0]
    assert [row[-1]["text"] for row in table["rows"]] == ["1536", "64", "1536", "32"]
    (span,) = table["total"][-1]["spans"]
    assert text[span["start"] : span["end"]] == "3168"


def test_problems_and_the_summary(tmp_path):
    summary = tmp_path / "sfssum.txt"
    summary.write_text("160 80000.00 80003.1 0.3 9.5 4.5 5.0 300 SWBUILD\n")
    report = json.loads(parse("-", "--summary", summary, text=report_text(OF_2014)[:9000]).stdout)
    jsonschema.validate(report, SCHEMA)
    assert report["problems"][0]["kind"] == "cut-off"
    assert report["summary"]["points"][0]["ops"] == "80003.1"


def test_a_refusal_is_one_line(tmp_path):
    done = parse(tmp_path / "absent.txt")
    assert (done.exit_code, done.stdout) == (2, "")
    assert done.stderr.endswith("absent.txt: no such file\n")
