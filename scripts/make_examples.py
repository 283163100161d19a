"""Write examples/reports from the fictional cases of the tests. Run it with `make examples`."""

from pathlib import Path

from tests.support.cases import OF_2008, OF_2014, OF_2020, load_case
from tests.support.layouts import render, with_fault

FOLDER = Path(__file__).resolve().parents[1] / "examples" / "reports"
NOTICE = "This report is fictional. Its vendor and figures are made up; SPEC has not seen it."
# Of each case's faults, the first one for each of these rules is planted.
PLANTED = {
    OF_2008: (
        "disks.total",
        "memory.stated",
        "access.processes",
        "stable.retention",
        "names.version",
    ),
    OF_2014: (
        "curve.response-time",
        "memory.row-total",
        "disks.bom",
        "access.generators",
        "names.model",
    ),
    OF_2020: (
        "memory.grand-total",
        "stable.data-set",
        "network.switch-ports",
        "dates.order",
        "cpu.count",
    ),
}


def labelled(case):
    blocks = [*case["blocks"], {"text": NOTICE}]
    return {**case, "vendor": f"{case['vendor']} (fictional)", "blocks": blocks}


def faulty(case):
    faults = case["faults"]
    for rule in PLANTED[case["id"]]:
        case = with_fault(case, next(fault for fault in faults if fault["rule"] == rule))
    return case


def examples():
    """Return the text of each file, by name."""
    texts = {}
    for case in map(load_case, PLANTED):
        texts[f"clean-{case['generation']}.txt"] = render(labelled(case), "fixed")
        texts[f"faulty-{case['generation']}.txt"] = render(labelled(faulty(case)), "fixed")
    texts["faulty-2008-flattened.txt"] = render(labelled(faulty(load_case(OF_2008))), "flat")
    texts["faulty-2020.html"] = render(labelled(faulty(load_case(OF_2020))), "html")
    return texts


if __name__ == "__main__":
    for name, text in examples().items():
        (FOLDER / name).write_text(text, "utf-8", newline="\n")
