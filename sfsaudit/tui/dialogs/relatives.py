"""A report's relatives: its earlier revision, and the others of its family."""

from collections.abc import Callable, Sequence

from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.family import repeat_work, shared_lines
from sfsaudit.review.actions.resubmission import follow_revision, weigh_changes
from sfsaudit.review.fold.alterations import Alteration
from sfsaudit.review.view import Review
from sfsaudit.tui.content.text import plain
from sfsaudit.tui.desk import Desk, Then, typed_path
from sfsaudit.tui.screens.dialog import Prompt, Values, failure
from sfsaudit.tui.screens.popup import Popup


def ask_earlier_revision(desk: Desk) -> None:
    def save(values: Values) -> str:
        follow_revision(desk.review, typed_path(values["Old report"]))
        return "Compared, and its review carried over."

    about = plain("Its decisions are copied into this report's log, for good.")
    prompt = Prompt("Old report", hint="path of the previous revision", required=True, is_path=True)
    desk.ask("Compare with an earlier revision", about, [prompt], save)


def weigh_change(desk: Desk, one: Alteration, action: str, then: Then) -> None:
    def save(values: Values) -> str:
        weigh_changes(desk.review, [one.id], action, values.get("Question", ""))
        return f"Change {action}ed. u undoes it."

    if action == "accept":
        desk.attempt(lambda: save({}), then)
    else:
        about = plain(f"{one.change.where}\n{one.change.new or one.change.old}")
        desk.ask("Question a change", about, [Prompt("Question", hint="optional")], save, then)


def offer_sharing(desk: Desk, family: Sequence[Callable[[], Review]]) -> None:
    """Show what would be repeated in which report, and then record it in each one's log."""
    try:
        others = [open_one() for open_one in family]
    except (SfsauditError, OSError) as error:
        desk.shell.tell(failure(error), is_bad=True)
        return
    lines = [plain(line) for other in others for line in shared_lines(desk.review, other)]

    def save() -> str:
        for other in others:
            repeat_work(other, desk.review)
        return "Recorded in each report's log. Undo works there, report by report."

    if lines:
        title = "Enter repeats these in the family"
        desk.shell.open(Popup(title, lambda _: lines, lambda _: desk.attempt(save), is_wide=True))
    else:
        desk.shell.tell("Nothing that you settled here is still open in the family.")
