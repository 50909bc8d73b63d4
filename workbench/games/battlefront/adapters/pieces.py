"""What may be put on a map of Battlefront."""

from workbench.adapters.pieces import PiecesAdapter, UnitTrait
from workbench.battlefield import Battlefield, Point, Unit
from workbench.games.battlefront.adapters import forces


class BattlefrontPieces(PiecesAdapter):
    def battlefield(self) -> Battlefield:
        return forces.bocage_village()

    def unit_kinds(self) -> tuple[str, ...]:
        return forces.unit_kinds(self.rules)

    def make_unit(self, kind: str, name: str, side: str, at: Point) -> Unit:
        return forces.make_unit(self.rules, kind, name, side, at)

    def traits(self, unit: Unit) -> dict[str, UnitTrait]:
        force = forces.Force(self.rules, unit)
        return {name: UnitTrait(kind, getattr(force, name)) for name, kind in forces.TRAITS.items()}

    def terrain_kinds(self) -> tuple[str, ...]:
        return forces.terrain_kinds(self.rules)

    def terrain_named(self, kind: str) -> str:
        return str(forces.terrain_row(self.rules, kind))

    def line_kinds(self) -> tuple[str, ...]:
        return forces.feature_kinds(self.rules)


ADAPTER = BattlefrontPieces
