"""What the place where a unit stands gives it, against every kind of fire and against being spotted."""

from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row, rule
from workbench.engine.wording import describe
from workbench.games.battlefront.cover import Cover
from workbench.games.battlefront.going import RUBBLE_STRIP, Ground, Markers, Names, going_row
from workbench.games.battlefront.ladder import Concealment, best_concealment
from workbench.games.battlefront.obstacles.crossings import OBSTACLE_CROSSINGS
from workbench.games.battlefront.positions import Position, Works, position_after_moving
from workbench.games.battlefront.streets import town_way
from workbench.games.battlefront.terrain import TERRAIN_CHART, Density, concealment_in
from workbench.games.battlefront.traits import UnitType
from workbench.games.battlefront.units import UnitKind

STREET = "street"

Lines = Annotated[Names, Input("Lines where it stands, such as a road")]
Obstacles = Annotated[Names, Input("Obstacles that it is in, such as a ditch")]


class Shelter(NamedTuple):
    """`concealment` is what rubble or an obstacle gives, whatever the ground does."""

    position: Position
    cover: Cover
    concealment: Concealment = Concealment.OPEN
    in_street: bool = False

    def __str__(self) -> str:
        hidden = "" if self.concealment is Concealment.OPEN else f", concealment {describe(self.concealment)}"
        return f"position {describe(self.position)}, cover {self.cover}{hidden}"


def at_wrecked_aim_point(ground: Row, markers: tuple[str, ...]) -> bool:
    return RUBBLE_STRIP in markers and ground.cover is Cover.BUILDING


@rule(source="11. Flat Featureless Terrain", topic="terrain", example={"ground": "flat_marsh"})
def flat_ground(play: Play, ground: Ground) -> bool:
    """Open ground, marsh and snow may be flat and featureless, but rocky ground never is."""
    return bool(going_row(play, ground).flat)


def _in_way(play: Play, unit: Row, position: Position, street: bool, strips: int) -> Shelter:
    way = play.run(town_way, "street" if street else "road", unit.kind, strips)
    if way.blocked:
        rubble = play.row(TERRAIN_CHART, "rubble")
        return Shelter(position, rubble.cover, concealment_in(rubble, deep=False), in_street=street)
    in_street = street or way.concealment == Density.DENSE
    return Shelter(position, Cover(way.cover or Cover.OPEN), in_street=in_street)


@rule(
    source="10. Improved Position Clarifications; 13. Lanes, Streets, Roads and Rubble; "
    "19. Anti-Tank Ditches; 20. Dragons Teeth",
    topic="cover",
    example={"unit": "infantry", "ground": "open", "obstacles": ["ditch"]},
)
def shelter_at(
    play: Play,
    unit: UnitType,
    ground: Ground,
    position: Works = Position.NONE,
    lines: Lines = (),
    markers: Markers = (),
    obstacles: Obstacles = (),
    moved: Annotated[bool, Input("It has moved, or sneaked")] = False,
) -> Shelter:
    """An improved position {position_properties[improved][outlasts_move]: outlasts | is lost to} a move. A
    road with a strip of rubble gives {road_effects[1][cover]} cover, and a blocked one is rubble. Troops in a
    ditch count as {obstacle_crossings[ditch][position]}, and among dragon's teeth they have
    {obstacle_crossings[dragons_teeth][cover]} cover.
    """
    if moved and position is not Position.NONE:
        position = play.run(position_after_moving, position)
    shelter, strips = Shelter(position, ground.cover), min(markers.count(RUBBLE_STRIP), 2)
    if ground.name == STREET or (strips and "road" in lines and ground.cover is Cover.OPEN):
        shelter = _in_way(play, unit, position, ground.name == STREET, strips)
    for name in obstacles if unit.kind is UnitKind.TROOPS else ():
        if name in play.table(OBSTACLE_CROSSINGS):
            gives = play.row(OBSTACLE_CROSSINGS, name)
            shelter = shelter._replace(
                position=max(shelter.position, gives.position or Position.NONE, key=list(Position).index),
                cover=max(shelter.cover, gives.cover or Cover.OPEN, key=list(Cover).index),
                concealment=best_concealment(shelter.concealment, gives.concealment or Concealment.OPEN),
            )
    return shelter
