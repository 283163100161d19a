"""No wording crashes a rule. SFSAUDIT_SEEDS sets how many mangled reports are tried."""

import os
import random

import pytest

from tests.support.auditing import audit_rendered
from tests.support.cases import batch_cases, load_case

SCRAPS = "0 1 ( ) , : ; - / each per of by and x 0+0 0GB 0x 1..0 0-port dual both them"
ODDITIES = [*SCRAPS.split(), "9" * 12, "9" * 40]


def mangled(text, words, chance):
    kept = []
    for word in text.split():
        roll = chance.random()
        if roll < 0.12:
            kept.append(chance.choice(words if roll < 0.07 else ODDITIES))
        if not 0.05 < roll < 0.2:
            kept.append(word)
    return " ".join(kept[: chance.randint(1, 2 * len(kept) + 1)]) or "0"


@pytest.mark.parametrize("seed", range(int(os.environ.get("SFSAUDIT_SEEDS", "20"))))
def test_mangled_prose_crashes_no_rule(seed):
    chance = random.Random(seed)
    case = load_case(chance.choice(batch_cases()))
    words = [word for block in case["blocks"] for word in block.get("text", "").split()]
    for block in case["blocks"]:
        if "text" in block:
            block["text"] = mangled(block["text"], words, chance)
        for row in block.get("rows", ()) if block.get("table") != "performance" else ():
            row[:] = [mangled(cell, words, chance) if " " in cell else cell for cell in row]
    result = audit_rendered(case, "html")
    source = result.report.source.text
    spans = [span for f in result.findings for piece in f.evidence for span in piece.spans]
    assert all(0 <= span.start < span.end <= len(source) for span in spans)
