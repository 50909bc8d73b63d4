"""All that the games of one scenario share: its rules, ready to be asked, and its forces."""

import math
from collections.abc import Hashable
from functools import cache, lru_cache
from itertools import pairwise

from workbench.analysis.playtest.mobility import Terrain
from workbench.analysis.playtest.orders import Orders
from workbench.analysis.playtest.pieces import LiveScene, Piece
from workbench.analysis.playtest.places import EDGES, cells_of, point_of, units_named
from workbench.analysis.playtest.referee import Chances, OfPair, OfUnit, Referee
from workbench.analysis.playtest.scenario import Scenario
from workbench.battlefield import Point, Table, bearing
from workbench.battlefield.routes import cells_along
from workbench.board.facts import ActingFacts, Facts
from workbench.board.roles.fire import AttackFacts, FiredFacts, ShotFacts
from workbench.board.roles.move import ContactFacts, MovedFacts
from workbench.board.roles.role import AnyRule
from workbench.board.roles.sight import LookFacts
from workbench.board.roles.turn import AftermathFacts, OutcomeFacts, TurnFacts
from workbench.engine.errors import InputError
from workbench.engine.names import folded

_KEPT = 20_000


class Stage:
    """Each of the board's rules that a game has is an attribute, and each that it lacks is None."""

    def __init__(self, scenario: Scenario) -> None:
        self.scenario, self.field = scenario, scenario.battlefield
        self.scene = LiveScene(scenario.rules, self.field, scenario.conditions)
        self.board, self.grid = self.scene.board, self.field.grid
        self.referee = referee = Referee(self.scene)
        self.terrain, self.distances_from = Terrain(referee), referee.distances_from
        self.centres: list[Point] = [(x, y) for x, y in self.grid.centres.tolist()]
        self.forces = [
            (referee.condition(unit, self.scene.unit(unit).kind, {}), self.grid.index(self.field.cell(unit)))
            for unit in self.field.units
            if unit.symbol != "marker"
        ]
        self.commands = {state.unit.name: scenario.orders_of(state.unit) for state, _ in self.forces}
        self.has_commanders = any(map(callable, self.commands.values()))
        self.sides = scenario.sides
        counts = [count for victory in scenario.victory for count in (*victory.when, victory.plus) if count]
        self.early_victories = [victory for victory in scenario.victory if victory.ends]
        self.standing_counts = any(count.place for count in counts)
        self.places_count = any(count.state in ("at", "holding", "off the map") for count in counts)
        self.border = set(self._cells_in(EDGES))
        self.cells_in, self.names_in, self.measure = (
            cache(self._cells_in),
            cache(self._names_in),
            cache(self._measure),
        )
        self.rank, self.preferred = cache(_rank), lru_cache(_KEPT)(_preferred)
        self.places = lru_cache(32)(_nothing_known_yet)
        self.indices = lru_cache(256)(self._indices)
        self.route, self.facing = lru_cache(_KEPT)(self._route), lru_cache(_KEPT)(_facing)

        move, fire, sight, turn = self.board.move, self.board.fire, self.board.sight, self.board.turn
        self.allowance = self._of_unit(move.allowance if move else None, ActingFacts, "phase")
        self.moved = self._of_unit(move.moved if move else None, MovedFacts, "phase", "distance", "spent")
        self.contact = OfPair(referee, move.contact, ContactFacts, "unit") if move and move.contact else None
        self.sees = OfPair(referee, sight.sees, LookFacts, "observer") if sight else None
        self.search = OfPair(referee, sight.rule_for(hidden=True), LookFacts, "observer") if sight else None
        shot = "weapon", "part", "phase", "reaction"
        self.attack = OfPair(referee, fire.attack, AttackFacts, "firer", *shot) if fire else None
        self.reacts = (
            OfPair(referee, fire.reacts, ShotFacts, "firer", *shot) if fire and fire.reacts else None
        )
        # It only saves time, and might not agree with a rule that a house rule has rewritten.
        reach = fire.reach if fire and not scenario.rules.changes.rules else None
        self.reach = self._of_unit(reach, FiredFacts, "phase", "weapon")
        # On a table two units may start this much nearer than the centres of their cells are.
        offsets = [math.dist(state.unit.at, self.centres[cell]) for state, cell in self.forces]
        self.off_centre = 2 * max(offsets) + 1e-6 if isinstance(self.grid, Table) else 0.0
        self.weapons = self._of_unit(fire.weapons if fire else None, ActingFacts, "phase")
        self.parts = self._of_unit(fire.parts if fire else None, ActingFacts, "phase")
        self.fired = self._of_unit(fire.fired if fire else None, FiredFacts, "phase", "weapon")
        blast = self.board.blast
        self.own_salvos = self._of_unit(blast.own_salvos if blast else None, ActingFacts, "phase")
        self.recover = self._of_unit(turn.recover, ActingFacts, "phase")
        self.outcome = self._of_unit(turn.outcome, OutcomeFacts, "outcome")
        self.aftermath = self._of_unit(turn.aftermath, AftermathFacts, "severity")
        self.dig = self._of_unit(turn.dig, ActingFacts, "phase")
        self.may_act = self._of_unit(turn.may_act, ActingFacts, "phase")
        self.points = self._of_unit(turn.points, ActingFacts, "phase")
        order = turn.order if turn.order and not referee.named(turn.order, TurnFacts) else None
        self.fixed_order = referee.ask(order, TurnFacts(self.scene)) if order else None

    def _of_unit(self, rule: AnyRule | None, source: type[Facts], *given: str) -> OfUnit | None:
        return OfUnit(self.referee, rule, source, *given) if rule else None

    def _measure(self, counting: str) -> OfUnit:
        """The rule by which a victory condition counts units."""
        if counting != "points":
            return OfUnit(self.referee, self.scene.rules[counting], ActingFacts, "phase")
        if self.points is None:
            raise InputError(f"{self.scene.rules.game.title} has no points to count. Count units instead.")
        return self.points

    def fresh_piece(self, name: str) -> Piece:
        """A unit as it was at the start."""
        state, cell = next(force for force in self.forces if force[0].unit.name == name)
        return Piece(self.scene, state, cell, Orders())

    def _cells_in(self, places: tuple[str, ...]) -> tuple[int, ...]:
        return tuple(dict.fromkeys(cell for place in places for cell in cells_of(self.field, place)))

    def _indices(self, cells: frozenset[str]) -> frozenset[int]:
        return frozenset(self.grid.indices(cells).tolist())

    def _names_in(self, names: tuple[str, ...]) -> tuple[str, ...]:
        units = (unit for name in names for unit in units_named(self.field, name))
        return tuple(dict.fromkeys(unit.name for unit in units if unit.name in self.commands))

    def _route(self, start: Point, places: tuple[str, ...]) -> tuple[tuple[int, float], ...]:
        """On a table, the steps from side to side share out the length of the straight lines."""
        points = [start, *(point_of(self.field, place) for place in places)]
        cells = self.grid.indices(cells_along(self.grid, points)).tolist()
        length = sum(math.dist(*leg) for leg in pairwise(points)) / max(len(cells) - 1, 1)
        return tuple((cell, round(length, 9) if isinstance(self.grid, Table) else 1.0) for cell in cells)


def _nothing_known_yet(markers: Hashable, minefields: Hashable) -> dict[Hashable, int]:
    return {}


def _rank(listed: tuple[str, ...], *names: str) -> int:
    """The place in a list of the first of these names to be in it, or else the list's length."""
    wanted = set(map(folded, names))
    return next((place for place, name in enumerate(listed) if folded(name) in wanted), len(listed))


def _preferred(parts: Chances, first: tuple[str, ...], spared: tuple[str, ...]) -> tuple[str, ...]:
    if not any(parts.outcomes):
        return ("",)
    allowed = (part for named in parts.outcomes[:1] for part in named if _rank(spared, part) == len(spared))
    return tuple(sorted(allowed, key=lambda part: _rank(first, part)))


def _facing(start: Point, end: Point) -> float:
    return round(bearing(start, end)) % 360
