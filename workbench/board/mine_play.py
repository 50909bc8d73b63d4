"""Mines in a game that is played out: entering them, and a turn of laying, searching or clearing.

Each function changes the scene's minefields as the rules say, and leaves the unit's effect to its caller.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TypeVar

from workbench.battlefield import Cell, Minefield
from workbench.board.effects import Effect, Severity, as_effect
from workbench.board.facts import UnitFacts
from workbench.board.mine_sites import (
    Encounter,
    Site,
    layout_of,
    mine_facts,
    obstacles_of,
    placed,
    role_of,
    route_facts,
    site_facts,
)
from workbench.board.mine_views import known_minefields
from workbench.board.questions import Draw, Question
from workbench.board.roles.mines import Clearance, Crossing, EnteredFacts, LayingFacts, Remains, WorkFacts
from workbench.board.roles.turn import OutcomeFacts
from workbench.board.scene import Scene
from workbench.engine import Rule, Verdict, allowed
from workbench.engine.errors import IllegalError

__all__ = [
    "clear",
    "enter",
    "known_minefields",
    "lay",
    "may_lay",
    "may_meet_mines",
    "mined_cells",
    "search",
    "watched_cells",
]

T = TypeVar("T")


def watched_cells(scene: Scene) -> frozenset[Cell]:
    """A step that ends in any other cell meets nothing."""
    return layout_of(scene).watched if may_meet_mines(scene) else frozenset()


def mined_cells(scene: Scene) -> frozenset[Cell]:
    """The cells in which there is something to clear."""
    return layout_of(scene).mined if may_meet_mines(scene) else frozenset()


def may_meet_mines(scene: Scene) -> bool:
    """False where it is plain, without measuring, that there is nothing to meet."""
    role = scene.board.mines
    return bool(role and (scene.minefields or role.sites or (role.obstacles and scene.markers)))


def enter(scene: Scene, unit: UnitFacts, left: Cell, entered: Cell, draw: Draw) -> Crossing:
    """What one step between neighbouring cells does to a unit."""
    role, centre = role_of(scene), scene.field.grid.centre
    met = [step for step in layout_of(scene).along([centre(left), centre(entered)]) if step.left]
    if not met:
        return Crossing()
    route = route_facts(scene, unit, met)
    outcome = draw(scene.ask(role.crossing, route))
    if question := effect_question(scene, unit, outcome):
        outcome = draw(question)
    crossing = as_crossing(outcome, role.crossing.name)
    harmed = crossing.stopped or crossing.effect.severity > Severity.UNHARMED
    if role.entered and not crossing.barred:
        for step, site in zip(met, route.sites, strict=True):
            facts = EnteredFacts(scene, unit=unit, site=site, harmed=harmed)
            remains = draw(scene.ask(role.entered, facts))
            _change(scene, step.site, remains)
    return crossing


def effect_question(scene: Scene, unit: UnitFacts, outcome: object) -> Question[Effect] | None:
    """What a simple game's outcome does to the unit, where the game has a rule for that."""
    rule = scene.board.turn.outcome
    if rule is None or isinstance(outcome, Crossing | Effect):
        return None
    return scene.ask(rule, OutcomeFacts(scene, unit=unit, outcome=outcome))


def as_crossing(outcome: object, rule_name: str) -> Crossing:
    if isinstance(outcome, Crossing):
        return outcome
    effect = as_effect(outcome, rule_name)
    return Crossing(effect, stopped=effect.severity is Severity.LOST)


def may_lay(scene: Scene, mines: Minefield) -> Verdict:
    """Whether the rules allow a piece on its ground, beside those that are laid already."""
    if (rule := role_of(scene).may_lay) is None:
        return allowed("Any ground may be mined.")
    facts = LayingFacts(
        scene,
        piece=mine_facts(scene, mines),
        cells=tuple(scene.place(scene.field.grid.centre(cell)) for cell in sorted(mines.cells)),
        overlaps=any(other.cells & mines.cells for other in scene.minefields),
    )
    return scene.ask(rule, facts).outcome()


