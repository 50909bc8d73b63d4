"""What one side knows of the mines on a map."""

import math
from collections.abc import Iterable
from dataclasses import replace

from workbench.battlefield import Battlefield, Cell, Minefield
from workbench.board.finding import has_role
from workbench.board.mine_sites import mine_facts, piece_site, role_of
from workbench.board.roles.mines import SpottingFacts
from workbench.board.scene import Scene
from workbench.engine import Ruleset


def seen_by(rules: Ruleset, field: Battlefield, side: str | None) -> Battlefield:
    """A player's copy of a map, or with None an onlooker's."""
    seen = field.seen_by(side)
    if not field.minefields or not has_role(rules.game, "mines"):
        return seen
    return replace(seen, minefields=known_minefields(Scene(rules, field), side))


def known_minefields(scene: Scene, side: str | None) -> tuple[Minefield, ...]:
    """Its own, and the others' as they seem. Their order and grouping say nothing of how they were laid."""
    seeming = (mines if mines.side == side else _seeming(scene, mines, side) for mines in scene.minefields)
    known = [mines for mines in seeming if mines and mines.cells]
    if not role_of(scene).in_pieces:
        known = joined(known)
    return tuple(sorted(known, key=lambda mines: (mines.side, sorted(mines.cells), repr(_type_of(mines)))))


def joined(minefields: Iterable[Minefield]) -> list[Minefield]:
    """Fields that are alike, as one."""
    cells: dict[Minefield, frozenset[Cell]] = {}
    for mines in minefields:
        alike = _type_of(mines)
        cells[alike] = cells.get(alike, frozenset()) | mines.cells
    return [replace(alike, cells=covered) for alike, covered in cells.items()]


def _type_of(mines: Minefield) -> Minefield:
    return replace(mines, cells=frozenset())


def _seeming(scene: Scene, mines: Minefield, side: str | None) -> Minefield | None:
    rule = role_of(scene).seen
    if rule is None or not mines.cells:
        return None if mines.hidden else mines
    at, units = piece_site(scene.field.grid, mines).at, [unit for unit in scene.units if unit.side == side]
    if limit := role_of(scene).seen_within:
        nobody = SpottingFacts(scene, _at=at, _units=(), piece=mine_facts(scene, mines))
        reach = scene.field.scale.to_units(scene.ask(limit, nobody).outcome())
        units = [unit for unit in units if math.dist(unit._at, at) <= reach]
    facts = SpottingFacts(scene, _at=at, _units=tuple(units), piece=mine_facts(scene, mines))
    piece = scene.ask(rule, facts).outcome()
    return Minefield(piece.kind, mines.cells, mines.side, piece.options) if piece else None
