"""Moving under orders. The orders choose the way, and the rules say what each step costs and risks."""

import math
from collections.abc import Callable
from itertools import pairwise

from workbench.analysis.playtest.battle import Battle
from workbench.analysis.playtest.mobility import Leg, Mobility, Purse, Reach, Way, cost_of
from workbench.analysis.playtest.orders import Do, Task
from workbench.analysis.playtest.pieces import Piece
from workbench.analysis.playtest.referee import Chances
from workbench.analysis.playtest.shooting import react
from workbench.analysis.playtest.tasks import current_task, finish_task, goal_of, nearest_foe, route_of
from workbench.battlefield import Marker
from workbench.board.effects import Severity
from workbench.board.mine_play import enter, watched_cells
from workbench.engine import Length


class Journey:
    """One unit's move in one phase."""

    def __init__(self, battle: Battle, piece: Piece, allowance: float) -> None:
        self.battle, self.stage, self.piece, self.purse = battle, battle.stage, piece, Purse(allowance)
        self.distance = self.spent = 0.0
        self.way, self.halted = [piece.at], False
        self.mishaps: list[str] = []

    @property
    def mobility(self) -> Mobility:
        battle, side = self.battle, self.piece.side
        return self.stage.terrain.mobility(self.piece, battle.planned_markers[side], battle.known_mines(side))

    def obey(self) -> None:
        battle, piece = self.battle, self.piece
        if piece.orders.falls_back_to is not None and piece.had_fire == battle.turn:
            self._keep_range(piece.orders.falls_back_to, closing=False)
            return
        while not self.halted and piece.in_play and self._do(current_task(battle, piece)):
            finish_task(piece)

    def _do(self, task: Task) -> bool:
        """Whether the task is done, so that the rest of the move can go to the next."""
        if task.do is Do.KEEP_RANGE:
            self._keep_range(task.number, closing=True)
            return False
        if task.do in (Do.FOLLOW, Do.CLEAR):
            return self._follow(task)
        if not (goal := goal_of(self.battle, self.piece, task)):
            return False
        while self._approach(goal.cells, goal.foe):
            if goal.foe and not goal.foe.in_play:
                return self._do(current_task(self.battle, self.piece))
        there = self.piece.in_play and self.piece.cell in goal.cells
        if there and task.do is Do.LEAVE and not self.halted and self.purse.left > 0:
            self.piece.left = True
            self.battle.take_off(self.piece)
            self.mishaps.append("leaves the map")
        return there and task.do is Do.ADVANCE and not goal.foe

    def _approach(self, goal: tuple[int, ...], foe: Piece | None) -> bool:
        """Go as near as may be. It is true if the unit rammed its way on, and can go further."""
        mobility, piece = self.mobility, self.piece
        reach, costs = mobility.reach(piece.cell, self.purse), mobility.costs_to(goal)
        straight = self.stage.terrain.as_the_crow_flies(goal[len(goal) // 2])
        if math.isinf(costs[piece.cell]):
            costs = straight
        if piece.orders.rams is not None and self._ram(reach, costs):
            return piece.in_play and not self.halted
        order = reach.rankings.get(goal) or reach.ranked(
            lambda cell: costs[cell] + 1e-3 * straight[cell], goal
        )
        self._go_to_first(reach, order)
        if foe:
            self._face(foe)
        return False

    def _keep_range(self, wanted: float, closing: bool) -> None:
        piece = self.piece
        if (foe := nearest_foe(self.battle, piece)) is None:
            return
        mobility = self.mobility
        reach = mobility.reach(piece.cell, self.purse)
        if (order := reach.rankings.get(key := (foe.cell, piece.home, wanted, closing))) is None:
            score = self._range_score(mobility, foe, wanted, closing)
            order = reach.ranked(score, key)
        self._go_to_first(reach, order)
        self._face(foe)

    def _range_score(
        self, mobility: Mobility, foe: Piece, wanted: float, closing: bool
    ) -> Callable[[int], float]:
        piece, distances_from = self.piece, self.stage.distances_from
        ranges, from_home = distances_from(foe.cell), distances_from(piece.home)
        costs = mobility.costs_to((foe.cell,))
        costs = ranges if math.isinf(costs[piece.cell]) else costs

        def score(cell: int) -> float:
            # Of two places as good, the one nearer home keeps the unit between the enemy and what it guards.
            if ranges[cell] <= wanted:
                return wanted - ranges[cell] + 0.01 * from_home[cell]
            return (10 + wanted + costs[cell] if closing else 0) + 0.01 * from_home[cell]

        return score

    def _face(self, foe: Piece) -> None:
        if self.distance:
            self.piece.facing = self.stage.facing(self.piece.at, foe.at)
            self.piece.forget()

    def _go_to_first(self, reach: Reach, order: list[int]) -> None:
        occupants = self.battle.scene.occupants
        for cell in order:
            if cell == self.piece.cell:
                return
            if (here := occupants.get(cell)) and any(self._knows_of(other) for other in here):
                continue
            if self._is_uneventful(way := reach.way_to(cell)):
                self._stride(way)
                return
            if self._is_open(way.legs):
                self._walk(way.legs)
                return

    def _knows_of(self, other: Piece) -> bool:
        return other.side == self.piece.side or not other.hidden

    def _is_uneventful(self, way: Way) -> bool:
        battle, side = self.battle, self.piece.side
        if not way.is_safe or battle.unplanned_markers[side]:
            return False
        for foe in battle.foes(side):
            if foe.cell in way.cells:
                return False
        watched, labels = watched_cells(battle.scene), self.stage.grid.cells
        return not watched or all(labels[cell] not in watched for cell in way.cells)

    def _stride(self, way: Way) -> None:
        """As `_walk`, in one bound."""
        piece, centres = self.piece, self.stage.centres
        self.way += map(centres.__getitem__, way.cells)
        piece.facing = self.stage.facing(self.way[-2], self.way[-1])
        self.battle.put(piece, way.cells[-1])
        self.purse, self.halted = way.purse, way.legs[-1].ruling.step.halts
        self.distance += way.length
        self.spent += way.cost

    def _is_open(self, legs: list[Leg]) -> bool:
        side, cells = self.piece.side, {leg.cell for leg in legs}
        if any(foe.cell in cells for foe in self.battle.known_foes(side)):
            return False
        if not self.battle.unplanned_markers[side]:
            return True
        known = self.battle.known_markers(side)
        return all(math.isfinite(self._among(known, leg).cost) for leg in legs)

    def _among(self, markers: tuple[Marker, ...], leg: Leg) -> Leg:
        """The step, with those markers too that were hidden, or have come since the game began."""
        at, unplanned = self.stage.centres[leg.cell], self.battle.unplanned_markers[self.piece.side]
        if not self.stage.terrain.feels_markers or not any(marker.covers(at) for marker in unplanned):
            return leg
        markers = tuple(marker for marker in markers if marker.covers(at))
        ruling = self.stage.terrain.ruling(self.piece.facts, leg.ruling.sort._replace(markers=markers))
        return Leg(leg.cell, leg.length, cost_of(ruling.step, leg.length), ruling)

    def _follow(self, task: Task) -> bool:
        piece, mobility = self.piece, self.mobility
        for (here, _), (there, length) in pairwise(route_of(self.battle, piece, task)[piece.progress :]):
            if piece.cell != here:
                while self._approach((here,), None):
                    pass
            if piece.cell != here or self.halted:
                return False
            if task.do is Do.CLEAR and self.battle.bars_lane(piece, there):
                return False
            ruling = mobility.leg(here, there).ruling
            self._walk([Leg(there, length, cost_of(ruling.step, length), ruling)])
            if piece.cell != there:
                return False
            piece.progress += 1
        return True

    def _walk(self, legs: list[Leg]) -> None:
        battle, piece, occupants = self.battle, self.piece, self.battle.scene.occupants
        for leg in legs:
            if battle.unplanned_markers[piece.side]:
                leg = self._among(battle.scene.markers, leg)
                battle.reveal_markers(piece.side, self.stage.centres[leg.cell])
            foes = [other for other in occupants.get(leg.cell, ()) if other.side != piece.side]
            if foes or not (purse := self.purse.after(leg)):
                self.halted = True
                return
            self._step(leg, purse)
            if self.halted:
                return

    def _step(self, leg: Leg, purse: Purse | None = None) -> None:
        battle, piece, cells = self.battle, self.piece, self.stage.grid.cells
        crossing = None
        if cells[leg.cell] in watched_cells(battle.scene):
            crossing = enter(battle.scene, piece.facts, cells[piece.cell], cells[leg.cell], battle.draw)
            battle.notice_markers()
            battle.changes += 1
        if not (crossing and crossing.barred):
            piece.facing = self.stage.facing(piece.at, self.stage.centres[leg.cell])
            battle.put(piece, leg.cell)
            self._pay(leg, purse)
            self.distance += leg.length
            self.way.append(piece.at)
        self.halted = leg.ruling.step.halts or bool(
            crossing and (crossing.stopped or crossing.barred or crossing.halts)
        )
        if crossing:
            battle.strike_now(piece, crossing.effect, "Mines and obstacles")
            if crossing.effect.severity or crossing.barred:
                self.mishaps.append(
                    f"at {cells[leg.cell]}: {'held up' if crossing.barred else crossing.effect}"
                )
        if leg.ruling.hazard and piece.in_play and piece.cell == leg.cell:
            effect = battle.throw(leg.ruling.hazard)
            battle.apply(piece, effect, "Terrain")
            if effect.severity:
                self.halted = True
                self.mishaps.append(f"at {cells[leg.cell]}: {effect}")
        self.halted |= not piece.in_play

    def _pay(self, leg: Leg, purse: Purse | None = None) -> None:
        self.purse = purse or self.purse.after(leg) or Purse(0, 0, True)
        self.spent += leg.cost

    def _ram(self, reach: Reach, costs: list[float]) -> bool:
        """Make contact with the enemy that the orders most want, of those on the way."""
        battle, piece, contact = self.battle, self.piece, self.stage.contact
        assert contact
        wanted = piece.orders.rams or ()
        ranked = [
            (self.stage.rank(wanted, foe.name, foe.kind), costs[foe.cell], number, foe)
            for number, foe in enumerate(battle.known_foes(piece.side))
            if foe.cell in reach.last_legs and costs[foe.cell] < costs[piece.cell]
        ]
        for rank, _, _, foe in sorted(ranked):
            *approach, last = reach.way_to(foe.cell).legs
            if (wanted and rank == len(wanted)) or not self._is_open(approach):
                continue
            self._walk(approach)
            if self.halted or not _is_worthwhile(chances := contact.ask(piece, foe), named=bool(wanted)):
                return bool(approach)
            self._tell()
            clash = battle.throw(chances)
            battle.strike_now(foe, clash.defender, piece.name)
            battle.strike_now(piece, clash.attacker, foe.name)
            text = f"{piece.name} closes with {foe.name}: {clash}."
            battle.note("contact", piece.name, text, (piece.at, foe.at), foe.name)
            goes_on = clash.defender.severity is Severity.LOST if clash.goes_on is None else clash.goes_on
            if piece.in_play and goes_on:
                self._step(last)
                self.purse = self.purse._replace(left=self.purse.left - float(clash.toll))
            else:
                self._pay(last)
                self.halted = True
            return True
        return False

    def _tell(self) -> None:
        if self.battle.events is not None and (len(self.way) > 1 or self.mishaps):
            piece, cells = self.piece, self.stage.grid.cells
            moved = [f"moves to {cells[piece.cell]}"] if len(self.way) > 1 else []
            text = f"{piece.name} {'; '.join([*moved, *self.mishaps])}."
            self.battle.note("move", piece.name, text, tuple(self.way))
            self.way, self.mishaps = [piece.at], []

    def finish(self) -> None:
        battle, piece, moved = self.battle, self.piece, self.stage.moved
        if self.distance and piece.in_play and moved:
            battle.apply(
                piece,
                battle.throw(moved.ask(piece, (battle.phase, round(self.distance, 1), round(self.spent, 9)))),
            )
        self._tell()
        if self.distance and piece.in_play:
            battle.note_quietly()
            react(battle, piece)


def _is_worthwhile(contact: Chances, named: bool) -> bool:
    """A unit throws itself away only on an enemy that its orders name."""
    return any(named or clash.attacker.severity is not Severity.LOST for clash in contact.outcomes)


_STANDING_STILL = frozenset([Do.HOLD, Do.WAIT_FOR_TURN, Do.WAIT_FOR_ENEMY, Do.DIG])


def move(battle: Battle, piece: Piece) -> None:
    rule = battle.stage.allowance
    if rule is None or (
        current_task(battle, piece).do in _STANDING_STILL and piece.orders.falls_back_to is None
    ):
        return
    battle.begin()
    if (chances := rule.ask(piece, (battle.phase,))).refusal or not (allowance := battle.throw(chances)):
        return
    scale = battle.stage.field.scale
    journey = Journey(
        battle, piece, scale.to_units(allowance) if isinstance(allowance, Length) else float(allowance)
    )
    journey.obey()
    journey.finish()
