"""Parachutes, paragliders and rocket packs."""

import math
from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Row, rule, setting, table
from workbench.engine.wording import counted, number, signed
from workbench.games.gear_krieg.combat import defense_modifier
from workbench.games.gear_krieg.damage import Troopers
from workbench.games.gear_krieg.dice import RollModifier
from workbench.games.gear_krieg.morale import Fanatical, Inspired, morale_test
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.scales import Distance, Scale, at_scale
from workbench.games.gear_krieg.terrain import TERRAIN_COSTS, Movement, Terrain, dangerous_terrain_test


class RocketMode(StrEnum):
    HOP = auto()
    FLIGHT = auto()


AIRBORNE_DEVICES = table(
    "airborne_devices",
    "What each device adds to the Morale Threshold, its drift in Tactical MUs, and the Pinned markers taken.",
    source="Mobility Devices",
    notes=("The rocket pack's rule breaks off in our copy, so it stands in as a paraglider.",),
)
FUMBLED_DROP = setting(
    "drop_fumble_casualties",
    ["rolled_one", "zero"],
    "Whether a fumbled drop's Margin of Failure is counted from the 1 and its modifiers, or from 0.",
    source="Mobility Devices",
)
LANDING_DAMAGE = setting(
    "landing_damage",
    2,
    "Damage for each point by which a fumbled landing fails. A rocket pack may double it.",
    source="Landing in Dangerous Terrain",
    high=20,
)
HOP_POINTS = setting(
    "rocket_hop_mp", 3, "Movement Points of rocket troops who hop.", source="Mobility Devices", low=1, high=20
)
FLIGHT_DISTANCE = setting(
    "rocket_flight_distance",
    20,
    "The Tactical MUs that rocket troops cover in each turn aloft.",
    source="Mobility Devices",
    low=1,
    high=100,
)


@dataclass(frozen=True)
class Drop:
    """`drift` is in the MUs of the scale in play. After a success it is the most that the squad is off by."""

    success: bool
    drift: int | Fraction
    pinned: int
    casualties: int

    def __str__(self) -> str:
        place = (
            f"{'within' if self.success else 'scatters'} {number(self.drift)} MU"
            if self.drift
            else "on target"
        )
        pinned = f", {self.pinned} Pinned" if self.pinned else ""
        return (
            place
            + pinned
            + (f", {counted(self.casualties, 'casualty', 'casualties')}" * bool(self.casualties))
        )


@dataclass(frozen=True)
class Landing:
    stopped: bool
    damage: int = 0
    out_of_action: bool = False

    def __str__(self) -> str:
        if self.out_of_action:
            return "out of action"
        return "stopped" + f", {self.damage} damage" * bool(self.damage) if self.stopped else "lands safely"


@dataclass(frozen=True)
class RocketMove:
    turns: int
    may_fire: bool
    defense_modifier: int

    def __str__(self) -> str:
        if self.may_fire:
            return f"{counted(self.turns, 'turn')} of hops, free to fire"
        aloft = counted(self.turns, "turn")
        return f"{aloft} aloft, unable to fire, defending at {signed(self.defense_modifier)}"


