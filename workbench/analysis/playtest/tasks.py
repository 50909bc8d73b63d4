"""Which of its orders a unit is carrying out, and where that takes it."""

from typing import NamedTuple

from workbench.analysis.playtest.battle import Battle
from workbench.analysis.playtest.orders import Do, Task
from workbench.analysis.playtest.pieces import Piece

_HOLD = Task(Do.HOLD)
_ENDED_BY_EVENTS = frozenset([Do.WAIT_FOR_TURN, Do.WAIT_FOR_ENEMY, Do.ADVANCE])


class Goal(NamedTuple):
    cells: tuple[int, ...]
    foe: Piece | None = None


def current_task(battle: Battle, piece: Piece) -> Task:
    while piece.task < len(piece.orders.tasks):
        task = piece.orders.tasks[piece.task]
        if task.do not in _ENDED_BY_EVENTS or not _is_over(battle, piece, task):
            return task
        finish_task(piece)
    return _HOLD


def finish_task(piece: Piece) -> None:
    piece.task, piece.progress, piece.turns_worked, piece.route = piece.task + 1, 0, 0, None


def _is_over(battle: Battle, piece: Piece, task: Task) -> bool:
    if task.do is Do.WAIT_FOR_TURN:
        return battle.turn >= task.number
    if task.do is Do.WAIT_FOR_ENEMY:
        foe = nearest_foe(battle, piece)
        return foe is not None and battle.scene.distance(piece.at, foe.at) <= task.number
    quarry = _quarry(battle, piece, task)
    return bool(quarry) and all(foe.destroyed or foe.left for foe in quarry)


def _quarry(battle: Battle, piece: Piece, task: Task) -> list[Piece]:
    """The enemies that an order to advance names."""
    named = (battle.scene.named[name] for name in battle.stage.names_in(task.places))
    return [other for other in named if other.side != piece.side]


def nearest_foe(battle: Battle, piece: Piece, among: list[Piece] | None = None) -> Piece | None:
    foes = battle.known_foes(piece.side) if among is None else among
    if len(foes) < 2:
        return foes[0] if foes else None
    distances = battle.stage.distances_from(piece.cell)
    return min(foes, key=lambda foe: distances[foe.cell])


def goal_of(battle: Battle, piece: Piece, task: Task) -> Goal | None:
    stage = battle.stage
    if task.do is Do.LAY:
        return Goal((stage.cells_in(task.places)[piece.progress],))
    if task.do not in (Do.ADVANCE, Do.LEAVE, Do.SEARCH):
        return None
    quarry = _quarry(battle, piece, task) if task.do is Do.ADVANCE else []
    if task.places and not quarry:
        return Goal(stage.cells_in(task.places))
    known = [foe for foe in quarry if foe.in_play and not foe.hidden] if quarry else None
    if foe := nearest_foe(battle, piece, known):
        return Goal((foe.cell,), foe)
    # With no enemy in sight it makes for the far side of the map, since it does not know where they are.
    return Goal((len(stage.centres) - 1 - piece.home,)) if battle.foes(piece.side) else None


def route_of(battle: Battle, piece: Piece, task: Task) -> tuple[tuple[int, float], ...]:
    """Each cell of the route from where the unit began the task, with the length of the step into it."""
    if piece.route is None:
        piece.route = battle.stage.route(piece.at, task.places)
    return piece.route
