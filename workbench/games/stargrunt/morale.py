"""Suppression and confidence, and the marks that an attack leaves on a unit."""

from typing import Annotated, get_args

from workbench.board import UNHARMED, Effect, Severity
from workbench.engine import BASE_GAME, Input, Play, rule, setting, table
from workbench.engine.wording import counted, describe
from workbench.games.stargrunt.casualties import Figures
from workbench.games.stargrunt.dice import (
    ABANDONED_MODIFIER,
    CONFIDENCE_THREATS,
    Leadership,
    Motivation,
    Quality,
    quality_die,
)
from workbench.games.stargrunt.reaction import Confidence
from workbench.games.stargrunt.vehicles import Damage, MinorHit

_CONFIDENCE = "Confidence tests"
MOST_MARKERS = 3
LEVELS: tuple[Confidence, ...] = get_args(get_args(Confidence)[0])

Markers = Annotated[int, Input("Suppression markers", 0, MOST_MARKERS)]
Losses = Annotated[int, Input("Casualties", 0, 12)]

REACTION_THREATS = table(
    "reaction_threats",
    "Threat Levels of the tests to take up or leave a position, to leave cover, and to stay in a vehicle.",
    source="Reaction tests",
    provenance=BASE_GAME,
)
DOUBLE_LOSS = setting(
    "double_confidence_loss",
    ["half_or_less", "under_half"],
    "The rolls that cost two levels of confidence. The rulebook's text gives one, and its summary the other.",
    source=_CONFIDENCE,
    provenance=BASE_GAME,
)


@rule(source="Suppression", provenance=BASE_GAME, example={"quality": "regular", "leadership": 2})
def remove_suppression(play: Play, quality: Quality, leadership: Leadership) -> bool:
    """For an action, a squad sheds one suppression marker if its quality die beats its Leadership."""
    return play.passes(quality_die(play, quality), leadership + 1, "Removing suppression")


@rule(source=_CONFIDENCE, provenance=BASE_GAME, example={"casualties": 2, "survivors": 6})
def confidence_threat(
    play: Play,
    motivation: Motivation = Motivation.MEDIUM,
    casualties: Annotated[Losses, Input("Casualties from this attack")] = 0,
    survivors: Annotated[Figures, Input("Figures left")] = 8,
    first_suppression: Annotated[bool, Input("Suppressed for the first time")] = False,
    leader_hit: bool = False,
    shelled: Annotated[bool, Input("Attacked by artillery or aircraft")] = False,
    untreated: Annotated[Losses, Input("Untreated casualties")] = 0,
    abandoned: Annotated[bool, Input("Has abandoned its wounded")] = False,
) -> int | None:
    """The Threat Level of a squad's confidence test is that of its worst cause. With medium motivation, a
    first suppression is {confidence_threats[first_suppression][medium]}, casualties
    {confidence_threats[casualties][medium]}, more casualties than survivors
    {confidence_threats[most_lost][medium]}, and a hit on the leader {confidence_threats[leader_hit][medium]}.
    Add {confidence_threats[shelled][medium]} for shelling, and
    {confidence_threats[untreated_casualty][medium]} for each untreated casualty.

    Abandoned wounded add {confidence_threats[wounded_abandoned][medium]} to {abandoned_modifier: this test
    and reaction tests | reaction tests, but not to this one | this test}. The table has the figures for high
    and low motivation.
    """
    counts = {
        "first_suppression": first_suppression,
        "casualties": casualties > 0,
        "most_lost": survivors < casualties,
        "leader_hit": leader_hit,
        "shelled": shelled,
        "untreated_casualty": untreated,
        "wounded_abandoned": abandoned and play.setting(ABANDONED_MODIFIER) != "reaction_tests",
    }
    rows = [row for row in play.table(CONFIDENCE_THREATS) if counts.get(row.name)]
    threats = {row: row[motivation] for row in rows if row[motivation] is not None}
    causes = [row for row in threats if not row.adds]
    if not causes:
        return None
    counting = [max(causes, key=threats.__getitem__), *(row for row in threats if row.adds)]
    terms = {describe(row).capitalize(): threats[row] * counts[row.name] for row in counting}
    return int(play.add("Threat Level", terms))


@rule(source=_CONFIDENCE, provenance=BASE_GAME, example={"quality": "regular", "leadership": 2, "threat": 1})
def confidence_test(
    play: Play,
    quality: Quality,
    leadership: Leadership,
    threat: Annotated[int, Input("Threat Level", -3, 40, usual=(0, 6))],
    confidence: Confidence = "confident",
) -> Confidence:
    """A squad keeps its confidence if its quality die beats its Leadership plus the Threat Level. Otherwise
    it drops a level, or two on a roll of {double_confidence_loss: half that score or less | under half that
    score}. The levels are Confident, Steady, Shaken, Broken and Routed.
    """
    to_beat = play.add("To beat", {"Leadership": leadership, "Threat Level": threat})
    roll = play.d(quality_die(play, quality), "Confidence")
    if roll > to_beat:
        return confidence
    twice = 2 * roll < to_beat or (2 * roll == to_beat and play.setting(DOUBLE_LOSS) == "half_or_less")
    return LEVELS[min(LEVELS.index(confidence) + 1 + twice, len(LEVELS) - 1)]


@rule(source="Suppression", provenance=BASE_GAME, example={"figures": 8, "wounded": 1, "killed": 1})
def harm_to_squad(
    play: Play,
    figures: Figures,
    wounded: Annotated[Losses, Input("Wounded")] = 0,
    killed: Annotated[Losses, Input("Killed")] = 0,
    suppressed: bool = True,
    suppression: Annotated[Markers, Input("Markers that it had")] = 0,
    shelled: Annotated[bool, Input("By artillery")] = False,
) -> Effect:
    """What an attack leaves of a squad. The wounded fight no more, and it holds three markers at most."""
    lost = wounded + killed
    if lost >= figures:
        return Effect(Severity.LOST, "wiped out")
    if lost:
        effect = Effect(Severity.HARMED, counted(lost, "casualty", "casualties"))
        effect = effect.adding(figures=-lost, untreated=wounded).setting(just_lost=lost)
    else:
        effect = Effect(Severity.AFFECTED, "suppressed") if suppressed else UNHARMED
    if suppressed:
        effect = effect.setting(suppression=min(suppression + 1, MOST_MARKERS))
    return effect.setting(shelled=True) if shelled and effect.severity else effect


@rule(source="Vehicles and buildings", provenance=BASE_GAME, example={"damage": "holds", "hit": "systems"})
def harm_to_point_target(
    play: Play,
    damage: Annotated[Damage, Input("The armour")],
    hit: Annotated[MinorHit, Input("Broken without penetration")] = MinorHit.NOTHING,
) -> Effect:
    """A disabled or destroyed target is out of the fight. A lesser hit may stop it moving, or firing."""
    if damage is not Damage.HOLDS:
        return Effect(Severity.LOST, describe(damage), leaves="wreck")
    if hit is MinorHit.SUSPENSION:
        return Effect(Severity.HARMED, "immobilised").setting(immobilised=True)
    if hit is MinorHit.SYSTEMS:
        return Effect(Severity.HARMED, "systems hit").setting(systems_hit=True)
    return UNHARMED
