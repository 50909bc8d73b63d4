"""Inputs such as `target_moved`, whose values are kept on the map's units so that every panel shares them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from workbench.adapters.detection import DetectionAdapter
from workbench.battlefield import Battlefield, Unit
from workbench.engine.names import unknown
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.kinds import plain

ROLES = ("observer", "target")


class UnitInput(NamedTuple):
    parameter: Parameter
    value: Any


def is_unit_input(name: str) -> bool:
    return name.startswith(tuple(f"{role}_" for role in ROLES))


class UnitInputs:
    def __init__(self, adapter: DetectionAdapter[Any]) -> None:
        self._adapter = adapter
        self._options = adapter.unit_parameters

    def of(self, role: str, unit: Unit) -> Iterator[UnitInput]:
        traits = self._adapter.traits(unit)
        for name, option in self._options.items():
            if name in traits:
                group = f"{option.group} about the {role}" if option.group else role.capitalize()
                yield UnitInput(replace(option, name=f"{role}_{name}", group=group), traits[name])

    def applied(self, field: Battlefield, names: Mapping[str, str], inputs: Mapping[str, Any]) -> Battlefield:
        """The battlefield with these inputs set on the units that `names` gives for each role."""
        known = {f"{role}_{name}": (role, name) for role in names for name in self._options}
        for key in inputs.keys() - known.keys():
            raise unknown("input of Detection calculator:", key, known)
        # In the order declared, since one trait may bring others into play.
        for key in filter(inputs.__contains__, known):
            role, name = known[key]
            unit = field.unit(names[role])
            traits = self._adapter.traits(unit)
            if name not in traits:
                raise unknown(f"input for {unit.name}:", key, (f"{role}_{each}" for each in traits))
            value = plain(self._options[name].kind.read(inputs[key], key, self._adapter.rules))
            if value != traits[name]:
                field = self._adapter.with_trait(field, unit, name, value)
        return field
