"""Time `lint --based-on FOLDER` for one new report, with 200 earlier ones in the folder.

    python -m benchmarks.based_on

The target is three times a plain lint of the report, plus one quick pass over the files: a process
that reads each and splits it into words. Every file has the report's vendor: the worst case.
"""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

from tests.support.figures import harder_cases
from tests.support.layouts import render

EARLIER, RUNS = 200, 5
QUICK_PASS = (
    "import sys, pathlib; [p.read_bytes().split() for p in pathlib.Path(sys.argv[1]).iterdir()]"
)


def seconds(*arguments):
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        done = subprocess.run([sys.executable, *arguments], capture_output=True, check=False)
        times.append(time.perf_counter() - start)
        assert done.returncode < 2, done.stderr
    return statistics.median(times)


def main():
    cases = [json.loads(path.read_text("utf-8")) for path in harder_cases()]
    with tempfile.TemporaryDirectory() as scratch:
        folder, new = Path(scratch, "earlier"), Path(scratch, "new.txt")
        folder.mkdir()
        for number, case in enumerate(islice(cycle(cases), EARLIER)):
            text = render({**case, "vendor": cases[0]["vendor"]}, "fixed") + "\n" * number
            (folder / f"{number}.txt").write_text(text, "utf-8")
        new.write_text(render(cases[0], "html"), "utf-8")
        plain, quick = seconds("-m", "sfsaudit", "lint", new), seconds("-c", QUICK_PASS, folder)
        based = seconds("-m", "sfsaudit", "lint", new, "--based-on", folder)
    target = 3 * plain + quick
    print(f"plain lint {plain:.2f} s, a quick pass {quick:.2f} s")
    print(f"--based-on {based:.2f} s; target {target:.2f} s")
    sys.exit(based > target)


if __name__ == "__main__":
    main()
