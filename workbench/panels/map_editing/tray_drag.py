"""The tray's part in a drag: a unit is carried from it on to the map, or one from the map is left in it."""

from typing import TYPE_CHECKING

from workbench.battlefield import Point

if TYPE_CHECKING:
    from workbench.panels.map_panel import MapPanel


class TrayDrag:
    def __init__(self, panel: "MapPanel", start: Point) -> None:
        self._panel, self._before = panel, panel._shown()
        self._under = None if panel._map_editor.on else panel._map.unit_at(start)
        self.carried = None if panel._map.is_covered else panel._map.tray.unit_at(start)
        self._began_on_map = not panel._map.tray.covers(start)

    def carry(self, to: Point) -> None:
        self._panel._map.carry((self.carried, to) if self.carried else None)

    def drop(self, at: Point) -> None:
        """One from the tray that is let go beside the map goes back."""
        panel = self._panel
        if self.carried:
            panel._map.carry(None)
            if panel.battlefield.grid.contains(at):
                panel.place_unit(self.carried.name, at)
        elif self._began_on_map and panel._map.tray.covers(at):
            field, stood = panel._shown(), {unit.name: unit.at for unit in self._before.units}
            moved = [unit for unit in field.units if stood.get(unit.name, unit.at) != unit.at]
            # One on the bottom edge has had nowhere to move to.
            if self._under and field == self._before and field.snap(at) == self._under.at:
                moved = [self._under]
            for unit in moved:
                panel.return_unit(unit.name)
