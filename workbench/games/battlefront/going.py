"""How far a unit moves, what the ground costs it, and where it bogs down."""

import math
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect, Severity, Step, barred
from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Row, inches, named_row, rule, table
from workbench.engine.names import in_words
from workbench.engine.wording import counted, describe
from workbench.games.battlefront.movement import bog_down
from workbench.games.battlefront.night import may_rush, moves_in_turn
from workbench.games.battlefront.obstacles.crossings import (
    Crossing,
    Obstacle,
    cross_obstacle,
)
from workbench.games.battlefront.positions import Position
from workbench.games.battlefront.sneaking import Action
from workbench.games.battlefront.streets import town_way
from workbench.games.battlefront.terrain import TERRAIN_CHART
from workbench.games.battlefront.traits import ACTIONS, Actions, Fitted, UnitType
from workbench.games.battlefront.units import UnitKind
from workbench.games.battlefront.vehicles import Equipment, Rough, dd_tank, special_vehicle_limits
from workbench.games.battlefront.visibility import Light, Visibility

_MOVEMENT = "Movement; 13. Lanes, Streets, Roads and Rubble; 21. Bocage Hedgerows"
GAP, RUBBLE_STRIP = "gap in the bocage", "rubble strip"


class Going(StrEnum):
    """Ground that needs a bog check is also crossed at half speed."""

    FULL_SPEED = auto()
    HALF_SPEED = auto()
    BOG_CHECK = auto()
    IMPASSABLE = auto()


TERRAIN_GOING = table(
    "terrain_going",
    "How each kind of unit crosses each terrain, and whether that is flat and featureless, or built up.",
    source="Terrain Chart; 11. Flat Featureless Terrain",
    provenance=BASE_GAME,
    topic="movement",
    holds={kind.value: Going for kind in UnitKind},
    notes=("Terrain with no row here is crossed as open ground. Streets have a table of their own.",),
)
LINE_CROSSINGS = table(
    "line_crossings",
    "What each kind of unit must do to cross a stream or a hedge.",
    source="Terrain Chart",
    provenance=STAND_IN,
    topic="movement",
    holds=Crossing,
)

Ground = Annotated[Row, Input("Ground", table=TERRAIN_CHART)]
Names = Annotated[tuple[str, ...], Input("Names", 0, 20)]
Along = Annotated[Names, Input("Lines that it follows, such as a road")]
Across = Annotated[Names, Input("Lines that it crosses, such as bocage")]
Markers = Annotated[Names, Input("Markers there, such as a rubble strip")]


class Passage(NamedTuple):
    """`speed` is a share of the unit's own. It is 0 where the way is barred, by what `barred_by` names."""

    speed: Fraction
    breach: bool = False
    bog_check: bool = False
    barred_by: str = ""

    def __str__(self) -> str:
        if not self.speed:
            return f"barred by the {self.barred_by}"
        needs = [need for need, due in (("a breach", self.breach), ("a bog check", self.bog_check)) if due]
        return f"{describe(self.speed)} times its speed" + (f", with {' and '.join(needs)}" if needs else "")


def going_row(play: Play, ground: object) -> Row:
    going = play.table(TERRAIN_GOING)
    return going.row(ground if ground in going else "open")


def _over_country(play: Play, kind: UnitKind, ground: object) -> Passage:
    going = play.cell(TERRAIN_GOING, going_row(play, ground).name, kind)
    if going is Going.IMPASSABLE:
        return Passage(Fraction(0), barred_by=in_words(ground).lower())
    return Passage(Fraction(1, 1 if going is Going.FULL_SPEED else 2), bog_check=going is Going.BOG_CHECK)


def _over_ground(
    play: Play, kind: UnitKind, ground: Row, road: bool, strips: int, light: Visibility
) -> Passage:
    if ground.name == "street" or (road and (strips or going_row(play, ground).built_up)):
        way = play.run(town_way, "street" if ground.name == "street" else "road", kind, min(strips, 2))
        if way.blocked:
            return _over_country(play, kind, "rubble")
        return Passage(Fraction(way.speed or 0), bog_check=bool(way.bog_check), barred_by="street")
    if road:
        return Passage(Fraction(play.run(moves_in_turn, light, paved_road=True)), barred_by="road")
    return _over_country(play, kind, ground)


@rule(
    source=_MOVEMENT,
    provenance=BASE_GAME,
    topic="movement",
    example={"unit": "tank", "ground": "orchard", "across": ["bocage"]},
    notes=["Every road is taken as paved. It bridges a stream, and has a gate in a hedge or a wall."],
)
def passage(
    play: Play,
    unit: UnitType,
    ground: Ground,
    along: Along = (),
    across: Across = (),
    markers: Markers = (),
    visibility: Light = Visibility.DAY,
    unit_equipment: Fitted = "none",
) -> Passage:
    """How a unit gets over a stretch of ground: its speed, and any breach action or bog check."""
    if unit_equipment == Equipment.SWIMMING.value and ground.name == "water":
        return Passage(Fraction(1))
    way = _over_ground(play, unit.kind, ground, "road" in along, markers.count(RUBBLE_STRIP), visibility)
    for line in () if "road" in along else across:
        if line == Obstacle.BOCAGE:
            hedgerow = Obstacle.GAPPED_BOCAGE if GAP in markers else Obstacle.BOCAGE
            crossing = play.odds(cross_obstacle, hedgerow, unit.kind).likeliest.crossing
        elif line in tuple(Obstacle):
            crossing = play.odds(cross_obstacle, Obstacle(line), unit.kind).likeliest.crossing
        elif line in play.table(LINE_CROSSINGS):
            crossing = play.cell(LINE_CROSSINGS, line, unit.kind)
        else:
            continue
        if crossing is Crossing.IMPASSABLE:
            return Passage(Fraction(0), barred_by=line)
        way = way._replace(
            breach=way.breach or crossing is not Crossing.FREE,
            bog_check=way.bog_check or crossing is Crossing.BREACH_AND_BOG_CHECK,
        )
    return way


