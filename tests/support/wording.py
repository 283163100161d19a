"""Put other words into a fictional report, and see which rules on wording object."""

from tests.support.auditing import audit_rendered, serious_rules
from tests.support.cases import edited

WITHOUT_LEDGER = ("stable", "dates", "form.placeholder", "form.mitigations")
ON_WORDING = (*WITHOUT_LEDGER, "names.model", "names.version", "names.unlisted")
NOTES = "Other Notes"


def reworded(name, sections=None, *edits, tuning=None):
    """Return a case with new prose under some headings, and one more tuning row."""
    case = edited(name, *edits)
    blocks, heading, sections = [], None, dict(sections or {})
    replaced = set(sections)
    for block in case["blocks"]:
        heading = block.get("h1") or block.get("h2") or heading
        if tuning and block.get("table") == "tuning":
            block["rows"].append(list(tuning))
            tuning = None
        if "text" not in block or heading not in replaced:
            blocks.append(block)
        elif heading in sections:
            blocks.append({"text": sections.pop(heading)})
    assert not sections, f"no prose stands under {list(sections)}"
    return {**case, "blocks": blocks}


def objections(case, only=WITHOUT_LEDGER):
    """Return the rules on wording that raise a warning or an error."""
    return serious_rules(audit_rendered(case, only=only))


def objections_to(name, sentence, only=WITHOUT_LEDGER):
    """Return those that object once a sentence stands under Other Notes."""
    return objections(reworded(name, {NOTES: sentence}), only)
