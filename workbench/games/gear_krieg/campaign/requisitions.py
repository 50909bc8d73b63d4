"""Step 7 between battles: ordering vehicles and equipment."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, Row, rule
from workbench.engine.wording import describe
from workbench.games.gear_krieg.campaign.charts import (
    ChartedVehicle,
    Connections,
    TheaterModifier,
    VictoryPoints,
    Year,
    campaign_values,
    divisor,
)
from workbench.games.gear_krieg.campaign.supply import Cargo, Stores, supply_bonus, supply_modifier
from workbench.games.gear_krieg.dice import Threshold
from workbench.games.gear_krieg.equipment.tables import Item
from workbench.games.gear_krieg.scenario.budgets import ThreatValue
from workbench.games.gear_krieg.scenario.two_dice import two_dice_test


class Delivery(StrEnum):
    FORFEITED = auto()
    REFUSED = auto()
    DELAYED = auto()
    ARRIVES = auto()


@dataclass(frozen=True)
class Requisition:
    delivery: Delivery
    victory_points_spent: int

    def __str__(self) -> str:
        return f"{describe(self.delivery)}, {self.victory_points_spent} VP spent"


def _supply_value(play: Play, item: Row, year: int) -> int:
    first = item.year or 0
    play.require(year >= first, f"the {item} comes in {first}.")
    play.require(
        item.supply is not None, f"the {item}'s Supply Value is lost from our copy; give it yourself."
    )
    later = item.later_supply if year > first and "later_supply" in item.cells else None
    return int(item.supply if later is None else later)


@rule(
    source="Supply Roll",
    example={"threat_value": 59, "victory_points": 3, "vehicle": "T34/76A", "cargo_vehicles": 5},
    notes=[
        "Victory Points are spent whole, so a price is rounded up.",
        "Of an item's paired Supply Values, we take the first to be for its first year, and the other after.",
    ],
)
def requisition_roll(
    play: Play,
    threat_value: Annotated[ThreatValue, Input("The item's Threat Value", usual=(1, 120), step=1)],
    victory_points: Annotated[VictoryPoints, Input("Victory Points in hand")],
    vehicle: ChartedVehicle | None = None,
    year: Year = 1942,
    cargo_vehicles: Cargo = 0,
    extra_supplies: Stores = 0,
    theater_modifier: TheaterModifier = 0,
    supply_value: Annotated[
        Threshold | None, Input("Supply Value, if not the chart's", group="More...")
    ] = None,
    below_strength: Annotated[
        ThreatValue | None, Input("TV by which the Command is under its start", group="More...")
    ] = None,
    connections: Connections = False,
    item: Annotated[Item | None, Input("Or infantry equipment")] = None,
) -> Requisition:
    """Order a vehicle or equipment at {campaign_figures[tv_per_victory_point][value]} TV a Victory Point,
    rolling for Supply against its Supply Value. Beat it and the item arrives at once; match it, and after the
    next scenario. A failure costs nothing, but a Fumble forfeits the points.

    A Command may not grow past its starting Threat Value.
    """
    price = ceil(Fraction(threat_value, divisor(play, "tv_per_victory_point")))
    play.require(
        price <= victory_points, f"{threat_value} TV costs {price} VP, and you have {victory_points}."
    )
    room = below_strength is None or threat_value <= below_strength
    play.require(room, "the Command would pass its starting Threat Value.")
    if supply_value is None and item is not None:
        supply_value = _supply_value(play, item, year)
    if supply_value is None:
        if vehicle is None:
            raise play.illegal("name the vehicle or the equipment, or give its Supply Value.")
        supply_value = play.run(campaign_values, vehicle, year).supply
    bonus = play.run(supply_bonus, cargo_vehicles, extra_supplies)
    modifier = supply_modifier(play, bonus, theater_modifier, connections)
    test = two_dice_test(play, supply_value, modifier, tie_passes=True)
    if test.passed:
        return Requisition(Delivery.ARRIVES if test.margin else Delivery.DELAYED, price)
    return Requisition(Delivery.FORFEITED, price) if test.fumble else Requisition(Delivery.REFUSED, 0)
