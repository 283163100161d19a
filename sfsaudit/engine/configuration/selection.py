"""Which rules run: `select` and `ignore`, by id or topic."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from sfsaudit.engine.configuration.documents import suggestion
from sfsaudit.engine.configuration.settings import shown_path
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.rule import Rule

# Selecting other rules must not make a damaged report look clean. Only `ignore` drops these.
_GUARDS = ("form.unreadable", "form.missing-section")


@dataclass(frozen=True)
class Selection:
    """What a configuration file asks for, or the flags if `source` is None."""

    select: Sequence[str]
    ignore: Sequence[str]
    source: Path | None

    def origin(self, key: str) -> str:
        return f"{self.source}: {key}" if self.source else f"--{key}"

    def keeps(self, rule: Rule) -> bool:
        """An id outweighs a topic; between equals, `ignore` wins."""
        for name in (rule.id, rule.topic):
            if name in self.ignore or name in self.select:
                return name not in self.ignore
        return not self.select

    def silenced(self) -> list[str]:
        by = shown_path(self.source) if self.source else "the command line"
        lists = (("selects only", self.select), ("ignores", self.ignore))
        return [f"{by} {verb} {', '.join(names)}" for verb, names in lists if names]


@dataclass(frozen=True)
class Chosen:
    rules: tuple[Rule, ...]
    guards: tuple[Rule, ...]
    dropped: tuple[Rule, ...]
    silenced: tuple[str, ...]


def choose(rules: Sequence[Rule], in_file: Selection, by_flags: Selection) -> Chosen:
    for choice in (in_file, by_flags):
        for key, names in (("select", choice.select), ("ignore", choice.ignore)):
            for name in names:
                named(name, rules, choice.origin(key))
    choices = [by_flags] if by_flags.select else [in_file, by_flags]
    kept = tuple(rule for rule in rules if all(choice.keeps(rule) for choice in choices))
    silenced = tuple(line for choice in choices for line in choice.silenced())
    if not kept:
        raise SfsauditError(f"no rule is left to run: {'; '.join(silenced)}")
    ignored = {name for choice in choices for name in choice.ignore}
    dropped = tuple(rule for rule in rules if rule not in kept)
    guards = tuple(r for r in dropped if r.id in _GUARDS and not ignored & {r.id, r.topic})
    return Chosen(kept, guards, dropped, silenced)


def named(name: str, rules: Iterable[Rule], origin: str = "") -> list[Rule]:
    """Return the rule with an id, or the rules of a topic; else suggest what was meant."""
    rules = list(rules)
    if found := [rule for rule in rules if name in (rule.id, rule.topic)]:
        return found
    names = (*(rule.topic for rule in rules), *(rule.id for rule in rules))
    hint = suggestion(name, dict.fromkeys(names))
    message = f'no rule or topic is called "{name}"{hint or "; `sfsaudit rules` lists them"}'
    raise SfsauditError(f"{origin}: {message}" if origin else message)
