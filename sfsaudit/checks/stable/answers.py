"""The stable storage statement answers those of the run rules' questions that apply."""

from collections.abc import Iterator

from sfsaudit.checks.stable.nv_memory import NO_MECHANISM
from sfsaudit.model.finding import Answer, Evidence, Failed, Outcome, Passed, Unchecked
from sfsaudit.model.rule import Rule
from sfsaudit.system.model import System
from sfsaudit.system.stability import durability
from sfsaudit.system.stability.answers import Requirement, questions

# Each question as the checklist asks it, and as a message names it.
_WORDING = {
    "ups": ("What are the UPS's vendor, model and VA rating?", "the UPS's model and VA rating"),
    "where": (
        "Where is committed data at the moment of a failure?",
        "where committed data is held",
    ),
    "recovery": ("How is committed data recovered?", "how committed data is recovered"),
    "life": ("How long does the battery or UPS last?", "how long the {} lasts"),
    "repeated": (
        "What protects against repeated power failures?",
        "what happens on repeated power failures",
    ),
    "sla": ("How does the cloud's SLA give durability?", "what durability the cloud's SLA gives"),
}


def check(system: System, rule: Rule) -> Iterator[Outcome]:
    report = system.report
    if not report.find("stable_storage") or report.is_damaged("stable_storage"):
        yield Unchecked("the Stable Storage section was not read in full")
        return
    asked = system.of(questions)
    pointers = {one.question: one for one in report.pointers}
    answers = {key: one.answer.evidence() for key, one in asked.items() if one.answer}
    for key in asked.keys() & pointers.keys() - answers.keys():
        place = f"as {pointers[key].reviewer} points out"
        answers[key] = Evidence(pointers[key].section, pointers[key].sentence, place=place)
    for key, question in asked.items():
        yield Answer(_WORDING[key][0], answers.get(key), question.applies, key)
    if unanswered := {k: one for k, one in asked.items() if one.is_open and k not in answers}:
        essential = rule.thresholds[f"essential_{report.generation}"]
        yield _failure(system, unanswered, is_serious=any(key in essential for key in unanswered))
    else:
        found = [answers[key] for key, one in asked.items() if one.applies and key in answers]
        helped = dict.fromkeys(one.reviewer for one in pointers.values())
        help_given = f", as pointed out in part by {', '.join(helped)}" * bool(helped)
        yield Passed(f"questions that apply: {len(found)}, all answered{help_given}", tuple(found))


def _failure(system: System, unanswered: dict[str, Requirement], is_serious: bool) -> Failed:
    life = unanswered.get("life")
    source = life.raised_by.name.replace("ups", "UPS") if life and life.raised_by else ""
    *others, last = (_WORDING[key][1].format(source) for key in unanswered)
    listed = f"{', '.join(others)} or {last}" if others else last
    lacks_mechanism = durability.has_nv_row(system) and not (
        system.of(durability.power_sources) or system.of(durability.saves)
    )
    return Failed(
        subject="unanswered questions",
        message=f"the stable storage statement does not say {listed}".replace(
            "say the", "give the"
        ),
        working="still to be answered: " + " ".join(_WORDING[key][0] for key in unanswered),
        evidence=_evidence(system, unanswered),
        values=tuple(unanswered),
        ceiling="warning" if is_serious else "note",
        cause=NO_MECHANISM if lacks_mechanism else "",
    )


def _evidence(system: System, unanswered: dict[str, Requirement]) -> tuple[Evidence, ...]:
    raising = {q.raised_by.sentence: q.raised_by for q in unanswered.values() if q.raised_by}
    if raising:
        return tuple(cue.evidence("relied on") for cue in raising.values())
    if statement := system.of(durability.statement):
        return (statement[0].sentence.evidence(),)
    return tuple(
        Evidence(section.title, section.heading)
        for section in system.report.find("stable_storage")
        if section.heading
    )
