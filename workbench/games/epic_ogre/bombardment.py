"""A tacnuke or a barrage on the table: its template, where it falls, and what it does to each model."""

import math
from dataclasses import replace
from typing import Annotated, NamedTuple

from workbench.board import UNHARMED, Aiming, Effect, Landing, Pattern
from workbench.board import Zone as TemplateZone
from workbench.board.roles.sight import Seen
from workbench.engine import Input, Play, Row, centimetres, named_row, rule
from workbench.engine.wording import counted, number
from workbench.games.epic_ogre.barrages import Guns, barrage, barrage_hits
from workbench.games.epic_ogre.combat import cover_modifier
from workbench.games.epic_ogre.gunnery import IN_SIGHT, InPhase, hulk_size_for, ready_weapons
from workbench.games.epic_ogre.lookouts import Hulk
from workbench.games.epic_ogre.riders import squads_hit, tacnuke_toll
from workbench.games.epic_ogre.tacnuke_zones import fate_in_zone, suffer_in_zone, with_collapse, zone_hits
from workbench.games.epic_ogre.tacnukes import Hits, tacnuke_round
from workbench.games.epic_ogre.templates import (
    SCATTER_BEARINGS,
    ZERO,
    Drift,
    Zone,
    barrage_scatter,
    ranging_fire,
    scatter,
    template_of,
    zone_by_sight,
)
from workbench.games.epic_ogre.terrain import Terrain
from workbench.games.epic_ogre.traits import CLEARED, InState, Placed, State, under_fire
from workbench.games.epic_ogre.units import WEAPON_STATS, GivenOrders, Orders, Range, Weapon
from workbench.games.epic_ogre.water import can_reach

_SOURCE = "Using the Templates; Spillover Fire"
_STRIKE_ZONE, _SPILLOVER = "strike zone", "spillover"
_USUAL_WEAPON = named_row("Medium Tacnuke")

TemplateWeapon = Annotated[Weapon, Input(help="A tacnuke, or a gun that fires barrages.")]
Indirect = Annotated[bool, Input("Indirect fire")]


class Flight(NamedTuple):
    distance: Range


class Shot(NamedTuple):
    """The line from the firer to a tacnuke's target."""

    distance: Range
    clear_line: Annotated[Seen, Input("The line between them")] = IN_SIGHT
    hulks_between: Annotated[tuple[Hulk, ...], Input("Hulks before the target")] = ()


class FireLine(NamedTuple):
    hulks_between: Annotated[tuple[Hulk, ...], Input("Hulks before the model")] = ()
    clear_line: Annotated[Seen, Input("The line between them")] = IN_SIGHT


class OnTarget(NamedTuple):
    hits: Annotated[int, Input("Hits on the target", 0, 60, usual=(0, 4))] = 0

    def __str__(self) -> str:
        return counted(self.hits, "hit")


_NO_HITS = OnTarget()
Flights = Annotated[tuple[Flight, ...], Input("Range to a tacnuke's target", 0, 1)]


@rule(source="Disabling Vehicles; Destroyed Units", topic="templates")
def may_bombard(play: Play, unit_state: InState = State.ACTIVE) -> bool:
    """A hulk or a disabled vehicle neither fires a template nor works."""
    return unit_state is State.ACTIVE


@rule(
    source="Using the Templates; Ranging Fire",
    topic="templates",
    notes=["A barrage needs no line of sight."],
)
def weapon_template(play: Play, weapon: TemplateWeapon = _USUAL_WEAPON, shots: Flights = ()) -> Pattern:
    """A tacnuke's two circles are centered on its target. A barrage's one is {barrage_diameter} wide, and
    goes anywhere in range.
    """
    if not weapon.template:
        zone = TemplateZone("barrage", play.run(ranging_fire, weapon, ZERO).radius)
        play.note(f"The {weapon} reaches {number(weapon.range)} cm.")
        return Pattern((zone,), covers="half", reach=centimetres(weapon.range))
    fall = play.run(ranging_fire, weapon, shots[0].distance if shots else ZERO)
    strike = centimetres(template_of(play, weapon, bool(fall.short_by)).strike_radius)
    zones = TemplateZone(_STRIKE_ZONE, strike), TemplateZone(_SPILLOVER, fall.radius)
    return Pattern(zones, Aiming.ON_TARGET, covers="touch")


def _landing(drift: Drift) -> Landing:
    right, beyond = float(drift.right.to("cm")), float(drift.beyond.to("cm"))
    return Landing(
        centimetres(math.hypot(right, beyond)), math.degrees(math.atan2(right, beyond)), roll=_NO_HITS
    )


