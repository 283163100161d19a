"""Paths to the files that may be reports, each with its settings."""

import os
import re
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from sfsaudit.engine.config import load_settings, nearest_config
from sfsaudit.engine.settings import Settings

# A walk opens every other file, and goes by its content.
_NO_REPORTS = re.compile(
    r"(?i)\.(?:c|cfg|css|csv|gif|ini|jpe?g|js|jsonl?|lock|md|png|pub|pyc?|rst|sarif|sh|sig|so|svg"
    r"|toml|ya?ml)"
)
_REPORT_SUFFIXES = (".txt", ".html", ".htm", ".zip")
_NO_REPORT_FOLDERS = ("node_modules", "__pycache__", ".egg-info", ".dist-info")


class Candidate(NamedTuple):
    """`walked`: nobody named this file, so it is passed over if it proves to be unrelated."""

    path: Path
    settings: Settings
    walked: bool


class Walk:
    """The candidates under some paths, in a fixed order and each once.

    `load` gives the settings near a path. `lenient` treats named files as if found in a folder.
    """

    def __init__(
        self,
        paths: Iterable[Path],
        load: Callable[[Path], Settings] = load_settings,
        *,
        config: Path | None = None,
        lenient: bool = False,
    ) -> None:
        self.passed_over = 0
        self._load, self._config = load, config
        self._by_folder: dict[Path, Settings] = {}
        self._by_source: dict[Path | None, Settings] = {}
        self._entered: set[str] = set()
        found: dict[str, Candidate] = {}
        for path in paths:
            for candidate in self._under(path) if os.path.isdir(path) else self._one(path, lenient):
                real = os.path.realpath(candidate.path)
                if real not in found or not candidate.walked:
                    found[real] = candidate
        self.candidates = list(found.values())

    def _settings_in(self, folder: Path) -> Settings:
        if folder not in self._by_folder:
            source = self._config or nearest_config(folder)
            if source not in self._by_source:
                self._by_source[source] = self._load(folder)
            self._by_folder[folder] = self._by_source[source]
        return self._by_folder[folder]

    def _one(self, path: Path, walked: bool) -> Iterator[Candidate]:
        settings = self._settings_in(path.parent)
        if walked and (_is_no_report(path) or settings.excludes(path)):
            self.passed_over += 1
        else:
            yield Candidate(path, settings, walked)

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
                yield from self._one(entry, walked=True)
            elif not _is_tooling(entry):
                yield from self._under(entry)


def _is_no_report(path: Path) -> bool:
    is_special = os.path.exists(path) and not os.path.isfile(path)  # a pipe would block
    if is_special or path.name.startswith(".") or _NO_REPORTS.fullmatch(path.suffix):
        return True
    # An empty file has no content to go by. Under a report's name it is a failed download.
    is_empty = os.path.isfile(path) and not os.path.getsize(path)
    return is_empty and path.suffix.lower() not in _REPORT_SUFFIXES


def _is_tooling(folder: Path) -> bool:
    is_environment = os.path.exists(folder / "pyvenv.cfg")
    return is_environment or folder.name.startswith(".") or folder.name.endswith(_NO_REPORT_FOLDERS)
