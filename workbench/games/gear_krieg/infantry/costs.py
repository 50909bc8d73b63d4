"""What a squad costs: from its kit, or as one of the standard squads."""

import math
import re
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row, Sheet, Worked, rule, setting, table
from workbench.engine.names import in_words, match
from workbench.engine.ruleset.tables import Table
from workbench.engine.wording import number
from workbench.games.gear_krieg.equipment.tables import (
    ANTI_TANK_GUNS,
    EXPLOSIVES,
    INFANTRY_GEAR,
    MORTARS,
    PERSONAL_WEAPONS,
    VEHICLE_WEAPONS,
    Item,
)
from workbench.games.gear_krieg.quality import QUALITY_LEVELS, MoraleChange, Quality, morale_multiplier

SQUAD_ROSTER = table(
    "squad_roster",
    "The standard squads: their troopers, Quality, kit and printed Threat Value.",
    source="Revised Infantry TO&E Costs",
    allows={"troopers": (1, None)},
    holds={"kit": str, "company_hq_kit": str},
    notes=(
        "The Commonwealth's heading and prices are lost from our copy; its 2-inch mortar names the army.",
        "Ramke Company HQ lists only Elite Morale, but pays for being wholly Elite.",
        "The Japanese Heavy Weapons Squad may swap its Light MG for an Anti-Tank Rifle, at the same price.",
    ),
)
ENGINEER_COST_FACTOR = setting(
    "engineer_cost_factor",
    Fraction(3, 2),
    "What engineer training multiplies a squad's Threat Value by.",
    source="Combat Engineer Training and Equipment",
    low=1,
    high=5,
)


class Carried(NamedTuple):
    item: Item
    number: Annotated[int, Input("How many", 1, 100, usual=(1, 16))] = 1

    def __str__(self) -> str:
        return f"{self.number} {self.item}"


Kit = Annotated[
    tuple[Carried, ...],
    Input("Kit", help="Gear with a factor, such as rocket packs, multiplies the whole unit's price once."),
]
Squad = Annotated[Row, Input("Squad", table=SQUAD_ROSTER)]


@dataclass(frozen=True)
class SquadPrice:
    """`printed` is the book's figure, where it is legible and the squad is as the book lists it."""

    squad: str
    threat_value: int
    printed: int | None

    def __str__(self) -> str:
        if self.printed is None:
            return f"{self.threat_value} TV"
        if self.printed == self.threat_value:
            return f"{self.threat_value} TV, as printed"
        return f"{self.threat_value} TV, though the book prints {self.printed}"


def _added_up(play: Play, kit: tuple[Carried, ...], what: str) -> Fraction:
    prices: dict[str, int] = {}
    for item in dict.fromkeys(each.item for each in kit):
        if not item.cells.get("factor"):
            count = sum(each.number for each in kit if each.item == item)
            prices[f"{count} {item}" if count > 1 else str(item)] = count * item.threat_value
    return Fraction(play.add(what, prices))


def _factors(kit: tuple[Carried, ...]) -> dict[str, Fraction]:
    return {str(each.item): each.item.factor for each in kit if each.item.cells.get("factor")}


def multiplied(play: Play, price: int | Fraction, factors: dict[str, Fraction]) -> Fraction:
    for name, factor in factors.items():
        if factor != 1:
            play.note(f"{name}: {number(price)} x{number(factor)} = {number(price * factor)}")
            price *= factor
    return Fraction(price)


def unit_price(
    play: Play,
    kit: tuple[Carried, ...],
    factors: dict[str, Fraction],
    individual_kit: tuple[Carried, ...] = (),
) -> int:
    """A unit's Threat Value, given what its Quality and training multiply its kit by."""
    price = _added_up(play, kit, "Kit")
    if individual_kit:
        own = multiplied(play, _added_up(play, individual_kit, "Individuals"), _factors(individual_kit))
        price = play.add("Whole unit", {"Kit": price, "Individuals": own})
    price = multiplied(play, price, factors | _factors(kit))
    if price.denominator > 1:
        play.note(f"{number(price)} rounds up to {math.ceil(price)}.")
    return math.ceil(price)


