"""The campaign's figures, and its two charts: vehicles' Supply and Repair Values, and theaters' modifiers."""

import re
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import STAND_IN, Input, Play, Row, rule, setting, table
from workbench.engine.names import in_words
from workbench.games.gear_krieg.dice import Modifier
from workbench.games.gear_krieg.quality import HEROIC_ABILITIES

CAMPAIGN_FIGURES = table(
    "campaign_figures", "The campaign rules' Thresholds, prices and limits.", source="Campaign Rules"
)
VEHICLE_CAMPAIGN_VALUES = table(
    "vehicle_campaign_values",
    "The Supply Value and Repair Value of each gun and vehicle, by year.",
    source="Vehicles Campaign Repair and Supply Thresholds",
    holds=int,
    notes=(
        "A blank means not yet in service; a blank stand-in, that our copy cannot be read there.",
        "Where a row's cells have slipped or run together, the figures that survive are stand-ins.",
        "Lines that have lost their names are left out. Misspelt and cut names are corrected.",
    ),
)
THEATER_MODIFIERS = table(
    "theater_modifiers",
    "Each army's modifiers by year, in the chart's eight theaters from left to right.",
    source="Supply, Repair & Recruitment Chart",
    holds=str,
    notes=(
        "The theaters' names are lost from our copy, so the campaign rolls take the modifier as an input.",
        "A blank or a dash means that the army was not there; a blank stand-in, that the cell is illegible.",
    ),
)
REPAIR_SUPPLY_ORDER = setting(
    "repair_supply_order",
    ["supply_first", "repair_first"],
    "Which of the vehicle chart's paired figures comes first. The chart does not label them.",
    source="Vehicles Campaign Repair and Supply Thresholds",
)

ChartedVehicle = Annotated[Row, Input("Vehicle or gun", table=VEHICLE_CAMPAIGN_VALUES)]
Year = Annotated[int, Input("Year", 1939, 1944)]
TheaterModifier = Annotated[Modifier, Input("Theater modifier", usual=(-2, 3))]
Tally = Annotated[int, Input(low=0, high=1000, usual=(0, 6))]
Connections = Annotated[bool, Input("A Hero has Supply Connections")]
VictoryPoints = Annotated[Tally, Input("Victory Points")]


class ChartRoll(StrEnum):
    SUPPLY_OR_REPAIR = auto()
    RECRUITMENT = auto()


class CampaignValues(NamedTuple):
    supply: int
    repair: int

    def __str__(self) -> str:
        return f"Supply Value {self.supply}, Repair Value {self.repair}"


def figure(play: Play, name: str) -> int:
    value: int = play.table(CAMPAIGN_FIGURES).cell(name, "value")
    return value


def divisor(play: Play, name: str) -> int:
    """A figure that others are divided by."""
    value = figure(play, name)
    play.require(value > 0, f"{in_words(name).lower()}, in the campaign figures, must be more than 0.")
    return value


@rule(source="Vehicles Campaign Repair and Supply Thresholds", example={"vehicle": "T34/76A", "year": 1942})
def campaign_values(play: Play, vehicle: ChartedVehicle, year: Year) -> CampaignValues:
    """A vehicle's Thresholds in a given year. The chart gives {repair_supply_order: its Supply Value and then
    its Repair Value | its Repair Value and then its Supply Value}.
    """
    first, second = vehicle[f"supply_{year}"], vehicle[f"repair_{year}"]
    if first is None or second is None:
        lost = f"supply_{year}" in vehicle.stand_ins
        why = "is illegible in our copy; give the value yourself" if lost else "shows it as not in service"
        raise play.illegal(f"the chart for the {vehicle} in {year} {why}.")
    in_order = play.setting(REPAIR_SUPPLY_ORDER) == "supply_first"
    return CampaignValues(first, second) if in_order else CampaignValues(second, first)


@rule(
    source="Supply, Repair & Recruitment Chart",
    provenance=STAND_IN,
    example={"army": "USSR 1942", "column": 3},
    notes=["Paired figures have no key. We guess supply and repair first, then recruitment."],
)
def theater_modifier(
    play: Play,
    army: Annotated[Row, Input("Army and year", table=THEATER_MODIFIERS)],
    column: Annotated[int, Input("Theater's column in the chart", 1, 8)],
    roll: Annotated[ChartRoll, Input("Roll")] = ChartRoll.SUPPLY_OR_REPAIR,
) -> int:
    """An army's modifier in one of the chart's theaters, counted from the left."""
    heading = f"column_{column}"
    figures = (army[heading] or "").split("/")
    found = figures[0 if roll == ChartRoll.SUPPLY_OR_REPAIR else -1].strip()
    why = "is illegible in our copy" if heading in army.stand_ins else "gives no modifier"
    play.require(re.fullmatch(r"[-+]?\d+", found), f"column {column} for {army} {why}.")
    return int(found)


def connections_bonus(play: Play, connections: bool) -> int:
    return int(play.cell(HEROIC_ABILITIES, "Supply Connections", "supply")) if connections else 0
