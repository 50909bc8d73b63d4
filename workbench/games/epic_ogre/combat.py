"""A shot, from the roll to hit through to a disabled vehicle's recovery."""

from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, Row, centimetres, rule, table
from workbench.games.epic_ogre.damage import Arc, Fate, StruckArc, ToDisable, suffer_hits
from workbench.games.epic_ogre.hulks import hulk_cover
from workbench.games.epic_ogre.terrain import TERRAIN_EFFECTS, Ground, Terrain
from workbench.games.epic_ogre.units import DIE, Range, Target, UnitType, Weapon
from workbench.games.epic_ogre.water import can_reach

POINT_BLANK = centimetres(0)
HulkSize = Annotated[int, Input("Behind a hulk of Size", 0, 9, help="0 if there is no hulk.")]
SnapFire = Annotated[bool, Input("Snap fire", group="More...")]
RoadBonus = Annotated[bool, Input("Target used the road bonus", group="More...")]
Firer = Annotated[UnitType | None, Input("Firer", group="More...", help="It matters only in water")]
FirerTerrain = Annotated[Ground, Input("Firer's terrain", group="More...")]

HARD_SHOTS = table(
    "hard_shots",
    "For a shot that needs more than 6: the second roll, made after a 6.",
    source="Shooting",
    provenance=BASE_GAME,
)
HIT_MODIFIERS = table(
    "hit_modifiers", "Modifiers to hit, other than cover.", source="Shooting", provenance=BASE_GAME
)


@rule(
    source="Shooting",
    provenance=BASE_GAME,
    example={"needed": 7},
    notes=["A shot that needs more than the table lists cannot hit."],
)
def roll_to_hit(
    play: Play,
    needed: Annotated[int, Input("Needed to hit", -5, 20, usual=(2, 9))],
    attack_dice: Annotated[int, Input("Attack dice", 0, 60, usual=(1, 8))] = 1,
) -> int:
    """Each attack die hits on its number or more, and a 1 always misses. A shot that needs 7, 8 or 9 takes a
    6, and then a second roll of {hard_shots[7][second_roll]}, {hard_shots[8][second_roll]} or
    {hard_shots[9][second_roll]} or more.
    """
    if needed <= DIE:
        return play.hits(attack_dice, DIE, max(needed, 2), "To hit")
    if needed not in play.table(HARD_SHOTS):
        play.note(f"A shot that needs {needed} cannot hit.")
        return 0
    sixes = play.hits(attack_dice, DIE, DIE, "To hit")
    return sixes and play.hits(sixes, DIE, play.cell(HARD_SHOTS, needed, "second_roll"), "Second roll")


@rule(
    source="Terrain",
    provenance=BASE_GAME,
    example={"target": "Rhino", "terrain": "woods", "hulk_size": 5},
    notes=[
        "A hulk gives cover too. We take the better of terrain and hulk, and do not add them.",
        "The target is taken to be alone behind any hulk.",
    ],
)
def cover_modifier(
    play: Play, target: Target, terrain: Ground = Terrain.OPEN, hulk_size: HulkSize = 0
) -> int:
    """Cover modifies the roll to hit: woods {terrain_effects[woods][to_hit]:+}, marsh
    {terrain_effects[marsh][to_hit]:+}, rubble {terrain_effects[rubble][to_hit]:+}, a light building
    {terrain_effects[light_building][to_hit]:+}, a trench {terrain_effects[trench][to_hit]:+}, a building
    {terrain_effects[building][to_hit]:+} and a bunker {terrain_effects[bunker][to_hit]:+}.
    """
    ground: int = play.cell(TERRAIN_EFFECTS, terrain, "to_hit")
    return min(ground, play.run(hulk_cover, hulk_size, (target.size,)).to_hit) if hulk_size else ground


@rule(source="Shooting", provenance=BASE_GAME, example={"weapon": "Lascannon", "target": "Rhino"})
def hit_number(
    play: Play,
    weapon: Weapon,
    target: Target,
    terrain: Ground = Terrain.OPEN,
    hulk_size: HulkSize = 0,
    snap_fire: SnapFire = False,
    road_bonus: RoadBonus = False,
) -> int:
    """Each attack die needs the weapon's number, after cover. The roll is at
    {hit_modifiers[snap_fire][to_hit]:+} for snap fire, and {hit_modifiers[road_bonus][to_hit]:+} if the
    target used the road bonus.
    """
    require_attack_dice(play, weapon)
    terms = {
        str(weapon): weapon.to_hit,
        "Cover": -play.run(cover_modifier, target, terrain, hulk_size),
        "Snap fire": -play.cell(HIT_MODIFIERS, "snap_fire", "to_hit") if snap_fire else 0,
        "Road bonus": -play.cell(HIT_MODIFIERS, "road_bonus", "to_hit") if road_bonus else 0,
    }
    return int(play.add("Needed to hit", terms))


def require_attack_dice(play: Play, weapon: Row) -> None:
    play.require(weapon.attack_dice, f"the {weapon} has no attack dice; it fires as a barrage.")


@rule(
    source="Shooting",
    provenance=BASE_GAME,
    example={"weapon": "Land Raider Lascannon", "target": "Leman Russ"},
    notes=["For a tacnuke this leaves out the template and scatter, which have a rule of their own."],
)
def shoot(
    play: Play,
    weapon: Weapon,
    target: Target,
    terrain: Ground = Terrain.OPEN,
    hulk_size: HulkSize = 0,
    arc: StruckArc = Arc.FRONT,
    to_disable: ToDisable = False,
    snap_fire: SnapFire = False,
    road_bonus: RoadBonus = False,
    distance: Annotated[Range, Input(group="More...")] = POINT_BLANK,
    firer: Firer = None,
    firer_terrain: FirerTerrain = Terrain.OPEN,
) -> Fate:
    """Fire one weapon: roll to hit, save against each hit, and see whether a vehicle is only disabled."""
    play.require(distance <= centimetres(weapon.range), f"the {weapon} reaches only {weapon.range} cm.")
    play.require(can_reach(play, target, terrain, "direct", firer, firer_terrain))
    needed = play.run(hit_number, weapon, target, terrain, hulk_size, snap_fire, road_bonus)
    hits = play.run(roll_to_hit, needed, weapon.attack_dice)
    return play.run(suffer_hits, target, hits, weapon.save_modifier, weapon.damage_bonus, to_disable, arc)
