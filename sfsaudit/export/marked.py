"""The whole report for the HTML record, with each figure's mark where it stands."""

from bisect import bisect_left
from collections.abc import Iterator
from typing import Any

from sfsaudit.model.report import Block, Fields, Paragraph
from sfsaudit.model.text import Text
from sfsaudit.review.tieout.ticks import FigureState
from sfsaudit.review.view import Review

Run = tuple[str, str, str]  # text, its mark if any, and that mark's working


class MarkedReport:
    def __init__(self, review: Review) -> None:
        self._review = review
        marked = [one for one in review.figures.all if one.mark != "aside"]
        self._spans = [(span.start, span.end, one) for one in marked for span in one.entry.spans]
        self._spans.sort(key=lambda one: one[0])

    @property
    def sections(self) -> Iterator[dict[str, Any]]:
        report = self._review.report
        head = report.headline
        labels = ("Product", f"Result ({head.unit})", "Overall response time (msec)")
        cells = (head.product, head.value, head.response_time)
        rows = [[[(a, "", "")], self._runs(b)] for a, b in zip(labels, cells, strict=True)]
        yield {"title": "Headline", "blocks": [{"caption": [], "titles": [], "rows": rows}]}
        for section in report.sections:
            yield {"title": section.title, "blocks": list(map(self._block, section.blocks))}

    def _block(self, block: Block) -> dict[str, Any]:
        if isinstance(block, Paragraph):
            return {"caption": self._runs(block.body), "titles": [], "rows": []}
        caption = self._runs(block.caption) if block.caption else []
        if isinstance(block, Fields):
            rows = [[[(one.title, "", "")], self._runs(one.value)] for one in block.fields]
            return {"caption": caption, "titles": [], "rows": rows}
        rows = [list(map(self._runs, row.cells)) for row in (*block.rows, block.total) if row]
        return {"caption": caption, "titles": [one.title for one in block.columns], "rows": rows}

    def _runs(self, text: Text) -> list[Run]:
        runs: list[Run] = []
        done = 0
        for start, end, state in self._within(text):
            if start >= done:
                runs.append((text.text[done:start], "", ""))
                runs.append((text.text[start:end], state.mark, _told(state)))
                done = end
        return [*runs, (text.text[done:], "", "")]

    def _within(self, text: Text) -> Iterator[tuple[int, int, FigureState]]:
        for piece in text.pieces:
            at, length, start, end = piece.at, piece.length, piece.start, piece.end
            first, last = (
                bisect_left(self._spans, n, key=lambda one: one[0]) for n in (start, end)
            )
            for low, high, state in self._spans[first:last]:
                is_verbatim = length == end - start
                inside = (low - start, min(high, end) - start) if is_verbatim else (0, length)
                yield at + inside[0], at + inside[1], state


def _told(state: FigureState) -> str:
    ticks = (f"{one.reviewer}: {one.reason or one.working or 'checked'}" for one in state.ticks)
    return "; ".join(ticks) if state.mark == "ticked" else state.entry.working
