"""Write docs/images from the fictional examples. Run it as `python -m scripts.screenshots`."""

import asyncio
import re
import shutil
import tempfile
from contextlib import chdir
from pathlib import Path

from sfsaudit.engine.walk import Walk
from sfsaudit.review.actions.deciding import decide
from sfsaudit.review.opening import open_review
from tests.support.workbench import SMALL, workbench

ROOT = Path(__file__).resolve().parents[1]
IMAGES = ROOT / "docs" / "images"
WIDE = (152, 42)
FONTS = 'ui-monospace, "DejaVu Sans Mono", Menlo, Consolas, monospace'


def review_of(name, **options):
    return open_review(Path("reports", name), reviewer="Reviewer A", **options)


def self_contained(svg):
    """Use the reader's own fonts in place of those that Rich links to."""
    svg = re.sub(r"\s*@font-face \{[^}]*\}|\s*<!--.*?-->", "", svg)
    svg = svg.replace("Fira Code, monospace", FONTS).replace(
        "<text ", '<text xml:space="preserve" '
    )
    return re.sub(r"(?m)[ \t]+$", "", svg)


async def shoot(name, subject, size, keys, shown):
    async with workbench(subject, size) as user:
        await user.press(*keys)
        await save(name, user, shown)


async def save(name, user, shown):
    await user.sees(shown)
    await user.pilot.pause(0.2)
    svg = user.app.export_screenshot(title="sfsaudit review (a fictional report)")
    (IMAGES / f"{name}.svg").write_text(self_contained(svg), "utf-8")


async def shoot_all():
    review = review_of("faulty-2014.txt")
    await shoot("overview", review, SMALL, "", "Latency")
    older = review_of("faulty-2008.txt")
    decide(older, older.findings[0], "confirm")
    await shoot("findings", older, WIDE, ["enter"], "Working")
    flattened = review_of("faulty-2008-flattened.txt")
    await shoot("report", flattened, WIDE, "3]]", "Enter:")
    await shoot("figures", review, SMALL, [*"3/mounts all 8", "enter", "escape", "."], "still open")
    await shoot("topics", flattened, SMALL, "4lll", "Checklist")
    await shoot("sign-off", older, SMALL, "6", "Blocks accepting")
    queue = Walk([Path("reports")]).candidates, lambda candidate: review_of(candidate.path.name)
    await shoot("queue", queue, (80, 16), "jjjj", f"Queue {len(queue[0])} reports")
    async with workbench(queue) as user:
        await user.sees(f"Queue {len(queue[0])} reports")
        await user.press(*"co")
        await save("compare", user, "ms by")
    revised = review_of("clean-2014.txt", since=review.path)
    await shoot("changes", revised, WIDE, "5", "fixed (")


def main():
    IMAGES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        logs = shutil.ignore_patterns("*.review.*", "*.signoff.*")
        shutil.copytree(ROOT / "examples" / "reports", "reports", ignore=logs)
        asyncio.run(shoot_all())


if __name__ == "__main__":
    main()
