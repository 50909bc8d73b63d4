"""Clearing a lane through several mined areas."""

from workbench.engine import Play, rule
from workbench.games.gear_krieg.combat import Maneuver, Piloting
from workbench.games.gear_krieg.damage import Armor
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.mines.attacks import (
    Hull,
    MovementPoints,
)
from workbench.games.gear_krieg.mines.clearing import (
    Clearing,
    DamageCapacity,
    SquadClearing,
    SweeperRating,
    VehicleClearing,
    infantry_mine_clearing,
    vehicle_mine_clearing,
)
from workbench.games.gear_krieg.mines.jobs import UNMODIFIED, Modifiers, OwnModifiers, sweeper_job
from workbench.games.gear_krieg.mines.laying import Engineers
from workbench.games.gear_krieg.mines.routes import TWO_DEEP, Areas, Mines

_LANE_NOTES = ("Each type in an area is cleared apart, and remote mines are as dangerous to lift as others.",)


@rule(
    source="Clearing Minefields: Infantry",
    example={"areas": TWO_DEEP, "skill": 2, "engineers": True},
    notes=_LANE_NOTES,
)
def infantry_mine_lane(
    play: Play,
    areas: Areas,
    skill: Skill,
    engineers: Engineers = False,
    damage_capacity: DamageCapacity = 30,
    modifiers: OwnModifiers = UNMODIFIED,
) -> SquadClearing:
    """One squad clears one area after another, however long it takes, and its damage adds up."""

    def clear(so_far: SquadClearing, mines: Mines) -> SquadClearing:
        if so_far.result != Clearing.CLEARED:
            return so_far
        work = play.run(
            infantry_mine_clearing,
            mines.mine,
            skill,
            engineers,
            mines.booby_trapped,
            damage_capacity=damage_capacity - so_far.damage,
            thinned=mines.thinned,
            lifted=mines.lifted,
            modifiers=modifiers,
        )
        return SquadClearing(work.result, so_far.damage + work.damage)

    fields = [mines for area in areas for mines in area.mines]
    return play.fold(clear, fields, SquadClearing(Clearing.CLEARED, 0))


@rule(
    source="Mine-Clearing Vehicles",
    example={"areas": TWO_DEEP, "piloting": 2, "rating": 2, "armor": 14, "maneuver": -3},
    notes=_LANE_NOTES,
)
def vehicle_mine_lane(
    play: Play,
    areas: Areas,
    piloting: Piloting,
    rating: SweeperRating,
    armor: Armor,
    maneuver: Maneuver = 0,
    movement_points: MovementPoints = 6,
    modifiers: OwnModifiers = UNMODIFIED,
) -> VehicleClearing:
    """One minesweeper clears one area after another, however long it takes, and its damage adds up."""

    def clear(so_far: VehicleClearing, mines: Mines) -> VehicleClearing:
        if so_far.result != Clearing.CLEARED:
            return so_far
        return play.run(
            vehicle_mine_clearing,
            mines.mine,
            piloting,
            rating,
            so_far.hull.armor,
            so_far.hull.maneuver,
            so_far.hull.movement_points,
            jumping=mines.jumping,
            thinned=mines.thinned,
            lifted=mines.lifted,
            modifiers=modifiers,
        )

    fields = [mines for area in areas for mines in area.mines]
    fresh = Hull(armor, maneuver, movement_points)
    if len(fields) > 1 and any(mines.jumping for mines in fields):
        return _swept_test_by_test(play, fields, piloting, rating, fresh, modifiers)
    return play.fold(clear, fields, VehicleClearing(Clearing.CLEARED, fresh))


def _swept_test_by_test(
    play: Play, fields: list[Mines], piloting: int, rating: int, fresh: Hull, modifiers: Modifiers
) -> VehicleClearing:
    """The same tests as one process. Jumping mines leave too many sorts of hull to start afresh from each."""
    jobs = [
        sweeper_job(
            play,
            mines.mine,
            piloting,
            rating,
            fresh,
            0,
            mines.jumping,
            mines.thinned,
            mines.lifted,
            modifiers,
        )
        for mines in fields
    ]
    tests = [(job, passed) for job in jobs for passed in range(job.needed)]

    def attempt(state: tuple[int, Hull]) -> tuple[int, Hull]:
        job, before = tests[state[0]]
        after, hull = job.attempt((before, state[1]))
        return state[0] + after - before, hull

    _, hull = play.repeat(
        attempt, (0, fresh), until=lambda now: now[0] == len(tests) or now[1].stopped, label="Test"
    )
    if hull.stopped:
        return VehicleClearing(Clearing.DESTROYED if hull.destroyed else Clearing.IMMOBILIZED, hull)
    return VehicleClearing(Clearing.CLEARED, hull)
