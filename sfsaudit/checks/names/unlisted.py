"""Equipment and software named in prose appear in a bill of materials or the software list."""

from collections.abc import Iterator

from sfsaudit.checks.tied_out import tied_out
from sfsaudit.model.finding import Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.prose.sentences import field_evidence
from sfsaudit.system.model import System
from sfsaudit.system.products.models import BOMS, listed_models, models
from sfsaudit.system.products.naming import squashed
from sfsaudit.system.products.software import software
from sfsaudit.system.products.unlisted import Unlisted
from sfsaudit.system.products.unlisted_equipment import unlisted_equipment
from sfsaudit.system.products.unlisted_software import unlisted_software


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    if system.report.is_damaged("software", *BOMS):
        yield Unchecked("a bill of materials or the software section was not read in full")
        return
    failures: list[Outcome] = [_equipment(item) for item in system.of(unlisted_equipment)]
    if programs := system.of(unlisted_software):
        failures.append(_software(system, programs))
    failures += tied_out(system, rule)
    yield from failures or [_listed(system)]


def _equipment(item: Unlisted) -> Failed:
    evidence = item.cue.evidence("not listed")
    return Failed(
        subject=squashed(item.cue.text),
        message=f"the {item.name} named in {evidence.section} is in no bill of materials",
        working=f"no row of a bill of materials has {item.name}",
        evidence=(evidence,),
        ceiling="note" if item.is_minor else "warning",
    )


def _software(system: System, programs: list[Unlisted]) -> Failed:
    denials = [
        field_evidence(section, field, "no other software")
        for section, field in system.report.fields("other_software")
        if squashed(field.value.text) in ("none", "na", "")
    ]
    if denials and all(item.cue.sentence.section.key == "lg_notes" for item in programs):
        denials = []
    names = list(dict.fromkeys(item.name for item in programs))
    listed = ", ".join(names[:6]) + (" and more" if len(names) > 6 else "")
    lacking = "but Other Software lists none" if denials else "which the software list lacks"
    return Failed(
        subject="software",
        message=f"the notes name {listed}, {lacking}",
        working=f"not in the software list or a bill of materials: {listed}",
        evidence=(*(item.cue.evidence("not listed") for item in programs[:6]), *denials),
        values=tuple(sorted(map(squashed, names))),
        ceiling="warning" if denials or not all(item.is_minor for item in programs) else "note",
    )


def _listed(system: System) -> Outcome:
    keys = {key for release in software(system) if release.is_listed for key in release.keys}
    named = {
        m.name: m.cue
        for m in system.of(models)
        if m.key in system.of(listed_models) and m.sentence.origin == "prose"
    }
    named |= {
        r.name: r.cue
        for r in software(system)
        if r.keys[-1] in keys and r.cue.sentence.origin == "prose"
    }
    if not named:
        return Unchecked("the notes name no model and no version to look up")
    evidence = tuple(cue.evidence() for cue in named.values())
    return Passed(f"named in the notes, and listed: {', '.join(named)}", evidence)
