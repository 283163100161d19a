"""Which findings the list shows."""

from dataclasses import astuple, dataclass

from sfsaudit.model.finding import SEVERITIES
from sfsaudit.review import STATES, FindingState, Review
from sfsaudit.tui.screens.form import Question, Values

ALL = "all"


@dataclass(frozen=True)
class Filter:
    """The states `fixed` and `lapsed` list what is otherwise left out: findings that are gone."""

    severity: str = ALL
    topic: str = ALL
    state: str = ALL

    def __bool__(self) -> bool:
        return self != Filter()

    def __str__(self) -> str:
        chosen = [value for value in astuple(self) if value != ALL]
        return f"only {', '.join(chosen)}" if chosen else ""

    @classmethod
    def answered(cls, values: Values) -> "Filter":
        return cls(values["Severity"], values["Topic"], values["State"])

    @classmethod
    def showing(cls, review: Review, fingerprint: str) -> "Filter":
        """Return the widest filter whose list has a finding."""
        for name, states in _gone(review).items():
            if any(state.fingerprint == fingerprint for state in states):
                return cls(state=name)
        return cls()

    def questions(self, review: Review) -> list[Question]:
        topics = sorted({state.finding.topic for state in review.findings} | {self.topic} - {ALL})
        gone = [name for name, states in _gone(review).items() if states]
        return [
            Question("Severity", self.severity, (ALL, *SEVERITIES)),
            Question("Topic", self.topic, (ALL, *topics)),
            Question("State", self.state, (ALL, *STATES, *gone)),
        ]

    def apply(self, review: Review) -> list[FindingState]:
        in_state = [state for state in review.findings if self.state in (ALL, state.state)]
        return [
            state
            for state in _gone(review).get(self.state, in_state)
            if self.severity in (ALL, state.severity) and self.topic in (ALL, state.finding.topic)
        ]


def _gone(review: Review) -> dict[str, tuple[FindingState, ...]]:
    return {"fixed": review.fixed, "lapsed": review.lapsed}
