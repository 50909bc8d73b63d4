"""What a minefield does to a unit that enters it, and the chance of noticing it."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, Row, rule, setting
from workbench.engine.wording import counted
from workbench.games.gear_krieg.combat import Direction, Maneuver, Moved, defense_roll
from workbench.games.gear_krieg.damage import Damage, armor_left, damage_vs_armor
from workbench.games.gear_krieg.dice import Modifier, Skill, threshold_test
from workbench.games.gear_krieg.mines.laying import Mine
from workbench.games.gear_krieg.morale import LowPriority, leadership_modifier
from workbench.games.gear_krieg.systems import SYSTEM_HARMS, harmed_vehicle, systems_damage
from workbench.games.gear_krieg.terrain import TERRAIN_COSTS, Movement, Terrain


class Target(StrEnum):
    VEHICLE = auto()
    INFANTRY = auto()


class Burst(StrEnum):
    """Where a mine goes off. From underneath, only armor fitted to the belly adds to a vehicle's own."""

    UNDERNEATH = auto()
    FRONT = auto()
    REAR = auto()


class Detonation(StrEnum):
    NONE = auto()
    PARTIAL = auto()
    FULL = auto()


Thinned = Annotated[
    int,
    Input("Threshold points shelled away", 0, 30, usual=(0, 3)),
]
Lifted = Annotated[int, Input("Clearing tests already passed", 0, 30, usual=(0, 3))]
Operator = Annotated[
    Movement | None, Input("Operator moves as", help="Whose terrain cost counts. Leave out for the usual.")
]
Leadership = Annotated[Skill, Input("Operator's Leadership")]
Radio = Annotated[Modifier, Input("Radio's rating", usual=(-3, 2))]
MovementPoints = Annotated[int, Input("Movement Points at Top Speed", 0, 100, usual=(1, 12))]

DefenseModifiers = Annotated[Modifier, Input("Defense modifiers")]
Reinforced = Annotated[int, Input("Extra Armor in front", 0, 50, usual=(0, 3), help="For jumping mines.")]

MINEFIELD_DAMAGE = setting(
    "minefield_damage",
    ["shortfall", "flat"],
    "A failed defense against mines suffers the Damage Multiplier for each point of shortfall, or just once.",
    source="Minefields in the Game",
)
MINEFIELD_SPEED = setting(
    "minefield_speed",
    ["counts", "ignored"],
    "Whether a vehicle's speed modifies its defense against mines. Only the Rulebook's Saturation Fire says.",
    source="Minefields in the Game",
    provenance=STAND_IN,
)
ARTILLERY_CLEARS_MINES = setting(
    "artillery_clears_mines",
    ["floor_of_one", "removed_below_zero"],
    "Shelling leaves each Threshold at 1 or more (the mine rules), or ends a field when one falls below 0 "
    "and spares Swamp from becoming Rough (the artillery rules).",
    source="Clearing Minefields: Artillery Fire",
)
REMOTE_THRESHOLD = setting(
    "remote_mine_threshold",
    2,
    "The Threshold for setting off remote mines, before the terrain's Movement Points are added.",
    source="Remote Mines",
    high=20,
)
REMOTE_TERRAIN = setting(
    "remote_mine_terrain",
    [Movement.GROUND, Movement.WALK, Movement.INFANTRY],
    "Whose terrain cost is added to the Threshold for remote mines, unless the operator's own is given.",
    source="Remote Mines",
)
BURSTS_BEHIND = setting(
    "jumping_mine_behind_on",
    4,
    "The least face of one die on which a jumping mine bursts behind its target.",
    source="Jumping Mines",
    low=1,
    high=7,
)
NOTICED_ON = setting(
    "mines_noticed_on",
    2,
    "The highest face of one die on which infantry notice a minefield that they enter.",
    source="Detecting Minefields",
    high=6,
)
DETECTOR_BONUS = setting(
    "mine_detector_bonus",
    1,
    "The faces that mine detectors add to that chance. Their +1, added to the die itself, would be -1 here.",
    source="Detecting Minefields",
    low=-6,
    high=6,
)


@dataclass(frozen=True)
class MineAttack:
    points: int
    burst: Burst

    def __str__(self) -> str:
        where = "" if self.burst == Burst.UNDERNEATH else f" from the {self.burst}"
        return counted(self.points, "point") + where


