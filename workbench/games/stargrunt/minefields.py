"""Mine counters on the table: a unit's route past them, as they lie or after clearing."""

from dataclasses import replace
from typing import Annotated, NamedTuple

from workbench.board import Clearance, Crossing, Piece, Purchase, Remains
from workbench.engine import BASE_GAME, STAND_IN, Input, Length, Play, Row, inches, named_row, rule
from workbench.engine.names import in_words
from workbench.engine.wording import counted
from workbench.games.stargrunt.artillery import Delivery, Size, Specialist
from workbench.games.stargrunt.casualties import Armour, Figures
from workbench.games.stargrunt.dice import Grade, Leadership, Quality
from workbench.games.stargrunt.mine_routes import Clearers, Method, cross_mine_counters, missions_fired
from workbench.games.stargrunt.mines import MINEFIELD_RADIUS, Mines, Mobility, clear_mines_by_vehicle
from workbench.games.stargrunt.morale import harm_to_point_target, harm_to_squad
from workbench.games.stargrunt.traits import UnitType, is_squad
from workbench.games.stargrunt.vehicles import SUSPENSION, Damage, MinorHit

_SOURCE = "Mines"
_LAY, _CLEARING, _MORE = "Counters to lay", "Clearing", "More: the fire mission"
_MIXED = named_row("mixed")


class Mover(NamedTuple):
    kind: UnitType
    quality: Quality = Grade.REGULAR
    armour: Armour = named_row("partial_light")
    figures: Figures = 8

    def __str__(self) -> str:
        troops = (
            f" of {counted(self.figures, 'figure')}, {self.quality}, {in_words(str(self.armour)).lower()}"
        )
        return f"{self.kind}{troops if self.kind == 'squad' else ''}"


class Counters(NamedTuple):
    mines: Annotated[tuple[Mines, ...], Input("Counters", 0, 10, usual=(1, 1))] = (_MIXED,)

    def __str__(self) -> str:
        return " and ".join(str(mines).replace("_", "-") for mines in self.mines)


Route = Annotated[tuple[Counters, ...], Input("Counters met, in order", 0, 200, usual=(1, 3))]
ClearersQuality = Annotated[
    Quality, Input("Clearers' quality", help="Of the observer, or the vehicle's crew.", group=_CLEARING)
]
Missions = Annotated[int, Input("Fire missions a counter", 1, 10, usual=(1, 4), group=_CLEARING)]
Shells = Annotated[Delivery, Input(group=_MORE)]
ObserversLeadership = Annotated[Leadership, Input(group=_MORE)]
IsSpecialist = Annotated[Specialist, Input(group=_MORE)]

_ROUTE = {"unit": {"kind": "squad", "figures": 4}, "sites": [{}, {}]}


@rule(source=_SOURCE, provenance=BASE_GAME, topic="mines")
def counter_to_lay(
    play: Play,
    mine: Annotated[Mines, Input("Type", group=_LAY)] = _MIXED,
    known: Annotated[bool, Input("Known to both sides", group=_LAY)] = False,
) -> Piece:
    """A minefield is one counter, which lies face down until it is found."""
    return Piece(str(mine), hidden=not known)


@rule(source=_SOURCE, provenance=BASE_GAME, topic="mines")
def counter_reach(play: Play) -> Length:
    """A minefield attacks within {minefield_radius: inch | inches} of its counter."""
    return inches(play.setting(MINEFIELD_RADIUS))


@rule(
    source=_SOURCE,
    provenance=BASE_GAME,
    topic="mines",
    example={"piece": "mixed", "pieces": 3},
    notes=["Our sources give counters no price, laying time or forbidden ground, so they are only counted."],
)
def counters_laid(
    play: Play,
    piece: Mines,
    pieces: Annotated[int, Input("Counters", 0, usual=(1, 12))],
    piece_hidden: Annotated[bool, Input("Face down")] = True,
) -> Purchase:
    """What so many counters take of a scenario's allowance."""
    return Purchase(in_words(str(piece)) + ("" if piece_hidden else ", known"), pieces)


def _suspension(play: Play, kind: Row) -> Row | None:
    if is_squad(kind):
        return None
    play.require(kind.suspension, f"a {kind} cannot move.")
    return play.row(SUSPENSION, kind.suspension)


def _stopped_by(play: Play, mobility: Mobility) -> Crossing:
    if mobility is Mobility.UNHARMED:
        return Crossing()
    if mobility is Mobility.DISABLED:
        return Crossing(play.run(harm_to_point_target, Damage.DISABLED), stopped=True)
    return Crossing(play.run(harm_to_point_target, Damage.HOLDS, MinorHit.SUSPENSION), stopped=True)


