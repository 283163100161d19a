"""Time `sfsaudit review` as a process in a pseudo-terminal, and test its speed targets.

usage: python benchmarks/workbench.py [--size COLUMNSxLINES] [--cpu] [REPORT...]

Each time runs from the start of the process, or from a key, until the terminal has been sent
the text that shows the result. The first frame and the steps are timed on the largest report;
the queue holds 500 copies of all of them. The default reports are the fictional examples.
`--cpu` (Linux) counts the processor time of the app instead, for a machine that is busy.
Exits 1 if a target is missed. Linux or macOS.
"""

import argparse
import compileall
import fcntl
import os
import pty
import re
import select
import statistics
import struct
import subprocess
import sys
import tempfile
import termios
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
RUNS, STEPS, QUEUED = 7, 60, 500
FRAME, STEP = 1.0, 0.05  # the targets, in seconds
KEY_IN_QUEUE = 0.1  # what we take "usable at once" to mean, with a first frame within FRAME
_HOME, _END = "\x1b[H", "\x1b[F"
_ESCAPES = re.compile(rb"\x1b\[[\d;?<>=$]*[A-Za-z]")


class Session:
    counts_cpu = False

    def __init__(self, path, size):
        self._terminal, theirs = pty.openpty()
        fcntl.ioctl(theirs, termios.TIOCSWINSZ, struct.pack("4H", size[1], size[0], 0, 0))
        self.started = self._since = 0 if self.counts_cpu else time.perf_counter()
        self._process = subprocess.Popen(
            [sys.executable, "-m", "sfsaudit", "review", path],
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={**os.environ, "TERM": "xterm-256color", "COLORTERM": "truecolor"},
            start_new_session=True,
        )
        os.close(theirs)

    def now(self):
        if not self.counts_cpu:
            return time.perf_counter()
        threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
        return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._process.kill()
        self._process.wait()
        os.close(self._terminal)

    def press(self, keys, *, pause=0.15):
        """Send keys after a pause, in which whatever is still being drawn is let through."""
        end = time.perf_counter() + pause
        while select.select([self._terminal], [], [], max(end - time.perf_counter(), 0))[0]:
            os.read(self._terminal, 1 << 16)
        self._since = self.now()
        os.write(self._terminal, keys.encode())
        return self

    def until(self, *patterns):
        """Return the seconds from the last key until all patterns were drawn."""
        drawn = b""
        while not all(re.search(p.encode(), _ESCAPES.sub(b"", drawn)) for p in patterns):
            if not select.select([self._terminal], [], [], 60)[0]:
                sys.exit(f"the app never drew {patterns}")
            drawn = drawn[-200_000:] + os.read(self._terminal, 1 << 16)
        return self.now() - self._since


def first_frames(path, size, *patterns):
    times = []
    for _ in range(RUNS):
        with Session(path, size) as session:
            times.append(session.until(*patterns))
    return times


def steps(path, size):
    with Session(path, size) as session:
        session.until("Help")
        session.press("2").until("Finding 1 of [2-9]|Finding 1 of [1-9][0-9]")
        # The list's title, the end of the detail, and the source's line and column.
        moves = [("j", "Finding 2 of"), ("k", "Finding 1 of")] * (STEPS // 2)
        return [session.press(key).until(title, "Clause", r":\d+:\d+ ") for key, title in moves]


def figure_steps(path, size):
    with Session(path, size) as session:
        session.until("Help")
        session.press(".").until("still open")
        # The status line ends with the figure's line and column. Past the last, a message hides it.
        return [session.press(key).until(r" \d+:\d+") for key in "." * 20 + "," * 20]


def queue(folder, size):
    """Return the times of keys and of opening a report while loading, and of the whole load."""
    with Session(folder, size) as session:
        session.until(r"read \d+ of")
        # Rows move as families form, but not the first, nor the last until it is read.
        ends = [(_END, QUEUED - 1), (_HOME, 0)] * 5
        keys = [session.press(key).until(f"{folder.name}/{n:03}") for key, n in ends]
        opening = session.press("\r").until("Latency")
        session.press("0").until(r"Queue +\d+ reports")
        return keys, [opening], [session.now() - session.started]


def tell(name, times, target=None):
    median = statistics.median(times)
    verdict = "" if target is None else f"target {target * 1000:.0f}: "
    verdict += "" if target is None else "met" if median <= target else "MISSED"
    print(f"{name:<34}{median * 1000:>7.0f} ms  worst {max(times) * 1000:>6.0f}  {verdict}")
    return target is None or median <= target


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("reports", nargs="*", type=Path)
    parser.add_argument("--size", default="80x24")
    parser.add_argument("--cpu", action="store_true")
    arguments = parser.parse_args()
    Session.counts_cpu = arguments.cpu
    size = tuple(map(int, arguments.size.split("x")))
    reports = arguments.reports or sorted(ROOT.glob("examples/reports/faulty-*.txt"))
    compileall.compile_dir(ROOT / "sfsaudit", quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, "queue")
        folder.mkdir()
        for number in range(QUEUED):
            (folder / f"{number:03}.txt").write_bytes(reports[number % len(reports)].read_bytes())
        largest = max(reports, key=lambda path: path.stat().st_size)
        copy = folder / f"{reports.index(largest):03}.txt"
        clock = "CPU" if arguments.cpu else "wall"
        print(f"{largest.name}, {arguments.size}, medians of {clock} time")
        met = [
            tell("first frame", first_frames(copy, size, "Latency", "Checks", "Help"), FRAME),
            tell("step to the next finding", steps(copy, size), STEP),
            tell("step to the next open figure", figure_steps(copy, size), STEP),
            tell(f"queue of {QUEUED}: first frame", first_frames(folder, size, "000.txt"), FRAME),
        ]
        keys, opening, loading = queue(folder, size)
        met.append(tell("  a key while it loads", keys, KEY_IN_QUEUE))
        met.append(tell("  opening a report while it loads", opening, FRAME))
        tell("  all read", loading)
    sys.exit(not all(met))


if __name__ == "__main__":
    main()
