"""What text browsers write for colour, bold type, links, headings and superscripts."""

import re

from sfsaudit.read.pages.draft import DROPPED, raised

_DECORATION = re.compile(
    r"(?m)^[ \f]*+([-=_─━═])\1{19,}+(?=[ \f]*$)"
    r"|(?<=\d) ++(?:\[\d+\])?\[?(?i:(?:performance|results?)[ _](?:graph|chart))\]?(?=[ \f]*$)"
)
_STARRED = re.compile(r"(?m)^([ \f]*)(\*{1,6} )(.+?)( \*{1,6})(?=[ \f]*$)")


def without_marks(text: str) -> str:
    """Offsets are kept. A link's number leaves blanks, since columns were set round it."""
    text = re.sub(r"\x1b\[[\d;]{0,40}m", lambda colour: DROPPED * len(colour[0]), text)
    if "\b" in text:
        text = re.sub("_\b ", f"{DROPPED * 2}_", text)
        text = re.sub(".\b", DROPPED * 2, text)
    if re.search(r"(?m)^[ \f]*(?:References|Links:)\s+(?:Visible links|\d+\. )", text):
        text = re.sub(r"\[\d{1,4}\](?=\S)", lambda number: " " * len(number[0]), text)
    return re.sub(r"(?<=\w)\^(?:\d+(?![\d^])|\([\w*]{1,3}\))", _raise, text)


def _raise(mark: re.Match[str]) -> str:
    return raised(mark[0][1:]) + " "


def without_decoration(text: str) -> str:
    """Blank the rules across a page, and the caption of a graph that stands beside its table."""
    return _DECORATION.sub(lambda found: " " * len(found[0]), text)


def without_stars(text: str) -> tuple[str, list[int]]:
    """Blank the stars of `*** Title ***`, and tell where those titles start."""
    starts = []

    def unstarred(line: re.Match[str]) -> str:
        if line[2].strip() != line[4].strip() or not re.search(r"\w", line[3]):
            return line[0]
        starts.append(line.start(3))
        return line[1] + "\f" * len(line[2]) + line[3] + "\f" * len(line[4])

    return _STARRED.sub(unstarred, text), starts