@rule(
    source="Mobility Devices",
    example={"device": "Parachute", "quality": "qualified"},
    notes=[
        "A Fumble's margin is counted from {drop_fumble_casualties: the roll and its modifiers | nothing}, "
        "and is at least a point.",
        "Roll the direction as for artillery: once for a based squad, or else for each trooper.",
    ],
)
def airborne_drop(
    play: Play,
    device: Annotated[Row, Input("Device", table=AIRBORNE_DEVICES)],
    quality: Quality,
    troopers: Troopers = 10,
    one_base: Annotated[
        bool,
        Input("The squad is on one base", help="Single figures use cohesion in place of Pinned markers."),
    ] = True,
    modifier: RollModifier = 0,
    scale: Scale = Scale.TACTICAL,
    fanatical: Fanatical = False,
    unpinnable: Annotated[bool, Input("It has an Unpinnable Hero")] = False,
    inspired: Inspired = False,
) -> Drop:
    """Parachutists test Morale at {airborne_devices[Parachute][threshold_change]:+} to the Threshold. They
    land within {airborne_devices[Parachute][drift_on_success]} MU with
    {airborne_devices[Parachute][pins_on_success]: Pinned marker | Pinned markers}, or scatter by the Margin
    of Failure with {airborne_devices[Parachute][pins_on_failure]}. A Fumble also costs that many troopers.

    Paragliders test at {airborne_devices[Paraglider][threshold_change]:+}, and scatter by
    {airborne_devices[Paraglider][most_drift]} MU at most.
    """
    test = play.run(
        morale_test,
        quality,
        modifier,
        device.threshold_change,
        tie_passes=True,
        fanatical=fanatical,
        inspired=inspired,
    )
    pins = one_base and not unpinnable
    if test.passed:
        drift = at_scale(play, device.drift_on_success, scale)
        return Drop(True, drift, device.pins_on_success if pins else 0, 0)
    failed_by = max(1, -test.margin)
    if test.fumble and play.setting(FUMBLED_DROP) == "zero":
        failed_by = max(1, quality.morale_threshold + device.threshold_change)
    drift = at_scale(
        play, failed_by if device.most_drift is None else min(failed_by, device.most_drift), scale
    )
    casualties = min(troopers, failed_by) if test.fumble else 0
    return Drop(False, drift, device.pins_on_failure if pins else 0, casualties)


@rule(
    source="Landing in Dangerous Terrain",
    example={"terrain": "woods", "quality": "qualified"},
)
def dangerous_landing(
    play: Play,
    terrain: Terrain,
    quality: Quality,
    rocket_packs: bool = False,
    rubble: Annotated[bool, Input("Urban terrain reduced to rubble")] = False,
    modifier: RollModifier = 0,
) -> Landing:
    """Landing where a walker would have to test, roll Skill against {landing_threshold} plus his cost.
    Failure ends the move, and a Fumble also does {landing_damage} damage for each point of failure. Rocket
    packs double that on a further roll of 4 or more.

    Rubble counts as swamp, and a squad that comes down in water is out of action.
    """
    if terrain.amphibious_only:
        return Landing(stopped=True, out_of_action=True)
    ground = play.row(TERRAIN_COSTS, "swamp") if rubble else terrain
    test = play.run(dangerous_terrain_test, ground, Movement.WALK, quality.skill, modifier)
    if test is None:
        return Landing(stopped=False)
    if not test.fumble:
        return Landing(stopped=not test.passed)
    doubled = rocket_packs and play.passes(6, 4, "Rocket pack")
    return Landing(True, max(1, -test.margin) * play.setting(LANDING_DAMAGE) * (2 if doubled else 1))


@rule(
    source="Mobility Devices",
    example={"distance": 30, "mode": "flight"},
    notes=["A flight is taken to be at an even speed. Hops are in Movement Points, so they do not scale."],
)
def rocket_pack_move(
    play: Play,
    distance: Annotated[Distance, Input(usual=(0, 100))],
    mode: Annotated[RocketMode, Input("Way of moving")],
    scale: Scale = Scale.TACTICAL,
) -> RocketMove:
    """Rocket troops hop {rocket_hop_mp} MU a turn over any ground, or fly {rocket_flight_distance} Tactical
    MUs. Fliers cannot shoot, and land on a later turn as in an airborne drop. They keep infantry's
    {infantry_to_hit:+} to be hit.
    """
    if mode == RocketMode.HOP:
        return RocketMove(math.ceil(Fraction(distance, play.setting(HOP_POINTS))), True, 0)
    turns = max(1, math.ceil(Fraction(distance, at_scale(play, play.setting(FLIGHT_DISTANCE), scale))))
    return RocketMove(turns, False, play.run(defense_modifier, moved=math.ceil(Fraction(distance, turns))))
