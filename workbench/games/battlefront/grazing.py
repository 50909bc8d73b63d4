"""A machine gun's grazing fire: a long, narrow template that attacks all who are in it or cross it."""

from typing import Annotated, Literal

from workbench.engine import (
    Input,
    Length,
    Play,
    Verdict,
    Worked,
    allowed,
    inches,
    millimetres,
    refused,
    rule,
    setting,
)
from workbench.games.battlefront.combat import Armour, FireResult, Strength, TargetGrade
from workbench.games.battlefront.cover import (
    MORE,
    Cover,
    Crossed,
    Enfilade,
    OnRubble,
    Storey,
    Terrain,
    direct_fire,
)
from workbench.games.battlefront.night import NightTrained
from workbench.games.battlefront.positions import Flat, Position, Works
from workbench.games.battlefront.units import BASE_SIZES, Discipline
from workbench.games.battlefront.visibility import Light, Visibility

SECTION = "2. Grazing Fire"

Distance = Annotated[Length, Input("Distance", -1000, 1000, usual=(-1, 11), step=0.1, unit="in")]
Bearing = Annotated[float, Input("Degrees from the gun's facing", -180, 180, usual=(-60, 60), step=5)]
Phase = Literal["offensive_fire", "defensive_fire", "opportunity_fire", "start_of_enemy_manoeuvre", "other"]

GRAZING_LENGTH = setting("grazing_length", inches(10), "The template's length.", source=SECTION, low=1)
GRAZING_ARC = setting(
    "grazing_arc", 45, "The degrees that the template may turn either way.", source=SECTION, high=180
)
GRAZING_MODIFIER = setting(
    "grazing_modifier", -1, "What grazing adds to each fire roll.", source=SECTION, low=-10, high=10
)
GRAZING_ORIENTATION = setting(
    "grazing_orientation",
    ["narrow_at_gun", "wide_at_gun"],
    "Which end of the template lies at the gun. The text's diagram is missing.",
    source=SECTION,
)
GRAZING_REPEAT = setting(
    "grazing_repeat",
    ["each_move", "once_a_turn"],
    "Whether a unit is attacked on placement and again for each move in the template, or only once.",
    source=SECTION,
)


@rule(
    source=SECTION,
    example={"along": 6, "across": 0.8},
    worked=[Worked("At the end of the 90-degree arc", {"along": 5, "across": 0, "turned": 45}, gives=True)],
    topic="templates",
)
def grazing_template(
    play: Play,
    along: Annotated[Distance, Input("Along the centre line")],
    across: Annotated[Distance, Input("To one side of it", usual=(-2, 2))],
    turned: Annotated[Bearing, Input("Centre line, degrees from facing")] = 0,
    dense_edge: Annotated[Distance | None, Input("Dense terrain starts at", low=0, usual=(0, 10))] = None,
) -> bool:
    """The template is {grazing_length} long, and {grazing_orientation: widens from a base of | narrows to a
    base of} {base_sizes[troops][width]} mm {grazing_orientation: at the gun to double that | from double that
    at the gun}. It may turn {grazing_arc} degrees either way, and ends at the edge of dense terrain.
    """
    arc = play.setting(GRAZING_ARC)
    play.require(abs(turned) <= arc, f"the centre line must be within {arc} degrees of the gun's facing.")
    length = play.setting(GRAZING_LENGTH)
    if not inches(0) <= along <= (length if dense_edge is None else min(length, dense_edge)):
        return False
    widened = along / length if play.setting(GRAZING_ORIENTATION) == "narrow_at_gun" else 1 - along / length
    return abs(across) * 2 <= millimetres(play.cell(BASE_SIZES, "troops", "width")) * (1 + widened)


@rule(
    source=SECTION, example={"weapon": "mmg", "position": "improved", "target_bearing": 30}, topic="templates"
)
def grazing_eligibility(
    play: Play,
    weapon: Annotated[Literal["lmg", "mmg", "hmg", "vehicle_mg"], Input("Machine gun")],
    position: Works,
    phase: Annotated[Phase, Input("When")] = "defensive_fire",
    target_bearing: Annotated[Bearing | None, Input("Has a target, degrees from facing")] = None,
    placed: Annotated[bool, Input("Already placed this player turn")] = False,
) -> Verdict:
    """Only a medium or heavy machine gun on the ground may graze, from an improved position or better. It
    needs a target within {grazing_arc} degrees of its facing, unless it gives up its defensive fire to place
    the template as the enemy's manoeuvres begin.
    """
    if weapon not in ("mmg", "hmg"):
        return refused("light and vehicle machine guns fire only at single targets.")
    if position is Position.NONE:
        return refused("the gun needs an improved position, or better.")
    if placed:
        return refused("a template stays where it is until the player turn ends.")
    if phase == "other":
        return refused("a template is placed when the gun could fire, or as the enemy's manoeuvres begin.")
    if phase == "start_of_enemy_manoeuvre":
        return allowed("it needs no target now, but gives up its defensive fire.")
    arc = play.setting(GRAZING_ARC)
    if target_bearing is None or abs(target_bearing) > arc:
        return refused(f"it needs a target within {arc} degrees of its facing.")
    return allowed("its target is within the arc.")


@rule(
    source=SECTION,
    example={"strength": 1, "moves": 1},
    notes=[
        "Of several attacks we give the worst result. How results build up is left to the base game.",
        "A unit that moves into or through the template has left its position, even one that remains.",
    ],
    topic="templates",
)
def grazing_attack(
    play: Play,
    strength: Strength,
    starts_inside: Annotated[bool, Input("Under the template when it is placed")] = False,
    moves: Annotated[int, Input("Moves into or through it", 0, 2)] = 0,
    terrain: Terrain = Cover.OPEN,
    position: Works = Position.NONE,
    visibility: Light = Visibility.DAY,
    target_lit: Annotated[bool, Input("Target lit by a flare or fire", group=MORE)] = False,
    enfilade: Annotated[Enfilade, Input(group=MORE)] = False,
    armour: Annotated[Armour, Input(group=MORE)] = 0,
    discipline: Annotated[TargetGrade, Input(group=MORE)] = Discipline.EXPERIENCED,
    flat: Annotated[Flat, Input(group=MORE)] = False,
    night_trained: Annotated[NightTrained, Input(group=MORE)] = False,
    crosses: Annotated[Crossed, Input(group=MORE)] = "nothing",
    level: Annotated[Storey, Input(group=MORE)] = 0,
    on_rubble: Annotated[OnRubble, Input(group=MORE)] = False,
) -> FireResult:
    """Each unit under the template, friend or enemy, takes direct fire at {grazing_modifier:+}:
    {grazing_repeat: when it is placed, and for each move into or through it | once in the turn, when it is
    placed or as the unit enters}.
    """
    attacks = [position] if starts_inside else []
    attacks += [Position.NONE] * moves
    if len(attacks) > 1 and play.setting(GRAZING_REPEAT) == "once_a_turn":
        attacks = attacks[:1]

    def attack(worst: FireResult, works: Position) -> FireResult:
        if worst is FireResult.KNOCKED_OUT:
            return worst
        result = play.run(
            direct_fire,
            strength,
            works,
            terrain,
            enfilade=enfilade,
            visibility=visibility,
            target_lit=target_lit,
            armour=armour,
            discipline=discipline,
            crosses=crosses,
            level=level,
            on_rubble=on_rubble,
            flat=flat,
            modifier=play.setting(GRAZING_MODIFIER),
            night_trained=night_trained,
        )
        return max(worst, result, key=list(FireResult).index)

    return play.fold(attack, attacks, FireResult.NO_EFFECT)
