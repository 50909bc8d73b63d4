"""Odds as a bar chart that is patched in place, and as one sentence."""

from collections.abc import Sequence
from typing import Any

from bokeh import models

from workbench.charts import palette
from workbench.charts.bars import bars_of, mean_in_words
from workbench.engine import Odds
from workbench.engine.names import in_words
from workbench.engine.wording import Chance, chance_in_words, describe, fraction, percent

BAR_PITCH = 34
LONGEST_LABEL = 44
LONGEST_FRACTION = 11
MOST_OUTCOMES_SPOKEN = 4


class OddsChart:
    """One labelled bar for each outcome, top to bottom. Its data source is called `name`."""

    def __init__(self, name: str = "odds", most_height: int = 420) -> None:
        self._most_height = most_height
        columns = ("place", "label", "chance", "text", "exact", "colour")
        self.source = models.ColumnDataSource({column: [] for column in columns}, name=name)
        self._ticker, self._axis = models.FixedTicker(ticks=[]), models.LinearAxis()
        self._axis.update(ticker=self._ticker, major_label_text_font_size="13px", major_tick_line_color=None)
        self.figure: Any = models.Plot(
            x_range=models.Range1d(start=0, end=1),
            y_range=models.Range1d(start=0.5, end=-0.5),
            sizing_mode="stretch_width",
            toolbar_location=None,
            outline_line_color=None,
        )
        self.figure.add_layout(self._axis, "left")
        bars = models.HBar(y="place", right="chance", height=0.72, fill_color="colour", line_color=None)
        figures = models.Text(x="chance", y="place", text="text", x_offset=6, text_baseline="middle")
        figures.update(text_font_size="13px", text_color=palette.ON_ANY_PAGE, text_font_style="bold")
        drawn = self.figure.add_glyph(self.source, bars)
        self.figure.add_glyph(self.source, figures)
        self.figure.add_tools(models.HoverTool(renderers=[drawn], tooltips="@exact"))

    def show(self, odds: Odds[Any], colours: Sequence[str] = ()) -> None:
        """`colours` go with the outcomes, in order."""
        bars = bars_of(odds)
        places = list(range(len(bars)))
        self.source.data = {
            "place": places,
            "label": [bar.label for bar in bars],
            "chance": [float(bar.chance) for bar in bars],
            "text": [_figures(bar.chance) for bar in bars],
            "exact": [chance_in_words(bar.chance) for bar in bars],
            "colour": [colours[place] if place < len(colours) else palette.BLUE for place in places],
        }
        self._ticker.ticks = places
        self._axis.major_label_overrides = {place: tick_label(bars[place].label) for place in places}
        # The room to the right of the longest bar is for its figures.
        self.figure.x_range.end = 1.5 * max((float(bar.chance) for bar in bars), default=1.0)
        self.figure.y_range.start = max(len(bars), 1) - 0.5
        self.figure.height = min(self._most_height, 16 + BAR_PITCH * max(len(bars), 1))


def tick_label(label: str) -> str:
    """Short enough to leave room for the bars, and never read as a formula."""
    shown = label if len(label) <= LONGEST_LABEL else f"{label[: LONGEST_LABEL - 1]}…"
    return "".join(f"{char}\N{ZERO WIDTH SPACE}" if char in "$\\<" else char for char in shown)


def _figures(chance: Chance) -> str:
    """A fraction too long for the room beside its bar shows when the bar is pointed at."""
    return chance_in_words(chance) if len(fraction(chance)) <= LONGEST_FRACTION else percent(chance)


def in_a_sentence(odds: Odds[Any]) -> str:
    if not odds:
        return "This never ends."
    if len(odds) == 1 and not odds.leftover:
        return f"{in_words(describe(odds.likeliest)).rstrip('.')}."
    if len(odds) <= MOST_OUTCOMES_SPOKEN and not odds.fields and not mean_in_words(odds):
        order = list(odds)[::-1] if isinstance(odds.likeliest, bool) else odds
        return in_words(", ".join(f"{describe(each)} {percent(odds[each])}" for each in order)) + "."
    likeliest = f"Most likely {describe(odds.likeliest).rstrip('.')} ({percent(odds[odds.likeliest])})."
    return f"{likeliest} {mean}." if (mean := mean_in_words(odds)) else likeliest
