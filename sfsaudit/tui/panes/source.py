"""The panel that shows where a piece of evidence stands in the report."""

from collections.abc import Sequence

from textual.content import Content

from sfsaudit.model.finding import Evidence
from sfsaudit.model.text import Span, printable
from sfsaudit.tui.content.evidence import spotlight
from sfsaudit.tui.widgets.viewer import Sign, Viewer


def spans_of(piece: Evidence | None) -> tuple[Span, ...]:
    return (piece.spans or piece.quote.spans) if piece else ()


class SourcePanel(Viewer):
    def point_at(
        self, pieces: Sequence[Evidence], current: Evidence | None, signs: Sequence[Sign]
    ) -> None:
        self.annotate(spotlight(pieces, current), signs)
        name = self.report.source.name.replace("\\", "/").rpartition("/")[2]
        if current and (spans := spans_of(current)):
            self.bring(self.passages.nearest(spans[0].start))
            line, column = self.report.source.position(spans[0].start)
            title = f"{name}:{line}:{column} · {current.section}"
        else:
            title = f"{name} · the quoted text is not in this revision" if current else name
        self.border_title = Content(printable(f" {title} "))
