"""Working the map's editor without a browser."""

from workbench.battlefield import Battlefield
from workbench.panels.answer import Answer
from workbench.panels.map_panel import MapPanel


class Plain(MapPanel):
    """The shared machinery alone, as Blue sees it."""

    def _prepare(self):
        pass

    def _opening_battlefield(self):
        field = self._map_edits.pieces.battlefield()
        return Battlefield(field.grid, field.scale, sides=("Blue", "Red"))

    def _shown(self):
        return self.battlefield.seen_by("Blue") if "Blue" in self.battlefield.sides else self.battlefield

    def _parameters(self):
        return ()

    def _work_out(self):
        return Answer("", [])


def parts(widget):
    yield widget
    for child in getattr(widget, "children", ()):
        yield from parts(child)


def control(panel, label):
    return next(each for each in parts(panel) if getattr(each, "description", "") == label)


def choose(panel, label, option):
    control(panel._map_editor.widget, label).label = option


def editing(panel, tool):
    if not panel._map_editor.on:
        control(panel, "Edit map").click()
    panel._map_editor._picker.value = tool
    return panel


def drag(panel, start, *points):
    panel._start_drag(start)
    for point in points:
        panel._continue_drag(point)
    panel._end_drag(points[-1])


def page(panel):
    states = [each.get_state() for each in parts(panel) if each is not panel._picture]
    return str(states) + str([panel._map.data(name) for name in panel._map._layers])
