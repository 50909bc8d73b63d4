"""What a unit meets on Epic Ogre's map: minefields, and stretches of road that are cratered or blocked."""

import math
from collections.abc import Iterator
from functools import cache, partial
from typing import NamedTuple

from workbench.adapters.minefields import Course
from workbench.battlefield import Battlefield, Cell, Minefield, Point, Unit
from workbench.battlefield.routes import cells_near
from workbench.engine import Row, Ruleset, Verdict, centimetres, refused
from workbench.engine.names import folded, match
from workbench.games.epic_ogre.adapters import forces
from workbench.games.epic_ogre.adapters.forces import State
from workbench.games.epic_ogre.clearing import Wreck
from workbench.games.epic_ogre.terrain import Terrain, movement_cost

MINEFIELD, CRATER, RUBBLE = "minefield", "road crater", "road rubble"
# A map's roads are bare lines, so these are ours: a road's half-width, and how near obstacles act as one.
_HALF_ROAD, _TOGETHER = centimetres(1.5), centimetres(4)


class Wreckage(NamedTuple):
    name: str
    stats: Row
    state: Wreck


class Stretch(NamedTuple):
    """Obstacles that lie together on a road. `helpers` are the mover's side's active units."""

    wrecks: tuple[Wreckage, ...]
    rubble: int
    cratered: bool
    highway: bool
    roadside: Terrain
    on_bridge: bool
    helpers: tuple[Row, ...]


# A minefield is met as None, since all are alike.
Obstacle = Stretch | None


def kind_of(piece: Minefield) -> str:
    return match("type of obstacle on the map:", piece.kind, (MINEFIELD, CRATER, RUBBLE))


def road_cells(field: Battlefield, *kinds: str) -> frozenset[Cell]:
    width = max(field.scale.to_units(_HALF_ROAD), field.grid.spacing / 2)
    lines = (
        f.points for f in field.features if folded(f.kind).startswith(kinds or ("road", "highway", "bridge"))
    )
    return frozenset[Cell]().union(*(cells_near(field.grid, line, width) for line in lines))


class RoadCourse(Course[Obstacle]):
    def __init__(self, rules: Ruleset, field: Battlefield, unit: Unit) -> None:
        super().__init__(field)
        self._rules, self._unit, self._roads = rules, unit, road_cells(field)
        self._cost = cache(partial(rules[movement_cost], forces.stats_of(rules, unit).name))
        self._stretches = [self._stretch(group) for group in self._groups()]

    def watched(self) -> set[Cell]:
        return super().watched() | self._roads

    def may_enter(self, terrain: str) -> Verdict:
        if self._cost(forces.terrain_named(terrain)) is None:
            return refused(f"{terrain} is closed to it.")
        return super().may_enter(terrain)

    def may_step(self, left: Cell, entered: Cell) -> Verdict:
        return Course.may_enter(self, "road") if entered in self._roads else super().may_step(left, entered)

    def met(self, left: Cell | None, entered: Cell) -> Iterator[Obstacle]:
        if left is not None:
            yield from (None for each in self.newly_entered(left, entered) if kind_of(each) == MINEFIELD)
            yield from (each for cells, each in self._stretches if entered in cells and left not in cells)

    def _groups(self) -> list[list[tuple[Point, Unit | str]]]:
        field = self.field
        things: list[tuple[Point, Unit | str]] = [
            (each.at, each) for each in forces.wrecks(self._rules, field) if field.cell(each) in self._roads
        ]
        for piece in field.minefields:
            if piece.cells & self._roads and kind_of(piece) != MINEFIELD:
                x, y = field.grid.centres[field.grid.indices(piece.cells)].mean(axis=0)
                things.append(((x, y), kind_of(piece)))
        groups: list[list[tuple[Point, Unit | str]]] = []
        reach = field.scale.to_units(_TOGETHER)
        for thing in things:
            near = [group for group in groups if any(math.dist(at, thing[0]) <= reach for at, _ in group)]
            groups = [*(g for g in groups if g not in near), [*(each for g in near for each in g), thing]]
        return groups

    def _stretch(self, group: list[tuple[Point, Unit | str]]) -> tuple[frozenset[Cell], Stretch]:
        field, rules, things = self.field, self._rules, [thing for _, thing in group]
        reach, spot = max(field.scale.to_units(_TOGETHER), field.grid.spacing), field.cell(group[0][0])
        cells = self._roads.intersection(cell for at, _ in group for cell in field.grid.within(at, reach))
        on_bridge = spot in road_cells(field, "bridge")
        # A bridge is as wide as the road that leads to it.
        highways = road_cells(field, "highway")
        highway = not highways.isdisjoint(road_cells(field, "bridge")) if on_bridge else spot in highways
        friends = (each for each in field.units if each.side == self._unit.side)
        return cells, Stretch(
            tuple(self._wreckage(each) for each in things if isinstance(each, Unit))[:10],
            min(things.count(RUBBLE), 20),
            CRATER in things,
            highway,
            forces.terrain_named(self.terrain_in(spot)),
            on_bridge,
            tuple(forces.stats_of(rules, u) for u in friends if forces.state_of(rules, u) == State.ACTIVE)[
                :40
            ],
        )

    def _wreckage(self, unit: Unit) -> Wreckage:
        disabled = Wreck.DISABLED_FRIEND if unit.side == self._unit.side else Wreck.DISABLED_ENEMY
        state = Wreck.HULK if forces.state_of(self._rules, unit) == State.HULK else disabled
        return Wreckage(unit.name, forces.stats_of(self._rules, unit), state)
