"""Paths to the files that may be reports, each with its settings."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

from sfsaudit.engine.configuration.loading import load_settings, nearest_config
from sfsaudit.engine.configuration.settings import Settings, shown_path
from sfsaudit.read.likeness import start_of, why_perhaps_report

# A walk opens every other file, and goes by its content.
_NO_REPORTS = re.compile(
    r"(?i)\.(?:c|cfg|css|csv|gif|ini|jpe?g|js|jsonl?|lock|png|pub|pyc?|rst|sarif|sh|sig|so|svg"
    r"|toml|ya?ml)"
)
_REPORT_SUFFIXES = (".txt", ".html", ".htm", ".zip", ".mht", ".mhtml")
_NO_REPORT_FOLDERS = ("node_modules", "__pycache__", ".egg-info", ".dist-info")
_HISTORIES = (".git", ".hg", ".svn", ".jj")
_BLANK = 64  # bytes; an editor's empty file may hold a line end or two


@dataclass(frozen=True)
class Candidate:
    """`walked`: nobody named this file, so it is passed over if it proves to be unrelated."""

    path: Path
    settings: Settings
    walked: bool


@dataclass(frozen=True)
class PassedOver:
    """A file that is not checked, though it is or could be a report."""

    path: str
    reason: str


class Walk:
    """The candidates under some paths, in a fixed order and each once.

    `load` gives the settings near a path. `lenient` treats named files as if found in a folder.
    `passed_over` counts the other files; `doubts` names those that could be reports.
    """

    def __init__(
        self,
        paths: Iterable[Path],
        load: Callable[[Path], Settings] = load_settings,
        *,
        config: Path | None = None,
        isolated: bool = False,
        lenient: bool = False,
    ) -> None:
        self.passed_over = 0
        self.doubts: list[PassedOver] = []
        self._load, self._searches = load, not (config or isolated)
        self._by_folder: dict[Path, Settings] = {}
        self._by_source: dict[Path | None, Settings] = {}
        self._entered: set[str] = set()
        found: dict[str, Candidate] = {}
        for path in paths:
            is_folder = os.path.isdir(path)
            for candidate in self._under(path) if is_folder else self._named(path, lenient):
                real = os.path.realpath(candidate.path)
                if real not in found or not candidate.walked:
                    found[real] = candidate
        self.candidates = list(found.values())

    def _settings_in(self, folder: Path) -> Settings:
        if folder not in self._by_folder:
            source = nearest_config(folder) if self._searches else None
            if source not in self._by_source:
                self._by_source[source] = self._load(folder)
            self._by_folder[folder] = self._by_source[source]
        return self._by_folder[folder]

    def _named(self, path: Path, lenient: bool) -> Iterator[Candidate]:
        if not lenient:
            yield Candidate(path, self._settings_in(path.parent), walked=False)
        elif _is_empty(path):  # a hook is given every file of a commit, whatever it is for
            self.passed_over += 1
            self.doubts.append(PassedOver(path.as_posix(), "the file is empty"))
        else:
            yield from self._met(path)

    def _met(self, path: Path) -> Iterator[Candidate]:
        settings = self._settings_in(path.parent)
        if settings.source and settings.excludes(path):
            self.passed_over += 1
            self._doubt(path, f"excluded by {shown_path(settings.source)}")
        elif _is_no_report(path):
            self.passed_over += 1
            self._doubt(path, "a hidden file" if path.name[0] == "." else f"a {path.suffix} file")
        else:
            yield Candidate(path, settings, walked=True)

    def _doubt(self, path: Path, reason: str) -> None:
        if os.path.isfile(path) and (likeness := why_perhaps_report(start_of(path))):
            self.doubts.append(PassedOver(path.as_posix(), f"{reason}; {likeness}"))

    def _look_into_hidden(self, folder: Path) -> None:
        for parent, folders, names in os.walk(folder):
            folders[:] = sorted(name for name in folders if not _is_tooling(Path(parent, name)))
            for name in sorted(names):
                self._doubt(Path(parent, name), "in a hidden folder")

    def _under(self, folder: Path) -> Iterator[Candidate]:
        if (real := os.path.realpath(folder)) in self._entered:
            return
        self._entered.add(real)
        try:
            entries = sorted(folder.iterdir())
        except OSError:
            # Reports may hide in it, so it must show among the unreadable.
            yield Candidate(folder, self._settings_in(folder.parent), walked=False)
            return
        for entry in entries:
            if not os.path.isdir(entry):
                yield from self._met(entry)
            elif _is_tooling(entry):
                continue
            elif entry.name.startswith("."):
                self._look_into_hidden(entry)
            else:
                yield from self._under(entry)


def _is_no_report(path: Path) -> bool:
    is_special = os.path.exists(path) and not os.path.isfile(path)  # a pipe would block
    if is_special or path.name.startswith(".") or _NO_REPORTS.fullmatch(path.suffix):
        return True
    # An empty file has no content to go by. Under a report's name it is a failed download.
    return _is_empty(path) and path.suffix.lower() not in _REPORT_SUFFIXES


def _is_empty(path: Path) -> bool:
    return os.path.isfile(path) and os.path.getsize(path) < _BLANK and not start_of(path).strip()


def _is_tooling(folder: Path) -> bool:
    is_environment = os.path.exists(folder / "pyvenv.cfg")
    return is_environment or folder.name in _HISTORIES or folder.name.endswith(_NO_REPORT_FOLDERS)
