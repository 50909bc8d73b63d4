"""Opening a blocked road on the table."""

from typing import Annotated

from workbench.board import Clearance, Crossing, Remains
from workbench.engine import (
    Input,
    Play,
    rule,
)
from workbench.games.epic_ogre import clearing
from workbench.games.epic_ogre.clearing import Wreck, clear_by_fire, remove_rubble, ways_to_clear_road
from workbench.games.epic_ogre.hulks import overrun_hulk
from workbench.games.epic_ogre.obstacles import (
    BLOCK_EXAMPLE,
    MINEFIELD,
    ROUTE_EXAMPLE,
    RUBBLE,
    Model,
    Route,
    Site,
    go_along,
)
from workbench.games.epic_ogre.roads import road_blocked
from workbench.games.epic_ogre.terrain import has_line
from workbench.games.epic_ogre.traits import State
from workbench.games.epic_ogre.units import UNIT_STATS, WEAPON_STATS

BY_HAND, DIG_OUT, LIFT_MINES = "clear it by hand", "dig out the rubble", "clear mines"
_CLEARING = "Clearing Roads by Fire; Clearing Roads by Shoving; Infantry and Engineers Clearing Roads"
Friends = Annotated[tuple[Model, ...], Input("Its side's units", 0, 1000, usual=(1, 4))]
Order = Annotated[str, Input("Way", help="Such as: dig out the rubble")]
_HELPED = {**ROUTE_EXAMPLE, "friends": [{"kind": "Combat Engineer"}]}
_MOST_WAYS = 5


def _is_blocked(play: Play, site: Site) -> bool:
    highway = has_line(site.roadway, "highway")
    return not site.starts and play.run(road_blocked, site.sizes, site.mines.count(RUBBLE), highway)


def _state_of(wreck: Model, unit: Model) -> Wreck:
    if wreck.state is State.DISABLED:
        return Wreck.DISABLED_FRIEND if wreck.side == unit.side else Wreck.DISABLED_ENEMY
    return Wreck.HULK


def _ways(
    play: Play, unit: Model, friends: Friends, site: Site, wreck: Model
) -> dict[str, clearing.Clearance]:
    """The ways that might shift a wreck, surest first, by the order that each is given."""
    helpers = tuple(friend.kind for friend in friends if friend.state is State.ACTIVE)
    ways = play.run(ways_to_clear_road, wreck.kind, helpers, _state_of(wreck, unit), site.on_bridge)
    orders = {"move it by hand": BY_HAND, "shove": "have {who} shove it"}
    return {
        orders.get(way.way, "have {who} {way}").format(**way._asdict()): way for way in ways if way.chance
    }


def _shifts(play: Play, way: clearing.Clearance | None, wreck: Model, unit: Model) -> bool:
    if way is None or way.chance == 1:
        return way is not None
    if way.way == "overrun":
        return play.run(overrun_hulk, play.table(UNIT_STATS).row(way.who).caf)
    weapon = play.table(WEAPON_STATS).row(way.way.removeprefix("fire "))
    return play.run(clear_by_fire, weapon, wreck.kind, _state_of(wreck, unit))


def _engineers(friends: Friends) -> int:
    return sum(bool(friend.kind.engineer) for friend in friends if friend.state is State.ACTIVE)


@rule(
    source=_CLEARING,
    topic="roads",
    example={**_HELPED, "way": DIG_OUT},
    notes=["Any of the side's units may try, whatever its range. It gets one try at each wreck."],
)
def clear_and_pass(play: Play, unit: Model, sites: Route, friends: Friends, way: Order) -> Crossing:
    """Its side works on each block in one way, and the unit then goes along the road."""
    play.require(way != LIFT_MINES, "no source gives a way to clear mines.")
    play.require(way != DIG_OUT or _engineers(friends), "only Combat Engineers remove rubble.")

    def work(site: Site) -> Site:
        if not _is_blocked(play, site):
            return site
        if way == DIG_OUT:
            return site._replace(mines=tuple(piece for piece in site.mines if piece != RUBBLE))

        def try_on(left: tuple[Model, ...], wreck: Model) -> tuple[Model, ...]:
            gone = _shifts(play, _ways(play, unit, friends, site, wreck).get(way), wreck, unit)
            return left if gone else (*left, wreck)

        return site._replace(wrecks=play.fold(try_on, site.wrecks, ()))

    return go_along(play, unit.kind, sites, work)


@rule(source=_CLEARING, topic="roads", example=_HELPED)
def clearing_choices(play: Play, unit: Model, sites: Route, friends: Friends) -> tuple[str, ...]:
    """The five ways that are likeliest to get a unit along a blocked road."""
    blocks = [site for site in sites if _is_blocked(play, site)]
    ways = [
        way for site in blocks for wreck in site.wrecks for way in _ways(play, unit, friends, site, wreck)
    ]
    closed = [LIFT_MINES] if any(MINEFIELD in site.mines for site in sites) else []
    if any(RUBBLE in site.mines for site in blocks):
        (ways if _engineers(friends) else closed).append(DIG_OUT)

    def held_up(way: str) -> float:
        odds = play.odds(clear_and_pass, unit, sites, friends, way)
        return float(odds.chance(lambda end: end.stopped or end.barred))

    return *sorted(dict.fromkeys(ways), key=held_up)[:_MOST_WAYS], *closed


@rule(source=f"{_CLEARING}; Damage to Roads", topic="roads", example={**_HELPED, "way": DIG_OUT})
def clearing_turns(play: Play, unit: Model, sites: Route, friends: Friends, way: Order) -> int:
    """The turns that it takes to dig out a road's rubble, or to have one try at each of its wrecks."""
    blocks = [site for site in sites if _is_blocked(play, site)]
    if way == DIG_OUT:
        return sum(play.run(remove_rubble, site.mines.count(RUBBLE), _engineers(friends)) for site in blocks)
    return sum(way in _ways(play, unit, friends, site, wreck) for site in blocks for wreck in site.wrecks)


@rule(
    source=f"{_CLEARING}; Damage to Roads",
    topic="roads",
    example={"unit": {"kind": "Baneblade"}, "site": BLOCK_EXAMPLE},
)
def turn_clearing_road(play: Play, unit: Model, site: Site) -> Clearance:
    """Engineers remove a rubble marker. Otherwise a unit has its best try at the first wreck."""
    play.require(MINEFIELD not in site.mines, "no source gives a way to clear mines.")
    if not _is_blocked(play, site._replace(starts=False)):
        return Clearance(done=True, whole=True)
    if RUBBLE in site.mines and (unit.kind.engineer or not site.wrecks):
        play.run(remove_rubble, 1, _engineers((unit,)))
        first = site.mines.index(RUBBLE)
        left = site._replace(mines=site.mines[:first] + site.mines[first + 1 :], starts=False)
        return Clearance(not _is_blocked(play, left), (*[Remains()] * first, Remains(gone=True)), whole=True)
    ways = list(_ways(play, unit, (unit,), site, site.wrecks[0]).values())
    play.require(ways, f"{unit.kind} has no way to shift the wreck.")
    gone = int(_shifts(play, ways[0], site.wrecks[0], unit))
    left = site._replace(wrecks=site.wrecks[gone:], starts=False)
    return Clearance(not _is_blocked(play, left), wrecks_gone=gone, whole=True)
