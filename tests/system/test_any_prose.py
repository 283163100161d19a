"""No wording crashes a rule. SFSAUDIT_SEEDS sets how many mangled reports are tried."""

import os
import random
import re

import pytest

from tests.support.auditing import audit_rendered
from tests.support.cases import batch_cases, load_case

SEEDS = range(int(os.environ.get("SFSAUDIT_SEEDS", "8")))
SCRAPS = "0 1 ( ) , : ; - / each per of by and x 0+0 0GB 0x 1..0 0-port dual both them"
ODDITIES = [*SCRAPS.split(), "9" * 12, "9" * 40]
FIGURES = (
    "0|0,0|0 GB|0-1|<0|under 0 GB|>1|1,536|1.536|0,001|1,536 TB|2-4|1-2 TB|72..96 hours|1 000|"
    "\u00bd|1\u00bd TiB|4\u00b9|4*|at least 2|up to 8 GB|a dozen|5 ms|2 MB/s|9999999999999 EB"
)


def mangled(text, words, chance):
    kept = []
    for word in text.split():
        roll = chance.random()
        if roll < 0.12:
            kept.append(chance.choice(words if roll < 0.07 else ODDITIES))
        if not 0.05 < roll < 0.2:
            kept.append(word)
    return " ".join(kept[: chance.randint(1, 2 * len(kept) + 1)]) or "0"


@pytest.mark.parametrize("seed", SEEDS)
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


@pytest.mark.parametrize("seed", SEEDS)
def test_odd_figures_crash_no_rule(seed):
    chance = random.Random(seed)

    def swapped(text):
        def odd(figure):
            return chance.choice(FIGURES.split("|")) if chance.random() < 0.15 else figure[0]

        return re.sub(r"\b\d[\d.]*(?: ?[GT]i?B)?\b", odd, text)

    case = load_case(chance.choice(batch_cases()))
    for block in case["blocks"]:
        if "text" in block:
            block["text"] = swapped(block["text"])
        for row in (*block.get("rows", ()), *block.get("pairs", ()), block.get("total", [])):
            row[:] = map(swapped, row)
    result = audit_rendered(case, chance.choice(["html", "page-text"]))
    assert "crashed" not in {check.status for check in result.checks}
