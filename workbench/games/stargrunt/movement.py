"""How far a unit moves, and what the ground costs it."""

import math
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from workbench.board import Effect, Severity, Step, barred
from workbench.engine import BASE_GAME, Input, Play, Row, named_row, rule, table
from workbench.engine.wording import counted, describe
from workbench.games.stargrunt.ambush import MOVEMENT, Mover
from workbench.games.stargrunt.casualties import TERRAIN, Cover
from workbench.games.stargrunt.dice import (
    DieType,
    Grade,
    Leadership,
    Motivation,
    Quality,
    reaction_test,
    shifted,
)
from workbench.games.stargrunt.fire_missions import ENCLOSURES
from workbench.games.stargrunt.morale import REACTION_THREATS, Losses, Markers
from workbench.games.stargrunt.reaction import Confidence, HasAbandoned
from workbench.games.stargrunt.sealing import AIRTIGHT_TARGET, building_seal
from workbench.games.stargrunt.traits import ACTIONS, UnitType, is_squad
from workbench.games.stargrunt.vehicles import POINT_TARGETS

_MOVEMENT = "Movement"
ACTIVATIONS = "activations"
# A move from cell to cell may fall this many inches short of its allowance.
_GRID_SLACK = 1.5


class Going(StrEnum):
    CLEAR = auto()
    POOR = auto()
    DIFFICULT = auto()
    IMPASSABLE = auto()


GOING = table(
    "going",
    "How hard each kind of ground, or line across it, is for troops on foot and for each suspension.",
    source=_MOVEMENT,
    provenance=BASE_GAME,
    holds=Going,
    notes=("Only the figures for troops on foot were found. Terrain with no row here is clear.",),
)
GOING_COSTS = table(
    "going_costs",
    "The inches of movement that it takes to cover one inch of each going.",
    source=_MOVEMENT,
    provenance=BASE_GAME,
    holds=Fraction,
)

Ground = Annotated[Row, Input("Ground", table=TERRAIN)]
Lines = Annotated[tuple[str, ...], Input("Lines", 0, 8)]
Actions = Annotated[int, Input("Actions left", 0, ACTIONS)]
PhaseName = Annotated[str, Input("Phase", help="In the activations, a unit moves one action at a time.")]


class Marcher(NamedTuple):
    """A unit that is about to move."""

    kind: UnitType = named_row("squad")
    mover: Annotated[Mover, Input("Moves as")] = Mover.FOOT
    actions: Actions = ACTIONS
    combat_move: Annotated[bool, Input("Makes combat moves")] = False
    in_column: Annotated[bool, Input("In travel column")] = False
    suppression: Markers = 0
    immobilised: bool = False
    in_position: bool = False
    confidence: Confidence = "confident"
    quality: Quality = Grade.REGULAR
    leadership: Leadership = 2
    motivation: Motivation = Motivation.MEDIUM
    abandoned: HasAbandoned = False
    ground: Ground = named_row("clear")
    untreated: Annotated[Losses, Input("Untreated casualties")] = 0


class Pace(NamedTuple):
    inches: int
    die: DieType

    def __str__(self) -> str:
        return f'{self.inches}" an action, or a D{self.die} doubled'


def can_move(kind: Row) -> bool:
    return is_squad(kind) or kind.suspension is not None


def is_airtight(play: Play, ground: Row) -> bool:
    """Whether the ground is a building that can be sealed."""
    if ground.name not in play.table(ENCLOSURES):
        return False
    building = play.row(POINT_TARGETS, play.cell(ENCLOSURES, ground.name, "structure"))
    return bool(play.cell(AIRTIGHT_TARGET, building.type, "airtight"))


def passes_test(play: Play, unit: Marcher, threat: int) -> bool:
    abandoned = unit.motivation if unit.abandoned else None
    return play.run(reaction_test, unit.quality, unit.leadership, threat, abandoned)


@rule(source=_MOVEMENT, provenance=BASE_GAME, example={"unit": {"untreated": 1}})
def movement_rate(play: Play, unit: Marcher) -> Pace:
    """A move action covers {movement[foot][inches]} inches on foot, {movement[light_foot][inches]} for very
    light troops, {movement[slow_power_armour][inches]} in slow power armour,
    {movement[fast_power_armour][inches]} in fast, and {movement[vehicle][inches]} in a vehicle. A travel
    column goes double. Carrying wounded lowers the movement die a type, and the inches by as much.
    """
    rate = play.row(MOVEMENT, unit.mover if is_squad(unit.kind) else Mover.VEHICLE)
    carrying = is_squad(unit.kind) and unit.untreated and not unit.abandoned
    die = shifted(rate.die, -1) if carrying else rate.die
    pace = max(rate.inches - (rate.die - die), 0)
    return Pace(pace * (2 if unit.in_column else 1), die)


