"""What may be put on a map of Gear Krieg."""

from collections.abc import Mapping
from typing import ClassVar

from workbench.adapters.pieces import PiecesAdapter, UnitTrait
from workbench.battlefield import Battlefield, Point, Unit
from workbench.engine.writing.compound_kinds import RowOf
from workbench.games.gear_krieg.adapters import forces
from workbench.games.gear_krieg.quality import QUALITY_LEVELS
from workbench.games.gear_krieg.vehicles import is_walker


class GearKriegPieces(PiecesAdapter):
    other_heights: ClassVar[Mapping[str, float]] = {"jungle": 1.0}

    def battlefield(self) -> Battlefield:
        return forces.crossroads()

    def unit_kinds(self) -> tuple[str, ...]:
        return forces.unit_kinds(self.rules)

    def make_unit(self, kind: str, name: str, side: str, at: Point) -> Unit:
        return forces.make_unit(self.rules, kind, name, side, at)

    def traits(self, unit: Unit) -> dict[str, UnitTrait]:
        force = forces.Force(self.rules, unit)
        if force.card is None:
            names = ["moved", "troopers", "extra_stamina"]
        else:
            names = ["moved", "armor"] + ["walking"] * is_walker(force.card)
        traits = {name: UnitTrait(forces.TRAITS[name], getattr(force, name)) for name in names}
        return {"quality": UnitTrait(RowOf((QUALITY_LEVELS.name,)), force.quality), **traits}

    def terrain_kinds(self) -> tuple[str, ...]:
        return forces.terrain_kinds(self.rules)

    def terrain_named(self, kind: str) -> str:
        return str(forces.terrain_row(self.rules, kind))

    def line_kinds(self) -> tuple[str, ...]:
        return "road", "stream"


ADAPTER = GearKriegPieces
