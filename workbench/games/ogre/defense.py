"""What terrain and fieldworks make of a target's defense."""

from fractions import Fraction
from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, Row, rule
from workbench.games.ogre.entrenchments import Entrenched, entrenched_defense
from workbench.games.ogre.revetments import (
    ENTRENCH_IN_REVETMENT,
    REVETMENT_SIZES,
    revetment_capacity,
    revetment_defense,
)
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import CounterSquads, UnitOrWeapon, is_infantry, is_weapon

Target = Annotated[UnitOrWeapon, Input("Target")]
InRevetment = Annotated[bool, Input("In a revetment")]


def check_occupiable(play: Play, terrain: Row) -> None:
    play.require(terrain.infantry_cost is not None, f"No unit can enter {terrain} terrain.")


@rule(
    source="Terrain Effects Table",
    provenance=BASE_GAME,
    topic="combat",
    example={"target": "Heavy Tank", "terrain": "town", "revetment": True},
    notes=[
        "A unit on a road or a bridge has the defense of its hex, even one that it could not enter otherwise."
    ],
)
def target_defense(
    play: Play,
    target: Target,
    terrain: Terrain = CLEAR,
    squads: CounterSquads = 1,
    entrenched: Entrenched = 0,
    revetment: InRevetment = False,
) -> int | Fraction:
    """Terrain multiplies the defense of infantry: by {terrain_effects[forest][infantry_defense]} in forest,
    {terrain_effects[swamp][infantry_defense]} in swamp, {terrain_effects[rubble][infantry_defense]} in rubble
    and {terrain_effects[town][infantry_defense]} in a town. A town multiplies any other defense by
    {terrain_effects[town][other_defense]}, to at least {terrain_effects[town][least_defense]}. A revetment
    then adds {revetment_protection}.

    Entrenchments have multipliers of their own.
    """
    check_occupiable(play, terrain)
    if is_infantry(target):
        if entrenched and revetment:
            play.require(play.setting(ENTRENCH_IN_REVETMENT), "A revetment cannot hold entrenchments.")
        defense = play.run(entrenched_defense, squads, entrenched, terrain, target)
    else:
        if entrenched or squads > 1:
            play.note("Squads and entrenchments count only for infantry.")
        squads = 1
        gain = max(target.defense * terrain.other_defense, terrain.least_defense) - target.defense
        defense = play.add("Defense", {str(target): target.defense, f"in {terrain}": gain})
    if not revetment:
        return defense
    if not is_weapon(target):
        check_fits_a_revetment(play, target, squads)
    return play.run(revetment_defense, defense, squads)


def check_fits_a_revetment(play: Play, unit: Row, count: int = 1) -> None:
    largest = max(play.table(REVETMENT_SIZES), key=lambda revetment: revetment.size)
    fits = play.run(revetment_capacity, largest, (unit,) * count)
    play.require(fits, f"No revetment holds the {unit}: the largest is size {largest.size}.")
