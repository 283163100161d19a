"""An append-only file of events. A write is on disk before it returns, or leaves no trace."""

import errno
import os
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext, suppress
from io import FileIO
from pathlib import Path

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.log import locking
from sfsaudit.review.log.events import (
    FORMAT,
    DamagedLineError,
    Event,
    NewerFormatError,
    decode,
    encode,
)
from sfsaudit.review.log.syncing import sync_file, sync_folder

LARGEST_LOG = 256 * 2**20
_OPENINGS = [b'{"format":%d,"id":"' % number for number in range(1, FORMAT + 1)]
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


class Log:
    """`events` and `damage` are as of the last `refresh`. A missing file is an empty log."""

    def __init__(self, path: Path, *, private: bool = False) -> None:
        self.path = path
        self.events: dict[str, Event] = {}
        self.damage: list[str] = []
        self._mode = 0o600 if private else 0o666
        self._stamp: Stamp = None
        self._decoded: dict[bytes, Event] = {}
        self._held: FileIO | None = None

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
            with nullcontext(self._held) if self._held else locking.for_reading(self.path) as file:
                file.seek(0)
                content = file.readall()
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
        """Keep other writers out, so that what is read now still holds at the append.

        Read no other log meanwhile: its writer may be waiting for this one.
        """
        try:
            with locking.for_writing(self.path, self._mode) as self._held:
                yield
        except OSError as error:
            hint = "; --log FILE keeps the log elsewhere" if error.errno in _NOT_WRITABLE else ""
            raise SaveError(
                f"not saved: cannot write {self.path}: {error.strerror or error}{hint}"
            ) from error
        finally:
            self._held = None

    def append(self, events: Iterable[Event]) -> None:
        """Write events and sync them. Call it inside `locked`."""
        if not (content := b"".join(map(encode, events))):
            return
        file = self._held
        assert file is not None
        size = file.seek(0, os.SEEK_END)
        file.seek(max(size - 1, 0))
        # After a torn line, start a fresh one.
        rest = memoryview(content if file.read(1) in (b"", b"\n") else b"\n" + content)
        try:
            while rest:
                rest = rest[file.write(rest) :]
            sync_file(file.fileno())
        except OSError:
            with suppress(OSError):
                file.truncate(size)
            raise
        if not size:
            sync_folder(self.path.parent)


def _is_torn_log(content: bytes) -> bool:
    stub = content.strip(b"\0\r\n")
    return any(opening in content or opening.startswith(stub) for opening in _OPENINGS)
