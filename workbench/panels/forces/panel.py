"""The panel: two forces on a map, and each one's shots at the other."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import Any

import ipywidgets as widgets
import pandas as pd

from workbench.analysis.forces import shots
from workbench.analysis.forces.armies import forces, name_of_points
from workbench.analysis.forces.shots import Shot, Shots
from workbench.battlefield import Battlefield, Point, Unit
from workbench.board.charting.finding import chart_of
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.charts import palette, shot_grid
from workbench.charts.as_html import warning
from workbench.charts.battle_map import Line
from workbench.engine.errors import InputError, WorkbenchError
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Choice
from workbench.panels.answer import Answer
from workbench.panels.book_figure import beside_the_book
from workbench.panels.controls import styled
from workbench.panels.crt_chart import CrtChart
from workbench.panels.crt_chart.modes import FROM_MAP, MODE
from workbench.panels.failures import failures_only_shown, in_plain_words
from workbench.panels.forces.taps import Taps
from workbench.panels.map_editing.army_box import ArmyBox
from workbench.panels.map_panel import MapPanel
from workbench.panels.panel import Subject
from workbench.panels.panel_state import pasted_table

# A larger grid comes in pages, since each square takes a few milliseconds.
MOST_COLUMNS, MOST_SQUARES = 15, 300
_NOBODY = ""


class Forces(MapPanel):
    """Army lists and their points; and for each pair of enemies, who sees whom and the chance of a kill.

    `.result` has a row for each shot in the grid, and `.points` one for each side. The inputs are the game's
    own, such as `night`; `firer` and `target`, which pick a square; and a large grid's `rows` and `columns`.
    """

    _title = "Forces"
    _role = "fire"

    def __init__(self, game: Subject, /, battlefield: Any = None, **inputs: Any) -> None:
        self._chart: CrtChart | None = None
        self._charted: dict[str, Any] = {}
        self._chart_viewer = ""
        # The app has a tab for the chart, and gives a way to turn to it.
        self._turn_to_chart: Callable[[], object] | None = None
        self._settled: Answer | None = None
        self._last_shots: tuple[object, Shots] | None = None
        self._headline_shot: Shot | None = None
        super().__init__(game, battlefield, **inputs)

    @property
    def points(self) -> pd.DataFrame:
        """Each side's units, and their points if the game has them: on the map, in the tray, and in all."""
        self._follower.catch_up()
        rows = []
        for side, placed, waiting in forces(self.rules, self._shown()):
            row: dict[str, object] = {"side": side, "placed": placed.units, "waiting": waiting.units}
            if placed.points is not None and waiting.points is not None:
                on_map, in_tray = float(placed.points), float(waiting.points)
                row |= {"placed_points": on_map, "waiting_points": in_tray, "points": on_map + in_tray}
            rows.append(row)
        return pd.DataFrame(rows)

    def open_shot(self, firer: str, target: str) -> CrtChart:
        """What a tap on a square does: open that shot in a combat chart, filled in from the map."""
        self._follower.catch_up()
        ours, theirs = map(self._shown().unit, (firer, target))
        if ours.side == theirs.side:
            raise InputError(f"{ours.name} and {theirs.name} are on the same side.")
        with self._step(), failures_only_shown():
            self.set(firer=ours.name, target=theirs.name)
            shot = self._chart_inputs(self._shots().between(ours, theirs))
            chart = self._turn_to_chart() if self._turn_to_chart else None
            if isinstance(chart, CrtChart):
                if pasted_table(chart.rules):
                    chart.rules = self.rules
                chart.set(**shot)
                return chart
            if self._chart is None:
                self._charted = shot | {"battlefield": self._shown()}
                self._chart, self._chart_viewer = CrtChart(self.rules, **self._charted), self._viewer
                self._chart_place.children = [styled(self._chart, "wb-shot")]
            else:
                self._chart.set(**shot)
        self._taps.grid_written(chart_opened=True)
        return self._chart

    def _lay_out(self) -> None:
        super()._lay_out()
        self._army_box, self._chart_place = ArmyBox(self), widgets.VBox()
        self._taps = Taps(lambda firer, target: self._guarded(lambda: self._square_tapped(firer, target)))
        self._side_tools.children = [styled(widgets.Label("Army list"), "wb-heading"), self._army_box.widget]
        self.children = [*self.children, self._chart_place, self._taps]
        self.add_class("wb-forces")

    def _square_tapped(self, firer: str, target: str) -> None:
        """Where there is no shot to chart, the headline says why."""
        self.set(firer=firer, target=target)
        if (pair := self._chosen()) and self._shots().between(*pair).kill is not None:
            self.open_shot(firer, target)
        else:
            self._close_chart()

    def _build_map(self) -> None:
        super()._build_map()
        self._map.always_has_tray = True

    def _prepare(self) -> None:
        self._controls = shots.controls(Scene(self.rules, self._opening_battlefield()))

    def _opening_battlefield(self) -> Battlefield:
        pieces = Pieces(self.rules)
        return pieces.map_file(chart_of(self.rules).map or pieces.board.map).battlefield

    def _hint(self) -> str:
        return "Drag units on to the map, or back to the tray. Tap a square of the grid to chart that shot."

    def _parameters(self) -> Iterator[Parameter]:
        names = Choice((_NOBODY, *(unit.name for unit in self._units())))
        yield from (Parameter(end, names, end.capitalize(), default=_NOBODY) for end in ("firer", "target"))
        for name, pages in zip(("rows", "columns"), self._pages(), strict=True):
            if len(pages) > 1:
                yield Parameter(name, Choice(tuple(pages)), f"Grid's {name}", default=next(iter(pages)))
        yield from self._controls.values()

    def _has_control(self, name: str) -> bool:
        return name not in ("firer", "target")

    def _units(self) -> list[Unit]:
        return [unit for unit in self._shown().units if unit.symbol != "marker"]

    def _pages(self) -> tuple[dict[str, list[Unit]], dict[str, list[Unit]]]:
        """The rows have every side but the smallest, and the columns every side but the largest."""
        units = self._units()
        by_side = [[unit for unit in units if unit.side == side] for side in self._shown().sides]
        armies = sorted(filter(None, by_side), key=len, reverse=True)
        rows, columns = ([unit for army in part for unit in army] for part in (armies[:-1], armies[1:]))
        across = min(len(columns), MOST_COLUMNS) or 1
        return _in_pages(rows, MOST_SQUARES // across), _in_pages(columns, across)

    def _scene(self) -> Scene:
        return Scene(self.rules, self._shown(), {name: self._inputs[name] for name in self._controls})

    def _shots(self) -> Shots:
        """Picking a square changes no shot, so they are kept."""
        key = self.rules, self._shown(), [self._inputs[name] for name in self._controls]
        if self._last_shots is None or self._last_shots[0] != key:
            self._last_shots = key, Shots(self._scene())
        return self._last_shots[1]

    def _chosen(self) -> tuple[Unit, Unit] | None:
        units = {unit.name: unit for unit in self._units()}
        firer, target = units.get(self._inputs["firer"]), units.get(self._inputs["target"])
        return (firer, target) if firer and target and firer.side != target.side else None

    def _work_out(self) -> Answer:
        pair = self._chosen()
        self._map.lines("shot", [Line([pair[0].at, pair[1].at], palette.INK, 2, "dashed")] if pair else [])
        self._map.select(*(unit.name for unit in pair or ()))
        if self._dragging and self._settled:
            return self._settled  # The grid waits for the unit to be let go.
        self._army_box.show()
        field, between = self._shown(), self._shots().between
        rows, columns = (
            pages.get(self._inputs.get(name, ""), next(iter(pages.values()), []))
            for name, pages in zip(("rows", "columns"), self._pages(), strict=True)
        )
        opposed = [(ours, theirs) for ours in rows for theirs in columns if ours.side != theirs.side]
        found = list(dict.fromkeys([between(a, b) for a, b in opposed] + [between(b, a) for a, b in opposed]))
        details = shot_grid.forces_html(forces(self.rules, field), name_of_points(self.rules))
        if found:
            chosen = self._inputs["firer"], self._inputs["target"]
            details += shot_grid.shots_html(rows, columns, field.sides, between, chosen)
        shot = between(*pair) if pair else None
        if shot and shot.reasons[1:]:
            details += "".join(map(warning, shot.reasons))
        self._keep_chart_on(shot)
        self._headline_shot = shot or _best_of(found)
        if self._headline_shot:
            sentence = self._headline(self._headline_shot)
        elif found:
            sentence = "No unit in the grid can harm an enemy from where it stands."
        else:
            sentence = "Put units of two sides on the map, to see who can shoot whom."
        self._settled = Answer(sentence, _as_frame(found), details)
        return self._settled

    def _headline(self, shot: Shot) -> str:
        return f"{'' if self._chosen() else 'The best shot: '}{shot_grid.in_a_sentence(shot)}."

    def _add_book_figure(self) -> None:
        """For the same two units, since the book's best shot may be another pair's."""
        shot, answer = self._headline_shot, self._settled
        if not (shot and answer and self._outcome is answer and self._wants_book_figure()):
            return
        scene = Scene(by_the_book(self.rules.game), self._shown(), self._scene().controls)
        pair = scene.field.unit(shot.firer), scene.field.unit(shot.target)
        try:
            book = self._headline(Shots(scene).between(*pair))
        except WorkbenchError as error:
            book = in_plain_words(error)
        self._outcome = replace(answer, sentence=beside_the_book(answer.sentence, book))

    def _show_outcome(self) -> None:
        super()._show_outcome()
        self._taps.grid_written()

    def _end_drag(self, point: Point) -> None:
        super()._end_drag(point)
        with self._reporting(self._gesture):
            self._update()

    def _chart_inputs(self, shot: Shot) -> dict[str, Any]:
        scene = self._scene()
        named = {"firer": shot.firer, "target": shot.target, "weapon": shot.weapon, "part": shot.part}
        controls = {name: scene.controls[name] for name in shots.controls_of_fire(scene)}
        return {MODE: FROM_MAP} | {name: value for name, value in named.items() if value} | controls

    def _keep_chart_on(self, shot: Shot | None) -> None:
        chart = self._chart
        if chart is None:
            return
        if shot is None or self._chart_viewer != self._viewer or chart.rules.game is not self.rules.game:
            self._close_chart()
            return
        wanted = self._chart_inputs(shot) | {"battlefield": self._shown()}
        if wanted != self._charted or chart.rules != self.rules:
            with failures_only_shown(), chart._one_update():
                chart.rules = self.rules
                chart.set(**wanted)
            self._charted = wanted

    def _close_chart(self) -> None:
        chart, self._chart, self._chart_place.children = self._chart, None, []
        if chart:
            chart.close()


def _in_pages(units: list[Unit], size: int) -> dict[str, list[Unit]]:
    starts = range(0, len(units), size)
    return {f"{at + 1} to {min(at + size, len(units))}": units[at : at + size] for at in starts}


def _best_of(found: list[Shot]) -> Shot | None:
    """A shot at a target that may be seen comes before any at one that cannot."""
    harmful = (shot for shot in found if shot.harm)
    return max(harmful, key=lambda shot: (shot.sight != 0, shot.worth), default=None)


def _as_frame(found: list[Shot]) -> pd.DataFrame:
    frame = pd.DataFrame(found, columns=list(Shot._fields))
    frame.insert(Shot._fields.index("harm") + 1, "kill_exact", frame.kill)
    frame["reason"] = [" ".join(reasons) for reasons in frame.pop("reasons")]
    chances = {name: f"{name}_chance" for name in ("sight", "kill", "harm")}
    return frame.astype(dict.fromkeys(chances, float)).rename(columns=chances)
