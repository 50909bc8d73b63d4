"""How many of one kind of unit make a scenario even."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count

from workbench.analysis.playtest.results import GAMES, SEED, Games, Shown, under
from workbench.analysis.playtest.scenario import Scenario
from workbench.analysis.playtest.series import Series
from workbench.battlefield import Point, Unit
from workbench.engine.errors import InputError

MOST_ADDED = 32


@dataclass(frozen=True, repr=False)
class Balance(Shown):
    """The games that were `tried` with each number of units like `unit`, of which there were `now`."""

    unit: Unit
    now: int
    tried: dict[int, Games]
    is_finished: bool = False

    def lead(self, number: int) -> float:
        """The share of games that the unit's side won, less the other's."""
        games = self.tried[number]
        return sum(
            float(games.wins[side]) * (1 if side == self.unit.side else -1) for side in games.scenario.sides
        )

    @property
    def best(self) -> int:
        return min(self.tried, key=lambda number: (abs(self.lead(number)), abs(number - self.now)))

    @property
    def scenario(self) -> Scenario:
        """With the best number."""
        return self.tried[self.best].scenario


def _like(scenario: Scenario, unit: Unit) -> list[Unit]:
    """The unit itself comes first, so that it is the last to be taken away."""
    alike = [
        other for other in scenario.units(unit.side) if (other.kind, other.symbol) == (unit.kind, unit.symbol)
    ]
    return [unit, *(other for other in alike if other is not unit)]


def with_number(scenario: Scenario, name: str, number: int) -> Scenario:
    """Copies have the unit's traits and orders, and stand on the nearest free ground like its own."""
    field = scenario.battlefield
    alike = _like(scenario, unit := field.unit(name))
    taken = {other.name for other in field.units}
    names = (copy for serial in count(2) if (copy := f"{unit.name} ({serial})") not in taken)
    places = zip(range(number - len(alike)), names, _free_places(scenario, unit), strict=False)
    added = [replace(unit, name=copy, at=at) for _, copy, at in places]
    if len(alike) + len(added) < number:
        raise InputError(f"There is no room on the map for {number} like {unit.name}.")
    gone = {other.name for other in alike[number:]}
    units = (*(other for other in field.units if other.name not in gone), *added)
    orders = {who: words for who, words in scenario.orders.items() if who not in gone}
    orders |= {copy.name: scenario.orders_of(unit) for copy in added}
    return scenario.changed(battlefield=replace(field, units=units), orders=orders)


def _free_places(scenario: Scenario, unit: Unit) -> Iterator[Point]:
    field = scenario.battlefield
    occupied = {field.cell(other) for other in field.units}
    for index in field.grid.distances(unit.at, field.grid.centres).argsort(kind="stable"):
        cell = field.grid.cells[index]
        if cell not in occupied and field.terrain(cell).kind in (field.open_ground, field.terrain(unit).kind):
            yield field.grid.centre(cell)


def search(scenario: Scenario, name: str, games: int, seed: int) -> Iterator[Balance]:
    """Double the change until the lead changes sides, and then bisect. It yields after each turn."""
    unit = scenario.battlefield.unit(name)
    found = Balance(unit, now := len(_like(scenario, unit)), {})
    # The unit itself stays, since orders and victory conditions may name it.
    low, high, step, number = 0, now + MOST_ADDED + 1, 1, now
    while low < number < high:
        series = Series(with_number(scenario, name, number), seed, paired=False)
        for _ in range(games):
            for _ in series.playing_one():
                yield found
            found.tried[number] = series.games
            yield found
        if (lead := found.lead(number)) == 0:
            break
        low, high = (low, number) if lead > 0 else (number, high)
        if low in found.tried and high in found.tried:
            number = (low + high) // 2
        else:
            number = max(number - step, low + 1) if lead > 0 else min(number + step, high - 1)
        step *= 2
    yield replace(found, is_finished=True)


def balance(scenario: Scenario, unit: str, games: int = 200, seed: int = 0) -> Balance:
    """Find how many units like this one, on its side, bring the sides nearest to even."""
    *_, found = search(under(scenario, None), unit, GAMES.read(games, "games"), SEED.read(seed, "seed"))
    return found
