"""Range Bands, the Attack roll and the Defense roll."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Worked, rule, setting, table
from workbench.engine.names import in_words
from workbench.engine.wording import number, signed
from workbench.games.gear_krieg.dice import Modifier, Skill, SkillRoll, skill_roll
from workbench.games.gear_krieg.scales import GAME_SCALES, Distance, Scale, at_scale


class Band(StrEnum):
    """Point Blank is the innermost part of Short."""

    SHORT = auto()
    MEDIUM = auto()
    LONG = auto()
    EXTREME = auto()
    ARTILLERY = auto()


class Speed(StrEnum):
    STATIONARY = auto()
    HALF_COMBAT = auto()
    COMBAT = auto()
    TOP = auto()


class Direction(StrEnum):
    """The side of the defender that an attack comes from."""

    FRONT = auto()
    REAR_FLANK = auto()
    REAR = auto()


Gunnery = Annotated[Skill, Input("Gunnery")]
Piloting = Annotated[Skill, Input("Piloting")]
Maneuver = Annotated[int, Input("Maneuver", -10, 10, usual=(-4, 2))]
Moved = Annotated[
    int | None, Input("MUs moved", 0, 999, usual=(0, 20), help="Leave out for infantry, who ignore it.")
]
AttackFrom = Annotated[Direction, Input("Attack is from")]
FireControl = Annotated[int, Input("Fire Control", -10, 10, usual=(-5, 2))]
Accuracy = Annotated[int, Input("Weapon Accuracy", -10, 10, usual=(-3, 2))]
RangeBand = Annotated[Band, Input("Range Band")]
PointBlank = Annotated[bool, Input("Point Blank", help="Counts only within Short range.")]
AttackerSpeed = Annotated[Speed, Input("Attacker's speed")]
Obscurement = Annotated[int, Input("Obscurement", 0, 30, usual=(0, 6))]
OtherModifiers = Annotated[Modifier, Input("Other modifiers")]
Limit = Annotated[int, Input(low=0, usual=(0, 64), unit="MU")]

# The Defense modifier of an emplacement, which rolls no dice.
CANNOT_DODGE = -30

RANGE_MODIFIERS = table(
    "range_modifiers",
    "The Attack roll's modifier in each Range Band.",
    source="Attack Roll; Artillery Range",
    topic="core",
    notes=("Medium's figure is lost from the table in our copy; the Fire Mission example gives -1.",),
)
ATTACKER_MOVEMENT = table(
    "attacker_movement",
    "The Attack roll's modifier for the attacker's own speed.",
    source="Attack Roll",
    topic="core",
)
DEFENDER_MOVEMENT = table(
    "defender_movement",
    "The Defense roll's modifier, by the least number of MUs moved.",
    source="Defense Roll",
    topic="core",
)
ATTACK_DIRECTIONS = table(
    "attack_directions",
    "The Defense roll's modifier for each arc, and how many degrees from dead ahead the arc ends.",
    source="Defense Roll",
    topic="core",
    notes=("The arcs are drawn in the Rulebook alone, so their angles are stand-ins.",),
)
ZERO_BANDS = setting(
    "zero_range_bands",
    ["point_blank_ring", "stay_zero"],
    "In a Skirmish, whether a listed Range Band of 0 reaches as far as Point Blank does, or stays 0.",
    source="Change of Scale",
)
FUMBLED_DEFENSE = setting(
    "fumbled_defense",
    ["zero", "zero_plus_modifiers"],
    "Whether a fumbled Defense counts as 0 for damage, or as a roll of 0 to which its modifiers are added.",
    source="Tactical System Fumble Effects",
)


@dataclass(frozen=True)
class WeaponRange:
    band: Band
    point_blank: bool
    modifier: int

    def __str__(self) -> str:
        return f"{'Point Blank' if self.point_blank else in_words(self.band)} ({signed(self.modifier)})"


def range_modifier(play: Play, band: Band, point_blank: bool = False) -> int:
    row = "point_blank" if point_blank and band == Band.SHORT else band
    modifier: int = play.table(RANGE_MODIFIERS).cell(row, "modifier")
    return modifier


def band_reach(play: Play, limit: int, scale: Scale) -> int | Fraction:
    """How far a listed Range Band reaches at the scale in play."""
    reach = at_scale(play, limit, scale)
    point_blank: int = play.table(GAME_SCALES).cell(scale, "point_blank")
    return point_blank if reach < point_blank and play.setting(ZERO_BANDS) == "point_blank_ring" else reach


@rule(
    source="Vehicle Datacards: Range",
    topic="core",
    example={"distance": 7, "limits": (5, 10, 20, 40)},
    worked=[
        Worked(
            "A Base Range of 1 reaches 5 MUs in a Skirmish",
            {"distance": 5, "limits": (1, 2, 4, 8), "scale": "skirmish"},
            gives={"band": "short"},
        )
    ],
)
def range_band(
    play: Play,
    distance: Distance,
    limits: Annotated[tuple[Limit, Limit, Limit, Limit], Input("Listed Short, Medium, Long, Extreme")],
    indirect_fire: Annotated[bool, Input("Indirect Fire")] = False,
    scale: Scale = Scale.TACTICAL,
) -> WeaponRange:
    """A target's Range Band modifies the attack: Point Blank {range_modifiers[point_blank][modifier]:+},
    Short {range_modifiers[short][modifier]:+}, Medium {range_modifiers[medium][modifier]:+}, Long
    {range_modifiers[long][modifier]:+} and Extreme {range_modifiers[extreme][modifier]:+}. In a Skirmish,
    Point Blank reaches {game_scales[skirmish][point_blank]} MU.

    Indirect Fire adds the Artillery band, out to twice Extreme, at {range_modifiers[artillery][modifier]:+}.
    The distance is in the MUs of the scale in play, and the limits are as the weapon lists them. In a
    Skirmish a listed band of 0 {zero_range_bands: reaches as far as Point Blank | stays 0}.
    """
    play.require(list(limits) == sorted(limits), "each Range Band must reach as far as the one before.")
    point_blank = play.table(GAME_SCALES).cell(scale, "point_blank")
    listed = (*limits, 2 * limits[-1]) if indirect_fire else limits
    for band, limit in zip(Band, listed, strict=False):
        reach = band_reach(play, limit, scale)
        if distance <= reach:
            play.note(f"{in_words(band)} range reaches {number(reach)} MU.")
            close = distance <= point_blank
            return WeaponRange(band, close, range_modifier(play, band, close))
    raise play.illegal(f"the target is {number(distance)} MU away, and the weapon reaches {number(reach)}.")


@rule(source="Attack Roll", topic="core", example={"fire_control": -2, "band": "long", "speed": "stationary"})
def attack_modifiers(
    play: Play,
    fire_control: FireControl = 0,
    accuracy: Accuracy = 0,
    band: RangeBand = Band.SHORT,
    point_blank: PointBlank = False,
    speed: AttackerSpeed = Speed.COMBAT,
    obscurement: Obscurement = 0,
    modifier: OtherModifiers = 0,
) -> int:
    """To an Attack roll add Fire Control, Accuracy and range, and take off Obscurement. The attacker has
    {attacker_movement[stationary][modifier]:+} if Stationary, {attacker_movement[half_combat][modifier]:+} at
    half Combat Speed or less, {attacker_movement[combat][modifier]:+} at Combat Speed and
    {attacker_movement[top][modifier]:+} at Top Speed.
    """
    terms = {
        "Fire Control": fire_control,
        "Accuracy": accuracy,
        "Range": range_modifier(play, band, point_blank),
        "Own speed": play.table(ATTACKER_MOVEMENT).cell(speed, "modifier"),
        "Obscurement": -obscurement,
        "Other": modifier,
    }
    total: int = play.add("Attack modifier", terms)
    return total


@rule(source="Attack Roll", topic="core", example={"gunnery": 2, "fire_control": -2, "speed": "stationary"})
def attack_roll(
    play: Play,
    gunnery: Gunnery,
    fire_control: FireControl = 0,
    accuracy: Accuracy = 0,
    band: RangeBand = Band.SHORT,
    point_blank: PointBlank = False,
    speed: AttackerSpeed = Speed.COMBAT,
    obscurement: Obscurement = 0,
    modifier: OtherModifiers = 0,
    summed: Annotated[
        bool, Input("Other modifiers is the whole sum", help="Nothing else is then added to the roll.")
    ] = False,
) -> SkillRoll:
    """Roll Gunnery, modified by the vehicle, the weapon, range, the attacker's speed and Obscurement."""
    if not summed:
        modifier = play.run(
            attack_modifiers, fire_control, accuracy, band, point_blank, speed, obscurement, modifier
        )
    return play.run(skill_roll, gunnery, modifier)


