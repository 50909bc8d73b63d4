"""An attack on a user's own table, by column or by strengths."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import field, make_dataclass, replace
from fractions import Fraction
from typing import Annotated, Any, Literal

from workbench.adapters.combat import Briefing, CombatAdapter, DieFaces, Heading, Outcome, ResultsTable
from workbench.adapters.own_table import TableGame
from workbench.engine import Input, Odds, Ruleset
from workbench.engine.wording import percent, signed
from workbench.files.combat_tables import CombatTable, Lookup

Field = tuple[str, Any, Any]


def _modes(crt: CombatTable) -> dict[str, type]:
    """The controls follow the table, so their records are made to measure."""
    reach, sway = max(1, len(crt.columns) - 1), max(3, len(crt.dice.rolls) // 3)
    shift = Input("Column shift", usual=(-reach, reach), help="To the right, or to the left if negative")
    adjustments: list[Field] = [
        ("shift", Annotated[int, shift], 0),
        ("modifier", Annotated[int, Input("Die modifier", usual=(-sway, sway))], 0),
    ]
    one_of: Any = Literal
    column = ("column", Annotated[one_of[crt.columns], Input("Column")], crt.columns[len(crt.columns) // 2])
    attack = ("attack", Annotated[int | Fraction, Input("Attack strength", 0, usual=(1, 24))], 4)
    defense = ("defense", Annotated[int | Fraction, Input("Defense strength", 0, usual=(1, 12))], 3)
    modes: dict[str, list[Field]] = {"column": [column]}
    if crt.kind != "names":
        modes = {"strengths": [attack] if crt.kind == "strength" else [attack, defense], **modes}
    return {
        mode: make_dataclass(
            mode.title(),
            [(name, hint, field(default=default)) for name, hint, default in (*fields, *adjustments)],
            frozen=True,
        )
        for mode, fields in modes.items()
    }


class OwnTableCombat(CombatAdapter[Any]):
    curve_over = ("attack", "column")

    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        assert isinstance(rules.game, TableGame)
        self._crt = crt = rules.game.crt
        self.modes = _modes(crt)
        results = crt.results
        self._outcomes = {
            result: Outcome(place / max(1, len(results) - 1), result) for place, result in enumerate(results)
        }

    @property
    def title(self) -> str:
        return f"Your table ({self._crt.name})"

    def respelt(self, inputs: Mapping[str, Any]) -> Mapping[str, Any]:
        if "column" not in inputs:
            return inputs
        return {**inputs, "column": self._crt.columns[self._crt.look_up(inputs["column"]).place]}

    def _found(self, setup: Any) -> Lookup:
        return self._crt.look_up(**{name: each for name, each in vars(setup).items() if name != "modifier"})

    def odds(self, setup: Any) -> Odds[Outcome]:
        return self._crt.odds(**vars(setup)).map(self._outcomes.__getitem__)

    def table(self, setup: Any) -> ResultsTable:
        crt, place = self._crt, self._found(setup).place
        chances: dict[int, Fraction] = defaultdict(Fraction)
        rolls = crt.dice.weights
        for roll, ways in zip(rolls.outcomes, rolls.weights, strict=True):
            chances[crt.row_at(roll + setup.modifier)] += Fraction(ways, rolls.total)
        return ResultsTable(
            crt.die,
            "Column" if crt.kind == "names" else crt.kind.capitalize(),
            tuple(
                Heading(label, percent(chances[at]) if at in chances else "")
                for at, label in enumerate(crt.rows)
            ),
            tuple(map(Heading, crt.columns)),
            tuple(tuple(self._outcomes[result] for result in row) for row in crt.cells),
            live_rows=range(min(chances), max(chances) + 1),
            live_columns=range(place, place + 1),
            tap="Tap a column to shift to it.",
        )

    def dice(self, setup: Any) -> tuple[DieFaces, ...]:
        crt, place = self._crt, self._found(setup).place
        if crt.dice.rolls[0] != 1 or crt.dice.number > 1:
            return ()
        results = (crt.cells[crt.row_at(roll + setup.modifier)][place] for roll in crt.dice.rolls)
        return (DieFaces(f"Column {crt.columns[place]}", tuple(map(self._outcomes.__getitem__, results))),)

    def at_column(self, setup: Any, column: int) -> Mapping[str, Any]:
        return {"shift": column - self._found(replace(setup, shift=0)).place}

    def briefing(self, setup: Any) -> Briefing:
        crt, found = self._crt, self._found(setup)
        roll = crt.die + f" {signed(setup.modifier)}" * bool(setup.modifier)
        low, high = (crt.dice.rolls[end] + setup.modifier for end in (0, -1))
        order = f"Results, ranked by their places in the table: {', '.join(self._outcomes)}."
        return Briefing(
            f"{found.subject}, rolling {roll}{'' if crt.die_source else ' (die assumed)'}",
            (*found.working, f"The roll runs from {low} to {high}, in column {crt.columns[found.place]}."),
            (*crt.reading_lines, order, *crt.notes),
        )


ADAPTER = OwnTableCombat
