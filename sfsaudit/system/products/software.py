"""The software that the report names, with each version that it gives and where."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import takewhile
from string import digits

from sfsaudit.model.finding import Evidence
from sfsaudit.prose.cues import Cue
from sfsaudit.prose.sentences import Sentence
from sfsaudit.prose.tokens.phrases import Token, tokens
from sfsaudit.prose.vocabulary import lexicon, word_set
from sfsaudit.system.model import System
from sfsaudit.system.products import naming

KERNEL = "kernel"
_LISTING_FIELDS = ("os", "other_software", "filesystem_software", "operating_system")
_PART_OF_VERSION = re.compile(r"\d+|[a-z]+")
_AFTER_VERSION = ("word", "sign", "model", "measure")
_PACKS = ("sp", "u", "p")
_SILENT = ("v", "r", "sp", "u", "update")
_NAMING_CELLS = ("component", "type", "version")
_NAME_REACH = 7


@dataclass(frozen=True)
class Release:
    """A product with a version. `keys` are what other mentions of it may call it.

    `is_listed`: it stands in the software table or fields. `is_shared`: an operating system that
    several machines may run. `is_tested`: nothing marks it as an earlier or a later release.
    """

    name: str
    version: str
    keys: tuple[str, ...]
    cue: Cue
    sides: frozenset[str]
    is_listed: bool
    is_shared: bool
    is_tested: bool

    @property
    def parts(self) -> tuple[str, ...]:
        found = _PART_OF_VERSION.findall(self.version.lower())
        return tuple(part.lstrip("0") or "0" for part in found if part not in _SILENT)

    def agrees_with(self, other: "Release") -> bool:
        """Whether the versions are the same, as far as the shorter one goes."""
        if self.cue.sentence.guessed or other.cue.sentence.guessed:
            short, long = sorted(("".join(self.parts), "".join(other.parts)), key=len)
            if long.startswith(short):
                return True
        return all(mine == theirs for mine, theirs in zip(self.parts, other.parts, strict=False))

    def evidence(self) -> Evidence:
        return self.cue.evidence(self.name)


def software(system: System) -> list[Release]:
    """Return every mention of a product with a version, in reading order."""
    return system.of(_releases)


def _releases(system: System) -> list[Release]:
    found: list[Release] = []
    for sentence in system.of(naming.lines):
        if sentence.origin != "tuning" or sentence.key == "description":
            found += _releases_in(system, sentence)
    # A whole number after a name is a version only where the name is known to be software.
    known = {key for release in found if release.is_listed for key in release.keys}
    return [r for r in found if r.keys[0] in known or r.is_shared or _is_plain_version(r)]


def _is_plain_version(release: Release) -> bool:
    return "." in release.version or release.cue.before(1) in (["version"], ["release"])


def _releases_in(system: System, sentence: Sentence) -> Iterator[Release]:
    for at, token in sentence.phrases:
        glued, version = _split(token) if token.kind in ("version", "count", "model") else ("", "")
        if not version or _is_figure(sentence.tokens, at):
            continue
        cue = Cue(sentence, "version", at, at)
        if pack := _service_pack(sentence.tokens[at + 1 : at + 3]):
            cue = Cue(sentence, "version", at, at + pack)
            version += cue.text[len(token.text) :]
        name, keys = _product(cue, glued, version)
        if keys:
            is_listed = _is_listing(sentence, keys)
            yield Release(
                name=name,
                version=version,
                keys=keys,
                cue=cue,
                sides=naming.sides(system, sentence),
                is_listed=is_listed,
                is_shared=keys[0] == KERNEL or bool(_system(name)),
                is_tested=is_listed or not naming.is_past(system.of(naming.lines)[sentence], cue),
            )


def _service_pack(following: tuple[Token, ...]) -> int:
    """Return how many tokens go on with a version, as `SP3` and `Update 4` do."""
    if [token.kind for token in following] == ["word", "count"] and following[0].stem == "update":
        return 2
    return int(any(t.kind == "model" and t.stem.rstrip(digits) in _PACKS for t in following[:1]))


def _is_listing(sentence: Sentence, keys: tuple[str, ...]) -> bool:
    if sentence.origin == "software":  # a kernel is given beside its system, in the description
        return sentence.key == "version" or keys[0] == KERNEL
    return sentence.key in _LISTING_FIELDS


def _product(cue: Cue, glued: str, version: str) -> tuple[str, tuple[str, ...]]:
    """Return the name and keys of what a version belongs to."""
    sentence, at = cue.sentence, cue.first
    if cue.after(1) == ["of"] and cue.before(1) in (["version"], ["release"]):
        after = [token for token in sentence.tokens[at + 2 : at + 6] if token.stem != "the"]
        return _name(tuple(takewhile(lambda token: token.text[0].isupper(), after)), "", version)
    name, keys = _name(sentence.tokens[max(at - _NAME_REACH, 0) : at], glued, version)
    is_bare = sentence.origin == "software" and sentence.key == "version" and at < 3
    return _name_in_row(sentence) if is_bare and not keys and "." in version else (name, keys)


def _split(token: Token) -> tuple[str, str]:
    """Return the name that is glued to a version, as in `Name7.5`, and the version."""
    if token.kind == "count":
        return "", token.text if token.text[0].isdigit() and "," not in token.text else ""
    if token.kind == "version":
        return "", token.text
    at = next(at for at, sign in enumerate(token.text) if sign.isdigit())
    name, version = token.text[:at].rstrip("-_"), token.text[at:]
    if name in ("v", "V", "R") and version.replace(".", "").isdigit() and len(version) < 3:
        return "", token.text
    if not version.partition(".")[0].isdigit() or not version.partition(".")[2][:1].isdigit():
        return "", ""
    return ("", token.text) if len(name) < 2 else (name.removesuffix("v"), version)


def _is_figure(words: tuple[Token, ...], at: int) -> bool:
    """Whether a number counts something, or is an address."""
    token, following = words[at], words[at + 1 : at + 2]
    if token.kind == "version":
        return token.text.startswith(("192.168.", "172.16.", "10.0.0.", "255.", "802."))
    if token.kind != "count" or not following:
        return False
    after = following[0]
    if "." in token.text:
        return after.stem in ("million", "billion", "time", "x", "gbyte", "ops", "op", "k")
    is_noun = (
        after.kind == "word"
        and after.text.islower()
        and after.stem not in word_set("names", "joint")
    )
    return is_noun or after.is_plural or after.text in "-/" or after.kind not in _AFTER_VERSION


def _system(name: str) -> str:
    return next(iter(sorted(lexicon("names", "systems").names(tokens(name)))), "")


def _name(before: tuple[Token, ...], glued: str, version: str) -> tuple[str, tuple[str, ...]]:
    """Return the name that ends where a version starts, and its keys."""
    words = [*before, *tokens(glued)]
    filler, skipped = word_set("names", "filler"), []
    while words and words[-1].stem in filler and not _ends_hyphenated_name(words):
        skipped.append(words.pop().stem)
    if _is_kernel(version, [*skipped, *(word.stem for word in words[-1:])]):
        return "kernel", (KERNEL,)
    role = words.pop().stem if words and _is_role(words[-1]) else ""
    run = _proper_run(
        words, allow_lower=bool(role) or version.count(".") > 1 or "version" in skipped
    )
    if not run or (skipped[:1] == ["("] and "." not in version) or _is_predicate(skipped):
        return "", ()
    name = " ".join(word.text for word in run).replace(" - ", "-")
    if run[-1].stem == "oracle" and "linux" in skipped:
        name += " Linux"
    key = _system(name) or _key(run)
    if role in word_set("names", "part"):
        return f"{name} {role}", (f"{key} {role}",)
    if len(run) == 2 and run[1].text.isupper() and len(run[1].text) <= 3:
        return name, (key, run[0].stem)  # such a suffix is often left off
    return name, (f"{key} {role}", key) if role else (key,)


def _is_predicate(skipped: list[str]) -> bool:
    """Whether it says "X is 7.1", which may be any figure, and not "X version is 7.1"."""
    return skipped[:1] in (["at"], ["is"], ["was"], ["of"]) and "version" not in skipped


def _ends_hyphenated_name(words: list[Token]) -> bool:
    return len(words) > 2 and words[-2].text == "-" and words[-2].end == words[-1].start


def _is_kernel(version: str, stems: list[str]) -> bool:
    return KERNEL in stems or ("linux" in stems and version.count(".") > 1 and "-" in version)


def _is_role(token: Token) -> bool:
    return token.stem in word_set("names", "part") or token.stem in word_set("names", "side")


def _proper_run(words: list[Token], allow_lower: bool) -> list[Token]:
    """Return the capitalised words at the end."""
    common = word_set("names", "common")
    if not words or words[-1].kind not in ("word", "model") or words[-1].stem in common:
        return []
    if words[-1].stem in word_set("names", "standard"):
        return []
    if words[-1].text.islower():
        is_verb = words[-1].stem in word_set("names", "verb") or words[-1].text.endswith("ed")
        return words[-1:] if _system(words[-1].text) or (allow_lower and not is_verb) else []
    start = len(words) - 1
    while start > max(len(words) - 4, 0) and _continues_name(words[start - 1], words[start]):
        start -= 1
    return words[start:]


def _continues_name(word: Token, following: Token) -> bool:
    if word.text == "-":
        return word.end == following.start
    is_word = word.kind in ("word", "model") and word.stem not in word_set("names", "common")
    return is_word and not word.text.islower()


def _key(run: list[Token]) -> str:
    is_hyphenated = len(run) > 2 and run[-2].text == "-"
    return run[-3].stem + run[-1].stem if is_hyphenated else run[-1].stem


def _name_in_row(sentence: Sentence) -> tuple[str, tuple[str, ...]]:
    """Name a bare version by the other words that identify its row."""
    generic = word_set("names", "filler") | word_set("names", "common") | word_set("names", "side")
    name, keys = "", []
    for cell in (sentence.row[key].text for key in _NAMING_CELLS if sentence.row):
        proper = [t for t in tokens(cell) if t.kind in ("word", "model") and t.stem not in generic]
        keys += [_system(cell)] if _system(cell) else [token.stem for token in proper]
        name = name or (cell if proper else "")
    return name, tuple(keys)
