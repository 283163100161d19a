"""What its words say of whether a stretch of a line is a cell, as costs: less is likelier."""

import re

from sfsaudit.read.forms import TYPED, Role
from sfsaudit.read.typed import expectation
from sfsaudit.read.words import vocabulary
from sfsaudit.read.words.rejoining import Usage, bare

_SHORT: tuple[Role, ...] = (
    "parameter",
    "value",
    "vendor",
    "chip_type",
    "hosts",
    "host_type",
    "network",
    "targets",
)
_SENTENCES: tuple[Role, ...] = ("remark", "part_text", "chip_text", "function")


def content_cost(usage: Usage, role: Role, text: str) -> float:
    words = text.split()
    if role in TYPED:
        if role == "size" and vocabulary.GROUP_OF.get(text.lower()) == "unit":
            return 0.0
        if expectation(role, text):
            return 8.0
        is_plain = len(words) == 1 + (role == "size") and (role != "count" or text[-1].isdigit())
        return -1.0 if is_plain else 3.0
    group = vocabulary.GROUP_OF.get(bare(words[-1]))
    if role == "value" and (group == "unit" or len(words) == 1) and len(words) < 3:
        return -1.0 if text[0].isdigit() or group == "setting" else 0.0
    cost = 0.5 * (len(words) - 1) if role in _SHORT else 0.0
    if role == "chip_type" and group == "chip":
        cost -= 2.0
    if role == "vendor" and bare(words[0]) in usage.maker_words:
        cost -= 0.6
    if role in ("targets", "parameter") and len(words) > 1 and re.search(r"[/_.]\w", words[0]):
        cost += 1.0 * (words[-1][0] != "/")
    return cost + (1.5 if text.isdigit() and role not in ("hosts", "network") else 0.0)


def border_cost(usage: Usage, role: Role, before: str, word: str) -> float:
    """The cost of a cell that starts with `word`, one blank after its neighbour's last word."""
    if role in TYPED:
        return 0.0
    cost = 0.0
    if before[-1] in ",(" or vocabulary.GROUP_OF.get(before) in ("link", "article"):
        cost += 1.0
    if before[0].isdigit() and (word == "x" or vocabulary.GROUP_OF.get(bare(word)) == "unit"):
        cost += 3.0
    if (bare(before), bare(word)) in usage.pairs:
        cost += 1.0
    if role not in _SHORT and re.fullmatch(r"[a-z]+\W?", word):
        cost += 1.5
    return cost - (0.75 if role in _SENTENCES and word[0].isupper() else 0.0)
