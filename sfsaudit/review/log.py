"""An append-only file of events. A write is on disk before it returns, or leaves no trace."""

import errno
import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.events import (
    FORMAT,
    DamagedLineError,
    Event,
    NewerFormatError,
    decode,
    encode,
)

LARGEST_LOG = 256 * 2**20
OPENING = b'{"format":1,"id":"'
_NOT_WRITABLE = (errno.EACCES, errno.EPERM, errno.EROFS)

Stamp = tuple[int, int, int] | None


class SaveError(SfsauditError):
    """Nothing was recorded. The same action can be tried again."""


def stamp_of(path: Path) -> Stamp:
    """Return what changes when a file does, or None if there is no such file."""
    try:
        status = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise SfsauditError(f"cannot read {path}: {error.strerror}") from error
    return status.st_ino, status.st_size, status.st_mtime_ns


def sync_folder(folder: Path) -> None:
    """Make a new name durable, where the system lets a folder be synced."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


class Log:
    """`events` and `damage` are as of the last `refresh`. A missing file is an empty log."""

    def __init__(self, path: Path, *, private: bool = False) -> None:
        self.path = path
        self.events: dict[str, Event] = {}
        self.damage: list[str] = []
        self._mode = 0o600 if private else 0o666
        self._stamp: Stamp = None
        self._decoded: dict[bytes, Event] = {}

    def is_behind(self) -> bool:
        return stamp_of(self.path) != self._stamp

    def refresh(self) -> bool:
        """Read the file if it changed, and tell whether it did."""
        stamp = stamp_of(self.path)
        if stamp == self._stamp:
            return False
        self._parse(self._read(stamp[1]) if stamp else b"")
        self._stamp = stamp
        return True

    def _read(self, size: int) -> bytes:
        if not self.path.is_file():
            raise SfsauditError(f"the review log {self.path} is not a file")
        if size > LARGEST_LOG:
            raise SfsauditError(f"{self.path} is over {LARGEST_LOG >> 20} MiB: no review log is")
        try:
            content = self.path.read_bytes()
        except OSError as error:
            raise SfsauditError(f"cannot read {self.path}: {error.strerror}") from error
        if content[:2] in (b"\xff\xfe", b"\xfe\xff"):
            raise SfsauditError(f"{self.path} was saved as UTF-16; a review log must be UTF-8")
        return content

    def _parse(self, content: bytes) -> None:
        events, damage = {}, []
        for number, line in enumerate(content.splitlines(), 1):
            if not (line := line.strip(b"\0 \t")):
                continue
            try:
                event = self._decoded.get(line) or self._decoded.setdefault(line, decode(line))
            except DamagedLineError as error:
                damage.append(f"{self.path.name}, line {number}, was skipped: {error}")
            except NewerFormatError as error:
                raise SfsauditError(
                    f"{self.path} is of format {error}, newer than this sfsaudit reads "
                    f"({FORMAT}); it was left untouched. Upgrade sfsaudit"
                ) from None
            else:
                events[event.id] = event
        if damage and not events and not _is_torn_log(content):
            raise SfsauditError(f"{self.path} is not a review log; it was left untouched")
        self.events, self.damage = events, damage

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keep other writers out, so that what is read now still holds at the append."""
        try:
            with _exclusive(self.path, self._mode):
                yield
        except OSError as error:
            hint = "; --log FILE keeps the log elsewhere" if error.errno in _NOT_WRITABLE else ""
            raise SaveError(
                f"not saved: cannot write {self.path}: {error.strerror or error}{hint}"
            ) from error

    def append(self, events: Iterable[Event]) -> None:
        """Write events and sync them. Call it inside `locked`."""
        if not (content := b"".join(map(encode, events))):
            return
        with self.path.open("a+b", buffering=0) as file:
            size = file.seek(0, os.SEEK_END)
            file.seek(max(size - 1, 0))
            # After a torn line, start a fresh one.
            rest = memoryview(content if file.read(1) in (b"", b"\n") else b"\n" + content)
            try:
                while rest:
                    rest = rest[file.write(rest) :]
                os.fsync(file.fileno())
            except OSError:
                with suppress(OSError):
                    file.truncate(size)
                raise
        if not size:
            sync_folder(self.path.parent)


def _is_torn_log(content: bytes) -> bool:
    return OPENING in content or OPENING.startswith(content.strip(b"\0\r\n"))


if sys.platform == "win32":

    @contextmanager
    def _exclusive(path: Path, mode: int) -> Iterator[None]:
        from filelock import FileLock

        with FileLock(f"{path}.lock", timeout=60):
            path.touch(mode)
            yield

else:
    import fcntl

    @contextmanager
    def _exclusive(path: Path, mode: int) -> Iterator[None]:
        """Lock the log itself: no lock file is left to commit, and a killed holder lets go."""
        while True:
            descriptor = os.open(path, os.O_RDWR | os.O_CREAT, mode)
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX)
                # git replaces a file that it checks out, which leaves us holding the old one.
                if (stamp := stamp_of(path)) and stamp[0] == os.fstat(descriptor).st_ino:
                    yield
                    return
            finally:
                os.close(descriptor)
