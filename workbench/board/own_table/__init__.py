"""A user's combat results table as a game of its own, so that a panel treats it like any other."""

from dataclasses import dataclass
from typing import Any

from workbench.engine import Game, Ruleset
from workbench.files.combat_tables import CombatTable


@dataclass(frozen=True, kw_only=True)
class TableGame(Game):
    crt: CombatTable

    def __reduce__(self) -> tuple[Any, ...]:
        return _game_of, (self.crt,)


def _game_of(table: CombatTable) -> TableGame:
    # The reading is part of the game's identity: a die that was set is not one that was assumed.
    return TableGame(__name__, title=table.name, publication=f"Your table, {table.reading['die']}", crt=table)


def rules_of(table: CombatTable) -> Ruleset:
    return Ruleset(_game_of(table))


def table_in(rules: Ruleset) -> CombatTable | None:
    return rules.game.crt if isinstance(rules.game, TableGame) else None
