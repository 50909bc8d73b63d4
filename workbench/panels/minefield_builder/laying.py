"""Laying and lifting mines, for an umpire or for one player."""

from collections.abc import Iterable
from copy import copy
from dataclasses import dataclass, replace

import shapely
from shapely.geometry.base import BaseGeometry

from workbench.battlefield import Battlefield, Cell, Minefield
from workbench.board.facts import Facts
from workbench.board.mine_play import may_lay
from workbench.board.mine_sites import kinds_of, placed, reach_of, role_of
from workbench.board.roles.mines import Piece
from workbench.board.scene import Scene
from workbench.engine.errors import IllegalError, InputError
from workbench.engine.names import match


def chosen_piece(scene: Scene) -> Piece:
    """What a tap lays, by the controls."""
    rule = role_of(scene).piece
    return scene.ask(rule, Facts(scene)).outcome() if rule else Piece(kinds_of(scene)[0])


@dataclass(frozen=True)
class Layer:
    """A player changes only their own mines on the `field`, and is refused only for what they have `seen`."""

    seen: Scene
    field: Battlefield
    side: str
    is_player: bool

    @property
    def in_pieces(self) -> bool:
        return role_of(self.seen).in_pieces

    def brush(self, cell: Cell) -> Minefield:
        return placed(self.seen, chosen_piece(self.seen), cell, self.side)

    def would_lift(self, cell: Cell) -> bool:
        """A tap lifts a piece, or the very mines that it would lay."""
        brush, there = self.brush(cell), self._own().mines_in(cell)
        return any(self.in_pieces or replace(mines, cells=brush.cells) == brush for mines in there)

    def lay(
        self, cells: Iterable[Cell], covered: list[BaseGeometry] | None = None
    ) -> tuple[Battlefield, dict[Cell, str]]:
        """The map with all that may be laid, and the reason for each cell that is refused.

        A stroke lays nothing over the ground that it has `covered`, to which this adds.
        """
        own, known, refusals = self._own(), copy(self.seen), {}
        for cell in cells:
            mines, known.minefields = self.brush(cell), (*self._others(self.seen.field), *own.minefields)
            if covered is not None and shapely.intersects(self._ground_of(mines), covered).any():
                continue
            if not (verdict := may_lay(known, mines)):
                refusals[cell] = verdict.reason[:1].upper() + verdict.reason[1:]
                continue
            if covered is not None:
                covered.append(self._ground_of(mines))
            if not self.in_pieces:
                own = own.paint_mines(
                    mines.cells, mines.kind, side=mines.side, options=dict(mines.options), hidden=mines.hidden
                )
            elif mines not in own.minefields:
                own = replace(own, minefields=(*own.minefields, mines))
        return self._joined(own), refusals

    def lift(self, cells: Iterable[Cell], kind: str | None) -> Battlefield:
        own, lifted = self._own(), frozenset(cells)
        own.grid.check(lifted)
        if not self.in_pieces:
            return self._joined(own.erase_mines(lifted, kind))
        kept = (
            mines for mines in own.minefields if kind not in (None, mines.kind) or not mines.cells & lifted
        )
        return self._joined(replace(own, minefields=tuple(kept)))

    def kind_named(self, name: str) -> str:
        kinds = dict.fromkeys(mines.kind for mines in self._own().minefields)
        return match("type of mine on the map:", name, kinds)

    def _ground_of(self, mines: Minefield) -> BaseGeometry:
        grid, reach = self.field.grid, reach_of(self.seen)
        shape = (
            shapely.Point(grid.centre(min(mines.cells))).buffer(reach) if reach else grid.region(mines.cells)
        )
        return shape.buffer(-grid.spacing / 100)

    def _others(self, field: Battlefield) -> tuple[Minefield, ...]:
        return tuple(mines for mines in field.minefields if self.is_player and mines.side != self.side)

    def _own(self) -> Battlefield:
        if not self.is_player:
            return self.field
        return replace(self.field, minefields=tuple(m for m in self.field.minefields if m.side == self.side))

    def _joined(self, own: Battlefield) -> Battlefield:
        if own == self._own():
            return self.field
        return replace(own, minefields=(*self._others(self.field), *own.minefields))


def refusal(reasons: dict[Cell, str]) -> IllegalError:
    cells = " ".join(list(reasons)[:8]) + (" and more" if len(reasons) > 8 else "")
    return IllegalError(f"Nothing laid in {cells}. {' '.join(dict.fromkeys(reasons.values()))}")


def listed(cells: object) -> list[Cell]:
    given = (
        cells.split() if isinstance(cells, str) else list(cells) if isinstance(cells, Iterable) else [cells]
    )
    if not all(isinstance(cell, str) for cell in given):
        raise InputError(f"Give cells by their labels, such as '1108 1109', not {cells!r:.60}.")
    return list(map(str, given))