@rule(source="Defense Roll", topic="core", example={"bearing": 120})
def attack_direction(
    play: Play,
    bearing: Annotated[float, Input("Attacker's bearing from dead ahead", -360, 360, step=5, unit="°")],
) -> Direction:
    """An attack is from the front up to {attack_directions[front][degrees]}° either side of dead ahead, from
    the rear flank up to {attack_directions[rear_flank][degrees]}°, and otherwise from the rear. On the line
    between arcs, the defender has the better.
    """
    off_the_nose = abs((bearing + 180) % 360 - 180)
    return Direction(play.row_up_to(ATTACK_DIRECTIONS, off_the_nose, "degrees").name)


@rule(source="Defense Roll", topic="core", example={"maneuver": -3, "moved": 3, "direction": "rear"})
def defense_modifier(
    play: Play, maneuver: Maneuver = 0, moved: Moved = None, direction: AttackFrom = Direction.FRONT
) -> int:
    """To a Defense roll add Maneuver, {attack_directions[rear_flank][modifier]:+} against an attack from the
    rear flank, and {attack_directions[rear][modifier]:+} from the rear. For MUs moved add
    {defender_movement[0][modifier]:+} (none), {defender_movement[1][modifier]:+} (1-2),
    {defender_movement[3][modifier]:+} (3-4), {defender_movement[5][modifier]:+} (5-6),
    {defender_movement[7][modifier]:+} (7-9), {defender_movement[10][modifier]:+} (10-19) or
    {defender_movement[20][modifier]:+} (20-99).
    """
    terms = {
        "Maneuver": maneuver,
        "Movement": 0 if moved is None else play.table(DEFENDER_MOVEMENT).row_from(moved).modifier,
        "Arc": play.table(ATTACK_DIRECTIONS).cell(direction, "modifier"),
    }
    total: int = play.add("Defense modifier", terms)
    return total


