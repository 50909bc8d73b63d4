"""The fall of shot: the crew's roll, deviation, ranging shots and damage."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.blast import BlastZone, damage_in_zone
from workbench.games.gear_krieg.combat import (
    AttackFrom,
    Band,
    Direction,
    Gunnery,
    Maneuver,
    Moved,
    defense_roll,
    range_modifier,
)
from workbench.games.gear_krieg.damage import DamageMultiplier
from workbench.games.gear_krieg.dice import Skill, skill_roll
from workbench.games.gear_krieg.scales import Scale, at_scale

RangeBand = Annotated[Band, Input("Range Band")]
RangingShots = Annotated[int, Input("Ranging shots", 0, 30, usual=(0, 10))]
Accuracy = Annotated[int, Input("Battery's Accuracy", -10, 10, usual=(-2, 1))]
DefenseBonus = Annotated[
    int,
    Input("Other Defense modifiers", -40, 30, usual=(0, 3), help="For a foxhole, or a Command Point."),
]

ARTILLERY_THRESHOLD = setting(
    "artillery_threshold",
    8,
    "What a battery's Gunnery roll must reach for the salvo to land on the aim point.",
    source="Artillery Attacks",
    high=30,
)
RANGING_BONUS = setting(
    "ranging_shot_bonus", 1, "What each ranging shot adds to the crew's roll.", source="Ranging Shot", high=10
)
EIGHTH_SALVO = setting(
    "eighth_salvo",
    ["rolled", "always_hits"],
    "Whether the eighth salvo at one point is rolled like the rest, or always hits, as the book remarks.",
    source="Ranging Shot",
)
_SURE_AFTER = 7
SCATTER_DISTANCE = setting(
    "scatter_distance",
    ["scaled", "literal"],
    "Whether a Skirmish salvo deviates by Tactical MUs, as other distances scale, or by Skirmish MUs.",
    source="Deviation",
)
DAMAGE_MARGIN = setting(
    "artillery_damage_margin",
    ["defense", "threshold"],
    "Whether a salvo's margin against a unit is taken over its Defense roll, or over the crew's Threshold.",
    source="Artillery Support: Damage",
)
STRAY_DAMAGE = setting(
    "stray_salvo_damage",
    ["basic", "by_margin"],
    "Whether a salvo that deviates does just its Damage Multiplier, or more if it beats the Defense.",
    source="Artillery Support: Damage",
)
ARTILLERY_SCATTER = table(
    "artillery_scatter",
    "The way that a salvo deviates for each die roll, in degrees clockwise from the top of the map.",
    source="Artillery Scatter Diagram",
    notes=("The diagram is lost from our copy, so its six even directions are stand-ins.",),
)


@dataclass(frozen=True)
class ArtilleryAttack:
    """`deviation` is in Tactical MUs, and `total` is the crew's modified roll."""

    deviation: int
    total: int
    fumble: bool

    def __str__(self) -> str:
        fall = f"{self.deviation} MU off" if self.deviation else "on target"
        return f"{fall} ({'Fumble, ' if self.fumble else ''}total {self.total})"


@dataclass(frozen=True)
class Drift:
    """In the MUs of the scale in play, and degrees clockwise from the top of the map."""

    distance: int | Fraction
    bearing: float

    def __str__(self) -> str:
        return f"{number(self.distance)} MU toward {number(self.bearing)}°" if self.distance else "on target"


@dataclass(frozen=True)
class Ranging:
    shots: int
    on_target: bool

    def __str__(self) -> str:
        if self.on_target:
            return f"shot {self.shots} is on target"
        return f"still off after {counted(self.shots, 'shot')}"


@rule(
    source="Artillery Attacks",
    example={"gunnery": 2, "band": "medium", "ranging_shots": 3},
    notes=[
        "By the book a Qualified crew cannot hit without ranging shots. We take that as intended.",
        "A Fumble deviates by at least an MU, whatever its total.",
    ],
    worked=[
        Worked(
            "A Qualified crew at Medium range",
            {"gunnery": 2, "band": "medium"},
            dice=[5, 2],
            gives={"total": 4, "deviation": 4},
        )
    ],
)
def artillery_attack(
    play: Play,
    gunnery: Gunnery,
    band: RangeBand = Band.SHORT,
    ranging_shots: RangingShots = 0,
    accuracy: Accuracy = 0,
) -> ArtilleryAttack:
    """The crew rolls Gunnery against {artillery_threshold} to land on the aim point, and deviates by the
    Margin of Failure. Range and Accuracy modify the roll, and each ranging shot adds {ranging_shot_bonus}.
    """
    ranged = ranging_shots * play.setting(RANGING_BONUS) if ranging_shots else 0
    terms = {"Range": range_modifier(play, band), "Accuracy": accuracy, "Ranging shots": ranged}
    roll = play.run(skill_roll, gunnery, play.add("Modifier", terms))
    short_by = play.setting(ARTILLERY_THRESHOLD) - roll.total
    if ranging_shots >= _SURE_AFTER and play.setting(EIGHTH_SALVO) == "always_hits":
        return ArtilleryAttack(deviation=0, total=roll.total + max(0, short_by), fumble=False)
    return ArtilleryAttack(max(short_by, 1 if roll.fumble else 0), roll.total, roll.fumble)


