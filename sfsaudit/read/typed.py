"""What a typed cell may hold."""

import re

from sfsaudit.model.cell_figures import readings, sizes_in
from sfsaudit.read.forms import Role

NUMBER = r"(?:\d{1,3}(?:[,' ]\d{3})+(?:\.\d+)?|\d+(?:\.\d*)?|\.\d+)"
STAND_INS = (
    "none", "unknown", "dynamic", "variable", "varies", "various", "unlimited", "auto", "virtual",
    "shared", "all", "multiple", "undisclosed", "opaque", "tbd", "elastic", "managed",
)  # fmt: skip
NO_FIGURE = (
    rf"(?i:n/?a|n\.a\.|[-\u2013\u2014]+|\?|{'|'.join(STAND_INS)}|not [a-z]+|see .*)\.?(?: \(.*)?"
)
_REMARK = r"(?:[*+]| ?\(.*| [^\d\s].*| ?[x/+-] ?\d.*)?"
_FIGURES = ("count", "ports", "size")
_PATTERNS: dict[Role, tuple[str, str]] = {
    "item": (r"\d+(?:[a-z.)]|\.\d+)?", "an item number"),
    "count": (rf"[~<>]?{NUMBER}(?:(?i:[KMGT]i?B)|x)?{_REMARK}", "a number"),
    "ports": (rf"[~<>]?{NUMBER}x?{_REMARK}", "a number of ports"),
    "size": (rf"~?{NUMBER}(?: ?(?i:[KMGTPE]i?B?|[a-z]*bytes?|B)\b.*)?", "a size"),
    "volatility": (r"(?i:N?V|(?:non-?)?volatile|yes|no)\b.*", "V or NV"),
    "yes_no": (r"(?i:yes|no|y|n|true|false)\b.*", "Yes or No"),
}


def _is_plain(role: Role, text: str) -> bool:
    """The usual values, known without compiling a pattern."""
    if role in ("volatility", "yes_no"):
        return text in ("Yes", "No") or (role == "volatility" and text in ("V", "NV"))
    return text.isdecimal() if role == "size" else text.isdigit()


def _is_figure(role: Role, text: str) -> bool:
    """Whether it is a figure in any of the ways that people write one."""
    if role == "size":
        return bool(sizes_in(text))
    return any(role == "count" or not one.unit for one in readings(text))


def goes_on(role: Role, left: str, right: str) -> bool:
    """Whether a word looks like more of the figure before it: a unit, or the 072 of 3 072."""
    if role not in _FIGURES or not left[-1].isnumeric():
        return False
    if right[0] == "0":
        return len(left) <= 3 and bool(re.match(r"0\d\d(?!\d)", right))
    return role != "ports" and bool(re.match(r"[KMGTP]i?B(?![A-Za-z/])", right))


def expectation(role: Role, text: str) -> str | None:
    """What the cell should have held, or None if it can stand."""
    if role not in _PATTERNS or not text or _is_plain(role, text):
        return None
    pattern, description = _PATTERNS[role]
    if re.fullmatch(pattern, text) or re.fullmatch(NO_FIGURE, text):
        return None
    return None if role in _FIGURES and _is_figure(role, text) else description
