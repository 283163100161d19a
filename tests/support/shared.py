"""Material that may not be committed, in a `shared` folder beside the repository."""

import json
import os
from pathlib import Path

import pytest

SHARED = Path(__file__).resolve().parents[3] / "shared"
PUBLISHED = ("avere-2008", "emc-2008", "hp-2008", "e8-2014", "nutanix-2020")


def shared(relative):
    """Return a shared file's path. Without it the test skips, or fails where CI demands it."""
    path = SHARED / relative
    if not path.exists():
        reason = f"needs ../shared/{relative}, which is not ours to commit"
        if os.environ.get("SFSAUDIT_REQUIRE_SHARED"):
            pytest.fail(reason)
        pytest.skip(reason)
    return path


def published_path(name):
    return shared(f"reports/{name}.txt")


def published_case(name):
    return json.loads(shared(f"reports/cells/{name}.json").read_text("utf-8"))
