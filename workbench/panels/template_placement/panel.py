"""The panel's inputs and gestures."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import ipywidgets as widgets
import shapely

from workbench.adapters.base import adapter_for
from workbench.adapters.templates import Aim, Strike, TemplateAdapter
from workbench.battlefield import Battlefield, Coverage, Point, bearing
from workbench.engine.compound_kinds import Many, Parameter
from workbench.engine.errors import InputError
from workbench.engine.inputs import fields_of_record
from workbench.engine.kinds import Amount, Choice
from workbench.engine.wording import number
from workbench.panels.answer import Answer
from workbench.panels.map_panel import Drag, MapPanel
from workbench.panels.template_placement import drawing, report

_POSITION = Many(Amount(float), 2, 2)
_DEGREES = Amount(float, -360, 360, (0, 360), 5, "°")


class TemplatePlacement(MapPanel):
    """Drag a template over units, to see where it may land and each unit's chance of harm.

    `aim` is (x, y), a cell's label or a unit's name. `side` is the side that fires, `coverage` how much of
    a base must be under the template, and `facing` the way that it points. Other inputs are the game's own.
    """

    _title = "Template placement"
    _protocol = TemplateAdapter

    def _prepare(self) -> None:
        self._adapter: TemplateAdapter[Any] = adapter_for(self.rules, TemplateAdapter)
        self._options = [
            replace(each, default=self._adapter.example.get(name, each.default))
            for name, each in fields_of_record(self._adapter.options).items()
        ]
        self._strike: Strike | None = None
        if not self._side_tools.children:
            self._ladder = widgets.HTML(layout={"width": "100%"})
            self._side_tools.children = [self._ladder]
            # Room for two lines, or the map would jump under the pointer whenever the sentence wrapped.
            self._sentence.layout.min_height = "47px"

    def _opening_battlefield(self) -> Battlefield:
        return self._adapter.battlefield()

    def _parameters(self) -> Iterator[Parameter]:
        field = self._shown()
        sides = field.sides or ("Blue",)
        aim = self._adapter.opening_aim(field, sides[0])
        yield from self._options
        yield Parameter("aim", _POSITION, "Aim point", default=aim.at)
        yield Parameter("facing", _DEGREES, "Facing", "Clockwise from the top of the map.", aim.facing)
        yield Parameter("side", Choice(sides), "Side firing", default=sides[0], group="More")
        yield Parameter(
            "coverage",
            Choice(tuple(Coverage)),
            "A base is covered by",
            "How much of a base must lie under the template.",
            self._adapter.coverage,
            "More",
        )

    def _has_control(self, name: str) -> bool:
        return self._turns if name == "facing" else name != "aim"

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        if "aim" in inputs:
            field = self._shown()
            point = field.point(inputs["aim"])
            if not field.grid.contains(point):
                width, height = map(number, field.grid.size)
                raise InputError(f"The aim point {point} is off the map, which is {width} by {height}.")
            inputs = {**inputs, "aim": point}
        return super()._checked(inputs)

    @property
    def _chosen(self) -> Any:
        return self._adapter.options(**{each.name: self._inputs[each.name] for each in self._options})

    @property
    def _turns(self) -> bool:
        return self._adapter.turns(self._chosen)

    def _work_out(self) -> Answer:
        field, options, adapter = self._shown(), self._chosen, self._adapter
        aim = adapter.settle(field, Aim(self._inputs["aim"], self._inputs["facing"]), options)
        if (aim.at, aim.facing) != (self._inputs["aim"], self._inputs["facing"]):
            self._inputs |= {"aim": aim.at, "facing": aim.facing}
            self._show_controls()
        try:
            strike = adapter.strike(field, aim, self._inputs["side"], options, self._inputs["coverage"])
            briefing = adapter.briefing(field, aim, options)
        except Exception:
            self._strike, self._ladder.value = None, ""
            drawing.draw_aim_alone(self._map, aim)
            raise
        self._strike = strike
        drawing.draw_strike(self._map, strike, self._turns)
        self._ladder.value = report.ladder_html(briefing.ladder) if briefing.ladder else ""
        return Answer(
            report.sentence(strike, briefing),
            report.frame(strike),
            report.risks_html(strike),
            report.working_html(field, strike, briefing),
        )

    def _hint(self) -> str:
        turning = " Drag the diamond to turn it." * self._turns
        return f"Drag the template, or tap where to aim.{turning} Drag a unit to move it."

    def _tapped(self, point: Point) -> None:
        self.set(aim=point)

    def _grabbed(self, point: Point) -> Drag | None:
        """The handles come first, then a unit, and then the rest of the template."""
        at, strike = self._inputs["aim"], self._strike
        if strike and self._turns and math.dist(point, drawing.turning_handle(strike)) <= self._map.reach:
            return lambda to: self.set(facing=round(bearing(at, to)) % 360)
        if math.dist(point, at) <= self._map.reach:
            return self._aim_at
        if moving_a_unit := super()._grabbed(point):
            return moving_a_unit
        if strike and drawing.outline(self._shown(), strike, strike.aim).intersects(shapely.Point(point)):
            return lambda to: self._aim_at(
                (round(at[0] + to[0] - point[0], 6), round(at[1] + to[1] - point[1], 6))
            )
        return None

    def _aim_at(self, point: Point) -> None:
        self.set(aim=self._shown().snap(point))

    def _arguments(self) -> dict[str, str]:
        return {name: each for name, each in super()._arguments().items() if name != "facing" or self._turns}
