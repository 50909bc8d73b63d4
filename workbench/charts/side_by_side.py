"""Two sets of odds as pairs of bars, patched in place."""

from collections.abc import Sequence
from html import escape
from typing import Any, NamedTuple

from bokeh import models

from workbench.charts import palette
from workbench.charts.as_html import grid
from workbench.charts.bars import bars_of
from workbench.charts.odds_chart import tick_label
from workbench.engine import Odds
from workbench.engine.names import in_words
from workbench.engine.solving.weights import weights_of
from workbench.engine.wording import Chance, chance_in_words, percent

MOST_PAIRS = 8
PAIR_PITCH = 58
MOST_HEIGHT = 376


class Pair(NamedTuple):
    label: str
    book: Chance
    variant: Chance

    @property
    def shift(self) -> float:
        return abs(float(self.variant) - float(self.book))


def pairs_of(book: Odds[Any] | None, variant: Odds[Any] | None) -> list[Pair]:
    """Outcomes that share a bar do so on both sides. A side that is None has no chances."""
    both = [each for each in (book, variant) if each]
    blend = {
        outcome: 1 + int(10**12 * sum(float(each.get(outcome, 0)) for each in both))
        for odds in both
        for outcome in odds
    }
    return [
        Pair(
            bar.label,
            *(sum(odds.get(each, 0) for each in bar.outcomes) if odds else 0 for odds in (book, variant)),
        )
        for bar in (bars_of(Odds(weights_of(blend)), MOST_PAIRS) if blend else ())
    ]


def pairs_html(pairs: Sequence[Pair]) -> str:
    """The same bars with no script, for paper."""

    def bar(chance: Chance, colour: str) -> str:
        look = f"display:inline-block;height:10px;min-width:1px;background:{colour}"
        drawn = f'<span style="{look};width:{float(chance) * 80:.0f}px"></span>'
        return f'<div style="white-space:nowrap">{drawn} {escape(percent(chance))}</div>'

    rows = [
        (escape(pair.label), bar(pair.book, palette.GREY), bar(pair.variant, palette.BLUE)) for pair in pairs
    ]
    return grid(rows, ("Outcome", "The book", "House rules")) if rows else ""


class SideBySideChart:
    """Under each outcome's name, the book's bar and then the variant's. Its data source is called "sides"."""

    def __init__(self) -> None:
        self.source = models.ColumnDataSource(self._columns([]), name="sides")
        self.figure: Any = models.Plot(
            x_range=models.Range1d(start=0, end=1),
            y_range=models.Range1d(start=1, end=0),
            sizing_mode="stretch_width",
            toolbar_location=None,
            outline_line_color=None,
            min_border=2,
        )
        lettering: dict[str, Any] = {"text_baseline": "middle", "text_color": palette.ON_ANY_PAGE}
        title = models.Text(
            x=0, y="label_y", text="label", text_font_size="13px", text_font_style="bold", **lettering
        )
        self.figure.add_glyph(self.source, title)
        for side, colour in (("book", palette.GREY), ("variant", palette.BLUE)):
            bar = models.HBar(y=f"{side}_y", right=side, height=0.25, fill_color=colour, line_color=None)
            figures = models.Text(
                x=side, y=f"{side}_y", text=f"{side}_text", x_offset=5, text_font_size="12px", **lettering
            )
            self.figure.add_glyph(self.source, bar)
            self.figure.add_glyph(self.source, figures)

    @staticmethod
    def _columns(pairs: list[Pair]) -> dict[str, Any]:
        columns: dict[str, Any] = {"label": [tick_label(in_words(each.label)) for each in pairs]}
        for line, offset in (("label", 0.2), ("book", 0.48), ("variant", 0.77)):
            columns[f"{line}_y"] = [place + offset for place in range(len(pairs))]
        for side, word in (("book", "Book"), ("variant", "Yours")):
            chances = [getattr(each, side) for each in pairs]
            columns[side] = list(map(float, chances))
            columns[f"{side}_text"] = [f"{word} {_briefly(each)}" for each in chances]
        return columns

    def show(self, pairs: list[Pair]) -> None:
        self.source.data = self._columns(pairs)
        # The room to the right of the longest bar is for its figures.
        longest = max((float(max(each.book, each.variant)) for each in pairs), default=1)
        self.figure.x_range.end = 1.9 * longest
        self.figure.y_range.start = max(len(pairs), 1)
        self.figure.height = min(MOST_HEIGHT, 4 + PAIR_PITCH * max(len(pairs), 1))


def _briefly(chance: Chance) -> str:
    words = chance_in_words(chance)
    return words if len(words) <= len("33.3% (100/300)") else words.split()[0]
