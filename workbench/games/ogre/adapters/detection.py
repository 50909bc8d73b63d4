"""Ogre's search for mines, for the detection panel."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from workbench.adapters.base import remembered
from workbench.adapters.detection import Check, Look, Opening, SearchAdapter, sums_in, tried_each_turn
from workbench.battlefield import Battlefield, Cell, Unit
from workbench.engine import Input
from workbench.engine.rulesets import by_the_book
from workbench.games.ogre import GAME
from workbench.games.ogre.adapters import forces
from workbench.games.ogre.mines import detect_mines


@dataclass(frozen=True)
class Options:
    """A search depends on nothing but the searchers and the number of hexes."""


@dataclass(frozen=True)
class UnitOptions:
    squads: Annotated[int, Input("Squads", 1, 3)] = 1


class MineSearch(SearchAdapter[Options]):
    options, unit_options = Options, UnitOptions
    sought = "any mines"

    def opening(self) -> Opening:
        field = forces.river_line()
        for kind, name, cell in (
            (forces.ENGINEERS, "Engineers", "0604"),
            (forces.ENGINEERS, "Reserve", "0407"),
            (forces.VULCAN, "Vulcan", "0305"),
        ):
            unit = forces.make_unit(by_the_book(GAME), kind, name, "Combine", field.point(cell), facing=120)
            field = field.add_unit(unit)
        return Opening(field, "Engineers", cells=("0605", "0704", "0705"))

    def observers(self, field: Battlefield) -> Iterable[Unit]:
        for unit in field.units:
            sappers = forces.sappers_among(self.rules, [unit])
            if sappers.squads or sappers.vulcans:
                yield unit

    def traits(self, unit: Unit) -> Mapping[str, Any]:
        squads = forces.squads_of(self.rules, unit)
        return {"squads": squads} if squads else {}

    def searchable(self, field: Battlefield, observer: Unit) -> tuple[Cell, ...]:
        return field.grid.neighbours(field.cell(observer))

    def search(self, field: Battlefield, observer: Unit, cells: tuple[Cell, ...], options: Options) -> Look:
        friends = [unit for unit in forces.stack_at(field, observer) if unit.side == observer.side]
        sappers = forces.sappers_among(self.rules, friends)
        check = self._check(len(cells), sappers.squads, sappers.vulcans)
        by_turn = tried_each_turn(check.chance)
        return Look(observer.name, " ".join(cells), check.chance, check.reason, (check,), by_turn)

    @remembered
    def _check(self, hexes: int, squads: int, vulcans: int) -> Check:
        search = self.rules[detect_mines]
        chance = search.odds(hexes, squads, vulcans).chance(True)
        reason = f"{'one die must' if chance else 'no die can'} beat {hexes}, the number of hexes searched"
        return Check("Search", chance, reason, sums_in(search.roll(hexes, squads, vulcans, seed=0)))


ADAPTER = MineSearch
