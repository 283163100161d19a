"""Write docs/rules.md from the rule files. Run it with `make docs`."""

from pathlib import Path

from sfsaudit.engine import builtin_rules
from sfsaudit.output.explanation import as_markdown

PAGE = Path(__file__).resolve().parents[1] / "docs" / "rules.md"
INTRODUCTION = """\
# Rule reference

<!-- Generated from rules/ by `make docs`; edit the rule files. -->

`sfsaudit explain RULE` prints any entry of this page. The severity is the worst that a rule gives.

| Severity | Meaning |
|---|---|
| error | Typed cells contradict each other or break a confirmed run rule, or the report was not read in full. Nothing that rests on prose or on a guessed cell border is an error. |
| warning | Prose conflicts with a table or with other prose, a required statement is missing, or a derived rule is broken. |
| note | Worth a glance, or an unconfirmed rule is broken. |

A *derived* clause follows from published results or from a neighbouring generation. An
*unconfirmed* one has no source. [Configuration](configuration.md) can change severities and
thresholds.

| Rule | Severity | Generations | What must hold |
|---|---|---|---|
"""  # noqa: E501


def reference():
    rules = builtin_rules()
    rows = (
        f"| [`{rule.id}`](#{rule.id.replace('.', '')}) | {rule.severity} "
        f"| {', '.join(rule.clauses)} | {rule.title} |\n"
        for rule in rules
    )
    entries = (f"\n## {rule.id}\n\n{rule.title}.\n\n{as_markdown(rule)}\n" for rule in rules)
    return "".join((INTRODUCTION, *rows, *entries))


if __name__ == "__main__":
    PAGE.write_text(reference(), "utf-8", newline="\n")
