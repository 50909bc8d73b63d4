"""The panel of any one rule, made from its signature."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from fractions import Fraction
from html import escape
from typing import Any

import ipywidgets as widgets
from bokeh.models import LayoutDOM

from workbench.charts.as_html import as_html, bars_html, grid, heading, small_print, steps_html
from workbench.charts.as_text import steps_shown
from workbench.charts.bars import exactness_in_words, sheet_in, views_of
from workbench.charts.odds_chart import OddsChart, in_a_sentence
from workbench.engine import Odds, RankedSheet, Rule
from workbench.engine.names import in_words
from workbench.engine.solving.simulation import odds_or_estimate
from workbench.engine.wording import describe, fields_of, percent
from workbench.engine.writing.compound_kinds import Parameter
from workbench.panels.answer import Answer
from workbench.panels.controls import button, styled
from workbench.panels.echo import mirror, on_edit
from workbench.panels.live_panel import LivePanel
from workbench.panels.python_source import call_source, ruleset_source, with_imports


class RulePanel(LivePanel):
    _explains_the_rule = True

    def __init__(self, rule: Rule[..., Any], /, **inputs: Any) -> None:
        self._rule, self._seed, self._chosen = rule, 1, ""
        self._title = rule.definition.title
        self._chart = OddsChart()
        self._roll_again = button("Roll again", self._reroll, "Show the working of another roll")
        self._field = styled(widgets.ToggleButtons(), "wb-choices")
        super().__init__(rule.ruleset, **inputs)
        on_edit(self._field, self._chose)

    def _start(self, same_game: bool) -> LayoutDOM:
        self._rule = self.rules[self._rule] if self._rule.name in self.rules else self._rule
        self._tools.children = [self._field, self._roll_again]
        example = self._rule.example
        self._defaults = [replace(each, default=example[name]) for name, each in self._rule.inputs.items()]
        figure: LayoutDOM = self._chart.figure
        return figure

    def _parameters(self) -> Iterable[Parameter]:
        return self._defaults

    def _work_out(self) -> Answer:
        odds = odds_or_estimate(self._rule, self._inputs)
        field, view = self._chosen_view(odds)
        self._chart.show(view)
        is_certain = len(odds) == 1 and not (odds.leftover or odds.trials)
        self._picture.layout.display = "none" if is_certain or sheet_in(odds) else None
        self._roll_again.layout.display = "none" if is_certain else None
        sentence = f"{field}. {in_a_sentence(view)}" if field else in_a_sentence(view)
        if is_certain and isinstance(odds.likeliest, int | float | Fraction):
            sentence = f"{self._title}: {describe(odds.likeliest)}."
        if (sheet := sheet_in(odds)) and len(sheet) > 1 and not isinstance(sheet, RankedSheet):
            sentence = self._rule.summary
        if odds.trials:
            low, high = view.interval(view.likeliest)
            sentence += f" Sampled from {odds.trials:,} rolls, to within about {percent((high - low) / 2)}."
        return Answer(sentence, odds.to_frame(), self._about(odds), self._working(odds, is_certain))

    def _chosen_view(self, odds: Odds[Any]) -> tuple[str, Odds[Any]]:
        views = views_of(odds)
        chosen = self._chosen if self._chosen in views else next(iter(views))
        mirror(self._field, options=tuple(views), value=chosen)
        self._field.layout.display = "none" if len(views) == 1 else None
        return chosen, views[chosen]

    def _about(self, odds: Odds[Any]) -> str:
        fields = fields_of(odds.likeliest) if len(odds) == 1 else {}
        figures = grid((escape(in_words(name)), escape(describe(value))) for name, value in fields.items())
        paragraphs = [f"<div>{escape(text)}</div>" for text in self._rule.explanation.split("\n\n")]
        notes = [small_print(f"Note: {note}") for note in self._rule.notes]
        text = [heading("The rule"), *paragraphs, *notes] if self._explains_the_rule else []
        about = "".join([figures, *text, small_print(exactness_in_words(odds))])
        sheet = sheet_in(odds)
        return f'{as_html(sheet) if sheet else ""}<div style="max-width:28em">{about}</div>'

    def _working(self, odds: Odds[Any], is_certain: bool) -> str:
        if odds.never_ends:
            return ""
        roll = self._rule.roll(**self._inputs, seed=self._seed)
        steps, left_out = steps_shown(roll)
        opening = "" if is_certain else small_print("One way that the dice may fall:")
        return (
            opening
            + steps_html(steps)
            + small_print(left_out)
            + heading(f"Outcome: {describe(roll.outcome)}")
        )

    def _case(self, changed: Mapping[str, Any]) -> str:
        odds = odds_or_estimate(self._rule, {**self._inputs, **changed})
        if sheet := sheet_in(odds):
            return as_html(sheet)
        views = views_of(odds)
        field = self._chosen if self._chosen in views else next(iter(views))
        sentence = f"{field}. {in_a_sentence(views[field])}".removeprefix(". ")
        bars = (heading(name) + bars_html(view) for name, view in views.items() if len(odds) > 1)
        below = "".join([*bars, small_print(exactness_in_words(odds))])
        return f'<div class="wb-answer">{escape(sentence)}</div>{below}'

    def _about_cases(self) -> str:
        return heading("The rule") + "".join(
            f"<p>{escape(text)}</p>" for text in self._rule.explanation.split("\n\n")
        )

    def _state(self) -> dict[str, Any]:
        # No input can have either name: one is reserved, and the other has a space.
        return super()._state() | {"seed": self._seed, "field shown": self._chosen}

    def _restore(self, state: Mapping[str, Any]) -> None:
        self._seed, self._chosen = int(state.get("seed", 1)), str(state.get("field shown", ""))
        super()._restore(state)

    def _chose(self, field: str) -> None:
        self._chosen = field
        self._redraw()

    def _reroll(self) -> None:
        self._seed += 1
        self._redraw()

    def _redraw(self) -> None:
        with self._reporting():
            self._update()

    def as_python(self) -> str:
        in_a_game = self._rule.name in self.rules
        rule = (
            f"{ruleset_source(self.rules)}[{self._rule.name!r}]"
            if in_a_game
            else self._rule.definition.function.__name__
        )
        return with_imports(call_source(f"{rule}.panel", named=self._arguments()))

    def __repr__(self) -> str:
        return f"RulePanel({self._rule.id!r})"
