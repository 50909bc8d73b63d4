"""Refusing a scenario that cannot be played, before its first game."""

import math
from itertools import pairwise

from workbench.analysis.playtest.battle import Battle
from workbench.analysis.playtest.orders import Do, Task, listed
from workbench.analysis.playtest.pieces import Piece
from workbench.analysis.playtest.scenario import COIN_TOSS, DRAW, Scenario
from workbench.board import mine_play
from workbench.board.checking import check_pieces
from workbench.board.roles.turn import Action
from workbench.board.scene import Scene
from workbench.engine.errors import IllegalError, InputError, WorkbenchError
from workbench.engine.names import match


def check_set_up(scenario: Scenario) -> None:
    scene = Scene(scenario.rules, scenario.battlefield, scenario.conditions)
    if len(sides := scenario.sides) != 2:
        raise InputError(
            f"A playtest needs units of two sides, but the map has {', '.join(sides) or 'none'}."
        )
    if DRAW in sides:
        raise InputError(f"A side cannot be called {DRAW!r}, which is a result. Rename it.")
    match("first side", scenario.first or sides[0], (*sides, COIN_TOSS))
    check_pieces(scene)
    scenario.check_addresses()
    controls = scene.controls_of(scene.board)
    for name, value in scenario.conditions.items():
        controls[match("condition", name, controls)].kind.read(value, name, scene.rules)


def check_forces(battle: Battle) -> None:
    scenario = battle.stage.scenario
    for victory in scenario.victory:
        if victory.side not in scenario.sides:
            raise InputError(
                f"{victory} is for no side on the map, which has {' and '.join(scenario.sides)}."
            )
        for count in filter(None, (*victory.when, victory.plus)):
            for name in listed(count.who) or ("",):
                scenario.units(name)
            if count.state in ("at", "holding"):
                battle.stage.cells_in(listed(count.place) or ("",))
            if count.counting != "units":
                battle.stage.measure(count.counting)
    for piece in battle.pieces:
        check_orders(battle, piece, from_the_start=True)


def check_orders(battle: Battle, piece: Piece, from_the_start: bool) -> None:
    """Later on a unit may have lost what it needs to obey, so only the names are checked."""
    try:
        _check_names(battle, piece)
        at = piece.cell
        for task in piece.orders.tasks:
            at = _check_task(battle, piece, task, at, from_the_start)
    except WorkbenchError as error:
        raise InputError(f"{piece.name} cannot obey its orders. {error}") from None


def _check_names(battle: Battle, piece: Piece) -> None:
    stage, orders = battle.stage, piece.orders
    foes = [other for other in battle.pieces if other.side != piece.side]
    parts = [
        part
        for foe in foes
        if stage.parts
        for named in stage.parts.ask(stage.fresh_piece(foe.name), ("",)).outcomes
        for part in named
    ]
    known = dict.fromkeys([*(foe.name for foe in foes), *stage.scene.pieces.unit_kinds(), *parts])
    for name in (*orders.shoots_first, *orders.spares, *(orders.rams or ())):
        match("enemy, kind of unit or part", name, known)
    if orders.rams is not None and not stage.contact:
        raise InputError(f"{stage.scene.rules.game.title} has no rule for ramming or assault.")
    if orders.shells is not None:
        _check_shelling(battle, piece)
        stage.cells_in(orders.shells)


def _check_shelling(battle: Battle, piece: Piece) -> None:
    stage = battle.stage
    if not (stage.board.blast and any(Action.SHELL in phase.actions for phase in battle.phases())):
        raise InputError(
            f"{stage.scene.rules.game.title} has no rule for shelling. "
            'Its guns fire as any unit does: choose their targets with "shoot NAME first".'
        )
    if stage.own_salvos and not stage.own_salvos.ask(stage.fresh_piece(piece.name), ("",)).possible:
        raise InputError("As it is set up, it has no template weapon that it can fire.")


def _check_task(battle: Battle, piece: Piece, task: Task, start: int, strictly: bool) -> int:
    """It gives the cell in which the task ends."""
    stage, labels = battle.stage, battle.stage.grid.cells
    goal = stage.cells_in(task.places)
    if task.do is Do.DIG and not stage.dig:
        raise InputError(f"{stage.scene.rules.game.title} has no rule for digging in.")
    if task.do is Do.LEAVE and not set(goal) <= stage.border:
        raise InputError(f"It can leave only by an edge of the map, not by {', '.join(task.places)}.")
    mobility = stage.terrain.mobility(piece, battle.planned_markers[piece.side], frozenset())
    if task.do in (Do.FOLLOW, Do.CLEAR):
        route = [
            cell
            for cell, _ in stage.route(piece.at if start == piece.cell else stage.centres[start], task.places)
        ]
        for here, there in pairwise(route) if strictly else ():
            if (step := mobility.leg(here, there).ruling.step).cost is None:
                raise InputError(
                    f"Its route is barred between {labels[here]} and {labels[there]}: {step.reason}"
                )
        goal = (route[-1],)
    if not strictly:
        return start
    _check_work(battle, piece, task, goal)
    if not goal or stage.names_in(task.places) or start in goal:
        return start
    if math.isinf(mobility.costs_to(goal)[start]):
        raise InputError(f"It has no route from {labels[start]} to {', '.join(task.places)}.")
    return min(goal, key=stage.distances_from(start).__getitem__)


def _check_work(battle: Battle, piece: Piece, task: Task, goal: tuple[int, ...]) -> None:
    scene, cells = battle.scene, [battle.stage.grid.cells[cell] for cell in goal]
    minefields = scene.minefields
    if task.do is Do.DIG and battle.stage.dig and piece.orders.tasks[0] is task:
        if refusal := battle.stage.dig.ask(piece, ("",)).refusal:
            raise IllegalError(refusal)
    elif task.do is Do.LAY:
        mine_play.lay(scene, piece.facts, cells[0], battle.draw)
    elif task.do is Do.SEARCH:
        mine_play.search(scene, piece.facts, cells, battle.draw)
    elif task.do is Do.CLEAR and not (scene.board.mines and scene.board.mines.clear):
        raise InputError(f"{scene.rules.game.title} has no rule for clearing mines.")
    scene.minefields = minefields