def _past(play: Play, unit: Mover, sites: Route, method: Method, clearers: Clearers) -> Crossing:
    counters, suspension = (
        tuple(mines for site in sites for mines in site.mines),
        _suspension(play, unit.kind),
    )
    vehicle, lost = play.run(
        cross_mine_counters, counters, unit.quality, unit.armour, unit.figures, suspension, method, clearers
    )
    if vehicle is not None:
        return _stopped_by(play, vehicle)
    if not lost:
        return Crossing()
    effect, is_all = play.run(harm_to_squad, unit.figures, lost, suppressed=False), lost == unit.figures
    name = "all casualties" if is_all else "some casualties"
    return Crossing(replace(effect, name=name), stopped=is_all, lost=lost, of="figure")


@rule(
    source=_SOURCE,
    provenance=BASE_GAME,
    topic="mines",
    example=_ROUTE,
    notes=["We measure from the middle of the unit, and count each casualty as untreated."],
)
def pass_counters(play: Play, unit: Mover, sites: Route) -> Crossing:
    """A counter attacks a unit each time that it comes within {minefield_radius: inch | inches}."""
    return _past(play, unit, sites, Method.NONE, Clearers())


@rule(source="Fuel-Air Explosives: General Rules", topic="mines", example=_ROUTE)
def pass_shelled_counters(
    play: Play,
    unit: Mover,
    sites: Route,
    quality: ClearersQuality = Grade.REGULAR,
    missions: Missions = 1,
    delivery: Shells = Size.MEDIUM,
    leadership: ObserversLeadership = 2,
    specialist: IsSpecialist = False,
) -> Crossing:
    """Each counter on the route is shelled, and those that no burst has covered attack the unit."""
    return _past(
        play, unit, sites, Method.BLAST, Clearers(quality, leadership, specialist, delivery, missions)
    )


@rule(source="Fuel-Air Explosives: General Rules", topic="mines", example={"sites": [{}, {}], "missions": 2})
def missions_on_counters(
    play: Play,
    sites: Route,
    quality: ClearersQuality = Grade.REGULAR,
    missions: Missions = 1,
    delivery: Shells = Size.MEDIUM,
    leadership: ObserversLeadership = 2,
    specialist: IsSpecialist = False,
) -> int:
    """The fire missions spent on a route's counters. Fire lifts from one as soon as a burst covers it."""
    clearers = Clearers(quality, leadership, specialist, delivery, missions)
    return play.sum_of(sum(len(site.mines) for site in sites), lambda: missions_fired(play, clearers).turns)


@rule(source=_SOURCE, provenance=BASE_GAME, topic="mines", example=_ROUTE)
def follow_engineers(
    play: Play, unit: Mover, sites: Route, quality: ClearersQuality = Grade.REGULAR
) -> Crossing:
    """A tracked engineer vehicle goes first, and tries each counter until it succeeds or is stopped."""
    return _past(play, unit, sites, Method.ENGINEER_VEHICLE, Clearers(quality))


@rule(source=_SOURCE, provenance=BASE_GAME, topic="mines", example={"sites": [{}, {}]})
def engineers_attempts(play: Play, sites: Route, quality: ClearersQuality = Grade.REGULAR) -> float:
    """How many attempts an engineer vehicle makes on average, until the route is clear or it is stopped."""
    attempts, working, tracks = 0.0, 1.0, play.row(SUSPENSION, "tracks")
    for mines in (mines for site in sites for mines in site.mines):
        odds = play.odds(clear_mines_by_vehicle, mines, quality, tracks)
        ends = float(odds.chance(lambda result: result != Mobility.UNHARMED))
        play.require(ends, "the vehicle can neither clear these mines nor be stopped by them.")
        attempts += working / ends
        working *= float(odds.chance(lambda result: result == "cleared")) / ends
    return attempts


@rule(source=_SOURCE, provenance=BASE_GAME, topic="mines", example={"site": {}})
def counter_after_entry(play: Play, site: Counters) -> tuple[Remains, ...]:
    """A counter that has attacked is turned face up, and stays live."""
    return (Remains(found=True),) * len(site.mines)


@rule(
    source=_SOURCE,
    provenance=STAND_IN,
    topic="mines",
    example={"unit": {"kind": "Tank"}, "site": {}},
    notes=["Any vehicle that is ordered to clear mines is taken to have an engineer's equipment."],
)
def turn_clearing_counter(play: Play, unit: Mover, site: Counters) -> Clearance:
    """A vehicle makes one attempt on a counter."""
    suspension = _suspension(play, unit.kind)
    if suspension is None:
        raise play.illegal("our sources let only an engineer vehicle, or a burst, clear mines.")
    result = (
        play.run(clear_mines_by_vehicle, site.mines[0], unit.quality, suspension) if site.mines else "cleared"
    )
    if result == "cleared":
        return Clearance(done=True, remains=(Remains(gone=True),))
    return Clearance(remains=(Remains(found=True),), effect=_stopped_by(play, Mobility(result)).effect)
