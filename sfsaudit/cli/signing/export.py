"""`sfsaudit export`: write the review as a document."""

import sys
from pathlib import Path
from typing import Any

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import opened, review_options, siblings, warn
from sfsaudit.model.errors import SfsauditError
from sfsaudit.model.text import printable


@click.command("export")
@common.report_argument
@click.option(
    "--format",
    type=click.Choice(("markdown", "html", "json", "csv", "letter", "questions")),
    help="[default: by the output's suffix, else markdown]",
)
@click.option("-o", "--output", type=common.PATH, metavar="FILE", help="Write here, not to stdout.")
@click.option("--key", type=common.PATH, metavar="SSH_KEY", help="Sign the JSON into FILE.sig.")
@click.option(
    "--with",
    "family",
    type=common.PATH,
    multiple=True,
    metavar="PATH",
    help="Let the letter cover this report too, or a folder's of the same family.",
)
@review_options
def command(
    report: Path,
    format: str | None,
    output: Path | None,
    key: Path | None,
    family: tuple[Path, ...],
    **which: Any,
) -> None:
    """Export the sign-off, the findings, the letter to the submitter, or only its questions."""
    from sfsaudit import export

    by_suffix = {".html": "html", ".htm": "html", ".json": "json", ".csv": "csv"}
    format = format or by_suffix.get(output.suffix.lower() if output else "", "markdown")
    output = None if str(output) == "-" else output
    if key and not output:
        raise SfsauditError("--key signs a file into FILE.sig; give -o FILE")
    if family and format != "letter":
        raise click.UsageError("--with goes with --format letter")
    if output:  # now, since opening the review may already write to its log
        export.targets_of(format, output, key, _inputs(report, **which))
    review = opened(report, **which)
    others = siblings(review, family)
    standing = None if format == "questions" else review.sign_off.status
    if standing == "stale":
        warn(f"the sign-off is {review.sign_off}")
    if standing and review.is_signed_by_strangers:
        warn(f"you have not taken on anyone who gave this verdict: {review.sign_off}")
    if output is None:
        # As bytes: the text is UTF-8 whatever the locale, and CSV has its own line ends.
        sys.stdout.buffer.write(export.render(review, format, others).encode("utf-8", "replace"))
        return
    signature = export.signature_path(output)
    before = output.read_bytes() if signature.exists() and output.is_file() else None
    written = export.write(review, format, output, key, others)
    if before is not None and not key and before != output.read_bytes():
        warn(f"{signature} is the signature of the earlier export; sign again with --key")
    draft = " (a draft: there is no verdict)" * (standing == "draft")
    click.echo(printable(f"Wrote {' and '.join(map(str, written))}{draft}."), err=True)


def _inputs(report: Path, **which: Any) -> list[tuple[str, Path | None]]:
    from sfsaudit.engine import Settings
    from sfsaudit.saving.guard import inputs_of

    settings = Settings(source=which["config"], rule_files=which["rules"])
    given = inputs_of(report, settings, which["log"], which["summary"])
    return [*given, ("the earlier revision", which["since"])]
