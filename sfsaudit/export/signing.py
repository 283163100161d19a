"""Detached OpenSSH signatures, made and checked by ssh-keygen."""

import re
import shutil
import subprocess
from codecs import BOM_UTF8
from pathlib import Path
from tempfile import TemporaryDirectory

from sfsaudit.model.errors import SfsauditError

NAMESPACE = "sfsaudit-signoff"
# A public key will do where ssh-agent holds the private one.
_KEY = re.compile(rb"PRIVATE KEY-----|^(?:ssh|ecdsa|sk)-\S+ AAAA", re.MULTILINE)


class BadSignatureError(Exception):
    """The signature proves nothing; the message says why."""


def signature_path(signed: Path) -> Path:
    return Path(f"{signed}.sig")


def sign(content: bytes, key: Path) -> bytes:
    # Through standard input: given a file name, ssh-keygen keeps a stale signature and exits 0.
    if not key.is_file():
        raise SfsauditError(f"{key}: no such key file")
    if not _may_be_key(key):
        raise SfsauditError(f"could not sign with {key}: it is not an OpenSSH key")
    done = _ssh_keygen(content, "sign", "-f", key.absolute(), "-n", NAMESPACE)
    if done.returncode or b"BEGIN SSH SIGNATURE" not in done.stdout:
        raise SfsauditError(f"ssh-keygen could not sign with {key}: {_complaint(done)}")
    return done.stdout


def signer_of(content: bytes, signature: Path, allowed: bytes, allowed_name: str) -> str:
    """Return who signed `content`, with their key's fingerprint, or raise BadSignatureError.

    `allowed` is the content of an allowed-signers file, since a pipe can be read only once.
    """
    if not signature.is_file():
        raise BadSignatureError(f"there is no {signature.name} beside the sign-off")
    signed = ("-n", NAMESPACE, "-s", signature.absolute())
    intact = _ssh_keygen(content, "check-novalidate", *signed)
    if intact.returncode:
        raise BadSignatureError(
            f"{signature.name} is not a signature of this file as it is now ({_complaint(intact)})"
        )
    key = "".join(re.findall(r"\S+ key SHA256:\S+", intact.stdout.decode(errors="replace"))[:1])
    refusals: dict[str, None] = {}
    with TemporaryDirectory() as folder:
        copy = Path(folder, "allowed_signers")
        # A line at a time: find-principals stops at the key's first line, whatever its namespaces.
        for number, line in enumerate(allowed.removeprefix(BOM_UTF8).splitlines()):
            if line.strip()[:1] in b"#":
                continue
            copy.write_bytes(b"\n" * number + line + b"\n")  # so that a complaint names its line
            found = _ssh_keygen(b"", "find-principals", *signed[2:], "-f", copy)
            attempts = [found] if found.returncode else []
            for principal in found.stdout.decode(errors="replace").splitlines():
                attempts.append(
                    _ssh_keygen(content, "verify", *signed, "-I", principal, "-f", copy)
                )
                if not attempts[-1].returncode:
                    return f"{principal} ({key})"
            said = (one for done in attempts for one in _said(done) if str(copy) in one)
            refusals |= dict.fromkeys(one.replace(str(copy), allowed_name) for one in said)
    why = "; ".join(refusals) or "no principal has that key"
    raise BadSignatureError(f"it was made with {key}, which {allowed_name} does not allow ({why})")


def _may_be_key(path: Path) -> bool:
    """Given anything else, ssh-keygen complains that PATH.pub is missing, and calls it PATH."""
    try:
        with path.open("rb") as file:
            return bool(_KEY.search(file.read(4096)))
    except OSError as error:
        raise SfsauditError(f"cannot read {path}: {error.strerror}") from error


def _ssh_keygen(content: bytes, *arguments: str | Path) -> subprocess.CompletedProcess[bytes]:
    if not (program := shutil.which("ssh-keygen")):
        raise SfsauditError(
            "signatures need ssh-keygen, which is not on the PATH; install OpenSSH 8.2 or later"
        )
    command = [program, "-Y", *map(str, arguments)]
    return subprocess.run(command, input=content, capture_output=True, check=False)


def _said(done: subprocess.CompletedProcess[bytes]) -> list[str]:
    return done.stderr.decode(errors="replace").strip().splitlines()


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    return "; ".join(_said(done)) or f"exit status {done.returncode}"
