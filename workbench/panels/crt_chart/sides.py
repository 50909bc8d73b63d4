"""An attack as it stands under one set of rules: the panel's own, or the one beside it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any

from workbench.board.chart import Attack, Mode, Outcome
from workbench.board.charting.finding import chart_of
from workbench.charts.curve_chart import Axis
from workbench.engine import Length, Odds, Ruleset
from workbench.engine.errors import WorkbenchError
from workbench.engine.names import in_words
from workbench.engine.solving.cache import memoised
from workbench.engine.wording import describe, number, percent
from workbench.engine.writing.compound_kinds import Many, Parameter
from workbench.engine.writing.kinds import Amount, Kind, plain
from workbench.panels.crt_chart.modes import MODE
from workbench.panels.input_ranges import inner_kind, repeated_item, values_along


@memoised()
def _odds(attack: Attack, rules: Ruleset) -> Odds[Outcome]:
    return attack.odds(rules)


def title_of(rules: Ruleset) -> str:
    return chart_of(rules).title or rules.name


@dataclass(frozen=True)
class Side:
    """`inputs` are checked values, with the mode among them."""

    name: str
    rules: Ruleset
    mode: Mode
    parameters: Mapping[str, Parameter]
    inputs: Mapping[str, Any]

    @property
    def attack(self) -> Attack:
        return self.mode.attack({name: value for name, value in self.inputs.items() if name != MODE})

    @property
    def odds(self) -> Odds[Outcome]:
        return _odds(self.attack, self.rules)

    def _read(self, name: str, value: Any) -> Any:
        return self.parameters[name].kind.read(plain(value), name, self.rules)

    def under(self, name: str, rules: Ruleset) -> "Side":
        """The same set-up, with its units and weapons looked up afresh in other rules."""
        other = replace(self, name=name, rules=rules)
        return replace(other, inputs={key: other._read(key, value) for key, value in self.inputs.items()})

    def odds_with(self, name: str, value: Any) -> Odds[Outcome] | WorkbenchError:
        try:
            return replace(self, inputs={**self.inputs, name: self._read(name, value)}).odds
        except WorkbenchError as refusal:
            return refusal

    def along(self, name: str) -> tuple[list[Any], Axis]:
        """The values that a curve over this input takes."""
        parameter, now = self.parameters[name], self.inputs[name]
        inner, title, values = (
            inner_kind(parameter),
            parameter.label,
            values_along(parameter, now, self.rules),
        )
        if isinstance(inner, Many):
            title = f"{title}: how many, adding {describe(repeated_item(inner, now, self.rules))}"
        elif isinstance(inner, Amount):
            title += f" ({inner.unit})" if inner.unit and inner.unit not in title else ""
        place = values.index(now) if now in values else 0
        if isinstance(inner, Many | Amount):
            xs = [_size(value, inner) for value in values]
            return values, Axis(title, xs, [number(x) for x in xs], place, of_choices=False)
        labels = [in_words(describe(value)) for value in values]
        return values, Axis(title, range(len(values)), labels, place, of_choices=True)


def _size(value: Any, kind: Kind) -> float:
    if isinstance(kind, Amount):
        return float(value.to(kind.unit) if isinstance(value, Length) else value)
    return len(value)


def by_meaning(odds: Odds[Outcome]) -> dict[str, Any]:
    """The worst first, with results that mean the same to this target taken together."""
    meanings = dict.fromkeys(outcome.meaning or outcome.result for outcome in reversed(list(odds)))
    chances = odds.map(lambda outcome: outcome.meaning or outcome.result)
    return {meaning: chances[meaning] for meaning in meanings}


def in_a_phrase(odds: Odds[Outcome], most: int = 5) -> str:
    """Of too many results, the worst are taken together."""
    chances = list(by_meaning(odds).items())
    if len(chances) > most:
        worst, chances = chances[: 1 - most], chances[1 - most :]
        chances.insert(0, (f"{worst[-1][0]} or worse", sum(chance for _, chance in worst)))
    return ", ".join(f"{meaning} {percent(chance)}" for meaning, chance in chances)


def rows_of(odds: Odds[Outcome]) -> list[dict[str, Any]]:
    return [{name: cell for name, cell in row.items() if name != "harm"} for row in odds.rows()]
