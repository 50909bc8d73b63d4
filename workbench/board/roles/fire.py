"""The fire role: one unit's attack on another, from where they stand."""

from dataclasses import dataclass
from typing import Annotated

from workbench.board.effects import Effect
from workbench.board.facts import ActingFacts, LineFacts, UnitFacts
from workbench.board.roles.role import AnyRule, Role
from workbench.engine import Rule


class ShotFacts(LineFacts):
    """One weapon aimed at one `part` of a target. `reaction` is true of fire at a unit as it moves."""

    firer: UnitFacts
    target: UnitFacts
    weapon: str
    part: str
    phase: str
    reaction: bool

    @property
    def observer(self) -> UnitFacts:
        """The firer, so that the rules of sight can be facts of a shot."""
        return self.firer


class AttackFacts(ShotFacts):
    """`shots` holds this shot and all that join it. A rule that takes them lets a side combine its fire."""

    shots: tuple[ShotFacts, ...]

    @property
    def firers(self) -> int:
        """How many units join in the attack."""
        return len({shot.firer.name for shot in self.shots})


class FiredFacts(ActingFacts):
    weapon: str


@dataclass(frozen=True, kw_only=True)
class Fire(Role):
    """`attack` gives the target's `Effect`, or a simple game's outcome, and is refused if not allowed.

    `weapons` names each attack that a unit may make in a phase, and may roll; without it a unit has one.
    `parts` names what may be aimed at on a target, best first. `fired` records a shot in the firer's traits.
    `reacts` says whether a unit gets to fire at an enemy that has just moved in its sight, and may roll.
    `reach` is a distance beyond which `attack` always refuses a weapon, so that a playtest need not ask it.
    """

    attack: Annotated[AnyRule, AttackFacts]
    weapons: Annotated[Rule[..., tuple[str, ...]] | None, ActingFacts] = None
    parts: Annotated[Rule[..., tuple[str, ...]] | None, ActingFacts] = None
    fired: Annotated[Rule[..., Effect] | None, FiredFacts] = None
    reacts: Annotated[Rule[..., bool] | None, ShotFacts] = None
    reach: Annotated[Rule[..., float] | None, FiredFacts] = None
