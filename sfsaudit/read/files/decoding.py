"""Bytes to text."""

import math
import re

from charset_normalizer import from_bytes

from sfsaudit.model.errors import UnreadableError

# Without ASCII in the list, the library goes on past valid UTF-8, and may prefer "Â®" to "®".
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_BINARY = re.compile("[\x00-\x06\x0e-\x19]")
_SAMPLE = 4096


def decode(data: bytes) -> str:
    """Return the text, without a byte order mark and with line ends as they are."""
    # Rulers and figures are no mess and no language, and a page's own claim is often stale.
    match = from_bytes(
        data,
        cp_isolation=_ENCODINGS,
        threshold=math.inf,
        language_threshold=math.inf,
        preemptive_behaviour=False,
    ).best()
    text = str(match)
    sample = text[:_SAMPLE].rstrip("\0")
    if match is None or (not sample and text) or len(_BINARY.findall(sample)) * 50 > len(sample):
        raise UnreadableError("a binary file, not a text or HTML report", unrelated=True)
    return text
