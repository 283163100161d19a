"""Writes exports so that a failure leaves what was there, and never over a report or a log."""

import os
import re
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.read import read_bytes
from sfsaudit.review import Review
from sfsaudit.review.log import LARGEST_LOG, sync_folder
from sfsaudit.review.paths import LOG_SUFFIX, PRIVATE_SUFFIX, private_path

_EVENT = re.compile(rb'\{"format":\d+,"id":"')
_EXPORT = re.compile(
    rb'sfsaudit review record|\ASubject: Questions on|urn:sfsaudit:signoff|\A"fingerprint","rule"'
)


def refuse_to_overwrite(target: Path, review: Review, key: Path | None) -> None:
    if what := _role(target, review, key):
        raise SfsauditError(f"{target} is {what}; export to another file")


def write_atomically(files: Mapping[Path, bytes]) -> None:
    """Write each file under another name first, and rename none until all are on disk."""
    staged: dict[Path, Path] = {}
    try:
        for path, content in files.items():
            if path.exists() and not path.is_file():
                path.write_bytes(content)  # a pipe or a device cannot be renamed over
                continue
            real = path.resolve()
            staged[real] = real.with_name(f".sfsaudit-{secrets.token_hex(4)}.tmp")
            with staged[real].open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if real.exists():
                shutil.copymode(real, staged[real])
        for path, temporary in staged.items():
            temporary.replace(path)
            sync_folder(path.parent)
    except OSError as error:
        raise SfsauditError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        for temporary in staged.values():
            with suppress(OSError):
                temporary.unlink()


def _role(target: Path, review: Review, key: Path | None) -> str:
    inputs = {
        "the report": review.path,
        "the review log": review.log_path,
        "the file of private notes": private_path(review.log_path),
        "the run summary": review.summary,
        "the configuration": review.settings.source,
        "the signing key": key,
    }
    if role := next((role for role, path in inputs.items() if path and _same(path, target)), ""):
        return role
    if target.name.endswith((LOG_SUFFIX, PRIVATE_SUFFIX)):
        return "named like a review log"
    with suppress(OSError):
        if target.is_file() and target.stat().st_size <= LARGEST_LOG:
            return _kind_of(target.read_bytes(), target.name)
    return ""


def _kind_of(content: bytes, name: str) -> str:
    """An export quotes a report, and could pass for a damaged one."""
    if not content.strip() or _EXPORT.search(content[:1024]):
        return ""
    if _EVENT.search(content):
        return "a review log"
    try:
        read_bytes(content, name)
    except UnreadableError as error:
        return "" if error.unrelated else "perhaps a report, though it cannot be read"
    return "a report"


def _same(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:
        return os.path.realpath(one) == os.path.realpath(other)
