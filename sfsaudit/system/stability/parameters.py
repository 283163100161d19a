"""What a tuning parameter's name and value say about when writes are acknowledged."""

import re
from dataclasses import dataclass

from sfsaudit.prose.tokens.phrases import stem
from sfsaudit.prose.vocabulary import word_set

_WORD_OF_NAME = re.compile(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+")
_FILE = "write_settings"


@dataclass(frozen=True)
class Effect:
    """`is_certain` is false where the name could as well mean something harmless."""

    kind: str
    is_risky: bool
    is_certain: bool = True


class _Words(list[str]):
    def __init__(self, text: str) -> None:
        super().__init__(stem(word.lower()) for word in _WORD_OF_NAME.findall(text))

    def has(self, name: str) -> bool:
        return not word_set(_FILE, name).isdisjoint(self)


def judge(name: str, value: str, context: str) -> Effect | None:
    """Return None for a parameter that has nothing to do with stable writes."""
    words, setting, around = _Words(name), _Words(value), _Words(context)
    on_client = words.has("client") or (
        around.has("client")
        and not (words.has("server") or around.has("server") or around.has("reply"))
    )
    if words.has("unrelated"):
        return None
    state = _state(words, setting)
    verdict = _guard(words, setting, around, state) or _cache(words, setting, around, state)
    # A client may cache as it likes, since it commits what it needs to be stable.
    return None if on_client and verdict and verdict.kind in ("async", "write-back") else verdict


def _state(name: _Words, value: _Words) -> bool | None:
    """Whether what the name stands for is on: `ignore_sync = yes` turns sync off."""
    for state in ("on", "off"):
        if 0 < len(value) <= 2 and value[0] in word_set(_FILE, state):
            return (state == "on") != name.has("inverse")
    return None


def _guard(name: _Words, value: _Words, context: _Words, state: bool | None) -> Effect | None:
    small = word_set(_FILE, "filler") | word_set(_FILE, "inverse")
    last = next((word for word in reversed(name) if word not in small), "")
    is_about_replies = name.has("reply") or context.has("reply")
    is_remote = "replication" in context or (context.has("remote") and not name.has("write_path"))
    if value.has("async") and not is_remote:
        is_export = "rw" in value or "export" in context
        is_certain = is_about_replies or is_export or name.has("write_path")
        return Effect("async", True) if is_certain else None
    if state is not None and (last in word_set(_FILE, "async") or _is_hasty_reply(name)):
        return Effect("async", state) if not is_remote else None
    if state is not None and last in word_set(_FILE, "unguarded"):
        return Effect("barrier" if last == "nobarrier" else "sync", state)
    if state is not None and last in word_set(_FILE, "barrier"):
        return Effect("barrier", not state)
    if last not in word_set(_FILE, "sync") and last not in word_set(_FILE, "reply"):
        return None
    is_certain = is_about_replies or (name.has("write_path") and not context.has("client"))
    if value.has("lax") and "cache" not in name:
        return Effect("sync", True, is_certain)
    if last in word_set(_FILE, "sync") and (state is not None or value.has("safe")):
        return Effect("sync", state is False, is_certain)
    return None


def _is_hasty_reply(name: _Words) -> bool:
    return name.has("reply") and name.has("hasty")


def _cache(name: _Words, value: _Words, context: _Words, state: bool | None) -> Effect | None:
    if "cache" in name and name.has("mirror") and state is not None:
        return Effect("mirror", not state)
    glued, written = "".join(name), "".join(value)
    is_back = written.endswith(("writeback", "writebehind")) or written == "wb"
    is_cache = any(part in glued for part in word_set(_FILE, "write_cache"))
    if "read" in name or not (is_back or (is_cache and state is not None)):
        return None
    in_drive = name.has("drive") or (
        context.has("drive") and not (name.has("controller") or context.has("controller"))
    )
    is_certain = name.has("drive") or not in_drive or is_cache
    return Effect("drive-cache" if in_drive else "write-back", is_back or bool(state), is_certain)
