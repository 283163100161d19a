"""Keys and fingerprints: what makes a finding the same one in another layout or revision."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from decimal import Decimal

from sfsaudit.model.finding import Failed

_THOUSANDS = re.compile(r"(?<=\d)[,'](?=\d{3}(?!\d))")
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2013\u2014\u2212", "''\"\"----")
_FINGERPRINT_LENGTH = 16
_LONGEST_FIGURE = 24  # characters; a longer mark is a phrase or a whole cell
_ROUNDED = "~"  # marks a latency, which each layout prints to its own decimals
_NUMBER, _ITEM = r"\d+(?:\.\d+)?", r"\b(?:item|line) \d+"


def normalised(printed: str) -> str:
    """Drop case, thousands separators and all white space, since wrapping may split a word."""
    folded = unicodedata.normalize("NFKC", printed).casefold().translate(_TYPOGRAPHY)
    return _THOUSANDS.sub("", "".join(folded.split()))


def basis_of(failure: Failed) -> tuple[str, ...]:
    """Return the figures that a failure rests on."""
    wording = re.sub(_ITEM, "", f"{failure.message} {failure.working}")
    figures = [] if failure.rests_on else re.findall(_NUMBER, _THOUSANDS.sub("", wording))
    for evidence in (*failure.evidence, *failure.rests_on):
        for mark in evidence.marks:
            text = normalised(evidence.quote.text[mark.start : mark.end])
            if evidence.section == "Performance" and re.fullmatch(r"\d+\.\d+", text):
                figures.append(_ROUNDED + text)
            elif len(text) <= _LONGEST_FIGURE and not evidence.guessed:
                figures.append(text)
            else:
                figures += re.findall(_NUMBER, text)
    return tuple(figures)


def is_same_basis(one: Sequence[str], other: Sequence[str]) -> bool:
    """Rows may move, but the curve's figures keep their order."""
    exact = [sorted(f for f in side if not f.startswith(_ROUNDED)) for side in (one, other)]
    rounded = [[Decimal(f[1:]) for f in side if f.startswith(_ROUNDED)] for side in (one, other)]
    is_whole = exact[0] == exact[1] and len(rounded[0]) == len(rounded[1])
    return is_whole and all(map(_may_be_equal, *rounded))


def _may_be_equal(one: Decimal, other: Decimal) -> bool:
    coarse, fine = sorted((int(value.as_tuple().exponent) for value in (one, other)), reverse=True)
    return abs(one - other) <= (Decimal(5).scaleb(coarse - 1) if coarse != fine else 0)


def identify(rule_id: str, failures: Sequence[Failed]) -> list[tuple[str, str]]:
    """Return the key and fingerprint of each failure of one rule.

    Twins in subject are numbered in the order of their values, which no layout changes. The
    fingerprint numbers only twins in values too, so mending one leaves the others' waivers alone.
    """
    names = [(normalised(f.subject), *map(normalised, f.values)) for f in failures]
    subjects: Counter[str] = Counter()
    twins: Counter[tuple[str, ...]] = Counter()
    identities = {}
    for index in sorted(range(len(names)), key=names.__getitem__):
        name = names[index]
        subjects[name[0]] += 1
        twins[name] += 1
        ordinal = f"#{subjects[name[0]]}" if subjects[name[0]] > 1 else ""
        hashed = "\n".join((rule_id, str(twins[name]), *name)).encode("utf-8", "replace")
        fingerprint = hashlib.sha256(hashed).hexdigest()[:_FINGERPRINT_LENGTH]
        identities[index] = (f"{rule_id}:{name[0]}{ordinal}", fingerprint)
    return [identities[index] for index in range(len(names))]
