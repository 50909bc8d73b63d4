"""The chance of each result or worse, as one input varies."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import Any, NamedTuple

from bokeh import models
from bokeh.core.properties import value
from bokeh.models.annotations import Legend, LegendItem, Span

from workbench.board.chart import Outcome
from workbench.charts import palette
from workbench.charts.odds_chart import tick_label
from workbench.engine import Odds
from workbench.engine.wording import Chance, percent

HEIGHT = 400
MOST_LINES = 4
# Names side by side along the axis have room for about this many letters in all.
LETTERS_ACROSS = 80
_MARKERS = ("circle", "square", "triangle", "diamond")
_POINT = ("x", "chance", "series", "colour", "fill", "marker", "text")
_STRETCH = ("x0", "y0", "x1", "y1", "colour")


class Curve(NamedTuple):
    """The odds at each of an axis's places; None where the attack is not allowed."""

    name: str
    odds: Sequence[Odds[Outcome] | None]


class Axis(NamedTuple):
    """Choices, unlike amounts, are spaced evenly. `now` is the place of the current value."""

    title: str
    xs: Sequence[float]
    labels: Sequence[str]
    now: int
    of_choices: bool


def harms_by_meaning(curves: Sequence[Curve]) -> dict[Outcome, float]:
    """Results that mean the same to the target lie on one line, as they are one figure in the answer."""
    alike: dict[str, set[Outcome]] = defaultdict(set)
    for odds in (odds for curve in curves for odds in curve.odds if odds):
        for outcome in odds:
            alike[outcome.meaning or outcome.result].add(outcome)
    harms: dict[Outcome, float] = {}
    for outcomes in alike.values():
        harms |= dict.fromkeys(outcomes, max(outcomes).harm if min(outcomes).harm else 0)
    return harms


def or_worse(odds: Odds[Outcome], harm: float, harms: Mapping[Outcome, float]) -> Chance:
    return odds.chance(lambda outcome: harms[outcome] >= harm)


