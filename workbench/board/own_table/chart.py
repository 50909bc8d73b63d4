"""An attack on a user's own table, by column or by strengths."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, Any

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
)
from workbench.engine import Input, Odds, Ruleset
from workbench.engine.wording import percent, signed
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.inputs import fields_of_record
from workbench.engine.writing.kinds import Choice
from workbench.files.combat_tables import CombatTable, Lookup


def table_chart(crt: CombatTable) -> Chart:
    """The controls follow the table."""
    reach, sway = max(1, len(crt.columns) - 1), max(3, len(crt.dice.rolls) // 3)
    shifting = Input("Column shift", usual=(-reach, reach), help="To the right, or to the left if negative")

    @dataclass(frozen=True)
    class Figures:
        attack: Annotated[int | Fraction, Input("Attack strength", 0, usual=(1, 24))] = 4
        defense: Annotated[int | Fraction, Input("Defense strength", 0, usual=(1, 12))] = 3
        shift: Annotated[int, shifting] = 0
        modifier: Annotated[int, Input("Die modifier", usual=(-sway, sway))] = 0

    column = Parameter("column", Choice(crt.columns), "Column", default=crt.columns[len(crt.columns) // 2])
    known = {"column": column, **fields_of_record(Figures)}

    def mode(*names: str) -> Mode:
        parameters = {name: known[name] for name in (*names, "shift", "modifier")}
        return Mode(lambda _: parameters, lambda inputs: TableAttack(crt, tuple(inputs.items())))

    def normalize(inputs: Inputs) -> Inputs:
        if "column" not in inputs:
            return inputs
        return {**inputs, "column": crt.columns[crt.look_up(inputs["column"]).place]}

    strengths = mode("attack") if crt.kind == "strength" else mode("attack", "defense")
    modes = (
        {"column": mode("column")}
        if crt.kind == "names"
        else {"strengths": strengths, "column": mode("column")}
    )
    return Chart(modes, ("attack", "column"), title=f"Your table ({crt.name})", normalize=normalize)


@dataclass(frozen=True)
class TableAttack(Attack):
    crt: CombatTable
    values: tuple[tuple[str, Hashable], ...]

    def inputs(self) -> Inputs:
        return dict(self.values)

    def outcome(self, result: str) -> Outcome:
        results = self.crt.results
        return Outcome(results.index(result) / max(1, len(results) - 1), result)

    def results(self, rules: Ruleset) -> Odds[str]:
        return self.crt.odds(**self.inputs())

    @property
    def _modifier(self) -> int:
        return int(self.inputs()["modifier"])

    def _found(self, **changes: Any) -> Lookup:
        inputs = {**self.inputs(), **changes}
        del inputs["modifier"]
        return self.crt.look_up(**inputs)

    def table(self, rules: Ruleset) -> ResultsTable:
        crt, place = self.crt, self._found().place
        chances: dict[int, Fraction] = defaultdict(Fraction)
        rolls = crt.dice.weights
        for roll, ways in zip(rolls.outcomes, rolls.weights, strict=True):
            chances[crt.row_at(crt.dice.modified(roll, self._modifier))] += Fraction(ways, rolls.total)
        return ResultsTable(
            crt.die,
            "Column" if crt.kind == "names" else crt.kind.capitalize(),
            tuple(
                Heading(label, percent(chances[at]) if at in chances else "")
                for at, label in enumerate(crt.rows)
            ),
            tuple(map(Heading, crt.columns)),
            tuple(tuple(map(self.outcome, row)) for row in crt.cells),
            live_rows=range(min(chances), max(chances) + 1),
            live_columns=range(place, place + 1),
            tap="Tap a column to shift to it.",
        )

    def dice(self, rules: Ruleset) -> tuple[DieFaces, ...]:
        crt, place = self.crt, self._found().place
        if crt.dice.rolls[0] != 1 or crt.dice.number > 1:
            return ()
        results = (crt.cells[crt.row_at(roll + self._modifier)][place] for roll in crt.dice.rolls)
        return (DieFaces(f"Column {crt.columns[place]}", tuple(map(self.outcome, results))),)

    def at_column(self, rules: Ruleset, column: int) -> Inputs:
        crt, start = self.crt, self._found(shift=0).place
        if crt.kind != "names" and {crt.columns[column], crt.columns[start]} & set(crt.named):
            return {"column": crt.columns[column], "shift": 0}
        return {"shift": column - start}

    def briefing(self, rules: Ruleset) -> Briefing:
        crt, found, modifier = self.crt, self._found(), self._modifier
        roll = f"{crt.die} {signed(modifier)}" if modifier else crt.die
        low, high = (crt.dice.modified(crt.dice.rolls[end], modifier) for end in (0, -1))
        order = f"Results, ranked by their places in the table: {', '.join(crt.results)}."
        return Briefing(
            f"{found.subject}, rolling {roll}{'' if crt.die_source else ' (die assumed)'}",
            (*found.working, f"The roll runs from {low} to {high}, in column {crt.columns[found.place]}."),
            (*crt.reading_lines, order, *crt.notes),
        )
