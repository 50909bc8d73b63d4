"""The inputs of each way that a game has to set up an attack."""

from collections.abc import Mapping
from typing import Any

from workbench.engine.errors import InputError
from workbench.engine.names import unknown
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.inputs import fields_of_record
from workbench.engine.writing.kinds import Choice

MODE = "mode"


class Modes:
    def __init__(self, records: Mapping[str, type]) -> None:
        self.opening = next(iter(records))
        self._picker = Parameter(MODE, Choice(tuple(records)), "Set-up", default=self.opening)
        self.parameters = {
            mode: {MODE: self._picker, **fields_of_record(record)} for mode, record in records.items()
        }

    def meant_by(self, inputs: Mapping[str, Any], current: str) -> str:
        """The mode that these inputs name, or else one that has them all: the current one if it will do."""
        every = dict.fromkeys(name for known in self.parameters.values() for name in known)
        for name in inputs:
            if name not in every:
                raise unknown("input of CrtChart:", name, every)
        modes = (
            [self._picker.kind.read(inputs[MODE], MODE)] if MODE in inputs else [current, *self.parameters]
        )
        for mode in modes:
            if inputs.keys() <= self.parameters[mode].keys():
                return str(mode)
        takes = "; ".join(
            f"{mode!r} takes {', '.join(name for name in self.parameters[mode] if name != MODE)}"
            for mode in dict.fromkeys(modes)
        )
        raise InputError(f"These inputs do not belong to one mode: {', '.join(inputs)}. Mode {takes}.")
