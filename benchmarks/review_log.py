"""Time opening a review whose log has 10,000 events. Exits 1 if that takes half a second."""

import random
import shutil
import statistics
import sys
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from sfsaudit.review.actions.deciding import decide
from sfsaudit.review.actions.notes import add_answer, add_note
from sfsaudit.review.log.events import encode, sealed
from sfsaudit.review.opening import open_review

EVENTS, RUNS, TARGET_SECONDS = 10_000, 7, 0.5
REPORT = Path(__file__).resolve().parents[1] / "examples" / "reports" / "faulty-2008.txt"


def fill_log(path):
    """Record some real actions, then repeat them as three reviewers might, all different."""
    review = open_review(path, reviewer="Reviewer A")
    decide(review, review.findings, "ask", "Which of the two figures is right?")
    decide(review, review.findings, "dismiss", "The submitter explained it.")
    for state in review.findings:
        add_note(review, state, "Compare this with the bill of materials before the next call.")
        add_answer(review, state, "The sentence is left from an earlier submission.")
    patterns = [event for event in review.journal.events if event.kind != "revision"]
    chance, latest = random.Random(0), {}
    with review.log_path.open("ab") as log:
        for step in range(len(review.journal.events), EVENTS):
            event = chance.choice(patterns)
            reviewer = f"Reviewer {chance.choice('ABC')}"
            subject = reviewer, event.data.get("finding", {}).get("fingerprint")
            earlier = latest.get(subject, []) if event.kind == "decision" else []
            event = sealed(
                replace(event, step=step, batch=f"{step:x}", reviewer=reviewer, supersedes=earlier)
            )
            latest[subject] = [event.id]
            log.write(encode(event))


def timed(label, work):
    """Print and return the median time on the clock; CPU time tells a busy machine."""
    walls, cpus = [], []
    for _ in range(RUNS):
        wall, cpu = time.perf_counter(), time.process_time()
        work()
        walls.append(time.perf_counter() - wall)
        cpus.append(time.process_time() - cpu)
    wall, cpu = statistics.median(walls), statistics.median(cpus)
    print(f"{label:<28}{wall * 1000:6.0f} ms ({cpu * 1000:.0f} ms of CPU)")
    return wall


def main():
    with tempfile.TemporaryDirectory() as folder:
        path = Path(shutil.copy(REPORT, folder))
        timed("open, no log", lambda: open_review(path, reviewer="Reviewer A"))
        fill_log(path)
        review = open_review(path, reviewer="Reviewer A")
        if len(review.journal.events) != EVENTS or review.problems:
            sys.exit("the log did not read back whole")
        seconds = timed(
            f"open, {EVENTS:,} events", lambda: open_review(path, reviewer="Reviewer A")
        )
        timed("one more decision, synced", lambda: decide(review, review.findings[0], "confirm"))
    return int(seconds >= TARGET_SECONDS)


if __name__ == "__main__":
    sys.exit(main())