@dataclass(frozen=True)
class Hull:
    """What mines can take from a vehicle."""

    armor: int
    maneuver: int
    movement_points: int
    destroyed: bool = False

    @property
    def stopped(self) -> bool:
        return self.destroyed or self.movement_points <= 0

    def __str__(self) -> str:
        left = f"Armor {self.armor}, Maneuver {self.maneuver}, {self.movement_points} MP"
        return "destroyed" if self.destroyed else left


WRECK = Hull(0, 0, 0, destroyed=True)


def threshold_of(play: Play, mine: Row, target: Target, thinned: int = 0, lifted: int = 0) -> int:
    """A field's Threshold against a target, after shelling and then work. It is 0 once the field is clear."""
    if lifted:
        shelled = {unit: threshold_of(play, mine, unit, thinned) for unit in Target}
        return shelled[target] - lifted if min(shelled.values()) > lifted else 0
    vs_vehicles, vs_infantry = mine.vs_vehicles - thinned, mine.vs_infantry - thinned
    left: int = vs_vehicles if target == Target.VEHICLE else vs_infantry
    lower = min(vs_vehicles, vs_infantry)
    if lower > 0 or not thinned:
        return left
    if play.setting(ARTILLERY_CLEARS_MINES) == "floor_of_one":
        return max(1, left)
    return 0 if lower < 0 else left


@rule(
    source="Minefields in the Game",
    example={"mine": "anti_armor", "target": "vehicle", "skill": 2},
    notes=[
        "The attack is the Rulebook's Saturation Fire. A defense equal to the Threshold takes no damage.",
        "Infantry have no facing, so a jumping mine's side changes nothing for them.",
    ],
)
def minefield_attack(
    play: Play,
    mine: Mine,
    target: Target,
    skill: Annotated[Skill, Input("Piloting or Infantry Skill")],
    modifier: Annotated[Modifier, Input("Other modifiers")] = 0,
    maneuver: Maneuver = 0,
    moved: Moved = None,
    jumping: bool = False,
    thinned: Thinned = 0,
    partial: Annotated[bool, Input("Partial detonation", help="After a failed remote detonation.")] = False,
    defends: Annotated[bool, Input("Gets a Defense roll", help="Not after a fumbled clearing test.")] = True,
    lifted: Lifted = 0,
) -> MineAttack:
    """A unit in a mined area defends against its Threshold, and a failure takes the multiplier
    {minefield_damage: for each point of shortfall | once}. Anti-personnel mines are
    x{minefield_types[anti_personnel][damage_multiplier]}, at {minefield_types[anti_personnel][vs_infantry]}
    against infantry and {minefield_types[anti_personnel][vs_vehicles]} against vehicles. Anti-armor mines are
    x{minefield_types[anti_armor][damage_multiplier]}, at {minefield_types[anti_armor][vs_vehicles]} against
    vehicles and {minefield_types[anti_armor][vs_infantry]} against infantry.

    It happens at most once a turn for each area, and a vehicle's speed {minefield_speed: counts | is
    ignored}. A jumping mine bursts behind on {jumping_mine_behind_on} or more, and otherwise in front.
    """
    burst, threshold = Burst.UNDERNEATH, threshold_of(play, mine, target, thinned, lifted)
    if not threshold:
        play.note("The field has been cleared.")
        return MineAttack(0, burst)
    if jumping:
        burst = (
            Burst.REAR
            if play.passes(6, play.setting(BURSTS_BEHIND), "Jumping mine bursts behind")
            else Burst.FRONT
        )
    if not defends:
        play.note("There is no Defense roll, so the defense is 0.")
        defense = 0
    elif target == Target.INFANTRY:
        defense = play.run(defense_roll, skill, modifier=modifier).total
    else:
        if moved is not None and play.setting(MINEFIELD_SPEED) == "ignored":
            moved = None
        direction = Direction.REAR if burst == Burst.REAR else Direction.FRONT
        defense = play.run(defense_roll, skill, maneuver, moved, direction, modifier).total

    shortfall = max(0, play.add("Shortfall", {"Threshold": threshold, "Defense": -defense}))
    if shortfall > 1 and play.setting(MINEFIELD_DAMAGE) == "flat":
        shortfall = 1
    points = shortfall * mine.damage_multiplier // (2 if partial else 1)
    if points:
        play.note(f"{shortfall} times x{mine.damage_multiplier}{', halved,' * partial} is {points}.")
    return MineAttack(points, burst)


