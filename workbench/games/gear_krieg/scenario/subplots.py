"""Step 4 of the generator: Subplots, and the rolls that they call for."""

from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.engine.wording import signed
from workbench.games.gear_krieg.damage import Damage
from workbench.games.gear_krieg.dice import Skill, ThresholdTest, threshold_test
from workbench.games.gear_krieg.morale import leadership_modifier
from workbench.games.gear_krieg.scenario.weather import BLIZZARD_OBSCUREMENT
from workbench.games.gear_krieg.systems import SystemsHit, systems_damage

SUBPLOT_TABLE = table(
    "subplot_table",
    "The Subplot that each die gives, in each of the three families.",
    source="Subplot Generator Table",
)
SUBPLOT_EFFECTS = table(
    "subplot_effects",
    "What each Subplot does, as its owner sees it, with its modifier or Threshold.",
    source="Step 4: Subplots",
    notes=(
        "Combat Fatigue and Left-Over Ammo name no side. Like the rest, we let them favor their owner.",
        "The blizzard's figure is a setting, and counts with the weather.",
    ),
)
SABOTAGE_RESULTS = table(
    "sabotage_results",
    "What a sabotaged weapon does to its own vehicle, by the highest die. With no damage, it only jams.",
    source="Step 4: Subplots",
    holds={"damage": Damage},
)
FREE_HERO = setting(
    "free_hero_subplot",
    ["reroll", "keep"],
    "What to do when the free Subplot is The Hero, whom no Threat Value was spent to buy.",
    source="Step 4: Subplots",
)


def subplot_in_words(play: Play, name: str) -> str:
    row = play.table(SUBPLOT_EFFECTS).row(name)
    modifier = play.setting(BLIZZARD_OBSCUREMENT) if name == "blizzard" else row.modifier
    words = [row.effect]
    if modifier is not None:
        words.append(f"Modifier {signed(modifier)}.")
    if row.threshold is not None:
        words.append(f"Threshold {row.threshold}.")
    return " ".join(words)


@rule(
    source="Subplot Generator Table",
    example={},
    notes=["Each side has one free Subplot, which works in its favor, as in the book's example."],
    worked=[
        Worked(
            "Gordon's Subplot",
            {},
            dice=[3, 2],
            gives="corrupted_supplies",
            disagrees="Gordon goes straight to the Military column; here a 3 picks it.",
        )
    ],
)
def subplot_roll(
    play: Play, free: Annotated[bool, Input("The free Subplot, not a bought one")] = False
) -> str:
    """One die picks a family of complications, and a second one of its six. If the free Subplot is The Hero,
    it is {free_hero_subplot: rolled again | kept}.
    """

    def roll() -> str:
        family = ("cinematic", "military", "unforeseen")[(play.d(6, "Family") - 1) // 2]
        name: str = play.cell(SUBPLOT_TABLE, play.d(6, "Subplot"), family)
        return name

    reroll_hero = free and play.setting(FREE_HERO) == "reroll"
    subplot = play.reroll(roll, when=lambda name: name == "hero") if reroll_hero else roll()
    play.note(subplot_in_words(play, subplot))
    return subplot


@rule(source="Step 4: Subplots", example={"turns": 4})
def left_over_ammo(
    play: Play, turns: Annotated[int, Input("Turns in which the unit attacks", 0, 50, usual=(1, 10))] = 1
) -> int:
    """The turns in which a unit with Left-Over Ammo fires only duds: each on a die of
    {subplot_effects[left_over_ammo][threshold]} or more.
    """
    return play.hits(turns, 6, play.cell(SUBPLOT_EFFECTS, "left_over_ammo", "threshold"), "Duds")


@rule(source="Step 4: Subplots", example={})
def sabotage_roll(play: Play) -> str:
    """A sabotaged weapon does damage to its own vehicle: {sabotage_results[2][damage]} on a die of 1-2,
    {sabotage_results[4][damage]} on 3-4 and {sabotage_results[6][damage]} on 5-6. With none, it jams for
    good.
    """
    damage: Damage = play.row_up_to(SABOTAGE_RESULTS, play.d(6, "Sabotage")).damage
    return "jammed" if damage == Damage.NONE else damage


@rule(source="Step 4: Subplots", example={"units": 8})
def snafu_roll(play: Play, units: Annotated[int, Input("Enemy units", 0, 200, usual=(1, 20))]) -> int:
    """The units that muddled orders keep out of the first turn: each on a die below
    {subplot_effects[snafu][threshold]}.
    """
    return units - play.hits(units, 6, play.cell(SUBPLOT_EFFECTS, "snafu", "threshold"), "Orders received")


@rule(source="Step 4: Subplots", example={"leadership": 2})
def rally_coward(
    play: Play,
    leadership: Annotated[Skill, Input("Leadership")],
    low_priority: Annotated[bool, Input("The Low Priority Subplot is against you too")] = False,
) -> ThresholdTest:
    """A leader within Comm range stops the fleeing Coward with a Leadership test against
    {subplot_effects[coward][threshold]}. Low Priority is {subplot_effects[low_priority][modifier]:+} to the
    roll.
    """
    modifier = leadership_modifier(play, low_priority)
    return play.run(threshold_test, leadership, play.cell(SUBPLOT_EFFECTS, "coward", "threshold"), modifier)


@rule(
    source="Step 4: Subplots",
    example={},
    notes=["Crew results are to be ignored, which we take to mean rolled again."],
)
def corrupted_supplies(play: Play) -> SystemsHit:
    """The Light Damage with which a badly maintained vehicle starts. It never falls on the crew."""
    return play.reroll(
        lambda: play.run(systems_damage, Damage.LIGHT), when=lambda hit: hit.worst == "crew_stunned"
    )
