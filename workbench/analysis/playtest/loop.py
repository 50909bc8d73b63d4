"""One game, turn by turn. The order of play is the game's own."""

from collections.abc import Iterator
from itertools import zip_longest

from workbench.analysis.playtest.battle import Battle
from workbench.analysis.playtest.checking import check_orders
from workbench.analysis.playtest.moving import move
from workbench.analysis.playtest.orders import read_orders
from workbench.analysis.playtest.pieces import Piece
from workbench.analysis.playtest.scoring import Ending, ending, is_met
from workbench.analysis.playtest.shooting import fire
from workbench.analysis.playtest.work import shell, work
from workbench.board.effects import UNHARMED
from workbench.board.mine_views import seen_by
from workbench.board.roles.turn import Action, Phase, Player
from workbench.engine.errors import InputError

_PREPARING = (Action.RECOVER, Action.MOVE, Action.WORK)


def play(battle: Battle) -> Ending:
    for _ in turns(battle):
        pass
    return ending(battle)


def turns(battle: Battle) -> Iterator[int]:
    """Play, pausing between turns. Turns of preparation are numbered up to 0."""
    scenario = battle.stage.scenario
    battle.note("start", "", "The forces are set up.")
    for battle.turn in range(1 - scenario.preparation, scenario.turns + 1):
        changes = battle.changes
        if _play_turn(battle) or (battle.changes == changes and _one_side_is_gone(battle)):
            break
        yield battle.turn
    _strike_deferred(battle)


def _one_side_is_gone(battle: Battle) -> bool:
    if all(battle.force.values()):
        return False
    return len({piece.side for piece in battle.pieces if not (piece.destroyed or piece.left)}) < 2


def _play_turn(battle: Battle) -> bool:
    """Whether the game is over."""
    battle.bring_on()
    _consult_commanders(battle)
    stage, fates = battle.stage, battle.fates - (battle.turn == 1)
    for phase in battle.phases():
        battle.phase = phase.name
        if phase.deferred and battle.deferred is None:
            battle.deferred = []
        _play_phase(battle, phase)
        if not phase.deferred:
            _strike_deferred(battle)
        if not phase.deferred and (battle.fates != fates or stage.standing_counts):
            fates = battle.fates
            if any(is_met(battle, victory) for victory in stage.early_victories):
                return True
            if _one_side_is_gone(battle) and not stage.places_count:
                return True
    return False


def _play_phase(battle: Battle, phase: Phase) -> None:
    side, other = battle.sides if phase.player is Player.FIRST else battle.sides[::-1]
    groups = [list(battle.force[side])]
    if phase.alternates:
        pairs = zip_longest(battle.force[side], battle.force[other])
        groups = [[piece] for pair in pairs for piece in pair if piece]
    for group in groups:
        for action in phase.actions:
            if battle.turn < 1 and not (action in _PREPARING and group and group[0].side == battle.sides[1]):
                continue
            if action is Action.FIRE:
                fire(battle, group)
                continue
            act = _ACTIONS[action]
            for piece in group:
                if piece.in_play:
                    act(battle, piece)


def _recover(battle: Battle, piece: Piece) -> None:
    if (rule := battle.stage.recover) is None or (chances := rule.ask(piece, (battle.phase,))).refusal:
        return
    battle.begin()
    before, effect = piece.condition, battle.throw(chances)
    battle.apply(piece, effect)
    if len(chances.outcomes) > 1 or (piece.condition is not before and effect.name != UNHARMED.name):
        battle.note("recovery", piece.name, f"{piece.name}: {effect}." if battle.events else "")
    elif piece.condition is not before:
        battle.note_quietly()


_ACTIONS = {Action.RECOVER: _recover, Action.MOVE: move, Action.WORK: work, Action.SHELL: shell}


def _strike_deferred(battle: Battle) -> None:
    waiting, battle.deferred = battle.deferred or [], None
    for piece, effect, by in waiting:
        battle.strike_now(piece, effect, by)
    if any(effect.severity for _, effect, _ in waiting):
        battle.note("damage", "", "The damage takes effect.")


def _consult_commanders(battle: Battle) -> None:
    """Orders that are Python functions are asked anew each turn, and shown only what their side knows."""
    views = {}
    for piece in battle.scene.in_play if battle.stage.has_commanders else ():
        if callable(commander := battle.stage.commands[piece.name]):
            if piece.side not in views:
                views[piece.side] = seen_by(battle.scene.rules, battle.map(), piece.side)
            words = commander(piece.unit, views[piece.side], battle.turn)
            if not isinstance(words, str):
                raise InputError(
                    f'The orders of {piece.name} must be words such as "hold", not {words!r:.60}.'
                )
            if (orders := read_orders(words)) != piece.orders:
                piece.orders, piece.task, piece.progress, piece.route = orders, 0, 0, None
                check_orders(battle, piece, from_the_start=False)
