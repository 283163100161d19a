"""Latency curves."""

import math
from collections.abc import Sequence

from rich.text import Text
from textual_plotext import PlotextPlot

SHAPES = "●▲■◆○△"
Points = Sequence[tuple[float, float]]  # loads and latencies


class Curve(PlotextPlot):
    ALLOW_SELECT = False
    _curves: tuple[Points, ...] = ()

    def show(self, *curves: Points) -> None:
        self._curves = curves
        self._draw()

    def render(self) -> Text:
        """Take the shapes from the plot, and the colours from the theme."""
        plot = Text(str(super().render()))
        plot.highlight_regex(r"[\w.]+", "muted")
        plot.highlight_regex("[\u2500-\u257f]+", "rule")
        plot.highlight_regex(f"[·{SHAPES}]+", "note")
        return plot

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        loads = [load for curve in self._curves for load, _ in curve]
        latencies = [latency for curve in self._curves for _, latency in curve]
        self.plt.clear_data()
        if loads and all(map(math.isfinite, loads + latencies)):
            # A dot fills a character, so the line is drawn in whole characters too.
            for curve in self._curves:
                self.plt.plot([x for x, _ in curve], [y for _, y in curve], marker="·")
            for shape, curve in zip(SHAPES, self._curves, strict=False):
                self.plt.scatter([x for x, _ in curve], [y for _, y in curve], marker=shape)
            across = round_ticks(max(loads), self.size.width // 6)
            up = round_ticks(max(latencies), min(self.size.height // 2, 8))
            self.plt.xlim(0, max(*loads, across[-1]))
            self.plt.ylim(0, max(*latencies, up[-1]))
            self.plt.xticks(across, [_short(tick) for tick in across])
            self.plt.yticks(up, [_short(tick) for tick in up])
        self.refresh()


def round_ticks(top: float, most: int) -> list[float]:
    """Return round values from zero up to `top`, in at most `most` steps."""
    least_step = (top or 1) / max(most, 2)
    power = 10.0 ** math.floor(math.log10(least_step))
    step = next(factor * power for factor in (1, 2, 5, 10) if factor * power >= least_step)
    return [step * count for count in range(max(int(top / step + 1e-9), 1) + 1)]


def _short(value: float) -> str:
    if value >= 1e6:
        return f"{value / 1e6:g}M"
    return f"{value / 1e3:g}k" if value >= 1e4 else f"{value:g}"
