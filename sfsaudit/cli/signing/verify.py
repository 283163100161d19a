"""`sfsaudit verify`: check a sign-off that someone sent."""

from pathlib import Path

import click

from sfsaudit.cli import common
from sfsaudit.cli.opening import (
    say,
)


@click.command("verify")
@click.argument("signoff", type=common.PATH)
@click.option("--report", required=True, type=common.PATH, help="Your own copy of the report.")
@click.option(
    "--allowed-signers",
    type=common.PATH,
    metavar="FILE",
    help="Check SIGNOFF.sig against these keys. Take the file from someone other than the signer.",
)
def command(signoff: Path, report: Path, allowed_signers: Path | None) -> None:
    """Check a JSON sign-off's report hash, signature and consistency.

    Exit status: 0 if all hold; 1 if one does not, or the verdict is stale; 2 for wrong usage.
    """
    from sfsaudit.export.verification import verify

    verification = verify(signoff, report, allowed_signers)
    for proof in verification.proofs:
        say(f"{proof.subject + ':':<11}{proof.result}: {proof.detail}")
    if not verification.holds:
        raise click.exceptions.Exit(1)
    # On one line, so that no sign-off can print a proof of its own.
    say(f"{'It states:':<11}{' '.join(verification.claim.split())}")
