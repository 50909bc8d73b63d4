"""Fires: how they start, spread and die."""

from enum import StrEnum
from typing import Annotated, Literal, NamedTuple

from workbench.engine import STAND_IN, Input, Play, rule, setting, table
from workbench.games.battlefront.units import DIE, Kind, State

SECTION = "9. Fire"


class Fuel(StrEnum):
    """An orchard also stands for cleared woods, and thicket for brush and woods with underbrush."""

    WATER = "water"
    OPEN = "open"
    ORCHARD = "orchard"
    THICKET = "thicket"
    TALL_CROPS = "tall_crops"
    STONE_BUILDING = "stone_building"
    WOODEN_BUILDING = "wooden_building"


class Weather(StrEnum):
    HOT_AND_DRY = "hot_and_dry"
    NORMAL = "normal"
    DAMP = "damp"
    RAINING = "raining"


class Blaze(StrEnum):
    """A collapsing fire burns on, and wrecks an aim point if it is in a building."""

    OUT = "out"
    BURNS = "burns"
    COLLAPSING = "collapsing"
    SPREADS = "spreads"


Ground = Annotated[
    Fuel, Input("Terrain", help="Orchard covers cleared woods; thicket covers brush and woods.")
]
Sky = Annotated[Weather, Input("Weather")]
Firefighting = Annotated[bool, Input("Troops fight the fire")]
Age = Annotated[int, Input("Turns that it has burnt", 0, 200, usual=(0, 16))]
LitBy = Annotated[int, Input("Factor of the weapon that lit it", -10, 20, usual=(-1, 4))]
Attacks = Annotated[int, Input("Attacks", 0, 50, usual=(0, 4))]
Offset = Annotated[float, Input("Inches", -100, 100, usual=(-4, 4), step=0.25)]

FIRE_MODIFIERS = table(
    "fire_modifiers",
    "What terrain, weather, flame, firefighting and age add to the roll for a fire.",
    source=SECTION,
    notes=("Our copy of the text lacks five minus signs, which we have restored.",),
)
BLAZE_RESULTS = table(
    "blaze_results", "The least modified roll for each thing that a fire does.", source=SECTION
)
BLOCKED_FIRE = setting(
    "blocked_fire",
    ["stops", "turns_aside"],
    "What a spreading fire does if a road, water or bare ground lies downwind. The text does not say.",
    source=SECTION,
    provenance=STAND_IN,
)
FIRE_WEAPON_FACTOR = setting(
    "fire_weapon_factor",
    ["ignition_only", "every_turn"],
    "Whether the factor of the weapon that starts a fire also counts in the fire's later rolls.",
    source=SECTION,
)
FIRE_AGE_TURNS = setting(
    "fire_age_turns",
    4,
    "The turns that a fire burns for each step of its age modifier.",
    source=SECTION,
    low=1,
)
FIRE_AGE = setting(
    "fire_age",
    ["completed", "started"],
    "Whether a fire's age counts only the completed blocks of turns, or a started one too.",
    source=SECTION,
)


class Patch(NamedTuple):
    """An aim point or a piece of ground that adjoins a fire, measured from that fire in inches."""

    downwind: Annotated[Offset, Input("Inches downwind")] = 0
    across: Annotated[Offset, Input("Inches across the wind")] = 0
    terrain: Ground = Fuel.STONE_BUILDING
    burning: Annotated[bool, Input("Already burning")] = False
    cut_off: Annotated[bool, Input("Beyond a road or water")] = False


def _roll(play: Play, circumstances: dict[str, int], factor: int = 0) -> Blaze:
    """`circumstances` gives rows of the modifiers, and how many times each counts."""
    modifiers = play.table(FIRE_MODIFIERS)
    terms = {
        name.replace("_", " ").capitalize(): modifiers.cell(name, "modifier") * times
        for name, times in circumstances.items()
    }
    score = play.add("Score", {"Die": play.d(DIE, "Fire"), **terms, "Weapon": factor})
    return Blaze(play.row_from(BLAZE_RESULTS, score, "at_least").name)


@rule(
    source=SECTION,
    example={"small_templates": 1, "large_templates": 2},
    notes=["Any high-explosive weapon counts, except infantry anti-tank launchers."],
)
def fire_checks(
    play: Play,
    small_templates: Annotated[Attacks, Input("Small HE templates")] = 0,
    large_templates: Annotated[Attacks, Input("Large HE templates")] = 0,
    he_attacks: Annotated[Attacks, Input("Direct shots or close combats with HE")] = 0,
    flame_attacks: Annotated[Attacks, Input("Flamethrower attacks")] = 0,
) -> int:
    """Roll for a fire once for each attack with high explosive or flame, and twice for a large template."""
    terms = {
        "Small": small_templates,
        "Large": 2 * large_templates,
        "Direct": he_attacks,
        "Flame": flame_attacks,
    }
    return play.add("Rolls", terms)


