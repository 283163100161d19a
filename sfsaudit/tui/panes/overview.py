"""The first look at a report: its result, its system, its curve and how the checks went."""

from collections import Counter
from collections.abc import Iterator
from typing import ClassVar

from rich.text import Text
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.widget import Widget

from sfsaudit.model.finding import SEVERITIES
from sfsaudit.review.paths import log_path
from sfsaudit.review.states import Progress
from sfsaudit.review.tieout.ticks import FigureMark
from sfsaudit.system.digest import describe_system
from sfsaudit.tui.content.figures import MARKS
from sfsaudit.tui.content.findings import state_label, what_is_left
from sfsaudit.tui.content.text import BLANK, counted, heading, joined, labelled, plain, press, sign
from sfsaudit.tui.desk import Desk
from sfsaudit.tui.keys import Keys, key
from sfsaudit.tui.panes.pane import ROOMY, Navigator, Pane
from sfsaudit.tui.widgets.curve import Curve
from sfsaudit.tui.widgets.pager import Pager, PagerPart

_RULES = {
    "2008": "SPECsfs2008",
    "2014": "SPEC SFS 2014",
    "2020": "SPECstorage 2020",
}
_DATES = {
    "date_tested": "Tested",
    "hardware_available": "Hardware",
    "software_available": "Software",
}


class OverviewPane(Pane):
    TITLE = "Overview"
    BINDINGS: ClassVar[Keys] = [
        key("enter", "start", "Start", "Start on the first undecided finding")
    ]

    def __init__(self, desk: Desk, navigator: Navigator) -> None:
        super().__init__(desk, navigator)
        self.result, self.curve, self.facts = Pager(id="result"), Curve(), Pager(id="facts")
        self.result.can_focus = False
        self._system: list[tuple[str, str]] = []
        self._is_roomy = False

    def compose(self) -> ComposeResult:
        yield self.result
        with Horizontal():
            yield self.facts
            yield self.curve

    @property
    def first_focus(self) -> Widget:
        return self.facts

    def draw(self) -> None:
        report = self.review.report
        self._system = describe_system(self.review.system)
        self.result.show(self._result)
        self.facts.show(self._facts)
        self.curve.show([(float(point.load), float(point.latency)) for point in report.curve])
        self.set_title(self.curve, plain(f"Latency (ms) by {report.headline.unit}", "heading"))

    def on_resize(self) -> None:
        if self._is_roomy != (self.app.size.height > ROOMY):
            self.facts.show(self._facts)

    def action_start(self) -> None:
        if first := self.review.next_undecided():
            self.navigator.show_finding(first.fingerprint)
        else:
            self.navigator.show_tab(
                "Sign-off" if self.review.findings or self.review.blockers else "Topics"
            )

    def _result(self, width: int) -> Iterator[PagerPart]:
        report, headline = self.review.report, self.review.report.headline
        yield joined((plain(headline.product.text, "subheading"), plain(headline.vendor.text)))
        yield Text.assemble(
            plain(f"{report.benchmark} = "),
            plain(f"{headline.value.text} {headline.unit}", "heading"),
            ", response time ",
            plain(f"{headline.response_time.text} ms", "heading"),
        )
        yield labelled(self._standing())
        if self.review.next_undecided():
            yield press("Enter", "starts on the first undecided finding")
        elif self.review.findings or self.review.blockers:
            yield press("Enter", f"goes to the sign-off: {what_is_left(self.review)}")
        else:
            yield press("Enter", "shows what was checked, and what could not be")

    def _standing(self) -> list[tuple[str, Text]]:
        review = self.review
        statuses = Counter[str](
            "in part" if check.open and check.status == "passed" else check.status
            for check in review.audit.checks
        )
        shown = [
            "failed",
            "passed",
            "in part",
            "unchecked",
            *["crashed"] * bool(statuses["crashed"]),
        ]
        severities = Counter(state.severity for state in review.findings)
        found = [sign(s, counted(severities[s], s)) for s in SEVERITIES if severities[s]]
        checks = [
            sign(name.replace("in part", "unchecked"), f"{statuses[name]} {name}") for name in shown
        ]
        revised = "a revision: 5 shows what changed" if review.changes else ""
        is_new = review.log_path != log_path(review.path) and not review.log_path.exists()
        about_log = [f"there is no {review.log_path} yet"] if is_new else review.problems[:2]
        lines = [
            ("Checks", joined(checks, "  ")),
            ("Findings", joined([*(found or [plain("none")]), plain(revised, "key")], "  ")),
            ("Figures", self._figures()),
            ("Based on", plain(", ".join(base.source.name for base in review.report.bases))),
            ("Waiting", plain(_waiting(review.progress), "warning")),
            ("Silenced", plain("; ".join(review.audit.silenced), "warning")),
            ("Log", plain("\n".join(about_log), "warning")),
            ("Verdict", plain(str(review.sign_off) * bool(review.sign_off.verdicts))),
        ]
        return [(label, text) for label, text in lines if text]

    def _figures(self) -> Text:
        totals = self.review.figures.totals
        shown: tuple[FigureMark, ...] = ("tied", "ticked", "conflict", "open")
        counts = [plain(f"{totals[mark]} {MARKS[mark][1]}") for mark in shown if totals[mark]]
        return joined([*counts, plain(". walks the open ones" * bool(totals["open"]), "key")], "  ")

    def _facts(self, width: int) -> Iterator[PagerPart]:
        review = self.review
        is_roomy = self._is_roomy = self.app.size.height > ROOMY
        others = ", ".join(name for name in review.reviewers if name != review.reviewer)
        rules = _RULES[review.report.generation]
        about = [
            ("Rules", rules),
            ("File", review.path.name),
            ("You", review.reviewer),
            ("Others", others),
        ]
        parts = {"System": self._system, "Dates": self._dates(), "Review": about}
        label_width = max(len(label) for rows in parts.values() for label, _ in rows)
        room = width - label_width - 1
        parts["System"] = [(label, _by_items(text, room)) for label, text in self._system]
        for title, rows in parts.items():
            if rows:
                yield heading(title, width)
                yield labelled((label.ljust(label_width), text) for label, text in rows if text)
                yield from [BLANK] * is_roomy
        if is_roomy and review.findings:
            yield heading("Findings", width)
            yield labelled(
                (sign(s.severity, s.severity), joined((s.finding.message, state_label(s))))
                for s in review.findings
            )

    def _dates(self) -> list[tuple[str, str]]:
        report = self.review.report
        dates = [
            (label, field.value.text)
            for name, label in _DATES.items()
            for _, field in report.fields(name)
        ]
        stamps = (("Generated", report.generated), ("Published", report.published))
        return dates + [(label, stamp.text) for label, stamp in stamps if stamp]


def _waiting(progress: Progress) -> str:
    told = [
        f"{counted(progress.proposals, 'proposal')} by others" * bool(progress.proposals),
        f"{counted(progress.hidden, 'finding')} hidden by settings" * bool(progress.hidden),
    ]
    return f"{' and '.join(filter(None, told))}: see 6" * any(told)


def _by_items(text: str, width: int) -> str:
    """Break a list after its commas: a line that ends in "8 x" looks cut off."""
    first, *rest = text.split(", ")
    lines = [first]
    for item in rest:
        if len(f"{lines[-1]}, {item},") <= width:
            lines[-1] += f", {item}"
        else:
            lines.append(item)
    return ",\n".join(lines)
