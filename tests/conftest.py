"""Spare the tests the work that is no part of what they test."""

import gc
from dataclasses import replace
from functools import lru_cache

import pytest

from sfsaudit.batch import comparing
from sfsaudit.engine import run
from sfsaudit.review.audits import auditor
from sfsaudit.system.model import System


@lru_cache(maxsize=48)
def _aspects_of(report):
    return vars(System(report))


class _RememberedSystem(System):
    """Shares what it works out with the systems of equal reports, whatever their files' names."""

    __slots__ = ("report",)

    def __init__(self, report):
        self.__dict__ = _aspects_of(replace(report, source=replace(report.source, name="")))
        # Aspects know rows by identity, so the rows must be those of the first report.
        self.report = replace(vars(self)["report"], source=report.source)


def _remembered_audit(system, settings):
    audits = vars(system).setdefault("audits", [])
    known = next((audit for under, audit in audits if under == settings), None)
    if known is None:
        audits.append((settings, known := run.audit_system(system, settings)))
    return replace(known, report=system.report)


def pytest_collection_finish():
    """Collect garbage seldom; it would take a fifth of each audit."""
    gc.freeze()
    gc.set_threshold(2_000_000)


def pytest_sessionfinish():
    """pytest ends with several full collections, which would walk every remembered system."""
    gc.freeze()


@pytest.fixture(autouse=True)
def remembered_systems(request):
    """Tie out equal reports once, and in reviews, run the same rules on them once.

    A test that compares two runs, or patches a rule under a review, asks for `fresh_systems`.
    """
    with pytest.MonkeyPatch.context() as patch:
        if "fresh_systems" not in request.fixturenames:
            for module in (run, auditor, comparing):
                patch.setattr(module, "System", _RememberedSystem)
            patch.setattr(auditor, "audit_system", _remembered_audit)
        yield


@pytest.fixture
def fresh_systems():
    """Turn `remembered_systems` off."""
