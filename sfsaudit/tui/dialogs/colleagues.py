"""Others' work: their proposals and their logs."""

from collections.abc import Sequence
from functools import partial

from sfsaudit.review.actions.adopting import adopt, decline, take_on
from sfsaudit.review.actions.merging import merge_logs
from sfsaudit.review.states import Proposal
from sfsaudit.review.view import Review
from sfsaudit.tui.content.text import counted, plain
from sfsaudit.tui.desk import Desk, Then, typed_path
from sfsaudit.tui.screens.dialog import Prompt, Values


def weigh_proposals(
    desk: Desk, proposals: Sequence[Proposal], is_adopted: bool, then: Then | None = None
) -> None:
    def save() -> str:
        (adopt if is_adopted else decline)(desk.review, [one.id for one in proposals])
        done = "Adopted" if is_adopted else "Declined"
        return f"{done} {counted(len(proposals), 'proposal')}. u undoes it."

    desk.attempt(save, then)


def ask_about_all_proposals(desk: Desk) -> None:
    waiting = [one for one in desk.review.proposals if one.status == "pending"]
    names = list(dict.fromkeys(one.reviewer for one in waiting if one.reviewer))
    sources = dict.fromkeys(one.reviewer or "settings" for one in waiting)
    choices: dict[str, Then] = {
        **({"decline all": partial(decline, desk.review)} if names else {}),
        "adopt all": partial(adopt, desk.review),
        **{f"take on {name}": partial(take_on, desk.review, [name]) for name in names},
    }

    def save(values: Values) -> str:
        choices[values["You"]]()
        return f"Saved: {values['You']}. u undoes it."

    about = plain(
        f"{counted(len(waiting), 'proposal')} from {' and '.join(sources)}. "
        "What you adopt, your verdict rests on. Taking a reviewer on covers later work too."
    )
    desk.ask("All proposals", about, [Prompt("You", options=tuple(choices))], save)


def ask_merge(desk: Desk) -> None:
    def save(values: Values) -> str:
        before = _disputes(desk.review)
        merged = merge_logs(desk.review, [typed_path(values["Log"])])
        told = f"Merged {counted(merged.added, 'new event')}; {merged.known} already known."
        if fresh := sorted(name for _, name in _disputes(desk.review) - before):
            told += f" Now disputed: {', '.join(fresh)}."
        if merged.taken_on:
            told += f" You have taken on {', '.join(merged.taken_on)}."
        return "\n".join((told, *merged.warnings))

    about = plain(
        "Another reviewer's decisions join yours, and your verdict may rest on them. "
        "Disagreements become disputes."
    )
    prompt = Prompt("Log", hint="path of their .review.jsonl", required=True, is_path=True)
    desk.ask("Merge a log", about, [prompt], save)


def _disputes(review: Review) -> set[tuple[str, str]]:
    """Return all that reviewers differ on, each with an identity and a name."""
    found = {(one.fingerprint, one.finding.rule) for one in review.findings if one.disputed}
    found |= {(one.address, one.where) for one in review.corrections if one.status == "disputed"}
    return found | {("", "the verdict")} if review.sign_off.status == "split" else found
