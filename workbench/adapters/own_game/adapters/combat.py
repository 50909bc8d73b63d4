"""The attack that a user's game.toml names, shown with no code beyond the rule itself."""

from dataclasses import field, make_dataclass, replace
from enum import Enum
from fractions import Fraction
from typing import Any, get_type_hints

from workbench.adapters.combat import (
    NO_TABLE,
    Briefing,
    CombatAdapter,
    DieFaces,
    Heading,
    Outcome,
    ResultsTable,
    before_the_dice,
)
from workbench.engine import Odds, Ruleset
from workbench.engine.errors import DiceError, IllegalError, RuleError
from workbench.engine.wording import describe
from workbench.engine.writing.compound_kinds import RowOf
from workbench.engine.writing.kinds import Amount, Choice
from workbench.files.own_games import OwnGame

MOST_COLUMNS = 16
PANEL_INPUTS = {"mode", "view", "over", "beside"}


class OwnGameCombat(CombatAdapter[Any]):
    """The table has a row for each face of the die, and a column for each value of the rule's first input."""

    def __init__(self, rules: Ruleset) -> None:
        super().__init__(rules)
        assert isinstance(rules.game, OwnGame)
        self._rule, self._die = rules[rules.game.attack], rules.game.die
        book = rules.game.contents.rules[self._rule.name]
        if clashes := PANEL_INPUTS & book.inputs.keys():
            raise RuleError(f"Rename the input {min(clashes)!r} of {book.name}: the chart uses that name.")
        hints, example = get_type_hints(book.function, include_extras=True), self._rule.example
        defaults = self._rule.definition.convert(rules, (), example)
        fields = [
            (name, hints.get(name, type(defaults[name])), field(default=defaults[name]))
            for name in book.inputs
        ]
        self.modes = {"attack": make_dataclass("Attack", fields, frozen=True)}
        self._first = next(iter(book.inputs.values()), None)

    def _outcome(self, result: object) -> Outcome:
        if isinstance(result, Enum):
            members = list(type(result))
            return Outcome(members.index(result) / max(1, len(members) - 1), describe(result))
        if isinstance(result, int) and result >= 0:
            return Outcome(
                float(result) if isinstance(result, bool) else result / (result + 2), describe(result)
            )
        raise RuleError(
            f"To be charted, {self._rule.name} must return a bool, a count, or a member of an enum that "
            f"lists the mildest first, not {result!r}."
        )

    def odds(self, setup: Any) -> Odds[Outcome]:
        odds: Odds[Outcome] = self._rule.odds(**vars(setup)).map(self._outcome)
        return odds

    def _faces(self, setup: Any) -> tuple[Outcome, ...]:
        """What each face gives; nothing if this attack is illegal, or is not one roll of the game's die."""
        try:
            rolls = [self._rule.roll(dice=[face], **vars(setup)) for face in range(1, self._die + 1)]
        except (DiceError, IllegalError):
            return ()
        faces = tuple(self._outcome(roll.outcome) for roll in rolls)
        fits = all(
            chance == Fraction(faces.count(each), self._die) for each, chance in self.odds(setup).items()
        )
        return faces if fits else ()

    def _column_values(self) -> list[Any]:
        kind = self._first.kind if self._first else None
        values: list[Any] = []
        if isinstance(kind, Amount) and kind.holds is int:
            values = list(range(int(kind.span[0]), int(kind.span[1]) + 1)[: MOST_COLUMNS + 1])
        elif isinstance(kind, Choice):
            values = list(kind.options)
        elif isinstance(kind, RowOf):
            values = [row for name in kind.tables for row in self.rules.table(name)]
        return values if len(values) <= MOST_COLUMNS else []

    def _columns(self, setup: Any) -> list[tuple[Any, tuple[Outcome, ...]]]:
        name = self._first.name if self._first else ""
        columns = ((value, self._faces(replace(setup, **{name: value}))) for value in self._column_values())
        return [(value, faces) for value, faces in columns if faces]

    def table(self, setup: Any) -> ResultsTable:
        columns = self._columns(setup)
        if not self._first or not columns:
            return NO_TABLE
        labels, now = [describe(value) for value, _ in columns], describe(getattr(setup, self._first.name))
        return ResultsTable(
            f"D{self._die}",
            self._first.label,
            tuple(Heading(str(face)) for face in range(1, self._die + 1)),
            tuple(map(Heading, labels)),
            tuple(zip(*(faces for _, faces in columns), strict=True)),
            live_rows=range(self._die),
            live_columns=range(labels.index(now), labels.index(now) + 1) if now in labels else range(0),
            tap="Tap a column to choose it.",
        )

    def at_column(self, setup: Any, column: int) -> dict[str, Any]:
        return {self._first.name: self._columns(setup)[column][0]} if self._first else {}

    def dice(self, setup: Any) -> tuple[DieFaces, ...]:
        faces = self._faces(setup)
        return (DieFaces(f"D{self._die}", faces),) if faces else ()

    def briefing(self, setup: Any) -> Briefing:
        roll = self._rule.roll(seed=0, **vars(setup))
        return Briefing(self._rule.definition.heading(vars(setup)), before_the_dice(roll))


ADAPTER = OwnGameCombat
