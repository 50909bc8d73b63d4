"""One attack by any kind of weapon: a gun, a tacnuke or a barrage."""

from fractions import Fraction
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Length, Play, Row, centimetres, rule
from workbench.games.epic_ogre.barrages import barrage
from workbench.games.epic_ogre.combat import Firer, FirerTerrain, HulkSize, shoot
from workbench.games.epic_ogre.damage import Arc, Fate, StruckArc
from workbench.games.epic_ogre.tacnukes import tacnuke_attack
from workbench.games.epic_ogre.templates import ranging_fire
from workbench.games.epic_ogre.terrain import Ground, Terrain
from workbench.games.epic_ogre.units import Range, Target, Weapon
from workbench.games.epic_ogre.water import can_reach

_CLOSE_RANGE = centimetres(25)
KnownRange = Annotated[Range | None, Input("Range", help="A close shot, if not given")]


def range_of_shot(play: Play, weapon: Row, target: Row, distance: Length | None) -> Length:
    """Refuse a shot that cannot come near. A tacnuke that falls a little short may still catch its target."""
    reach = centimetres(weapon.range)
    if distance is None:
        return min(_CLOSE_RANGE, reach)
    if distance > reach and weapon.template:
        reach += play.run(ranging_fire, weapon, distance).radius + centimetres(
            Fraction(target.base_depth, 20)
        )
    play.require(distance <= reach, f"the {weapon} reaches only {weapon.range} cm.")
    return distance


@rule(
    source="Shooting; Barrages; Tacnukes",
    provenance=BASE_GAME,
    topic="combat",
    example={"weapon": "Medium Tacnuke", "target": "Leman Russ"},
    notes=["A barrage is one gun's, fired directly. A template strikes no particular arc."],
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
) -> Fate:
    """What any weapon does to the unit that it is aimed at, by whichever rule suits it."""
    distance = range_of_shot(play, weapon, target, distance)
    if weapon.template:
        shot = weapon, target, terrain, distance
        return play.run(tacnuke_attack, *shot, (), hulk_size, firer, firer_terrain).target
    if weapon.attack_dice:
        where = {"firer": firer, "firer_terrain": firer_terrain}
        return play.run(shoot, weapon, target, terrain, hulk_size, arc, distance=distance, **where)
    play.require(can_reach(play, target, terrain, "artillery", firer, firer_terrain))
    return play.run(barrage, weapon, target, 1, terrain, hulk_size)
