"""No template text or stray markup is left."""

from collections.abc import Iterator

from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.prose.cues import Cue
from sfsaudit.system.leftovers import leftovers
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    by_text: dict[str, list[Cue]] = {}
    for cue in system.of(leftovers):
        by_text.setdefault("".join(cue.text.lower().split()), []).append(cue)
    for text, cues in by_text.items():
        what = "stray markup" if cues[0].name == "markup" else "template text"
        sections = ", ".join(dict.fromkeys(cue.sentence.section.title for cue in cues))
        yield Failed(
            subject=text,
            message=f'"{cues[0].text}" in {sections} looks like {what}',
            working=f'"{cues[0].text}" is left in: {sections}',
            evidence=tuple(cue.evidence(what) for cue in cues[:5]),
        )
    if system.report.problems:
        yield Unchecked("part of the report was not read")
    elif not by_text:
        yield Passed(f"no template text or markup in {len(system.sentences)} sentences and cells")
