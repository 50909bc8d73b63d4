"""Whether to pool barrage points, and who wins when two units shoot it out."""

import math
from typing import Annotated, NamedTuple

from workbench.board.duels import (
    BLUE_SIDE,
    RED_SIDE,
    Fighter,
    FiresFirst,
    Opener,
    Victor,
    fight,
    groupings,
)
from workbench.engine import BASE_GAME, Input, Length, Play, RankedSheet, Row, centimetres, rule
from workbench.engine.wording import Chance, counted, percent
from workbench.games.epic_ogre.barrages import barrage
from workbench.games.epic_ogre.combat import shoot
from workbench.games.epic_ogre.damage import Fate, disabled_recovery
from workbench.games.epic_ogre.terrain import Ground, Terrain
from workbench.games.epic_ogre.units import Range, Target, UnitType, Weapon, has_hit_template, weapons_of

CLOSE_RANGE = centimetres(25)


class Plan(NamedTuple):
    way: str
    destroyed_chance: Chance
    harmed_chance: Chance

    def __str__(self) -> str:
        return f"{self.way}: destroyed {percent(self.destroyed_chance)}"


@rule(
    source="Barrages",
    provenance=BASE_GAME,
    topic="templates",
    example={"weapon": "Whirlwind Launcher", "target": "Rhino", "guns": 4},
    notes=["Each group fires as a battery of its own, with the target wholly under its template."],
)
def attack_plans(
    play: Play,
    weapon: Weapon,
    target: Target,
    guns: Annotated[int, Input("Guns", 1, 20, usual=(1, 8))],
    terrain: Ground = Terrain.OPEN,
) -> RankedSheet[Plan]:
    """Every way to pool some guns' barrage points on one target, the likeliest to destroy it first.

    Only barrages combine. Any other attack die hits by itself.
    """

    def plan(batteries: tuple[tuple[Row, ...], ...]) -> Plan:
        odds = [play.odds(barrage, weapon, target, len(each), terrain) for each in batteries]
        return Plan(
            ", then ".join(counted(len(each), "gun") for each in batteries),
            1 - math.prod(1 - each[Fate.DESTROYED] for each in odds),
            1 - math.prod(each[Fate.UNHARMED] for each in odds),
        )

    plans = map(plan, groupings([weapon] * guns))
    return RankedSheet(sorted(plans, key=lambda each: (-each.destroyed_chance, -each.harmed_chance)))


def _fighter(play: Play, unit: Row, enemy: Row, cover: Terrain, distance: Length) -> Fighter[int]:
    """A unit's state is the number of turns that it must still miss."""
    play.require(not has_hit_template(unit), f"damage to a {unit} is settled on its own hit template.")
    weapons = [
        each for each in weapons_of(play, unit) if each.attack_dice and distance <= centimetres(each.range)
    ]
    is_a_threat = any(play.odds(shoot, each, enemy, cover)[Fate.UNHARMED] < 1 for each in weapons)

    def turn(own: int, foe: int) -> tuple[int, int | None]:
        if own:
            return own - 1, foe
        fates = [play.run(shoot, each, enemy, cover) for each in weapons]
        if Fate.DESTROYED in fates:
            return own, None
        return own, play.run(disabled_recovery) if Fate.DISABLED in fates and not foe else foe

    return Fighter(0, turn, lambda own, foe: is_a_threat)


@rule(
    source="Shooting",
    provenance=BASE_GAME,
    topic="combat",
    example={"blue": "Land Raider", "red": "Leman Russ"},
    notes=[
        "Neither unit moves, and hits strike the front. Barrages and tacnukes' scatter are left out.",
        "A disabled vehicle misses one shot for each roll that it needs to recover.",
    ],
)
def duel(
    play: Play,
    blue: Annotated[UnitType, BLUE_SIDE],
    red: Annotated[UnitType, RED_SIDE],
    first: FiresFirst = Opener.BLUE,
    distance: Range = CLOSE_RANGE,
    blue_terrain: Annotated[Ground, BLUE_SIDE] = Terrain.OPEN,
    red_terrain: Annotated[Ground, RED_SIDE] = Terrain.OPEN,
) -> Victor:
    """Two units take turns to fire every weapon that is in range, until one is destroyed."""
    return fight(
        play,
        _fighter(play, blue, red, red_terrain, distance),
        _fighter(play, red, blue, blue_terrain, distance),
        first,
    )
