"""One unit's direct fire at another, from where they stand."""

from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Effect
from workbench.board.roles.sight import Seen
from workbench.engine import (
    BASE_GAME,
    STAND_IN,
    Input,
    Play,
    Row,
    Verdict,
    allowed,
    inches,
    named_row,
    refused,
    rule,
    setting,
)
from workbench.games.battlefront.buildings import Level
from workbench.games.battlefront.combat import Armour, FireResult, Strength
from workbench.games.battlefront.cover import Cover, Crossed, direct_fire
from workbench.games.battlefront.forts import Fort, fire_at_fort_occupants
from workbench.games.battlefront.going import Ground, Names
from workbench.games.battlefront.lights import is_lit
from workbench.games.battlefront.night import NightTrained
from workbench.games.battlefront.obstacles.crossings import Obstacle, bocage_armour
from workbench.games.battlefront.positions import Position, Works
from workbench.games.battlefront.results import Condition, fire_effect, firer_modifier
from workbench.games.battlefront.shelter import (
    Lines,
    Obstacles,
    Shelter,
    at_wrecked_aim_point,
    flat_ground,
    shelter_at,
)
from workbench.games.battlefront.sneaking import Action, FirstAction, SecondAction, changes_place
from workbench.games.battlefront.traits import Fitted, UnitType
from workbench.games.battlefront.turns import MOVEMENT
from workbench.games.battlefront.units import Discipline, Grade, State
from workbench.games.battlefront.vehicles import Equipment, special_vehicle_limits
from workbench.games.battlefront.visibility import Light, Visibility

_FIRE = "Fire Combat"
_SPOTTED = Seen(True, "it is spotted")

FRONT_ARC = setting(
    "front_arc",
    90,
    "Fire from more than this many degrees off a unit's facing enfilades it, or strikes its flank armour.",
    source=_FIRE,
    provenance=STAND_IN,
    high=180,
)
ONE_REPLY = setting(
    "one_opportunity_shot",
    True,
    "Whether a unit fires only once in each enemy turn, or at every enemy that moves.",
    source="Opportunity Fire",
    provenance=STAND_IN,
)

Aspect = Annotated[float, Input("Degrees off the target's facing", -180, 180, step=15)]
Inches = Annotated[float, Input("Range, inches", 0, usual=(0, 40), step=0.5)]


class Firer(NamedTuple):
    kind: UnitType = named_row("infantry")
    state: Condition = State.GOOD_ORDER
    strength: Annotated[Strength, Input("Strength against troops")] = 1
    anti_armour: Annotated[Strength, Input("Strength against armour")] = 1
    large_calibre: Annotated[bool, Input("Gun of 88 mm or more")] = False
    equipment: Fitted = "none"


class Target(NamedTuple):
    kind: UnitType = named_row("infantry")
    state: Condition = State.GOOD_ORDER
    discipline: Grade = Discipline.EXPERIENCED
    night_trained: NightTrained = False
    ground: Ground = named_row("open")
    position: Works = Position.NONE
    level: Level = 0
    lines: Lines = ()
    markers: Annotated[Names, Input("Markers over it")] = ()
    obstacles: Obstacles = ()
    lit: bool = False
    action: FirstAction = Action.NONE
    second_action: SecondAction = Action.NONE
    armour: Annotated[Armour, Input("Front armour")] = 0
    flank_armour: Annotated[Armour, Input("Flank armour")] = 0
    cutter: Annotated[bool, Input("Has a hedgerow cutter")] = False
    prone_to_burn: Annotated[int, Input("Prone to burn", 0, 2)] = 0
    equipment: Fitted = "none"
    in_fort: Annotated[bool, Input("In a fort")] = False
    fort: Fort = named_row("small concrete bunker")


@rule(
    source=f"{_FIRE}; 25. Funnies",
    provenance=BASE_GAME,
    topic="combat",
    example={"unit": "mmg", "distance": 12},
)
def may_fire(play: Play, unit: UnitType, distance: Inches, equipment: Fitted = "none") -> Verdict:
    """A unit fires within its range. A tank that is swimming {special_vehicles[swimming][may_fire]: may | may
    not} fire, one with a working flail {special_vehicles[flail_working][may_fire]: may | may not}, and one
    that carries a Bobbin {special_vehicles[bobbin_carried][may_fire]: may | may not}.
    """
    if not unit.range:
        return refused("it has no weapon.")
    if equipment != "none" and not play.run(special_vehicle_limits, Equipment(equipment), inches(1)).may_fire:
        return refused("its special equipment stops it firing.")
    reason = f"its range is {inches(unit.range)}."
    return allowed(reason) if distance <= unit.range else refused(reason)


