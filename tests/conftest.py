"""Spare the tests the work that is no part of what they test."""

import gc
from functools import lru_cache

import pytest

from sfsaudit.system.model import System

_BUILDERS = ("engine.run", "review.audits.auditor", "batch.comparing")
_remembered_system = lru_cache(maxsize=48)(System)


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
            patch.setattr(f"sfsaudit.{module}.System", _remembered_system)
        yield


@pytest.fixture
def fresh_systems():
    """Turn `remembered_systems` off."""
