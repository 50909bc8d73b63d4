"""Inputs such as `target_moved`, whose values are kept on the map's units so that every panel shares them."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from workbench.battlefield import Battlefield, Unit
from workbench.board.pieces import UnitTrait
from workbench.board.scene import Scene
from workbench.board.sweeps import ENDS
from workbench.board.unit_options import declared_options, options_of, with_option
from workbench.engine.names import unknown
from workbench.engine.writing.kinds import plain


def is_unit_input(name: str) -> bool:
    return name.startswith(tuple(f"{end}_" for end in ENDS))


def inputs_of(scene: Scene, end: str, unit: Unit) -> Iterator[UnitTrait]:
    for name, (option, value) in options_of(scene, unit).items():
        group = f"More about the {end}" if option.group else end.capitalize()
        yield UnitTrait(replace(option, name=f"{end}_{name}", group=group), value)


def applied(
    scene: Scene, field: Battlefield, names: Mapping[str, str], inputs: Mapping[str, object]
) -> Battlefield:
    """The battlefield with these inputs set on the units that `names` gives for each end."""
    known = {f"{end}_{name}": (end, name) for end in names for name in declared_options(scene)}
    for key, given in inputs.items():
        if key not in known:
            raise unknown("input of Detection calculator:", key, known)
        end, name = known[key]
        options = options_of(scene, field.unit(names[end]))
        if name not in options:
            raise unknown(f"input for {names[end]}:", key, (f"{end}_{option}" for option in options))
        value = plain(options[name].parameter.kind.read(given, key, scene.rules))
        if value != options[name].value:
            field = with_option(scene, field, names[end], name, value)
    return field
