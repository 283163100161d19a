"""Seeded properties. SFSAUDIT_PROPERTY_SEEDS=3000 runs them on a far larger budget."""

import os
import random
import string

import pytest

from sfsaudit.model.errors import UnreadableError
from sfsaudit.output.report_json import report_json
from tests.support import reading
from tests.support.cases import load_case, report_text
from tests.support.layouts import LAYOUTS
from tests.support.reading import NAMES, read_case, read_text
from tests.support.saving import CONVERSIONS, saved_text

# These seeds once found a fault: a search that died, a marked section that raised, a lost figure.
FINDS = (3, 8, 10, 11, 49)
SEEDS = sorted({*range(int(os.environ.get("SFSAUDIT_PROPERTY_SEEDS", "6"))), *FINDS})
PHRASE = "Storage node with dual-port adapters and cache for the data Spare read/write tier"
WORDS = PHRASE.split()
DEBRIS = [
    *("\n", "\n\n", "\t", " ", "\r", "\f", "\0", "> ", "-", "/", "(", ")", ":", "=", "|", "²", "٣"),
    *(
        "<td>",
        "<table>",
        "</table>",
        "<!--",
        "<![",
        "<pre>",
        "&",
        "&#99999999;",
        "<h2>",
        "<script>",
    ),
    *("---- ---- ----", "======", "+----------+", "Total", "Grand Total", "Memory", "9" * 5000),
]


def random_text(chance):
    def word():
        code = "".join(chance.choices(string.ascii_uppercase, k=2)) + str(chance.randrange(999))
        return code if chance.random() < 0.15 else chance.choice(WORDS)

    return " ".join(word() for _ in range(chance.choice([1, 1, 2, 3, 12])))


def random_like(cell, is_typed, chance):
    if not is_typed:
        return random_text(chance)
    if cell.isdigit():
        return str(chance.randrange(1, 10 ** chance.randint(1, 3)))
    return f"{chance.randrange(1000) / 10} TB" if cell[0].isdigit() else cell


def random_case(chance):
    case = load_case(chance.choice(NAMES))
    tables = [b for b in case["blocks"] if b.get("table") not in (None, "performance")]
    read = [
        table for _, table in read_case(case).tables(*{*(b["table"] for b in tables), "network"})
    ]
    for block, table in zip(tables, read, strict=True):
        if table.kind in ("tuning", "testbed"):
            continue
        model, block["rows"] = block["rows"][0], []
        for number in range(1, chance.randint(2, 6)):
            pairs = zip(model, table.columns, strict=True)
            row = [random_like(cell, column.typed, chance) for cell, column in pairs]
            block["rows"].append([str(number), *row[1:]] if table.columns[0].typed else row)
    return case


def unspaced(rows):
    return [[cell.replace(" ", "") for cell in row] for row in rows]


@pytest.mark.parametrize("seed", SEEDS)
def test_random_tables_come_back(seed):
    case = random_case(random.Random(seed))
    truth = reading.true_cells(case)
    for layout in LAYOUTS:
        report = read_case(case, layout)
        reading.assert_tied_to_source(report)
        cells = reading.cells(report)
        if layout in ("html", "tabbed"):
            assert cells == truth
        elif layout == "fixed":  # whether a full line cut a random word cannot be known
            assert unspaced(cells) == unspaced(truth)
        else:  # nor can the borders between random words, but no character may be lost
            kept = "".join(map("".join, cells)) + reading.prose(report)
            printed = "".join(map("".join, truth)) + reading.true_prose(case)
            assert sorted(kept.replace(" ", "")) == sorted(printed.replace(" ", ""))
        # Among random words a typed cell may be misplaced, but then it is reported, with its text.
        assert all(problem.text for problem in report.problems)
        assert not report.problems or layout in ("flat", "squeezed", "page-text")


def mangled(text, chance):
    for _ in range(chance.choice([1, 3, 10, 40])):
        start = chance.randrange(len(text) + 1)
        end = start + chance.choice([0, 1, 5, 40, 600])
        elsewhere = text[chance.randrange(len(text) + 1) :][: chance.choice([8, 300])]
        filler = chance.choice(["", elsewhere, text[start:end] * 2, chance.choice(DEBRIS)])
        text = text[:start] + filler + text[end:]
    return text[: chance.randrange(len(text) + 1)] if chance.random() < 0.2 else text


@pytest.mark.parametrize("seed", SEEDS)
def test_mangled_reports_are_read_or_refused(seed):
    chance = random.Random(seed)
    for layout in LAYOUTS:
        text = mangled(report_text(chance.choice(NAMES), layout=layout), chance)
        try:
            report = read_text(text)
        except UnreadableError as error:
            assert error.reason  # noqa: PT017 - either outcome is right
        else:
            reading.assert_tied_to_source(report)
            assert report_json(report)["sections"]


@pytest.mark.parametrize("seed", SEEDS)
def test_mangled_conversions_are_read_or_refused(seed):
    chance = random.Random(seed)
    for name in chance.sample([name for name in CONVERSIONS if not name.endswith(".pdf")], 3):
        try:
            report = read_text(mangled(saved_text(name), chance))
        except UnreadableError as error:
            assert error.reason  # noqa: PT017 - either outcome is right
        else:
            spans = [span for text in reading.every_text(report) for span in text.spans]
            assert all(0 <= start < end <= len(report.source.text) for start, end in spans)
