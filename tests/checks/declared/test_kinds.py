import pytest

from sfsaudit.api import figures, read_bytes
from sfsaudit.checks.declared.figures import dimension_of
from sfsaudit.engine import load_settings
from sfsaudit.system.inventory.named import FIGURES
from tests.support.auditing import audit_text
from tests.support.cases import OF_2008, OF_2014, report_text
from tests.support.linting import house_rule, write

REPORT = report_text(OF_2008)


@pytest.fixture
def declared(tmp_path):
    """Audit a text with one house rule, given by its kind and terms."""

    def declared(kind, terms, text=REPORT):
        rule = house_rule(f'kind = "{kind}"\n{terms}', severity="error")
        settings = load_settings(tmp_path, rules=[write(tmp_path / "rule.toml", rule)])
        return audit_text(text, settings=settings, only="house")

    return declared


def comparing(left, relation, right, factor=1):
    return f'left = "{left}"\nrelation = "{relation}"\nright = "{right}"\nfactor = {factor}'


@pytest.mark.parametrize(
    ("kind", "terms", "status"),
    [
        ("bound", 'figure = "result"\nmin = 96184\nmax = 96184', "passed"),
        ("bound", 'figure = "result"\nmin = 96185', "failed"),
        ("bound", 'figure = "response_time"\nmax = 1.336', "passed"),  # 1.34 is rounded
        ("bound", 'figure = "response_time"\nmax = "1.33 ms"', "failed"),
        ("bound", 'figure = "memory"\nmin = "1 TiB"\nmax = "2 TB"', "passed"),
        ("bound", 'figure = "memory"\nmax = "1TiB"', "failed"),
        ("compare", comparing("fileset", "<=", "exported_capacity"), "passed"),
        ("compare", comparing("fileset", ">=", "exported_capacity", 0.5), "failed"),
        ("compare", comparing("result", "==", "peak_ops"), "passed"),
        ("compare", comparing("result", "<", "peak_ops"), "failed"),
        ("compare", comparing("result", ">", "peak_ops"), "failed"),
        ("require", 'phrases = ["EVERY  client mounted", "round-robin"]', "passed"),
        ("require", 'phrases = ["round-robin", "audited"]', "failed"),
        ("require", 'phrases = ["round-robin", "audited"]\nmatch = "any"', "passed"),
        ("require", 'phrases = ["round-robin"]\nsections = ["memory"]', "failed"),
        ("require", 'phrases = ["round-robin"]\nsections = ["dataflow"]', "not-applicable"),
        ("forbid", 'phrases = ["cron daemon"]', "failed"),
        ("forbid", 'phrases = ["both filesystems. A filesystem"]', "failed"),
        ("forbid", 'phrases = ["controller module"]\nsections = ["bom"]', "failed"),
        ("forbid", 'phrases = ["daemo", "cr.n", ".*"]', "passed"),
    ],
)
def test_each_kind_holds_and_fails(declared, kind, terms, status):
    assert declared(kind, terms).checks[0].status == status


def test_an_unknown_figure_is_unchecked(declared):
    text = report_text(OF_2014)
    for kind, terms in [
        ("bound", 'figure = "fileset"\nmin = "1 GB"'),
        ("compare", comparing("memory", "<", "fileset")),
    ]:
        (check,) = declared(kind, terms, text).checks
        assert (check.status, check.detail) == ("unchecked", "the report gives no fileset")


@pytest.mark.parametrize("kind", ["require", "forbid"])
def test_a_lost_section_neither_passes_nor_fails(declared, kind):
    terms = 'phrases = ["round-robin"]\nsections = ["uniform_access"]'
    assert declared(kind, terms, REPORT[:5000]).checks[0].status == "unchecked"


def test_a_worked_out_figure_makes_no_error(declared):
    assert declared("bound", 'figure = "data_drives"\nmax = 1').findings[0].severity == "warning"


def test_a_forbidden_phrase_is_marked_alike_in_every_layout(declared):
    fingerprints = set()
    for layout in ("fixed", "flat", "html"):
        text = report_text(OF_2008, layout=layout)
        (finding,) = declared("forbid", 'phrases = ["Cron Daemon"]', text).findings
        spans = finding.evidence[0].spans
        assert " ".join(text[start:end] for start, end in spans).split() == ["cron", "daemon"]
        fingerprints.add(finding.fingerprint)
    assert len(fingerprints) == 1


def test_each_figure_has_the_dimension_that_its_name_promises():
    found = figures(read_bytes(REPORT.encode(), "report.txt"))
    assert {n: q.dimension for n, q in found.items()} == {n: dimension_of(n) for n in FIGURES}
