"""What may be put on a map of Epic Ogre."""

from workbench.adapters.pieces import PiecesAdapter, UnitTrait
from workbench.battlefield import Battlefield, Point, Unit
from workbench.engine.writing.kinds import Choice
from workbench.games.epic_ogre.adapters import forces
from workbench.games.epic_ogre.units import is_infantry


class EpicOgrePieces(PiecesAdapter):
    def battlefield(self) -> Battlefield:
        return forces.bridge_town()

    def unit_kinds(self) -> tuple[str, ...]:
        return forces.unit_kinds(self.rules)

    def make_unit(self, kind: str, name: str, side: str, at: Point) -> Unit:
        return forces.make_unit(self.rules, kind, name, side, at)

    def traits(self, unit: Unit) -> dict[str, UnitTrait]:
        state = UnitTrait(Choice(tuple(forces.State)), forces.state_of(self.rules, unit))
        return {} if is_infantry(forces.stats_of(self.rules, unit)) else {"state": state}

    def terrain_kinds(self) -> tuple[str, ...]:
        return forces.terrain_kinds(self.rules)

    def terrain_named(self, kind: str) -> str:
        return str(forces.terrain_named(kind)).replace("_", " ")

    def line_kinds(self) -> tuple[str, ...]:
        return "road", "highway", "bridge"


ADAPTER = EpicOgrePieces
