"""What checks yield, and the findings that the engine makes of it."""

from typing import Literal

from sfsaudit.model.frozen import frozen
from sfsaudit.model.text import Span, Text

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = ("error", "warning", "note")  # worst first


@frozen
class Mark:
    """Characters `start` up to `end` of a quote, and what they mean in the comparison."""

    start: int
    end: int
    label: str = ""


@frozen
class Evidence:
    """A sentence or cell, with its deciding figures marked.

    `section` is the section's title; `place` narrows it, as `item 2` or a field's label.
    """

    section: str
    quote: Text
    marks: tuple[Mark, ...] = ()
    place: str = ""
    guessed: bool = False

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


@frozen
class Passed:
    """A comparison that held. `working` shows it, as `432 + 6 + 64 + 192 = 694`."""

    working: str
    evidence: tuple[Evidence, ...] = ()


@frozen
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


@frozen
class Unchecked:
    """Something that could not be compared, and why."""

    reason: str
    evidence: tuple[Evidence, ...] = ()


@frozen
class NotApplicable:
    reason: str


@frozen
class Answer:
    """A line of a checklist: a question, with the sentence that answers it or none."""

    question: str
    evidence: Evidence | None
    applies: bool = True


Outcome = Passed | Failed | Unchecked | NotApplicable | Answer


@frozen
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
