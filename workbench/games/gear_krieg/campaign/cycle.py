"""A campaign from end to end: building a Command, the order of steps, withdrawing, and who won."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import (
    STAND_IN,
    Input,
    Play,
    Row,
    Sheet,
    Verdict,
    allowed,
    refused,
    rule,
    setting,
    table,
)
from workbench.engine.names import in_words
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.campaign.charts import Tally, VictoryPoints, divisor, figure
from workbench.games.gear_krieg.campaign.personnel import RedeploymentRolls, require_redeployment_roll
from workbench.games.gear_krieg.campaign.repairs import Downtime
from workbench.games.gear_krieg.dice import THRESHOLD_TIE
from workbench.games.gear_krieg.scenario.budgets import Budget, ThreatValue
from workbench.games.gear_krieg.scenario.two_dice import two_dice_test

CAMPAIGN_STEPS = table(
    "campaign_steps",
    "A campaign's steps in order, whether each needs time between battles, and where to work it out.",
    source="Campaign Cycle",
    holds={"number": str},
)
CAMPAIGN_SIZES = table(
    "campaign_sizes", "The Threat Value a side for each size of campaign.", source="Set the TV"
)
SURVIVOR_VP = setting(
    "survivor_vp",
    ["whole_shares", "nearest_uncapped"],
    "How what is left of a Command scores: in whole shares up to its starting Threat Value, or to the "
    "nearest share with no cap.",
    source="Determining the Victor",
)
REDEPLOYMENT_THRESHOLD = setting(
    "redeployment_threshold",
    5,
    "What two dice must reach to withdraw a Command. The book prints no Threshold; 0 fails only on a Fumble.",
    source="When to End the Campaign",
    provenance=STAND_IN,
    high=20,
)

CampaignBudget = Annotated[Budget, Input("Starting Threat Value", usual=(1000, 15_000), step=100)]
Strength = Annotated[ThreatValue, Input(usual=(0, 6000))]
Score = Annotated[int | Fraction, Input(low=0, high=1000, usual=(0, 20))]
AGREED = Input(group="Optional limits agreed")


class Victor(StrEnum):
    FIRST = auto()
    SECOND = auto()
    STALEMATE = auto()


class Standing(NamedTuple):
    """A Command at the end of a campaign. With no Threat Value left, it is destroyed."""

    threat_value: Annotated[Strength, Input("Threat Value left")]
    earned: Annotated[Score, Input("Victory Points earned")] = 0
    spent: Annotated[Score, Input("Victory Points spent")] = 0
    won: Annotated[Tally, Input("Scenarios won")] = 0


@dataclass(frozen=True)
class Step:
    number: str
    step: str
    rules: str

    def __str__(self) -> str:
        return f"{self.number}. {self.step}"


@dataclass(frozen=True)
class Withdrawal:
    withdrawn: bool
    conceded: int

    def __str__(self) -> str:
        return f"withdraws, conceding {self.conceded} VP" if self.withdrawn else "must fight on"


@dataclass(frozen=True)
class Outcome:
    victor: Victor
    first_points: Fraction
    second_points: Fraction
    decided_by: str

    def __str__(self) -> str:
        points = f"{number(self.first_points)} VP to {number(self.second_points)}"
        if self.victor == Victor.STALEMATE:
            return f"stalemate ({points})"
        return f"the {self.victor} Command wins on {self.decided_by} ({points})"


@rule(
    source="Campaign Cycle",
    example={"after": "play_scenario", "scenarios_left": 2},
    notes=["The book joins salvage and repair in one step. They are apart here, as only repair needs time."],
)
def campaign_cycle(
    play: Play,
    after: Annotated[Row, Input("Step just done", table=CAMPAIGN_STEPS)],
    scenarios_left: Annotated[Tally, Input("Scenarios still to play")] = 1,
    downtime: Downtime = True,
    command_gone: Annotated[bool, Input("A Command is destroyed or withdrawn")] = False,
) -> Sheet[Step]:
    """The steps still to take before the next battle, or before the campaign ends.

    Without time between battles there are no Recruitment, Reinforcement or Supply rolls of either kind,
    and only the Repair rolls that salvage earns.
    """
    steps = list(play.table(CAMPAIGN_STEPS))
    battle, last = play.table(CAMPAIGN_STEPS).row("play_scenario"), steps[-1]
    play.require(after != last, "the campaign is over.")
    start = steps.index(after) + 1
    if command_gone:
        ahead = [last]
    elif start <= steps.index(battle):
        ahead = steps[start : steps.index(battle) + 1]
    else:
        ahead = [*steps[start:-1], battle if scenarios_left else last]
    earned = {} if downtime else {"salvage": ", repair_roll"}
    return Sheet(
        Step(row.number, in_words(row), row.rules + earned.get(row.name, ""))
        for row in ahead
        if downtime or not row.needs_downtime
    )


@rule(source="Set the TV", example={"budget": 4000})
def campaign_size(play: Play, budget: CampaignBudget) -> str:
    """A campaign is a patrol from {campaign_sizes[patrol][threat_value]} TV a side, a heavy patrol from
    {campaign_sizes[heavy_patrol][threat_value]}, a deep raid from
    {campaign_sizes[deep_raiding_force][threat_value]}, tactical from
    {campaign_sizes[tactical_operational_unit][threat_value]} and strategic from
    {campaign_sizes[strategic_operational_unit][threat_value]}.
    """
    return in_words(play.row_from(CAMPAIGN_SIZES, budget, "threat_value"))


@rule(
    source="Set the TV; Optional Campaign Special Rules",
    example={
        "budget": 3000,
        "units": 2400,
        "vehicles": 12,
        "squads": 6,
        "fire_support": 400,
        "extra_supplies": 4,
    },
    notes=["The share of squads is read as the least infantry, with odd vehicles free."],
)
def campaign_force_limits(
    play: Play,
    budget: CampaignBudget,
    units: Annotated[Strength, Input("TV of vehicles, infantry and Heroes")],
    vehicles: Annotated[Tally, Input("Vehicles", usual=(0, 30))] = 0,
    squads: Annotated[Tally, Input("Infantry squads", usual=(0, 30))] = 0,
    heroes: Annotated[Tally, Input("Heroes")] = 0,
    fire_support: Annotated[ThreatValue, Input("TV of artillery and air support")] = 0,
    extra_supplies: Annotated[Tally, Input("Extra Supplies")] = 0,
    limit_vehicles: Annotated[bool, Input("Squads for the vehicles"), AGREED] = True,
    limit_fire_support: Annotated[bool, Input("Share on fire support"), AGREED] = True,
    limit_supplies: Annotated[bool, Input("Share on Extra Supplies"), AGREED] = True,
    limit_heroes: Annotated[bool, Input("Number of Heroes"), AGREED] = True,
) -> Verdict:
    """A Command must fit its budget, of which each Extra Supply costs
    {campaign_figures[extra_supply_price_percent][value]}%. The optional limits are a squad for every
    {campaign_figures[vehicles_per_squad][value]} vehicles, {campaign_figures[fire_support_percent][value]}%
    on fire support, {campaign_figures[extra_supplies_percent][value]}% on Extra Supplies, and
    {campaign_figures[most_heroes][value]: Hero | Heroes}.
    """

    def share(name: str) -> Fraction:
        return Fraction(budget * figure(play, name), 100)

    stores = extra_supplies * share("extra_supply_price_percent")
    costs = {"Units": Fraction(units), "Fire support": Fraction(fire_support), "Extra Supplies": stores}
    total = play.add("Threat Value", costs)
    escorts, most_heroes = vehicles // divisor(play, "vehicles_per_squad"), figure(play, "most_heroes")
    guns, larder = share("fire_support_percent"), share("extra_supplies_percent")
    breaches = {
        f"it costs {number(total)} TV of {budget}": total > budget,
        f"{vehicles} vehicles need {counted(escorts, 'squad')}": limit_vehicles and squads < escorts,
        f"fire support may cost {number(guns)} TV at most": limit_fire_support and fire_support > guns,
        f"Extra Supplies may cost {number(larder)} TV at most": limit_supplies and stores > larder,
        f"it may have only {counted(most_heroes, 'Hero', 'Heroes')}": limit_heroes and heroes > most_heroes,
    }
    if broken := [words for words, breached in breaches.items() if breached]:
        return refused("; ".join(broken) + ".")
    return allowed(f"it costs {number(total)} TV of {budget}, within every agreed limit.")


@rule(
    source="When to End the Campaign",
    example={"unplayed_victory_points": 4},
    notes=[
        "The book gives this roll no dice, Threshold or penalty for failing. We borrow the Supply roll's."
    ],
)
def redeployment(
    play: Play,
    unplayed_victory_points: Annotated[VictoryPoints, Input("Victory Points in unplayed scenarios")],
    rolls_used: RedeploymentRolls = 0,
) -> Withdrawal:
    """A Command pulls out early if its two dice reach {redeployment_threshold}. The opponent then gets the
    unplayed scenarios' points. A campaign allows {campaign_figures[redeployment_rolls][value]: roll | rolls}
    for this and for reinforcements together.
    """
    require_redeployment_roll(play, rolls_used)
    tie_passes = play.setting(THRESHOLD_TIE) == "passes"
    withdrawn = two_dice_test(play, play.setting(REDEPLOYMENT_THRESHOLD), tie_passes=tie_passes).passed
    return Withdrawal(withdrawn, unplayed_victory_points if withdrawn else 0)


@rule(
    source="Determining the Victor",
    example={
        "budget": 3000,
        "first": {"threat_value": 2100, "earned": 5, "spent": 3, "won": 3},
        "second": {"threat_value": 1750, "earned": 4, "spent": 0, "won": 2},
    },
    notes=[
        "{survivor_vp: Only whole shares score, and nothing above the starting Threat Value | Half a share "
        "or more scores as a whole one, even above the starting Threat Value}."
    ],
)
def campaign_victor(
    play: Play,
    budget: CampaignBudget,
    first: Annotated[Standing, Input("First Command")],
    second: Annotated[Standing, Input("Second Command")],
) -> Outcome:
    """A lone surviving Command wins. Otherwise add a Victory Point for each
    {campaign_figures[survivor_percent_per_victory_point][value]}% of the starting Threat Value that is left,
    less those spent. A tie goes to the side that spent less, and then to the one that won more scenarios.
    """

    def points(name: str, command: Standing) -> Fraction:
        slice_percent = divisor(play, "survivor_percent_per_victory_point")
        share = Fraction(budget * slice_percent, 100)
        if play.setting(SURVIVOR_VP) == "whole_shares":
            survivors = min(command.threat_value, budget) // share
        else:
            survivors = (command.threat_value + share / 2) // share
        terms = {"Earned": command.earned, "Survivors": survivors, "Spent": -command.spent}
        return play.add(name, {term: Fraction(value) for term, value in terms.items()})

    scores = points("First Command", first), points("Second Command", second)
    leads: dict[str, int | Fraction] = {
        "survival": bool(first.threat_value) - bool(second.threat_value),
        "Victory Points": scores[0] - scores[1],
        "lower spending": second.spent - first.spent,
        "scenarios won": first.won - second.won,
    }
    for reason, lead in leads.items():
        if lead:
            return Outcome(Victor.FIRST if lead > 0 else Victor.SECOND, *scores, reason)
    return Outcome(Victor.STALEMATE, *scores, "nothing")
