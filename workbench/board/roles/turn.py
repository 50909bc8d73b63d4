"""The turn role: the order of play, recovery, and what an outcome does to a unit."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.board.effects import Effect, Severity
from workbench.board.facts import ActingFacts, Facts, UnitFacts
from workbench.board.roles.role import AnyRule, Role
from workbench.engine import Rule


class Action(StrEnum):
    """`WORK` is laying, finding or clearing mines, and digging in."""

    RECOVER = auto()
    MOVE = auto()
    WORK = auto()
    SHELL = auto()
    FIRE = auto()


class Player(StrEnum):
    FIRST = auto()
    SECOND = auto()


@dataclass(frozen=True)
class Phase:
    """All of a player's units take each action in turn.

    If the phase `alternates`, that player and the other take turns, and one unit takes all its actions at a
    time. If its effects are `deferred`, they strike only at the end of the next phase that is not.
    """

    name: str
    player: Player
    actions: tuple[Action, ...]
    alternates: bool = False
    deferred: bool = False

    def __str__(self) -> str:
        return f"{self.name} ({'in turn, from the ' if self.alternates else ''}{self.player} player)"


class TurnFacts(Facts):
    """Each player's units that are still in play."""

    first_units: tuple[UnitFacts, ...]
    second_units: tuple[UnitFacts, ...]


class OutcomeFacts(Facts):
    """`outcome` is what a rule of fire, blast or mines gave, where that was not an `Effect`."""

    unit: UnitFacts
    outcome: object


class AftermathFacts(Facts):
    """A unit as an effect of this severity has left it."""

    unit: UnitFacts
    severity: Severity


@dataclass(frozen=True, kw_only=True)
class Turn(Role):
    """`order` gives one turn's phases, and may roll. Without it each player recovers, moves, works and fires.

    `recover` is asked of each unit in a phase with that action. `outcome` turns a simple game's outcome into
    an `Effect`. `aftermath` follows every effect that a unit survives, as a test of nerve does. `dig` is a
    turn of digging in, `may_act` says whether a unit can work or call for shells, and `points` is its value.
    `leaves_out` names the parts of the game that a playtest does not play.
    """

    order: Annotated[Rule[..., tuple[Phase, ...]] | None, TurnFacts] = None
    recover: Annotated[Rule[..., Effect] | None, ActingFacts] = None
    outcome: Annotated[Rule[..., Effect] | None, OutcomeFacts] = None
    aftermath: Annotated[Rule[..., Effect] | None, AftermathFacts] = None
    dig: Annotated[Rule[..., Effect] | None, ActingFacts] = None
    may_act: Annotated[Rule[..., bool] | None, ActingFacts] = None
    points: Annotated[AnyRule | None, ActingFacts] = None
    leaves_out: tuple[str, ...] = ()
