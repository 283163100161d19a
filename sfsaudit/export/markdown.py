"""The sign-off as Markdown."""

import re

from sfsaudit.model.text import printable
from sfsaudit.review.view import Review

# An underscore inside a word, as in a benchmark's name, starts no emphasis.
_MARKUP = re.compile(r"[\\`*\[\]<>|~$#]|&(?=#?\w+;)|(?<![^\W_])_|_(?![^\W_])")


def render(review: Review) -> str:
    from sfsaudit.export.templating import fill

    return re.sub(r"\n{3,}", "\n\n", fill("signoff.md", review, _unless_safe))


def _unless_safe(value: object) -> object:
    """A template marks what its own macros wrote as safe."""
    return value if hasattr(value, "__html__") else escape(value)


def escape(value: object) -> str:
    """Return text that shows as it is, within one line that something else has begun."""
    lines = str(value).splitlines()
    return "<br>".join(_MARKUP.sub(r"\\\g<0>", printable(line)) for line in lines)
