"""Fuzz the C part of cell recovery under AddressSanitizer and UndefinedBehaviorSanitizer.

usage: python -m scripts.fuzz_recovery [libFuzzer options, such as -max_total_time=600]

Needs clang with its sanitizer libraries, and `pip install atheris`. Builds the extension in a
temporary folder, and calls it with any arguments of about the right form.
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

SOURCES = sorted((Path(__file__).resolve().parents[1] / "sfsaudit/read/unwrap/beam").glob("*.c"))
TEXTS = ("a", "b", "ab", "name", "code", "partno", "", "é", "a" * 200)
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
        return "count", low, high, self.figure(0, 30), *kinds, self.score(), self.scores(7)

    def thing(self, usual):
        return self.pick(ODD_THINGS) if self.is_odd() else usual

    def texts(self, count):
        return self.thing(tuple(self.thing(self.pick(TEXTS)) for _ in range(count)))

    def weights(self, count):
        return tuple(({self.pick(TEXTS): self.thing(self.score())}, {}) for _ in range(count))

    def word(self):
        length, closing = self.figure(1, 9), ord(self.pick("\0\0-/.:"))
        names = (
            *self.texts(3),
            *(self.texts(2) for _ in range(3)),
            *self.texts(2),
            self.figure(0, 1),
        )
        figures = length, self.pick((length, length, 1)), self.figure(-1, 1), self.figure(-1, 5)
        return *names, *figures, *[self.figure(0, 1)] * 2, closing


def scorer_of(beam, given, count, columns):
    words = tuple(given.word() for _ in range(count))
    line_starts = tuple(given.byte() < 60 for _ in range(given.pick((0, count))))
    rows = tuple(given.figure(at, at) for at in range(count) if given.byte() < 40)
    pairs = frozenset({("a", "b")}), {("b", "a"): given.thing(given.figure(0, 2))}
    weighers = (given.thing(beam.weigher(given.weights(n * columns))) for n in (3, 1))
    flags = given.figure(0, 3), given.figure(0, 1)
    return beam.Scorer(words, given.texts(count), line_starts, rows, *flags, *pairs, *weighers)


def search(beam, given):
    columns = tuple(given.column() for _ in range(given.pick((1, 2, 3, 4, 6, 8, 9))))
    count = given.byte() % 48
    scorer = scorer_of(beam, given, count, len(columns))
    room = given.figure(0, 30) + sum(column[1] for column in columns)
    table = columns, room, given.figure(0, 1), given.figure(-1, 60)
    run_ons, prose = ({given.figure(0, 48): given.score() for _ in range(4)} for _ in range(2))
    size = given.figure(1, 40), given.score() * 6 + 20, given.figure(1, 9), given.score() + 5
    callbacks = (*[lambda *_: given.score()] * 3, lambda *_: given.thing(("cut ", given.texts(2))))
    if result := scorer.search(*table, run_ons, prose, callbacks, size):
        _, steps, _, rivals, _ = result
        starts = [step[0] for step in steps]
        assert starts == sorted(set(starts)), "a word was placed twice"
        assert steps[0][:3] == (0, 0, True), "the first word begins no row"
        assert all(step[1] < len(columns) for step in steps[:-1]), "a word is in no column"
        assert all(word < count for word, _, _ in rivals), "a rival has a word too many"
    word, other = given.figure(0, count), given.figure(0, count)
    scorer.favour(word, given.scores(len(columns)), given.score(), given.score())
    scorer.scores_to_end(word, given.figure(0, len(columns)))
    scorer.features(*(word, other, ("cut ", given.texts(2)))[: given.figure(1, 3)])


def fuzz(folder):
    import atheris

    sys.path.insert(0, folder)
    beam = importlib.import_module("_beam")

    def one_input(data):
        with suppress(TypeError, ValueError, OverflowError, IndexError):
            search(beam, Arguments(data))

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
        target = ["-isystem", sysconfig.get_path("include"), "-o", f"{folder}/_beam.abi3.so"]
        subprocess.run(["clang", *flags, *target, *SOURCES], check=True)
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
