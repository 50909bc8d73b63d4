"""What a stand or a model on the table may have or be, and the hulk that it leaves."""

from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, OnlyFor, Severity
from workbench.engine import STAND_IN, Input, Play, Row, Verdict, allowed, named_row, refused, rule, setting
from workbench.games.epic_ogre.buildings import Level
from workbench.games.epic_ogre.damage import Fate
from workbench.games.epic_ogre.hulks import leaves_hulk
from workbench.games.epic_ogre.ramming import HasRammed
from workbench.games.epic_ogre.riders import riding_capacity
from workbench.games.epic_ogre.terrain import Ground, Lines, Terrain, footing
from workbench.games.epic_ogre.units import (
    GivenOrders,
    Orders,
    Size,
    Type,
    UnitType,
    has_hit_template,
    is_infantry,
)

HULK = "hulk"
CLEARED = Effect(Severity.LOST, "removed")
_LOCATION_HIT = Effect(Severity.HARMED, "location hit").adding(location_hits=1)

LOCATION_HITS_TO_DESTROY = setting(
    "location_hits_to_destroy",
    0,
    "The location hits that destroy an Ogre or a Titan in a playtest. At 0, fire never destroys one.",
    source="Hit templates",
    provenance=STAND_IN,
    high=99,
)


class State(StrEnum):
    ACTIVE = auto()
    DISABLED = auto()
    HULK = auto()


InState = Annotated[State, Input("State")]
RiderKind = Annotated[UnitType, Input("Riders")]
RiderSquads = Annotated[int, Input("Squads riding on it", 0, 12, usual=(0, 2))]
EndPhases = Annotated[int, Input("End phases spent disabled", 0, 999, usual=(0, 4))]
RiderOrders = Annotated[GivenOrders, Input("Riders' orders")]
LocationHits = Annotated[int, Input("Location hits taken", 0, 99, usual=(0, 6))]
_VEHICLES, _CARRIERS = OnlyFor(lambda kind: not is_infantry(kind)), OnlyFor(lambda kind: kind.riders)
GUARD = named_row("Guard Tactical")


@dataclass(frozen=True)
class Traits:
    state: Annotated[InState, _VEHICLES] = State.ACTIVE
    end_phases: Annotated[EndPhases, _VEHICLES] = 0
    orders: Annotated[GivenOrders, OnlyFor(lambda kind: kind.type != Type.OGRE)] = Orders.ADVANCE
    rider_squads: Annotated[RiderSquads, _CARRIERS] = 0
    riders: Annotated[RiderKind, _CARRIERS] = GUARD
    rider_orders: Annotated[RiderOrders, _CARRIERS] = Orders.ADVANCE
    location_hits: Annotated[LocationHits, OnlyFor(has_hit_template)] = 0
    has_rammed: Annotated[HasRammed, OnlyFor(lambda kind: kind.type == Type.OGRE)] = False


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
    level: Annotated[float, Input("Height off the ground", 0, 1000, usual=(0, 12))] = 0

    @property
    def building_level(self) -> Level:
        return Level.TOP if self.level else Level.GROUND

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
    return _LOCATION_HIT if fate is Fate.LOCATION_HIT else UNHARMED


def under_fire(play: Play, unit: Placed, fate: Fate, squads_lost: int = 0) -> Effect:
    """What an attack means for a model and its riders."""
    if fate is Fate.DISABLED and unit.state is State.DISABLED:
        fate = Fate.UNHARMED
    effect = suffered(play, fate, unit.kind, on_water=unit.terrain is Terrain.WATER)
    effect = replace(effect, rank=list(Fate).index(fate))
    if fate is Fate.DESTROYED or not squads_lost:
        return effect
    name = f"{effect}, and riders lost" if effect.severity else "riders lost"
    return replace(effect, severity=Severity.HARMED, name=name).adding(rider_squads=-squads_lost)


@rule(
    source="Disabling Vehicles",
    topic="damage",
    example={"unit": {"kind": "Mk III Ogre"}, "unit_location_hits": 3},
    notes=["An attack counts once, however many of its dice get through."],
)
def location_damage(play: Play, unit: Placed, unit_location_hits: LocationHits = 0) -> Effect:
    """We lack the hit templates of Ogres and Titans, so their location hits are only counted. The number that
    destroys one is {location_hits_to_destroy}, where 0 means that fire never does.
    """
    if unit_location_hits and 0 < play.setting(LOCATION_HITS_TO_DESTROY) <= unit_location_hits:
        return suffered(play, Fate.DESTROYED, unit.kind)
    return UNHARMED


@rule(source="Destroyed Units", topic="hulks", example={"kind": "Rhino", "state": "hulk"})
def may_be_on_table(
    play: Play,
    kind: UnitType,
    state: InState = State.ACTIVE,
    riders: RiderKind = GUARD,
    rider_squads: RiderSquads = 0,
) -> Verdict:
    """Only a unit that leaves a hulk can be one. A vehicle carries no more riders than it has room for."""
    if state is State.HULK and not play.run(leaves_hulk, kind):
        return refused(f"It cannot be a hulk: {kind} leaves none.")
    if rider_squads and not (room := play.run(riding_capacity, kind, riders, rider_squads)):
        return room
    return allowed(f"{kind} can be {state}.")
