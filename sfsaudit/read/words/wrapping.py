"""How the formatters of the text reports break lines."""

import re
from functools import lru_cache

from sfsaudit.model.report import Generation

# The places inside a word where a table cell may break. SPECsfs2008 breaks after any hyphen or
# slash; the later formatters follow the textwrap modules of Python 2.7 and of Python 3.6. The
# former also breaks before the signs that lead to a hyphenated part: `X100` `-AB-` `CD`.
_SOFT_BREAKS: dict[Generation, str] = {
    "2008": r"[-/](?=.)",
    "2014": r"(?<=\w)(?=[^\s\w]+\w+[^\d\W]-\w+[^\d\W])|\w[^\d\W]-(?=\w+[^\d\W])"
    r"|(?<=[\w!\"'&.,?])(?=--+\w)|(?<=[\w!\"'&.,?])--+(?=\w)",
    "2020": r"(?:(?<=[^\d\W]{2})|(?<=[^\d\W]-[^\d\W]))-(?=[^\d\W]-?[^\d\W])"
    r"|(?<=[\w!\"'&.,?])(?=--+\w)|(?<=[\w!\"'&.,?])--+(?=\w)",
}


@lru_cache(maxsize=4096)
def soft_breaks(word: str, generation: Generation) -> tuple[int, ...]:
    """The offsets in a word at which a line may end."""
    if "-" not in word and "/" not in word:
        return ()
    return tuple(match.end() for match in re.finditer(_SOFT_BREAKS[generation], word[:400]))


def head_length(word: str, generation: Generation) -> int:
    """The length of the word's first unbreakable part."""
    breaks = soft_breaks(word, generation)
    return breaks[0] if breaks else len(word)


def breaks_softly(left: str, right: str, generation: Generation) -> bool:
    """Whether the formatter could have parted one word here at a sign."""
    is_at_sign = left[-1] in "-/" or not right[0].isalnum()
    return is_at_sign and len(left) in soft_breaks(left + right, generation)


def unbreakable_length(left: str, right: str, generation: Generation) -> int:
    """The length of the unbreakable part that would lie across the two, were they one word."""
    if not (breaks := soft_breaks(left + right, generation)):
        return len(left) + len(right)
    start = max((at for at in breaks if at < len(left)), default=0)
    return min((at for at in breaks if at >= len(left)), default=len(left + right)) - start


@lru_cache(maxsize=1024)
def wrap_label(label: str, width: int) -> tuple[tuple[str, ...], ...]:
    """The words of each line of a label in a SPECsfs2008 column."""
    if len(label) <= width:
        return (tuple(label.split()),)
    lines, line = [], ""
    for chunk in re.findall(r" |[^ /]*/|[^ /]+", label):
        while len(chunk) > width:
            room = max(width - len(line), 0)
            lines.append(line + chunk[:room])
            line, chunk = "", chunk[room:]
        if chunk != " " and len(line) + len(chunk) > width:
            lines.append(line)
            line = ""
        line += chunk
    return tuple(tuple(text.split()) for text in [*lines, line] if text.strip())