@rule(
    source=_MOVEMENT,
    provenance=BASE_GAME,
    example={"unit": "squad", "ground": "woods"},
    notes=["A stream or a wall counts as an inch wide. A road bridges a stream, and has a gate in a wall."],
)
def terrain_cost(
    play: Play,
    unit: UnitType,
    ground: Ground,
    along: Annotated[Lines, Input("Lines that it follows, such as a road")] = (),
    across: Annotated[Lines, Input("Lines that it crosses, such as a stream")] = (),
    ground_left: Annotated[Ground, Input("Ground that it leaves")] = named_row("clear"),
    unit_hatches: Annotated[Literal["unknown", "closed", "open"], Input("It keeps the doors")] = "unknown",
) -> Step:
    """An inch of clear ground or road costs {going_costs[clear][inches]: inch | inches} of movement, poor
    ground {going_costs[poor][inches]}, and difficult ground {going_costs[difficult][inches]}. Keeping a
    building sealed on the way in or out costs {sealed_door_cost} more.
    """
    if not can_move(unit):
        return barred("a building cannot move.")
    column = "foot" if is_squad(unit) else unit.suspension.split("_")[-1]
    places = ["road"] if "road" in along else [ground, *across]
    costs = []
    for place in places:
        going = play.cell(GOING, place, column) if place in play.table(GOING) else Going.CLEAR
        if going is Going.IMPASSABLE:
            return barred(f"the {describe(place)} is impassable to it.")
        costs.append(play.cell(GOING_COSTS, going, "inches"))
    toll = sum(max(0, cost - 1) for cost in costs[1:])
    if unit_hatches == "closed" and (inside := is_airtight(play, ground)) != is_airtight(play, ground_left):
        toll += play.run(building_seal, "enter" if inside else "leave").extra_inches
    return Step(cost=costs[0], toll=toll)


@rule(source=_MOVEMENT, provenance=BASE_GAME, example={"unit": {"combat_move": True}})
def move_allowance(play: Play, unit: Marcher, phase: PhaseName = "") -> int:
    """A unit moves its rate for each action. A combat move is its movement die doubled instead. A suppressed
    or Broken unit does not advance. It takes a reaction test to leave a position, at Threat Level
    {reaction_threats[leave_position][threat]}, and for a Shaken unit to leave cover, at
    {reaction_threats[shaken_leaves_cover][threat]}. Each failure wastes an action.
    """
    if not can_move(unit.kind) or unit.immobilised or unit.suppression:
        return 0
    if unit.confidence in ("broken", "routed"):
        return 0
    tests = {
        "leave_position": unit.in_position,
        "shaken_leaves_cover": unit.confidence == "shaken" and unit.ground.cover != Cover.OPEN,
    }
    actions = min(unit.actions, 1) if phase == ACTIVATIONS else unit.actions
    if threats := [play.cell(REACTION_THREATS, test, "threat") for test, due in tests.items() if due]:
        while actions and not passes_test(play, unit, max(threats)):
            actions -= 1
    pace = play.run(movement_rate, unit)
    if unit.combat_move and not unit.in_column:
        return 2 * play.total(actions, pace.die, "Combat move")
    return actions * pace.inches


@rule(
    source=_MOVEMENT,
    provenance=BASE_GAME,
    example={"unit": {}, "spent": 9},
    notes=[
        "In a playtest, a unit that makes a combat move or a full move with its first action has declared "
        "both."
    ],
)
def after_moving(
    play: Play,
    unit: Marcher,
    spent: Annotated[float, Input("Inches of movement spent", 0, 1000, usual=(0, 24))],
    phase: PhaseName = "",
) -> Effect:
    """A move takes one action or both, and the unit is no longer in position, nor hidden."""
    each_action = play.run(movement_rate, unit).inches
    moves = declared = min(math.ceil(round(spent / max(each_action, 1), 6)), unit.actions)
    if moves and phase == ACTIVATIONS:
        goes_on = unit.combat_move or spent + _GRID_SLACK >= each_action
        moves, declared = 1, ACTIONS if goes_on and unit.actions == ACTIONS else 1
    effect = Effect(Severity.UNHARMED, counted(moves, "move action"))
    return effect.setting(
        hidden=False, moves=declared, actions=unit.actions - moves, in_position=unit.in_position and not moves
    )
