"""The part of disks.layout that compares protection schemes: `8+2` and RAID levels."""

from collections.abc import Iterator, Sequence

from sfsaudit.checks.arithmetic import counted
from sfsaudit.facts import Facts
from sfsaudit.facts.protection import parity_of, split
from sfsaudit.facts.scheme_mentions import Scheme, stated_layouts, stated_levels
from sfsaudit.model.finding import Failed, Outcome, Passed


def schemes(facts: Facts) -> Iterator[Outcome]:
    layouts = stated_layouts(facts)
    yield from _against_table(layouts, "layout")
    yield from _against_table(stated_levels(facts), "RAID level")
    for layout in layouts:
        yield from _parity(layout)


def _against_table(stated: Sequence[Scheme], what: str) -> Iterator[Outcome]:
    tabled = [scheme for scheme in stated if scheme.sentence.origin in ("storage", "disks")]
    if not (of_data := next((scheme for scheme in tabled if scheme.is_of_data), None)):
        return
    by_meaning = {scheme.meaning: scheme for scheme in reversed(tabled)}
    in_prose = [scheme for scheme in stated if scheme.sentence.origin in ("prose", "field")]
    # Beside the table's own scheme, a second one is another layer.
    agreeing = {scheme.sentence for scheme in in_prose if scheme.meaning in by_meaning}
    for scheme in in_prose:
        if same := by_meaning.get(scheme.meaning):
            evidence = (scheme.evidence("stated"), same.evidence("in the table"))
            yield Passed(f"the {what} {scheme.token.text} is the storage table's", evidence)
        elif scheme.is_of_data and scheme.sentence not in agreeing and not scheme.is_striped_over:
            yield _conflict(scheme, of_data, what)


def _conflict(stated: Scheme, tabled: Scheme, what: str) -> Failed:
    said, listed = stated.token.text, tabled.token.text
    return Failed(
        subject=f"{what} in {stated.sentence.section.key}",
        message=f"the text gives the {what} as {said}, but the storage table has {listed}",
        working=f"no row of the storage table has {said}",
        evidence=(stated.evidence("stated"), tabled.evidence("in the table")),
        values=(said, listed),
        cause=f"width:{sum(split(stated.token))}" if stated.token.kind == "layout" else "",
    )


def _parity(layout: Scheme) -> Iterator[Outcome]:
    """A layout has as many parity members as the RAID level beside it."""
    level, (data, parity) = layout.level_beside, split(layout.token)
    if level and (needed := parity_of(level)) and needed != parity:
        sentence, token = layout
        yield Failed(
            subject=f"parity in {sentence.section.key}",
            message=f"{level.text} has {counted(needed, 'parity member')}, "
            f"but {token.text} has {parity}",
            working=f"{data} data members under {level.text} would be {data}+{needed}",
            evidence=(sentence.evidence(level.mark("level"), token.mark("layout")),),
            values=(level.text, token.text),
        )
