"""What a Hero costs, and how many a force may have."""

import math
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Row, Verdict, Worked, allowed, refused, rule, setting
from workbench.engine.names import in_words, match
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.infantry.costs import Kit, multiplied, unit_price
from workbench.games.gear_krieg.quality import (
    HEROIC_ABILITIES,
    QUALITY_LEVELS,
    MoraleChange,
    Quality,
    morale_multiplier,
)
from workbench.games.gear_krieg.vehicles import Vehicle

HERO_TV_PERCENT = setting(
    "hero_tv_percent",
    10,
    "The most of a force's Threat Value that Heroes may make up, in percent.",
    source="Hiring Heroes",
    low=0,
    high=100,
)
UNITS_PER_HERO = setting(
    "units_per_hero", 9, "The standard units needed for each Hero.", source="Hiring Heroes", low=1, high=100
)
HERO_CREW_AVERAGE = setting(
    "hero_crew_average",
    ["by_head", "half_and_half"],
    "How a Hero's multiplier is averaged with that of the rest of his crew.",
    source="Figuring the Cost",
)

Abilities = Annotated[
    tuple[Annotated[Row, Input("Ability", table=HEROIC_ABILITIES)], ...], Input("Heroic Abilities")
]
_UBERMENSCH = {
    "quality": "veteran",
    "abilities": ["Inspirational", "Just a Scratch", "Real Gun"],
    "morale_change": -1,
}
_BOTH_SAMPLES = ["Unpinnable", "Fanatical", "Real Gun", "Tough As Nails", "Just a Scratch"]


def abilities_of(play: Play, listed: str) -> tuple[Row, ...]:
    """The abilities in a unit's trait, such as "Crack Shot; Unpinnable"."""
    names = (name.strip() for name in listed.replace(",", ";").split(";"))
    listed_names = ("Fanatical" if name.casefold() == "untiring" else name for name in names if name)
    return tuple(match("Heroic Ability", name, play.table(HEROIC_ABILITIES)) for name in listed_names)


def has_ability(abilities: tuple[Row, ...], name: str) -> bool:
    return any(ability.name == name for ability in abilities)


def ability_bonus(abilities: tuple[Row, ...], column: str) -> int:
    return sum(ability[column] for ability in set(abilities))


@dataclass(frozen=True)
class HeroPrice:
    """`multiplier` is the Hero's own, before any averaging with a crew."""

    threat_value: int
    multiplier: Fraction

    def __str__(self) -> str:
        return f"{self.threat_value} TV, with a Hero at x{number(self.multiplier)}"


@rule(
    source="Figuring the Cost",
    example=_UBERMENSCH,
    notes=["The Morale figure is added, as in the book's example, so even a worse Morale costs a Hero more."],
    worked=[
        Worked("Alex's Veteran", _UBERMENSCH, gives=8.75),
        Worked(
            "Sgt. Hank Diamond",
            {"quality": "elite", "abilities": [*_BOTH_SAMPLES, "Last Man Standing"]},
            gives=16,
        ),
        Worked(
            "Gunter Himmelman",
            {
                "quality": "legendary",
                "abilities": [*_BOTH_SAMPLES, "Sixth Sense", "Two Fisted", "Crack Shot"],
            },
            gives=32,
        ),
    ],
)
def hero_multiplier(
    play: Play, quality: Quality, abilities: Abilities = (), morale_change: MoraleChange = 0
) -> Fraction:
    """A Hero's multiplier is that of his Quality, plus 1, plus his abilities' costs. A Morale Threshold lower
    by one point adds {morale_cost_table[-1][multiplier]}, by a second {morale_cost_table[-2][multiplier]} in
    all, and by a third {morale_cost_table[-3][multiplier]}.

    An ability that is listed twice counts once.
    """
    terms = {in_words(quality): quality.multiplier, "Hero": 1}
    if morale_change:
        terms["Morale"] = morale_multiplier(play, quality, morale_change)
    if morale_change > 0:
        play.note("Beware: this Hero pays more for a worse Morale.")
    return Fraction(play.add("Multiplier", terms | {str(each): each.cost for each in abilities}))


@rule(source="Figuring the Cost", example=_UBERMENSCH | {"kit": [{"item": "Heavy MG", "number": 1}]})
def hero_unit_cost(
    play: Play,
    quality: Annotated[Quality, Input(group="Hero")],
    abilities: Annotated[Abilities, Input(group="Hero")] = (),
    morale_change: Annotated[MoraleChange, Input(group="Hero")] = 0,
    kit: Annotated[Kit, Input(group="On foot")] = (),
    vehicle: Annotated[Vehicle | None, Input("Vehicle", group="Or in a crew")] = None,
    crew_quality: Annotated[
        Quality | None, Input("Rest of the crew", help="Qualified, if left out.", group="Or in a crew")
    ] = None,
) -> HeroPrice:
    """A Hero on foot is priced as a squad of one. In a vehicle, his multiplier is averaged with the crew's,
    {hero_crew_average: by head | half and half}.

    The price is then that of the vehicle with all its crew, and his kit is not counted.
    """
    own = play.run(hero_multiplier, quality, abilities, morale_change)
    if vehicle is None:
        play.require(kit, "a Hero is priced by his kit or by his vehicle, so give him one or the other.")
        return HeroPrice(unit_price(play, kit, {"Hero": own}), own)
    others = vehicle.crew - 1
    if others > 0 and play.setting(HERO_CREW_AVERAGE) == "half_and_half":
        others = 1
    theirs = (crew_quality or play.table(QUALITY_LEVELS).row("qualified")).multiplier
    average = Fraction(own + others * theirs, max(1, 1 + others))
    play.note(f"Average of x{number(own)} and {others} at x{number(theirs)}: x{number(average)}")
    price = multiplied(play, vehicle.threat_value, {str(vehicle): average})
    return HeroPrice(math.ceil(price), own)


@rule(
    source="Hiring Heroes",
    example={"hero_costs": (53, 40), "force_tv": 1000, "standard_units": 20},
    notes=["The one Hero who is always allowed may cost more than the share of Threat Value."],
)
def hero_limit(
    play: Play,
    hero_costs: Annotated[
        tuple[Annotated[int, Input("TV", 0, usual=(0, 200))], ...], Input("Each Hero's Threat Value")
    ],
    force_tv: Annotated[int, Input("Force's starting TV", 1, usual=(100, 3000))],
    standard_units: Annotated[int, Input("Standard units", 0, usual=(0, 40))],
    scenario_cap: Annotated[int | None, Input("Scenario's cap on Heroes", 0, usual=(0, 5))] = None,
) -> Verdict:
    """A force may always field one Hero. More must keep within {hero_tv_percent}% of its Threat Value, one
    Hero for {units_per_hero} standard units, and the scenario's own cap.
    """
    heroes, spent = len(hero_costs), sum(hero_costs)
    if heroes <= 1:
        return allowed("a force may always have one Hero.")
    if scenario_cap is not None and heroes > scenario_cap:
        return refused(f"the scenario allows {counted(max(1, scenario_cap), 'Hero', 'Heroes')}.")
    needed = heroes * play.setting(UNITS_PER_HERO)
    if standard_units < needed:
        return refused(f"{heroes} Heroes need {needed} standard units, and the force has {standard_units}.")
    budget = Fraction(force_tv * play.setting(HERO_TV_PERCENT), 100)
    if spent > budget:
        return refused(f"the Heroes cost {spent} TV, and may cost {number(budget)}.")
    return allowed(f"{heroes} Heroes cost {spent} of the {number(budget)} TV that they may.")
