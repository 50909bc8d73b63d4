"""Who has won a game."""

from collections.abc import Iterator
from typing import NamedTuple

from workbench.analysis.playtest.battle import Battle
from workbench.analysis.playtest.orders import listed
from workbench.analysis.playtest.pieces import Piece
from workbench.analysis.playtest.scenario import DRAW
from workbench.analysis.playtest.victory import Count, Victory


class Ending(NamedTuple):
    """`winner` is a side or "draw", and `result` the victory's name. `scores` is in the scenario's order."""

    winner: str
    result: str
    scores: tuple[float, ...]


def ending(battle: Battle) -> Ending:
    scenario = battle.stage.scenario
    best = dict.fromkeys(scenario.sides, (0.0, ""))
    for victory in scenario.victory:
        if is_met(battle, victory):
            score = victory.points + (_tally(battle, victory.plus)[0] if victory.plus else 0)
            best[victory.side] = max(best[victory.side], (score, victory.name), key=lambda scored: scored[0])
    if not scenario.victory:
        alive = {piece.side for piece in battle.pieces if not piece.destroyed}
        best |= {side: (1.0, "victory") for side in alive if len(alive) == 1}
    scores = tuple(score for score, _ in best.values())
    if scores[0] == scores[1]:
        return Ending(DRAW, DRAW, scores)
    winner = max(best, key=lambda side: best[side][0])
    return Ending(winner, f"{winner}: {best[winner][1] or 'victory'}", scores)


def is_met(battle: Battle, victory: Victory) -> bool:
    return all(_holds(battle, count) for count in victory.when)


def _holds(battle: Battle, count: Count) -> bool:
    is_of_all = count.at_least is None and count.at_most is None
    if is_of_all and count.counting == "units":
        return all(_is_in_state(battle, piece, count) for piece in _counted(battle, count))
    found, whole = _tally(battle, count)
    if is_of_all:
        return found >= whole
    least = whole / 2 if isinstance(count.at_least, str) else count.at_least or 0
    if isinstance(count.at_most, str):
        return least <= found < whole / 2
    return least <= found and (count.at_most is None or found <= count.at_most)


def _counted(battle: Battle, count: Count) -> Iterator[Piece]:
    for name in battle.stage.names_in(listed(count.who)):
        if count.side in ("", (piece := battle.scene.named[name]).side):
            yield piece


def _tally(battle: Battle, count: Count) -> tuple[float, float]:
    """The worth of those in the state, and of them all. Casualties count as they were at the start."""
    stage, pieces = battle.stage, list(_counted(battle, count))
    chosen = [piece for piece in pieces if _is_in_state(battle, piece, count)]
    if count.counting == "units":
        return len(chosen), len(pieces)
    rule = stage.measure(count.counting)

    def worth(piece: Piece, now: bool) -> float:
        return rule.ask(piece if now else stage.fresh_piece(piece.name), ("",)).mean

    now = count.state not in ("destroyed", "damaged")
    return sum(worth(piece, now) for piece in chosen), sum(worth(piece, False) for piece in pieces)


def _is_in_state(battle: Battle, piece: Piece, count: Count) -> bool:
    if count.state not in ("at", "holding"):
        states = {"destroyed": piece.destroyed, "damaged": piece.damaged, "off the map": piece.left}
        return states.get(count.state, not piece.destroyed)
    cells = battle.stage.cells_in(listed(count.place))
    contested = count.state == "holding" and any(foe.cell in cells for foe in battle.foes(piece.side))
    return piece.in_play and piece.cell in cells and not contested
