"""Which findings the list shows."""

from dataclasses import astuple, dataclass

from sfsaudit.model.finding import SEVERITIES
from sfsaudit.review.states import STATES, FindingState
from sfsaudit.review.view import Review
from sfsaudit.tui.screens.dialog import Prompt, Values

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

    def prompts(self, review: Review) -> list[Prompt]:
        topics = sorted({state.finding.topic for state in review.findings} | {self.topic} - {ALL})
        gone = [name for name, states in _gone(review).items() if states]
        return [
            Prompt("Severity", self.severity, (ALL, *SEVERITIES)),
            Prompt("Topic", self.topic, (ALL, *topics)),
            Prompt("State", self.state, (ALL, *STATES, *gone)),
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
