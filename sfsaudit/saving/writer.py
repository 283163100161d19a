"""Writes several outputs together: a failure leaves every file as it was."""

import os
import shutil
import stat
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import BinaryIO

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.log.syncing import sync_file, sync_folder
from sfsaudit.saving.guard import Target, refuse_to_replace
from sfsaudit.saving.streams import descriptor_of


@contextmanager
def saving(targets: Sequence[Target], *, make_folders: bool = False) -> Iterator[list[BinaryIO]]:
    """Yield a draft for each target. The drafts take their places if the block ends well."""
    for target in targets:
        refuse_to_replace(target)
    with ExitStack() as stack:
        outputs: list[_File | _Stream] = []
        for target in targets:
            with _blaming(target.path):
                outputs.append(_opened(target.path, stack, make_folders))
        yield [output.draft for output in outputs]
        for target, output in zip(targets, outputs, strict=True):
            refuse_to_replace(target)  # a long run leaves time for something else to appear
            with _blaming(target.path):
                output.complete()
        for target, output in zip(targets, outputs, strict=True):
            with _blaming(target.path):
                output.deliver()


class _File:
    """A regular file, drafted beside its place and then renamed."""

    def __init__(self, path: Path, stack: ExitStack) -> None:
        self._place = Path(os.path.realpath(path))
        self._name = self._place.with_name(f".sfsaudit-{os.urandom(4).hex()}.tmp")
        self.draft: BinaryIO = stack.enter_context(self._name.open("xb"))
        stack.callback(self._name.unlink, missing_ok=True)
        if self._place.exists():
            shutil.copymode(self._place, self._name)

    def complete(self) -> None:
        self.draft.flush()
        sync_file(self.draft.fileno())
        self.draft.close()

    def deliver(self) -> None:
        self._name.replace(self._place)
        sync_folder(self._place.parent)


class _Stream:
    """A device, pipe or redirected stream. It gets its output in one piece, after what we print."""

    def __init__(self, descriptor: int, stack: ExitStack) -> None:
        stack.callback(os.close, descriptor)
        self._descriptor = descriptor
        self.draft: BinaryIO = stack.enter_context(tempfile.TemporaryFile())  # noqa: SIM115

    def complete(self) -> None:
        self.draft.seek(0)

    def deliver(self) -> None:
        sys.stdout.flush()
        with open(self._descriptor, "wb", closefd=False) as stream:
            shutil.copyfileobj(self.draft, stream)


def _opened(path: Path, stack: ExitStack, make_folders: bool) -> _File | _Stream:
    # Opening /dev/stdout anew would start at the top of the file that it is redirected to.
    if (descriptor := descriptor_of(path)) is not None:
        return _Stream(os.dup(descriptor), stack)
    try:
        is_special = not stat.S_ISREG(path.stat().st_mode)
    except FileNotFoundError:
        is_special = False
    if is_special:
        return _Stream(os.open(path, os.O_WRONLY), stack)
    if make_folders:
        path.parent.mkdir(parents=True, exist_ok=True)
    return _File(path, stack)


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        raise SfsauditError(f"cannot write {path}: {error.strerror or error}") from error
