"""What may be put on a map of Ogre."""

from workbench.adapters.pieces import PiecesAdapter, UnitTrait
from workbench.battlefield import Battlefield, Point, Unit
from workbench.games.ogre.adapters import forces
from workbench.games.ogre.terrain import TERRAIN_EFFECTS


class OgrePieces(PiecesAdapter):
    hexside_kinds = ("stream", "ridge")

    def battlefield(self) -> Battlefield:
        return forces.river_line()

    def unit_kinds(self) -> tuple[str, ...]:
        return forces.unit_kinds(self.rules)

    def make_unit(self, kind: str, name: str, side: str, at: Point) -> Unit:
        return forces.make_unit(self.rules, kind, name, side, at)

    def traits(self, unit: Unit) -> dict[str, UnitTrait]:
        squads = forces.squads_of(self.rules, unit)
        return {"squads": UnitTrait(forces.SQUADS, squads)} if squads else {}

    def terrain_kinds(self) -> tuple[str, ...]:
        return forces.terrain_kinds(self.rules)

    def terrain_named(self, kind: str) -> str:
        return str(self.rules[TERRAIN_EFFECTS].row(kind, "terrain on the map:"))

    def line_kinds(self) -> tuple[str, ...]:
        return "road", "rail", *self.hexside_kinds


ADAPTER = OgrePieces
