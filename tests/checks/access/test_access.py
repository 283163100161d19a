import pytest

from tests.support.auditing import audit_case, status_of
from tests.support.cases import OF_2008, OF_2014, OF_2020
from tests.support.edits import raised_by, raised_by_saying

STATEMENT = "Uniform Access Rule Compliance"
TARGETS = '"/vol/port,/vol/stbd"'


@pytest.mark.parametrize(
    ("name", "edit", "rule"),
    [
        (OF_2008, (TARGETS, '"/vol/port,/vol/stbd,/vol/bow"'), "access.filesystems"),
        (OF_2008, (TARGETS, '"/fs1../fs4"'), "access.filesystems"),
        (OF_2014, ("all 8 filesystems", "all 4 filesystems"), "access.filesystems"),
        (OF_2008, ("ran 64 processes", "ran 48 processes"), "access.processes"),
        (OF_2008, ("16 to a mount point", "20 to a mount point"), "access.processes"),
        (OF_2008, ('"1..12"', '"1..10"'), "access.generators"),
        (OF_2008, ("server, 24GB RAM", "server, 48GB RAM"), "access.generators"),
        (OF_2014, ("of the 16 load", "of the 12 load"), "access.generators"),
        (OF_2014, ("100 per load generator", "80 builds per load generator"), "access.generators"),
        (OF_2020, ("run 4 load generator", "run 3 load generator"), "access.generators"),
    ],
)
def test_one_edit_fails_one_rule(name, edit, rule):
    assert raised_by(name, edit) == {rule: "warning"}


@pytest.mark.parametrize(
    "statement",
    [
        "N/A",
        "Clients 1-6 mounted only /vol/port and clients 7-12 only /vol/stbd.",
        "Each client used its own file system.",
        "Half of the clients mounted /vol/port, and the other half mounted /vol/stbd.",
    ],
)
def test_a_missing_or_partitioned_statement(statement):
    assert raised_by_saying(OF_2008, statement, STATEMENT) == {"access.statement"}


@pytest.mark.parametrize(
    "statement",
    [
        "Each client mounts all file systems.",
        "No client was restricted to one file system.",
        "Each process on a client used only one file system, and all clients used both.",
        "Each client ran 32 processes against each file system.",
        "The 768 processes were spread over 4 mount points.",
    ],
)
def test_uniform_access_in_other_words_is_quiet(statement):
    assert raised_by_saying(OF_2008, statement, STATEMENT) == set()


def test_later_generations_may_give_each_client_its_own_share():
    assert (
        raised_by_saying(OF_2014, "Each client mounts only its own file system.", "Dataflow")
        == set()
    )
    assert raised_by_saying(OF_2014, "None.", "Dataflow") == {"access.statement"}


@pytest.mark.parametrize(
    "targets",
    [
        "a:/vol/port,b:/vol/port,a:/vol/stbd,b:/vol/stbd",
        "/fs1 ... /fs2",
        "see the notes",
        "/fs[1-2]",
    ],
)
def test_targets_by_address_or_abridged_are_quiet(targets):
    assert raised_by(OF_2008, (TARGETS, f'"{targets}"')) == {}


def test_processes_that_do_not_divide():
    result = audit_case(OF_2008, ('per LG", "64"', 'per LG", "63"'))
    assert "63 = 2 x 31 + 1" in [finding.working for finding in result.findings]


def test_ports_named_after_the_clients_are_no_count_of_clients():
    said = "The switch has 4 server, 8 load generator and 2 uplink ports."
    assert "access.generators" not in raised_by_saying(OF_2014, said)
    assert "access.generators" in raised_by_saying(OF_2014, "The test used 8 load generators.")


def test_all_of_the_load_generators_are_a_count_of_them():
    said = "All {} of the load generators were alike."
    assert raised_by_saying(OF_2014, said.format("twelve")) == {"access.generators"}
    assert raised_by_saying(OF_2014, said.format("sixteen")) == set()
    assert raised_by_saying(OF_2014, "Twelve of the load generators were newer.") == set()


def test_the_prime_client_may_be_counted_or_not():
    assert raised_by_saying(OF_2014, "The test used 17 clients.") == set()
    assert status_of(audit_case(OF_2014), "access.generators") == "passed"


def test_a_recovered_row_that_names_no_generators_leaves_the_targets_unchecked():
    result = audit_case("harder/hapairs-2008", layout="flat")
    assert not [finding for finding in result.findings if finding.rule == "access.filesystems"]
