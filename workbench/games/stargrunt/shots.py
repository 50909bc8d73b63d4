"""One unit's fire at another, from where they stand."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from workbench.board import Effect
from workbench.board.roles.sight import Seen
from workbench.engine import (
    BASE_GAME,
    STAND_IN,
    Input,
    Play,
    Verdict,
    allowed,
    named_row,
    refused,
    rule,
    setting,
)
from workbench.games.stargrunt.casualties import Armour, Figures, InPosition
from workbench.games.stargrunt.detection import SENSORS, TROOPS, Counter, Sensors
from workbench.games.stargrunt.dice import (
    DieType,
    Grade,
    Quality,
    die_covering,
    quality_die,
)
from workbench.games.stargrunt.fire import (
    FireEffect,
    InColumn,
    Mode,
    Result,
    SmallArm,
    SupportWeapon,
    fire_on_squad,
    firer_dice,
    range_die,
    squad_fire,
)
from workbench.games.stargrunt.heavy_weapons import (
    HEAVY_AGAINST_INFANTRY,
    HEAVY_BAND,
    SUPPORT_IMPACT,
    GunSize,
    HeavyWeapon,
    PointHit,
    fire_on_point_target,
    small_arms_on_point_target,
)
from workbench.games.stargrunt.morale import Markers, harm_to_point_target, harm_to_squad
from workbench.games.stargrunt.movement import Actions, Ground, can_move, is_airtight
from workbench.games.stargrunt.reaction import (
    Activated,
    Confidence,
    HasCounter,
    opportunity_fire_eligibility,
    opportunity_fire_shift,
    reaction_fire,
)
from workbench.games.stargrunt.sealing import AIRTIGHT_TARGET, building_seal
from workbench.games.stargrunt.traits import ACTIONS, UnitType, is_squad
from workbench.games.stargrunt.vehicles import SUSPENSION, ArmourClass, Damage, weakest_armour

_FIRE, _OPPORTUNITY = "Fire combat", "Opportunity Fire"
_CLEAR = Seen(True, "the line is clear")
_OUT_OF_RANGE = "the target is out of range."

FRONT_ARC = setting(
    "front_arc",
    45,
    "Fire from more than this many degrees off a vehicle's facing strikes its weaker armour.",
    source="Vehicle armour",
    provenance=STAND_IN,
    high=180,
)

Moves = Annotated[int, Input("Move actions that it has declared", 0, ACTIONS)]
Reacting = Annotated[bool, Input("Fires as the target moves")]


class Firer(NamedTuple):
    """A unit with a `gun_size` fires its gun. Any other fires its figures' small arms."""

    kind: UnitType = named_row("squad")
    quality: Quality = Grade.REGULAR
    figures: Figures = 8
    weapon: SmallArm = named_row("Advanced assault rifle")
    support_weapons: Annotated[int, Input("Support weapons", 0, 4)] = 0
    support: SupportWeapon = named_row("Conventional SAW")
    gun_size: Annotated[GunSize, Input("Gun's size, or 0", 0)] = 0
    gun: HeavyWeapon = named_row("RFAC")
    fire_control: Annotated[Sensors, Input("Fire control")] = Sensors.BASIC
    hatches: Annotated[Literal["unknown", "closed", "open"], Input("Hatches and doors")] = "unknown"
    ground: Ground = named_row("clear")
    systems_hit: Annotated[bool, Input("Has a systems hit")] = False
    counter: Counter = "unit"
    suppression: Markers = 0
    confidence: Confidence = "confident"
    under_fire: Annotated[bool, Input("Has been fired on")] = False
    actions: Actions = ACTIONS
    activated: Activated = False
    overwatch: HasCounter = False


class Target(NamedTuple):
    kind: UnitType = named_row("squad")
    figures: Figures = 8
    armour: Armour = named_row("partial_light")
    armour_class: Annotated[ArmourClass, Input("Front armour class")] = 0
    ground: Ground = named_row("clear")
    in_position: InPosition = False
    in_column: InColumn = False
    hidden: Annotated[bool, Input("Hidden, as a counter")] = False
    suppression: Markers = 0
    moves: Moves = 0


@rule(
    source="Small arms fire", provenance=BASE_GAME, topic="fire", example={"figures": 2, "support_weapons": 2}
)
def weapons_manned(
    play: Play, figures: Figures, support_weapons: Annotated[int, Input("Support weapons", 0, 4)]
) -> int:
    """How many of a squad's support weapons fire. Each takes a trooper, but not the leader."""
    return min(support_weapons, figures - 1)


def must_open_to_fire(play: Play, firer: Firer) -> bool:
    if is_squad(firer.kind):
        return is_airtight(play, firer.ground)
    return not firer.gun_size and play.cell(AIRTIGHT_TARGET, firer.kind.type, "airtight")


@rule(source=f"{_FIRE}; Building Sealed Status", provenance=BASE_GAME, topic="fire", example={"firer": {}})
def may_fire(play: Play, firer: Firer, reaction: Reacting = False) -> Verdict:
    """To fire, a unit needs a weapon, working systems, an action and no suppression. A Broken one only
    returns fire, and a Routed one never fires. Nobody fires out of a sealed building.
    """
    if firer.counter not in TROOPS or (can_move(firer.kind) and not (is_squad(firer.kind) or firer.gun_size)):
        return refused("it has no weapon.")
    if firer.systems_hit:
        return refused("its systems are out.")
    if firer.hatches == "closed":
        play.run(building_seal, "fire", airtight=must_open_to_fire(play, firer))
    if reaction:
        state = firer.activated, firer.overwatch, firer.confidence
        return play.run(opportunity_fire_eligibility, *state, suppressed=firer.suppression > 0)
    if firer.suppression or not firer.actions:
        return refused("it is suppressed." if firer.suppression else "it has no action left.")
    if firer.confidence == "routed" or (firer.confidence == "broken" and not firer.under_fire):
        return refused(f"it is {firer.confidence.capitalize()}.")
    return allowed("it spends an action.")