def lay(scene: Scene, unit: UnitFacts, cell: Cell, draw: Draw, turns: int = 1) -> bool:
    """Whether a unit that has now worked here for so many turns lays its mines."""
    piece = _work(scene, role_of(scene).lay, "laying mines", unit, site_in(scene, cell), cell, draw, turns)
    if piece is None:
        return False
    mines = placed(scene, piece, cell, unit.side)
    if not (verdict := may_lay(scene, mines)):
        raise IllegalError(f"{unit.name} cannot lay mines in {cell}: {verdict.reason}")
    scene.minefields = (*scene.minefields, mines)
    return True


def search(scene: Scene, unit: UnitFacts, cells: Collection[Cell], draw: Draw) -> bool:
    """Whether a turn's search succeeds, which brings all the mines in these cells to light."""
    here, rule = scene.field.cell(unit._at), role_of(scene).search
    if found := _work(scene, rule, "searching", unit, site_in(scene, here), here, draw, 1, len(cells)):
        by_cell = layout_of(scene).by_cell
        for site in dict.fromkeys(site for cell in cells for site in by_cell.get(cell, ())):
            _change(scene, site, [Remains(found=True)] * len(site.mines))
    return found


def clear(scene: Scene, unit: UnitFacts, cell: Cell, draw: Draw, turns: int = 1) -> Clearance:
    """A turn's work on what lies in a cell, by a unit that has now worked there for so many turns."""
    site = site_in(scene, cell)
    if cell not in mined_cells(scene):
        return Clearance(done=True)
    work = _work(scene, role_of(scene).clear, "clearing mines", unit, site, cell, draw, turns)
    _change(scene, site, work.remains)
    if work.obstacle:
        _change_obstacle(scene, site, work.obstacle)
    if gone := site.wrecks[: work.wrecks_gone]:
        scene.units = [other for other in scene.units if other._unit not in gone]
    return work


def site_in(scene: Scene, cell: Cell) -> Site:
    return layout_of(scene).site_in(cell)


def _work(
    scene: Scene,
    rule: Rule[..., T] | None,
    job: str,
    unit: UnitFacts,
    site: Site,
    cell: Cell,
    draw: Draw,
    turns: int,
    searched: int = 1,
) -> T:
    if rule is None:
        raise IllegalError(f"{scene.rules.game.title} has no rule for {job}.")
    place = site_facts(scene, unit, Encounter(site, None, cell))
    return draw(scene.ask(rule, WorkFacts(scene, unit=unit, site=place, turn=turns, searched=searched)))


def _change(scene: Scene, site: Site, remains: Sequence[Remains]) -> None:
    """Mines that go by the cell change only in the site's own."""
    for mines, change in zip(site.mines, remains, strict=False):
        options = tuple((dict(mines.options) | dict(change.options)).items())
        after = replace(
            mines, kind=change.kind or mines.kind, options=options, hidden=mines.hidden and not change.found
        )
        if after == mines and not change.gone:
            continue
        cells = mines.cells if role_of(scene).in_pieces else site.cells
        # An earlier change in the same step may have taken other cells from this field.
        kept = [
            replace(other, cells=other.cells - cells) if _is_part(other, mines) else other
            for other in scene.minefields
        ]
        changed = [] if change.gone else [replace(after, cells=cells)]
        scene.minefields = tuple(other for other in (*kept, *changed) if other.cells)


def _change_obstacle(scene: Scene, site: Site, change: Remains) -> None:
    marker = next(marker for marker in obstacles_of(scene) if marker.covers(site.at))
    after = replace(marker, options=tuple((dict(marker.options) | dict(change.options)).items()))
    place = scene.markers.index(marker)
    scene.markers = (*scene.markers[:place], *(() if change.gone else (after,)), *scene.markers[place + 1 :])


def _is_part(part: Minefield, whole: Minefield) -> bool:
    return part.cells <= whole.cells and replace(part, cells=whole.cells) == whole
