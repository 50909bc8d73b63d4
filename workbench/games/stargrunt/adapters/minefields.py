"""Stargrunt's mine counters. Each mined cell holds one at its centre, which reaches all round."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Annotated, Any

import shapely
from shapely.geometry.base import BaseGeometry

from workbench.adapters.minefields import (
    Bill,
    Course,
    Encounter,
    Fate,
    MinefieldAdapter,
    Opening,
    Purchase,
    Way,
    outcomes_of,
)
from workbench.battlefield import Battlefield, Cell, Minefield, Point, Unit
from workbench.battlefield.types import TOLERANCE
from workbench.engine import Input, Row, Ruleset, Verdict, inches, refused
from workbench.engine.names import in_words
from workbench.engine.wording import counted, number, percent
from workbench.games.stargrunt import mines
from workbench.games.stargrunt.adapters.forces import SQUAD, Force, make_unit, outpost_road
from workbench.games.stargrunt.artillery import Delivery, Size, Specialist
from workbench.games.stargrunt.casualties import Wound
from workbench.games.stargrunt.dice import Grade, Leadership, Quality
from workbench.games.stargrunt.mine_routes import Clearers, Method, Passage, cross_mine_counters
from workbench.games.stargrunt.mines import MINE_TYPES, MINEFIELD_RADIUS, Mobility

_MINES, _CLEARING, _MORE = "Counters to lay", "Clearing", "More: the fire mission"
_MIXED: Any = "mixed"
_NAMES = {
    Method.NONE: "cross",
    Method.BLAST: "shell, then cross",
    Method.ENGINEER_VEHICLE: "follow engineers",
}


@dataclass(frozen=True)
class Options:
    mine: Annotated[mines.Mines, Input("Type", group=_MINES)] = _MIXED
    known: Annotated[bool, Input("Known to both sides", group=_MINES)] = False
    quality: Annotated[
        Quality, Input("Clearers' quality", help="Of the observer, or the vehicle's crew.", group=_CLEARING)
    ] = Grade.REGULAR
    missions: Annotated[int, Input("Fire missions a counter", 1, 10, usual=(1, 4), group=_CLEARING)] = 1
    delivery: Annotated[Delivery, Input(group=_MORE)] = Size.MEDIUM
    leadership: Annotated[Leadership, Input(group=_MORE)] = 2
    specialist: Annotated[Specialist, Input(group=_MORE)] = False


def _radius(rules: Ruleset, field: Battlefield) -> float:
    return field.scale.to_units(inches(rules.setting(MINEFIELD_RADIUS.name)))


def _type_of(rules: Ruleset, minefield: Minefield) -> Row:
    return rules[MINE_TYPES].row(minefield.kind, "type of mine on the map:")


class _Course(Course[Row]):
    def __init__(self, rules: Ruleset, field: Battlefield) -> None:
        super().__init__(field)
        self._radius = _radius(rules, field) + TOLERANCE
        self._counters = [
            (field.grid.centre(cell), Encounter(cell, _type_of(rules, each)))
            for each in field.minefields
            for cell in sorted(each.cells)
        ]

    def watched(self) -> set[Cell]:
        return {cell for at, _ in self._counters for cell in self.field.grid.within(at, self._radius + 1)}

    def met(self, left: Cell | None, entered: Cell) -> Iterator[Row]:
        start, end = (self.field.grid.centre(cell) for cell in (left or entered, entered))
        for at, counter in self._counters:
            if math.dist(at, end) <= self._radius and (left is None or math.dist(at, start) > self._radius):
                yield counter.met

    def along(self, path: Sequence[Point]) -> list[Encounter[Row]]:
        """Measured on the path itself, not on its cells. A counter attacks each time that it is neared."""
        met = [counter for at, counter in self._counters if math.dist(at, path[0]) <= self._radius]
        for start, end in pairwise(path):
            leg, neared = shapely.LineString([start, end]), []
            for at, counter in self._counters:
                aside, away = leg.distance(shapely.Point(at)), math.dist(at, start)
                if aside <= self._radius < away:
                    entry = math.sqrt(max(away**2 - aside**2, 0)) - math.sqrt(self._radius**2 - aside**2)
                    neared.append((entry, counter))
            met += [counter for _, counter in sorted(neared, key=lambda each: each[0])]
        return met


class StargruntMinefields(MinefieldAdapter[Options, Row]):
    options = Options
    currency = "counter", "counters"

    def opening(self) -> Opening:
        field = replace(outpost_road(), sides=("Raiders", "Garrison"))
        for kind, name, at in [
            (SQUAD, "First squad", (14, 21.6)),
            ("APC", "APC", (6, 23.8)),
            ("Tank", "Tank", (12, 34)),
        ]:
            field = field.add_unit(make_unit(self.rules, kind, name, "Raiders", at, facing=90))
        for kind, cells, hidden in [
            ("anti_personnel", "3103 3208 3133 3138", True),
            ("mixed", "3218 3123 3228", True),
            ("anti_vehicle", "3113", False),
        ]:
            field = field.paint_mines(cells, kind, side="Garrison", hidden=hidden)
        return Opening(field, "Garrison", "First squad", ((44, 21.1),), budget=10)

    def brush(self, field: Battlefield, cell: Cell, options: Options) -> Minefield:
        return Minefield(str(options.mine), frozenset([cell]), hidden=not options.known)

    def reach(self, field: Battlefield, mines: Minefield) -> Sequence[BaseGeometry]:
        radius = _radius(self.rules, field)
        return [shapely.Point(field.grid.centre(cell)).buffer(radius, 8) for cell in sorted(mines.cells)]

    def bill(self, field: Battlefield, minefields: Sequence[Minefield], options: Options) -> Bill:
        purchases = (
            Purchase(in_words(each.kind) + ", known" * (not each.hidden), len(each.cells), len(each.cells))
            for each in minefields
        )
        note = (
            "Our sources give counters no price, laying time or forbidden ground, so they are only counted."
        )
        return Bill(tuple(purchases), note=note)

    def may_move(self, unit: Unit) -> Verdict:
        force = Force(self.rules, unit)
        return (
            super().may_move(unit)
            if force.is_squad or force.suspension
            else refused(f"{unit.name} cannot move.")
        )

    def course(self, field: Battlefield, unit: Unit, options: Options) -> _Course:
        return _Course(self.rules, field)

    def crossing(self, unit: Unit, met: tuple[Row, ...], options: Options) -> Way:
        force = Force(self.rules, unit)
        way = self._way(force, met, Method.NONE, options)
        return replace(
            way, working=(*(self._about(force, each) for each in dict.fromkeys(met)), *way.working)
        )

    def breaches(self, unit: Unit, met: tuple[Row, ...], options: Options) -> Sequence[Way]:
        force = Force(self.rules, unit)
        blast = self.rules[mines.clear_mines_by_blast].odds(
            options.quality, options.leadership, options.delivery, options.specialist
        )
        shelled, swept = (
            self._way(force, met, how, options) for how in (Method.BLAST, Method.ENGINEER_VEHICLE)
        )
        burst = f"A shell or fuel-air burst covers its counter {percent(blast.chance(True))} of the time."
        vehicle = (
            "A tracked engineer vehicle tries each counter until it is cleared or the vehicle is stopped."
        )
        return [
            replace(
                shelled, working=(burst,), takes=f"up to {counted(options.missions * len(met), 'mission')}"
            ),
            replace(swept, working=(vehicle,)),
        ]

    def _way(self, force: Force, met: tuple[Row, ...], method: Method, options: Options) -> Way:
        clearers = Clearers(
            options.quality, options.leadership, options.specialist, options.delivery, options.missions
        )
        odds = self.rules[cross_mine_counters].odds(
            met, force.quality, force.armour, force.figures, force.suspension, method, clearers
        )
        lost = number(round(float(odds.marginal("casualties").mean()), 1))
        working = (f"It loses {lost} of {force.figures} figures on average.",) * force.is_squad
        return Way(_NAMES[method], outcomes_of(odds, lambda each: _meaning(each, force.figures)), working)

    def _about(self, force: Force, counter: Row) -> str:
        if force.is_squad:
            safe = self.rules[mines.mine_vs_figure].odds(counter, force.quality, force.armour)[Wound.UNHARMED]
            return (
                f"{in_words(str(counter))}: each figure is wounded or killed {percent(1 - safe)} of the time."
            )
        safe = self.rules[mines.mine_vs_vehicle].odds(counter, force.suspension)[Mobility.UNHARMED]
        return f"{in_words(str(counter))}: the vehicle is stopped {percent(1 - safe)} of the time."


def _meaning(passage: Passage, figures: int) -> tuple[Fate, str]:
    if passage.vehicle not in (None, Mobility.UNHARMED):
        return Fate.STOPPED, str(passage.vehicle)
    if passage.casualties == figures:
        return Fate.STOPPED, "all casualties"
    return (Fate.HARMED, "some casualties") if passage.casualties else (Fate.UNHARMED, "unharmed")


ADAPTER = StargruntMinefields
