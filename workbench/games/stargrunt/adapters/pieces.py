"""What may be put on a map of Stargrunt."""

from workbench.adapters.pieces import PiecesAdapter, UnitTrait
from workbench.battlefield import Battlefield, Point, Unit
from workbench.engine.writing.compound_kinds import RowOf
from workbench.games.stargrunt.adapters import forces
from workbench.games.stargrunt.casualties import ARMOUR
from workbench.games.stargrunt.fire import WEAPONS


class StargruntPieces(PiecesAdapter):
    def battlefield(self) -> Battlefield:
        return forces.outpost_road()

    def unit_kinds(self) -> tuple[str, ...]:
        return forces.unit_kinds(self.rules)

    def make_unit(self, kind: str, name: str, side: str, at: Point) -> Unit:
        return forces.make_unit(self.rules, kind, name, side, at)

    def traits(self, unit: Unit) -> dict[str, UnitTrait]:
        force = forces.Force(self.rules, unit)
        kinds = forces.TRAITS | {"armour": RowOf((ARMOUR.name,)), "weapon": RowOf((WEAPONS.name,))}
        names = ["quality", "leadership", "figures", "armour", "sensors"]
        names += ["weapon", "mover", "in_position"] if force.is_squad else ["hatches", "armour_class"]
        return {name: UnitTrait(kinds[name], getattr(force, name)) for name in names}

    def terrain_kinds(self) -> tuple[str, ...]:
        return forces.terrain_kinds(self.rules)

    def terrain_named(self, kind: str) -> str:
        return str(forces.terrain_row(self.rules, kind))

    def line_kinds(self) -> tuple[str, ...]:
        return "road", forces.BLAST_WALL


ADAPTER = StargruntPieces
