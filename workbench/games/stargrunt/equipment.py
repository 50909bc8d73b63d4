"""Cross training, and recovering weapons and equipment from casualties."""

from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, Verdict, Worked, allowed, refused, rule, setting
from workbench.engine.wording import describe
from workbench.games.stargrunt.dice import Abandoned, Inches, Leadership, Quality, reaction_test

_GENERAL, _TEST = "Cross Training: General Rule", "The Equipment Recovery Test"


class Item(StrEnum):
    STANDARD_WEAPON = auto()
    SAW = "SAW"
    PLASMA_GUN = auto()
    GRENADE_LAUNCHER = auto()
    MISSILE_LAUNCHER = auto()
    SNIPER_RIFLE = auto()
    EW_SET = "EW_set"
    MEDIKIT = auto()
    OBSERVER_GEAR = auto()


Issued = Annotated[tuple[Item, ...], Input("The squad normally has", 0, 9)]
Independent = Annotated[bool, Input("Owner or taker is an attached figure")]
ScenarioAllows = Annotated[bool, Input("The scenario trains them in it")]

CROSS_TRAINING_DEFAULT = setting(
    "cross_training_default", True, "Whether human squads are cross trained.", source=_GENERAL
)
PHALON_EXCEPTION_SCOPE = setting(
    "phalon_exception_scope",
    ["friendly_gear", "all_gear"],
    "What Phalons are trained in: all their own side's gear, a sniper's included, or the enemy's too.",
    source=_GENERAL,
)
RECOVERY_THREAT = setting("recovery_threat", 2, "The recovery test's Threat Level.", source=_TEST, high=12)
INTEGRITY_CIRCLE = setting(
    "integrity_circle",
    6,
    "A squad is together if it fits in a circle this many inches across.",
    source="Unit integrity",
    provenance=BASE_GAME,
    high=36,
)
INTEGRITY_GAP = setting(
    "integrity_gap",
    2,
    "A squad is also together if each figure is within this many inches of the next.",
    source="Unit integrity",
    provenance=BASE_GAME,
    high=36,
)


@rule(
    source=_GENERAL,
    example={"item": "saw", "issued": ["saw"]},
    worked=[
        Worked("The command squad's EW set", {"item": "ew_set", "own_squad": True}, gives={"allowed": True}),
        Worked("A rifle squad and the SAW", {"item": "saw", "issued": ["saw"]}, gives={"allowed": True}),
        Worked(
            "A rifle squad and the EW set", {"item": "ew_set", "issued": ["saw"]}, gives={"allowed": False}
        ),
        Worked(
            "The observers and the SAW",
            {"item": "saw", "issued": ["observer_gear"]},
            gives={"allowed": False},
        ),
    ],
)
def cross_training(
    play: Play,
    item: Item,
    issued: Issued = (),
    own_squad: Annotated[bool, Input("From the squad's own casualty")] = False,
    phalon: bool = False,
    independent: Independent = False,
    scenario_allows: ScenarioAllows = False,
) -> Verdict:
    """Human squads {cross_training_default: are | are not} cross trained. Troopers who are can use their own
    squad's gear, and another squad's if theirs is issued the same. Snipers and other attached figures share
    nothing. Phalons can use anything.
    """
    if phalon:
        return allowed("Phalons are trained in everything.")
    if scenario_allows:
        return allowed("the scenario trains them in it.")
    if not play.setting(CROSS_TRAINING_DEFAULT):
        return refused("human squads are not cross trained in this game.")
    if item is Item.STANDARD_WEAPON:
        return allowed("everyone knows the force's standard weapon.")
    if independent:
        return refused("snipers and other attached figures share no training with the squad.")
    if own_squad or item in issued:
        return allowed("their squad is issued it.")
    return refused("their squad is not issued it.")