@rule(
    source=SECTION,
    example={"terrain": "wooden_building", "attack": "large_template", "factor": 2},
    notes=[
        "Only the top result starts a fire. The others, rubble too, speak of one that is burning already."
    ],
)
def fire_starts(
    play: Play,
    terrain: Ground,
    attack: Annotated[Literal["small_template", "large_template", "direct_he", "flame"], Input("Attack")],
    factor: Annotated[int, Input("HE factor (direct: at 2 inches)", -10, 20, usual=(-1, 4))] = 0,
    weather: Sky = Weather.NORMAL,
    attacks: Annotated[Attacks, Input(low=1, usual=(1, 6))] = 1,
) -> bool:
    """A fire starts on {blaze_results[spreads][at_least]} or more. Add to a d10 the weapon's factor, or
    {fire_modifiers[flamethrower][modifier]:+} for a flamethrower, and the modifiers for terrain and weather.
    It fills its sector, or a small template in the open.
    """
    counts = [
        attacks * (attack == kind) for kind in ("small_template", "large_template", "direct_he", "flame")
    ]
    play.note("Nothing is alight yet, so any result but a spread does nothing.")
    flame = attack == "flame"
    circumstances: dict[str, int] = {terrain: 1, weather: 1, "flamethrower": flame}
    return play.repeat(
        lambda _: _roll(play, circumstances, 0 if flame else factor) is Blaze.SPREADS,
        False,
        until=bool,
        limit=play.run(fire_checks, *counts),
        label="Check",
    )


@rule(
    source=SECTION,
    example={"terrain": "wooden_building", "turns_burning": 1},
    notes=[
        "The text names no die, so we use the d10.",
        "The factor of the weapon that lit the fire {fire_weapon_factor: no longer counts | is added too}.",
    ],
)
def fire_roll(
    play: Play,
    terrain: Ground,
    weather: Sky = Weather.NORMAL,
    firefighting: Firefighting = False,
    turns_burning: Age = 0,
    wreck: Annotated[bool, Input("A burning vehicle")] = False,
    factor: LitBy = 0,
) -> Blaze:
    """Each turn, roll a d10 for a fire. It spreads on {blaze_results[spreads][at_least]} or more, wrecks an
    aim point of its building on {blaze_results[collapsing][at_least]}, burns on with
    {blaze_results[burns][at_least]}, and otherwise goes out. Firefighting is
    {fire_modifiers[firefighting][modifier]:+}, and every {fire_age_turns: turn | turns} {fire_age: completed
    | begun} is {fire_modifiers[age][modifier]:+}.

    Water is {fire_modifiers[water][modifier]:+}, open ground {fire_modifiers[open][modifier]:+}, an orchard
    {fire_modifiers[orchard][modifier]:+} and a wooden building {fire_modifiers[wooden_building][modifier]:+}.
    Hot and dry weather is {fire_modifiers[hot_and_dry][modifier]:+}, damp {fire_modifiers[damp][modifier]:+}
    and rain {fire_modifiers[raining][modifier]:+}. A wreck rolls only to spread: it burns for the rest of the
    game.
    """
    blocks, rest = divmod(turns_burning, play.setting(FIRE_AGE_TURNS))
    if rest and play.setting(FIRE_AGE) == "started":
        blocks += 1
    lasting = factor if play.setting(FIRE_WEAPON_FACTOR) == "every_turn" else 0
    blaze = _roll(play, {terrain: 1, weather: 1, "firefighting": firefighting, "age": blocks}, lasting)
    return Blaze.BURNS if wreck and blaze is not Blaze.SPREADS else blaze


@rule(
    source=SECTION,
    example={"neighbours": [Patch(1.5, 0, cut_off=True), Patch(1, 1.5), Patch(-1, 0, Fuel.ORCHARD)]},
    notes=[
        "Reaching one aim point lights its whole sector.",
    ],
)
def fire_spread(
    play: Play, neighbours: Annotated[tuple[Patch, ...], Input("Places that adjoin the fire", 0, 20)]
) -> int | None:
    """A fire spreads to the nearest place downwind, or if that is alight already, to the nearest of the
    others. It never crosses a road or water: with only those downwind, it {blocked_fire: stops | turns
    aside}.

    The answer is the neighbour's place in the list.
    """
    free = [
        (patch.downwind <= 0, patch.downwind**2 + patch.across**2, number)
        for number, patch in enumerate(neighbours, 1)
        if not (patch.burning or patch.cut_off or patch.terrain == Fuel.WATER)
    ]
    if not free:
        return None
    aside, _, number = min(free)
    alight = any(patch.burning and patch.downwind > 0 for patch in neighbours)
    return None if aside and not alight and play.setting(BLOCKED_FIRE) == "stops" else number


@rule(
    source=SECTION,
    example={"unit": "troops", "terrain": "stone_building"},
    notes=["We make the fire's roll for the turn before the unit's manoeuvre phase ends."],
)
def fire_occupants(
    play: Play,
    unit: Kind,
    terrain: Ground,
    state: Annotated[State, Input("State")] = State.GOOD_ORDER,
    stays: Annotated[bool, Input("Stays through its next manoeuvre phase")] = True,
    weather: Sky = Weather.NORMAL,
    firefighting: Firefighting = False,
    turns_burning: Age = 0,
    factor: LitBy = 0,
) -> State:
    """Troops and guns that stay under a fire through their next manoeuvre phase are disordered, unless it
    goes out, which it does on less than {blaze_results[burns][at_least]}.
    """
    if unit.is_vehicle or not stays:
        return state
    blaze = play.run(fire_roll, terrain, weather, firefighting, turns_burning, factor=factor)
    return state if blaze is Blaze.OUT else State.DISORDERED