@rule(
    source="Infantry Cost; Combat Engineer Training and Equipment",
    example={
        "kit": [
            {"item": "SMG", "number": 1},
            {"item": "Rifle", "number": 7},
            {"item": "Light MG", "number": 1},
        ],
        "quality": "veteran",
    },
    notes=["No rounding is stated. The printed squads round up, once, at the end."],
    worked=[
        Worked(
            "A pair of mine detectors",
            {"kit": [{"item": "Mine Detector", "number": 2}], "quality": "qualified"},
            gives=20,
        ),
    ],
)
def infantry_cost(
    play: Play,
    kit: Kit,
    quality: Quality,
    engineers: Annotated[bool, Input("Engineers")] = False,
    morale_change: Annotated[MoraleChange, Input(group="More...")] = 0,
    individual_kit: Annotated[
        Kit,
        Input(
            "Kit of soldiers with their own multiplying gear",
            help="List that gear and all that they carry here, and its factor applies to them alone.",
            group="More...",
        ),
    ] = (),
) -> int:
    """A squad costs its kit, times {quality_levels[rookie][multiplier]} for Rookies,
    {quality_levels[qualified][multiplier]} if Qualified, {quality_levels[veteran][multiplier]} for Veterans,
    {quality_levels[elite][multiplier]} if Elite or {quality_levels[legendary][multiplier]} if Legendary.
    Engineers cost {engineer_cost_factor} times as much, and some gear multiplies the price too.
    """
    factors = {in_words(quality): quality.multiplier}
    if engineers:
        factors["Engineers"] = play.setting(ENGINEER_COST_FACTOR)
    if morale_change:
        factors["Morale"] = morale_multiplier(play, quality, morale_change)
    return unit_price(play, kit, factors, individual_kit)


def kit_of(play: Play, listed: str | None) -> tuple[Carried, ...]:
    """The kit that a cell of the roster lists, such as "SMG; 7 Rifle"."""
    tables = PERSONAL_WEAPONS, MORTARS, EXPLOSIVES, INFANTRY_GEAR, ANTI_TANK_GUNS, VEHICLE_WEAPONS
    return _kit_among(tuple(map(play.table, tables)), listed or "")


@lru_cache(maxsize=1024)
def _kit_among(tables: tuple[Table, ...], listed: str) -> tuple[Carried, ...]:
    items = [row for each in tables for row in each]
    entries = re.findall(r"\s*(?:(\d+) +)?([^;\s][^;]*)", listed)
    return tuple(
        Carried(match("item of kit", name.strip(), items), int(count or 1)) for count, name in entries
    )


@rule(source="Revised Infantry TO&E Costs", example={"squad": "Ramke Platoon HQ"})
def squad_cost(
    play: Play,
    squad: Squad,
    extra_kit: Annotated[Kit, Input("Extra kit")] = (),
    quality: Annotated[Quality | None, Input("Another Quality")] = None,
    company_hq: Annotated[
        bool, Input("Company HQ", help="Gives a Japanese or Soviet Command Squad its radio.")
    ] = False,
) -> SquadPrice:
    """A standard squad's Threat Value, worked out from its kit, beside the price that the book prints."""
    kit, printed = kit_of(play, squad.kit), squad.printed_tv
    if company_hq and squad.company_hq_kit:
        kit, printed = kit + kit_of(play, squad.company_hq_kit), squad.printed_company_hq_tv
    listed = play.table(QUALITY_LEVELS).row(squad.quality)
    price = play.run(infantry_cost, kit + extra_kit, quality or listed, squad.engineers)
    as_listed = not extra_kit and quality in (None, listed)
    return SquadPrice(str(squad), price, printed if as_listed else None)


@rule(
    source="Revised Infantry TO&E Costs",
    example={"only_differing": True},
    notes=[
        "Both Rockettruppen Support Groups are priced for one more MP42 than they list.",
        "The Vichy and Legion Command and Rifle Squads are priced for one rifleman fewer than they list.",
    ],
)
def squad_prices(
    play: Play, only_differing: Annotated[bool, Input("Only where the book's figure differs")] = False
) -> Sheet[SquadPrice]:
    """Every standard squad's Threat Value, worked out from its kit, beside the printed one."""
    prices = [play.run(squad_cost, squad) for squad in play.table(SQUAD_ROSTER)]
    return Sheet(
        each for each in prices if not only_differing or each.printed not in (None, each.threat_value)
    )
