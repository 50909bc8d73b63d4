"""Tank traps and ditches, and the fascines and mats that get a unit across."""

from dataclasses import dataclass
from enum import StrEnum, auto
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, Row, Worked, rule, table
from workbench.engine.wording import counted
from workbench.games.gear_krieg.damage import Points
from workbench.games.gear_krieg.scales import GAME_SCALES, Scale
from workbench.games.gear_krieg.terrain import TERRAIN_COSTS, Movement, MovementCost, movement_cost


class CrossingAid(StrEnum):
    FASCINES = auto()
    MAT = auto()


OBSTACLE_TYPES = table(
    "obstacle_types",
    "The price, length and damage points of a section of each obstacle, and the terrain it counts as.",
    source="Anti-Vehicle Fortifications; Ditches",
    allows={"metres": (1, None)},
    topic="engineering",
    notes=("The book's square MU of tank traps, at 50 TV and 100 points, is a belt of five sections.",),
)
CROSSING_AIDS = table(
    "crossing_aids",
    "The metres of ditch that one release of fascines opens, and of wire that one mat covers.",
    source="Fascines and Mats",
    allows={"width": (1, None), "depth": (1, None)},
    topic="engineering",
    notes=("We read the Perk's 2 m a roll as the way across a section of ditch, and the 10 m as along it.",),
)

Metres = Annotated[int, Input(low=1, high=1000, usual=(1, 60), unit="m")]


@dataclass(frozen=True)
class Obstacle:
    """`capacity` is none for a ditch, which damage cannot clear; `cost` is none where it is impassable."""

    threat_value: int
    capacity: int | None
    cost: int | None
    dangerous: bool

    def __str__(self) -> str:
        crossing = "impassable" if self.cost is None else MovementCost(self.cost, self.dangerous)
        return f"{self.threat_value} TV{f', {self.capacity} points' if self.capacity else ''}; {crossing}"


@dataclass(frozen=True)
class Lane:
    """`turns_by_hand` is for one man, with fascines; `cost` is none where the unit cannot use the lane."""

    loads: int
    turns_by_hand: int | None
    cost: int | None

    def __str__(self) -> str:
        use = "this unit would destroy it" if self.cost is None else f"crossed at {self.cost} MP an MU"
        return f"{counted(self.loads, 'load')}; {use}"


def _cost(play: Play, terrain: str, movement: Movement) -> MovementCost:
    return play.run(movement_cost, play.table(TERRAIN_COSTS).row(terrain), movement)


@rule(
    source="Anti-Vehicle Fortifications; Ditches",
    topic="engineering",
    example={"obstacle": "tank_traps", "movement": "walk"},
    notes=["Engineers need hours to remove either, so they do it only between scenarios."],
    worked=[
        Worked(
            "An MU of tank traps",
            {"obstacle": "tank_traps", "movement": "ground"},
            gives={"threat_value": 50, "capacity": 100},
        ),
        Worked("An MU of ditch", {"obstacle": "ditch", "movement": "ground"}, gives={"threat_value": 50}),
    ],
)
def obstacles(
    play: Play,
    obstacle: Annotated[Row, Input("Obstacle", table=OBSTACLE_TYPES)],
    movement: Annotated[Movement, Input("Unit crossing")],
    length: Annotated[int, Input("Length", 1, 10_000, usual=(1, 20), unit="MU")] = 1,
    improved_off_road: Annotated[bool, Input("Improved Off-Road")] = False,
    damage: Annotated[Points, Input("Area Effect damage to the section crossed")] = 0,
    scale: Scale = Scale.TACTICAL,
) -> Obstacle:
    """Tank traps cost {obstacle_types[tank_traps][tv]} TV for each {obstacle_types[tank_traps][metres]} m,
    and a ditch {obstacle_types[ditch][tv]} TV for {obstacle_types[ditch][metres]} m. They stop Ground
    vehicles, though Improved Off-Road {obstacle_types[ditch][off_road_crosses]: crosses | does not cross} a
    ditch. Other units cross traps as {obstacle_types[tank_traps][crossed_as]}, and a ditch as
    {obstacle_types[ditch][crossed_as]}. A section of traps that has taken
    {obstacle_types[tank_traps][points]} damage is Rough.
    """
    sections = ceil(length * play.cell(GAME_SCALES, scale, "metres") / obstacle.metres)
    price, capacity = sections * obstacle.tv, obstacle.points and sections * obstacle.points
    wrecked = obstacle.points is not None and damage >= obstacle.points
    if movement == Movement.GROUND and not wrecked and not (improved_off_road and obstacle.off_road_crosses):
        return Obstacle(price, capacity, None, False)
    cost = _cost(play, "rough" if wrecked else obstacle.crossed_as, movement)
    return Obstacle(price, capacity, cost.points, cost.dangerous)


@rule(
    source="Fascines and Mats",
    topic="engineering",
    example={"aid": "mat", "movement": "infantry", "width": 10, "depth": 50},
    notes=["A mat's lane is costed as clear ground."],
)
def fascines_and_mats(
    play: Play,
    aid: Annotated[CrossingAid, Input("Fascines for a ditch, or a mat for wire")],
    movement: Annotated[Movement, Input("Unit crossing")],
    width: Annotated[Metres, Input("Width of the lane")] = 10,
    depth: Annotated[Metres, Input("Distance across the obstacle")] = 2,
    scale: Scale = Scale.TACTICAL,
) -> Lane:
    """A load of fascines makes {crossing_aids[fascines][width]} by {crossing_aids[fascines][depth]} m of
    ditch Rough. A mat lets infantry ignore {crossing_aids[mat][width]} by {crossing_aids[mat][depth]} m of
    wire, but vehicles ruin it. A vehicle releases a load of fascines for an Action, and a man lays one in a
    minute.
    """
    load = play.row(CROSSING_AIDS, aid)
    loads = ceil(width / load.width) * ceil(depth / load.depth)
    if aid == CrossingAid.MAT:
        return Lane(
            loads, None, _cost(play, "clear", movement).points if movement == Movement.INFANTRY else None
        )
    turns = ceil(loads * 60 / play.cell(GAME_SCALES, scale, "seconds"))
    return Lane(loads, turns, _cost(play, "rough", movement).points)
