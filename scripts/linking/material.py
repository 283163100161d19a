"""Consistent reports to fit on, and the wrong values that their figures might have."""

import json
import random
import re
from typing import NamedTuple

from sfsaudit.read import read_bytes
from sfsaudit.system.model import System
from tests.support import figures
from tests.support.cases import CASES
from tests.support.figures import LAYOUT, Labelled
from tests.support.layouts import render, with_fault

TIED_OUT = ("memory.stated", "disks.", "access.", "network.s", "cpu.count", "names.")
LONGEST_FAULT = 160  # characters
RESTATED_AT_ONCE = 12
SPEEDS = ("1", "10", "25", "40", "100", "200")


class Sample(NamedTuple):
    """`fresh` has the stretches that no earlier sample of its `case` had; empty for all of it."""

    case: str
    is_harder: bool
    text: str
    labels: list[Labelled]
    faults: list[Labelled]
    fresh: list[range]


def case_paths():
    easier = [*sorted(CASES.glob("*.json")), *sorted(CASES.glob("batch-*/*.json"))]
    return [*figures.harder_cases(), *sorted(CASES.glob("consistent/*.json")), *easier]


def samples_of(path):
    case = json.loads(path.read_text("utf-8"))
    text, labels = figures.load(path)
    faults = [fault for one in case["faults"] if (fault := _placed_fault(case, text, one))]
    samples = [
        Sample(path.stem, path.parent.name in ("harder", "consistent"), text, labels, faults, [])
    ]
    restated = CASES / "restated" / path.name
    sentences = json.loads(restated.read_text("utf-8")) if restated.exists() and not labels else []
    lots = -(-len(sentences) // RESTATED_AT_ONCE)
    for lot in range(lots):
        text, labels, fresh = figures.restated(case, sentences[lot::lots])
        samples.append(Sample(path.stem, False, text, labels, [], fresh))
    return samples


def survey_of(text):
    return System(read_bytes(text.encode(), "report.txt")).survey


def _placed_fault(case, text, fault):
    faulty = render(with_fault(case, fault), LAYOUT)
    start = _shared_length(text, faulty)
    same = _shared_length(text[start:][::-1], faulty[start:][::-1])
    wrong = faulty[start : len(faulty) - same]
    if fault["rule"].startswith(TIED_OUT) and 0 < len(wrong) < LONGEST_FAULT:
        return Labelled(start, len(text) - same, wrong, "fault", fault["new"])
    return None


def _shared_length(one, other):
    differing = (at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1])
    return next(differing, min(len(one), len(other)))


def invented(figure, chance: random.Random, *, doubled):
    """Return a slip in a figure that is written in digits."""
    numbers = list(re.finditer(r"\d+(?:\.\d+)?" if figure.amount else r"\d+", figure.text))
    if not numbers or "," in figure.text or figure.offset < 0:
        return None
    number = numbers[0] if doubled else chance.choice(numbers)
    value = float(number[0])
    if doubled:
        new = 2 * value
    elif figure.kind == "speed":
        new = float(chance.choice(SPEEDS))
    elif figure.kind == "raid":
        new = chance.choice((1, 5, 6, 10))
    elif figure.amount and figure.kind != "layout":
        step = 10 ** max(len(f"{value:.0f}") - 2, 0)
        new = chance.choice((2 * value, value / 2, value * 1.5, value * 0.75, value + 2 * step))
        new = round(new, len(number[0].partition(".")[2]))
    else:
        new = value + chance.choice((-2, -1, 1, 2)) * 10 ** chance.randrange(len(number[0]))
    if new <= 0 or new == value or new > 1e9:
        return None
    start = figure.offset + number.start()
    kind = "doubled" if doubled else "invented"
    return Labelled(start, start + len(number[0]), f"{new:.10g}", kind, figure.text)


def mistaken(heard, chance: random.Random):
    """Return a figure with a value that stands elsewhere: at another scope, or of other parts."""
    figure, best = heard.claim.figure, heard.fitting[0] if heard.fitting else None
    number = re.search(r"\d+(?:\.\d+)?", figure.text)
    if not (number and best and figure.kind in ("count", "size")) or "," in figure.text:
        return None
    counts = [one.amount.value for one in best.figures if one.kind == "count" and one.amount]
    factors = [count**sign for count in counts if count > 1 for sign in (1, -1)]
    factors += [slot.links[0].value / best.value for slot in heard.rivals[:2]]
    values = [round(float(number[0]) * factor, 2) for factor in factors]
    values = [one for one in values if 1 <= one < 1e6 and one != float(number[0]) and not one % 1]
    if not values or figure.offset < 0:
        return None
    start, wrong = figure.offset + number.start(), f"{chance.choice(values):.10g}"
    return Labelled(start, start + len(number[0]), wrong, "mistaken", figure.text)


def in_lots(text, edits, size):
    """Deal edits into lots of about `size`, none with two on one line or of one value."""
    lots = [[] for _ in range(-(-len(edits) // size))]
    for at, edit in enumerate(edits):
        marks = {text.rfind("\n", 0, edit.start), text[edit.start : edit.end]}
        turned = lots[at % len(lots) :] + lots[: at % len(lots)]
        free = (lot for lot in turned if not any(marks & taken for _, taken in lot))
        if (lot := next(free, None)) is None:
            lots.append(lot := [])
        lot.append((edit, marks))
    return [sorted(edit for edit, _ in lot) for lot in lots if lot]


def edited(text, lot):
    """Return the text with a lot's edits, and where each now stands."""
    pieces, places, done, shift = [], [], 0, 0
    for edit in lot:
        if edit.start >= done:
            pieces += (text[done : edit.start], edit.wrong)
            places.append((edit, edit.start + shift, edit.start + shift + len(edit.wrong)))
            done, shift = edit.end, shift + len(edit.wrong) - (edit.end - edit.start)
    return "".join(pieces) + text[done:], places
