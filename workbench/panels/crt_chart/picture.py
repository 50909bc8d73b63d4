"""The three views of an attack, of which one shows at a time."""

from collections.abc import Sequence
from typing import Any

from bokeh import models
from bokeh.models.annotations import Title

from workbench.charts.curve_chart import Curve, CurveChart, harms_by_meaning, or_worse
from workbench.charts.dice_chart import DiceChart, Strip
from workbench.charts.odds_chart import OddsChart, tick_label
from workbench.charts.table_chart import TableChart, colour_of
from workbench.engine import Odds
from workbench.engine.wording import chance_in_words, percent
from workbench.engine.writing.kinds import plain
from workbench.panels.crt_chart.sides import Side, rows_of

# One scale for every attack, so that a bar grows with its chance. The rest is room for the figures.
BARS_END, PAIRED_BARS_END = 1.2, 1.35
BARS_HEIGHT = 170
LONGEST_FRACTION = 22

Rows = list[dict[str, Any]]


class Picture:
    """Each `show_...` takes the panel's own side and any beside it, and returns the rows of `.result`."""

    def __init__(self) -> None:
        self.table, self.dice, self.curve = TableChart(), DiceChart(), CurveChart()
        self.bars = OddsChart(), OddsChart("odds_beside")
        for bars in self.bars:
            bars.figure.update(title=Title(text_font_size="13px"), frame_align=False)
        self._pair = models.Row(children=[bars.figure for bars in self.bars], sizing_mode="stretch_width")
        self._parts = [self.table.figure, self.dice.figure, self.curve.figure, self._pair]
        self.root = models.Column(children=self._parts, sizing_mode="stretch_width")
        self.hint = ""
        self.curve_values: Sequence[Any] = ()

    def _show_only(self, *shown: Any) -> None:
        for part in self._parts:
            part.visible = part in shown

    def clear(self) -> None:
        """The last attack's column and bars would read as the answer to one that is refused."""
        self.table.unmark()
        self.dice.show([])
        self.curve.clear()
        for bars in self.bars:
            bars.source.data = {column: [] for column in bars.source.column_names}

    def show_table(self, sides: Sequence[Side]) -> Rows:
        table = sides[0].attack.table(sides[0].rules)
        self.table.show(table)
        self._show_only(self.table.figure if table.cells else None, self._pair)
        self.hint = table.tap
        return self._show_bars(sides)

    def show_dice(self, sides: Sequence[Side]) -> Rows:
        strips = []
        for side in sides:
            own = [Strip.of(die) for die in side.attack.dice(side.rules)]
            if len(own) != 1 or {outcome for outcome, _ in own[0].runs} != set(side.odds):
                own.append(Strip.imagined(side.odds))
            # Side by side, each attack gets one strip: the one that tells its whole story.
            strips += own if len(sides) == 1 else [own[-1]._replace(title=f"{side.name}. {own[-1].title}")]
        self.dice.show(strips)
        self._show_only(self.dice.figure, self._pair)
        self.hint = ""
        return self._show_bars(sides)

    def _show_bars(self, sides: Sequence[Side]) -> Rows:
        paired, rows = len(sides) > 1, []
        self.bars[1].figure.visible = paired
        most = max(len(side.odds) for side in sides)
        height = max(min(BARS_HEIGHT, 16 + 34 * most), 16 + 18 * most) + 24 * paired
        for bars, side in zip(self.bars, sides, strict=False):
            odds = side.odds
            bars.show(odds, [colour_of(outcome) for outcome in odds])
            if len(bars.source.data["text"]) == len(odds):
                bars.source.data["text"] = [_figures(chance, paired) for chance in odds.values()]
            bars.figure.title.update(text=tick_label(side.name), visible=paired)
            bars.figure.x_range.end = PAIRED_BARS_END if paired else BARS_END
            bars.figure.y_range.start = most - 0.5
            bars.figure.height = height
            rows += [({"setup": side.name} if paired else {}) | row for row in rows_of(odds)]
        return rows

    def show_curve(self, sides: Sequence[Side], over: str) -> Rows:
        self.curve_values, axis = sides[0].along(over)
        self.hint = "Tap a point to try it."
        drawn = [side for side in sides if side.parameters.get(over) == sides[0].parameters[over]]
        drawn = [side for side in drawn if side.rules.game == sides[0].rules.game]
        if len(sides) > 1:
            self.hint += f" Dashed: {sides[1].name}." if drawn[1:] else " The other set-up lacks this input."
        answered = [[side.odds_with(over, value) for value in self.curve_values] for side in drawn]
        names = [f"{side.name}, " if len(drawn) > 1 else "" for side in drawn]
        curves = [
            Curve(name, [each if isinstance(each, Odds) else None for each in answers])
            for name, answers in zip(names, answered, strict=True)
        ]
        harms, rows = harms_by_meaning(curves), []
        for side, name, answers in zip(drawn, names, answered, strict=True):
            for value, odds in zip(self.curve_values, answers, strict=True):
                start = ({"setup": side.name} if name else {}) | {over: plain(value)}
                if not isinstance(odds, Odds):
                    rows.append(start | {"illegal": str(odds)})
                    continue
                for outcome, row in zip(odds, rows_of(odds), strict=True):
                    rows.append(start | row | {"or_worse": float(or_worse(odds, harms[outcome], harms))})
        self.curve.show(axis, curves)
        self._show_only(self.curve.figure)
        return rows


def _figures(chance: Any, brief: bool) -> str:
    in_full = chance_in_words(chance)
    return percent(chance) if brief or len(in_full) > LONGEST_FRACTION else in_full