@rule(
    source="Scatter; Ranging Fire; Water",
    topic="templates",
    example={"targets": [{"kind": "Leman Russ"}], "shots": [{"distance": 30}]},
)
def fall_of_template(
    play: Play,
    weapon: TemplateWeapon = _USUAL_WEAPON,
    guns: Guns = 3,
    indirect: Indirect = True,
    observer: Annotated[bool, Input("Forward observer")] = False,
    firers: Annotated[tuple[Placed, ...], Input("Firer", 0, 1)] = (),
    targets: Annotated[tuple[Placed, ...], Input("A tacnuke's target", 0, 1)] = (),
    shots: Annotated[tuple[Shot, ...], Input("Line to that target", 0, 1)] = (),
) -> Landing:
    """Where the template comes down. A tacnuke that stays on its target brings its hits with it."""
    firer, firer_terrain = (firers[0].kind, firers[0].terrain) if firers else (None, Terrain.OPEN)
    if not weapon.template:
        play.require(weapon.barrage_points, f"the {weapon} has no template.")
        play.require(not firer or can_reach(play, firer, Terrain.OPEN, "artillery", firer, firer_terrain))
        play.note(f"{counted(guns, 'gun')} of {weapon.barrage_points} barrage points each.")
        if indirect:
            play.note(f"Scatter is worked out over {play.setting(SCATTER_BEARINGS)} even directions.")
        return _landing(play.run(barrage_scatter, indirect, observer))
    play.require(targets and shots, "a tacnuke needs a target, and its range.")
    target, (distance, clear_line, hulks) = targets[0], shots[0]
    play.require(clear_line, f"the target is out of sight: {clear_line.reason}.")
    hulk_size = hulk_size_for(play, target.kind, target.terrain, hulks)
    play.note(f"The range is {number(round(float(distance.to('cm')), 1))} cm, of {number(weapon.range)} cm.")
    play.note(
        f"If none of {counted(weapon.attack_dice, 'die', 'dice')} hits, the template scatters in one of "
        f"{play.setting(SCATTER_BEARINGS)} even directions, and attacks whatever it then covers."
    )
    fired = play.run(
        tacnuke_round, weapon, target.kind, target.terrain, distance, hulk_size, firer, firer_terrain
    )
    play.require(
        not fired.split,
        "under this house rule each missed die scatters by itself, and the map follows one template. "
        "The rule Tacnuke risks gives each unit's odds.",
    )
    roll = OnTarget(fired.hits)
    if fired.hits:
        return Landing(roll=roll)
    drift = Drift(beyond=ZERO - fired.short_by) if fired.short_by else play.run(scatter, weapon, distance)
    return replace(
        _landing(drift), roll=roll, off="the line of fire", mishap="short shot" if fired.short_by else ""
    )


@rule(
    source=f"{_SOURCE}; Clearing Roads by Fire; Infantry Riding on Tanks",
    topic="templates",
    example={"unit": {"kind": "Rhino"}, "zone": _SPILLOVER},
    notes=[
        "A hulk between the firer and a model gives it cover, except from indirect fire.",
        "A model in the strike zone that the firer cannot see {template_visible: is struck in full all the "
        "same | takes only spillover}.",
        "A stand may also die with a building that a tacnuke fells, though the map keeps the building.",
        "A barrage leaves buildings standing.",
    ],
)
def template_on_unit(
    play: Play,
    unit: Placed,
    weapon: TemplateWeapon = _USUAL_WEAPON,
    guns: Guns = 3,
    zone: Annotated[str, Input("Part of the template", help="strike zone or spillover")] = _STRIKE_ZONE,
    is_target: Annotated[bool, Input("It is the target")] = False,
    roll: Annotated[OnTarget, Input("The roll to hit")] = _NO_HITS,
    indirect: Indirect = True,
    fire_lines: Annotated[tuple[FireLine, ...], Input("Line from the firer", 0, 1)] = (),
) -> Effect:
    """What a template does to a model under it, and to its riders. Any hit removes a hulk."""
    kind, terrain = unit.kind, unit.terrain
    in_line = fire_lines and (weapon.template or not indirect)
    hulk_size = hulk_size_for(play, kind, terrain, fire_lines[0].hulks_between) if in_line else 0
    if not weapon.template:
        if unit.state is State.HULK:
            return CLEARED if play.run(barrage_hits, weapon, kind, guns, terrain) else UNHARMED
        fate = play.run(barrage, weapon, kind, guns, terrain, hulk_size)
        return under_fire(play, unit, fate, squads_hit(play, weapon, unit.riders, unit.rider_squads))
    struck = roll.hits if is_target else 0
    part = Zone.SPILLOVER if zone == _SPILLOVER and not struck else Zone.STRIKE
    part = zone_by_sight(play, part, is_target or all(line.clear_line for line in fire_lines))
    if unit.state is State.HULK or unit.rider_squads:
        count = struck or zone_hits(play, weapon, kind, part, terrain, hulk_size)
        if unit.state is State.HULK:
            return CLEARED if count else UNHARMED
        hits = Hits(strike=count) if part is Zone.STRIKE else Hits(spillover=count)
        sheltered = play.run(cover_modifier, kind, terrain, hulk_size) < 0
        toll = tacnuke_toll(play, weapon, kind, unit.riders, unit.rider_squads, hits, sheltered)
        return under_fire(play, unit, *toll)
    fate = (
        suffer_in_zone(play, weapon, kind, struck, part)
        if struck
        else fate_in_zone(play, weapon, kind, part, terrain, hulk_size)
    )
    return under_fire(
        play, unit, with_collapse(play, fate, weapon, kind, part, terrain, unit.building_level, is_target)
    )


class Battery(NamedTuple):
    weapon: Row
    guns: int = 1
    indirect: bool = True

    def __str__(self) -> str:
        return str(self.weapon)


@rule(source="Using the Templates", topic="templates", example={"unit": {"kind": "Basilisk"}})
def ready_templates(
    play: Play, unit: Placed, unit_orders: GivenOrders = Orders.ADVANCE, phase: InPhase = None
) -> tuple[Battery, ...]:
    """A model that is told to shell fires each of its own tacnukes, and each of its barrages indirectly, in
    its usual phase.
    """
    names = play.run(ready_weapons, unit._replace(rider_squads=0), unit_orders, phase)
    weapons = (play.table(WEAPON_STATS)[name] for name in names)
    return tuple(Battery(weapon) for weapon in weapons if weapon.template or weapon.barrage_points)