class CurveChart:
    """The data sources `curve` and `curve_beside` have a row for each point."""

    def __init__(self) -> None:
        self.figure: Any = models.Plot(
            x_range=models.Range1d(start=0, end=1),
            y_range=models.Range1d(start=-0.03, end=1.03),
            sizing_mode="stretch_width",
            height=HEIGHT,
            toolbar_location=None,
            frame_align=False,
            min_border_right=24,
            name="curve_plot",
        )
        self._xs: Sequence[float] = ()
        self._ticker = models.FixedTicker(ticks=[])
        self._axis = models.LinearAxis(axis_label_text_font_size="13px")
        self._axis.update(ticker=self._ticker)
        chances = models.LinearAxis()
        chances.update(formatter=models.NumeralTickFormatter(format="0%"))
        chances.update(major_label_text_font_size="12px", minor_tick_line_color=None)
        self._now = Span(dimension="height", line_color=palette.GREY, line_width=14, line_alpha=0.25)
        self.figure.add_layout(self._axis, "below")
        self.figure.add_layout(chances, "left")
        self.figure.add_layout(models.Grid(dimension=1, ticker=chances.ticker))
        self.figure.add_layout(self._now)
        self.sources = {name: _source(name, _POINT) for name in ("curve", "curve_beside")}
        self._lines = {name: _source(f"{name}_lines", _STRETCH) for name in self.sources}
        self._strokes = []
        dots: list[Any] = []
        for name, dash, size in (("curve_beside", "dashed", 9), ("curve", "solid", 7)):
            stroke = models.Segment(x0="x0", y0="y0", x1="x1", y1="y1", line_color="colour", line_width=2)
            stroke.update(line_dash=dash)
            self._strokes.append(stroke)
            self.figure.add_glyph(self._lines[name], stroke)
            dot = models.Scatter(x="x", y="chance", marker="marker", line_color="colour", fill_color="fill")
            dot.update(size=size)
            dots.append(self.figure.add_glyph(self.sources[name], dot))
        # The legend draws from dots below the frame, since a row of the curve may vanish in mid-update.
        colours = [palette.series(line) for line in range(MOST_LINES)]
        samples = models.ColumnDataSource(
            {"marker": list(_MARKERS), "colour": colours, "y": [-1] * MOST_LINES}
        )
        sample = models.Scatter(x=0, y="y", marker="marker", line_color="colour", fill_color="colour")
        shown: Any = self.figure.add_glyph(samples, sample)
        self._keys = [LegendItem(renderers=[shown], index=line, visible=False) for line in range(MOST_LINES)]
        legend = Legend(items=self._keys, orientation="horizontal", border_line_color=None, spacing=12)
        legend.update(location="top_left", padding=0, margin=2, background_fill_alpha=0)
        self.figure.add_layout(legend, "above")
        self.figure.add_tools(models.HoverTool(renderers=dots, tooltips="@text"))

    def place_at(self, x: float) -> int | None:
        """The place of the point nearest to a tap."""
        return min(range(len(self._xs)), key=lambda at: abs(self._xs[at] - x), default=None)

    def clear(self) -> None:
        self.show(Axis("", (), (), 0, of_choices=False), [])

    def show(self, axis: Axis, curves: Sequence[Curve]) -> None:
        """The second curve, if there is one, is dashed."""
        harms = harms_by_meaning(curves)
        levels = _levels(harms, paired=len(curves) > 1)
        for name, curve in zip(self.sources, [*curves, Curve("", ()), Curve("", ())], strict=False):
            points: list[tuple[Any, ...]] = []
            stretches = []
            for line, (series, harm) in enumerate(levels.items()):
                colour = palette.series(line)
                ys = [None if odds is None else or_worse(odds, harm, harms) for odds in curve.odds]
                look = series, colour, colour if name == "curve" else "#00000000", _MARKERS[line]
                points += [
                    (x, float(y), *look, f"{curve.name}{label}: {series} {percent(y)}")
                    for x, label, y in zip(axis.xs, axis.labels, ys, strict=False)
                    if y is not None
                ]
                stretches += [
                    (x0, float(y0), x1, float(y1), colour)
                    for (x0, y0), (x1, y1) in pairwise(zip(axis.xs, ys, strict=False))
                    if y0 is not None and y1 is not None
                ]
            self.sources[name].data = _columns(_POINT, points)
            self._lines[name].data = _columns(_STRETCH, stretches)
        drawn = list(self.sources["curve"].data["series"])
        for key, series in zip(self._keys, [*levels, *[""] * MOST_LINES], strict=False):
            key.update(visible=series in drawn, label=value(series))
        self._show_axis(axis)

    def _show_axis(self, axis: Axis) -> None:
        self._xs, self._now.visible = axis.xs, bool(axis.xs)
        if not axis.xs:
            return
        self._now.location = axis.xs[axis.now]
        room = (axis.xs[-1] - axis.xs[0]) / max(len(axis.xs) - 1, 1) / 2 or 0.5
        self.figure.x_range.update(start=axis.xs[0] - room, end=axis.xs[-1] + room)
        slanted = len(axis.labels) * max(map(len, axis.labels)) > LETTERS_ACROSS
        self._ticker.ticks = list(axis.xs)
        self._axis.update(
            axis_label=tick_label(axis.title),
            major_label_overrides=dict(zip(axis.xs, map(tick_label, axis.labels), strict=True)),
            major_label_orientation=1.1 if slanted and axis.of_choices else 0,
            major_label_text_font_size="9px" if len(axis.xs) > LETTERS_ACROSS / 2 else "12px",
        )
        for stroke in self._strokes:
            # Nothing lies between two choices, so the line only guides the eye.
            stroke.line_alpha = 0.3 if axis.of_choices else 1


def _levels(harms: Mapping[Outcome, float], paired: bool) -> dict[str, float]:
    """The harm that each line stands for, by its name. Of too many, the mildest are drawn.

    Two curves would tangle, so they keep only the first line and the last.
    """
    alike: dict[float, set[Outcome]] = defaultdict(set)
    for outcome, harm in harms.items():
        alike[harm].add(outcome)
    levels = {}
    drawn = sorted(filter(None, alike))[:MOST_LINES]
    for harm in drawn[:1] + drawn[-1:] if paired else drawn:
        meanings = {outcome.meaning or outcome.result for outcome in alike[harm]}
        name = meanings.pop() if len(meanings) == 1 else max(alike[harm]).result
        levels[name if harm == max(alike) else f"{name} or worse"] = harm
    return levels


def _columns(names: Sequence[str], rows: Sequence[tuple[Any, ...]]) -> dict[str, Any]:
    return {name: [row[at] for row in rows] for at, name in enumerate(names)}


def _source(name: str, columns: Sequence[str]) -> Any:
    return models.ColumnDataSource(_columns(columns, ()), name=name)