@rule(
    source="Deviation",
    example={"deviation": 4},
    notes=[
        "The nearest friend is the one nearest to the aim point; the salvo may fall short of it, or beyond.",
        "With no friend on the table, a Fumble rolls for its direction.",
    ],
    worked=[Worked("A Margin of Failure of 4", {"deviation": 4}, dice=[1], gives={"distance": 4})],
)
def artillery_deviation(
    play: Play,
    deviation: Annotated[int, Input("Margin of Failure", 0, 40, usual=(0, 8))],
    fumble: Annotated[bool, Input("Fumble")] = False,
    friend_bearing: Annotated[
        float | None, Input("Bearing of the nearest friend", -360, 360, usual=(0, 360), step=5, unit="°")
    ] = None,
    scale: Scale = Scale.TACTICAL,
) -> Drift:
    """A salvo lands a Tactical MU away for each point of failure, in a direction given by one die. After a
    Fumble it heads for the nearest friendly unit instead.

    In a Skirmish that distance is {scatter_distance: scaled like any other | in Skirmish MUs}.
    """
    distance: int | Fraction = max(deviation, 1 if fumble else 0)
    if not distance:
        return Drift(0, 0)
    if scale == Scale.SKIRMISH and play.setting(SCATTER_DISTANCE) == "scaled":
        distance = at_scale(play, distance, scale)
    if fumble and friend_bearing is not None:
        play.note("A Fumble heads for the nearest friendly unit.")
        return Drift(distance, friend_bearing % 360)
    return Drift(distance, play.cell(ARTILLERY_SCATTER, play.d(6, "Direction"), "bearing"))


@rule(source="Requesting Fire Missions", example={})
def wrong_coordinates(play: Play, scale: Scale = Scale.TACTICAL) -> Drift:
    """How far a fumbled call moves the aim point: twice a die in Tactical MUs, in a rolled direction.

    The salvo may then deviate from the new point as usual.
    """
    distance = at_scale(play, 2 * play.d(6, "Distance"), scale)
    return Drift(distance, play.cell(ARTILLERY_SCATTER, play.d(6, "Direction"), "bearing"))


@rule(
    source="Ranging Shot",
    example={"gunnery": 2, "band": "medium"},
    notes=[
        "The book promises a hit by the eighth salvo, which leaves out range penalties and Fumbles. Here "
        "that salvo {eighth_salvo: is rolled like any other | always hits}.",
        "Each ranging shot needs a call of its own, which is not rolled here.",
    ],
    worked=[
        Worked(
            "The worst of luck",
            {"gunnery": 1, "most": 8},
            dice=[1] * 8,
            gives={"shots": 8, "on_target": False},
            disagrees="The book has the eighth salvo hit with 1 + 7, but a 1 is a Fumble, which deviates.",
        )
    ],
)
def ranging_shots(
    play: Play,
    gunnery: Gunnery,
    band: RangeBand = Band.SHORT,
    accuracy: Accuracy = 0,
    earlier_shots: Annotated[RangingShots, Input("Ranging shots already fired")] = 0,
    moved_or_switched: Annotated[bool, Input("Has since moved, or switched target")] = False,
    most: Annotated[int, Input("Most shots to fire", 1, 30, usual=(1, 15))] = 12,
) -> Ranging:
    """Fire ranging shots until one lands on the aim point. They are free and harmless, and each adds
    {ranging_shot_bonus} to the roll against {artillery_threshold}. The bonus is lost if the battery moves or
    switches target.
    """
    bonus = 0 if moved_or_switched else earlier_shots

    def fire(so_far: Ranging) -> Ranging:
        attack = play.run(artillery_attack, gunnery, band, bonus + so_far.shots, accuracy)
        return Ranging(so_far.shots + 1, attack.deviation == 0)

    return play.repeat(fire, Ranging(0, False), until=lambda now: now.on_target, limit=most, label="Shot")


@rule(
    source="Artillery Support: Damage",
    example={"damage_multiplier": 11, "total": 8, "defense_skill": 2},
    notes=[
        "The crew aims at the ground, so neither cover nor the penalty for shooting at infantry counts.",
        "The secondary zone takes {blast_zones[secondary][damage]} of the damage, rounded down.",
    ],
)
def artillery_damage(
    play: Play,
    damage_multiplier: DamageMultiplier,
    total: Annotated[int, Input("Crew's total", 0, 60, usual=(0, 14))],
    on_target: Annotated[bool, Input("Landed on the aim point")] = True,
    defense_skill: Annotated[
        Skill | None, Input("Target's Piloting or infantry Skill", help="Leave out for ground or mines.")
    ] = None,
    maneuver: Maneuver = 0,
    moved: Moved = None,
    direction: Annotated[
        AttackFrom, Input(help="Shells come from the battery's table edge.")
    ] = Direction.FRONT,
    zone: Annotated[
        BlastZone, Input("Blast zone", help="At Tactical scale, all is primary.")
    ] = BlastZone.PRIMARY,
    defense_bonus: DefenseBonus = 0,
) -> int:
    """A salvo does its Damage Multiplier times the margin by which the crew beat {artillery_damage_margin:
    the target's Defense | their Threshold}, and never less than once. One that deviates {stray_salvo_damage:
    does it just once | is worked out alike}.
    """
    if not on_target and play.setting(STRAY_DAMAGE) == "basic":
        margin = 0
    elif defense_skill is None or play.setting(DAMAGE_MARGIN) == "threshold":
        margin = total - play.setting(ARTILLERY_THRESHOLD)
    else:
        margin = (
            total - play.run(defense_roll, defense_skill, maneuver, moved, direction, defense_bonus).total
        )
    times = max(1, margin)
    play.note(f"{times} x Damage Multiplier {damage_multiplier} = {times * damage_multiplier}")
    return damage_in_zone(play, times * damage_multiplier, zone)