@rule(source=_MOVEMENT, provenance=BASE_GAME, topic="movement", example={"unit": "tank", "ground": "orchard"})
def terrain_cost(
    play: Play,
    unit: UnitType,
    ground: Ground,
    along: Along = (),
    across: Across = (),
    markers: Markers = (),
    visibility: Light = Visibility.DAY,
    unit_equipment: Fitted = "none",
) -> Step:
    """What an inch of ground costs a unit. A breach takes an action of its own, and so ends the move."""
    way = play.run(passage, unit, ground, along, across, markers, visibility, unit_equipment)
    if not way.speed:
        return barred(f"the {way.barred_by} is impassable to it.")
    return Step(cost=1 / way.speed, halts=way.breach)


@rule(
    source=_MOVEMENT,
    provenance=BASE_GAME,
    topic="movement",
    example={"unit": "tank", "ground": "open", "across": ["bocage"]},
    notes=["A unit checks as it enters bad ground, and not again within it."],
)
def terrain_hazard(
    play: Play,
    unit: UnitType,
    ground: Ground,
    ground_left: Annotated[Ground, Input("Ground that it leaves")] = named_row("open"),
    along: Along = (),
    across: Across = (),
    markers: Markers = (),
    visibility: Light = Visibility.DAY,
    unit_equipment: Fitted = "none",
) -> Effect:
    """Bad ground and some obstacles need a bog check of {bog_down_target} or more. A vehicle that gets
    through bocage leaves a gap behind it.
    """
    if ground == ground_left and not across and RUBBLE_STRIP not in markers:
        return UNHARMED
    way = play.run(passage, unit, ground, along, across, markers, visibility, unit_equipment)
    if way.bog_check and play.run(bog_down, 0, visibility):
        return Effect(Severity.AFFECTED, "bogged down").setting(bogged=True)
    if way.breach and unit.kind.is_vehicle and Obstacle.BOCAGE in across and GAP not in markers:
        return Effect(Severity.UNHARMED, "through, leaving a gap", leaves=GAP)
    return UNHARMED


def _speed(play: Play, unit: Row, equipment: str) -> Fraction:
    if equipment == "none" or not unit.speed:
        return Fraction(unit.speed)
    return Fraction(play.run(special_vehicle_limits, Equipment(equipment), inches(unit.speed)).speed.to("in"))


@rule(
    source="Movement; 5 and 7. Night Rules",
    provenance=BASE_GAME,
    topic="movement",
    example={"unit": "infantry"},
    notes=["A unit that starts on a road is taken to keep to it."],
)
def move_allowance(
    play: Play,
    unit: UnitType,
    unit_actions: Actions = ACTIONS,
    unit_bogged: Annotated[bool, Input("Bogged down")] = False,
    unit_lines: Annotated[Names, Input("Lines where it starts, such as a road")] = (),
    unit_equipment: Fitted = "none",
    visibility: Light = Visibility.DAY,
) -> Fraction:
    """A unit covers its speed for each action, unless it is bogged down. Moving with both is a rapid advance,
    which at night {visibility_effects[night_good][rapid_advance_off_road]: needs no | needs a} road.
    """
    if unit_bogged or not unit_actions:
        return Fraction(0)
    on_road, speed = "road" in unit_lines, _speed(play, unit, unit_equipment)
    if unit_actions < ACTIONS or not may_rush(play, visibility, on_road):
        return speed
    rush = play.run(moves_in_turn, visibility, on_road, rapid_advance=True)
    # A road's extra speed is in the cost of its steps.
    return speed * rush / (play.run(moves_in_turn, visibility, on_road) or 1)


@rule(source=_MOVEMENT, provenance=BASE_GAME, topic="movement", example={"unit": "infantry", "spent": 6})
def after_moving(
    play: Play,
    unit: UnitType,
    spent: Annotated[float, Input("Inches of movement spent", 0, 1000, usual=(0, 24))],
    unit_actions: Actions = ACTIONS,
    unit_equipment: Fitted = "none",
    rough_water: Rough = False,
) -> Effect:
    """A move takes one action or both, makes the unit easier to spot, and leaves its position behind. A tank
    that swims needs {dd_afloat_target} or more to stay afloat.
    """
    if unit_equipment == Equipment.SWIMMING.value and not play.run(dd_tank, 1, rough_water):
        return Effect(Severity.LOST, "sunk")
    moves = min(math.ceil(round(spent / (_speed(play, unit, unit_equipment) or 1), 6)), unit_actions)
    if not moves:
        return UNHARMED
    return Effect(Severity.UNHARMED, counted(moves, "move")).setting(
        action=Action.MOVE,
        second_action=Action.MOVE if moves > 1 else Action.NONE,
        actions=unit_actions - moves,
        position=Position.NONE,
        dug=0,
        in_fort=False,
    )
