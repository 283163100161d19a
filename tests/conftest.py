"""Spare the tests the work that is no part of what they test."""

import gc
from dataclasses import replace
from functools import lru_cache

import pytest

from sfsaudit.system.model import System

_BUILDERS = ("engine.run", "review.audits.auditor", "batch.comparing")


@lru_cache(maxsize=48)
def _aspects_of(report):
    return vars(System(report))


class _RememberedSystem(System):
    """Shares what it works out with the systems of equal reports, whatever their files' names."""

    __slots__ = ("report",)

    def __init__(self, report):
        self.__dict__ = _aspects_of(replace(report, source=replace(report.source, name="")))
        self.report = report


def pytest_collection_finish():
    """Collect garbage as seldom as the command does; it would take a quarter of each audit."""
    gc.freeze()
    gc.set_threshold(100_000)


@pytest.fixture(autouse=True)
def remembered_systems(request):
    """Tie out equal reports once. Every audit still reads its file and runs its rules.

    A system depends on its report alone. A test that compares two runs asks for `fresh_systems`.
    """
    with pytest.MonkeyPatch.context() as patch:
        for module in () if "fresh_systems" in request.fixturenames else _BUILDERS:
            patch.setattr(f"sfsaudit.{module}.System", _RememberedSystem)
        yield


@pytest.fixture
def fresh_systems():
    """Turn `remembered_systems` off."""
