"""Signing and `verify`, with the real ssh-keygen."""

import os
import re
import shutil
import subprocess
import zipfile
from pathlib import Path

import pytest

from tests.support.reviews import run, write_report

pytestmark = pytest.mark.skipif(not shutil.which("ssh-keygen"), reason="needs OpenSSH's ssh-keygen")

EXPORT = ("export", "r.txt", "--format", "json", "-o", "s.json")
VERIFY = ("verify", "s.json", "--report", "r.txt")
ALLOWED = ("--allowed-signers", "allowed")


@pytest.fixture(autouse=True)
def signed(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for key in ("key", "stranger"):
        subprocess.run(["ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key], check=True)
    Path("allowed").write_text(f"a@example.org {Path('key.pub').read_text()}")
    write_report(tmp_path / "r.txt")
    run("signoff", "r.txt", "--verdict", "hold")
    run(*EXPORT, "--key", "key")


def replace_in(name, old, new):
    assert old in Path(name).read_bytes()
    Path(name).write_bytes(Path(name).read_bytes().replace(old, new))


def test_verify_says_what_it_checked_and_who_signed():
    assert "Signature: not checked" in run(*VERIFY).output
    lines = run(*VERIFY, *ALLOWED).output.splitlines()
    assert lines[0].startswith("Report:    ok")
    assert lines[1].startswith("Signature: ok: signed by a@example.org (ED25519 key SHA256:")
    assert lines[2] == "It states: hold by Reviewer A"


def test_openssh_alone_verifies_it():
    command = "ssh-keygen -Y verify -f allowed -I a@example.org -n sfsaudit-signoff -s s.json.sig"
    assert subprocess.run(command.split(), input=Path("s.json").read_bytes()).returncode == 0


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        ("s.json", b'"hold"', b'"accept"', "Signature: FAILED"),
        ("s.json", b'"hold"', b"broken", "Signature: FAILED"),
        ("s.json", b"\n", b"\r\n", "converted to CRLF"),
        ("r.txt", b"96184", b"96185", "Report:    FAILED"),
        ("r.txt", b"\n", b"\r\n", "only its line ends differ"),
        ("allowed", b" ssh-ed", b' namespaces="git" ssh-ed', "does not allow"),
    ],
)
def test_any_change_fails(name, old, new, said):
    replace_in(name, old, new)
    output = run(*VERIFY, *ALLOWED, status=1).output
    assert said in output
    assert "It states" not in output


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'"hold"', b'"reject"'),
        (b'"verdict": "hold",\n      "summary"', b'"verdict": "accept",\n      "summary"'),
        (b"hold by", b"accept by"),
        (b'"signed"', b'"stale"'),
        (b'"draft": false', b'"draft": true'),
        (b'"stale": []', b'"stale": ["the report changed"]'),
    ],
)
def test_a_statement_that_contradicts_itself_fails_without_a_signature(old, new):
    replace_in("s.json", old, new)
    output = run(*VERIFY, status=1).output
    assert "Statement: FAILED" in output
    assert "It states" not in output


def test_a_split_and_a_draft_sign_off_are_consistent():
    run("signoff", "r.txt", "--verdict", "reject", "--reviewer", "B")
    run(*EXPORT)
    assert "It states: reviewers disagree" in run(*VERIFY).output
    run(*EXPORT, "--log", "fresh.jsonl")
    assert "It states: draft" in run(*VERIFY).output


def test_a_stale_verdict_fails_even_under_a_good_signature():
    run("correct", "r.txt", "bom/2/model", "KH-CH-6")
    run(*EXPORT, "--key", "key")
    output = run(*VERIFY, *ALLOWED, status=1).output
    assert "Signature: ok" in output
    assert "Verdict:   FAILED: it is stale: hold by Reviewer A" in output


def test_a_key_that_is_first_listed_for_another_use_is_found():
    key = Path("key.pub").read_text()
    Path("allowed").write_text(
        f'# keys\n\ngit@example.org namespaces="git" {key}a@example.org {key}'
    )
    assert "signed by a@example.org" in run(*VERIFY, *ALLOWED).output


def test_the_allowed_signers_may_come_through_a_pipe():
    reading, writing = os.pipe()
    os.write(writing, Path("allowed").read_bytes())
    os.close(writing)
    assert "signed by a@" in run(*VERIFY, "--allowed-signers", f"/dev/fd/{reading}").output
    os.close(reading)


@pytest.mark.parametrize(
    ("option", "reason"),
    [('namespaces="git"', "not permitted for use in"), ('valid-before="20010101"', "expired")],
)
def test_the_reason_of_ssh_keygen_is_told(option, reason):
    Path("allowed").write_text(f"\na@example.org {option} {Path('key.pub').read_text()}")
    assert re.search(f"allowed:2: .*{reason}", run(*VERIFY, *ALLOWED, status=1).output)


def test_a_strangers_or_a_missing_signature_fails():
    run(*EXPORT, "--key", "stranger")
    assert "does not allow" in run(*VERIFY, *ALLOWED, status=1).output
    Path("s.json.sig").unlink()
    assert "no s.json.sig" in run(*VERIFY, *ALLOWED, status=1).output


def test_a_new_export_warns_of_the_old_signature_or_replaces_it():
    run("signoff", "r.txt", "--verdict", "reject")
    assert "sign again" in run(*EXPORT).stderr
    run(*EXPORT, "--key", "key")
    assert "reject" in run(*VERIFY, *ALLOWED).output


def test_a_zip_is_verified_by_its_member():
    with zipfile.ZipFile("r.zip", "w") as package:
        package.write("r.txt")
    assert "Report:    ok" in run("verify", "s.json", "--report", "r.zip").output


def test_wrong_usage_names_its_cause_and_writes_nothing():
    run("signoff", "r.txt", "--verdict", "reject")
    before = Path("s.json").read_bytes()
    for arguments, cause in (
        ((*EXPORT, "--key", "r.txt"), "r.txt: it is not an OpenSSH key"),
        ((*EXPORT, "--key", "absent"), "no such key"),
        ((*EXPORT[:4], "--key", "key"), "give -o FILE"),
        ((*EXPORT[:4], "-o", "key", "--key", "key"), "the signing key"),
        (("export", "r.txt", "-o", "s.html", "--key", "key"), "only the JSON"),
        (("verify", "r.txt", "--report", "r.txt"), "not JSON"),
        ((*VERIFY, "--allowed-signers", "absent"), "No such file"),
    ):
        assert cause in run(*arguments, status=2).stderr
    assert Path("s.json").read_bytes() == before


def test_a_newer_sign_off_is_refused():
    replace_in("s.json", b"signoff:v1", b"signoff:v2")
    assert "newer format" in run(*VERIFY, status=2).stderr


def test_a_missing_ssh_keygen_is_said_plainly(monkeypatch):
    monkeypatch.setenv("PATH", "")
    for arguments in ((*EXPORT, "--key", "key"), (*VERIFY, *ALLOWED)):
        assert "install OpenSSH" in run(*arguments, status=2).stderr
    assert "Report:    ok" in run(*VERIFY).output
