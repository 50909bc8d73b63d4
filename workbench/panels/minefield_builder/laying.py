"""Laying and lifting mines, for an umpire or for one player."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from workbench.adapters.minefields import MinefieldAdapter
from workbench.battlefield import Battlefield, Cell, Minefield
from workbench.engine.errors import IllegalError, InputError
from workbench.engine.names import match


@dataclass(frozen=True)
class Layer:
    """A player changes only their own mines, and is refused only for what they have `seen`."""

    adapter: MinefieldAdapter[Any, Any]
    options: Any
    side: str
    is_player: bool
    field: Battlefield
    seen: Battlefield

    def brush(self, cell: Cell) -> Minefield:
        self.field.grid.index(cell)
        return replace(self.adapter.brush(self.seen, cell, self.options), side=self.side)

    def would_lift(self, cell: Cell) -> bool:
        """A tap lifts a piece, or the very mines that it would lay."""
        brush = self.brush(cell)
        return any(
            self.adapter.in_pieces or replace(each, cells=brush.cells) == brush
            for each in self._own().mines_in(cell)
        )

    def claims(self, cell: Cell, covered: list[BaseGeometry]) -> bool:
        """Add the ground that a tap here would cover to the list, unless it overlaps any that is there."""
        brush = self.brush(cell)
        shapes = self.adapter.reach(self.seen, brush) or [self.field.grid.region(brush.cells)]
        ground = shapely.union_all(shapes).buffer(-self.field.grid.spacing / 100)
        if is_free := not shapely.intersects(ground, covered).any():
            covered.append(ground)
        return is_free

    def lay(self, cells: Iterable[Cell]) -> Battlefield:
        own, others = self._own(), self._others(self.seen)
        for cell in cells:
            mines = self.brush(cell)
            known = replace(self.seen, minefields=(*others, *own.minefields))
            if not (verdict := self.adapter.may_lay(known, mines, self.options)):
                raise IllegalError(
                    f"Nothing laid in {cell}. {verdict.reason[:1].upper()}{verdict.reason[1:]}"
                )
            if not self.adapter.in_pieces:
                own = own.paint_mines(
                    mines.cells, mines.kind, side=mines.side, options=dict(mines.options), hidden=mines.hidden
                )
            elif mines not in own.minefields:
                own = replace(own, minefields=(*own.minefields, mines))
        return self._joined(own)

    def lift(self, cells: Iterable[Cell], kind: str | None) -> Battlefield:
        own, lifted = self._own(), frozenset(cells)
        own.grid.check(lifted)
        if not self.adapter.in_pieces:
            return self._joined(own.erase_mines(lifted, kind))
        kept = (each for each in own.minefields if kind not in (None, each.kind) or not each.cells & lifted)
        return self._joined(replace(own, minefields=tuple(kept)))

    def kind_named(self, name: str) -> str:
        kinds = dict.fromkeys(each.kind for each in self._own().minefields)
        return match("type of mine on the map:", name, kinds)

    def _others(self, field: Battlefield) -> tuple[Minefield, ...]:
        return tuple(each for each in field.minefields if self.is_player and each.side != self.side)

    def _own(self) -> Battlefield:
        if not self.is_player:
            return self.field
        return replace(self.field, minefields=tuple(m for m in self.field.minefields if m.side == self.side))

    def _joined(self, own: Battlefield) -> Battlefield:
        if own == self._own():
            return self.field
        return replace(own, minefields=(*self._others(self.field), *own.minefields))


def listed(cells: object) -> list[Cell]:
    given = (
        cells.split() if isinstance(cells, str) else list(cells) if isinstance(cells, Iterable) else [cells]
    )
    if not all(isinstance(cell, str) for cell in given):
        raise InputError(f"Give cells by their labels, such as '1108 1109', not {cells!r:.60}.")
    return list(map(str, given))
