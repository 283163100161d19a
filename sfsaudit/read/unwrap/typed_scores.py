"""How well a word suits a typed column.

A typed cell is all but certain, so these scores are set, not fitted. None but an item number's is a
ban: a wrong cell must be read as printed, to be reported.
"""

import re
from functools import lru_cache

from sfsaudit.read import typed
from sfsaudit.read.forms import Role
from sfsaudit.read.unwrap._beam import NEVER

EMPTY_TYPED = -16.0
_MISTYPED_FIGURE, _MISTYPED_WORD = -9.0, -19.0
_REMARK, _PLACEHOLDER = -9.0, -3.0


@lru_cache(maxsize=8192)
def opening_score(role: Role, word: str) -> float:
    """A penalty for a word that is no plain value of the column's type, or else 0."""
    if typed.expectation(role, word) is None:
        if word[-1].isdigit() or (role in ("size", "volatility", "yes_no") and word[-1].isalpha()):
            is_plain = role == "size" or word.replace(",", "").replace(".", "", 1).isalnum()
            is_flag = role not in ("volatility", "yes_no") or word in ("V", "NV", "Yes", "No")
            return 0 if is_plain and is_flag else _PLACEHOLDER
        return _PLACEHOLDER * (1 if word.lower() in ("n/a", "na", "dynamic", "none") else 2)
    if role == "item":
        return NEVER
    if len(word) > 3 and any(whole.startswith(word.lower()) for whole in typed.STAND_INS):
        return _PLACEHOLDER
    return _MISTYPED_FIGURE if word[0].isdigit() and role != "yes_no" else _MISTYPED_WORD


def following_score(role: Role, left: str, right: str) -> float:
    if role == "size" and left[-1].isdigit() and re.fullmatch(r"(?i)[KMGTP]i?B?", right):
        return 4
    if typed.goes_on(role, left, right):
        return 0 if right[0] == "0" else _PLACEHOLDER
    if role == "item":
        return NEVER
    if right[0] == "(" or (left[0] == "(" and left[-1] != ")") or right[-1] == ")":
        return _REMARK / 2
    return _REMARK if right[0].isalpha() else _MISTYPED_WORD
