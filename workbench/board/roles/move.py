"""The move role: whether a unit may take a step, and its cost or risk."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.board.effects import Effect
from workbench.board.facts import ActingFacts, Facts, LineFacts, MarkerFacts, UnitFacts
from workbench.board.roles.role import AnyRule, Role
from workbench.engine import Rule
from workbench.engine.wording import number


class StepFacts(Facts):
    """A step from one cell into the next.

    `ground` and `markers` are those of the cell entered, and `climb` is in levels. `along` holds the kinds
    of line that the step follows, such as a road, and `across` those that it cuts, such as a wall.
    """

    unit: UnitFacts
    ground: str
    ground_left: str
    climb: float
    along: tuple[str, ...]
    across: tuple[str, ...]
    markers: tuple[MarkerFacts, ...]


class MovedFacts(ActingFacts):
    """A unit that has just moved: how far on the map, and what that took of its allowance."""

    distance: float
    spent: float


class ContactFacts(LineFacts):
    """A unit beside an enemy that it means to ram, overrun or assault."""

    unit: UnitFacts
    target: UnitFacts


@dataclass(frozen=True)
class Step:
    """`cost` is for each hex, or each of the map's units of length, and `toll` is paid once.

    With no cost the step is barred, and `reason` says why. A step that `halts` ends the unit's move, and
    one that is `first_only` must begin it. `bonus` adds to the allowance of a move whose every step has one.
    A `minimum` step may be a whole move, whatever it costs.
    """

    cost: int | Fraction | None = 1
    toll: int | Fraction = 0
    halts: bool = False
    reason: str = ""
    first_only: bool = False
    bonus: int | Fraction = 0
    minimum: bool = False

    def __str__(self) -> str:
        if self.cost is None:
            return f"barred: {self.reason}"
        toll = f", and {number(self.toll)} to cross" if self.toll else ""
        first = ", and must begin the move" if self.first_only else ""
        bonus = f", with a bonus of {number(self.bonus)}" if self.bonus else ""
        return f"costs {number(self.cost)}{toll}{bonus}{first}{', and ends the move' if self.halts else ''}"


def barred(reason: str) -> Step:
    return Step(cost=None, reason=reason)


class Clash(NamedTuple):
    """What contact does to the unit that moved, and to its target.

    `goes_on` says whether the unit may move on; without it, it may if the target is lost. `toll` is
    what that takes of its allowance, on top of the step.
    """

    attacker: Effect
    defender: Effect
    goes_on: bool | None = None
    toll: int | Fraction = 0

    def __str__(self) -> str:
        return f"attacker {self.attacker}, defender {self.defender}"


@dataclass(frozen=True, kw_only=True)
class Move(Role):
    """`step` rolls no dice. `allowance` gives what a unit may spend in a phase, and may roll.

    `hazard` is asked after each step, as for bogging down; an effect that does harm or affects the unit ends
    its move. `moved` records a move in the unit's traits. `contact` is refused where it is not allowed. It
    costs a step into the target's cell, and the unit goes on if the target is lost.
    """

    step: Annotated[Rule[..., Step], StepFacts]
    allowance: Annotated[AnyRule, ActingFacts]
    hazard: Annotated[Rule[..., Effect] | None, StepFacts] = None
    moved: Annotated[Rule[..., Effect] | None, MovedFacts] = None
    contact: Annotated[Rule[..., Clash] | None, ContactFacts] = None
