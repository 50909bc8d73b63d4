"""What a tacnuke does to its target, and to those nearby."""

import math
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row, Sheet, centimetres, rule
from workbench.engine.wording import Chance, describe
from workbench.games.epic_ogre.combat import HulkSize, cover_modifier, hit_number, roll_to_hit, shoot
from workbench.games.epic_ogre.damage import Fate, suffer_hits
from workbench.games.epic_ogre.templates import (
    ZERO,
    Beyond,
    Drift,
    Right,
    Zone,
    ranging_fire,
    scatter,
    tacnuke_crater,
    tacnuke_template,
)
from workbench.games.epic_ogre.terrain import TERRAIN_EFFECTS, Ground, Terrain
from workbench.games.epic_ogre.units import DIE, Range, Target, UnitType, Weapon

_USUAL_RANGE = centimetres(25)
_EXAMPLE = {"weapon": "Medium Tacnuke", "target": "Leman Russ"}
UnderZone = Annotated[Zone, Input("Part of the template")]


class Neighbor(NamedTuple):
    """A unit of either side, placed from the target's center as the firer sees it."""

    unit: UnitType
    right: Right = ZERO
    beyond: Beyond = ZERO
    terrain: Ground = Terrain.OPEN

    def __str__(self) -> str:
        return f"{self.unit} ({Drift(self.right, self.beyond)})"


class Crater(StrEnum):
    NONE = auto()
    AT_TARGET = auto()
    ELSEWHERE = auto()


class Blast(NamedTuple):
    target: Fate
    neighbors: tuple[Fate, ...]
    scattered: bool
    crater: Crater

    def __str__(self) -> str:
        others = f"; others {', '.join(map(describe, self.neighbors))}" if self.neighbors else ""
        return f"{'scatters' if self.scattered else 'hits'}: target {describe(self.target)}{others}"


class Risk(NamedTuple):
    unit: str
    zone_if_on_target: Zone
    destroyed_chance: Chance
    disabled_chance: Chance
    location_hit_chance: Chance
    unharmed_chance: Chance


def halved(save_modifier: int) -> int:
    """A save modifier at half strength, rounded towards zero."""
    return math.trunc(save_modifier / 2)


