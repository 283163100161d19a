"""What a comparison of two revisions calls a planted fault that was mended."""

from sfsaudit.review.comparison import diff_reports
from tests.support.reviews import only, write_report


def fates_once_mended(case, fault, folder):
    """Return the fate of each warning and error that the fault raises under its own rule."""
    old = write_report(folder / "old.txt", (fault["old"], fault["new"]), case=case)
    diff = diff_reports(old, write_report(folder / "new.txt", case=case), only(fault["rule"]))
    return [one for one in diff.fates if one.finding.severity != "note"]
