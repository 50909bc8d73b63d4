"""The panel's inputs and gestures."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from typing import Any

import ipywidgets as widgets
import numpy as np
import pandas as pd
import shapely

from workbench.adapters.base import adapter_for
from workbench.adapters.templates import NOBODY, Aim, Aiming, NoAttackError, Severity, Shot, TemplateAdapter
from workbench.analysis.placement.best import PIVOT_STEP, TURNING_STEP, Goal, best_aim
from workbench.analysis.placement.strikes import Salvo, Strike, no_strike, settled
from workbench.battlefield import Battlefield, Coverage, Point, Unit, bearing
from workbench.engine.errors import InputError
from workbench.engine.names import match
from workbench.engine.wording import number
from workbench.engine.writing.compound_kinds import Many, Parameter
from workbench.engine.writing.inputs import fields_of_record
from workbench.engine.writing.kinds import Amount, Choice
from workbench.panels.answer import Answer
from workbench.panels.controls import button, close_all, styled
from workbench.panels.map_panel import Drag, MapPanel
from workbench.panels.template_placement import drawing, report

_POSITION = Many(Amount(float), 2, 2)
# A slider rounds to its step, so that must be as fine as the search for the best facing.
_DEGREES = Amount(float, -360, 360, (0, 360), PIVOT_STEP, "°")
_BY_THE_RULES = "by_the_rules"
_GOALS = {"most_harmed": Severity.HARMED, "most_lost": Severity.LOST}
_MORE_INPUTS = (
    Parameter(
        "coverage",
        Choice((_BY_THE_RULES, *Coverage)),
        "A base is covered",
        "How much of a base must lie under the template.",
        _BY_THE_RULES,
        "More",
    ),
    Parameter("goal", Choice(tuple(_GOALS)), "Best means", "Counting enemy units.", "most_harmed", "More"),
    Parameter(
        "friend_cost",
        Amount(float, 0, 1000, (0, 10), 0.5),
        "Enemies a friend is worth",
        "What the best placement gives up to spare one friend.",
        1.0,
        "More",
    ),
)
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
    _protocol = TemplateAdapter
    _found_best: object = None

    @property
    def totals(self) -> pd.DataFrame:
        """The chance of each number of units affected, harmed and lost, with friends apart."""
        return replace(self._answered(), rows=report.totals_frame(self._strike)).frame(self._reads)

    def place_best(self) -> None:
        """Move the template to the legal placement that best serves `goal`, scatter included."""
        severity = Severity.AFFECTED if self._counted is Severity.AFFECTED else _GOALS[self._inputs["goal"]]
        aim = best_aim(self._adapter, self._shot, self._coverage, Goal(severity, self._inputs["friend_cost"]))
        self._note(aim)
        self._found_best = self._shot, self._coverage, self._inputs["goal"], self._inputs["friend_cost"]
        self._update()

    def set_up(self, name: str) -> None:
        """Lay out one of the game's worked situations. The change of map can be undone."""
        field, aim = self._set_ups[match("set-up", name, self._set_ups)]
        with self._one_update():
            self.battlefield = field
            self._inputs |= {"aim": aim.at, "facing": aim.facing, "target": aim.target or NOBODY}

    def _prepare(self) -> None:
        self._adapter: TemplateAdapter[Any] = adapter_for(self.rules, TemplateAdapter)
        self._set_ups = self._adapter.set_ups()
        self._options = [
            replace(each, default=self._adapter.example.get(name, each.default))
            for name, each in fields_of_record(self._adapter.options).items()
        ]
        self._salvo: Salvo | None = None
        self._strike: Strike
        self._found_best = None
        if not hasattr(self, "_ladder"):
            self._ladder = widgets.HTML(layout={"width": "100%"})
            self._set_up_buttons = styled(widgets.HBox(), "wb-row")
            best = button("Find the best placement", partial(self._guarded, self.place_best))
            self._side_tools.children = [best, self._ladder, self._set_up_buttons, *self._side_tools.children]
        stale, self._set_up_buttons.children = (
            self._set_up_buttons.children,
            [
                button(f"{name} map", partial(self._guarded, partial(self.set_up, name)))
                for name in self._set_ups
                if len(self._set_ups) > 1
            ],
        )
        for each in stale:
            close_all(each)

    def _opening_battlefield(self) -> Battlefield:
        return next(iter(self._set_ups.values())).field

    def _enemies(self, side: str) -> list[Unit]:
        return [unit for unit in self._shown().units if unit.side != side]

    def _opening_aim(self, side: str) -> Aim:
        """The set-up's own, or else on the enemy that stands most in the midst of the others."""
        field, enemies = self._shown(), self._enemies(side)
        for each in self._set_ups.values():
            if each.field == field and side == field.sides[0]:
                return each.aim
        if not enemies:
            return Aim(field.snap((field.grid.size[0] / 2, field.grid.size[1] / 2)))
        spots = np.array([unit.at for unit in enemies])
        middle = enemies[int(np.hypot(*(spots - spots.mean(axis=0)).T).argmin())]
        return Aim(middle.at, target=middle.name)

    def _parameters(self, side: str | None = None) -> Iterator[Parameter]:
        field = self._shown()
        sides = field.sides or ("Blue",)
        side = side or (self._inputs["side"] if self._inputs.get("side") in sides else sides[0])
        aim, choices = self._opening_aim(side), self._adapter.choices(field, side)
        for each in self._options:
            if each.name in choices:
                values = tuple(choices[each.name]) or (NOBODY,)
                default = each.default if each.default in values else values[0]
                yield replace(each, kind=Choice(values), default=default)
            else:
                yield each
        targets = tuple(unit.name for unit in self._enemies(side)) or (NOBODY,)
        yield Parameter("target", Choice(targets), "Target", default=aim.target or targets[0])
        yield Parameter("aim", _POSITION, "Aim point", default=aim.at)
        yield Parameter("facing", _DEGREES, "Facing", "Clockwise from the top of the map.", aim.facing)
        yield Parameter("side", Choice(sides), "Side firing", default=sides[0], group="More")
        yield from _MORE_INPUTS

    def _has_control(self, name: str) -> bool:
        options = self._chosen
        if name == "facing":
            return self._salvo is not None and self._adapter.arc(self._salvo.shot) is not None
        own = {
            "aim": False,
            "target": self._aiming is Aiming.ON_TARGET,
            "coverage": self._adapter.coverage(options) is not None,
            "goal": self._counted is Severity.HARMED,
        }
        return own[name] if name in own else self._adapter.uses(name, options)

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
        self._known = {each.name: each for each in self._parameters(side)} if "side" in inputs else known
        try:
            return super()._checked(inputs)
        finally:
            self._known = known

    def _nearest_enemies(self, point: Point, side: str) -> list[str]:
        """One, or a whole stack."""
        ranges = {unit.name: math.dist(unit.at, point) for unit in self._enemies(side)}
        least = min(ranges.values(), default=0)
        return [name for name, each in ranges.items() if each == least]

    @property
    def _chosen(self) -> Any:
        return self._adapter.options(**{each.name: self._inputs[each.name] for each in self._options})

    @property
    def _aiming(self) -> Aiming:
        return self._adapter.aiming(self._chosen)

    @property
    def _counted(self) -> Severity:
        return Severity.AFFECTED if self._adapter.harmless(self._chosen) else Severity.HARMED

    @property
    def _coverage(self) -> Coverage | None:
        return None if self._inputs["coverage"] == _BY_THE_RULES else Coverage(self._inputs["coverage"])

    @property
    def _shot(self) -> Shot[Any]:
        aim = Aim(self._inputs["aim"], self._inputs["facing"], self._inputs["target"])
        return Shot(self._shown(), self._inputs["side"], self._chosen, aim)

    def _note(self, aim: Aim) -> None:
        """A pivoting template leaves the aim point where it was, for the next attack chosen."""
        self._inputs["facing"] = aim.facing
        if self._aiming is not Aiming.PIVOTS:
            self._inputs |= {"aim": aim.at, "target": aim.target or self._inputs["target"]}

    def _work_out(self) -> Answer:
        shot, self._salvo = self._shot, None
        try:
            shot = settled(self._adapter, shot)
            self._note(shot.aim)
            salvo = Salvo(self._adapter, shot, self._coverage)
            self._strike, briefing = salvo.strike(), self._adapter.briefing(shot)
            self._salvo = salvo
        except Exception as failure:
            self._ladder.value = ""
            drawing.draw_aim_alone(self._map, shot.aim)
            if not isinstance(failure, NoAttackError):
                raise
            self._strike = no_strike(shot)
            return Answer(str(failure), report.frame(self._strike))
        finally:
            self._show_inputs()
        drawing.draw_strike(self._map, salvo, self._strike, briefing, self._counted)
        self._ladder.value = report.ladder_html(briefing.ladder) if briefing.ladder else ""
        return Answer(
            report.sentence(salvo, self._strike, briefing, self._counted),
            report.frame(self._strike),
            report.details_html(self._strike, self._counted),
            report.working_html(salvo, briefing, self._search_note(shot)),
        )

    def _show_inputs(self) -> None:
        """Again, if settling the aim has changed what the controls should show."""
        shown = self._inputs["facing"], self._has_control("facing")
        if shown[1] or shown != getattr(self, "_facing_shown", None):
            self._show_controls()
        self._facing_shown = shown

    def _search_note(self, shot: Shot[Any]) -> str:
        if self._found_best != (
            self._shot,
            self._coverage,
            self._inputs["goal"],
            self._inputs["friend_cost"],
        ):
            return ""
        step = PIVOT_STEP if self._aiming is Aiming.PIVOTS else TURNING_STEP
        turning = f" Facings were tried in steps of {step}°." * (self._adapter.arc(shot) is not None)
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
        at, salvo = self._inputs["aim"], self._salvo
        if (
            salvo
            and (handle := drawing.turning_handle(salvo))
            and math.dist(point, handle) <= self._map.reach
        ):
            return self._turn_to
        if self._aiming is Aiming.FREE and math.dist(point, at) <= self._map.reach:
            return self._aim_at
        if moving_a_unit := super()._grabbed(point):
            return moving_a_unit
        if self._aiming is not Aiming.FREE:
            return self._turn_to if self._aiming is Aiming.PIVOTS else self._aim_at
        if salvo and drawing.outline(salvo).intersects(shapely.Point(point)):
            return lambda to: self._aim_at(
                (round(at[0] + to[0] - point[0], 6), round(at[1] + to[1] - point[1], 6))
            )
        return None

    def _turn_to(self, point: Point) -> None:
        if self._salvo:
            self.set(facing=round(bearing(self._salvo.shot.aim.at, point)) % 360)

    def _aim_at(self, point: Point) -> None:
        self.set(aim=self._shown().snap(point))
