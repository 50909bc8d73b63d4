"""Army lists and the tray, as methods of a map panel."""

from collections.abc import Mapping
from dataclasses import replace

from workbench.analysis.forces.armies import in_game_terms, read_army, units_of
from workbench.battlefield import Marker, Minefield, Place, Unit, tray
from workbench.engine.errors import InputError
from workbench.engine.names import folded
from workbench.engine.paths import PathLike
from workbench.engine.writing.kinds import Text
from workbench.files.army_lists import Army
from workbench.files.spreadsheets import Given
from workbench.panels.map_editing.edits import sides_of
from workbench.panels.map_holding import PanelWithMap


class ArmyCommands(PanelWithMap):
    def add_army(
        self,
        army: Army | PathLike | Given,
        *,
        side: str | None = None,
        columns: Mapping[str, str | None] | None = None,
        kinds: Mapping[str, str | None] | None = None,
        sheet: str | None = None,
    ) -> Army:
        """Put a list's units in the tray. It is read as by `wb.read_army`; `side` is for rows with none."""
        if not isinstance(army, Army):
            army = read_army(army, self.rules, columns=columns, kinds=kinds, sheet=sheet)
        elif columns or sheet:
            raise InputError("This army has been read already. Give columns and sheet to wb.read_army.")
        else:
            army = in_game_terms(army, self.rules, kinds)
        player = self._player
        side = Text().read(player or sides_of(self._shown())[0] if side is None else side, "side").strip()
        if not 0 < len(side) <= 60:
            raise InputError("Give the side a name, of up to 60 letters.")
        units = list(units_of(army, self.rules, side))
        if player:
            if others := [unit.side for unit in units if folded(unit.side) != folded(player)]:
                raise InputError(f"This is {player}'s view, and the list has units of {others[0]}.")
            # A bare name might be taken by a hidden enemy, and its new number would give that away.
            units = [replace(unit, name=f"{player} {unit.name.removeprefix(player + ' ')}") for unit in units]
        self.battlefield = tray.with_waiting(self.battlefield, units)
        return army

    def place_unit(self, name: str, at: Place) -> None:
        """Take a unit from the tray, and put it on the map."""
        shown = self._shown()
        self.battlefield = tray.placed(self.battlefield, tray.waiting(shown, name), shown.point(at))

    def return_unit(self, name: str) -> None:
        """Take a unit off the map, and put it in the tray."""
        unit = self._shown().unit(name)
        if self._player not in ("", unit.side):
            raise InputError(f"{unit.name} is not one of {self._player}'s units.")
        self.battlefield = tray.taken_back(self.battlefield, unit)

    def empty_tray(self) -> None:
        """Throw out the units that wait, and any side with nothing else. A player clears only their own."""
        field = self.battlefield
        kept = tuple(unit for unit in field.tray if self._player not in ("", unit.side))
        pieces: tuple[Unit | Minefield | Marker, ...] = (
            *field.units,
            *kept,
            *field.minefields,
            *field.markers,
        )
        gone = {unit.side for unit in field.tray} - {self._player, *(piece.side for piece in pieces)}
        sides = tuple(side for side in field.sides if side not in gone)
        self.battlefield = replace(field, tray=kept, sides=sides)

    def _return_all(self) -> None:
        field = self.battlefield
        for unit in self._shown().units:
            if self._player in ("", unit.side) and unit.symbol != "marker":
                field = tray.taken_back(field, unit)
        self.battlefield = field
