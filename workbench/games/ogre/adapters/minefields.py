"""Ogre's mines, one to a hex or to its road: laying, finding, disarming and escorting."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cache
from typing import Annotated

import shapely

from workbench.adapters.minefields import (
    Bill,
    Course,
    Fate,
    MinefieldAdapter,
    Opening,
    Purchase,
    Way,
    outcomes_of,
)
from workbench.battlefield import Battlefield, Cell, Minefield, Unit
from workbench.battlefield.routes import cells_near
from workbench.engine import Input, Row, Ruleset, Verdict, allowed, refused
from workbench.engine.names import folded, match
from workbench.engine.wording import counted, percent
from workbench.games.ogre import mines
from workbench.games.ogre.adapters import forces
from workbench.games.ogre.crews import Squads, Vulcans
from workbench.games.ogre.mine_routes import Crew, Losses, Mine, MinedHex, Plan, cross_mined_hexes
from workbench.games.ogre.movement import Entry, enter_hex
from workbench.games.ogre.terrain import HEXSIDE_EFFECTS, TERRAIN_EFFECTS
from workbench.games.ogre.units import is_infantry, is_ogre

ROAD_MINE, OFF_ROAD_MINE = "road mine", "off-road mine"
_MINES, _SAPPERS, _MORE = "Mines to lay", "Sappers who go ahead", "More: crews and roads"
_PLANS = {Plan.DRIVE_ON: "cross", Plan.ESCORT: "search and escort", Plan.DISARM: "search and disarm"}


@dataclass(frozen=True)
class Options:
    on_road: Annotated[bool, Input("On the road or rail", group=_MINES)] = False
    known: Annotated[bool, Input("Already detected", group=_MINES)] = False
    squads: Annotated[Squads, Input(group=_SAPPERS)] = 1
    turns: Annotated[int, Input("Turns of work a hex", 1, 12, usual=(1, 4), group=_SAPPERS)] = 2
    vulcans: Annotated[Vulcans, Input("Vulcans going ahead", group=_MORE)] = 0
    searched: Annotated[int, Input("Hexes searched at once", 1, 6, group=_MORE)] = 3
    follows_roads: Annotated[
        bool, Input("Follows roads", help="If not, it uses one only where it must.", group=_MORE)
    ] = True
    laying_squads: Annotated[int, Input("Squads laying mines", 1, 60, usual=(1, 9), group=_MORE)] = 2


class _Course(Course[MinedHex]):
    def __init__(self, rules: Ruleset, field: Battlefield, unit: Unit, follows_roads: bool) -> None:
        super().__init__(field)
        self._rules, self._side, self._follows_roads = rules, unit.side, follows_roads
        self._stats, self._entry = forces.stats_of(rules, unit), cache(self._enter)

    def watched(self) -> set[Cell]:
        beside = (cells_near(self.field.grid, each.points, 0.6) for each in self.field.features)
        return super().watched().union(*beside)

    def may_enter(self, terrain: str) -> Verdict:
        return _verdict(self._entry(terrain, None, False))

    def may_step(self, left: Cell, entered: Cell) -> Verdict:
        crossed = self._crossed(left, entered)
        if any(kind.startswith("road") for kind in crossed):
            return _verdict(self._entry(self.terrain_in(entered), None, True))
        return self._across_country(entered, crossed)

    def met(self, left: Cell | None, entered: Cell) -> Iterator[MinedHex]:
        if left is None or not (laid := self.field.mines_in(entered)):
            return
        crossed = self._crossed(left, entered)
        by_road = any(kind.startswith(("road", "rail")) for kind in crossed) and (
            self._follows_roads or not self._across_country(entered, crossed)
        )
        here = (Mine(_is_on_road(each), not each.hidden or each.side == self._side) for each in laid)
        yield MinedHex(int(entered), tuple(sorted(here, reverse=True)), by_road)

    def _crossed(self, left: Cell, entered: Cell) -> list[str]:
        """The features that run along or across the side between two hexes."""
        side = shapely.LineString([self.field.point(left), self.field.point(entered)]).centroid
        return [folded(each.kind) for each in self.field.ground.features_meeting(side.buffer(0.1))]

    def _across_country(self, entered: Cell, crossed: Sequence[str]) -> Verdict:
        hexsides = [str(row) for row in self._rules[HEXSIDE_EFFECTS] if folded(str(row)) in crossed]
        entries = [self._entry(self.terrain_in(entered), each, False) for each in (None, *hexsides)]
        return _verdict(next((each for each in entries if each.cost is None), entries[0]))

    def _enter(self, terrain: str, hexside: str | None, by_road: bool) -> Entry:
        row = self._rules[TERRAIN_EFFECTS].row(terrain, "terrain on the map:")
        return self._rules[enter_hex](self._stats, row, hexside, by_road, starts_beside=True)


class OgreMinefields(MinefieldAdapter[Options, MinedHex]):
    options = Options
    currency = "mine", "mines"

    def opening(self) -> Opening:
        field = replace(forces.river_line(), sides=("Combine", "Paneurope"))
        for kind, name, cell, squads in [
            ("Heavy Tank", "Heavy Tank", "0405", 1),
            ("Mark III", "Mark III", "0207", 1),
            ("GEV", "GEV", "0503", 1),
            (forces.ENGINEERS, "Engineers", "0305", 2),
        ]:
            at = field.point(cell)
            field = field.add_unit(
                forces.make_unit(self.rules, kind, name, "Combine", at, squads=squads, facing=60)
            )
        field = field.paint_mines("0705", ROAD_MINE, side="Paneurope", hidden=True)
        field = field.paint_mines("0801 0802 0803 0804 0805", OFF_ROAD_MINE, side="Paneurope", hidden=True)
        route = tuple(map(field.point, ["0505", "0604", "0705", "0804", "0904", "1004", "1104", "1203"]))
        return Opening(field, "Paneurope", "Heavy Tank", route, budget=8)

    def brush(self, field: Battlefield, cell: Cell, options: Options) -> Minefield:
        kind = ROAD_MINE if options.on_road else OFF_ROAD_MINE
        return Minefield(kind, frozenset([cell]), hidden=not options.known)

    def may_lay(self, field: Battlefield, mines: Minefield, options: Options) -> Verdict:
        (cell,) = mines.cells
        at = field.grid.centre(cell)
        has_way = forces.has_road(field, at) or forces.has_rail(field, at)
        if _is_on_road(mines) and not has_way:
            return refused("There is no road or rail in that hex.")
        entry = self.rules[enter_hex](
            forces.ENGINEERS, forces.terrain_of(self.rules, field, at), None, has_way
        )
        if entry.cost is None:
            return refused(f"A Sapper must stand in the hex, and cannot enter {field.terrain(at).kind}.")
        return allowed("A Sapper can lay a mine here.")

    def bill(self, field: Battlefield, minefields: Sequence[Minefield], options: Options) -> Bill:
        chance = Fraction(self.rules[mines.place_mine].odds(options.laying_squads).chance(True))

        def laying(count: int) -> str:
            return f"{counted(round(float(count / chance), 1), 'turn')} on average" if chance else "never"

        purchases = tuple(
            Purchase(
                each.kind.capitalize() + ", detected" * (not each.hidden),
                count,
                count,
                count / chance if chance else None,
                laying(count),
            )
            for each in minefields
            if (count := len(each.cells))
        )
        crew = counted(options.laying_squads, "squad")
        note = f"The scenario allots the mines. A crew of {crew} lays one {percent(chance)} of turns."
        return Bill(purchases, laying(sum(each.cells for each in purchases)), note)

    def may_move(self, unit: Unit) -> Verdict:
        entry = self.rules[enter_hex](forces.stats_of(self.rules, unit), "clear", by_road=True)
        return refused(f"{unit.name} cannot move.") if entry.cost is None else super().may_move(unit)

    def course(self, field: Battlefield, unit: Unit, options: Options) -> _Course:
        return _Course(self.rules, field, unit, options.follows_roads)

    def crossing(self, unit: Unit, met: tuple[MinedHex, ...], options: Options) -> Way:
        stats, working = forces.stats_of(self.rules, unit), []
        for here in met:
            for mine in here.mines:
                blast = self.rules[mines.mine_detonation].odds(
                    stats, mine.on_road, here.by_road, mine.detected
                )
                working.append(
                    f"{here.number:04}: the {ROAD_MINE if mine.on_road else OFF_ROAD_MINE} goes off "
                    f"{percent(blast.chance(lambda each: each.exploded))} of the time."
                )
        return replace(self._way(unit, met, Plan.DRIVE_ON, options), working=tuple(dict.fromkeys(working)))

    def breaches(self, unit: Unit, met: tuple[MinedHex, ...], options: Options) -> Sequence[Way]:
        if not options.squads and not options.vulcans:
            return [Way("search", working=("A search needs an engineer squad or a Vulcan.",))]
        crew = options.squads, options.vulcans
        found = self.rules[mines.detect_mines].odds(options.searched, *crew).chance(True)
        lifted = self.rules[mines.disarm_enemy_mine].odds(*crew).chance(True)
        working = {
            Plan.ESCORT: f"A search of {counted(options.searched, 'hex', 'hexes')} succeeds {percent(found)} "
            "of turns. A Sapper then stays by the mine, which stays live.",
            Plan.DISARM: f"Once found, a mine is disarmed {percent(lifted)} of turns, and is gone for good.",
        }
        takes = f"up to {counted(options.turns * len(met), 'turn')}"
        return [
            replace(self._way(unit, met, plan, options), working=(text,), takes=takes)
            for plan, text in working.items()
        ]

    def _way(self, unit: Unit, met: tuple[MinedHex, ...], plan: Plan, options: Options) -> Way:
        stats, squads = forces.stats_of(self.rules, unit), forces.squads_of(self.rules, unit) or 1
        crew = Crew(options.squads, options.vulcans, options.searched, options.turns)
        # Numbered along the route, so that like routes share their odds.
        numbers = {number: at for at, number in enumerate(dict.fromkeys(each.number for each in met))}
        hexes = tuple(each._replace(number=numbers[each.number]) for each in met)
        odds = self.rules[cross_mined_hexes].odds(stats, hexes, squads, plan, crew)
        return Way(_PLANS[plan], outcomes_of(odds, lambda losses: _meaning(stats, losses)))


def _is_on_road(minefield: Minefield) -> bool:
    return match("type of mine on the map:", minefield.kind, (ROAD_MINE, OFF_ROAD_MINE)) == ROAD_MINE


def _verdict(entry: Entry) -> Verdict:
    return Verdict(entry.cost is not None, entry.barred_by)


def _meaning(stats: Row, losses: Losses) -> tuple[Fate, str]:
    if losses.stopped:
        return Fate.STOPPED, "immobilized" if is_ogre(stats) else "destroyed"
    if not losses.lost:
        return Fate.UNHARMED, "unharmed"
    return Fate.HARMED, f"loses {counted(losses.lost, 'squad')}" if is_infantry(stats) else "loses treads"


ADAPTER = OgreMinefields
