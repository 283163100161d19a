"""Time the reader, and test that its time and memory grow linearly.

usage: python -m benchmarks.reading [CASE.json...]

Each case (default: tests/cases) is rendered in every layout. A time is the least CPU time of
several readings, with the modules loaded and the word caches emptied. Exits 1 on a missed target.
"""

import copy
import json
import sys
import time
import tracemalloc
from pathlib import Path

from sfsaudit.model.errors import UnreadableError
from sfsaudit.read import limits, read_bytes
from sfsaudit.read.unwrap.search import described
from sfsaudit.read.unwrap.traits import traits_of
from sfsaudit.read.words.wrapping import soft_breaks
from tests.support.cases import CASES, OF_2014, report_text
from tests.support.layouts import LAYOUTS, render

TARGET_MS = dict.fromkeys(LAYOUTS, 100) | dict.fromkeys(("fixed", "html", "tabbed"), 15)
ROUNDS, FACTOR, LEEWAY, REFUSAL_MS = 7, 14, 1.5, 1000


def milliseconds(data, repeats):
    times = []
    for _ in range(repeats):
        for of_word in (described, traits_of, soft_breaks):
            of_word.cache_clear()
        started = time.process_time()
        read_bytes(data, "report")
        times.append(time.process_time() - started)
    return min(times) * 1000


def peak_bytes(data):
    tracemalloc.start()
    read_bytes(data, "report")
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


def enlarged(case):
    """The case with FACTOR times its rows and its prose: some ten times its size."""
    case = copy.deepcopy(case)
    for block in case["blocks"]:
        if "text" in block:
            block["text"] = " ".join([block["text"]] * FACTOR)
        elif block.get("table", "performance") != "performance":
            rows = block["rows"] * FACTOR
            if all(row[0].isdigit() for row in rows):
                rows = [[str(number), *row[1:]] for number, row in enumerate(rows, 1)]
            block["rows"] = rows
    return case


def speed(cases):
    texts = {layout: [render(case, layout).encode() for case in cases] for layout in LAYOUTS}
    # In rounds, so that one slow moment of the machine cannot hit every reading of a report.
    rounds = [
        {layout: [milliseconds(data, 1) for data in texts[layout]] for layout in LAYOUTS}
        for _ in range(ROUNDS)
    ]
    for layout in LAYOUTS:
        least = map(min, zip(*(one[layout] for one in rounds), strict=True))
        times = sorted(zip(least, (case["id"] for case in cases), strict=True))
        (median, _), (slowest, name) = times[len(times) // 2], times[-1]
        line = f"{layout}: median {median:.0f} ms, most {slowest:.0f} ms ({name})"
        yield slowest <= TARGET_MS[layout], f"{line}; target {TARGET_MS[layout]} ms"


def growth(case):
    for layout in LAYOUTS:
        small, large = (render(each, layout).encode() for each in (case, enlarged(case)))
        slower = milliseconds(large, 3) / milliseconds(small, 3)
        fuller = peak_bytes(large) / peak_bytes(small)
        size = len(large) / len(small)
        line = f"{layout} at x{size:.1f} the size: time x{slower:.1f}, memory x{fuller:.1f}"
        yield max(slower, fuller) <= size * LEEWAY, line


def refusals():
    def with_rows(layout, row, count):
        return report_text(OF_2014, layout=layout).replace("Grand", row * count + "Grand")

    inputs = (
        report_text(OF_2014) + " " * limits.REPORT_BYTES,
        with_rows("tabbed", "RAM\t1\t1\tV\t1\n", limits.TABLE_ROWS * 5),
        with_rows("flat", "RAM 1 1 V 1 ", 400_000),
        "<html>" + "<div>" * (limits.HTML_TAGS - 1),
    )
    for text in inputs:
        started = time.process_time()
        try:
            read_bytes(text.encode(), "report")
        except UnreadableError as error:
            spent = (time.process_time() - started) * 1000
            yield spent <= REFUSAL_MS, f"refused in {spent:.0f} ms: {error.reason}"
        else:
            yield False, "input past a limit was read"


def main(paths):
    cases = [json.loads(path.read_text("utf-8")) for path in paths or sorted(CASES.glob("*.json"))]
    missed = False
    for measure in (speed(cases), growth(cases[0]), refusals()):
        for is_met, line in measure:
            print("ok  " if is_met else "MISS", line, flush=True)
            missed |= not is_met
    return int(missed)


if __name__ == "__main__":
    sys.exit(main([Path(argument) for argument in sys.argv[1:]]))
