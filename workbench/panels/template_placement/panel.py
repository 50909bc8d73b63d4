"""The panel's inputs and gestures."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets
import pandas as pd
import shapely

from workbench.analysis.placement.attacks import Attack, on_target_by
from workbench.analysis.placement.best import PIVOT_STEP, TURNING_STEP, Goal, best_aim
from workbench.analysis.placement.strikes import Strike, no_strike, strike_of
from workbench.battlefield import Battlefield, Coverage, Point, bearing
from workbench.board.effects import Severity
from workbench.board.missions import Aim, Mission
from workbench.board.roles.blast import Aiming, NoAttackError, Pattern
from workbench.engine.errors import InputError
from workbench.engine.names import match
from workbench.engine.solving.cache import one_question
from workbench.engine.wording import number
from workbench.engine.writing.compound_kinds import Parameter
from workbench.panels.answer import Answer
from workbench.panels.controls import button, close_all, styled
from workbench.panels.map_panel import Drag, MapPanel
from workbench.panels.template_placement import drawing, report, working
from workbench.panels.template_placement.inputs import BY_THE_RULES, GOALS, NOBODY, Inputs, enemies_of

_HINTS = {
    Aiming.FREE: "Drag the template, or tap where to aim.",
    Aiming.ON_TARGET: "Tap an enemy to fire at it; again for the next in a stack.",
    Aiming.PIVOTS: "Drag or tap to swing the template.",
}


class TemplatePlacement(MapPanel):
    """Drag a template over units, to see where it may land and each unit's chance of harm.

    `aim` is (x, y), a cell's label or a unit's name, and `target` the enemy on which a template is centred.
    `side` is the side that fires, `coverage` how much of a base must be under the template, and `facing`
    the way that it points. `goal` and `friend_cost` steer `place_best`. Other inputs are the game's own.
    """

    _title = "Template placement"
    _role = "blast"
    _found_best: object = None

    @property
    def totals(self) -> pd.DataFrame:
        """The chance of each number of units affected, harmed and lost, with friends apart."""
        return replace(self._answered(), rows=report.totals_frame(self._strike)).frame(self._reads)

    def place_best(self) -> None:
        """Move the template to the legal placement that best serves `goal`, scatter included."""
        self._answered()
        severity = Severity.AFFECTED if self._pattern.harmless else GOALS[self._inputs["goal"]]
        with one_question():
            aim = best_aim(self._mission(), Goal(severity, self._inputs["friend_cost"]))
        self._note(aim)
        self._found_best = self._shown(), dict(self._inputs)
        self._update()

    def lay_marker(self) -> None:
        """Put the smoke or light that the shell leaves on the map, at the aim point. It can be undone."""
        self._answered()
        if not (markers := self._attack and self._attack.mission.markers_at(self._attack.mission.aim.at)):
            raise InputError("This attack leaves nothing on the map.")
        self.battlefield = replace(self.battlefield, markers=self.battlefield.markers + markers)

    def set_up(self, name: str) -> None:
        """Lay out one of the game's worked situations. The change of map can be undone."""
        field, aim = self._offered.set_ups[match("set-up", name, self._offered.set_ups)]
        with self._one_update():
            self.battlefield = field
            self._inputs |= {"aim": aim.at, "facing": aim.facing, "target": aim.target or NOBODY}

    def _prepare(self) -> None:
        self._offered = Inputs(self.rules)
        self._attack: Attack | None = None
        self._pattern = Pattern(())
        self._strike: Strike
        self._found_best = None
        if not hasattr(self, "_ladder"):
            self._ladder = widgets.HTML(layout={"width": "100%"})
            self._set_up_buttons = styled(widgets.HBox(), "wb-row")
            best = button("Find the best placement", partial(self._guarded, self.place_best))
            self._lay = button("Lay it on the map", partial(self._guarded, self.lay_marker))
            tools = [best, self._lay, self._ladder, self._set_up_buttons]
            self._side_tools.children = [*tools, *self._side_tools.children]
        names, stale = list(self._offered.set_ups), self._set_up_buttons.children
        self._set_up_buttons.children = [
            button(f"{name} map", partial(self._guarded, partial(self.set_up, name)))
            for name in (names if len(names) > 1 else ())
        ]
        for widget in stale:
            close_all(widget)

    def _opening_battlefield(self) -> Battlefield:
        return next(iter(self._offered.set_ups.values())).field

    def _parameters(self) -> Iterator[Parameter]:
        return self._offered.parameters(self._shown(), self._inputs.get("side"), self._viewer)

    def _has_control(self, name: str) -> bool:
        own = {
            "aim": False,
            "facing": self._attack is not None and self._attack.mission.arc is not None,
            "target": self._aiming is Aiming.ON_TARGET,
            "coverage": self._attack is None or not self._attack.mission.by_cells,
            "goal": not self._pattern.harmless,
        }
        return own[name] if name in own else self._offered.role.uses(name, self._inputs, self.rules)

    def _refresh_parameters(self) -> None:
        """An aim point that a smaller map leaves outside goes back to its default."""
        if "aim" in self._inputs and not self._shown().grid.contains(tuple(self._inputs["aim"])):
            del self._inputs["aim"]
        super()._refresh_parameters()

    def _checked(self, inputs: Mapping[str, Any]) -> dict[str, Any]:
        known, inputs = self._known, dict(inputs)
        side = known["side"].kind.read(inputs.get("side", self._inputs["side"]), "side", self.rules)
        if "aim" in inputs:
            field, place = self._shown(), inputs["aim"]
            inputs["aim"] = point = field.point(place)
            if not field.grid.contains(point):
                width, height = map(number, field.grid.size)
                raise InputError(f"The aim point {point} is off the map, which is {width} by {height}.")
            if nearest := self._nearest_enemies(point, side):
                named = [name for name in (place, self._inputs["target"]) if str(name) in nearest]
                inputs.setdefault("target", (named or nearest)[0])
        # Who may fire, and at whom, goes by the side being set.
        self._known = (
            {p.name: p for p in self._offered.parameters(self._shown(), side, self._viewer)}
            if "side" in inputs
            else known
        )
        try:
            return super()._checked(inputs)
        finally:
            self._known = known

    def _nearest_enemies(self, point: Point, side: str) -> list[str]:
        """One, or a whole stack."""
        ranges = {unit.name: math.dist(unit.at, point) for unit in enemies_of(self._shown(), side)}
        least = min(ranges.values(), default=0)
        return [name for name, each in ranges.items() if each == least]

    @property
    def _aiming(self) -> Aiming:
        return self._pattern.aiming

    def _mission(self) -> Mission:
        inputs = self._inputs
        aim = Aim(inputs["aim"], inputs["facing"], inputs["target"])
        coverage = None if inputs["coverage"] == BY_THE_RULES else Coverage(inputs["coverage"])
        return Mission(self._offered.scene(self._shown(), inputs), inputs["side"], aim, coverage)

    def _note(self, aim: Aim) -> None:
        """A pivoting template leaves the aim point where it was, for the next attack chosen."""
        self._inputs["facing"] = aim.facing
        if self._aiming is not Aiming.PIVOTS:
            self._inputs |= {"aim": aim.at, "target": aim.target or self._inputs["target"]}

    def _work_out(self) -> Answer:
        mission, self._attack = self._mission(), None
        with one_question():
            try:
                self._pattern = mission.pattern
                mission = mission.settled()
                self._note(mission.aim)
                self._strike = strike_of(attack := Attack(mission))
                self._attack = attack
            except Exception as failure:
                self._ladder.value = ""
                drawing.draw_aim_alone(self._map, mission.aim)
                if not isinstance(failure, NoAttackError):
                    raise
                self._strike = no_strike(mission)
                return Answer(str(failure), report.frame(self._strike))
            finally:
                self._show_inputs()
            return self._answer_to(attack, self._strike)

    def _answer_to(self, attack: Attack, strike: Strike) -> Answer:
        counted = Severity.AFFECTED if self._pattern.harmless else Severity.HARMED
        drawing.draw_strike(self._map, attack, strike, counted)
        mission, advice = attack.mission, ""
        if (ladder := mission.role.ladder) and mission.scatter_question:
            chances = on_target_by(mission.scatter_question, ladder.control, mission.field.scale)
            self._ladder.value = working.ladder_html(ladder, chances, self._inputs[ladder.control])
            advice = working.advice(ladder, chances)
        else:
            self._ladder.value = ""
        return Answer(
            report.sentence(attack, strike, advice, counted),
            report.frame(strike),
            report.details_html(strike, counted, attack.falls.on_target),
            working.working_html(attack, strike, self._search_note(mission)),
        )

    def _show_inputs(self) -> None:
        """Again, if the template or the settled aim has changed what the controls should show."""
        shown = self._inputs["facing"], *map(self._has_control, ("facing", "target", "coverage", "goal"))
        if shown[1] or shown != getattr(self, "_controls_shown", None):
            self._show_controls()
        self._controls_shown = shown
        self._lay.layout.display = None if self._attack and self._pattern.leaves else "none"

    def _search_note(self, mission: Mission) -> str:
        if self._found_best != (self._shown(), self._inputs):
            return ""
        step = PIVOT_STEP if self._aiming is Aiming.PIVOTS else TURNING_STEP
        turning = f" Facings were tried in steps of {step}°." if mission.arc else ""
        return f"This is the best legal placement found.{turning}"

    def _hint(self) -> str:
        return f"{_HINTS[self._aiming]} Drag a unit to move it."

    def _tapped(self, point: Point) -> None:
        stack = self._nearest_enemies(point, self._inputs["side"])
        if self._aiming is Aiming.PIVOTS:
            self._turn_to(point)
        elif self._aiming is Aiming.ON_TARGET and self._inputs["target"] in stack:
            self.set(target=stack[(stack.index(self._inputs["target"]) + 1) % len(stack)])
        else:
            self.set(aim=point)

    def _grabbed(self, point: Point) -> Drag | None:
        """The handles come first, then a unit, and then the rest of the template."""
        at, mission = self._inputs["aim"], self._attack and self._attack.mission
        if (
            mission
            and (handle := drawing.turning_handle(mission))
            and math.dist(point, handle) <= self._map.reach
        ):
            return self._turn_to
        if self._aiming is Aiming.FREE and math.dist(point, at) <= self._map.reach:
            return self._aim_at
        if moving_a_unit := super()._grabbed(point):
            return moving_a_unit
        if self._aiming is not Aiming.FREE:
            return self._turn_to if self._aiming is Aiming.PIVOTS else self._aim_at
        if mission and drawing.outline(mission).intersects(shapely.Point(point)):
            return lambda to: self._aim_at(
                (round(at[0] + to[0] - point[0], 6), round(at[1] + to[1] - point[1], 6))
            )
        return None

    def _turn_to(self, point: Point) -> None:
        if self._attack:
            self.set(facing=round(bearing(self._attack.mission.aim.at, point)) % 360)

    def _aim_at(self, point: Point) -> None:
        self.set(aim=self._shown().snap(point))