def _range_die(
    play: Play, firer: Firer, target: Target, distance: Fraction, hasty: bool, rifles: bool
) -> DieType:
    size = 1 if is_squad(target.kind) else target.kind.size
    band = play.setting(HEAVY_BAND) * size if firer.gun_size else None
    close_range = rifles and firer.weapon.close_range
    situation = target.ground.cover, target.in_position, target.in_column
    die = play.run(range_die, firer.quality, distance, *situation, close_range, band)
    if die and hasty:
        die = play.run(opportunity_fire_shift, die)
    if not die:
        raise play.illegal(_OUT_OF_RANGE)
    return die


def _gun_dice(play: Play, firer: Firer) -> tuple[DieType, DieType]:
    return quality_die(play, firer.quality), play.cell(SENSORS, firer.fire_control, "die")


def _at_squad(play: Play, firer: Firer, target: Target, distance: Fraction, hasty: bool) -> FireEffect:
    cover = target.ground.cover
    if firer.gun_size:
        die, impact = (
            _range_die(play, firer, target, distance, hasty, False),
            play.setting(HEAVY_AGAINST_INFANTRY),
        )
        squad = target.armour, cover, target.figures, target.in_column
        return play.run(fire_on_squad, _gun_dice(play, firer), die, die_covering(impact), *squad)
    manned = play.run(weapons_manned, firer.figures, firer.support_weapons)
    return play.run(
        squad_fire,
        quality=firer.quality,
        weapon=firer.weapon,
        troopers=firer.figures - manned,
        support=(firer.support,) * manned,
        mode=Mode.OVERWATCH if hasty else Mode.NORMAL,
        distance=distance,
        armour=target.armour,
        cover=cover,
        figures=target.figures,
        in_position=target.in_position,
        in_column=target.in_column,
    )


def _at_point_target(
    play: Play, firer: Firer, target: Target, distance: Fraction, hasty: bool, aspect: float
) -> PointHit:
    struck, suspension = target.armour_class, None
    if can_move(target.kind):
        suspension = play.row(SUSPENSION, target.kind.suspension)
        struck = play.run(weakest_armour, struck) if aspect > play.setting(FRONT_ARC) else struck
    if firer.gun_size:
        die, times = (
            _range_die(play, firer, target, distance, hasty, False),
            firer.gun_size * firer.gun.per_size,
        )
        return play.run(
            fire_on_point_target, _gun_dice(play, firer), die, firer.gun.die, struck, times, suspension
        )
    manned = play.run(weapons_manned, firer.figures, firer.support_weapons)
    if (
        manned
        and firer.support in play.table(SUPPORT_IMPACT)
        and (heavy := play.row(SUPPORT_IMPACT, firer.support)).doubles
    ):
        dice = quality_die(play, firer.quality), firer.support.firepower_die
        die = _range_die(play, firer, target, distance, hasty, False)
        return play.run(fire_on_point_target, dice, die, heavy.impact, struck, 1, suspension)
    rifles = play.run(
        firer_dice, firer.quality, firer.weapon, firer.figures - manned, (firer.support,) * manned
    )
    die = _range_die(play, firer, target, distance, hasty, True)
    return play.run(
        small_arms_on_point_target, rifles, die, firer.weapon.impact, struck, target.armour, target.figures
    )


@rule(
    source=f"{_FIRE}; {_OPPORTUNITY}",
    provenance=BASE_GAME,
    topic="fire",
    example={"firer": {"support_weapons": 1}, "target": {"ground": "scrub"}, "inches_apart": 14},
    notes=[
        "A unit that fires in reaction is taken to have passed any test for it.",
        "At a vehicle or a building, a squad fires its support weapon alone if a major hit doubles that.",
    ],
)
def fire_at_unit(
    play: Play,
    firer: Firer,
    target: Target,
    inches_apart: Annotated[float, Input("Range, inches", 0, 1000, usual=(0, 60), step=0.5)],
    clear_line: Annotated[Seen, Input("The line between them")] = _CLEAR,
    aspect_step: Annotated[float, Input("Degrees off the target's facing", 0, 180, step=15)] = 0,
    reaction: Reacting = False,
) -> Effect:
    """A squad fires its small arms and support weapons, and a vehicle its gun. A gun's range band is
    {heavy_weapon_band} inches for each class of the target's size, and its impact on infantry is a
    D{heavy_weapon_infantry_impact}. Fire from more than {front_arc} degrees off a vehicle's facing strikes
    its weaker armour.

    Fire in reaction is hasty, unless the target is moving with both its actions.
    """
    play.require(play.run(may_fire, firer, reaction))
    play.require(clear_line, f"{clear_line.reason}.")
    play.require(not target.hidden, "a hidden unit must first be spotted.")
    state = firer.activated, firer.suppression > 0, firer.confidence
    hasty, distance = reaction and not play.run(reaction_fire, target.moves, *state), Fraction(inches_apart)
    if is_squad(target.kind):
        fire = _at_squad(play, firer, target, distance, hasty)
        play.require(fire.result != Result.OUT_OF_RANGE, _OUT_OF_RANGE)
        return play.run(
            harm_to_squad, target.figures, fire.wounded, fire.killed, fire.suppressed, target.suppression
        )
    hit = _at_point_target(play, firer, target, distance, hasty, aspect_step)
    if hit.damage is Damage.HOLDS and any(hit.inside):
        return play.run(harm_to_squad, target.figures, *hit.inside, suppressed=False)
    return play.run(harm_to_point_target, hit.damage, hit.hit)
