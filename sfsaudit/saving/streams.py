"""Paths that name something which is already open, such as /dev/stdout or a shell's `>(...)`."""

import os
from contextlib import suppress
from pathlib import Path

_MOST_LINKS = 40


def descriptor_named(path: Path) -> int | None:
    """Return the descriptor that a path leads to through /dev/fd or /proc/self/fd."""
    folders = {Path("/dev/fd"), Path(f"/proc/{os.getpid()}/fd")}
    with suppress(OSError, RuntimeError):
        for _ in range(_MOST_LINKS):
            folder = path.parent.resolve()
            if folder in folders and path.name.isdecimal():
                return int(path.name)
            path = folder / path.readlink()
    return None


def descriptor_of(path: Path) -> int | None:
    """As `descriptor_named`, or the standard stream that is redirected to this very file."""
    if (named := descriptor_named(path)) is not None:
        return named
    for descriptor in (1, 2):
        with suppress(OSError):
            if os.path.samestat(path.stat(), os.fstat(descriptor)):
                return descriptor
    return None
