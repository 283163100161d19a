"""Detached OpenSSH signatures, made and checked by ssh-keygen."""

import re
import shutil
import subprocess
from pathlib import Path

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


def signer_of(content: bytes, signature: Path, allowed_signers: Path) -> str:
    """Return who signed `content`, with their key's fingerprint, or raise BadSignatureError."""
    if not signature.is_file():
        raise BadSignatureError(f"there is no {signature.name} beside the sign-off")
    files = ("-s", signature.absolute(), "-f", allowed_signers.absolute())
    intact = _ssh_keygen(content, "check-novalidate", "-n", NAMESPACE, *files[:2])
    if intact.returncode:
        raise BadSignatureError(
            f"{signature.name} is not a signature of this file as it is now ({_complaint(intact)})"
        )
    key = "".join(re.findall(r"\S+ key SHA256:\S+", intact.stdout.decode(errors="replace"))[:1])
    found = _ssh_keygen(b"", "find-principals", *files)
    for principal in found.stdout.decode(errors="replace").splitlines():
        if not _ssh_keygen(content, "verify", "-n", NAMESPACE, "-I", principal, *files).returncode:
            return f"{principal} ({key})"
    raise BadSignatureError(f"it was made with {key}, which {allowed_signers} does not allow")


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


def _complaint(done: subprocess.CompletedProcess[bytes]) -> str:
    lines = done.stderr.decode(errors="replace").strip().splitlines()
    return lines[-1] if lines else f"exit status {done.returncode}"
