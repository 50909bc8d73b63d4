"""What a Vulcan carries, and what happens to it under fire."""

import math
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row, Verdict, allowed, named_row, refused, rule, setting, table
from workbench.engine.wording import counted, percent
from workbench.games.ogre.combat import Result, State, Strength
from workbench.games.ogre.spillover import spillover
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import CounterSquads, UnitOrOgre, UnitType, is_infantry

CARGO_SPACES = table(
    "cargo_spaces",
    "What fills each cargo space: so many missiles, squads or pallets, or vehicles of a size.",
    source="14.01.1",
    notes=(
        "A pallet holds one Light Artillery Drone (LAD). A Heavy Drone carries one on its prow (14.01.3).",
        "The hold takes an equivalent load. Its size for vehicles is our guess, in proportion to the deck.",
    ),
)
MIXED_CARGO = setting(
    "mixed_cargo",
    True,
    "Whether kinds of cargo may share a space, each item taking its fraction.",
    source="14.01.1",
)
CARGO_HIT = setting(
    "cargo_hit",
    ["damaging_attack", "any_attack"],
    "Which attacks on a Vulcan count as hitting it, and so reach the cargo on its deck.",
    source="14.01.1",
)

Space = Annotated[Row, Input("Cargo space", table=CARGO_SPACES)]
DECK = named_row("deck")


@rule(
    source="14.01.1",
    example={"space": "deck", "missiles": 6, "vehicles": ["Missile Tank"]},
    notes=[
        "Kinds of cargo {mixed_cargo: may share a space, each item taking its fraction | may not share a "
        "space}."
    ],
)
def cargo_capacity(
    play: Play,
    space: Space,
    missiles: Annotated[int, Input("Ogre missiles", 0, usual=(0, 24))] = 0,
    squads: Annotated[int, Input("Infantry squads", 0, usual=(0, 12))] = 0,
    pallets: Annotated[int, Input("LADs on pallets", 0, usual=(0, 12))] = 0,
    vehicles: Annotated[tuple[UnitOrOgre, ...], Input("Vehicles", 0, 20)] = (),
) -> Verdict:
    """A Vulcan's hold takes {cargo_spaces[hold][missiles]: missile}, {cargo_spaces[hold][squads]: squad} or
    {cargo_spaces[hold][pallets]: pallet}. Its deck takes {cargo_spaces[deck][missiles]: missile},
    {cargo_spaces[deck][squads]: squad}, {cargo_spaces[deck][pallets]: pallet} or vehicles that total size
    {cargo_spaces[deck][size]}. A Heavy Drone carries {cargo_spaces[Heavy Drone][pallets]: pallet}.
    """
    play.require(not any(map(is_infantry, vehicles)), "Count infantry as squads, not as vehicles.")
    amounts = {
        "missiles": missiles,
        "squads": squads,
        "pallets": pallets,
        "size": sum(vehicle.size for vehicle in vehicles),
    }
    load = {kind: amount for kind, amount in amounts.items() if amount}
    if barred := [kind for kind in load if not space[kind]]:
        return refused(f"The {space} takes no {barred[0].replace('size', 'vehicles')}.")
    mixes = play.setting(MIXED_CARGO)
    if len(load) > 1 and not mixes:
        return refused(f"The {space} takes one kind of cargo at a time.")
    used = play.add(
        "Share of the space", {kind: Fraction(amount, space[kind]) for kind, amount in load.items()}
    )
    if used > 1:
        return refused(
            f"The load is {percent(used - 1) if used < 2 else 'at least 100%'} more than the {space} takes."
        )
    room = {kind: math.floor((1 - used) * space[kind]) for kind in (amounts if mixes or not load else load)}
    more = [
        f"size {n} of vehicles" if kind == "size" else counted(n, kind[:-1]) for kind, n in room.items() if n
    ]
    return allowed(
        f"It fits the {space}, with {'room for ' + ' or '.join(more) if more else 'no room left'}."
    )


class CargoFate(NamedTuple):
    """`state` is that of the unit carried, if there is one."""

    stores_lost: bool
    state: State | None

    def __str__(self) -> str:
        return f"stores {'lost' if self.stores_lost else 'safe'}" + (
            f", unit {self.state}" if self.state else ""
        )


@rule(source="14.01.1", example={"strength": 4, "result": "X", "unit": "Light Tank"})
def cargo_exposure(
    play: Play,
    strength: Annotated[Strength, Input("Attack on the Vulcan")],
    result: Annotated[Result, Input("Its result")] = Result.X,
    space: Space = DECK,
    unit: Annotated[UnitType | None, Input("Unit carried")] = None,
    squads: CounterSquads = 1,
    terrain: Terrain = CLEAR,
) -> CargoFate:
    """{cargo_hit: An attack that damages a Vulcan | Any attack on a Vulcan} destroys the stores on its deck,
    and spills over on units there. The hold is {cargo_spaces[hold][exposed]: exposed too | safe}.
    """
    hit = space.exposed and (result is Result.X or play.setting(CARGO_HIT) == "any_attack")
    if unit is None:
        return CargoFate(hit, None)
    return CargoFate(
        hit, play.run(spillover, strength, unit, terrain, squads).state if hit else State.UNHARMED
    )
