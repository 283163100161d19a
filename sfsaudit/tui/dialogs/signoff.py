"""The verdict, and the export."""

from pathlib import Path
from typing import cast

from rich.text import Text

from sfsaudit import export
from sfsaudit.model.errors import SfsauditError
from sfsaudit.review.actions.signing import give_verdict
from sfsaudit.review.fold.signoff import SignOffRefusedError, fitting_verdict
from sfsaudit.review.log.events import VERDICTS
from sfsaudit.review.states import VerdictName
from sfsaudit.tui.content.text import counted, plain, sign
from sfsaudit.tui.desk import Desk, typed_path
from sfsaudit.tui.screens.dialog import Prompt, Values


def ask_verdict(desk: Desk) -> None:
    def save(values: Values) -> str:
        verdict = cast(VerdictName, values["Verdict"])
        try:
            give_verdict(desk.review, verdict, values.get("Override", ""), values["Comment"])
        except SignOffRefusedError as error:
            raise SfsauditError(f"{error}. Settle that, or give an override.") from error
        return f"Verdict recorded: {verdict}."

    review, blockers = desk.review, desk.review.blockers
    fitting, why = fitting_verdict(review.findings, blockers)
    prompts = [
        Prompt("Verdict", fitting, VERDICTS),
        Prompt("Comment", hint="optional"),
    ]
    left = review.figures.totals["open"]
    about = plain(f"{review.reviewer} on {review.path.name}\n{fitting} is offered, since {why}.")
    if left:
        told = f"{counted(left, 'figure')} still open: no block, but the record lists them"
        about += Text("\n") + sign("unchecked", told)
    if blockers:
        prompts.append(Prompt("Override", hint="your reason to accept anyway, on record"))
        about += Text("\n") + sign("failed", f"{counted(len(blockers), 'blocker')} in the way")
    desk.ask("Verdict", about, prompts, save)


def ask_export(desk: Desk) -> None:
    warned: set[Path] = set()

    def write(values: Values) -> str:
        name, file, key = values["Format"], values["File"], values["SSH key"]
        path = typed_path(file) if file else export.default_path(desk.review, name)
        key_path = typed_path(key) if key else None
        export.targets_of(name, path, key_path)
        if file and path.exists() and path not in warned:
            warned.add(path)
            raise SfsauditError(f"{path} exists. Enter again replaces it.")
        written = export.write(desk.review, name, path, key_path)
        return f"Wrote {' and '.join(map(str, written))}"

    def save(values: Values) -> str:
        if values["SSH key"]:
            return desk.shell.with_terminal(lambda: write(values))
        return write(values)

    prompts = [
        Prompt("Format", options=tuple(export.FORMATS)),
        Prompt("File", hint="optional: beside the report", is_path=True),
        Prompt("SSH key", hint="optional: signs the JSON", is_path=True),
    ]
    desk.ask("Export", plain(str(desk.review.sign_off)), prompts, save)
