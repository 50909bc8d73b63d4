"""A fire in a building, or in a terrace, followed from turn to turn."""

from dataclasses import dataclass
from typing import Annotated, Literal

from workbench.engine import Input, Play, rule, setting
from workbench.games.battlefront.buildings import Structure
from workbench.games.battlefront.fire import (
    SECTION,
    Blaze,
    Firefighting,
    Fuel,
    LitBy,
    Sky,
    Weather,
    fire_roll,
)
from workbench.games.battlefront.rubble import BUILDING_STRENGTHS, Built, Material, Shape

FIRE_TOP_BAND = setting(
    "fire_top_band",
    ["only_spreads", "also_rubble"],
    "Whether a fire that spreads from a building also wrecks one of its aim points.",
    source=SECTION,
)
# The number of sectors that have caught, and the ages of the fires still alight.
_Terrace = tuple[int, tuple[int, ...]]
_FUELS = {Material.STONE: Fuel.STONE_BUILDING, Material.WOOD: Fuel.WOODEN_BUILDING}


@dataclass(frozen=True)
class BuildingFire:
    fate: Literal["burning", "out", "collapsed"]
    spread: bool

    def __str__(self) -> str:
        fate = {"burning": "still burning", "out": "put out or burnt out", "collapsed": "collapsed"}[
            self.fate
        ]
        return fate + (", after spreading" if self.spread else "")


@rule(
    source="9. Fire; 12. Destroying BUS and Rubble",
    topic="fire",
    example={"material": "wood", "turns": 12},
    notes=[
        "This follows one level of the building, and stops when it falls.",
        "The weapon that lit it counts {fire_weapon_factor: for nothing more | in every roll}.",
    ],
)
def burning_building(
    play: Play,
    material: Built,
    turns: Annotated[int, Input("Turns", 1, 100, usual=(1, 24))] = 12,
    structure: Shape = Structure.BLOCK,
    weather: Sky = Weather.NORMAL,
    firefighting: Firefighting = False,
    factor: LitBy = 0,
) -> BuildingFire:
    """A burning building rolls each turn until the fire goes out or it falls. A roll of
    {blaze_results[collapsing][at_least]} or more wrecks an aim point, {fire_top_band: unless | even if} the
    fire spreads, on {blaze_results[spreads][at_least]}. A stone block falls with
    {building_strengths[stone][block]} wrecked, and a wooden one with {building_strengths[wood][block]}.
    """
    needed = play.cell(BUILDING_STRENGTHS, material, structure)

    def burn(state: tuple[int, int, BuildingFire]) -> tuple[int, int, BuildingFire]:
        age, wrecked, so_far = state
        blaze = play.run(fire_roll, _FUELS[material], weather, firefighting, age, factor=factor)
        spreads = blaze is Blaze.SPREADS
        wrecked += blaze is Blaze.COLLAPSING or (spreads and play.setting(FIRE_TOP_BAND) == "also_rubble")
        spread = so_far.spread or spreads
        if blaze is Blaze.OUT or wrecked >= needed:
            return 0, 0, BuildingFire("out" if blaze is Blaze.OUT else "collapsed", spread)
        return age + 1, wrecked, BuildingFire("burning", spread)

    start = 0, 0, BuildingFire("burning", False)
    return play.repeat(burn, start, until=lambda state: state[2].fate != "burning", limit=turns)[2]


@rule(
    source=SECTION,
    topic="fire",
    example={"material": "wood", "houses": 4, "turns": 6},
    notes=[
        "A new fire first rolls in the next turn. Rubble burns on, and nothing catches twice.",
        "The weapon that lit it counts {fire_weapon_factor: for nothing more | in every sector's rolls}.",
    ],
)
def fire_in_terrace(
    play: Play,
    material: Built,
    houses: Annotated[int, Input("Sectors in the terrace", 2, 8, usual=(2, 4))] = 4,
    turns: Annotated[int, Input("Turns", 1, 30, usual=(1, 10))] = 6,
    weather: Sky = Weather.NORMAL,
    firefighting: Annotated[Firefighting, Input("Troops fight every fire")] = False,
    factor: LitBy = 0,
) -> int:
    """In a terrace, each sector that is alight rolls each turn, and lights the next on
    {blaze_results[spreads][at_least]} or more. The answer is how many have caught, with the first.
    """

    def check(state: _Terrace, age: int) -> _Terrace:
        caught, ages = state
        blaze = play.run(fire_roll, _FUELS[material], weather, firefighting, age, factor=factor)
        new = (0,) if blaze is Blaze.SPREADS and caught < houses else ()
        old = () if blaze is Blaze.OUT else (age + 1,)
        return caught + len(new), tuple(sorted(ages + old + new))

    def turn(state: _Terrace) -> _Terrace:
        after: _Terrace = (state[0], ())
        for age in state[1]:
            after = check(after, age)
        return after

    start: _Terrace = (1, (0,))
    return play.repeat(turn, start, until=lambda state: state[0] == houses or not state[1], limit=turns)[0]
