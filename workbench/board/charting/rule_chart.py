"""The chart of the attack that a user's game.toml names, with no code beyond the rule itself."""

from collections import Counter, defaultdict
from collections.abc import Hashable
from dataclasses import dataclass, replace
from enum import Enum
from fractions import Fraction
from typing import Any, NamedTuple

from workbench.board.chart import (
    Attack,
    Briefing,
    Chart,
    DieFaces,
    Heading,
    Inputs,
    Mode,
    Outcome,
    ResultsTable,
    before_the_dice,
    ranked,
)
from workbench.board.charting.layouts import die_by_columns
from workbench.engine import Odds, Ruleset
from workbench.engine.errors import DiceError, IllegalError, RuleError
from workbench.engine.solving.cache import memoised
from workbench.engine.solving.traces import Roll
from workbench.engine.wording import describe
from workbench.engine.writing.compound_kinds import Parameter, RowOf
from workbench.engine.writing.kinds import Amount, Choice, Switch, plain
from workbench.files.own_games import OwnGame

MOST_COLUMNS = 16
MOST_TRIED = 200
PANEL_INPUTS = {"mode", "view", "over", "beside", "battlefield"}


class _Reading(NamedTuple):
    """The printed table from which a rule reads its result: the one column, and the row of each face."""

    table: str
    column: str
    rows: tuple[str, ...]


def rule_chart(rules: Ruleset, game: OwnGame) -> Chart:
    book = game.contents.rules[game.attack]
    if clashes := PANEL_INPUTS & book.inputs.keys():
        raise RuleError(f"Rename the input {min(clashes)!r} of {book.name}: the chart uses that name.")
    example = rules[game.attack].example
    parameters = {name: replace(each, default=example[name]) for name, each in book.inputs.items()}
    mode = Mode(lambda _: parameters, lambda inputs: RuleAttack(game.attack, game.die, tuple(inputs.items())))
    return Chart({"attack": mode})