@rule(
    source=_TEST,
    example={"quality": "veteran", "leadership": 2},
    notes=["The test is taken for the dead and the untreated as well as the wounded."],
    worked=[
        Worked("The support pulser", {"quality": "veteran", "leadership": 2}, dice=[4], gives=False),
        Worked("The plasma projector", {"quality": "veteran", "leadership": 2}, dice=[9], gives=True),
    ],
)
def equipment_recovery(
    play: Play, quality: Quality, leadership: Leadership, abandoned: Abandoned = None
) -> bool:
    """During a Reorganise, a squad recovers an item by passing a reaction test at Threat Level
    {recovery_threat}. Each item gets one test.
    """
    return play.run(reaction_test, quality, leadership, play.setting(RECOVERY_THREAT), abandoned)


class Status(NamedTuple):
    """Who can use the item, and what the taker had to put down."""

    user: Literal["nobody", "owner", "taker"]
    discarded: Item | None = None

    def __str__(self) -> str:
        if self.user == "nobody":
            return "lost"
        dropped = f", who drops the {describe(self.discarded)}" if self.discarded else ""
        return f"used by the {self.user}{dropped}"


@rule(
    source=_TEST,
    example={"item": "saw", "quality": "veteran", "leadership": 2},
    notes=["An item gets one test in all, whichever squad takes it."],
    worked=[
        Worked(
            "The pulser's owner is treated and fit",
            {"item": "saw", "quality": "veteran", "leadership": 2, "failed_before": True, "owner_fit": True},
            gives={"user": "owner"},
        )
    ],
)
def equipment_status(
    play: Play,
    item: Item,
    quality: Quality,
    leadership: Leadership,
    failed_before: Annotated[bool, Input("Its test was failed before")] = False,
    owner_fit: Annotated[bool, Input("Its owner is treated and fit")] = False,
    carrying: Annotated[Item, Input("The taker carries")] = Item.STANDARD_WEAPON,
    abandoned: Abandoned = None,
) -> Status:
    """A casualty's item passes to another trooper on a test at Threat Level {recovery_threat}. Once that
    fails, only its owner can use it again. A taker keeps small arms, but can carry only one support weapon or
    special item.
    """
    if owner_fit:
        return Status("owner")
    if failed_before or not play.run(equipment_recovery, quality, leadership, abandoned):
        return Status("nobody")
    return Status("taker", None if Item.STANDARD_WEAPON in (item, carrying) else carrying)


@rule(
    source="Recovering Equipment Between Two Squads", example={"item": "saw", "issued": ["saw"], "nearest": 2}
)
def recover_from_other_squad(
    play: Play,
    item: Item,
    nearest: Annotated[Inches, Input("Inches to the nearest figure", usual=(0, 12))],
    circle: Annotated[Inches | None, Input("Circle round squad and casualty, inches across")] = None,
    issued: Issued = (),
    phalon: bool = False,
    scenario_allows: ScenarioAllows = False,
    enemy: Annotated[bool, Input("The casualty is an enemy")] = False,
    captures_allowed: Annotated[bool, Input("Historical game, or captures allowed")] = False,
    independent: Independent = False,
) -> Verdict:
    """A Reorganising squad may try for gear that it knows, from a casualty within {integrity_gap: inch |
    inches} of one of its figures, or inside a {integrity_circle}-inch circle with them all. An enemy's gear
    needs the scenario's leave{phalon_exception_scope: , even for Phalons | , except for Phalons}.
    """
    if enemy and not captures_allowed and not (phalon and play.setting(PHALON_EXCEPTION_SCOPE) == "all_gear"):
        return refused("captured gear is of no use in a science fiction game.")
    in_circle = circle is not None and circle <= play.setting(INTEGRITY_CIRCLE)
    if not in_circle and nearest > play.setting(INTEGRITY_GAP):
        return refused("the casualty lies outside the squad's integrity range.")
    return play.run(
        cross_training, item, issued, phalon=phalon, independent=independent, scenario_allows=scenario_allows
    )
