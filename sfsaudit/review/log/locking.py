"""Opens a log under its lock.

On an SMB share a lock is mandatory: reading or writing through any other descriptor fails, even
in the process that holds it. So readers take the lock too, and everyone uses the file given here.
"""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import FileIO
from pathlib import Path


def _for_appending(path: Path, mode: int) -> FileIO:
    return FileIO(path, "a+", opener=lambda name, flags: os.open(name, flags, mode))


if sys.platform == "win32":

    @contextmanager
    def for_reading(path: Path) -> Iterator[FileIO]:
        with FileIO(path) as file:
            yield file

    @contextmanager
    def for_writing(path: Path, mode: int) -> Iterator[FileIO]:
        from filelock import FileLock

        with FileLock(f"{path}.lock", timeout=60), _for_appending(path, mode) as file:
            yield file

else:
    import fcntl

    @contextmanager
    def for_reading(path: Path) -> Iterator[FileIO]:
        with FileIO(path) as file:
            with suppress(OSError):  # where nobody can lock, nobody is kept out
                fcntl.flock(file, fcntl.LOCK_SH)
            yield file

    @contextmanager
    def for_writing(path: Path, mode: int) -> Iterator[FileIO]:
        """Lock the log itself: no lock file is left to commit, and a killed holder lets go."""
        while True:
            with _for_appending(path, mode) as file:
                fcntl.flock(file, fcntl.LOCK_EX)
                if _is_still_at(path, file):
                    yield file
                    return

    def _is_still_at(path: Path, file: FileIO) -> bool:
        """Git replaces a file that it checks out, which leaves us holding the old one."""
        try:
            return os.path.samestat(path.stat(), os.fstat(file.fileno()))
        except FileNotFoundError:
            return False
