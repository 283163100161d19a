"""What an output must never replace: the run's inputs, and whatever cannot be made again."""

import os
import re
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from sfsaudit.engine import Settings
from sfsaudit.engine.configuration.loading import CONFIG_FILES
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.read import limits, read_bytes
from sfsaudit.read.files.decoding import decode
from sfsaudit.read.likeness import is_our_output, is_sign_off, why_perhaps_report
from sfsaudit.review.paths import LOG_SUFFIX, PRIVATE_SUFFIX, log_path, private_path
from sfsaudit.saving.streams import descriptor_of

Inputs = Iterable[tuple[str, Path | None]]

_SIGN_OFF = "a sign-off"
_EVENT = r'^\W{0,8}\{"format": ?\d+, ?"id": ?"|"supersedes": ?\['
_SIGNATURE = "-----BEGIN SSH SIGNATURE-----"
# By their keys, since a file with a slip in it is no less worth keeping.
_BY_PATTERN = {
    "a private key": r"PRIVATE KEY(?: BLOCK)? ?-{4,}|^PuTTY-User-Key-File|^AGE-SECRET-KEY-",
    "a house rule": r"^[ \t]*(?:\[ *check *\]|check(?:\.\w+)? *=|id *= *[\"'][\w-]+\.)",
    "a configuration": r"^[ \t]*(?:\[ *(?:tool\.sfsaudit|severity|thresholds)\b"
    r"|\"?(?:format|select|ignore|fail-on|rules|exclude|severity|thresholds)\b[\w.\"-]*[ \t]*=)",
}


@dataclass(frozen=True)
class Target:
    """A file to write. `inputs` are the files that the run reads, each with what it is."""

    path: Path
    inputs: Inputs = ()
    is_sign_off: bool = False


def inputs_of(
    report: Path, settings: Settings, log: Path | None = None, summary: Path | None = None
) -> list[tuple[str, Path | None]]:
    shared = log_path(report, log)
    return [
        ("the report", report),
        ("the review log", shared),
        ("the file of private notes", private_path(shared)),
        ("the run summary", summary),
        ("the configuration", settings.source),
        *(("a house rule", path) for path in settings.rule_files),
    ]


def refuse_to_replace(target: Target) -> None:
    if what := _worth_of(target):
        raise SfsauditError(f"will not write over {target.path}: it is {what}")


def is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)


def _worth_of(target: Target) -> str:
    path = target.path
    if os.path.exists(path) and not os.path.isfile(path):
        return ""  # a device or a pipe holds nothing to lose
    for role, given in target.inputs:
        if given and is_same_file(given, path):
            return role
    if descriptor_of(path) is not None:
        return ""  # it is added to, not replaced
    names = {path.name, os.path.basename(os.path.realpath(path))}
    if any(name.endswith((LOG_SUFFIX, PRIVATE_SUFFIX)) for name in names):
        return "named like a review log"
    if not names.isdisjoint(CONFIG_FILES):
        return "named like a configuration"
    what = _kind_of_file(path) if os.path.isfile(path) else ""
    return "" if what == _SIGN_OFF and target.is_sign_off else what


def _kind_of_file(path: Path) -> str:
    try:
        with path.open("rb") as file:
            content = file.read(limits.REPORT_BYTES + 1)
    except OSError as error:
        return f"a file that cannot be looked into ({error.strerror})"
    return _kind_of(content, path.name) or ("" if os.access(path, os.W_OK) else "read-only")


def _kind_of(content: bytes, name: str) -> str:
    if not content.strip():
        return ""
    try:
        text = decode(content)
    except UnreadableError:
        text = ""
    if re.search(_EVENT, text, re.MULTILINE):
        return "a review log"
    if is_sign_off(text) or text.startswith(_SIGNATURE):
        return _SIGN_OFF
    # What we write quotes reports and notes, and could pass for any of the rest.
    if is_our_output(text):
        return "a report" * (_as_report(content, name) == "whole")
    for kind, pattern in _BY_PATTERN.items():
        if re.search(pattern, text, re.MULTILINE):
            return kind
    if state := _as_report(content, name):
        return "a report" + " that cannot be read" * (state == "unreadable")
    if not text:
        return "not text, so it may be a report or a key"
    return "perhaps a report" * bool(why_perhaps_report(content))


def _as_report(content: bytes, name: str) -> str:
    try:
        return "damaged" if read_bytes(content, name).problems else "whole"
    except UnreadableError as error:
        return "" if error.unrelated else "unreadable"
