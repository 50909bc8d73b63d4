"""The units that wait beside a map, and their way on to it and back."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable
from dataclasses import replace
from itertools import count

from workbench.battlefield.model import Battlefield, Place
from workbench.battlefield.pieces import Unit
from workbench.battlefield.types import MOST_UNITS, Point
from workbench.engine.errors import InputError
from workbench.engine.names import folded, match

# Where every waiting unit is, so that two trays with the same units are equal.
NOWHERE: Point = (0.0, 0.0)


def stem(name: str) -> str:
    """A name without the number that tells it from its like."""
    return re.sub(r" \d+$", "", name)


def stacks(field: Battlefield) -> list[list[Unit]]:
    """Units that differ only in their numbers, side by side."""
    alike: dict[Hashable, list[Unit]] = {}
    for unit in sorted(field.tray, key=lambda unit: field.sides.index(unit.side)):
        alike.setdefault((stem(unit.name), unit.side, unit.kind, unit.hidden, unit.traits), []).append(unit)
    return list(alike.values())


def with_waiting(field: Battlefield, units: Iterable[Unit]) -> Battlefield:
    """Add to the tray. Units that share a name are numbered, and a side takes the map's spelling."""
    units = list(units)
    if (total := len(field.units) + len(field.tray) + len(units)) > MOST_UNITS:
        raise InputError(f"That makes {total:,} units: the limit is {MOST_UNITS:,}.")
    taken = {unit.name for unit in (*field.units, *field.tray)}
    sides = {folded(side): side for side in field.sides}
    alike = Counter(unit.name for unit in units)
    shared = [name for name in alike if alike[name] > 1 or not taken.isdisjoint([name, f"{name} 1"])]
    numbers = {name: count(2 if name in taken else 1) for name in shared}
    taken |= alike.keys() - shared
    added = []
    for unit in units:
        name = unit.name
        if name in numbers:
            name = next(free for number in numbers[name] if (free := f"{unit.name} {number}") not in taken)
        taken.add(name)
        added.append(
            replace(unit, name=name, side=sides.setdefault(folded(unit.side), unit.side), at=NOWHERE)
        )
    return replace(field, tray=(*field.tray, *added))


def waiting(field: Battlefield, name: str) -> Unit:
    if not (units := {unit.name: unit for unit in field.tray}):
        raise InputError("The tray is empty. Add an army list first.")
    return units.get(name) or units[match("unit in the tray:", name, units)]


def placed(field: Battlefield, unit: Unit, at: Place) -> Battlefield:
    if not field.grid.contains(point := field.point(at)):
        raise InputError(f"{point} is off the map.")
    tray = tuple(other for other in field.tray if other.name != unit.name)
    return replace(field, tray=tray, units=(*field.units, replace(unit, at=field.snap(point))))


def taken_back(field: Battlefield, unit: Unit) -> Battlefield:
    return replace(field.remove_unit(unit.name), tray=(*field.tray, replace(unit, at=NOWHERE)))
