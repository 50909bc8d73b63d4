"""The inputs of each way that a game has to set up an attack."""

from workbench.battlefield import Battlefield
from workbench.board.chart import Inputs
from workbench.board.charting.finding import chart_of
from workbench.board.charting.map_shot import can_shoot_on, map_mode
from workbench.board.finding import has_role
from workbench.board.pieces import Pieces
from workbench.engine import Ruleset
from workbench.engine.errors import InputError
from workbench.engine.names import unknown
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import Choice

MODE, FROM_MAP = "mode", "from_the_map"


class Modes:
    """The chart's own, and the shot from a map that has two sides on it: by default, the game's."""

    def __init__(self, rules: Ruleset, field: Battlefield | None) -> None:
        self.chart = chart_of(rules)
        self.all = {name: self.chart.mode(name) for name in self.chart.modes}
        self.field = field
        if has_role(rules.game, "fire"):
            pieces = Pieces(rules)
            self.field = field or pieces.map_file(self.chart.map or pieces.board.map).battlefield
            if can_shoot_on(self.field):
                self.all[FROM_MAP] = map_mode(rules, self.field, self.chart)
        if not self.all:
            raise InputError(f"To chart a shot in {rules.game.title}, put units of two sides on its map.")
        self.opening = next(iter(self.all))
        self._picker = Parameter(MODE, Choice(tuple(self.all)), "Set-up", default=self.opening)

    def parameters(self, mode: str, inputs: Inputs) -> dict[str, Parameter]:
        return {MODE: self._picker, **self.all[mode].parameters(inputs)}

    def meant_by(self, inputs: Inputs, current: str, before: Inputs) -> str:
        """The mode that these inputs name, or else one that has them all: the current one if it will do."""
        modes = [self._picker.kind.read(inputs[MODE], MODE)] if MODE in inputs else [current, *self.all]
        for mode in modes:
            if inputs.keys() <= self.parameters(mode, {**before, **inputs}).keys():
                return str(mode)
        known = {mode: self.parameters(mode, {**before, **inputs}) for mode in self.all}
        every = dict.fromkeys(name for parameters in known.values() for name in parameters)
        for name in inputs:
            if name not in every:
                raise unknown("input of CrtChart:", name, every)
        takes = "; ".join(
            f"{mode!r} takes {', '.join(name for name in known[mode] if name != MODE)}"
            for mode in dict.fromkeys(modes)
        )
        raise InputError(f"These inputs do not belong to one mode: {', '.join(inputs)}. Mode {takes}.")
