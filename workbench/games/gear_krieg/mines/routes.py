"""A unit's way through several mined areas, straight through them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from enum import StrEnum, auto
from functools import partial
from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, rule, setting
from workbench.engine.wording import counted
from workbench.games.gear_krieg.combat import Maneuver, Moved, Piloting
from workbench.games.gear_krieg.damage import Armor
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.mines.attacks import (
    DefenseModifiers,
    Detonation,
    Hull,
    Leadership,
    Lifted,
    MovementPoints,
    Operator,
    Radio,
    Reinforced,
    Target,
    Thinned,
    after_mine,
    minefield_attack,
    remote_detonation,
    threshold_of,
)
from workbench.games.gear_krieg.mines.clearing import (
    DamageCapacity,
)
from workbench.games.gear_krieg.mines.jobs import Condition
from workbench.games.gear_krieg.mines.laying import BoobyTrapped, Mine, Remote
from workbench.games.gear_krieg.terrain import Movement, Terrain

MIXED_MINEFIELD = setting(
    "mixed_minefield",
    ["one_attack", "each_type"],
    "Where types share an area, the one with the highest Threshold makes its single attack, or each attacks.",
    source="Minefields in the Game",
    provenance=STAND_IN,
)


@dataclass(frozen=True)
class Mines:
    """One type of mine in an area."""

    mine: Mine
    booby_trapped: BoobyTrapped = False
    remote: Remote = False
    jumping: bool = False
    thinned: Thinned = 0
    lifted: Lifted = 0

    def __str__(self) -> str:
        options = {"booby-trapped": self.booby_trapped, "remote": self.remote, "jumping": self.jumping}
        words = [*(name for name, on in options.items() if on), str(self.mine).replace("_", "-")]
        cleared = self.thinned + self.lifted
        return " ".join(words) + (f" at -{cleared}" if cleared else "")


@dataclass(frozen=True)
class MinedArea:
    """A square MU. Its terrain matters only to remote mines."""

    mines: Annotated[tuple[Mines, ...], Input("Types in it", 1, 10)]
    terrain: Terrain | None = None

    def __str__(self) -> str:
        return " and ".join(map(str, self.mines))


Areas = Annotated[tuple[MinedArea, ...], Input("Mined areas, in order", 0, 1000)]


class Crossing(StrEnum):
    UNHARMED = auto()
    DAMAGED = auto()
    WIPED_OUT = auto()
    IMMOBILIZED = auto()
    DESTROYED = auto()


@dataclass(frozen=True)
class SquadCrossing:
    result: Crossing
    damage: int

    def __str__(self) -> str:
        hurt = self.result == Crossing.DAMAGED
        return f"takes {counted(self.damage, 'point')}" if hurt else self.result.replace("_", " ")


@dataclass(frozen=True)
class VehicleCrossing:
    result: Crossing
    hull: Hull

    def __str__(self) -> str:
        return f"damaged, with {self.hull}" if self.result == Crossing.DAMAGED else self.result


TWO_DEEP = ({"mines": ({"mine": "anti_armor"},)}, {"mines": ({"mine": "anti_personnel"},)})
_CROSSING_NOTES = (
    "Each square MU is an area, at either scale, and the unit never ends a turn in one.",
    "An operator tries to set off each remote area as the unit enters it.",
)


def _attackers(play: Play, areas: Areas, target: Target) -> Iterator[tuple[Mines, MinedArea]]:
    for area in areas:
        if len(area.mines) > 1 and play.setting(MIXED_MINEFIELD) == "one_attack":
            yield (
                max(
                    area.mines,
                    key=lambda each: threshold_of(play, each.mine, target, each.thinned, each.lifted),
                ),
                area,
            )
        else:
            yield from ((mines, area) for mines in area.mines)


def _cross(
    play: Play,
    areas: Areas,
    target: Target,
    operator: tuple[int, int, Movement | None],
    attacked: Callable[[Condition, Mines, bool], Condition],
    fresh: Condition,
    stopped: Callable[[Condition], bool],
) -> Condition:
    def enter(condition: Condition, attacker: tuple[Mines, MinedArea]) -> Condition:
        mines, area = attacker
        if stopped(condition):
            return condition
        blast = Detonation.FULL
        if mines.remote:
            leadership, radio, moves_as = operator
            terrain = (area.terrain,) if area.terrain else ()
            blast = play.run(remote_detonation, leadership, radio, terrain, operator=moves_as)
        return (
            condition if blast == Detonation.NONE else attacked(condition, mines, blast == Detonation.PARTIAL)
        )

    return play.fold(enter, _attackers(play, areas, target), fresh)


@rule(source="Minefields in the Game", example={"areas": TWO_DEEP, "skill": 2}, notes=_CROSSING_NOTES)
def infantry_mine_crossing(
    play: Play,
    areas: Areas,
    skill: Skill,
    damage_capacity: DamageCapacity = 30,
    leadership: Leadership = 2,
    radio: Radio = 0,
    operator: Operator = None,
    modifier: DefenseModifiers = 0,
) -> SquadCrossing:
    """A squad walks through mined areas, and is attacked in each until it is wiped out. Where types share an
    area, {mixed_minefield: the one with the highest Threshold attacks | each attacks}.
    """

    def attacked(damage: int, mines: Mines, halved: bool) -> int:
        hit = play.run(
            minefield_attack,
            mines.mine,
            Target.INFANTRY,
            skill,
            modifier,
            thinned=mines.thinned,
            lifted=mines.lifted,
            partial=halved,
        )
        return min(damage + hit.points, damage_capacity)

    def wiped_out(damage: int) -> bool:
        return damage >= damage_capacity

    damage = _cross(play, areas, Target.INFANTRY, (leadership, radio, operator), attacked, 0, wiped_out)
    if wiped_out(damage):
        return SquadCrossing(Crossing.WIPED_OUT, damage)
    return SquadCrossing(Crossing.DAMAGED if damage else Crossing.UNHARMED, damage)


@rule(
    source="Minefields in the Game",
    example={"areas": TWO_DEEP, "piloting": 2, "armor": 14, "maneuver": -3, "moved": 3},
    notes=(*_CROSSING_NOTES, "The vehicle keeps its pace for as long as it has the Movement Points."),
)
def vehicle_mine_crossing(
    play: Play,
    areas: Areas,
    piloting: Piloting,
    armor: Armor,
    maneuver: Maneuver = 0,
    movement_points: MovementPoints = 6,
    moved: Annotated[Moved, Input("MUs moved a turn", help="Leave out for no speed modifier.")] = None,
    leadership: Leadership = 2,
    radio: Radio = 0,
    operator: Operator = None,
    modifier: DefenseModifiers = 0,
    reinforced: Reinforced = 0,
    combat_speed: Annotated[bool, Input("Its Movement Points are its Combat Speed")] = False,
) -> VehicleCrossing:
    """A vehicle drives through mined areas, and is attacked in each until it can move no more.

    Mines hit the Movement system, unless they jump. The Armor and Maneuver lost count in the next area.
    """

    def attacked(hull: Hull, mines: Mines, halved: bool) -> Hull:
        attack = partial(
            play.run,
            minefield_attack,
            mines.mine,
            Target.VEHICLE,
            piloting,
            modifier,
            maneuver=hull.maneuver,
            moved=None if moved is None else min(moved, hull.movement_points * (2 if combat_speed else 1)),
            lifted=mines.lifted,
            jumping=mines.jumping,
            thinned=mines.thinned,
            partial=halved,
        )
        return after_mine(play, hull, attack, reinforced)

    fresh = Hull(armor, maneuver, movement_points)
    hull = _cross(
        play, areas, Target.VEHICLE, (leadership, radio, operator), attacked, fresh, lambda hull: hull.stopped
    )
    if hull.stopped:
        return VehicleCrossing(Crossing.DESTROYED if hull.destroyed else Crossing.IMMOBILIZED, hull)
    return VehicleCrossing(Crossing.UNHARMED if hull == fresh else Crossing.DAMAGED, hull)
