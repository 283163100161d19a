"""The files that `--output` names."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TextIO

from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.read import read_path


@contextmanager
def output_file(path: Path) -> Iterator[TextIO]:
    """Open a file that takes its place only when it is complete."""
    is_device = path.exists() and not path.is_file()
    target = path if is_device else path.resolve()
    draft = path if is_device else target.with_name(f".{target.name}.{os.getpid()}.part")
    if path.is_file():
        _refuse_precious(path)
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        stream = draft.open("w", encoding="utf-8", errors="backslashreplace", newline="\n")
    except OSError as error:
        raise SfsauditError(f"cannot write {path}: {error.strerror}") from error
    try:
        with stream:
            yield stream
        if not is_device:
            draft.replace(target)
    finally:
        if not is_device:
            draft.unlink(missing_ok=True)


def _refuse_precious(path: Path) -> None:
    if ".review." in path.resolve().name and path.resolve().suffix == ".jsonl":
        raise SfsauditError(f"will not write over the review log {path}")
    try:
        read_path(path)
    except UnreadableError:
        return
    raise SfsauditError(f"will not write over the report {path}")
