"""Minefields."""

from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, rule, setting
from workbench.games.epic_ogre.combat import roll_to_hit
from workbench.games.epic_ogre.damage import Fate, suffer_hits
from workbench.games.epic_ogre.units import Type, UnitType

MINE_TO_HIT = setting(
    "mine_to_hit", 4, "The roll on which a minefield hits.", source="Minefields", provenance=BASE_GAME, low=2
)
MINE_SAVE_MODIFIER = setting(
    "mine_save_modifier",
    -2,
    "A minefield's save modifier.",
    source="Minefields",
    provenance=BASE_GAME,
    low=-10,
    high=0,
)


@rule(
    source="Minefields",
    provenance=BASE_GAME,
    example={"unit": "Leman Russ"},
    notes=["We spare flyers, but not skimmers or GEVs."],
)
def minefield_attack(play: Play, unit: UnitType) -> Fate:
    """A minefield hits a unit that enters it on {mine_to_hit} or more, with a save modifier of
    {mine_save_modifier}.
    """
    if unit.type == Type.FLYER:
        return Fate.UNHARMED
    hits = play.run(roll_to_hit, play.setting(MINE_TO_HIT))
    return play.run(suffer_hits, unit, hits, play.setting(MINE_SAVE_MODIFIER))


@rule(
    source="Minefields",
    provenance=BASE_GAME,
    example={"unit": "Leman Russ", "fields": 2},
    notes=["We roll once for each minefield entered, however wide it is."],
)
def cross_minefields(
    play: Play, unit: UnitType, fields: Annotated[int, Input("Minefields entered", 0, 200, usual=(1, 6))] = 1
) -> Fate:
    """Cross one minefield after another. A unit stops only when disabled or destroyed."""

    def enter(so_far: Fate) -> Fate:
        fate = play.run(minefield_attack, unit)
        return so_far if fate == Fate.UNHARMED else fate

    stopped = (Fate.DISABLED, Fate.DESTROYED)
    return play.repeat(
        enter, Fate.UNHARMED, until=lambda fate: fate in stopped, limit=fields, label="Minefield"
    )