def strength_in(zone: Zone, weapon: Row) -> tuple[int, int]:
    """A weapon's attack dice and save modifier in one part of its template."""
    if zone == Zone.SPILLOVER:
        return max(weapon.attack_dice // 2, 1), halved(weapon.save_modifier)
    return weapon.attack_dice if zone == Zone.STRIKE else 0, weapon.save_modifier


@rule(
    source="Spillover Fire",
    topic="templates",
    example={"weapon": "Heavy Tacnuke", "target": "Guard Tactical", "terrain": "woods"},
    notes=["The book halves the target's saves. We take that to mean the weapon's save modifier."],
)
def spillover(
    play: Play, weapon: Weapon, target: Target, terrain: Ground = Terrain.OPEN, hulk_size: HulkSize = 0
) -> Fate:
    """Attack with half the dice, at least one, and half the save modifier. Cover lends a save of 6."""
    play.require(weapon.template, f"the {weapon} is not a tacnuke.")
    attack_dice, save_modifier = strength_in(Zone.SPILLOVER, weapon)
    hits = play.run(roll_to_hit, play.run(hit_number, weapon, target, terrain, hulk_size), attack_dice)
    sheltered = hits > 0 and play.run(cover_modifier, target, terrain, hulk_size) < 0
    return play.run(suffer_hits, target, hits, save_modifier, weapon.damage_bonus, sheltered=sheltered)


@rule(
    source="Spillover Fire",
    topic="templates",
    example={"weapon": "Heavy Tacnuke", "target_inside": True},
    notes=["A building saves on 2D6, as in the base game, and has no cover."],
)
def building_spillover(
    play: Play,
    weapon: Weapon,
    building: Annotated[Terrain, Input("Building")] = Terrain.BUILDING,
    zone: UnderZone = Zone.SPILLOVER,
    target_inside: Annotated[bool, Input("The target is in or on it")] = False,
) -> bool:
    """Whether a tacnuke fells a building. Spillover cannot, but a shot at its occupants counts in full."""
    play.require(weapon.template, f"the {weapon} is not a tacnuke.")
    save = play.cell(TERRAIN_EFFECTS, building, "structure_save")
    play.require(save, f"{describe(building)} is not a building.")
    if zone == Zone.OUTSIDE or (zone == Zone.SPILLOVER and not target_inside):
        return False
    hits = play.run(roll_to_hit, weapon.to_hit, weapon.attack_dice)
    needed = play.add("Needed to save", {"Save": save, "Weapon": -weapon.save_modifier})
    return play.repeat(
        lambda _: play.total(2, DIE, "The building saves") < needed,
        False,
        until=bool,
        limit=hits,
        label="Hit",
    )


@rule(
    source="Using the Templates; Scatter; Craters",
    topic="templates",
    example=_EXAMPLE | {"neighbors": [{"unit": "Rhino", "right": 4}]},
    notes=[
        "The template scatters once, if every die misses. It then attacks all under it, the target too.",
        "Scatter is worked out over scatter_bearings directions: 12, unless changed.",
        "For a target out of range, see ranging_fire.",
    ],
)
def tacnuke_attack(
    play: Play,
    weapon: Weapon,
    target: Target,
    terrain: Ground = Terrain.OPEN,
    distance: Range = _USUAL_RANGE,
    neighbors: Annotated[tuple[Neighbor, ...], Input("Units nearby", 0, 4)] = (),
) -> Blast:
    """Fire a tacnuke centered on its target: strike zone, spillover, scatter on a miss, and the crater."""
    craters = play.run(tacnuke_crater, weapon)
    short_by = play.run(ranging_fire, weapon, distance).short_by
    play.require(not short_by, f"the target is {short_by} out of range.")
    hits = play.run(roll_to_hit, play.run(hit_number, weapon, target, terrain), weapon.attack_dice)
    hit = hits > 0
    units = neighbors if hit else (Neighbor(target, terrain=terrain), *neighbors)

    def land() -> tuple[Zone, ...]:
        at = Drift() if hit else play.run(scatter, weapon, distance)
        return tuple(
            play.run(tacnuke_template, weapon, each.unit, each.right - at.right, each.beyond - at.beyond)
            for each in units
        )

    def attack(each: Neighbor, zone: Zone) -> Fate:
        if zone == Zone.STRIKE:
            return play.run(shoot, weapon, each.unit, each.terrain)
        return (
            play.run(spillover, weapon, each.unit, each.terrain) if zone == Zone.SPILLOVER else Fate.UNHARMED
        )

    struck = [play.run(suffer_hits, target, hits, weapon.save_modifier, weapon.damage_bonus)] if hit else []
    fates = [*struck, *map(attack, units, play.merge(land))]
    crater = Crater.NONE if not craters else Crater.AT_TARGET if hit else Crater.ELSEWHERE
    return Blast(fates[0], tuple(fates[1:]), not hit, crater)


@rule(
    source="Friendly Fire Isn't",
    topic="templates",
    example=_EXAMPLE | {"friend": {"unit": "Guard Tactical", "beyond": -5}},
)
def friendly_spillover(
    play: Play,
    weapon: Weapon,
    target: Target,
    friend: Annotated[Neighbor, Input("Friendly unit")],
    terrain: Annotated[Ground, Input("Target's terrain")] = Terrain.OPEN,
    distance: Range = _USUAL_RANGE,
) -> Fate:
    """What a tacnuke does to a friend near its target, scatter included. Friends get no favors."""
    return play.run(tacnuke_attack, weapon, target, terrain, distance, (friend,)).neighbors[0]


@rule(
    source="Using the Templates; Spillover Fire; Scatter",
    topic="templates",
    example=_EXAMPLE
    | {"neighbors": [{"unit": "Rhino", "right": 2}, {"unit": "Guard Tactical", "beyond": -5}]},
)
def tacnuke_risks(
    play: Play,
    weapon: Weapon,
    target: Target,
    neighbors: Annotated[tuple[Neighbor, ...], Input("Units nearby", 0, 30)] = (),
    terrain: Annotated[Ground, Input("Target's terrain")] = Terrain.OPEN,
    distance: Range = _USUAL_RANGE,
) -> Sheet[Risk]:
    """Each unit's prospects under one tacnuke, over every way that it may hit or scatter."""
    worst_first = list(reversed(Fate))
    fates = play.odds(tacnuke_attack, weapon, target, terrain, distance).marginal("target")
    risks = [Risk(f"{target} (target)", Zone.STRIKE, *(fates.get(fate, 0) for fate in worst_first))]
    for each in neighbors:
        fates = play.odds(friendly_spillover, weapon, target, each, terrain, distance)
        zone = play.run(tacnuke_template, weapon, each.unit, each.right, each.beyond)
        risks.append(Risk(str(each), zone, *(fates.get(fate, 0) for fate in worst_first)))
    return Sheet(risks)
