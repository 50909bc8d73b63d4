"""A Vulcan's control of Heavy Drones, crewless armor and ducklings."""

import math
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from workbench.engine import Input, Play, Verdict, Worked, allowed, refused, rule, setting
from workbench.engine.wording import counted, number
from workbench.games.ogre.crews import Squads
from workbench.games.ogre.units import UnitType, is_infantry

VulcanDistance = Annotated[
    int | None,
    Input("Hexes to the controlling Vulcan", 0, usual=(0, 4), help="None, if no Vulcan controls it"),
]
Controlled = Annotated[int, Input("Units in full control", 0, usual=(0, 4))]
Ducklings = Annotated[int, Input("Ducklings", 0, usual=(0, 16))]

CHANNELS = setting("vulcan_channels", 4, "A Vulcan's control channels.", source="14.01.4", high=20)
DUCKLINGS_PER_CHANNEL = setting(
    "ducklings_per_channel", 4, "The ducklings that one channel can lead.", source="14.01.5", low=1, high=20
)
DRONE_CONTROL_RANGE = setting(
    "drone_control_range",
    1,
    "How many hexes off a Vulcan can direct a drone's work.",
    source="14.01.3",
    high=99,
)
DUCKLING_RANGE = setting(
    "duckling_range", 1, "How many hexes off a duckling can follow.", source="14.01.5", high=99
)
MIXED_CHANNELS = setting(
    "mixed_channels",
    True,
    "Whether a Vulcan may give some channels to full control while others lead ducklings.",
    source="14.01.5",
)
DISABLED_ATTACK = setting(
    "disabled_attack",
    ["overrun_only", "always"],
    "When a dropped duckling fires at half strength. The base game lets disabled units fire only if overrun.",
    source="14.01.4",
)


@rule(source="14.01.3", example={"vulcan_distance": 1})
def drone_supervision(play: Play, squads: Squads = 0, vulcan_distance: VulcanDistance = None) -> Verdict:
    """A Heavy Drone works only with engineers in its hex, or under a Vulcan that is at most
    {drone_control_range: hex | hexes} away.
    """
    if squads:
        return allowed("Engineers in its hex direct it.")
    reach = play.setting(DRONE_CONTROL_RANGE)
    if vulcan_distance is not None and vulcan_distance <= reach:
        return allowed("A Vulcan directs it, through one channel.")
    return refused(
        f"A drone needs engineers in its hex, or a Vulcan within {counted(reach, 'hex', 'hexes')}."
    )


@rule(
    source="14.01.4 and 14.01.5",
    example={"controlled": 2, "ducklings": 5},
    notes=["Full control and ducklings {mixed_channels: can | cannot} be mixed."],
    worked=[Worked("Sixteen ducklings", {"ducklings": 16}, gives={"allowed": True})],
)
def control_channels(play: Play, controlled: Controlled = 0, ducklings: Ducklings = 0) -> Verdict:
    """A Vulcan has {vulcan_channels: channel}. Each runs one drone or armor unit fully, or leads up to
    {ducklings_per_channel: duckling}.
    """
    if controlled and ducklings and not play.setting(MIXED_CHANNELS):
        return refused("A Vulcan either controls units fully or leads ducklings, and not both.")
    channels, in_each = play.setting(CHANNELS), play.setting(DUCKLINGS_PER_CHANNEL)
    used = play.add(
        "Channels", {"Full control": controlled, "Ducklings": math.ceil(Fraction(ducklings, in_each))}
    )
    if used > channels:
        return refused(f"That takes {counted(used, 'channel')}, and a Vulcan has {channels}.")
    room = counted((channels - controlled) * in_each - ducklings, "more duckling")
    return allowed(f"That takes {used} of {counted(channels, 'channel')}, with room for {room}.")


def check_channels(play: Play, vulcans: int, drones: int) -> None:
    """Refuse more drones than a crew's Vulcans can control."""
    if vulcans and drones:
        play.require(play.run(control_channels, math.ceil(Fraction(drones, vulcans))))


class Standing(NamedTuple):
    status: Literal["crewed", "controlled", "duckling", "disabled"]
    attack: int | Fraction
    moves: bool

    def __str__(self) -> str:
        return f"{self.status}: attack {number(self.attack)}, {'can' if self.moves else 'cannot'} move"


@rule(
    source="14.01.5",
    example={"unit": "Heavy Tank", "other_controlled": 2, "other_ducklings": 5},
    notes=["The Vulcan shares out its channels afresh at the start of each turn, and when it is overrun."],
)
def duckling_status(
    play: Play,
    unit: UnitType,
    full_control: Annotated[bool, Input("Given a channel of its own")] = False,
    other_controlled: Annotated[Controlled, Input("Others in full control")] = 0,
    other_ducklings: Annotated[Ducklings, Input("Other ducklings kept")] = 0,
    distance: Annotated[int, Input("Hexes to the Vulcan", 0, usual=(0, 4))] = 1,
    crewed: Annotated[bool, Input("Has a live crew")] = False,
    overrun: Annotated[bool, Input("In an overrun")] = False,
) -> Standing:
    """A vehicle with a crew, or a channel of its own, acts as usual. A duckling follows within
    {duckling_range: hex | hexes} of the Vulcan, and fights at half strength. One that falls behind, or has no
    channel, is disabled, as are all ducklings in an overrun.

    A disabled one fires at half strength {disabled_attack: only in an overrun | at any time}.
    """
    play.require(not is_infantry(unit), "A Vulcan controls vehicles, not infantry.")
    if crewed:
        return Standing("crewed", unit.attack, bool(unit.move))
    if full_control:
        play.require(play.run(control_channels, other_controlled + 1, other_ducklings))
        return Standing("controlled", unit.attack, bool(unit.move))
    play.require(play.run(control_channels, other_controlled, other_ducklings))
    has_channel = play.run(control_channels, other_controlled, other_ducklings + 1)
    if has_channel and distance <= play.setting(DUCKLING_RANGE) and not overrun:
        return Standing("duckling", Fraction(unit.attack, 2), bool(unit.move))
    fires = overrun or play.setting(DISABLED_ATTACK) == "always"
    return Standing("disabled", Fraction(unit.attack, 2) if fires else 0, False)
