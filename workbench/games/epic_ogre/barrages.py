"""Artillery barrages."""

from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, rule, table
from workbench.games.epic_ogre.combat import HulkSize, cover_modifier, roll_to_hit
from workbench.games.epic_ogre.damage import Fate, ToDisable, suffer_hits
from workbench.games.epic_ogre.terrain import Ground, Terrain
from workbench.games.epic_ogre.units import Target, Weapon
from workbench.games.epic_ogre.water import SUBMERGED_PENALTY, is_submerged, underwater

HALF_COVERED = 50
Guns = Annotated[int, Input("Guns in the battery", 1, 30, usual=(1, 6))]
Submerged = Annotated[bool, Input("Submerged", help="One that can submerge always does, in water.")]

BARRAGE_TABLE = table(
    "barrage_table",
    "The roll to hit, for so many barrage points or more.",
    source="Barrages",
    provenance=BASE_GAME,
    topic="templates",
)


@rule(
    source="Barrages",
    provenance=BASE_GAME,
    topic="templates",
    example={"weapon": "Basilisk Gun", "target": "Rhino", "guns": 3},
)
def barrage_hits(
    play: Play,
    weapon: Weapon,
    target: Target,
    guns: Guns = 1,
    terrain: Ground = Terrain.OPEN,
    hulk_size: HulkSize = 0,
    submerged: Submerged = False,
) -> int:
    """A barrage hits each model under it on {barrage_table[1][to_hit]}+ with 1 or 2 points,
    {barrage_table[3][to_hit]}+ with 3 or 4, {barrage_table[5][to_hit]}+ with 5 or 6,
    {barrage_table[7][to_hit]}+ with 7 or 8, and {barrage_table[9][to_hit]}+ with more. Cover makes it harder,
    and a submerged model adds {submerged_penalty} to the roll needed.
    """
    play.require(weapon.barrage_points, f"the {weapon} fires no barrage.")
    play.require(not submerged or target.submerges, f"{target} cannot submerge.")
    submerged = submerged or is_submerged(target, terrain)
    if submerged and not play.run(underwater, None, target, "artillery"):
        return 0
    terms = {
        "Barrage": play.row_from(BARRAGE_TABLE, guns * weapon.barrage_points).to_hit,
        "Cover": -play.run(cover_modifier, target, terrain, hulk_size),
        "Submerged": play.setting(SUBMERGED_PENALTY) if submerged else 0,
    }
    return play.run(roll_to_hit, play.add("Needed to hit", terms))


@rule(
    source="Barrages",
    provenance=BASE_GAME,
    topic="templates",
    example={"weapon": "Basilisk Gun", "target": "Rhino", "guns": 3},
    notes=["We apply cover to a barrage as to any other fire."],
)
def barrage(
    play: Play,
    weapon: Weapon,
    target: Target,
    guns: Guns = 1,
    terrain: Ground = Terrain.OPEN,
    hulk_size: HulkSize = 0,
    covered: Annotated[int, Input("Percent under the template", 0, 100, step=10)] = 100,
    submerged: Submerged = False,
    to_disable: ToDisable = False,
) -> Fate:
    """A battery pools its points, and rolls once for each model at least half under its template, which is
    {barrage_diameter} wide.
    """
    play.require(weapon.barrage_points, f"the {weapon} fires no barrage.")
    play.require(not submerged or target.submerges, f"{target} cannot submerge.")
    if covered < HALF_COVERED:
        play.note("Less than half of the model is under the template.")
        return Fate.UNHARMED
    hits = play.run(barrage_hits, weapon, target, guns, terrain, hulk_size, submerged)
    return play.run(suffer_hits, target, hits, weapon.save_modifier, weapon.damage_bonus, to_disable)
