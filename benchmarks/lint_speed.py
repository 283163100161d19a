"""Time `sfsaudit lint` against codespell on the same files, and test the speed targets.

usage: python benchmarks/lint_speed.py [--only single|batch|scaling] [--cpu] [REPORT...]

The two commands take turns. A ratio is the median over those turns, so that a change in the
machine's speed cancels out. A batch has reworded copies of the reports, and lint carries no parsed
sentence or cell from one to the next.

The default reports are the fictional examples. Exits 1 if a target is missed. Linux or macOS.
"""

import argparse
import compileall
import os
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from operator import attrgetter, truediv
from pathlib import Path
from typing import NamedTuple

import sfsaudit
from sfsaudit.model.report import Paragraph
from sfsaudit.read import read_path

TOOLS = Path(sys.executable).parent
LINT, CODESPELL = [TOOLS / "sfsaudit", "lint"], [TOOLS / "codespell"]
EXAMPLES = Path(__file__).resolve().parents[1] / "examples" / "reports"
BATCH = 1000


class Cost(NamedTuple):
    wall: float
    cpu: float
    megabytes: float  # of the largest process


def run(command, *paths):
    started = time.perf_counter()
    process = subprocess.Popen([*command, *paths], stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    wall = time.perf_counter() - started
    process.returncode = os.waitstatus_to_exitcode(status)
    if command is LINT and process.returncode not in (0, 1):
        sys.exit(f"lint exited {process.returncode}, so its time means nothing")
    unit = 2**20 if sys.platform == "darwin" else 2**10
    return Cost(wall, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / unit)


def in_turn(repeats, *jobs):
    """Alternate the jobs, so that other load hits them alike. Return each one's costs."""
    rounds = [[run(*job) for job in jobs] for _ in range(repeats)]
    return zip(*rounds, strict=True)


def compared(clock, ours, theirs):
    """Return the median times in words, and the median ratio of two runs in the same turn."""
    ours, theirs = ([clock(cost) for cost in costs] for costs in (ours, theirs))
    times = f"{statistics.median(ours):.2f} s / {statistics.median(theirs):.2f} s"
    return times, statistics.median(map(truediv, ours, theirs))


def prose_spans(path):
    blocks = (block for section in read_path(path).sections for block in section.blocks)
    return [span for b in blocks if isinstance(b, Paragraph) for span in b.body.spans]


def reworded(text, spans, rng):
    """Change a letter in one long word of four, so that few sentences repeat between files."""

    def change(word):
        return word[0][:-1] + rng.choice("bcfjkqvwxz") if rng.random() < 0.25 else word[0]

    letters = list(text)
    for start, end in spans:
        letters[start:end] = re.sub(r"(?<![&\w])[a-z]{5,}\b", change, text[start:end])
    return "".join(letters)


def write_variants(reports, count, folder):
    folder.mkdir()
    rng = random.Random(1)
    originals = [(path, read_path(path).source.text, prose_spans(path)) for path in reports]
    for number in range(count):
        path, text, spans = originals[number % len(originals)]
        (folder / f"{number:04}-{path.name}").write_bytes(reworded(text, spans, rng).encode())
    assert len({file.read_bytes() for file in folder.iterdir()}) == count
    return folder


def lengthened(path, times, folder):
    """Grow a report to some times its length with reworded copies of its own prose."""
    text, spans, rng = read_path(path).source.text, prose_spans(path), random.Random(1)
    prose = " ".join(text[start:end] for start, end in spans if "." in text[start:end])
    added = ""
    while len(text) + len(added) < times * len(text):
        added += " " + reworded(prose, [(0, len(prose))], rng)
    at = read_path(path).find("stable_storage")[0].blocks[-1].body.spans[-1].end
    longer = folder / f"long-{path.name}"
    longer.write_bytes((text[:at] + added + text[at:]).encode())
    return longer


def single(reports, scratch, clock):
    for path in reports:
        layout = read_path(path).layout
        times, ratio = compared(clock, *in_turn(21, (LINT, path), (CODESPELL, path)))
        target = 1.5 if layout in ("fixed", "html", "tabbed") else 2
        yield f"{path.name} ({layout}) against codespell: {times}", ratio, target


def batch(reports, scratch, clock):
    many = write_variants(reports, BATCH, scratch / "many")
    few = write_variants(reports, BATCH // 10, scratch / "few")
    ours, theirs, tenth = in_turn(3, (LINT, many), (CODESPELL, many), (LINT, few))
    for what, other, target in (("codespell", theirs, 12), ("a tenth of them", tenth, 12)):
        times, ratio = compared(clock, ours, other)
        yield f"{BATCH} reports against {what}: {times}", ratio, target
    most, usual = (max(cost.megabytes for cost in costs) for costs in (ours, tenth))
    yield f"MB in the largest process ({usual:.0f} for a tenth)", most, 200


def scaling(reports, scratch, clock):
    for path in reports:
        longer = lengthened(path, 10, scratch)
        times, ratio = compared(clock, *in_turn(3, (LINT, longer), (LINT, path)))
        yield f"{path.name}, ten times as long: {times}", ratio, 12


def main():
    measures = {measure.__name__: measure for measure in (single, batch, scaling)}
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("reports", nargs="*", type=Path)
    parser.add_argument("--only", choices=measures)
    parser.add_argument(
        "--cpu", action="store_true", help="on a busy machine: CPU time, all cores added"
    )
    options = parser.parse_args()
    reports = options.reports or sorted(EXAMPLES.glob("faulty-*"))
    # An installed package has its bytecode; a checkout may not.
    compileall.compile_dir(Path(sfsaudit.__file__).parent, quiet=1)
    if hasattr(os, "sched_setaffinity"):
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:2])
    missed = False
    with tempfile.TemporaryDirectory() as scratch:
        for measure in [measures[options.only]] if options.only else measures.values():
            clock = attrgetter("cpu" if options.cpu else "wall")
            for what, figure, target in measure(reports, Path(scratch), clock):
                missed |= figure > target
                print(
                    f"{'MISS' if figure > target else 'ok':4} {figure:6.2f} <= {target:<4} {what}"
                )
    sys.exit(missed)


if __name__ == "__main__":
    main()
