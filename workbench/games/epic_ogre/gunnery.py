"""Shooting on the table: which weapons a model fires, when, and to what effect."""

from dataclasses import replace
from enum import StrEnum
from typing import Annotated

from workbench.board import UNHARMED, Effect, Severity
from workbench.board.roles.sight import Seen
from workbench.engine import BASE_GAME, Input, Play, Row, centimetres, rule
from workbench.games.epic_ogre.clearing import clear_by_fire
from workbench.games.epic_ogre.combat import cover_modifier
from workbench.games.epic_ogre.damage import Arc, Fate, StruckArc, ToDisable
from workbench.games.epic_ogre.lookouts import Hulk, cover_on_line
from workbench.games.epic_ogre.riders import RiderFate, shoot_ridden_vehicle
from workbench.games.epic_ogre.terrain import Terrain
from workbench.games.epic_ogre.traits import CLEARED, Placed, State, suffered
from workbench.games.epic_ogre.units import GivenOrders, Orders, Type, Weapon, weapons_of
from workbench.games.epic_ogre.water import KindOfFire, can_reach
from workbench.games.epic_ogre.weapons import fire_weapon


class TurnPhase(StrEnum):
    MOVEMENT = "movement"
    FIRST_FIRE = "first fire"
    ADVANCE_FIRE = "advance fire"
    END = "end"


IN_SIGHT = Seen(True, "the line is clear")


@rule(source="Orders", provenance=BASE_GAME, topic="combat", example={"unit": {"kind": "Leman Russ"}})
def ready_weapons(
    play: Play,
    unit: Annotated[Placed, Input("Unit")],
    unit_orders: GivenOrders = Orders.ADVANCE,
    phase: Annotated[TurnPhase | None, Input("Phase", help="The whole turn, if not given")] = None,
) -> tuple[str, ...]:
    """The weapons that a model fires in a phase, and then those of its riders.

    Ogres and units on First Fire shoot first, and those on Advance later. A unit that charges does not shoot.
    """
    orders = Orders.FIRST_FIRE if unit.kind.type == Type.OGRE else unit_orders
    fires_in = {Orders.FIRST_FIRE: TurnPhase.FIRST_FIRE, Orders.ADVANCE: TurnPhase.ADVANCE_FIRE}
    if unit.state is State.HULK or orders not in fires_in or phase not in (None, fires_in[orders]):
        return ()
    own = weapons_of(play, unit.kind) if unit.state is State.ACTIVE else []
    carried = weapons_of(play, unit.riders) * unit.rider_squads if unit.rider_squads else []
    return tuple(map(str, own + carried))


@rule(
    source="Shooting; Hulks as Cover; Riding on Vehicles; Clearing Roads by Fire",
    provenance=BASE_GAME,
    topic="combat",
    example={"firer": {"kind": "Predator"}, "weapon": "Autocannon", "target": {"kind": "Rhino"}},
    notes=[
        "Of several squads that ride on the target, one is at risk from each attack.",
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
    shot = (
        terrain,
        away,
        hulk_size_for(play, kind, terrain, hulks_between),
        quarter,
        firer.kind,
        firer.terrain,
    )
    if not target.rider_squads:
        fate, riders_hit = play.run(fire_weapon, weapon, kind, *shot, to_disable), False
    else:
        ride = play.run(shoot_ridden_vehicle, weapon, kind, target.riders, *shot, to_disable)
        fate, riders_hit = ride.vehicle, ride.riders is RiderFate.DESTROYED
    if fate is Fate.DISABLED and target.state is State.DISABLED:
        fate = Fate.UNHARMED
    effect = suffered(play, fate, kind, on_water=terrain is Terrain.WATER)
    if not riders_hit or fate is Fate.DESTROYED:
        return effect
    name = f"{effect}, and riders lost" if effect.severity else "riders lost"
    return replace(effect, severity=Severity.HARMED, name=name).adding(rider_squads=-1)


def hulk_size_for(play: Play, target: Row, terrain: Terrain, hulks: tuple[Hulk, ...]) -> int:
    """The Size of a hulk that would give the target, were it alone, the cover that it has."""
    if not hulks:
        return 0
    cover = play.run(cover_on_line, target, terrain, hulks)
    sizes = (0, *(hulk.size for hulk in hulks), *range(9, 1, -1))
    return next((size for size in sizes if play.odds(cover_modifier, target, terrain, size)[cover]), 0)
