"""One attack by any kind of weapon: a gun, a tacnuke or a barrage."""

from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, Input, Length, Play, Row, centimetres, rule
from workbench.engine.wording import counted, describe
from workbench.games.epic_ogre.barrages import barrage
from workbench.games.epic_ogre.buildings import InBuildingOn, Level, OnLevel, Stand
from workbench.games.epic_ogre.combat import Firer, FirerTerrain, HulkSize, shoot
from workbench.games.epic_ogre.damage import Arc, Fate, StruckArc, ToDisable, disabled_recovery
from workbench.games.epic_ogre.tacnukes import tacnuke_attack
from workbench.games.epic_ogre.templates import ranging_fire
from workbench.games.epic_ogre.terrain import Ground, Terrain, is_building
from workbench.games.epic_ogre.units import Range, Target, Weapon, is_infantry
from workbench.games.epic_ogre.water import can_reach

_CLOSE_RANGE = centimetres(25)
KnownRange = Annotated[Range | None, Input("Range", help="A close shot, if not given")]


def range_of_shot(play: Play, weapon: Row, target: Row, distance: Length | None) -> Length:
    """Refuse a shot that cannot come near. A template that falls just short may still catch its target."""
    reach = centimetres(weapon.range)
    if distance is None:
        return min(_CLOSE_RANGE, reach)
    if distance > reach and (weapon.template or weapon.barrage_points):
        # A tacnuke need only touch the base, but a barrage must reach its middle.
        margin = Fraction(target.base_depth, 20) if weapon.template else 0
        reach += play.run(ranging_fire, weapon, distance).radius + centimetres(margin)
    play.require(distance <= reach, f"the {weapon} reaches only {weapon.range} cm.")
    return distance


@rule(
    source="Shooting; Barrages",
    provenance=BASE_GAME,
    topic="combat",
    example={"weapon": "Medium Tacnuke", "target": "Leman Russ"},
    notes=[
        "A barrage is one gun's, fired directly. A template strikes no particular arc.",
        "A barrage that falls short still attacks a target whose middle is under it.",
    ],
)
def fire_weapon(
    play: Play,
    weapon: Weapon,
    target: Target,
    terrain: Ground = Terrain.OPEN,
    distance: KnownRange = None,
    hulk_size: HulkSize = 0,
    arc: StruckArc = Arc.FRONT,
    firer: Firer = None,
    firer_terrain: FirerTerrain = Terrain.OPEN,
    to_disable: ToDisable = False,
    level: InBuildingOn = Level.GROUND,
) -> Fate:
    """What any weapon does to the unit that it is aimed at, by whichever rule suits it."""
    distance = range_of_shot(play, weapon, target, distance)
    if weapon.template:
        shot = weapon, target, terrain, distance
        return play.run(tacnuke_attack, *shot, (), hulk_size, firer, firer_terrain, to_disable, level).target
    if weapon.attack_dice:
        aim = terrain, hulk_size, arc, to_disable
        return play.run(
            shoot, weapon, target, *aim, distance=distance, firer=firer, firer_terrain=firer_terrain
        )
    play.require(can_reach(play, target, terrain, "artillery", firer, firer_terrain))
    return play.run(barrage, weapon, target, 1, terrain, hulk_size, to_disable=to_disable)


class Aftermath(NamedTuple):
    """`turns_out` counts the whole turns that a disabled vehicle misses."""

    fate: Fate
    turns_out: int = 0

    def __str__(self) -> str:
        if self.turns_out:
            return f"disabled for {counted(self.turns_out, 'turn')}"
        return self.fate.replace("_", " ")


@rule(
    source="Disabling Vehicles; Recovering From Being Disabled",
    topic="combat",
    example={"weapon": "Land Raider Lascannon", "target": "Leman Russ", "to_disable": True},
)
def shot_aftermath(
    play: Play,
    weapon: Weapon,
    target: Target,
    terrain: Ground = Terrain.OPEN,
    arc: StruckArc = Arc.FRONT,
    to_disable: ToDisable = False,
    hulk_size: HulkSize = 0,
) -> Aftermath:
    """Follow a shot to its end: if it disables the target, for how many turns?"""
    fate = play.run(fire_weapon, weapon, target, terrain, None, hulk_size, arc, to_disable=to_disable)
    return Aftermath(fate, play.run(disabled_recovery) if fate == Fate.DISABLED else 0)


@rule(
    source="Infantry in Buildings; Spillover Fire",
    topic="buildings",
    example={"weapon": "Heavy Tacnuke", "unit": "Terminator"},
    notes=["The building is attacked whenever either circle of the template reaches the stand."],
)
def tacnuke_on_occupants(
    play: Play,
    weapon: Weapon,
    unit: Stand,
    building: Annotated[Terrain, Input("Building")] = Terrain.BUILDING,
    level: OnLevel = Level.GROUND,
    distance: KnownRange = None,
) -> Fate:
    """A tacnuke aimed at a stand strikes its building in full too, and the stand may die in the collapse."""
    play.require(weapon.template, f"the {weapon} is not a tacnuke.")
    play.require(is_building(play, building), f"{describe(building)} is not a building.")
    play.require(is_infantry(unit), f"only infantry occupies buildings, and {unit} is not.")
    return play.run(fire_weapon, weapon, unit, building, distance, level=level)
