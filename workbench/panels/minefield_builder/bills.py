"""What a side's mines cost, against its budget."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple

import pandas as pd

from workbench.battlefield import Cell, Minefield
from workbench.board.facts import MarkerFacts
from workbench.board.mine_sites import cells_under, mine_facts, obstacles_of, role_of
from workbench.board.roles.mines import BillFacts, ObstacleFacts, Purchase
from workbench.board.scene import Scene
from workbench.engine.names import in_words
from workbench.engine.wording import counted, number
from workbench.engine.writing.kinds import plain


class Bill(NamedTuple):
    """Each purchase with its cells. A `limit` of 0 is none, and `note` says how the sources were read."""

    lines: tuple[tuple[Purchase, int], ...]
    limit: int
    currency: tuple[str, str]
    note: str

    @property
    def cost(self) -> int | Fraction:
        return sum(purchase.cost or 0 for purchase, _ in self.lines)

    @property
    def laying(self) -> str:
        timed = [purchase.turns for purchase, _ in self.lines if purchase.turns is not None]
        if not timed:
            return ""
        turns = counted(round(float(sum(timed)), 1), "turn")
        return turns if len(timed) == len(self.lines) else f"{turns} for those with a time"

    def amount(self, cost: int | Fraction) -> str:
        return counted(cost, *self.currency)

    def to_frame(self) -> pd.DataFrame:
        rows = [(line.name, cells, plain(line.cost), plain(line.turns)) for line, cells in self.lines]
        return pd.DataFrame(rows, columns=["mines", "cells", "cost", "turns"])

    def __str__(self) -> str:
        if not self.limit:
            return f"{self.amount(self.cost)} laid"
        over = self.cost - self.limit
        spent = f"{number(self.cost)} of {self.amount(self.limit)} laid"
        return f"{spent}, {number(over)} over budget" if over > 0 else spent


def bill_for(scene: Scene, side: str, limit: int) -> Bill:
    """Without a rule for their cost, mines are counted."""
    role, lines = role_of(scene), []
    alike: dict[tuple[object, ...], list[Minefield]] = defaultdict(list)
    for mines in (mines for mines in scene.minefields if mines.side in ("", side)):
        alike[mines.kind, mines.options, mines.hidden].append(mines)
    for laid in alike.values():
        piece, area = mine_facts(scene, laid[0]), sum(len(mines.cells) for mines in laid)
        facts = BillFacts(scene, piece=piece, pieces=len(laid) if role.in_pieces else area, area=area)
        cost = scene.ask(role.cost, facts).outcome() if role.cost else facts.pieces
        if not isinstance(cost, Purchase):
            cost = Purchase(in_words(piece.kind) + ("" if piece.hidden else ", known"), cost)
        lines.append((replace(cost, name=cost.name[:1].upper() + cost.name[1:]), area))
    lines += _obstacles(scene, side)
    return Bill(
        tuple(lines), limit, role.currency, " ".join(scene.rules[role.cost].notes) if role.cost else ""
    )


def _obstacles(scene: Scene, side: str) -> Iterator[tuple[Purchase, int]]:
    rule = role_of(scene).obstacle_cost
    covered: dict[str, tuple[MarkerFacts, set[Cell]]] = {}
    for marker in obstacles_of(scene):
        if marker.side in ("", side):
            facts = scene.marker(marker)
            covered.setdefault(facts.kind, (facts, set()))[1].update(cells_under(scene.field.grid, marker))
    for facts, cells in covered.values():
        if rule and cells:
            yield scene.ask(rule, ObstacleFacts(scene, marker=facts, area=len(cells))).outcome(), len(cells)
