"""Keys and fingerprints: what makes a finding the same one in another layout or revision."""

import hashlib
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence

from sfsaudit.model.finding import Failed

_THOUSANDS = re.compile(r"(?<=\d)[,'](?=\d{3}(?!\d))")
_TYPOGRAPHY = str.maketrans("\u2018\u2019\u201c\u201d\u2010\u2013\u2014\u2212", "''\"\"----")
_FINGERPRINT_LENGTH = 16


def normalised(printed: str) -> str:
    """Drop case, thousands separators and all white space, since wrapping may split a word."""
    folded = unicodedata.normalize("NFKC", printed).casefold().translate(_TYPOGRAPHY)
    return _THOUSANDS.sub("", "".join(folded.split()))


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
