"""The harder cases' labelled figures, and a case with one of them changed."""

import json
import re
from typing import NamedTuple

from tests.support.cases import CASES
from tests.support.layouts import render, with_fault

LAYOUT = "tabbed"  # nothing wraps, so an edit moves no other word
_PLACE = "\u2042"


class Labelled(NamedTuple):
    """A figure at `start` up to `end` of its case's text, with a plausible `wrong` value."""

    start: int
    end: int
    wrong: str
    kind: str
    phrase: str

    def changed(self, text):
        return text[: self.start] + self.wrong + text[self.end :]


def harder_cases():
    return sorted(CASES.glob("harder/*.json"))


def load(path):
    """Return a case's text and its labelled figures, which lie in `figures` beside it."""
    case, labels = json.loads(path.read_text("utf-8")), path.parent / "figures" / path.name
    found = json.loads(labels.read_text("utf-8")) if labels.exists() else []
    return render(case, LAYOUT), [_placed(case, label) for label in found]


def entries_at(ledger, start, end):
    return [
        entry
        for entry in ledger.entries
        if any(span.start < end and start < span.end for span in entry.spans)
    ]


def _placed(case, label):
    before, figure, after = re.split(r"[{}]", label["text"])
    marked = with_fault(case, {"old": before + figure + after, "new": before + _PLACE + after})
    start = render(marked, LAYOUT).index(_PLACE)
    return Labelled(start, start + len(figure), label["wrong"], label["kind"], label["text"])


def restated(case, sentences):
    """Return a case's text with true sentences added, their labels, and where they stand."""
    blocks = [dict(block) for block in case["blocks"]]
    for sentence in sentences:
        names = [block.get("h1") or block.get("h2") for block in blocks]
        below = blocks[names.index(sentence["under"]) :]
        prose = next(block for block in below if "text" in block)
        said = prose["text"].rstrip()
        prose["text"] = f"{said}{'' if said.endswith('.') else '.'} {_plain(sentence['text'])}"
    text, labels, stretches = render({**case, "blocks": blocks}, LAYOUT), [], []
    for sentence in sentences:
        start = text.rindex(_plain(sentence["text"]))
        stretches.append(range(start, start + len(_plain(sentence["text"]))))
        if sentence.get("wrong"):
            first, last = (start + sentence["text"].index(brace) for brace in "{}")
            labels.append(
                Labelled(first, last - 1, sentence["wrong"], "restated", sentence["text"])
            )
    return text, labels, stretches


def _plain(phrase):
    return re.sub(r"[{}]", "", phrase)
