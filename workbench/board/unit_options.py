"""What a player may set on a unit that looks or is looked for: its traits, facing, level and hiding."""

from dataclasses import replace

from workbench.battlefield import Battlefield, Unit
from workbench.board.effects import TraitValue
from workbench.board.fingerprints import named_facts
from workbench.board.looks import sight_of
from workbench.board.pieces import UnitTrait
from workbench.board.scene import Scene
from workbench.board.traits import DeclaredTrait, declared_traits
from workbench.engine.errors import InputError
from workbench.engine.names import unknown
from workbench.engine.writing.kinds import Choice, Kind, plain

_HIGHEST_LEVEL = 9


def declared_options(scene: Scene) -> dict[str, DeclaredTrait]:
    role, traits = sight_of(scene.pieces), declared_traits(scene.board.traits)
    names = _traits_read(scene) if role.unit_inputs is None else role.unit_inputs
    for name in set(names) - traits.keys():
        raise unknown("trait in Sight(unit_inputs=...):", name, traits)
    return declared_traits(role.placing) | {name: traits[name] for name in names}


def _traits_read(scene: Scene) -> tuple[str, ...]:
    read: set[str] = set()
    for duty in sight_of(scene.pieces).duties():
        named = named_facts(scene.rules[duty.rule].inputs, duty.facts, scene.board)
        read.update(*(named.get(unit, ()) for unit in ("observer", "target", "unit")))
    return tuple(name for name in declared_traits(scene.board.traits) if name in read)


def options_of(scene: Scene, unit: Unit) -> dict[str, UnitTrait]:
    """Those that apply to this unit."""
    kind, facts, found = scene.pieces.kind_of(unit), scene.unit(unit), {}
    placing: dict[str, TraitValue] = {"facing": facts.facing, "hidden": facts.hidden}
    for name, option in declared_options(scene).items():
        if option.applies_to(kind):
            if name == "level":
                value = _level_named(option.parameter.kind, facts.level)
            else:
                value = placing[name] if name in placing else facts.trait(name)
            found[name] = UnitTrait(option.parameter, value)
    return found


def with_option(scene: Scene, field: Battlefield, name: str, option: str, value: TraitValue) -> Battlefield:
    """The battlefield with one option set on the unit of this name."""
    unit = field.unit(name)
    if option == "level":
        field = field.change_unit(name, level=_level_for(scene, unit, value))
    elif option in ("facing", "hidden"):
        field = field.change_unit(name, **{option: value})
    else:
        field = field.change_unit(name, traits=tuple((dict(unit.traits) | {option: value}).items()))
    scene.check_unit(field.unit(name))
    return field


def _level_named(kind: Kind, level: float) -> TraitValue:
    """Where a game names its levels, the first is the ground and the last is anything above it."""
    if isinstance(kind, Choice):
        name: TraitValue = plain(kind.options[-1 if level else 0])
        return name
    return int(level) if level == int(level) else level


def _level_for(scene: Scene, unit: Unit, wanted: TraitValue) -> float:
    kind = declared_options(scene)["level"].parameter.kind
    tried = (*range(_HIGHEST_LEVEL + 1), *([] if isinstance(wanted, str) else [wanted]))
    held = (scene.unit(replace(unit, level=level)).level for level in tried)
    levels = {_level_named(kind, level): level for level in held}
    if wanted not in levels:
        allowed = " or ".join(map(str, levels))
        raise InputError(f"{unit.name} cannot be on level {wanted}: where it stands, only on {allowed}.")
    return levels[wanted]
