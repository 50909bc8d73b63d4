"""Moving on the map: a unit's Movement Points, and the speed that its move makes."""

from typing import Annotated, NamedTuple

from workbench.board import Effect, Severity
from workbench.engine import STAND_IN, Input, Play, Row, rule, setting
from workbench.games.gear_krieg.combat import Speed
from workbench.games.gear_krieg.infantry.airborne import HOP_POINTS
from workbench.games.gear_krieg.infantry.zombies import ZOMBIE_PROFILE
from workbench.games.gear_krieg.kit import gear_of
from workbench.games.gear_krieg.targets import listed_speeds, loses_top_speed, movement_left
from workbench.games.gear_krieg.terrain import (
    Movement,
)
from workbench.games.gear_krieg.traits import (
    Count,
    KitList,
    MusMoved,
    OwnSpeed,
    PinnedDown,
    UnitType,
    is_gun,
    is_squad,
    is_vehicle,
    is_zombie,
)

INFANTRY_MP = setting(
    "infantry_mp",
    2,
    "The Movement Points of a squad on foot. The figure is in the Rulebook; the rule for zombies hints at 2.",
    source="Zombies",
    provenance=STAND_IN,
    low=1,
    high=20,
)


class Mover(NamedTuple):
    kind: UnitType
    walking: bool = False
    amphibious: bool = False
    speed: OwnSpeed = Speed.STATIONARY
    kit: KitList = ""


def _motorcycle_mp(gear: dict[str, Row]) -> int:
    return max((item.cells.get("ground_mp") or 0 for item in gear.values()), default=0)


def movement_type(play: Play, kind: Row, walking: bool = False, kit: str = "") -> Movement:
    """The unit's column of the terrain table. Zombies use a walker's, and motorcycles the Ground one."""
    if walking or is_zombie(kind):
        return Movement.WALK
    on_foot = is_squad(kind) and not _motorcycle_mp(gear_of(play, kind, kit))
    return Movement.INFANTRY if on_foot else Movement.GROUND


@rule(
    source="Vehicle Datacards: Movement; Mobility Devices; Zombies",
    topic="core",
    example={"unit": {"kind": "T34/76A"}},
    notes=[
        "Damage is counted against {mp_lost_from: Top Speed, and Combat Speed is half that, rounded up | "
        "Combat Speed, and Top Speed is double that}.",
        "A towed gun cannot be limbered within a scenario. Rocket troops' flights are left out.",
    ],
)
def movement_points(
    play: Play,
    unit: Mover,
    unit_mp_lost: Annotated[Count, Input("Movement Points lost")] = 0,
    unit_pinned: Annotated[Count, Input("Pinned markers")] = 0,
    unit_shaken: Annotated[Count, Input("Actions forgone this turn")] = 0,
    unit_mp_saved: Annotated[Count, Input("Zombies' points paid so far")] = 0,
    unit_pinned_down: PinnedDown = False,
) -> int:
    """A vehicle may spend the Movement Points of its Combat or Top Speed. A squad on foot has {infantry_mp},
    rocket troops hop {rocket_hop_mp}, and zombies have {zombie_profile[zombie][movement_points]}. A Pinned
    squad has none.
    """
    if is_gun(unit.kind) or unit_pinned or unit_pinned_down or (unit_shaken and is_squad(unit.kind)):
        return 0
    if is_zombie(unit.kind):
        return int(play.cell(ZOMBIE_PROFILE, "zombie", "movement_points")) + unit_mp_saved
    if is_squad(unit.kind):
        gear = gear_of(play, unit.kind, unit.kit)
        return _motorcycle_mp(gear) or play.setting(HOP_POINTS if "Rocket Pack" in gear else INFANTRY_MP)
    combat, top = listed_speeds(unit.kind, unit.walking)
    if unit_mp_lost:
        left = movement_left(play, unit.kind, unit.walking, unit_mp_lost)
        combat, top = (
            (min(combat, -(-left // 2)), left) if loses_top_speed(play) else (left, min(top, 2 * left))
        )
    return top if unit.speed == Speed.TOP else combat


@rule(source="Attack Roll", topic="core", example={"unit": {"kind": "BT-7"}, "moved": 2})
def attacker_speed(play: Play, unit: Mover, moved: Annotated[MusMoved, Input("MUs or MPs")] = 0) -> Speed:
    """The speed that counts for a unit's attacks: the one declared, or a higher one if it moved farther."""
    if not moved or is_gun(unit.kind):
        return Speed.STATIONARY
    combat = play.run(movement_points, unit._replace(speed=Speed.COMBAT))
    if moved > combat and is_vehicle(unit.kind):
        return Speed.TOP
    needed = Speed.HALF_COMBAT if 2 * moved <= combat else Speed.COMBAT
    return max(needed, unit.speed, key=list(Speed).index)


@rule(
    source="Attack Roll; Defense Roll",
    topic="core",
    example={"unit": {"kind": "BT-7"}, "distance": 3, "spent": 4},
)
def record_move(
    play: Play,
    unit: Mover,
    distance: Annotated[MusMoved, Input("MUs covered")],
    spent: Annotated[MusMoved, Input("Movement Points spent")],
) -> Effect:
    """Note a unit's move, for its own attacks and for its Defense. One that moves leaves its cover behind."""
    speed = unit.speed
    if speed != Speed.TOP:
        allowed = play.run(movement_points, unit)
        speed = play.run(attacker_speed, unit._replace(speed=Speed.STATIONARY), min(spent, allowed))
    effect = Effect(Severity.UNHARMED, "moved" if distance else "stood still").setting(
        moved=distance, speed=speed
    )
    return effect.setting(hull_down=False, cover_damage=0, mp_saved=0) if distance else effect
