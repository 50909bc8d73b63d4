"""What a tacnuke's strike zone and spillover do to whatever lies in them."""

import math
from typing import Annotated

from workbench.engine import Input, Play, Row, rule, setting
from workbench.engine.wording import describe
from workbench.games.epic_ogre.buildings import Level, building_collapse
from workbench.games.epic_ogre.combat import (
    HulkSize,
    cover_modifier,
    hit_number,
    roll_to_hit,
    shoot,
)
from workbench.games.epic_ogre.damage import Fate, suffer_hits
from workbench.games.epic_ogre.templates import (
    Zone,
)
from workbench.games.epic_ogre.terrain import TERRAIN_EFFECTS, Ground, Terrain, is_building
from workbench.games.epic_ogre.units import DIE, Target, Weapon, is_infantry
from workbench.games.epic_ogre.water import can_reach

UnderZone = Annotated[Zone, Input("Part of the template")]
AttackDice = Annotated[
    int | None, Input("Attack dice", 1, 60, usual=(1, 4), help="Leave out for the weapon's own.")
]

SPILLOVER_SAVES = setting(
    "spillover_saves",
    ["weapon_modifier", "unit_save"],
    "What spillover halves: the weapon's save modifier, or the faces of the die on which a unit saves.",
    source="Spillover Fire",
)


def halved(save_modifier: int) -> int:
    """A save modifier at half strength, rounded towards zero."""
    return math.trunc(save_modifier / 2)


def zone_hits(
    play: Play,
    weapon: Row,
    unit: Row,
    zone: Zone,
    terrain: Terrain,
    hulk_size: int = 0,
    dice: int | None = None,
) -> int:
    """The roll to hit a unit in one part of a template. No part reaches a unit under water."""
    if zone == Zone.OUTSIDE or not can_reach(play, unit, terrain):
        return 0
    dice = dice or weapon.attack_dice
    needed = play.run(hit_number, weapon, unit, terrain, hulk_size)
    return play.run(roll_to_hit, needed, max(dice // 2, 1) if zone == Zone.SPILLOVER else dice)


def suffer_in_zone(
    play: Play,
    weapon: Row,
    unit: Row,
    hits: int,
    zone: Zone,
    in_cover: bool = False,
    to_disable: bool = False,
) -> Fate:
    """The saves against hits from one part of a template."""
    modifier = weapon.save_modifier
    if not hits:
        return Fate.UNHARMED
    if zone == Zone.STRIKE:
        return play.run(suffer_hits, unit, hits, modifier, weapon.damage_bonus, to_disable)
    if play.setting(SPILLOVER_SAVES) == "weapon_modifier":
        modifier = halved(modifier)
    elif unit.save:
        modifier = max(modifier - math.ceil((DIE + 1 - unit.save) / 2), -10)
    return play.run(suffer_hits, unit, hits, modifier, weapon.damage_bonus, sheltered=in_cover)


def worst(*fates: Fate) -> Fate:
    return max(fates, key=list(Fate).index)


@rule(
    source="Spillover Fire",
    topic="templates",
    example={"weapon": "Heavy Tacnuke", "target": "Guard Tactical", "terrain": "woods"},
    notes=[
        "The book says only that the target's saves are at half, which can be read in either of two ways."
    ],
)
def spillover(
    play: Play,
    weapon: Weapon,
    target: Target,
    terrain: Ground = Terrain.OPEN,
    hulk_size: HulkSize = 0,
    attack_dice: AttackDice = None,
) -> Fate:
    """Spillover attacks with half the dice, rounded down but at least one, and halves {spillover_saves: the
    weapon's save modifier | the faces on which the unit saves}. A unit with no save has one of
    {spillover_cover_save} if it is in cover.
    """
    play.require(weapon.template, f"the {weapon} is not a tacnuke.")
    hits = zone_hits(play, weapon, target, Zone.SPILLOVER, terrain, hulk_size, attack_dice)
    in_cover = hits > 0 and play.run(cover_modifier, target, terrain, hulk_size) < 0
    return suffer_in_zone(play, weapon, target, hits, Zone.SPILLOVER, in_cover)


def fate_in_zone(
    play: Play,
    weapon: Row,
    unit: Row,
    zone: Zone,
    terrain: Terrain,
    hulk_size: int = 0,
    dice: int | None = None,
    to_disable: bool = False,
) -> Fate:
    """What a template does to a unit that it was not aimed at, or has scattered onto."""
    if zone == Zone.SPILLOVER:
        return play.run(spillover, weapon, unit, terrain, hulk_size, dice)
    if zone == Zone.STRIKE and dice is None and can_reach(play, unit, terrain):
        return play.run(shoot, weapon, unit, terrain, hulk_size, to_disable=to_disable)
    hits = zone_hits(play, weapon, unit, zone, terrain, hulk_size, dice)
    return suffer_in_zone(play, weapon, unit, hits, zone, to_disable=to_disable)


@rule(
    source="Spillover Fire",
    topic="templates",
    example={"weapon": "Heavy Tacnuke", "target_inside": True},
    notes=["The saves are the base game's. A building has no cover."],
)
def building_spillover(
    play: Play,
    weapon: Weapon,
    building: Annotated[Terrain, Input("Building")] = Terrain.BUILDING,
    zone: UnderZone = Zone.SPILLOVER,
    target_inside: Annotated[bool, Input("The target is in or on it")] = False,
    attack_dice: AttackDice = None,
) -> bool:
    """A tacnuke attacks a building in full if its strike zone covers it, or its target is inside. Other
    spillover does nothing. On 2D6 a light building saves on {terrain_effects[light_building][structure_save]}
    or more, a building on {terrain_effects[building][structure_save]} and a bunker on
    {terrain_effects[bunker][structure_save]}.
    """
    play.require(weapon.template, f"the {weapon} is not a tacnuke.")
    save = play.cell(TERRAIN_EFFECTS, building, "structure_save")
    play.require(save, f"{describe(building)} is not a building.")
    if zone == Zone.OUTSIDE or (zone == Zone.SPILLOVER and not target_inside):
        return False
    hits = play.run(roll_to_hit, weapon.to_hit, attack_dice or weapon.attack_dice)
    needed = play.add("Needed to save", {"Save": save, "Weapon": -weapon.save_modifier})
    return play.repeat(
        lambda _: play.total(2, DIE, "The building saves") < needed,
        False,
        until=bool,
        limit=hits,
        label="Hit",
    )


def with_collapse(
    play: Play,
    fate: Fate,
    weapon: Row,
    unit: Row,
    zone: Zone,
    terrain: Terrain,
    level: Level,
    is_target: bool,
    dice: int | None = None,
) -> Fate:
    """A stand that outlives a template may still die with its building."""
    if fate is Fate.DESTROYED or not (is_infantry(unit) and is_building(play, terrain)):
        return fate
    falls = play.run(building_spillover, weapon, terrain, zone, is_target, dice)
    return Fate.DESTROYED if falls and not play.run(building_collapse, unit, level) else fate