@rule(
    source="Defense Roll; Tactical System Fumble Effects",
    topic="core",
    example={"piloting": 2, "maneuver": -1, "moved": 5},
)
def defense_roll(
    play: Play,
    piloting: Piloting,
    maneuver: Maneuver = 0,
    moved: Moved = None,
    direction: AttackFrom = Direction.FRONT,
    modifier: Annotated[Modifier, Input("Other modifiers")] = 0,
) -> SkillRoll:
    """Roll Piloting, modified by Maneuver, the distance moved and the attack's direction. Infantry roll their
    own Skill, with none of those. A Fumble counts as {fumbled_defense: 0 | 0 plus its modifiers}.
    """
    if modifier <= CANNOT_DODGE:
        play.note("It cannot dodge, so its Defense is 0.")
        return SkillRoll(0, fumble=False)
    if maneuver or moved is not None or direction != Direction.FRONT:
        modifier += play.run(defense_modifier, maneuver, moved, direction)
    return as_defense(play, play.run(skill_roll, piloting, modifier), modifier)


def as_defense(play: Play, roll: SkillRoll, modifier: int) -> SkillRoll:
    if not roll.fumble:
        return roll
    kept = modifier > 0 and play.setting(FUMBLED_DEFENSE) == "zero_plus_modifiers"
    return SkillRoll(modifier if kept else 0, fumble=True)
