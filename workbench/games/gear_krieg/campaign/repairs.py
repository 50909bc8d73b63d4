"""Step 3 between battles: salvage and repair."""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine import Input, Play, rule, setting
from workbench.engine.wording import counted
from workbench.games.gear_krieg.campaign.charts import (
    ChartedVehicle,
    Connections,
    Tally,
    TheaterModifier,
    Year,
    campaign_values,
    connections_bonus,
    divisor,
    figure,
)
from workbench.games.gear_krieg.dice import Threshold
from workbench.games.gear_krieg.scenario.two_dice import two_dice_test

REPAIR_PENALTY = setting(
    "repair_penalty",
    ["growing", "flat"],
    "Whether each Repair roll after a player's first is 1 worse than the last, or all are at -1.",
    source="Salvage and Repair",
)

Downtime = Annotated[bool, Input("There is time for repairs")]


@dataclass(frozen=True)
class Salvage:
    """`repair_rolls` counts only without downtime; with it, there is no limit to them."""

    repair_points: int
    repair_rolls: int = 0

    def __str__(self) -> str:
        if self.repair_rolls:
            return counted(self.repair_rolls, "Repair roll")
        return counted(self.repair_points, "Repair Point") if self.repair_points else "nothing"


@dataclass(frozen=True)
class Repair:
    """The hits that remain."""

    light_hits: int
    heavy_hits: int
    repaired: bool

    def __str__(self) -> str:
        return "fully repaired" if self.repaired else f"{self.light_hits} Light, {self.heavy_hits} Heavy left"


@rule(source="Salvage and Repair", example={"holds_field": True})
def salvage_roll(
    play: Play,
    holds_field: Annotated[bool, Input("You hold the battlefield")] = False,
    downtime: Downtime = True,
) -> Salvage:
    """Roll two dice against {campaign_figures[salvage_threshold][value]}, at
    {campaign_figures[held_field_bonus][value]:+} for holding the field. The margin is Repair Points for any
    vehicle. With no time for repairs, it is instead the number of Repair rolls allowed, with no theater
    modifier.
    """
    bonus = figure(play, "held_field_bonus") if holds_field else 0
    test = two_dice_test(play, figure(play, "salvage_threshold"), bonus, tie_passes=False)
    margin = test.margin if test.passed else 0
    return Salvage(margin) if downtime else Salvage(0, margin)


@rule(
    source="Salvage and Repair",
    example={"vehicle": "T34/76A", "year": 1942, "light_hits": 1, "heavy_hits": 1, "salvage": 1},
    notes=["Points go to Heavy hits first, and what is left to Light ones."],
)
def repair_roll(
    play: Play,
    vehicle: ChartedVehicle | None = None,
    year: Year = 1942,
    light_hits: Annotated[Tally, Input("Light Damage hits")] = 1,
    heavy_hits: Annotated[Tally, Input("Heavy Damage hits")] = 0,
    salvage: Annotated[Tally, Input("Repair Points already pooled")] = 0,
    earlier_rolls: Annotated[Tally, Input("Your Repair rolls since the battle")] = 0,
    theater_modifier: TheaterModifier = 0,
    repair_value: Annotated[
        Threshold | None, Input("Repair Value, if not the chart's", group="More...")
    ] = None,
    overkilled: Annotated[bool, Input("Overkilled", group="More...")] = False,
    connections: Connections = False,
    from_salvage: Annotated[
        bool, Input("A roll earned by salvage, with no downtime", group="More...")
    ] = False,
) -> Repair:
    """Roll two dice to beat the vehicle's Repair Value. Of the margin, a Light hit takes
    {campaign_figures[light_hit_points][value]: point | points} to mend, and a Heavy
    {campaign_figures[heavy_hit_points][value]}. Every roll after the player's first is {repair_penalty: a
    point worse than the last | at -1}. An Overkilled vehicle is past repair.
    """
    play.require(not overkilled, "an Overkilled vehicle cannot be repaired.")
    if repair_value is None:
        if vehicle is None:
            raise play.illegal("name the vehicle, or give its Repair Value.")
        repair_value = play.run(campaign_values, vehicle, year).repair
    fatigue = earlier_rolls if earlier_rolls < 2 or play.setting(REPAIR_PENALTY) == "growing" else 1
    terms = {
        "Theater": 0 if from_salvage else theater_modifier,
        "Earlier rolls": -fatigue,
        "Hero": connections_bonus(play, connections),
    }
    test = two_dice_test(play, repair_value, play.add("Modifier", terms), tie_passes=False)
    points = play.add("Repair Points", {"Margin": test.margin if test.passed else 0, "Pooled": salvage})
    heavy_price = divisor(play, "heavy_hit_points")
    heavy = min(heavy_hits, points // heavy_price)
    light = min(light_hits, (points - heavy * heavy_price) // divisor(play, "light_hit_points"))
    return Repair(light_hits - light, heavy_hits - heavy, (light, heavy) == (light_hits, heavy_hits))
