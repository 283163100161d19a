"""Checks a sign-off as a third party would: with the report and a list of signers, but no log."""

import json
from dataclasses import dataclass, fields
from hashlib import sha256
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal

from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from sfsaudit.export.signing import BadSignatureError, signature_path, signer_of
from sfsaudit.export.statement import PREDICATE_TYPE
from sfsaudit.model.errors import SfsauditError, UnreadableError
from sfsaudit.read import has_members, read_bytes
from sfsaudit.review.fold.verdicts import taken_together
from sfsaudit.review.states import SignOff, Verdict

_LARGEST = 256 * 2**20


@dataclass(frozen=True)
class Proof:
    """One thing that `verify` looked at, or says that it did not."""

    subject: str
    result: Literal["ok", "FAILED", "not checked"]
    detail: str


@dataclass(frozen=True)
class Verification:
    """`claim` is the verdict as the sign-off states it; only a good signature stands behind it."""

    proofs: tuple[Proof, ...]
    claim: str = ""

    @property
    def holds(self) -> bool:
        return all(proof.result != "FAILED" for proof in self.proofs)


def verify(signoff: Path, report: Path, allowed_signers: Path | None = None) -> Verification:
    content, reported = _read(signoff), _read(report)
    signature = _signature(content, signoff, allowed_signers)
    try:
        statement = _statement(content, signoff)
    except SfsauditError as error:
        if signature.result == "FAILED" and signature_path(signoff).exists():
            return Verification((Proof("Report", "not checked", str(error)), signature))
        raise
    wanted = statement["subject"][0]["digest"]["sha256"]
    record, proofs = statement["predicate"], [_hash(wanted, report, reported), signature]
    sign_off = taken_together(tuple(map(_verdict, record["sign_off"]["verdicts"])), wanted)
    if conflict := _conflict(record, sign_off, wanted):
        proofs.append(Proof("Statement", "FAILED", f"it contradicts itself: {conflict}"))
    elif sign_off.status == "stale":
        proofs.append(Proof("Verdict", "FAILED", f"it is {sign_off}"))
    return Verification(tuple(proofs), str(sign_off))


def _verdict(given: dict[str, Any]) -> Verdict:
    return Verdict(**{field.name: given[field.name] for field in fields(Verdict)})


def _conflict(record: Any, sign_off: SignOff, sha256: str) -> str:
    """Name a field that does not follow from the subject and the reviewers' verdicts."""
    stated, is_draft = record["sign_off"], sign_off.status == "draft"
    holding = [given for given in sign_off.verdicts if not given.stale]
    told = [str(given) for given in holding or sign_off.verdicts] or ["draft"]
    agrees = {
        "report.sha256": record["report"]["sha256"] == sha256,
        "sign_off.verdicts": all(given.report_sha256 == sha256 for given in holding),
        "sign_off.status": stated["status"] == sign_off.status,
        "sign_off.draft": stated["draft"] == is_draft,
        "sign_off.verdict": stated["verdict"] == sign_off.verdict,
        "sign_off.summary": all(words in stated["summary"] for words in told),
    }
    name = next((name for name, is_right in agrees.items() if not is_right), "")
    return name and f"{name} does not fit its subject and its reviewers' verdicts"


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            content = file.read(_LARGEST + 1)
    except OSError as error:
        raise SfsauditError(f"{path}: {error.strerror}") from error
    if len(content) > _LARGEST:
        raise SfsauditError(f"{path} is over {_LARGEST >> 20} MiB")
    return content


def _statement(content: bytes, path: Path) -> Any:
    try:
        statement = json.loads(content)
    except (ValueError, RecursionError):
        raise SfsauditError(f"{path} is not JSON; verify takes the JSON export") from None
    kind = statement.get("predicateType") if isinstance(statement, dict) else None
    if kind != PREDICATE_TYPE:
        is_ours = str(kind).startswith(PREDICATE_TYPE.rpartition(":")[0])
        what = f"a sign-off of a newer format, {kind}" if is_ours else "not an sfsaudit sign-off"
        raise SfsauditError(f"{path} is {what}")
    schema = json.loads((files("sfsaudit.schemas") / "signoff.schema.json").read_bytes())
    if error := best_match(Draft202012Validator(schema).iter_errors(statement)):
        raise SfsauditError(f"{path} is damaged at {error.json_path}: {error.message[:120]}")
    return statement


def _hash(wanted: str, path: Path, content: bytes) -> Proof:
    found = sha256(content).hexdigest()
    if found != wanted and has_members(content):
        try:
            found = read_bytes(content, str(path)).source.sha256
        except UnreadableError as error:
            raise SfsauditError(f"{path}: {error.reason}") from error
    if found == wanted:
        return Proof("Report", "ok", f"{path} is the report that was reviewed (SHA-256 {found})")
    detail = f"{path} has SHA-256 {found}, but the sign-off is for {wanted}"
    if wanted in (sha256(other).hexdigest() for other in _other_line_ends(content)):
        detail += "; only its line ends differ"
    return Proof("Report", "FAILED", detail)


def _signature(content: bytes, signoff: Path, allowed_signers: Path | None) -> Proof:
    signature = signature_path(signoff)
    if allowed_signers is None:
        why = "give --allowed-signers FILE" if signature.exists() else "the sign-off is unsigned"
        return Proof("Signature", "not checked", f"{why}; nothing shows who wrote it")
    allowed = _read(allowed_signers)
    try:
        signer = signer_of(content, signature, allowed, str(allowed_signers))
    except BadSignatureError as error:
        hint = "; its line ends were converted to CRLF" if b"\r\n" in content else ""
        return Proof("Signature", "FAILED", f"{error}{hint}")
    return Proof("Signature", "ok", f"signed by {signer}")


def _other_line_ends(content: bytes) -> tuple[bytes, bytes]:
    unix = content.replace(b"\r\n", b"\n")
    return unix, unix.replace(b"\n", b"\r\n")