@rule(source=_FIRE, provenance=BASE_GAME, topic="combat", example={"aspect": 120})
def from_the_flank(play: Play, aspect: Aspect) -> bool:
    """An attack is from the flank if it comes from more than {front_arc} degrees off the target's facing."""
    return abs(aspect) > play.setting(FRONT_ARC)


def _armour_struck(play: Play, target: Target, flank: bool) -> int:
    side = min(target.flank_armour, target.armour) if target.kind.kind.is_vehicle else target.armour
    if target.armour and Obstacle.BOCAGE in target.lines and target.action in (Action.MOVE, Action.BREACH):
        return play.run(bocage_armour, target.armour, side, target.cutter, flank)
    return side if flank else target.armour


def shelter_of(play: Play, unit: Target) -> Shelter:
    place = unit.ground, unit.position, unit.lines, unit.markers, unit.obstacles
    return play.run(shelter_at, unit.kind, *place, moved=changes_place(unit.action, unit.second_action))


def at_garrison(
    play: Play, unit: Target, strength: int, modifier: int, visibility: Visibility, indirect: bool = False
) -> FireResult:
    return play.run(
        fire_at_fort_occupants,
        unit.fort,
        strength,
        modifier,
        unit.discipline,
        visibility=visibility,
        target_lit=is_lit(play, unit.markers, unit.lit),
        night_trained=unit.night_trained,
        indirect=indirect,
    )


def best_cover(lining: tuple[Row, ...]) -> Crossed:
    covers = {terrain.cover for terrain in lining}
    return "hard" if Cover.HARD in covers else "soft" if Cover.SOFT in covers else "nothing"


@rule(
    source=f"{_FIRE}; 10. Improved Position Clarifications; 21. Bocage Hedgerows; 24. Fortifications",
    provenance=BASE_GAME,
    topic="combat",
    example={"firer": {"kind": "mmg", "strength": 2}, "target": {"ground": "orchard"}, "tape": 4},
    notes=["A unit fires only at what it spots itself. Its strength is the same at every range."],
)
def fire_at_unit(
    play: Play,
    firer: Firer,
    target: Target,
    tape: Inches,
    spot_unit: Annotated[Seen, Input("The firer spots it")] = _SPOTTED,
    aspect_step: Aspect = 0,
    lining: Annotated[tuple[Ground, ...], Input("Hedges and walls just before the target", 0, 200)] = (),
    visibility: Light = Visibility.DAY,
) -> Effect:
    """A unit fires at a target that it spots within its range. It uses its strength against armour if the
    target has any, and from more than {front_arc} degrees off the front it enfilades, or strikes flank
    armour. Cover, light and the firer's own state modify the roll.
    """
    play.require(play.run(may_fire, firer.kind, tape, firer.equipment))
    play.require(spot_unit, f"the target is not spotted: {spot_unit.reason}.")
    strength = firer.anti_armour if target.armour else firer.strength
    flank = play.run(from_the_flank, aspect_step)
    shaken = play.run(firer_modifier, firer.state)
    if target.in_fort:
        result = at_garrison(play, target, firer.strength, shaken, visibility)
    else:
        shelter = shelter_of(play, target)
        result = play.run(
            direct_fire,
            strength,
            shelter.position,
            shelter.cover,
            enfilade=flank and not target.armour,
            visibility=visibility,
            target_lit=is_lit(play, target.markers, target.lit),
            armour=_armour_struck(play, target, flank),
            discipline=target.discipline,
            crosses=best_cover(lining),
            level=target.level,
            on_rubble=at_wrecked_aim_point(target.ground, target.markers),
            flat=shelter.cover is Cover.OPEN and play.run(flat_ground, target.ground),
            modifier=shaken,
            night_trained=target.night_trained,
        )
    return play.run(
        fire_effect,
        result,
        target.kind,
        target.state,
        "direct_fire",
        target.equipment,
        target.prone_to_burn,
        firer.large_calibre,
    )


@rule(source="Opportunity Fire", provenance=BASE_GAME, topic="combat")
def opportunity_fire(
    play: Play, firer_fired_defensively: Annotated[bool, Input("It has fired in this enemy turn")] = False
) -> bool:
    """A unit may fire at an enemy that has just moved, {one_opportunity_shot: once in each enemy turn |
    however often it has fired}.
    """
    return not (firer_fired_defensively and play.setting(ONE_REPLY))


@rule(source="14. Engineering Manoeuvre Actions", topic="combat", example={"phase": MOVEMENT})
def after_firing(play: Play, phase: Annotated[str, Input("Phase")] = "") -> Effect:
    """A unit that fires is easier to spot. If it fires in the enemy's turn, it cannot work in its own."""
    effect = UNHARMED.setting(fired=True)
    return effect.setting(fired_defensively=True) if phase == MOVEMENT else effect
