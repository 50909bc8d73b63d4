"""A unit's way through several mined hexes, alone or with Sappers working ahead of it."""

from enum import StrEnum, auto
from functools import partial
from typing import Annotated, NamedTuple

from workbench.engine import Ending, Input, Play, Row, rule
from workbench.engine.wording import counted
from workbench.games.ogre.combat import State
from workbench.games.ogre.crews import Squads, Vulcans
from workbench.games.ogre.forewarning import detects_unaided
from workbench.games.ogre.mines import (
    Detected,
    detect_mines,
    disarm_enemy_mine,
    friendly_mine,
    mine_detonation,
    mine_escort,
)
from workbench.games.ogre.traits import TreadsLost
from workbench.games.ogre.units import (
    OGRE_SHEETS,
    UNIT_STATS,
    CounterSquads,
    UnitOrOgre,
    is_infantry,
    is_ogre,
)


class Mine(NamedTuple):
    on_road: Annotated[bool, Input("On the road or rail")] = False
    detected: Detected = False
    friendly: Annotated[bool, Input("Laid by its own side")] = False


class MinedHex(NamedTuple):
    """Hexes of one `number` are one hex, entered again."""

    number: Annotated[int, Input("Hex number", 0, 999_999, usual=(1, 9))]
    mines: Annotated[tuple[Mine, ...], Input("Mines in it", 1, 10, usual=(1, 2))] = (Mine(),)
    by_road: Annotated[bool, Input("Entered along the road")] = False


class Plan(StrEnum):
    DRIVE_ON = auto()
    ESCORT = auto()
    DISARM = auto()


class Crew(NamedTuple):
    squads: Squads = 1
    vulcans: Vulcans = 0
    searched: Annotated[int, Input("Hexes searched at once", 1, 6)] = 1
    turns: Annotated[int, Input("Turns of work a hex", 1, 12, usual=(1, 4))] = 2


class Losses(NamedTuple):
    """`lost` counts an Ogre's treads, a counter's squads, or a vehicle. At `stopped`, it has none left."""

    lost: int
    stopped: bool

    def __str__(self) -> str:
        return (
            "stopped" if self.stopped else counted(self.lost, "loss", "losses") if self.lost else "unharmed"
        )


class _Progress(NamedTuple):
    """`left` has the mines still in each hex that the route will enter again."""

    lost: int = 0
    left: tuple[tuple[int, tuple[Mine, ...]], ...] = ()

    def __str__(self) -> str:
        return counted(self.lost, "loss", "losses")


_ONE_SQUAD = Crew()


def sapper_of(play: Play, crew: Crew) -> Row:
    return play.table(OGRE_SHEETS)["Vulcan"] if crew.vulcans else play.table(UNIT_STATS)["Combat Engineers"]


def work_on(play: Play, mines: tuple[Mine, ...], plan: Plan, crew: Crew) -> Ending[tuple[Mine, ...]]:
    """The mines left in a hex when the crew is done or its time is up, and the turns that it worked."""

    def is_done(left: tuple[Mine, ...]) -> bool:
        return not left if plan is Plan.DISARM else all(mine.detected for mine in left)

    def work(left: tuple[Mine, ...]) -> tuple[Mine, ...]:
        if not all(mine.detected for mine in left):
            found = play.run(detect_mines, crew.searched, crew.squads, crew.vulcans)
            return tuple(mine._replace(detected=True) for mine in left) if found else left
        return left[1:] if play.run(disarm_enemy_mine, crew.squads, crew.vulcans) else left

    if plan is Plan.DRIVE_ON:
        return Ending(mines, 0)
    play.require(crew.squads or crew.vulcans, "A search needs an engineer squad or a Vulcan.")
    sapper = sapper_of(play, crew)
    warned = detects_unaided(play, sapper)
    mines = tuple(mine._replace(detected=mine.detected or mine.friendly or warned) for mine in mines)
    if plan is Plan.DISARM:
        mines = tuple(
            mine for mine in mines if not mine.friendly or play.run(friendly_mine, sapper, "disarm").armed
        )
    return play.repeat_timed(work, mines, until=is_done, limit=crew.turns)


@rule(
    source="14.02.3 and 14.02.4",
    topic="mines",
    example={"unit": "Heavy Tank", "hexes": [{"number": 1}, {"number": 2}], "plan": "escort"},
    notes=[
        "The crew searches each hex until it finds the mines, and then escorts the unit or disarms them.",
        "A Vulcan that goes ahead {warning_is_detection: is warned of every mine | must search as "
        "engineers do}. A side's own mines need no roll.",
        "When its turns are up the unit drives on, whatever is left. Bad going is not rolled for.",
    ],
)
def cross_mined_hexes(
    play: Play,
    unit: UnitOrOgre,
    hexes: Annotated[tuple[MinedHex, ...], Input("Mined hexes, in order", 0, 500, usual=(1, 3))],
    squads: CounterSquads = 1,
    plan: Plan = Plan.DRIVE_ON,
    crew: Annotated[Crew, Input("Sappers", group="More...")] = _ONE_SQUAD,
    treads_lost: Annotated[TreadsLost, Input("Treads lost before", group="More...")] = 0,
) -> Losses:
    """What a unit loses in mined hexes. One mine at most goes off at each entry, and is then spent."""
    whole = max(unit.treads - treads_lost, 1) if is_ogre(unit) else squads if is_infantry(unit) else 1
    escorted = plan is Plan.ESCORT and bool(play.run(mine_escort, sapper_of(play, crew)))

    def left_in(mines: tuple[Mine, ...]) -> tuple[Mine, ...]:
        return work_on(play, mines, plan, crew).state

    def enter(so_far: _Progress, step: int) -> _Progress:
        if so_far.lost >= whole:
            return _Progress(whole)
        here, left, lost = hexes[step], dict(so_far.left), so_far.lost
        mines = list(play.merge(partial(left_in, left.pop(here.number, here.mines))))
        for place, mine in enumerate(mines):
            blast = play.run(
                mine_detonation, unit, mine.on_road, here.by_road, mine.detected, escorted, squads
            )
            if blast.exploded:
                lost += whole if blast.state is State.DESTROYED else blast.treads_lost + blast.squads_lost
                del mines[place]
                break
            if here.by_road or not mine.on_road:
                mines[place] = mine._replace(detected=True)
        if any(later.number == here.number for later in hexes[step + 1 :]):
            left[here.number] = tuple(mines)
        return _Progress(min(lost, whole), tuple(sorted(left.items())))

    lost = play.fold(enter, range(len(hexes)), _Progress()).lost
    return Losses(lost, lost >= whole)