@rule(source="Jumping Mines")
def _hit_on_any_system(play: Play, damage: Damage, movement_points: int, maneuver: int) -> Hull:
    """What a normal hit leaves of a vehicle's mobility. Dropping its other harms keeps the odds quick."""
    harm = play.row(SYSTEM_HARMS, play.run(systems_damage, damage).worst)
    left = play.run(harmed_vehicle, harm, movement_points, maneuver, 1)
    return WRECK if left.destroyed else Hull(0, left.maneuver, left.movement_points)


def after_mine(play: Play, hull: Hull, attack: Callable[[], MineAttack], reinforced: int = 0) -> Hull:
    """A vehicle after a mine. From underneath, damage goes to its Movement system, past any extra armor.

    A jumping mine makes a normal attack, which meets a `reinforced` front and may harm any system.
    """

    def hit() -> tuple[Damage, int, bool]:
        blast = attack()
        armor = hull.armor + (reinforced if blast.burst == Burst.FRONT else 0)
        stripped = armor - play.run(armor_left, blast.points, armor)
        return play.run(damage_vs_armor, blast.points, armor), stripped, blast.burst == Burst.UNDERNEATH

    damage, stripped, underneath = play.merge(hit)
    if damage in (Damage.NONE, Damage.OVERKILL):
        return hull if damage == Damage.NONE else WRECK
    armor, mobility = max(hull.armor - stripped, 0), (hull.movement_points, hull.maneuver)
    if underneath:
        harmed = play.run(harmed_vehicle, play.row(SYSTEM_HARMS, f"movement_{damage}"), *mobility, 1)
        return Hull(armor, harmed.maneuver, harmed.movement_points)
    left = play.run(_hit_on_any_system, damage, *mobility)
    return left if left.destroyed else replace(left, armor=armor)


@rule(
    source="Remote Mines",
    example={"leadership": 2, "terrain": ("woods",)},
    notes=["The radio's rating is added to the roll, as for any other message."],
)
def remote_detonation(
    play: Play,
    leadership: Leadership,
    radio: Radio = 0,
    terrain: Annotated[tuple[Terrain, ...], Input("Terrain of the areas", help="None means clear.")] = (),
    watched: Annotated[bool, Input("In sight of the operator or a forward observer")] = True,
    operator: Operator = None,
    low_priority: LowPriority = False,
) -> Detonation:
    """Spend an Action to test Leadership against {remote_mine_threshold} plus the highest terrain cost of the
    chosen areas. A failure sets off only some mines, at half the Damage Multiplier, and a Fumble sets off
    none.

    Remote mines attack at no other time, and each area goes off once a game. The cost is that for
    {remote_mine_terrain: a Ground vehicle | a walker | infantry}, unless the operator's own is given.
    """
    play.require(watched, "remote mines need a line of sight or a forward observer.")
    column = operator or play.setting(REMOTE_TERRAIN)
    cost = max(each[column] for each in terrain or (play.row(TERRAIN_COSTS, "clear"),))
    threshold = play.add("Threshold", {"Base": play.setting(REMOTE_THRESHOLD), "Terrain": cost})
    test = play.run(threshold_test, leadership, threshold, radio + leadership_modifier(play, low_priority))
    if test.fumble:
        return Detonation.NONE
    return Detonation.FULL if test.passed else Detonation.PARTIAL


@rule(
    source="Detecting Minefields",
    example={"target": "infantry", "detector_operators": 2},
    notes=["Low rolls succeed, so we add the detectors' bonus to the number needed, and not to the die."],
)
def mine_detection(
    play: Play,
    target: Annotated[Target, Input("Unit entering")] = Target.INFANTRY,
    detector_operators: Annotated[int, Input("Troopers with mine detectors", 0, 10, usual=(0, 2))] = 0,
    damaged: Annotated[bool, Input("The mines damaged it")] = False,
) -> bool:
    """Infantry who enter a hidden minefield unhurt notice it on a die of {mines_noticed_on} or less. Mine
    detectors give that {mine_detector_bonus:+}, while both operators live. A vehicle that takes no damage
    never notices.
    """
    if damaged or target == Target.VEHICLE:
        return damaged
    bonus = play.setting(DETECTOR_BONUS) if detector_operators >= 2 else 0
    needed = play.add("Noticed on or under", {"Infantry": play.setting(NOTICED_ON), "Detectors": bonus})
    return play.d(6, "Notice the mines") <= needed
