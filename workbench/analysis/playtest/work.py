"""Digging in, laying, finding and clearing mines, and calling for shells."""

from workbench.analysis.playtest.battle import Battle
from workbench.analysis.playtest.orders import Do, Task
from workbench.analysis.playtest.pieces import Piece
from workbench.analysis.playtest.places import point_of
from workbench.analysis.playtest.shooting import look
from workbench.analysis.playtest.tasks import current_task, finish_task, nearest_foe, route_of
from workbench.battlefield import Point
from workbench.board import mine_play
from workbench.board.missions import blast_role
from workbench.board.shelling import fire_salvo
from workbench.engine.errors import IllegalError


def _may_act(battle: Battle, piece: Piece) -> bool:
    if (rule := battle.stage.may_act) is None:
        return True
    chances = rule.ask(piece, (battle.phase,))
    return chances.possible and bool(battle.throw(chances))


def work(battle: Battle, piece: Piece) -> None:
    """A unit that works does not also fire. Work that the rules now refuse is given up."""
    task = current_task(battle, piece)
    if (job := _JOBS.get(task.do)) is None or not _may_act(battle, piece):
        return
    battle.begin()
    try:
        text = job(battle, piece, task)
    except IllegalError as error:
        text = f"gives up the order to {task.do}: {str(error).rstrip('.')}"
        finish_task(piece)
    else:
        piece.worked = battle.turn if text else piece.worked
    if text:
        battle.changes += 1
        battle.notice_markers()
        battle.note("work", piece.name, f"{piece.name} {text}.")


def _dig(battle: Battle, piece: Piece, task: Task) -> str:
    assert battle.stage.dig
    effect = battle.throw(battle.stage.dig.ask(piece, (battle.phase,)))
    battle.apply(piece, effect)
    if effect.leaves or battle.stage.dig.ask(piece, (battle.phase,)).refusal:
        finish_task(piece)
    return f"digs: {effect}"


def _lay(battle: Battle, piece: Piece, task: Task) -> str:
    cells = battle.stage.cells_in(task.places)
    if piece.cell != cells[piece.progress]:
        return ""
    piece.turns_worked += 1
    cell = battle.stage.grid.cells[piece.cell]
    if not mine_play.lay(battle.scene, piece.facts, cell, battle.draw, piece.turns_worked):
        return f"works on the mines in {cell}"
    piece.progress, piece.turns_worked = piece.progress + 1, 0
    if piece.progress == len(cells):
        finish_task(piece)
    return f"lays mines in {cell}"


def _search(battle: Battle, piece: Piece, task: Task) -> str:
    cells = battle.stage.cells_in(task.places)
    if piece.cell not in cells:
        return ""
    labels = [battle.stage.grid.cells[cell] for cell in cells]
    if not mine_play.search(battle.scene, piece.facts, labels, battle.draw):
        return "searches, to no avail"
    finish_task(piece)
    return f"searches {', '.join(task.places)}, and finds whatever is there"


def _clear(battle: Battle, piece: Piece, task: Task) -> str:
    route = route_of(battle, piece, task)[piece.progress :]
    if len(route) < 2 or piece.cell != route[0][0] or not battle.bars_lane(piece, route[1][0]):
        return ""
    piece.turns_worked += 1
    cell = battle.stage.grid.cells[route[1][0]]
    site = mine_play.site_in(battle.scene, cell)
    clearance = mine_play.clear(battle.scene, piece.facts, cell, battle.draw, piece.turns_worked)
    remaining = {unit.name for unit in battle.scene.units}
    for wreck in [other for other in battle.scene.in_play if other.name not in remaining]:
        wreck.left = True
        battle.take_off(wreck)
    battle.strike_now(piece, clearance.effect, "Mines and obstacles")
    if clearance.done:
        piece.turns_worked = 0
        opened = battle.stage.indices(site.cells) if clearance.whole else (route[1][0],)
        battle.cleared.update((piece.side, index) for index in opened)
    return f"works on {cell}: {clearance}"


_JOBS = {Do.DIG: _dig, Do.LAY: _lay, Do.SEARCH: _search, Do.CLEAR: _clear}


def shell(battle: Battle, piece: Piece) -> None:
    orders = piece.orders
    if orders.shells is None or battle.turn > (orders.shells_until or battle.turn):
        return
    look(battle, piece)
    if (aim := _aim(battle, piece, orders.shells)) is None or not _may_act(battle, piece):
        return
    if (own_salvos := battle.stage.own_salvos) is None:
        _fire_salvo(battle, piece, aim, "calls for fire, which")
        return
    scene, role, conditions = battle.scene, blast_role(battle.scene), battle.scene.controls
    for salvo in battle.throw(own_salvos.ask(piece, (battle.phase,))):
        if piece.in_play and (aim := _aim(battle, piece, orders.shells)):
            scene.controls = {**conditions, **salvo._asdict(), role.firer: piece.name}
            if _fire_salvo(battle, piece, aim, f"fires its {salvo}, and the shot"):
                piece.worked = piece.had_fire = battle.turn
            scene.controls = conditions


def _fire_salvo(battle: Battle, piece: Piece, aim: Point, deed: str) -> bool:
    battle.begin()
    try:
        salvo = fire_salvo(battle.scene, piece.side, aim, battle.draw)
    except IllegalError as error:
        battle.note("shell", piece.name, f"{piece.name} cannot shell: {error}")
        return False
    results = []
    for name, outcome in salvo.outcomes.items():
        effect = battle.effect_of(victim := battle.scene.named[name], outcome)
        battle.strike(victim, effect, piece.name if battle.stage.own_salvos else "Shells")
        results.append(f" {name}: {effect}.")
    battle.lay(*salvo.markers)
    cell = battle.stage.grid.cell_at(salvo.spot)
    battle.note(
        "shell",
        piece.name,
        f"{piece.name} {deed} falls in {cell}.{''.join(results)}",
        (aim, salvo.spot),
    )
    return True


def _aim(battle: Battle, piece: Piece, places: tuple[str, ...]) -> Point | None:
    """A place, or the nearest known enemy of those named."""
    names = battle.stage.names_in(places)
    if places and not names:
        return point_of(battle.stage.field, places[(battle.turn - 1) % len(places)])
    foes = [foe for foe in battle.known_foes(piece.side) if not names or foe.name in names]
    foe = nearest_foe(battle, piece, foes)
    return foe.at if foe else None
