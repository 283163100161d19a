"""The report says whether Spectre and Meltdown patches are installed, and if so enabled."""

from collections.abc import Iterator

from sfsaudit.model.finding import Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.leftovers import Mitigations, mitigations
from sfsaudit.system.model import System


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    said = system.of(mitigations)
    if said.enabled or said.disabled:
        yield _stated(said)
    elif system.report.problems:
        yield Unchecked("no full statement was found, but part of the report was not read")
    elif said.mentions:
        lacking = "enabled" if said.installed else "installed and enabled"
        yield Failed(
            subject="state not given",
            message=f"the report does not say whether the Spectre/Meltdown patches are {lacking}",
            working=f'"{said.mentions[0].text}" is mentioned without saying so',
            evidence=(said.mentions[0].evidence(),),
            values=(lacking,),
            ceiling="note" if said.installed else "warning",
        )
    else:
        places = system.report.find("sut_notes") or system.report.sections
        yield Failed(
            subject="no statement",
            message="the report does not say whether Spectre/Meltdown patches are installed",
            working="no section mentions Spectre, Meltdown or CPU mitigations",
            evidence=tuple(Evidence(s.title, s.heading) for s in places if s.heading)[:1],
        )


def _stated(said: Mitigations) -> Outcome:
    in_prose = [cue for cue in said.enabled if cue.sentence.origin == "prose"]
    is_only_tuned_off = said.disabled and all(c.sentence.origin == "tuning" for c in said.disabled)
    everywhere = [cue for cue in in_prose if {"all", "every"} & set(cue.after(3))]
    if is_only_tuned_off and everywhere:
        return Failed(
            subject="enabled and disabled",
            message="the notes say that the Spectre/Meltdown patches are enabled throughout, "
            "but a tuning row turns them off",
            working=f'"{everywhere[0].text}" against "{said.disabled[0].text}"',
            evidence=(everywhere[0].evidence("enabled"), said.disabled[0].evidence("disabled")),
        )
    states = [*said.enabled[:1], *said.disabled[:1]]
    working = "the state of the patches is given: " + ", ".join(cue.text for cue in states)
    return Passed(working, tuple(cue.evidence() for cue in states))
