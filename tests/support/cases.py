"""The fictional reports in tests/cases, rendered with or without edits."""

import json
from pathlib import Path

from tests.support.layouts import render, with_fault

CASES = Path(__file__).resolve().parents[1] / "cases"
OF_2008, OF_2014, OF_2020 = "dualhead-2008", "allflash-2014", "genome-2020"


def load_case(name):
    return json.loads((CASES / f"{name}.json").read_text("utf-8"))


def edited(name, *edits):
    """Return a case with each (old, new) applied to its JSON text, where `old` stands once."""
    case = load_case(name)
    for old, new in edits:
        case = with_fault(case, {"old": old, "new": new})
    return case


def report_text(name, *edits, layout="fixed"):
    return render(edited(name, *edits), layout)


def batch_cases():
    """The names of the cases that were written, batch by batch, without sight of the checks."""
    return sorted(f"{path.parent.name}/{path.stem}" for path in CASES.glob("batch-*/*.json"))
