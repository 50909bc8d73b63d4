"""Step 6 between battles: the Supply roll, and going without."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, Row, Worked, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.gear_krieg.campaign.charts import (
    Connections,
    Tally,
    TheaterModifier,
    connections_bonus,
    divisor,
    figure,
)
from workbench.games.gear_krieg.dice import threshold_test
from workbench.games.gear_krieg.quality import QUALITY_LEVELS, Quality
from workbench.games.gear_krieg.scenario.two_dice import two_dice_test

SUPPLY_FAILURES = table(
    "supply_failures",
    "What each failed Supply roll does to vehicles, to infantry and to the wounded.",
    source="Supply Roll; Healing",
    notes=("Vehicles out of fuel are picked at random, and we round their number up.",),
)
EXTRA_SUPPLIES_SPENT = setting(
    "extra_supplies_spent",
    True,
    "Whether Extra Supplies are used up by adding to a roll, or are a standing bonus.",
    source="Buying Extra Supplies",
)
FAILURES_COUNT = setting(
    "supply_failures_count",
    ["in_a_row", "whole_campaign"],
    "Whether a successful Supply roll wipes out the count of failures.",
    source="Supply Roll",
)

Cargo = Annotated[Tally, Input("Trucks and halftracks", usual=(0, 12))]
Stores = Annotated[Tally, Input("Extra Supplies", usual=(0, 5))]
Failures = Annotated[int, Input("Supply rolls failed", 0, 5)]


class Relief(StrEnum):
    """Whom burning Extra Supplies helps."""

    NOBODY = auto()
    VEHICLES = auto()
    INFANTRY = auto()


class Health(StrEnum):
    FIT = auto()
    EXHAUSTED = auto()
    IMMOBILIZED = auto()
    DEAD = auto()


@dataclass(frozen=True)
class SupplyBonus:
    trucks: int
    extra_supplies: int
    total: int
    supplies_left: int

    def __str__(self) -> str:
        return f"+{self.total} (trucks +{self.trucks}, Extra Supplies +{self.extra_supplies})"


@dataclass(frozen=True)
class Supply:
    supplied: bool
    failures: int
    supplies_left: int

    def __str__(self) -> str:
        return "supplied" if self.supplied else f"not supplied (failure {self.failures})"


@dataclass(frozen=True)
class Shortage:
    """`damage` is to each trooper at the third failure, and to the whole squad at the fourth."""

    vehicles_dry: int
    no_ammunition: bool
    squad: Health
    damage: int = 0
    disbanded: bool = False

    def __str__(self) -> str:
        if self.disbanded:
            return "the Command breaks up"
        hunger = f", takes {self.damage}" if self.damage else ""
        return f"{self.squad}{hunger}; {counted(self.vehicles_dry, 'vehicle')} dry"


@rule(
    source="Buying Extra Supplies",
    example={"cargo_vehicles": 10, "extra_supplies": 4},
    worked=[
        Worked(
            f"{cargo} trucks", {"cargo_vehicles": cargo, "extra_supplies": 4}, gives={"extra_supplies": bonus}
        )
        for cargo, bonus in ((10, 2), (5, 1), (4, 0))
    ],
)
def supply_bonus(play: Play, cargo_vehicles: Cargo = 0, extra_supplies: Stores = 0) -> SupplyBonus:
    """Every {campaign_figures[cargo_vehicles_per_bonus][value]} cargo vehicles give a point, up to
    {campaign_figures[most_cargo_bonus][value]:+}. Extra Supplies add up to as much again, and
    {extra_supplies_spent: are used up | are kept}.
    """
    trucks = min(
        cargo_vehicles // divisor(play, "cargo_vehicles_per_bonus"), figure(play, "most_cargo_bonus")
    )
    stores = min(extra_supplies, trucks)
    total = play.add("Supply bonus", {"Trucks": trucks, "Extra Supplies": stores})
    spent = stores if stores and play.setting(EXTRA_SUPPLIES_SPENT) else 0
    return SupplyBonus(trucks, stores, total, extra_supplies - spent)


def supply_modifier(play: Play, bonus: SupplyBonus, theater: int, connections: bool) -> int:
    terms = {
        "Trucks and stores": bonus.total,
        "Theater": theater,
        "Hero": connections_bonus(play, connections),
    }
    return play.add("Modifier", terms)


@rule(source="Supply Roll", example={"cargo_vehicles": 5})
def supply_roll(
    play: Play,
    cargo_vehicles: Cargo = 0,
    extra_supplies: Stores = 0,
    theater_modifier: TheaterModifier = 0,
    failures: Annotated[Failures, Input("Supply rolls failed so far", high=4)] = 0,
    connections: Connections = False,
) -> Supply:
    """The roll of two dice, with trucks, Extra Supplies and the theater, must reach
    {campaign_figures[supply_threshold][value]} for fuel, ammunition and food. Success {supply_failures_count:
    wipes out | does not lower} the count of failures.
    """
    bonus = play.run(supply_bonus, cargo_vehicles, extra_supplies)
    modifier = supply_modifier(play, bonus, theater_modifier, connections)
    if not two_dice_test(play, figure(play, "supply_threshold"), modifier, tie_passes=True).passed:
        return Supply(False, failures + 1, bonus.supplies_left)
    remembered = failures and play.setting(FAILURES_COUNT) == "whole_campaign"
    return Supply(True, failures if remembered else 0, bonus.supplies_left)


@rule(
    source="Supply Roll",
    example={"rolls": 5, "cargo_vehicles": 5},
    notes=["Extra Supplies are used as soon as the trucks allow, and no trucks are lost."],
)
def worst_shortage(
    play: Play,
    rolls: Annotated[int, Input("Supply rolls in the campaign", 0, 50, usual=(1, 10))],
    cargo_vehicles: Cargo = 0,
    extra_supplies: Stores = 0,
    theater_modifier: TheaterModifier = 0,
    connections: Connections = False,
) -> int:
    """The highest count of failed Supply rolls that a Command reaches in a campaign."""

    def resupply(state: tuple[int, int, int]) -> tuple[int, int, int]:
        worst, failures, stores = state
        supply = play.run(supply_roll, cargo_vehicles, stores, theater_modifier, failures, connections)
        return max(worst, supply.failures), supply.failures, supply.supplies_left

    def disbanded(state: tuple[int, int, int]) -> bool:
        return bool(play.table(SUPPLY_FAILURES).row_from(state[0]).disbands)

    return play.repeat(resupply, (0, 0, extra_supplies), until=disbanded, limit=rolls, label="Supply roll")[0]


def _hunger(play: Play, stage: Row, quality: Row, immobilized: bool) -> tuple[Health, int]:
    """How a squad without a Hero fares, and the damage that it takes."""
    elite = quality.skill >= play.table(QUALITY_LEVELS).cell("elite", "skill")
    health = Health.EXHAUSTED if (stage.exhausts_elite if elite else stage.exhausts) else Health.FIT
    if immobilized and stage.hunger_kills:
        return Health.DEAD, 0
    if stage.hunger_threshold is None or (elite and not stage.hunger_kills):
        return health, 0
    test = play.run(threshold_test, quality.skill, stage.hunger_threshold)
    damage = 0 if test.passed else max(0, -test.margin)
    if damage and not stage.hunger_kills and damage >= quality.stamina:
        return Health.IMMOBILIZED, quality.stamina
    return health, damage


@rule(
    source="Supply Roll",
    example={"failures": 3, "vehicles": 8, "quality": "qualified"},
    notes=[
        "Burning Extra Supplies needs enough trucks, which we take as those that could deliver them.",
        "The squad is taken to be unwounded.",
        "A vehicle that is Driving on Fumes is set aside before the share of dry ones is worked out.",
    ],
)
def supply_failure(
    play: Play,
    failures: Failures,
    vehicles: Annotated[Tally, Input("Vehicles", usual=(0, 20))],
    quality: Annotated[Quality, Input("A squad's Quality")],
    hero: Annotated[bool, Input("It is a Hero")] = False,
    untiring: Annotated[bool, Input("The Hero is Untiring")] = False,
    immobilized: Annotated[bool, Input("Immobilized by the last failure")] = False,
    burn_for: Annotated[Relief, Input("Burn some for", group="Extra Supplies")] = Relief.NOBODY,
    extra_supplies: Annotated[Stores, Input("In store", group="Extra Supplies")] = 2,
    cargo_vehicles: Annotated[Cargo, Input(group="Extra Supplies")] = 10,
    on_fumes: Annotated[Tally, Input("Vehicles whose Hero is Driving on Fumes", usual=(0, 2))] = 0,
) -> Shortage:
    """The first to fourth failed Supply rolls leave {supply_failures[1][percent_dry]}%,
    {supply_failures[2][percent_dry]}%, {supply_failures[3][percent_dry]}% and
    {supply_failures[4][percent_dry]}% of vehicles dry. From the second there is no ammunition, and infantry
    are Exhausted. They test Skill against {supply_failures[3][hunger_threshold]} at the third and
    {supply_failures[4][hunger_threshold]} at the fourth, and take the Margin of Failure in damage. The fifth
    {supply_failures[5][disbands]: ends | does not end} the Command.

    At the second or third, burning {campaign_figures[supplies_burned][value]} Extra Supplies sets either the
    vehicles or the infantry back one stage.
    """
    stage = motor = foot = play.table(SUPPLY_FAILURES).row_from(failures)
    if burn_for != Relief.NOBODY:
        burned = figure(play, "supplies_burned")
        play.require(
            stage.exhausts and not stage.hunger_kills, "burning helps at the second or third failure."
        )
        delivered = play.run(supply_bonus, cargo_vehicles, extra_supplies).extra_supplies
        play.require(
            delivered >= burned, f"burning takes {burned} Extra Supplies, and the trucks to carry them."
        )
        eased = play.table(SUPPLY_FAILURES).row_from(failures - 1)
        motor, foot = (eased, foot) if burn_for == Relief.VEHICLES else (motor, eased)
    vehicles = max(0, vehicles - on_fumes)
    dry = ceil(Fraction(vehicles * motor.percent_dry, 100))
    play.note(f"{motor.percent_dry}% of {counted(vehicles, 'vehicle')} have no fuel: {dry}")
    if hero:
        health, damage = Health.EXHAUSTED if foot.exhausts_elite and not untiring else Health.FIT, 0
    else:
        health, damage = _hunger(play, foot, quality, immobilized)
    return Shortage(dry, motor.no_ammunition, health, damage, stage.disbands)
