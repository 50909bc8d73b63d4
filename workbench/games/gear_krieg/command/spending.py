"""What Command Points buy, and who may have them."""

from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import Input, Play, Verdict, Worked, allowed, refused, rule, setting
from workbench.engine.wording import counted, number, signed
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.scales import Distance, Scale, at_scale
from workbench.games.gear_krieg.skirmish.actions import CommandUse, skirmish_command_point


class PointKind(StrEnum):
    INITIATIVE = auto()
    TACTICAL = auto()


class PointUse(StrEnum):
    ACTIVATE = auto()
    DEFEND = auto()
    TURN = auto()


class Radio(StrEnum):
    """The link from leader to unit. Under ECM it works only after a passed Communications test."""

    WORKING = auto()
    JAMMED = auto()
    NONE = auto()


_IN_A_SKIRMISH = {
    PointUse.ACTIVATE: CommandUse.ACTIVATION,
    PointUse.DEFEND: CommandUse.DEFENSE,
    PointUse.TURN: CommandUse.REACTION,
}
CP_DEFENSE_BONUS = setting(
    "cp_defense_bonus",
    2,
    "What a Command Point adds to one Defense roll.",
    source="Command Point Effects",
    high=10,
)


@rule(
    source="Command Point Effects; CP Spending Limits",
    example={"kind": "initiative", "use": "defend", "quality": "qualified"},
    notes=["The limit for a unit is for each turn, as in the book's example."],
    worked=[
        Worked(
            "A third point for a Qualified crew",
            {"kind": "tactical", "use": "defend", "quality": "qualified", "already_spent": 2},
            gives={"allowed": False},
        ),
        Worked(
            "An Initiative point for a distant unit without a radio",
            {"kind": "initiative", "use": "activate", "quality": "qualified", "radio": "none", "distance": 5},
            gives={"allowed": False},
        ),
        Worked(
            "A Tactical point for the same unit",
            {"kind": "tactical", "use": "activate", "quality": "qualified", "radio": "none", "distance": 5},
            gives={"allowed": True},
        ),
    ],
)
def cp_spending(
    play: Play,
    kind: Annotated[PointKind, Input("Kind of point")],
    use: Annotated[PointUse, Input("Spent to")],
    quality: Annotated[Quality, Input("Unit's Quality")],
    already_spent: Annotated[int, Input("Points spent on it this turn", 0, 10, usual=(0, 5))] = 0,
    radio: Annotated[
        Radio, Input("Radio link", help="Both need a radio. Under ECM, a passed test makes it work.")
    ] = Radio.WORKING,
    distance: Annotated[Distance, Input("Distance from the leader", usual=(0, 10))] = 0,
    can_signal: Annotated[
        bool, Input("The leader can signal", help="He is exposed or unbuttoned, or has Manipulator Arms.")
    ] = False,
    in_cohesion: Annotated[bool, Input("The unit is in cohesion")] = True,
    hero: Annotated[bool, Input("The unit is a Hero")] = False,
    scale: Scale = Scale.TACTICAL,
) -> Verdict:
    """A Command Point activates a unit early, gives it {cp_defense_bonus:+} to one Defense roll, or turns it
    about. Rookies may have {quality_levels[rookie][command_points]} a turn, the Qualified
    {quality_levels[qualified][command_points]}, Veterans {quality_levels[veteran][command_points]} and Elites
    {quality_levels[elite][command_points]}; in a Skirmish any unit has one. Initiative points need a radio
    link, or a leader who can signal from within a Tactical MU.

    Tactical points need neither.
    """
    if already_spent >= quality.command_points:
        return refused(f"this unit may have only {counted(quality.command_points, 'Command Point')} a turn.")
    if scale == Scale.SKIRMISH:
        verdict = play.run(skirmish_command_point, _IN_A_SKIRMISH[use], already_spent=already_spent > 0)
        if not verdict:
            return verdict
    if not in_cohesion and not (hero and kind == PointKind.TACTICAL):
        return refused("a squad that has broken cohesion cannot use Command Points.")
    if kind == PointKind.INITIATIVE and radio != Radio.WORKING:
        reach = at_scale(play, 1, scale)
        if not can_signal or distance > reach:
            return refused(f"an Initiative point needs a radio, or a signal from within {number(reach)} MU.")
    if use == PointUse.DEFEND:
        return allowed(f"the unit has {signed(play.setting(CP_DEFENSE_BONUS))} to one Defense roll.")
    return allowed(
        "the unit acts out of sequence." if use == PointUse.ACTIVATE else "the unit turns up to 180°."
    )
