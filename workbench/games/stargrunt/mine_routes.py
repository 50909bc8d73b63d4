"""A unit's way past several mine counters, as they lie or after an attempt to clear them."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, Ending, Input, Play, Row, rule
from workbench.engine.wording import counted
from workbench.games.stargrunt.artillery import Delivery, Size, Specialist
from workbench.games.stargrunt.casualties import Armour, Figures
from workbench.games.stargrunt.dice import Grade, Leadership, Quality
from workbench.games.stargrunt.mines import (
    Mines,
    Mobility,
    Suspension,
    clear_mines_by_blast,
    clear_mines_by_vehicle,
    mine_vs_vehicle,
    minefield_attack,
)
from workbench.games.stargrunt.vehicles import SUSPENSION


class Method(StrEnum):
    NONE = auto()
    BLAST = auto()
    ENGINEER_VEHICLE = auto()


class Clearers(NamedTuple):
    """Those who call the fire, or who crew the engineer vehicle."""

    quality: Quality = Grade.REGULAR
    leadership: Leadership = 2
    specialist: Specialist = False
    delivery: Delivery = Size.MEDIUM
    missions: Annotated[int, Input("Fire missions a counter", 1, 10, usual=(1, 4))] = 1


class Passage(NamedTuple):
    """`vehicle` is None for troops on foot, whose `casualties` are wounded or killed."""

    vehicle: Mobility | None
    casualties: int = 0

    def __str__(self) -> str:
        return str(self.vehicle or counted(self.casualties, "casualty", "casualties"))


class _Progress(NamedTuple):
    passage: Passage
    clearing: bool

    def __str__(self) -> str:
        return str(self.passage)


_REGULARS = Clearers()


def missions_fired(play: Play, clearers: Clearers) -> Ending[bool]:
    """Whether a burst covered the counter, and the missions that were fired."""

    def fire(_: bool) -> bool:
        return play.run(
            clear_mines_by_blast,
            clearers.quality,
            clearers.leadership,
            clearers.delivery,
            clearers.specialist,
        )

    return play.repeat_timed(fire, False, until=bool, limit=clearers.missions, label="Mission")


def _by_vehicle(play: Play, mines: Row, clearers: Clearers) -> bool:
    tracks = play.row(SUSPENSION, "tracks")
    result = play.reroll(
        lambda: play.run(clear_mines_by_vehicle, mines, clearers.quality, tracks),
        when=lambda each: each == Mobility.UNHARMED,
    )
    return result == "cleared"


@rule(
    source="Mines",
    provenance=BASE_GAME,
    topic="mines",
    example={"counters": ["mixed", "mixed"], "quality": "regular", "armour": "partial_light", "figures": 4},
    notes=[
        "Every figure comes within reach of every counter, and casualties go no further.",
        "Each mission is aimed at one counter, and we count no other that its burst may catch.",
        "A tracked engineer vehicle tries each counter until it is cleared, or the vehicle is stopped.",
    ],
)
def cross_mine_counters(
    play: Play,
    counters: Annotated[tuple[Mines, ...], Input("Counters, in order", 0, 200, usual=(1, 3))],
    quality: Quality,
    armour: Armour,
    figures: Figures,
    suspension: Annotated[Suspension | None, Input("In a vehicle, on")] = None,
    method: Annotated[Method, Input("Cleared first by")] = Method.NONE,
    clearers: Annotated[Clearers, Input("Clearers", group="More...")] = _REGULARS,
) -> Passage:
    """Each counter that has not been cleared attacks the unit in turn, until it is stopped."""

    def meet(so_far: _Progress, mines: Row) -> _Progress:
        (vehicle, casualties), clearing = so_far
        if casualties == figures or vehicle not in (None, Mobility.UNHARMED):
            return so_far
        if method is Method.BLAST and play.merge(lambda: missions_fired(play, clearers).state):
            return so_far
        if clearing and _by_vehicle(play, mines, clearers):
            return so_far
        if suspension is not None:
            return _Progress(Passage(Mobility(play.run(mine_vs_vehicle, mines, suspension))), False)
        effect = play.run(minefield_attack, mines, quality, armour, figures - casualties)
        return _Progress(Passage(None, casualties + effect.wounded + effect.killed), False)

    start = Passage(None if suspension is None else Mobility.UNHARMED)
    return play.fold(meet, counters, _Progress(start, method is Method.ENGINEER_VEHICLE)).passage
