"""Sappers' attacks on buildings."""

from fractions import Fraction
from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, Worked, rule, setting, table
from workbench.games.ogre.crews import Squads
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import OGRE_WEAPONS, UNIT_STATS

STRUCTURE_MULTIPLIERS = table(
    "structure_multipliers",
    "What multiplies Sappers' attack strength against a structure, and their companions' usual damage.",
    source="11.04.5",
    topic="combat",
)
SHELTER_IN_OVERRUN = setting(
    "building_shelter_in_overrun",
    True,
    "Whether a town or forest halves the damage of an overrun on a building, as it does that of fire.",
    source="11.04.5",
    provenance=STAND_IN,
)


@rule(
    source="11.04.5",
    topic="combat",
    example={"squads": 2, "companion_damage": 8},
    notes=[
        "AP guns do nothing to a building.",
        "The base game halves damage to a building in a town or forest. We {building_shelter_in_overrun: "
        "apply | do not apply} that to overruns.",
    ],
    worked=[
        Worked("One squad at range", {"squads": 1}, gives=4),
        Worked("One squad in an overrun", {"squads": 1, "overrun": True}, gives=16),
    ],
)
def structure_damage(
    play: Play,
    squads: Squads = 0,
    secondaries: Annotated[int, Input("Vulcan secondary batteries", 0, 20, usual=(0, 2))] = 0,
    overrun: Annotated[bool, Input("In an overrun")] = False,
    terrain: Annotated[Terrain, Input("Building's terrain")] = CLEAR,
    companion_damage: Annotated[
        int,
        Input(
            "Companions' usual damage",
            0,
            usual=(0, 40),
            help="What the rest of the stack would do to it alone",
        ),
    ] = 0,
) -> int | Fraction:
    """Engineers or a Vulcan take {structure_multipliers[ranged][sappers]} times their strength in structure
    points from a building, or {structure_multipliers[overrun][sappers]} times in an overrun. Other units in
    their stack do {structure_multipliers[ranged][companions]} times their usual damage, or
    {structure_multipliers[overrun][companions]} times in an overrun.
    """
    play.require(squads or secondaries, "This needs engineers, or a Vulcan's secondary battery.")
    times = play.row(STRUCTURE_MULTIPLIERS, "overrun" if overrun else "ranged")
    guns = {
        "Squads": squads * play.table(UNIT_STATS)["Combat Engineers"].attack,
        "Secondaries": secondaries * play.table(OGRE_WEAPONS)["Secondary Battery"].attack,
    }
    own = play.add("Strength", guns) * times.sappers
    sheltered = terrain.shelters_buildings and (not overrun or play.setting(SHELTER_IN_OVERRUN))
    terms = {
        f"Sappers (×{times.sappers})": own,
        f"Sheltered by {terrain}": -Fraction(own, 2) if sheltered else 0,
        f"Companions (×{times.companions})": companion_damage * times.companions,
    }
    damage = Fraction(play.add("Damage", terms))
    return int(damage) if damage.denominator == 1 else damage
