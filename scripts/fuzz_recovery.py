"""Fuzz the C parts of cell recovery under AddressSanitizer and UndefinedBehaviorSanitizer.

usage: python -m scripts.fuzz_recovery [libFuzzer options, such as -max_total_time=600]

Needs clang with its sanitizer libraries, and `pip install atheris`. Builds both extensions in a
temporary folder, and calls them with any arguments of about the right form.
"""

import importlib
import importlib.util
import math
import os
import subprocess
import sys
import sysconfig
import tempfile
from contextlib import suppress
from pathlib import Path

UNWRAP = Path(__file__).resolve().parents[1] / "sfsaudit/read/unwrap"
SOURCES = {"_beam": sorted(UNWRAP.glob("beam/*.c")), "_summing": [UNWRAP / "summing.c"]}
ODD_SCORES = (-1e6, -5e5, 1e6, 1e308, -1e308, math.inf, -math.inf, math.nan)
ODD_FIGURES = (-1, 0, 2**27 - 1, 2**27, 2**30, 2**31 - 1, -(2**31), 2**62, 2**63 - 1)
ODD_THINGS = (None, "a", (), [], {}, b"12345678", 1.5, [None], ({},), ("a", 1))


class Arguments:
    """Reads values off the fuzzer's bytes; one of every few dozen is odd."""

    def __init__(self, data):
        self.data, self.at = data or b"\1", 0

    def byte(self):
        self.at += 1  # past the end the bytes come round again, shifted
        return (self.data[self.at % len(self.data)] + self.at // len(self.data) * 37) % 256

    def pick(self, choices):
        return choices[self.byte() % len(choices)]

    def is_odd(self):
        return self.byte() == 255 and self.at < len(self.data)

    def figure(self, least, most):
        return self.pick(ODD_FIGURES) if self.is_odd() else least + self.byte() % (most - least + 1)

    def score(self):
        return self.pick(ODD_SCORES) if self.is_odd() else (self.byte() - 140) / 32

    def scores(self, count):
        return self.pick(ODD_THINGS) if self.is_odd() else [self.score() for _ in range(count)]

    def column(self):
        low = self.figure(1, 12)
        high = low + self.pick((0, 0, 4, 60)) if low < 99 else self.figure(1, 12)
        kinds = self.figure(0, 3) == 0, self.figure(0, 1)
        return low, high, self.figure(0, 30), *kinds, self.score(), self.scores(7)

    def word(self, columns):
        length, closing = self.figure(1, 9), ord(self.pick("\0\0-/.:"))
        head = self.pick((length, length, 1))
        spelling = length, head, self.figure(-1, 1), self.figure(-1, 5), *[self.figure(0, 1)] * 2
        as_prose = self.score() if self.byte() < 20 else -1e6
        place = self.pick((-1, -1, 0, 1)), self.score(), as_prose
        return (*spelling, closing), *place, self.scores(3 * columns)


def search(beam, given):
    columns = tuple(given.column() for _ in range(given.pick((1, 2, 3, 4, 6, 8, 9))))
    room = given.figure(0, 30) + sum(column[0] for column in columns)
    table = columns, room, given.figure(0, 3), given.figure(0, 1), given.figure(-1, 60)
    effort = given.figure(1, 40), given.score() * 6 + 20, given.figure(1, 9), given.score() + 5
    words = [given.word(len(columns)) for _ in range(given.byte() % 48)]
    questions = (*[lambda *_: given.score()] * 3, *[lambda *_: given.scores(len(columns))] * 2)
    if dealt := beam.run(table, words, questions, effort):
        _, steps, _, rivals, _ = dealt
        starts = [step[0] for step in steps]
        assert starts == sorted(set(starts)), "a word was dealt twice"
        assert steps[0][:3] == (0, 0, True), "the first word begins no row"
        assert all(step[1] < len(columns) for step in steps[:-1]), "a word is in no column"
        assert all(word < len(words) for word, _, _ in rivals), "a rival has a word too many"


def summing(module, given):
    def thing(usual):
        return given.pick(ODD_THINGS) if given.is_odd() else usual

    def features(count):
        return thing(
            tuple(thing(given.pick(("a", "b", "ab", "a>", "a>b", ""))) for _ in range(count))
        )

    def weights():
        return thing({given.pick(("a", "b", "ab", "a>b")): thing(given.score()) for _ in range(3)})

    def tables():
        count = given.pick((0, 1, 2, 6, 32, 33))
        return thing(tuple(thing((weights(), weights())) for _ in range(count)))

    rows = {}
    for _ in range(4):  # the same rows serve other tables, which no caller should do
        parts = given.byte() % 4
        with suppress(TypeError):
            module.weigh(tables(), thing(rows), features(3), features(parts), features(parts))


def fuzz(folder):
    import atheris

    sys.path.insert(0, folder)
    beam, sums = map(importlib.import_module, SOURCES)

    def one_input(data):
        given = Arguments(data)
        with suppress(TypeError, ValueError, OverflowError):
            summing(sums, given) if given.byte() % 8 == 0 else search(beam, given)

    atheris.Setup(
        [*sys.argv, "-max_len=4096", "-len_control=0"], atheris.instrument_func(one_input)
    )
    atheris.Fuzz()


def main():
    if folder := os.environ.get("SFSAUDIT_FUZZ_BUILD"):
        return fuzz(folder)
    atheris = Path(importlib.util.find_spec("atheris").origin).parents[1]
    flags = ["-shared", "-fPIC", "-g", "-O1", "-DPy_LIMITED_API=0x030B0000"]
    flags += ["-fsanitize=address,undefined,fuzzer-no-link", "-fno-sanitize-recover=all"]
    with tempfile.TemporaryDirectory() as folder:
        for name, sources in SOURCES.items():
            target = ["-isystem", sysconfig.get_path("include"), "-o", f"{folder}/{name}.abi3.so"]
            subprocess.run(["clang", *flags, *target, *sources], check=True)
        settings = {
            "SFSAUDIT_FUZZ_BUILD": folder,
            "LD_PRELOAD": str(atheris / "asan_with_fuzzer.so"),
            "ASAN_OPTIONS": "detect_leaks=0",  # Python keeps memory until it exits
            "PYTHONMALLOC": "malloc",
        }
        command = [sys.executable, "-m", __spec__.name, *sys.argv[1:]]
        return subprocess.run(command, env=os.environ | settings, check=False).returncode


if __name__ == "__main__":
    sys.exit(main())
