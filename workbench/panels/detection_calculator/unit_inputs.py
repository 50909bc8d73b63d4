"""Inputs such as `target_moved`, whose values are kept on the map's units so that every panel shares them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any, NamedTuple

from workbench.adapters.detection import DetectionAdapter
from workbench.battlefield import Battlefield, Unit
from workbench.engine.compound_kinds import Parameter
from workbench.engine.inputs import fields_of_record
from workbench.engine.kinds import plain
from workbench.engine.names import unknown

ROLES = ("observer", "target")
_FIELDS_OF_A_UNIT = ("facing", "level")


class UnitInput(NamedTuple):
    parameter: Parameter
    value: Any


def is_unit_input(name: str) -> bool:
    return name.startswith(tuple(f"{role}_" for role in ROLES))


class UnitInputs:
    def __init__(self, adapter: DetectionAdapter[Any]) -> None:
        self._adapter = adapter
        self._options = fields_of_record(adapter.unit_options)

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
                as_trait = {"traits": tuple((dict(unit.traits) | {name: value}).items())}
                field = field.change_unit(
                    unit.name, **{name: value} if name in _FIELDS_OF_A_UNIT else as_trait
                )
        return field
