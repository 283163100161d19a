"""What an audit runs with."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from sfsaudit.engine.rulebook import builtin_rules, in_order
from sfsaudit.model.finding import Severity
from sfsaudit.model.rule import Rule


@dataclass(frozen=True)
class Easing:
    """A `rule` as it would run but for a configuration that nobody named; `how` that eases it."""

    rule: Rule
    how: str


@dataclass(frozen=True)
class Settings:
    """`Settings()` is every built-in rule as it ships; `load_settings` makes all others.

    `rules` have their configured severities and thresholds. `guards` were not selected, but
    still run on a damaged report. `silenced` tells each setting that drops or alters a rule.
    `source` is the configuration file, and `rule_files` are those of the house rules.
    """

    rules: tuple[Rule, ...] = field(default_factory=builtin_rules)
    guards: tuple[Rule, ...] = ()
    dropped: tuple[Rule, ...] = ()
    silenced: tuple[str, ...] = ()
    fail_on: Severity = "error"
    exclude: tuple[str, ...] = ()
    source: Path | None = None
    rule_files: tuple[Path, ...] = ()
    easings: tuple[Easing, ...] = ()

    @property
    def known(self) -> tuple[Rule, ...]:
        """Every rule, whether it runs or not."""
        return in_order(self.rules + self.dropped)

    def excludes(self, path: Path) -> bool:
        """Whether `exclude` matches a path, as a .gitignore beside the configuration would."""
        if not (self.exclude and self.source):
            return False
        full, root = path.parent.resolve() / path.name, self.source.parent.resolve()
        relative = full.relative_to(root if full.is_relative_to(root) else full.anchor)
        return matcher(self.exclude)(relative)


def shown_path(path: Path) -> str:
    """Name a configuration file from the working folder, or in full if it lies outside."""
    full, here = path.absolute(), Path.cwd()
    return (full.relative_to(here) if full.is_relative_to(here) else full).as_posix()


@cache
def matcher(patterns: tuple[str, ...]) -> Callable[[Path], bool]:
    """Compile .gitignore patterns. Raises ValueError for one that is malformed."""
    from pathspec import GitIgnoreSpec

    return GitIgnoreSpec.from_lines(patterns).match_file
