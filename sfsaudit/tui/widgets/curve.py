"""The latency curve."""

import math

from rich.text import Text
from textual_plotext import PlotextPlot

from sfsaudit.model.report import Point


class Curve(PlotextPlot):
    ALLOW_SELECT = False
    _points: tuple[Point, ...] = ()

    def show(self, points: tuple[Point, ...]) -> None:
        self._points = points
        self._draw()

    def render(self) -> Text:
        """Take the shapes from the plot, and the colours from the theme."""
        plot = Text(str(super().render()))
        plot.highlight_regex(r"[\w.]+", "muted")
        plot.highlight_regex("[\u2500-\u257f]+", "rule")
        plot.highlight_regex("[\u2800-\u28ff●]+", "note")
        return plot

    def on_resize(self) -> None:
        self._draw()

    def _draw(self) -> None:
        loads = [float(point.load) for point in self._points]
        latencies = [float(point.latency) for point in self._points]
        self.plt.clear_data()
        if loads and all(map(math.isfinite, loads + latencies)):
            self.plt.plot(loads, latencies, marker="braille")
            self.plt.scatter(loads, latencies, marker="●")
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
