"""What became of one figure."""

from dataclasses import dataclass

from sfsaudit.ledger.judging.hearing import Heard
from sfsaudit.ledger.linking.links import Link
from sfsaudit.ledger.wording import working_of
from sfsaudit.model.ledger import FigureStatus
from sfsaudit.prose.figures import Figure

DIFFERS_FROM = "differs from"


@dataclass(frozen=True)
class Settled:
    """It has a `remark`, or a `link` of the figure `heard`: itself, or one that rests on it."""

    status: FigureStatus
    remark: str = ""
    heard: Heard | None = None
    link: Link | None = None

    def working(self, figure: Figure) -> str:
        if not (self.heard and self.link):
            return self.remark
        claim, working = self.heard.claim, working_of(self.heard.claim, self.link)
        if claim.figure is not figure:
            there = f"{claim.figure.sentence.section.title} gives {claim.figure.text}"
            verb = "but" if self.remark == "differs from" else "as"
            working = (
                f"{working}, {verb} {there}"
                if self.link.working.sign or self.link.working.partly
                else there
            )
        return f"{self.remark}: {working}" if self.remark else working

    def sources(self, figure: Figure) -> list[Figure]:
        figures = (self.heard.claim.figure, *self.link.figures) if self.heard and self.link else ()
        return [one for one in dict.fromkeys(figures) if one is not figure]


def aside(reason: str) -> Settled:
    return Settled("aside", reason)
