"""How a game offers its rules for weighing up attacks and for fights to the finish."""

from typing import Any

from workbench.adapters.base import Adapter
from workbench.engine import Rule
from workbench.engine.errors import InputError


class TacticsAdapter(Adapter):
    """A game's subclass names its rules, and the methods find them in the ruleset at hand."""

    role = "tactics"

    # The rule, and the goal, on which a what-if panel opens.
    opening: tuple[Rule[..., Any], object]
    # It takes `first`, an `Opener`, and gives a `Victor`.
    duel: Rule[..., Any]
    # It gives a `RankedSheet` of records that start with `way` and a chance. Or else, why the game has none.
    plans: Rule[..., Any] | str

    def duel_rule(self) -> Rule[..., Any]:
        return self.rules[self.duel]

    def plans_rule(self) -> Rule[..., Any]:
        if isinstance(self.plans, str):
            raise InputError(f"{self.rules.game.title} has no combining of attacks: {self.plans}")
        return self.rules[self.plans]
