"""What checks yield, and the findings that the engine makes of it."""

from dataclasses import dataclass, field
from typing import Literal

from sfsaudit.model.report import Row
from sfsaudit.model.text import Span, Text

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")  # worst first
CARRIED = "carried over"  # the label of text that is left from an earlier report
_LONGEST_BARE, _BORDER = 32, " | "


@dataclass(frozen=True)
class Mark:
    """Characters `start` up to `end` of a quote, and what they mean in the comparison."""

    start: int
    end: int
    label: str = ""


@dataclass(frozen=True)
class Evidence:
    """A sentence or cell, with its deciding figures marked.

    `section` is the section's title; `place` narrows it, as `item 2` or a field's label.
    """

    section: str
    quote: Text
    marks: tuple[Mark, ...] = ()
    place: str = ""
    guessed: bool = False
    row: Row | None = field(default=None, compare=False, repr=False)

    @property
    def in_context(self) -> tuple[str, tuple[Mark, ...]]:
        """The quote with its marks; for a cell too short to tell anything, its whole row."""
        cells = [cell for cell in self.row.cells if cell.text] if self.row else []
        at = next((at for at, cell in enumerate(cells) if cell.spans == self.quote.spans), None)
        is_bare = at is not None and self.quote.spans and len(self.quote.text) <= _LONGEST_BARE
        # A reviewer's correction beside it must not pass for the submitter's words.
        if not is_bare or any(cell.corrected for cell in cells):
            return self.quote.text, self.marks
        shift = sum(len(cell.text) + len(_BORDER) for cell in cells[:at])
        marks = tuple(Mark(one.start + shift, one.end + shift, one.label) for one in self.marks)
        return _BORDER.join(cell.text for cell in cells), marks

    @property
    def focus(self) -> Text:
        """The first marked part, or the whole quote."""
        return (
            self.quote.slice(self.marks[0].start, self.marks[0].end) if self.marks else self.quote
        )

    @property
    def spans(self) -> tuple[Span, ...]:
        return self.focus.spans

    @property
    def where(self) -> str:
        return f"{self.section}, {self.place}" if self.place else self.section


@dataclass(frozen=True)
class Passed:
    """A comparison that held. `working` shows it, as `432 + 6 + 64 + 192 = 694`."""

    working: str
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class Failed:
    """A comparison that did not hold.

    `subject` makes the key, and `values`, the printed values in conflict, the fingerprint; so
    neither may hold an offset, an item number or a computed value. `ceiling` lowers the rule's
    severity. Failures that share a `cause`, in any rules, become one finding. It rests on the
    figures that its evidence marks and its wording shows; `rests_on` stands in for the wording
    where that leaves some out, or differs between layouts. It `yields` to any other failure that
    marks one of its first so many pieces of evidence.
    """

    subject: str
    message: str
    working: str
    evidence: tuple[Evidence, ...]
    values: tuple[str, ...] = ()
    ceiling: Severity = "error"
    cause: str = ""
    rests_on: tuple[Evidence, ...] = ()
    yields: int = 0


@dataclass(frozen=True)
class Unchecked:
    """Something that could not be compared, and why."""

    reason: str
    evidence: tuple[Evidence, ...] = ()


@dataclass(frozen=True)
class NotApplicable:
    reason: str


@dataclass(frozen=True)
class Answer:
    """A line of a checklist: a question, with the sentence that answers it or none."""

    question: str
    evidence: Evidence | None
    applies: bool = True
    key: str = ""


Outcome = Passed | Failed | Unchecked | NotApplicable | Answer


@dataclass(frozen=True)
class Finding:
    """`basis` has every printed figure that it rests on. A decision lapses when one changes."""

    rule: str
    severity: Severity
    message: str
    working: str
    evidence: tuple[Evidence, ...]
    key: str
    fingerprint: str
    basis: tuple[str, ...] = ()

    @property
    def topic(self) -> str:
        return self.rule.partition(".")[0]
