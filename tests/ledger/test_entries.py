"""What the ledger makes of figures whose answer is known."""

import pickle
import re

import pytest

from sfsaudit import api
from sfsaudit.system.model import MOST_FIGURES
from sfsaudit.system.observing.observations import named
from tests.support import figures
from tests.support.auditing import audit_case, audit_text
from tests.support.cases import OF_2008, OF_2014, OF_2020, report_text
from tests.support.layouts import LAYOUTS

TEXT = report_text(OF_2020, layout="tabbed")


def entry_at(phrase, wrong=None, text=TEXT):
    """Return the entry of the figure in braces, once it is changed to `wrong` if that is given."""
    before, rest = phrase.split("{")
    figure, after = rest.split("}")
    start, new = text.index(before + figure + after) + len(before), wrong or figure
    ledger = audit_text(text[:start] + new + text[start + len(figure) :]).ledger
    (entry,) = figures.entries_at(ledger, start, start + len(new))
    return entry


TIES = [
    ("server contains {12} data SSDs", "24", "96 drives / 8 servers = 12"),
    ("server thus has {48} cores", "64", "16 CPUs x 24 cores / 8 servers = 48"),
    ("load generator VM {40} vCPUs", "20", "/ 24 VMs = 40"),
    ("Of the {384} GiB in a storage server", "512", " gives 384 GiB"),
    ("64 x {200} GbE, data network", "100", "Switches - Physical gives 200 GbE"),
    ("groups of {8} SSDs", "10", "96 SSDs / 12 groups = 8"),
    ("defaults of SkeinFS {4.2.3} are", "4.2.1", "gives 4.2.3"),
    ("Main memory of storage server {VD-2240S}", "VD-2420S", "gives VD-2240S"),
    ("\t{61147}", "16147", "84.9 KB an operation"),
]


@pytest.mark.parametrize(("phrase", "wrong", "working"), TIES)
def test_a_figure_is_tied_with_its_working_until_it_changes(phrase, wrong, working):
    entry = entry_at(phrase)
    assert entry.status == "tied"
    assert working in entry.working
    assert entry.sources
    assert not {source.spans for source in entry.sources} & {entry.spans}
    assert entry_at(phrase, wrong).status in ("open", "conflict")


def test_a_conflict_names_its_finding_and_the_place_that_differs():
    entry = entry_at("64 x {200} GbE, data network", "100")
    assert (entry.status, entry.rule) == ("conflict", "network.stated")
    assert entry.finding
    assert "200 GbE" in {source.focus.text for source in entry.sources}


@pytest.mark.parametrize(
    ("phrase", "wrong"), [("\t{61147}", "66147"), ("\t{720057}", "702057"), ("\n{720}\t", "730")]
)
def test_a_slip_in_a_load_point_that_the_rules_allow_is_open(phrase, wrong):
    assert entry_at(phrase).status == "tied"
    assert entry_at(phrase, wrong).status == "open"


def test_a_short_version_does_not_bear_out_a_longer_one():
    assert entry_at("defaults of SkeinFS {4.2.3} are", "4.2").status != "conflict"
    assert entry_at("defaults of SkeinFS {4.2.3} are", "4.2.3.7").status != "tied"


@pytest.mark.parametrize("phrase", ["roughly {8 TB}", "{one} 21+2 RAID group", "in {one} pass"])
def test_a_figure_that_fits_by_chance_is_open(phrase):
    assert entry_at(phrase, text=report_text(OF_2014, layout="tabbed")).status == "open"


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("harder/lustrelike-2014", "192 GiB RAM, {1x} ConnectX-5 EDR"),
        ("harder/engines-2008", "If {one} engine is crashed"),
        (OF_2014, "{dual}-pathed to both nodes"),
    ],
)
def test_a_one_or_two_is_not_tied_to_another_thing_nor_offered_it(name, phrase):
    entry = entry_at(phrase, text=report_text(name, layout="tabbed"))
    assert entry.status == "open"
    assert [offer.working for offer in entry.offers if offer.fits] == []


