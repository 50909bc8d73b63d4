"""Combine or split attacks, and fight two units to the finish."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from html import escape
from typing import Any

import ipywidgets as widgets
from bokeh.models import LayoutDOM

from workbench.analysis.what_if.tactics import duel_rule, plans_rule, tactics_of
from workbench.board.duels import Victor
from workbench.charts import palette
from workbench.charts.as_html import block, grid, heading, small_print
from workbench.charts.bars import exactness_in_words
from workbench.charts.findings import bar_html
from workbench.charts.odds_chart import OddsChart, in_a_sentence
from workbench.engine import Odds, RankedSheet, Rule
from workbench.engine.names import unknown
from workbench.engine.wording import chance_in_words
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Choice
from workbench.panels.answer import Answer
from workbench.panels.controls import typical
from workbench.panels.panel import Panel, Subject

PLANS, DUEL = "combine or split", "fight to the finish"
QUESTION = Choice((PLANS, DUEL))
MOST_PLANS_SHOWN = 12
BAR_ROOM = 160
COLOURS = dict(zip(Victor, (*palette.SIDES, palette.NEUTRAL), strict=True))


class CombatPlanner(Panel):
    """`question` is "combine or split" or "fight to the finish". The other inputs are the game's own."""

    _title = "Combat planner"
    _role = "tactics"

    def __init__(self, game: Subject, /, **inputs: Any) -> None:
        self._bars, self._table = OddsChart(), widgets.HTML()
        super().__init__(game, **inputs)

    def _start(self, same_game: bool) -> LayoutDOM:
        self._questions = (DUEL,) if isinstance(tactics_of(self.rules).plans, str) else (PLANS, DUEL)
        self._left_at: dict[str, dict[str, Any]] = self._left_at if same_game else {}
        self._tools.children = [self._table]
        figure: LayoutDOM = self._bars.figure
        return figure

    @property
    def _question(self) -> str:
        return str(self._inputs.get("question", self._questions[0]))

    def _rule_for(self, question: str) -> Rule[..., Any]:
        return plans_rule(self.rules) if question == PLANS else duel_rule(self.rules)

    def _parameters_for(self, question: str) -> dict[str, Parameter]:
        rule = self._rule_for(question)
        example = rule.example
        inputs = sorted(rule.inputs.items(), key=lambda each: bool(each[1].group))
        return {
            "question": Parameter("question", Choice(self._questions), "Question"),
            **{name: replace(each, default=example[name]) for name, each in inputs},
        }

    def _parameters(self) -> Iterable[Parameter]:
        return self._parameters_for(self._question).values()

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        """Inputs that only the other question has switch to it."""
        fitting = (
            q for q in (self._question, *self._questions) if inputs.keys() <= self._parameters_for(q).keys()
        )
        question = QUESTION.read(inputs.get("question", next(fitting, self._question)), "question")
        known = self._parameters_for(question)
        for name in inputs.keys() - known.keys():
            raise unknown(f"input of {self._title}:", name, known)
        given = {name: known[name].kind.read(value, name, self.rules) for name, value in inputs.items()}
        if question == self._question:
            return given
        self._left_at[self._question], self._known = self.inputs, {}
        fresh = {name: typical(each, self.rules) for name, each in known.items()}
        return fresh | self._left_at.get(question, {}) | given | {"question": question}

    def _state(self) -> dict[str, Any]:
        return self.inputs | {"left at": dict(self._left_at)}

    def _restore(self, state: Mapping[str, Any]) -> None:
        inputs = dict(state)
        self._left_at = dict(inputs.pop("left at", {}))
        super()._restore(inputs)

    def _work_out(self) -> Answer:
        rule, is_duel = self._rule_for(self._question), self._question == DUEL
        self._picture.layout.display = None if is_duel else "none"
        about = [
            heading("The rule"),
            f'<div style="max-width:48em">{escape(rule.explanation)}</div>',
        ]
        about += [small_print(f"Note: {note}") for note in rule.notes]
        with self._table.hold_sync():
            self._table.value = ""
            odds: Odds[Any] = rule.odds(**{name: self._inputs[name] for name in rule.inputs})
            if not is_duel:
                self._table.value = _plans_html(odds.likeliest)
                return Answer(f"{odds.likeliest}.", odds.likeliest.to_frame(), "".join(about))
        self._bars.show(odds, [COLOURS[each] for each in odds])
        about.append(small_print(exactness_in_words(odds)))
        if isinstance(tactics_of(self.rules).plans, str):
            reason = tactics_of(self.rules).plans
            about.append(small_print(f"There are no attacks to combine in this game: {reason}"))
        return Answer(in_a_sentence(odds), odds.to_frame(), "".join(about))


def _plans_html(plans: RankedSheet[Any]) -> str:
    (way, chance, *others), *rows = plans.as_text()
    lines = [
        [
            escape(plan[0]),
            bar_html(0, plan[1], BAR_ROOM),
            escape(chance_in_words(plan[1])),
            *map(escape, row[2:]),
        ]
        for plan, row in zip(plans[:MOST_PLANS_SHOWN], rows, strict=False)
    ]
    rest = len(plans) - len(lines)
    return block(grid(lines, [way, chance, "", *others]), small_print(f"And {rest} more." * (rest > 0)))
