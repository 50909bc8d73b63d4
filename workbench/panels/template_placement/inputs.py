"""The panel's inputs: the controls of a game's blast rules, who fires at whom, and the panel's own."""

from collections.abc import Hashable, Iterator, Mapping
from contextvars import Context
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from workbench.analysis.placement.best import PIVOT_STEP
from workbench.battlefield import Battlefield, Coverage, MapFile, Unit
from workbench.board.effects import Severity
from workbench.board.missions import Aim, blast_role, possible_firers
from workbench.board.pieces import Pieces
from workbench.board.roles.blast import EVERYONE
from workbench.board.scene import Scene
from workbench.engine import Ruleset
from workbench.engine.writing.compound_kinds import Many, Parameter
from workbench.engine.writing.kinds import Amount, Choice

NOBODY, BY_THE_RULES = "nobody", "by_the_rules"
GOALS = {"most_harmed": Severity.HARMED, "most_lost": Severity.LOST}

_POSITION = Many(Amount(float), 2, 2)
# A slider rounds to its step, so that must be as fine as the search for the best facing.
_DEGREES = Amount(float, -360, 360, (0, 360), PIVOT_STEP, "°")
_MORE_INPUTS = (
    Parameter(
        "coverage",
        Choice((BY_THE_RULES, *Coverage)),
        "A base is covered",
        "How much of a base must lie under the template.",
        BY_THE_RULES,
        "More",
    ),
    Parameter("goal", Choice(tuple(GOALS)), "Best means", "Counting enemy units.", "most_harmed", "More"),
    Parameter(
        "friend_cost",
        Amount(float, 0, 1000, (0, 10), 0.5),
        "Enemies a friend is worth",
        "What the best placement gives up to spare one friend.",
        1.0,
        "More",
    ),
)


class SetUp(NamedTuple):
    """A worked situation."""

    field: Battlefield
    aim: Aim


def enemies_of(field: Battlefield, side: str) -> list[Unit]:
    return [unit for unit in field.units if unit.side != side and unit.symbol != "marker"]


def _amid_the_enemy(field: Battlefield, side: str) -> Aim:
    if not (enemies := enemies_of(field, side)):
        return Aim(field.snap((field.grid.size[0] / 2, field.grid.size[1] / 2)))
    spots = np.array([unit.at for unit in enemies])
    middle = enemies[int(np.hypot(*(spots - spots.mean(axis=0)).T).argmin())]
    return Aim(middle.at, target=middle.name)


def _set_up(saved: MapFile) -> SetUp:
    field, target = saved.battlefield, saved.inputs.get("target", "")
    if place := target or saved.inputs.get("aim"):
        return SetUp(field, Aim(field.point(place), saved.inputs.get("facing", 0.0), target))
    return SetUp(field, _amid_the_enemy(field, field.sides[0] if field.sides else ""))


class Inputs:
    """What the panel offers under one ruleset."""

    def __init__(self, rules: Ruleset) -> None:
        pieces = Pieces(rules)
        scene = Scene(rules, pieces.battlefield())
        self._rules, self.role = rules, blast_role(scene)
        files = self.role.set_ups or {scene.field.name: scene.board.map}
        self.set_ups = {name: _set_up(pieces.map_file(file)) for name, file in files.items()}
        # Listing choices is no part of any answer, so it must not flag their stand-ins.
        self._controls = Context().run(
            lambda: list(map(self._narrowed, scene.controls_of(self.role).values()))
        )
        self._firers: tuple[Battlefield, str, tuple[str, ...]] | None = None

    def _narrowed(self, control: Parameter) -> Parameter:
        control = replace(control, default=self.role.opens_with.get(control.name, control.default))
        if (is_offered := self.role.offers.get(control.name)) is None:
            return control
        rows = tuple(str(row) for row in control.kind.samples(self._rules) if is_offered(row))
        return replace(control, kind=Choice(rows), default=str(control.default))

    def scene(self, field: Battlefield, inputs: Mapping[str, Hashable]) -> Scene:
        names = [control.name for control in self._controls] + [self.role.firer]
        return Scene(self._rules, field, {name: inputs[name] for name in names if name})

    def parameters(self, field: Battlefield, side: object, viewer: str) -> Iterator[Parameter]:
        sides = field.sides or ("Blue",)
        usual = viewer if viewer in sides else sides[0]
        side = str(side) if side in sides else usual
        worked = (
            set_up.aim for set_up in self.set_ups.values() if set_up.field == field and side == sides[0]
        )
        aim = next(worked, None) or _amid_the_enemy(field, side)
        yield from self._controls[:1]
        if self.role.firer:
            firers = ((EVERYONE,) if self.role.combines else ()) + self._able(field, side) or (NOBODY,)
            yield Parameter(self.role.firer, Choice(firers), "Fired by", default=firers[0])
        yield from self._controls[1:]
        targets = tuple(unit.name for unit in enemies_of(field, side)) or (NOBODY,)
        yield Parameter("target", Choice(targets), "Target", default=aim.target or targets[0])
        yield Parameter("aim", _POSITION, "Aim point", default=aim.at)
        yield Parameter("facing", _DEGREES, "Facing", "Clockwise from the top of the map.", aim.facing)
        yield Parameter("side", Choice(sides), "Side firing", default=usual, group="More")
        yield from _MORE_INPUTS

    def _able(self, field: Battlefield, side: str) -> tuple[str, ...]:
        if self._firers is None or self._firers[0] is not field or self._firers[1] != side:
            units = Context().run(possible_firers, Scene(self._rules, field), side)
            self._firers = field, side, tuple(unit.name for unit in units)
        return self._firers[2]
