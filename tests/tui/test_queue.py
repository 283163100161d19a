from threading import Event

from sfsaudit import export
from sfsaudit.engine.walk import Walk
from tests.support.reviews import FAULTS, faulty_review, review_of, write_report
from tests.support.workbench import LARGE, piloted, workbench


def queue_of(folder, opener=lambda candidate: review_of(candidate.path)):
    return Walk([folder]).candidates, opener


@piloted
async def test_the_queue_lists_reviews_and_refusals_and_follows_decisions(tmp_path):
    write_report(tmp_path / "clean.txt")
    review = faulty_review(tmp_path)
    export.write(review, "html", tmp_path / "done.html")
    (tmp_path / "empty.txt").touch()
    (tmp_path / "notes.txt").write_text("Nothing to do with storage.\n")
    async with workbench(queue_of(tmp_path)) as user:
        await user.sees("2 reports · ✖ 1 unreadable · 2 other files passed over")
        await user.sees("clean.txt 96184 Ops/Sec none draft", "r.txt 96184 Ops/Sec ✖ 2 draft")
        await user.sees("empty.txt ✖ unreadable: the file is empty")
        await user.press("j", "j", "enter")
        await user.sees("empty.txt: the file is empty")
        await user.press(".", "enter", "enter", "c", "6", "v", "enter", "0")
        await user.sees("r.txt 96184 Ops/Sec ✖ 1 hold", "1 of 2 decided")
        await user.press("s")
        await user.until(
            lambda: [line.strip("▌┌└ ")[:2] for line in user.lines[2:5]] == ["em", "r.", "cl"]
        )
    assert review_of(review.path).sign_off.verdict == "hold"


@piloted
async def test_a_report_opens_while_the_others_are_still_being_read(tmp_path):
    for name in "abc":
        write_report(tmp_path / f"{name}.txt", *FAULTS)
    released = Event()

    def opener(candidate):
        if candidate.path.stem == "b":
            released.wait(120)
            raise ZeroDivisionError("a bug")
        return review_of(candidate.path)

    async with workbench(queue_of(tmp_path, opener), LARGE) as user:
        try:
            await user.sees("read 1 of 3", "Tarnwick", "SPECsfs2008_nfs.v3")
            await user.click("c.txt", times=2)
            await user.sees("starts on the first undecided finding")
        finally:
            released.set()
        await user.press("0")
        await user.sees("2 reports · ✖ 1 unreadable", "ZeroDivisionError: a bug")


@piloted
async def test_a_folder_of_other_files_says_so(tmp_path):
    (tmp_path / "notes.txt").write_text("Nothing to do with storage.\n")
    async with workbench(queue_of(tmp_path)) as user:
        await user.sees("None of these files is a SPEC")
        await user.press("enter", ".", "j", "s", "?")
        await user.sees("Read every file again")


@piloted
async def test_a_family_keeps_its_bracket_when_a_long_name_is_cut(tmp_path):
    for name in ("a-report-with-a-name-that-is-too-long-for-its-column.txt", "b.txt"):
        write_report(tmp_path / name)
    async with workbench(queue_of(tmp_path)) as user:
        await user.sees("2 reports", "┌", "└ b.txt")
