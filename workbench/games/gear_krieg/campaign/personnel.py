"""The men between battles: replacements, experience, new Heroes and healing."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.gear_krieg.campaign.charts import (
    Connections,
    Tally,
    TheaterModifier,
    VictoryPoints,
    connections_bonus,
    figure,
)
from workbench.games.gear_krieg.campaign.supply import SUPPLY_FAILURES, Failures
from workbench.games.gear_krieg.dice import THRESHOLD_TIE, threshold_test
from workbench.games.gear_krieg.quality import QUALITY_LEVELS, Quality
from workbench.games.gear_krieg.scenario.two_dice import two_dice_roll, two_dice_test

REINFORCEMENT_QUALITY = table(
    "reinforcement_quality",
    "The Quality of a unit's reinforcements, by the highest die.",
    source="Recruitments",
)
EXPERIENCE_THRESHOLDS = table(
    "experience_thresholds",
    "The scenarios that a unit must survive before it rolls for promotion, and the Threshold to beat.",
    source="Experience",
    notes=("Rookie's and Veteran's Thresholds are lost from our copy; the text makes them Skill squared.",),
)
ENDEAVOR_DICE = setting(
    "heroic_endeavor_roll",
    ["skill_dice", "two_dice_summed"],
    "Whether a Heroic Endeavor is rolled with the unit's Skill dice, as Morale is, or with two dice added.",
    source="Experience",
)

RedeploymentRolls = Annotated[Tally, Input("Reinforcement and Redeployment rolls so far", usual=(0, 2))]


@dataclass(frozen=True)
class Replacements:
    """`threat_value` is what the roll allows, and `men` how many it replaces, a Hero among them."""

    threat_value: int
    quality: str
    men: int
    hero_threat_value: int = 0

    def __str__(self) -> str:
        hero = f", one a Hero of {self.hero_threat_value} TV" if self.hero_threat_value else ""
        return (
            f"{self.threat_value} TV: {counted(self.men, f'{self.quality} man', f'{self.quality} men')}{hero}"
        )


@dataclass(frozen=True)
class Experience:
    promoted: bool
    quality: str

    def __str__(self) -> str:
        return f"{'becomes' if self.promoted else 'stays'} {self.quality}"


@dataclass(frozen=True)
class Endeavor:
    hero: bool
    threat_value: int = 0

    def __str__(self) -> str:
        return f"a Hero of up to {self.threat_value} TV" if self.hero else "no Hero"


@dataclass(frozen=True)
class Recovery:
    dead: bool
    damage: int

    def __str__(self) -> str:
        return "dies" if self.dead else f"{counted(self.damage, 'point')} left" if self.damage else "healed"


def require_redeployment_roll(play: Play, used: int) -> None:
    most = figure(play, "redeployment_rolls")
    play.require(used < most, f"a campaign allows {most} Reinforcement and Redeployment rolls in all.")


@rule(
    source="Recruitments",
    example={"men_lost": 20, "cost_per_man": 4},
    notes=["Reinforcements are rolled here for one unit; each further unit rolls its own Quality."],
)
def replacement_roll(
    play: Play,
    men_lost: Annotated[Tally, Input("Men lost", usual=(0, 40))],
    cost_per_man: Annotated[int | Fraction, Input("TV of one Qualified man", 0.25, 1000, usual=(1, 12))] = 2,
    theater_modifier: TheaterModifier = 0,
    reinforcement: Annotated[bool, Input("Reinforcements, not recruits")] = False,
    rolls_used: RedeploymentRolls = 0,
    hero_victory_points: Annotated[VictoryPoints, Input("Victory Points for a Hero", usual=(0, 2))] = 0,
    connections: Connections = False,
) -> Replacements:
    """The roll of two dice, times {campaign_figures[replacement_tv_per_point][value]}, is the Threat Value of
    new men, who may not outnumber those lost. Recruits are Rookies. For one of his
    {campaign_figures[redeployment_rolls][value]: roll | rolls} a player may ask for reinforcements instead:
    {reinforcement_quality[2][quality]} on a die of 1-2, {reinforcement_quality[5][quality]} on 3-5 and
    {reinforcement_quality[6][quality]} on 6.

    Their Quality is paid for. One of them may be a Hero, who takes up to
    {campaign_figures[tv_per_victory_point][value]} of that TV for each Victory Point.
    """
    if reinforcement:
        require_redeployment_roll(play, rolls_used)
    play.require(reinforcement or not hero_victory_points, "Heroes come only with reinforcements.")
    total = play.run(two_dice_roll, theater_modifier + connections_bonus(play, connections)).total
    threat_value = total * figure(play, "replacement_tv_per_point")
    level = play.row_up_to(REINFORCEMENT_QUALITY, play.d(6, "Quality")).quality if reinforcement else "rookie"
    hero = min(threat_value, hero_victory_points * figure(play, "tv_per_victory_point")) if men_lost else 0
    price = cost_per_man * play.cell(QUALITY_LEVELS, level, "multiplier")
    affordable = (threat_value - hero) // price if price else men_lost
    return Replacements(threat_value, level, min(men_lost, affordable + bool(hero)), hero)


@rule(
    source="Experience",
    example={"quality": "qualified", "scenarios": 2},
    worked=[
        Worked(
            "A rifle squad after two battles",
            {"quality": "qualified", "scenarios": 2},
            dice=[5, 2],
            gives={"quality": "veteran"},
        ),
        Worked(
            "Veterans of seven battles must beat 5",
            {"quality": "veteran", "scenarios": 7},
            dice=[6, 2],
            gives={"promoted": True},
            disagrees="The book says that this squad has already risen, which would have reset its count.",
        ),
    ],
)
def experience_roll(
    play: Play,
    quality: Quality,
    scenarios: Annotated[Tally, Input("Scenarios survived at this Quality", usual=(0, 12))],
) -> Experience:
    """A unit rises if two dice beat its Threshold: {experience_thresholds[rookie][threshold]} for Rookies
    after {experience_thresholds[rookie][scenarios]: scenario | scenarios},
    {experience_thresholds[qualified][threshold]} if Qualified after
    {experience_thresholds[qualified][scenarios]}, {experience_thresholds[veteran][threshold]} for Veterans
    after {experience_thresholds[veteran][scenarios]}, and {experience_thresholds[elite][threshold]} if Elite
    after {experience_thresholds[elite][scenarios]}. Each further scenario lowers it by one. Promotion starts
    the count again.
    """
    play.require(quality.name in play.table(EXPERIENCE_THRESHOLDS), f"there is no Quality above {quality}.")
    needs = play.row(EXPERIENCE_THRESHOLDS, quality.name)
    if scenarios < needs.scenarios:
        play.note(f"No roll until it has survived {counted(needs.scenarios, 'scenario')}.")
        return Experience(False, quality.name)
    threshold = play.add(
        "Threshold", {"Base": needs.threshold, "Further scenarios": needs.scenarios - scenarios}
    )
    promoted = two_dice_test(play, threshold, tie_passes=False).passed
    return Experience(promoted, needs.becomes if promoted else quality.name)


@rule(
    source="Experience",
    example={"quality": "veteran", "scenarios": 4, "morale_passed": 1},
)
def heroic_endeavor(
    play: Play,
    quality: Annotated[Quality, Input("Quality of its Morale")],
    scenarios: Annotated[Tally, Input("Scenarios survived with half its men or more", usual=(0, 10))] = 0,
    morale_passed: Annotated[Tally, Input("Morale rolls passed in this battle")] = 1,
    morale_failed: Annotated[Tally, Input("Morale rolls failed")] = 0,
    sole_survivor: Annotated[bool, Input("Only one man is left")] = False,
    victory_points: Annotated[VictoryPoints, Input("Victory Points to spend")] = 1,
) -> Endeavor:
    """A unit that passed all its Morale rolls, or is down to one man, may produce a Hero. It rolls
    {heroic_endeavor_roll: its Skill dice | two dice, added,} against
    {campaign_figures[heroic_endeavor_threshold][value]}, less one for each scenario that it came through at
    half strength or more. Each Victory Point then buys {campaign_figures[tv_per_victory_point][value]} TV of
    Hero.
    """
    steadfast = morale_passed > 0 and morale_failed == 0
    play.require(
        steadfast or sole_survivor, "the unit must have rolled Morale and never failed, or be one man."
    )
    base = figure(play, "heroic_endeavor_threshold")
    threshold = play.add("Threshold", {"Base": base, "Scenarios survived": -scenarios})
    if play.setting(ENDEAVOR_DICE) == "skill_dice":
        passed = play.run(threshold_test, quality.skill, threshold).passed
    else:
        passed = play.total(2, 6, "Two dice") >= threshold + (play.setting(THRESHOLD_TIE) == "fails")
    if not passed:
        return Endeavor(hero=False)
    return Endeavor(True, victory_points * figure(play, "tv_per_victory_point"))


@rule(source="Healing", example={"damage": 2, "failures": 3})
def healing(
    play: Play,
    damage: Annotated[Tally, Input("Damage points taken")],
    failures: Failures = 0,
    quality: Quality | None = None,
    rested: Annotated[bool, Input("Sits out the next scenario")] = False,
    hero: bool = False,
    tough_as_nails: Annotated[bool, Input("Hero is Tough As Nails")] = False,
) -> Recovery:
    """A wounded trooper regains {supply_failures[0][trooper_heals]: point | points}, a Hero
    {supply_failures[0][hero_heals]}, and a rested man all. After a failed Supply roll it is
    {supply_failures[1][trooper_heals]}, or {supply_failures[1][hero_heals]} for a Hero. At the third failure
    the wounded test Skill against {supply_failures[3][wound_threshold]} or die, and at the fourth they
    {supply_failures[4][wounded_die]: all die | live}.

    Heroes never die so, and the Tough As Nails always heal. A trooper is Qualified, unless stated.
    """
    if not damage or (hero and tough_as_nails) or (rested and not failures):
        return Recovery(dead=False, damage=0)
    stage = play.table(SUPPLY_FAILURES).row_from(failures)
    if not hero:
        if stage.wounded_die:
            return Recovery(True, damage)
        if stage.wound_threshold is not None:
            skill = (quality or play.row(QUALITY_LEVELS, "qualified")).skill
            if not play.run(threshold_test, skill, stage.wound_threshold, tie_passes=True).passed:
                return Recovery(True, damage)
    healed = stage.hero_heals if hero else stage.trooper_heals
    return Recovery(False, max(0, play.add("Damage", {"Taken": damage, "Healed": -healed})))
