"""Ogre's search for mines and a Vulcan's warning of them, for the detection panel."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Annotated, Any

from workbench.adapters.base import remembered
from workbench.adapters.detection import (
    Advance,
    Check,
    Look,
    Opening,
    RouteAdapter,
    SearchAdapter,
    Stop,
    sums_in,
    tried_each_turn,
)
from workbench.battlefield import Battlefield, Cell, Unit, cells_along
from workbench.engine import Input
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.wording import counted, describe
from workbench.games.ogre import GAME
from workbench.games.ogre.adapters import forces
from workbench.games.ogre.mines import Hidden, detect_mines, vulcan_warning
from workbench.games.ogre.units import is_ogre

_LONGEST_ROUTE = 100


@dataclass(frozen=True)
class Options:
    """A search depends on nothing but the searchers and the number of hexes."""


@dataclass(frozen=True)
class UnitOptions:
    squads: Annotated[int, Input("Squads", 1, 3)] = 1


class MineSearch(SearchAdapter[Options], RouteAdapter[Options]):
    options, unit_options = Options, UnitOptions
    sought = "any mines"
    questions, alarm = ("search for mines", "Vulcan warning"), "Warned here"

    def opening(self) -> Opening:
        field = forces.river_line()
        for kind, name, cell in (
            (forces.ENGINEERS, "Engineers", "0604"),
            (forces.ENGINEERS, "Reserve", "0407"),
            (forces.VULCAN, "Vulcan", "0305"),
        ):
            unit = forces.make_unit(by_the_book(GAME), kind, name, "Combine", field.point(cell), facing=120)
            field = field.add_unit(unit)
        ambusher = forces.make_unit(by_the_book(GAME), "Infantry", "Ambush", "Paneurope", field.point("0803"))
        field = field.add_unit(replace(ambusher, facing=240, hidden=True))
        field = field.paint_mines(["0705", "0608"], "mine", side="Paneurope", hidden=True)
        return Opening(field, "Engineers", cells=("0605", "0704", "0705"), route=("0405", "0605", "0904"))

    def observers(self, field: Battlefield) -> Iterable[Unit]:
        for unit in field.units:
            sappers = forces.sappers_among(self.rules, [unit])
            if sappers.squads or is_ogre(forces.stats_of(self.rules, unit)):
                yield unit

    def traits(self, unit: Unit) -> Mapping[str, Any]:
        squads = forces.squads_of(self.rules, unit)
        return {"squads": squads} if squads else {}

    def searchable(self, field: Battlefield, observer: Unit) -> tuple[Cell, ...]:
        return field.grid.neighbours(field.cell(observer))

    def search(self, field: Battlefield, observer: Unit, cells: tuple[Cell, ...], options: Options) -> Look:
        friends = [unit for unit in forces.stack_at(field, observer) if unit.side == observer.side]
        sappers = forces.sappers_among(self.rules, friends)
        if not (sappers.squads or sappers.vulcans):
            return Look(observer.name, " ".join(cells), Fraction(0), "only engineers and Vulcans search")
        check = self._check(len(cells), sappers.squads, sappers.vulcans)
        by_turn = tried_each_turn(check.chance)
        return Look(observer.name, " ".join(cells), check.chance, check.reason, (check,), by_turn)

    def leader(self, field: Battlefield, observer: Unit) -> Unit:
        friends = (unit for unit in (observer, *field.units) if unit.side == observer.side)
        return next((unit for unit in friends if is_ogre(forces.stats_of(self.rules, unit))), observer)

    def advance(
        self, field: Battlefield, leader: Unit, target: Unit | None, route: tuple[Cell, ...], options: Options
    ) -> Advance:
        cells = cells_along(field.grid, [leader.at, *map(field.grid.centre, route)])[: _LONGEST_ROUTE + 1]
        path, ahead = tuple(map(field.grid.centre, cells)), cells[1:]
        lurking = {field.cell(unit) for unit in field.units if unit.hidden and unit.side != leader.side}
        kind = forces.stats_of(self.rules, leader)
        rows, stops = [], []
        for step, cell in enumerate(ahead, 1):
            mined = any(mines.side != leader.side for mines in field.mines_in(cell))
            there = [Hidden.MINE] * mined + [Hidden.HIDDEN_UNIT] * (cell in lurking)
            sensed = [each for each in there if self.rules[vulcan_warning]((each,), kind).step]
            holds = describe((sensed or there or [Hidden.NOTHING])[0])
            rows.append({"step": step, "hex": cell, "holds": holds, "warned": bool(sensed)})
            if sensed:
                stops.append(Stop(path[step - 1], f"{holds} ahead", True, path[step]))
        met = next((row for row in rows if row["holds"] != Hidden.NOTHING), None)
        if met is None:
            sentence = f"{leader.name} meets nothing hidden in {counted(len(ahead), *self.cell_words)}."
        elif met["warned"]:
            sentence = f"{leader.name} is warned of a {met['holds']} just before it enters hex {met['hex']}."
        else:
            sentence = f"{leader.name} gets no warning of the {met['holds']} in hex {met['hex']}."
        note = "No die is rolled. After a warning, the unit may turn aside or drive on."
        return Advance(sentence, path, tuple(stops), tuple(rows), note)

    @remembered
    def _check(self, hexes: int, squads: int, vulcans: int) -> Check:
        search = self.rules[detect_mines]
        chance = search.odds(hexes, squads, vulcans).chance(True)
        reason = f"{'one die must' if chance else 'no die can'} beat {hexes}, the number of hexes searched"
        return Check("Search", chance, reason, sums_in(search.roll(hexes, squads, vulcans, seed=0)))


ADAPTER = MineSearch