def test_order_codes_that_end_alike_do_not_tie_each_other():
    edits = ('"XA-604"', '"A2068-R5"'), ('"XN-102"', '"A1119-R5"')
    entries = audit_case(OF_2008, *edits, layout="tabbed").ledger.entries
    assert [entry.status for entry in entries if entry.text == "R5"] == ["aside", "aside"]


def test_a_row_of_no_known_kind_is_called_an_item():
    ledger = audit_case("harder/gcpscale-2020", layout="tabbed").ledger
    workings = [one.working for entry in ledger.entries for one in (entry, *entry.offers)]
    assert [one for one in workings if re.search(r"\d{12}", one)] == []
    assert named(2, f"~{id(ledger)}") == "2 items"


def test_a_figure_that_nothing_bears_out_is_open():
    assert entry_at("only some {20} ms").status == "open"


def test_a_figure_past_any_real_one_is_open():
    assert entry_at("server thus has {48} cores", "9" * 400).status != "tied"
    assert entry_at("only some {20} ms", "9" * 400).status == "open"


def test_an_item_number_is_aside_with_the_reason():
    entry = entry_at("\n{1}\t8\t")
    assert (entry.status, entry.working) == ("aside", "it numbers a thing, and counts none")


def test_every_cell_of_a_wrong_sum_is_in_conflict():
    result = audit_case(OF_2020, ('"384", "8"', '"192", "8"'))
    conflicts = [entry.text for entry in result.ledger.entries if entry.status == "conflict"]
    assert {"192", "8", "3072"} <= set(conflicts)


@pytest.mark.parametrize("case", [OF_2008, OF_2014, OF_2020])
def test_a_consistent_report_has_no_conflict_and_every_tie_shows_its_working(case):
    ledger = audit_case(case).ledger
    assert not ledger.totals["conflict"]
    assert {"tied", "open"} <= {entry.status for entry in ledger.entries}
    assert all(entry.working for entry in ledger.entries if entry.status != "open")


def test_a_table_that_may_have_lost_a_row_ties_nothing():
    damaged = TEXT.replace("VD-2240C\t768\t", "VD-2240C\t768\t7\t")
    assert damaged != TEXT
    entries = audit_text(damaged).ledger.entries
    resting = [one for one in entries if any("Memory - Physical" in s.section for s in one.sources)]
    assert {one.status for one in resting} == {"open"}
    assert any("may have been lost or misread" in one.working for one in entries)


@pytest.mark.parametrize("layout", LAYOUTS)
def test_ids_are_distinct_and_survive_another_layout(layout):
    def ids(result):
        kept = (e for e in result.ledger.entries if e.place.section != "Performance")
        return [entry.id for entry in kept]

    ours, theirs = ids(audit_text(TEXT)), ids(audit_case(OF_2020, layout=layout))
    assert len(set(theirs)) == len(theirs)
    assert len(set(ours) & set(theirs)) >= 0.97 * len(ours)


def test_an_id_changes_with_its_figure_and_not_with_an_edit_elsewhere():
    phrase = "server contains {12} data SSDs"
    elsewhere = TEXT.replace("only some 20 ms", "merely 30 ms or so")
    assert entry_at(phrase).id == entry_at(phrase, text=elsewhere).id != entry_at(phrase, "24").id


def test_past_the_limit_figures_are_open_and_say_why():
    crowded = TEXT.replace(
        "only some 20 ms", "only some 20 ms. " + "It has 9 processors. " * MOST_FIGURES
    )
    entry = entry_at("server contains {12} data SSDs", text=crowded)
    assert entry.status == "open"
    assert "figures" in entry.working


@pytest.mark.usefixtures("fresh_systems")
def test_the_api_gives_the_ledger_of_a_report_or_an_audit():
    report = api.read_bytes(TEXT.encode(), "report.txt")
    ledger = api.ledger(report)
    assert ledger == api.audit(report).ledger
    assert ledger == pickle.loads(pickle.dumps(ledger))
    assert str(ledger) == "{tied} tied, 0 in conflict, {open} open".format_map(ledger.totals)
