"""Shooting on the table: which weapons a model fires, when, and to what effect."""

from enum import StrEnum
from typing import Annotated

from workbench.board import UNHARMED, Effect
from workbench.board.roles.sight import Seen
from workbench.engine import BASE_GAME, Input, Play, Row, centimetres, rule
from workbench.games.epic_ogre.clearing import clear_by_fire
from workbench.games.epic_ogre.combat import cover_modifier
from workbench.games.epic_ogre.damage import Arc, StruckArc, ToDisable
from workbench.games.epic_ogre.lookouts import Hulk, cover_on_line
from workbench.games.epic_ogre.riders import fire_on_riders
from workbench.games.epic_ogre.terrain import Terrain
from workbench.games.epic_ogre.traits import CLEARED, Placed, RiderOrders, State, under_fire
from workbench.games.epic_ogre.units import GivenOrders, Orders, Type, Weapon, weapons_of
from workbench.games.epic_ogre.water import KindOfFire, can_reach
from workbench.games.epic_ogre.weapons import fire_weapon


class TurnPhase(StrEnum):
    MOVEMENT = "movement"
    FIRST_FIRE = "first fire"
    ADVANCE_FIRE = "advance fire"
    END = "end"


IN_SIGHT = Seen(True, "the line is clear")
InPhase = Annotated[TurnPhase | None, Input("Phase", help="The whole turn, if not given")]
_FIRES_IN = {Orders.FIRST_FIRE: TurnPhase.FIRST_FIRE, Orders.ADVANCE: TurnPhase.ADVANCE_FIRE}


def _fires(orders: Orders, phase: TurnPhase | None) -> bool:
    return orders in _FIRES_IN and phase in (None, _FIRES_IN[orders])


@rule(source="Orders", provenance=BASE_GAME, topic="combat", example={"unit": {"kind": "Leman Russ"}})
def ready_weapons(
    play: Play,
    unit: Annotated[Placed, Input("Unit")],
    unit_orders: GivenOrders = Orders.ADVANCE,
    phase: InPhase = None,
    unit_rider_orders: RiderOrders = Orders.ADVANCE,
) -> tuple[str, ...]:
    """Ogres and units on First Fire shoot first, and those on Advance later. A unit that charges does not
    shoot. Riders have orders of their own.
    """
    orders = Orders.FIRST_FIRE if unit.kind.type == Type.OGRE else unit_orders
    if unit.state is State.HULK:
        return ()
    own = weapons_of(play, unit.kind) if unit.state is State.ACTIVE and _fires(orders, phase) else []
    riders_fire = unit.rider_squads and _fires(unit_rider_orders, phase)
    carried = weapons_of(play, unit.riders) * unit.rider_squads if riders_fire else []
    return tuple(map(str, own + carried))


@rule(
    source="Shooting",
    provenance=BASE_GAME,
    topic="combat",
    example={"firer": {"kind": "Predator"}, "weapon": "Autocannon", "target": {"kind": "Rhino"}},
    notes=[
        "Every squad that rides on the target is at risk from each attack.",
        "We take each arc as a quarter of the circle.",
    ],
)
def open_fire(
    play: Play,
    firer: Annotated[Placed, Input("Firer")],
    weapon: Weapon,
    target: Annotated[Placed, Input("Target")],
    distance: Annotated[int, Input("Range in cm", 0, 2000, usual=(0, 150))] = 25,
    quarter: StruckArc = Arc.FRONT,
    clear_line: Annotated[Seen, Input("The line between them")] = IN_SIGHT,
    hulks_between: Annotated[tuple[Hulk, ...], Input("Hulks before the target")] = (),
    to_disable: ToDisable = False,
) -> Effect:
    """A model fires one weapon at another that it can see. Any hit removes a hulk."""
    play.require(clear_line, f"the target is out of sight: {clear_line.reason}.")
    kind, terrain, away = target.kind, target.terrain, centimetres(distance)
    fire: KindOfFire = "direct" if weapon.attack_dice else "artillery"
    play.require(can_reach(play, kind, terrain, fire, firer.kind, firer.terrain))
    if target.state is State.HULK:
        return CLEARED if play.run(clear_by_fire, weapon, kind, distance=away, terrain=terrain) else UNHARMED
    hulk_size = hulk_size_for(play, kind, terrain, hulks_between)
    shot = terrain, away, hulk_size, quarter, firer.kind, firer.terrain, to_disable
    if target.rider_squads:
        return under_fire(
            play, target, *play.run(fire_on_riders, weapon, kind, target.riders, target.rider_squads, *shot)
        )
    return under_fire(play, target, play.run(fire_weapon, weapon, kind, *shot, target.building_level))


def hulk_size_for(play: Play, target: Row, terrain: Terrain, hulks: tuple[Hulk, ...]) -> int:
    """The Size of a hulk that would give the target, were it alone, the cover that it has."""
    if not hulks:
        return 0
    cover = play.run(cover_on_line, target, terrain, hulks)
    sizes = (0, *(hulk.size for hulk in hulks), *range(9, 1, -1))
    return next((size for size in sizes if play.odds(cover_modifier, target, terrain, size)[cover]), 0)
