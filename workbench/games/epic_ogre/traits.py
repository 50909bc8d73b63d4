"""What a stand or a model on the table may have or be, and the hulk that it leaves."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, OnlyFor, Severity
from workbench.engine import Input, Play, Row, Verdict, allowed, named_row, refused, rule
from workbench.games.epic_ogre.damage import Fate
from workbench.games.epic_ogre.hulks import leaves_hulk
from workbench.games.epic_ogre.riders import riding_capacity
from workbench.games.epic_ogre.terrain import Ground, Lines, Terrain, footing
from workbench.games.epic_ogre.units import (
    GivenOrders,
    Orders,
    Size,
    Type,
    UnitType,
    is_infantry,
)

HULK = "hulk"
CLEARED = Effect(Severity.LOST, "removed")


class State(StrEnum):
    ACTIVE = auto()
    DISABLED = auto()
    HULK = auto()


InState = Annotated[State, Input("State")]
RiderKind = Annotated[UnitType, Input("Riders")]
RiderSquads = Annotated[int, Input("Squads riding on it", 0, 12, usual=(0, 2))]
EndPhases = Annotated[int, Input("End phases spent disabled", 0, 999, usual=(0, 4))]
_VEHICLES, _CARRIERS = OnlyFor(lambda kind: not is_infantry(kind)), OnlyFor(lambda kind: kind.riders)
GUARD = named_row("Guard Tactical")


@dataclass(frozen=True)
class Traits:
    state: Annotated[InState, _VEHICLES] = State.ACTIVE
    end_phases: Annotated[EndPhases, _VEHICLES] = 0
    orders: Annotated[GivenOrders, OnlyFor(lambda kind: kind.type != Type.OGRE)] = Orders.ADVANCE
    rider_squads: Annotated[RiderSquads, _CARRIERS] = 0
    riders: Annotated[RiderKind, _CARRIERS] = GUARD


@dataclass(frozen=True)
class HulkOptions:
    size: Annotated[Size, Input("Size", 2, 9)] = 3


class Placed(NamedTuple):
    """A model where it stands."""

    kind: UnitType
    ground: Ground = Terrain.OPEN
    lines: Lines = ()
    state: InState = State.ACTIVE
    rider_squads: RiderSquads = 0
    riders: RiderKind = GUARD

    @property
    def terrain(self) -> Terrain:
        return footing(self.ground, self.lines)

    def __str__(self) -> str:
        return str(self.kind) if self.state is State.ACTIVE else f"{self.kind} ({self.state})"


class Obstacle(NamedTuple):
    """A marker. Only a hulk has a Size."""

    kind: Annotated[str, Input("Kind of marker")] = HULK
    size: Size = 3

    def __str__(self) -> str:
        return f"Size {self.size} hulk" if self.kind == HULK else self.kind


def suffered(play: Play, fate: Fate, unit: Row, crushed: bool = False, on_water: bool = False) -> Effect:
    """What a fate means on the table."""
    if fate is Fate.DESTROYED:
        lost = Effect(Severity.LOST, "destroyed")
        return lost.leaving(HULK, size=unit.size) if play.run(leaves_hulk, unit, crushed, on_water) else lost
    if fate is Fate.DISABLED:
        return Effect(Severity.HARMED, "disabled").setting(state=State.DISABLED)
    return Effect(Severity.HARMED, "location hit") if fate is Fate.LOCATION_HIT else UNHARMED


@rule(source="Destroyed Units", topic="hulks", example={"kind": "Rhino", "state": "hulk"})
def may_be_on_table(
    play: Play,
    kind: UnitType,
    state: InState = State.ACTIVE,
    riders: RiderKind = GUARD,
    rider_squads: RiderSquads = 0,
) -> Verdict:
    """Whether a unit can be on the table in this state, and with these riders.

    Only one that leaves a hulk can be one.
    """
    if state is State.HULK and not play.run(leaves_hulk, kind):
        return refused(f"It cannot be a hulk: {kind} leaves none.")
    if rider_squads and not (room := play.run(riding_capacity, kind, riders, rider_squads)):
        return room
    return allowed(f"{kind} can be {state}.")
