"""Vehicles that drive over infantry."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row, rule, setting
from workbench.engine.wording import describe
from workbench.games.epic_ogre.damage import Fate, saving_throw
from workbench.games.epic_ogre.terrain import Ground, Terrain
from workbench.games.epic_ogre.units import (
    DIE,
    GivenOrders,
    Orders,
    Type,
    UnitType,
    Vehicle,
    has_hit_template,
    is_infantry,
)

Caf = Annotated[int, Input("CAF", -6, 40, usual=(-3, 12))]

OVERRUN_TIE = setting(
    "overrun_tie", ["nothing", "reroll"], "What a tied overrun leads to.", source="Overrun Attacks"
)


class Loser(StrEnum):
    INFANTRY = auto()
    NEITHER = auto()
    VEHICLE = auto()


class Contest(NamedTuple):
    loser: Loser

    def __str__(self) -> str:
        return "a tie" if self.loser == Loser.NEITHER else f"the {self.loser} must save"


class Overrun(NamedTuple):
    vehicle: Fate
    infantry: Fate

    def __str__(self) -> str:
        harmed = [f"{who} {describe(fate)}" for who, fate in self._asdict().items() if fate != Fate.UNHARMED]
        return ", ".join(harmed) or "both unharmed"


@rule(source="Overrun Attacks", topic="combat", example={"vehicle_caf": 3, "infantry_caf": 0})
def overrun(
    play: Play,
    vehicle_caf: Annotated[Caf, Input("Vehicle's CAF")],
    infantry_caf: Annotated[Caf, Input("Infantry's CAF")],
) -> Contest:
    """Each side adds its CAF to 2D6, and the lower total has to save. A tie {overrun_tie: does nothing | is
    rolled again}.
    """

    def contest() -> Loser:
        vehicle = play.add("Vehicle", {"Dice": play.total(2, DIE, "Vehicle"), "CAF": vehicle_caf})
        infantry = play.add("Infantry", {"Dice": play.total(2, DIE, "Infantry"), "CAF": infantry_caf})
        if vehicle == infantry:
            return Loser.NEITHER
        return Loser.VEHICLE if vehicle < infantry else Loser.INFANTRY

    if play.setting(OVERRUN_TIE) == "reroll":
        return Contest(play.reroll(contest, when=lambda loser: loser == Loser.NEITHER))
    return Contest(contest())


def can_overrun(unit: Row) -> bool:
    return unit.type not in (Type.INFANTRY, Type.FLYER)


@rule(
    source="Overrun Attacks",
    topic="combat",
    example={"vehicle": "Land Raider", "infantry": "Tactical Marine"},
    notes=["A failed save destroys, with no roll on the Disabled table.", "An Ogre needs no orders."],
)
def overrun_attack(
    play: Play,
    vehicle: Vehicle,
    infantry: Annotated[UnitType, Input("Infantry")],
    orders: GivenOrders = Orders.CHARGE,
    terrain: Ground = Terrain.OPEN,
) -> Overrun:
    """A charging vehicle drives over a stand in the open. Unless destroyed, it may then move on."""
    play.require(can_overrun(vehicle), f"only ground vehicles overrun, and {vehicle} is not one.")
    play.require(is_infantry(infantry), f"only infantry can be overrun, and {infantry} is not.")
    play.require(orders == Orders.CHARGE or vehicle.type == Type.OGRE, "an overrun needs Charge orders.")
    play.require(terrain == Terrain.OPEN, "the infantry must be in the open.")
    loser = play.run(overrun, vehicle.caf, infantry.caf).loser

    def fate(unit: Row, side: Loser) -> Fate:
        if loser != side or play.run(saving_throw, unit):
            return Fate.UNHARMED
        return Fate.LOCATION_HIT if has_hit_template(unit) else Fate.DESTROYED

    return Overrun(fate(vehicle, Loser.VEHICLE), fate(infantry, Loser.INFANTRY))
