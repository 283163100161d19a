"""What conftest.py remembers makes no difference to an audit."""

import pytest

from sfsaudit.engine import Settings, audit
from sfsaudit.engine.run import audit_system
from sfsaudit.read import read_bytes
from sfsaudit.system.model import System
from tests.support.auditing import audit_report
from tests.support.cases import OF_2008, OF_2020, report_text


@pytest.mark.parametrize("name", [OF_2008, OF_2020])
def test_a_system_that_another_file_began_gives_the_audit_of_a_fresh_one(name):
    content = f"{report_text(name)}\n\n\n".encode()  # which no other test has audited
    audit_report(read_bytes(content, "first.txt"), only="stable.retention")
    report = read_bytes(content, "second.txt")
    remembered, fresh = audit(report), audit_system(System(report), Settings())
    assert (remembered.report, remembered.findings) == (report, fresh.findings)
    assert remembered.ledger == fresh.ledger
    assert [one.detail for one in remembered.checks] == [one.detail for one in fresh.checks]