@dataclass(frozen=True)
class RuleAttack(Attack):
    """A rule that reads its result from one column of a table, with `play.cell`, is shown on that table.

    Any other has a row for each face of the die, and a column for each value of its first input.
    """

    name: str
    die: int
    values: tuple[tuple[str, Hashable], ...]

    def inputs(self) -> Inputs:
        return dict(self.values)

    def results(self, rules: Ruleset) -> Odds[Any]:
        return rules.rules[self.name].odds(**self.inputs())

    def roll(self, rules: Ruleset) -> Roll[Any]:
        return rules.rules[self.name].roll(**self.inputs(), seed=0)

    def briefing(self, rules: Ruleset) -> Briefing:
        subject, reading = rules[self.name].definition.heading(self.inputs()), self._reading(rules)
        return Briefing(
            f"{subject}, at {reading.column}" if reading else subject, before_the_dice(self.roll(rules))
        )

    def dice(self, rules: Ruleset) -> tuple[DieFaces, ...]:
        faces = self._faces(rules)
        return (DieFaces(f"D{self.die}", faces),) if faces else ()

    def table(self, rules: Ruleset) -> ResultsTable:
        if reading := self._reading(rules):
            return self._printed_table(rules, reading)
        first, columns = self._first_input(rules), self._by_first_input(rules)
        labels, now = [describe(value) for value in columns], describe(self.values[0][1]) if first else ""
        return die_by_columns(
            first.label if first else "",
            dict(zip(map(Heading, labels), columns.values(), strict=True)),
            labels.index(now) if now in labels else None,
            "Tap a column to choose it.",
        )

    def at_column(self, rules: Ruleset, column: int) -> Inputs:
        if not (reading := self._reading(rules)):
            return {self.values[0][0]: list(self._by_first_input(rules))[column]}
        wanted = rules.table(reading.table).columns[column]
        for parameter in (
            rules.game.contents.rules[self.name].inputs.values() if wanted != reading.column else ()
        ):
            for value, reached in self._columns_reached(rules, parameter, MOST_TRIED).items():
                if reached == wanted:
                    return {parameter.name: value}
        return {}

    def _with(self, name: str, value: object) -> "RuleAttack":
        return replace(self, values=tuple({**self.inputs(), name: value}.items()))

    def _faces(self, rules: Ruleset) -> tuple[Outcome, ...]:
        return tuple(self.outcome(roll.outcome) for roll in _rolls(self, rules))

    def _first_input(self, rules: Ruleset) -> Parameter | None:
        return next(iter(rules.game.contents.rules[self.name].inputs.values()), None)

    def _by_first_input(self, rules: Ruleset) -> dict[Any, tuple[Outcome, ...]]:
        if not (first := self._first_input(rules)):
            return {}
        columns = {value: self._with(first.name, value)._faces(rules) for value in _values(rules, first)}
        return {value: faces for value, faces in columns.items() if faces}

    def _reading(self, rules: Ruleset) -> _Reading | None:
        places = []
        for roll in _rolls(self, rules):
            cells = [step for step in roll.steps if step.kind == "look-up" and step.terms]
            if not cells or plain(cells[-1].value) != plain(roll.outcome):
                return None
            place, table = dict(cells[-1].terms), rules.table(cells[-1].label)
            places.append((table.name, str(place["column"]), str(table.row(place["row"]))))
        if len({place[:2] for place in places}) != 1 or places[0][1] not in rules.table(places[0][0]).columns:
            return None
        return _Reading(*places[0][:2], tuple(row for *_, row in places))

    def _columns_reached(
        self, rules: Ruleset, parameter: Parameter, most: int = MOST_COLUMNS
    ) -> dict[Any, str]:
        values = _values(rules, parameter, most)
        readings = {value: self._with(parameter.name, value)._reading(rules) for value in values}
        return {value: reading.column for value, reading in readings.items() if reading}

    def _shifts(self, rules: Ruleset) -> dict[str, list[str]]:
        """The terrain that leads to each column: the values of the first choice that moves the column."""
        reached_by: dict[str, list[str]] = defaultdict(list)
        parameters = rules.game.contents.rules[self.name].inputs.values()
        for parameter in sorted(parameters, key=lambda each: "terrain" not in each.name):
            if isinstance(parameter.kind, RowOf | Choice):
                reached = self._columns_reached(rules, parameter)
                if len(set(reached.values())) > 1:
                    for value, column in reached.items():
                        reached_by[column].append(describe(value))
                    break
        return reached_by

    def _printed_table(self, rules: Ruleset, reading: _Reading) -> ResultsTable:
        table, shifts = rules.table(reading.table), self._shifts(rules)
        sample, names = _rolls(self, rules)[0].outcome, [str(row) for row in table]
        known = {plain(member): member for member in type(sample)} if isinstance(sample, Enum) else {}

        def outcome(cell: object) -> Outcome:
            result = known.get(plain(cell), cell)
            return ranked(result) if type(result) is type(sample) else Outcome(0, describe(cell))

        live_rows, live = [names.index(row) for row in reading.rows], table.columns.index(reading.column)
        return ResultsTable(
            f"D{self.die}",
            describe(table.name).replace("_", " ").capitalize(),
            tuple(map(Heading, names)),
            tuple(Heading(column, ", ".join(shifts[column])) for column in table.columns),
            tuple(tuple(outcome(row.cells[column]) for column in table.columns) for row in table),
            range(min(live_rows), max(live_rows) + 1),
            range(live, live + 1),
            "Tap a column for an attack that reaches it.",
        )


@memoised()
def _rolls(attack: RuleAttack, rules: Ruleset) -> tuple[Roll[Any], ...]:
    """A roll for each face; none if the attack is illegal, or is not one roll of the game's die."""
    try:
        rolls = [rules[attack.name].roll(dice=[face + 1], **attack.inputs()) for face in range(attack.die)]
    except (DiceError, IllegalError):
        return ()
    counts = Counter(roll.outcome for roll in rolls)
    fits = all(
        chance == Fraction(counts[result], attack.die) for result, chance in attack.results(rules).items()
    )
    return tuple(rolls) if fits else ()


def _values(rules: Ruleset, parameter: Parameter, most: int = MOST_COLUMNS) -> list[Any]:
    """Every usual value of an input, unless there are too many."""
    kind = parameter.kind
    values: list[Any] = []
    if isinstance(kind, Amount) and kind.holds is int:
        values = list(range(int(kind.span[0]), int(kind.span[1]) + 1)[: most + 1])
    elif isinstance(kind, Choice | Switch):
        values = list(kind.options) if isinstance(kind, Choice) else [False, True]
    elif isinstance(kind, RowOf):
        values = [row for name in kind.tables for row in rules.table(name)]
    return values if len(values) <= most else []
