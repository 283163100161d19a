"""Who is reviewing, and how their questions are numbered."""

import getpass
import os
import re
import subprocess
import unicodedata
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.text import printable
from sfsaudit.review.log.events import Event

LONGEST_NAME = 200


def reviewer_name(given: str | None = None, near: Path | None = None) -> str:
    """Return `given`, else SFSAUDIT_REVIEWER, else git's user near a path, else the login name."""
    folder = near.absolute().parent if near else Path.cwd()
    name = (
        _tidy(given or "")
        or _tidy(os.environ.get("SFSAUDIT_REVIEWER", ""))
        or _tidy(_git_user(folder))
        or _tidy(_login())
    )
    if not name:
        raise SfsauditError("cannot tell who is reviewing; give --reviewer NAME")
    if len(name) > LONGEST_NAME:
        raise SfsauditError(f"a reviewer's name may have {LONGEST_NAME} characters at most")
    return name


def initials(name: str) -> str:
    """Return `AB` for `A. Bee`, `a.bee@example.org` or `abee`, and `Q` for no letters at all."""
    person = re.sub(r"<[^>]*>|\([^)]*\)|@\S*|['\u2019]", "", name)
    words = re.findall(r"[^\W\d_]+", person) or re.findall(r"[^\W\d_]+", name) or ["Q"]
    letters = words[0][:2] if len(words) == 1 else "".join(word[0] for word in words)
    return (letters if len(letters) <= 3 else letters[:2] + letters[-1]).upper()


class QuestionNumbers:
    """A number is never given twice, even if its question was undone; asking again keeps it."""

    def __init__(self, reviewer: str, events: Iterable[Event]) -> None:
        self._prefix = initials(reviewer)
        self._last = 0
        self._mine: dict[str, str] = {}
        for event in events:
            if event.kind != "decision" or not (number := event.data["question"]):
                continue
            prefix, _, count = number.rpartition("-")
            if prefix == self._prefix and count.isdecimal():
                self._last = max(self._last, int(count))
            if event.reviewer == reviewer:
                self._mine.setdefault(event.data["finding"]["fingerprint"], number)

    def for_finding(self, lineage: Iterable[str]) -> str:
        """Return the number for a finding that has had these fingerprints."""
        if given := next((self._mine[one] for one in lineage if one in self._mine), None):
            return given
        self._last += 1
        return f"{self._prefix}-{self._last}"


def _tidy(name: str) -> str:
    # One person must be one string, whichever system composed their accents.
    return printable(unicodedata.normalize("NFC", " ".join(name.split())))


@cache
def _git_user(folder: Path) -> str:
    command = ["git", "config", "user.name"]
    try:
        done = subprocess.run(command, cwd=folder, capture_output=True, timeout=5, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return done.stdout.decode("utf-8", "replace")


def _login() -> str:
    try:
        return getpass.getuser()
    except (OSError, KeyError):
        return ""
