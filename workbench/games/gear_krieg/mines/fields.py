"""Minefields on the map: what is laid in a square MU, and its price and laying time."""

from dataclasses import dataclass, replace
from typing import Annotated, NamedTuple

from workbench.board import Piece, Purchase
from workbench.engine import Input, Play, Verdict, named_row, rule
from workbench.engine.names import in_words
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.damage import Troopers
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.engineering.wire import WIRE_FIGURES, wire_cost
from workbench.games.gear_krieg.mines.attacks import Lifted, Thinned
from workbench.games.gear_krieg.mines.laying import (
    Area,
    BoobyTrapped,
    Engineers,
    Mine,
    Remote,
    mine_laying_time,
    minefield_cost,
    who_lays_mines,
)
from workbench.games.gear_krieg.mines.routes import Mines
from workbench.games.gear_krieg.scales import GroundScale, map_scale

LAY, CREWS = "Mines to lay", "More: the minelayers"
ANTI_PERSONNEL = named_row("anti_personnel")
Workers = Annotated[Troopers, Input("At work, out of ten", 1, 10, usual=(1, 10), group=CREWS)]
ByEngineers = Annotated[Engineers, Input(group=CREWS)]


@dataclass(frozen=True)
class MineOptions:
    booby_trapped: BoobyTrapped = False
    remote: Remote = False
    jumping: bool = False
    thinned: Thinned = 0
    lifted: Lifted = 0


class LaidMines(NamedTuple):
    kind: Mine = ANTI_PERSONNEL
    booby_trapped: BoobyTrapped = False
    remote: Remote = False
    jumping: bool = False
    thinned: Thinned = 0
    lifted: Lifted = 0
    friendly: Annotated[bool, Input("Laid by the unit's own side")] = False

    @property
    def mines(self) -> Mines:
        return Mines(self.kind, self.booby_trapped, self.remote, self.jumping, self.thinned, self.lifted)

    def __str__(self) -> str:
        return f"its own {self.mines}" if self.friendly else str(self.mines)


@rule(source="Minefields in the Game")
def mines_to_lay(
    play: Play,
    mine: Annotated[Mine, Input("Type", group=LAY)] = ANTI_PERSONNEL,
    booby_trapped: Annotated[BoobyTrapped, Input(group=LAY)] = False,
    remote: Annotated[Remote, Input(group=LAY)] = False,
    jumping: Annotated[bool, Input(group=LAY)] = False,
    known: Annotated[bool, Input("Known to both sides", group=LAY)] = False,
) -> Piece:
    """Mines are laid by the square MU. They may be booby-trapped, remote, jumping, or known to both sides."""
    chosen = {"booby_trapped": booby_trapped, "remote": remote, "jumping": jumping}
    return Piece(str(mine), not known, tuple((name, True) for name, wanted in chosen.items() if wanted))


@rule(source="Minefields in the Game; Jumping Mines", example={"piece": {"jumping": True}})
def may_lay_mines(play: Play, piece: LaidMines, laid_by_engineers: ByEngineers = True) -> Verdict:
    """Mines can be made for any ground, but not every squad can lay every sort."""
    return play.run(who_lays_mines, laid_by_engineers, piece.jumping)


@rule(source="Minefield Costs and Characteristics; Deploying Minefields", example={"piece": {}, "area": 4})
def mines_bought(
    play: Play,
    piece: LaidMines,
    area: Area,
    piece_hidden: Annotated[bool, Input("Hidden")] = True,
    cell_size: Annotated[float, Input("MUs across a cell", 0, 100, usual=(1, 1))] = 1,
    ground_scale: GroundScale = None,
    laying_skill: Annotated[Skill, Input("Squad's Skill", group=CREWS)] = 2,
    laid_by_engineers: ByEngineers = True,
    workers: Workers = 10,
) -> Purchase:
    """What some square MUs of like mines cost, and how long one squad takes to lay them."""
    play.require(
        cell_size == 1,
        f"mines go by the square MU, so the map's cells must be 1 MU across, not {number(cell_size)}.",
    )
    mine, scale = piece.kind, map_scale(play, ground_scale)
    options = piece.booby_trapped, piece.remote, piece.jumping
    cost = play.run(minefield_cost, mine, area, *options, not piece_hidden, scale)
    bought = Purchase(in_words(piece.mines) + ("" if piece_hidden else ", known"), cost)
    if not play.run(may_lay_mines, piece, laid_by_engineers):
        return replace(bought, laying="not by this squad")
    time = play.run(
        mine_laying_time,
        mine,
        area,
        laying_skill,
        laid_by_engineers,
        workers,
        jumping=piece.jumping,
        scale=scale,
    )
    return replace(bought, turns=time.turns, laying=str(time))


@rule(source="Barbed Wire", topic="engineering", example={"area": 3})
def wire_bought(
    play: Play,
    area: Annotated[Area, Input("MUs of wire", 1)],
    ground_scale: GroundScale = None,
    workers: Workers = 10,
) -> Purchase:
    """What a span of barbed wire in each of so many MUs costs, and how long one squad takes to lay it."""
    men = max(workers, play.cell(WIRE_FIGURES, "men_a_spool", "value"))
    order = play.run(wire_cost, area, False, men, map_scale(play, ground_scale))
    laying = f"{counted(order.spools, 'spool')} in {counted(order.turns, 'turn')}"
    return Purchase("Barbed wire", order.threat_value, order.turns, laying)
