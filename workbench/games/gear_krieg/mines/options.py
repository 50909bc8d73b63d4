"""The ways to clear a mined area, side by side."""

from dataclasses import dataclass, replace
from fractions import Fraction
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, Row, Sheet, rule
from workbench.engine.wording import number, percent
from workbench.games.gear_krieg.artillery.batteries import Battery, BatteryRange
from workbench.games.gear_krieg.artillery.impact import Order, salvo_falls
from workbench.games.gear_krieg.artillery.missions import barrage_schedule
from workbench.games.gear_krieg.artillery.payloads import SHELL_PAYLOADS, Crew, Missions, fire_mission_cost
from workbench.games.gear_krieg.artillery.salvos import RangingShots, artillery_damage
from workbench.games.gear_krieg.artillery.support import Observer, mean_landing_turn
from workbench.games.gear_krieg.damage import squad_damage_capacity, troopers_lost
from workbench.games.gear_krieg.infantry.costs import Squad, squad_cost
from workbench.games.gear_krieg.mines.attacks import Hull
from workbench.games.gear_krieg.mines.clearing import (
    Clearing,
    SweeperRating,
    artillery_mine_clearing,
    infantry_mine_clearing,
    vehicle_mine_clearing,
)
from workbench.games.gear_krieg.mines.jobs import squad_job, sweeper_job
from workbench.games.gear_krieg.mines.laying import BoobyTrapped, Mine
from workbench.games.gear_krieg.quality import QUALITY_LEVELS, Quality
from workbench.games.gear_krieg.targets import movement_left
from workbench.games.gear_krieg.vehicles import Vehicle

_SOURCE = "Clearing Minefields"


@dataclass(frozen=True)
class Sweeper:
    vehicle: Vehicle
    crew: Annotated[Quality, Input("Crew")]
    rating: SweeperRating = 2


@dataclass(frozen=True)
class Barrage:
    battery: Battery
    crew: Crew
    distance: BatteryRange = 30
    missions: Missions = 3
    ranging_shots: RangingShots = 3


@dataclass(frozen=True)
class ClearingOption:
    """Turns, troopers and `value_lost` are means. A unit is lost if wiped out or stopped."""

    method: str
    cleared_chance: Fraction | float
    turns: float
    lost_chance: Fraction | float
    troopers_lost: float
    threat_value: int
    value_lost: float

    def __str__(self) -> str:
        return f"{self.method}: {percent(self.cleared_chance)} cleared, in {number(self.turns)} turns"


def _quality(play: Play, squad: Squad) -> Row:
    return play.table(QUALITY_LEVELS).row(squad.quality)


def _capacity(play: Play, squad: Squad) -> int:
    return play.odds(squad_damage_capacity, _quality(play, squad), squad.troopers).likeliest


def _hull(play: Play, card: Row) -> Hull:
    return Hull(card.armor, card.maneuver, movement_left(play, card, walking=not card.ground_top))


@rule(source=_SOURCE)
def _squad_turns(play: Play, mine: Mine, squad: Squad, trapped: bool, thinned: int) -> int:
    """The turns until a squad has cleared the area or is wiped out."""
    job = squad_job(
        play, mine, _quality(play, squad).skill, squad.engineers, trapped, _capacity(play, squad), thinned
    )
    return job.turns(play, "infantry")


@rule(source=_SOURCE)
def _sweeper_turns(play: Play, mine: Mine, sweeper: Sweeper) -> int:
    """The turns until a minesweeper has cleared the area or is stopped."""
    job = sweeper_job(
        play,
        mine,
        sweeper.crew.skill,
        sweeper.rating,
        _hull(play, sweeper.vehicle),
        moved=0,
        jumping=False,
        thinned=0,
    )
    return job.turns(play, "vehicle")


@rule(source=_SOURCE)
def _shelling(play: Play, mine: Mine, order: Order, missions: int, shots: int) -> int:
    """The Threshold points that a barrage takes off a mined area."""
    enough = max(mine.vs_vehicles, mine.vs_infantry) + 1

    def salvo(thinned: int) -> int:
        *_, attack = play.merge(lambda: salvo_falls(play, order, shots, wrong=False))
        if attack is None:
            return thinned
        points = play.run(
            artillery_damage, order.battery.damage_multiplier, attack.total, not attack.deviation
        )
        return int(min(enough, play.run(artillery_mine_clearing, mine, points, thinned=thinned).thinned))

    return play.repeat(salvo, 0, limit=missions, label="Salvo")


def _by_hand(play: Play, mine: Mine, squad: Squad, trapped: bool, thinned: int = 0) -> ClearingOption:
    quality, price = _quality(play, squad), play.run(squad_cost, squad).threat_value
    odds = play.odds(
        infantry_mine_clearing,
        mine,
        quality.skill,
        squad.engineers,
        trapped,
        None,
        _capacity(play, squad),
        thinned,
    )
    lost = float(
        sum(
            p * play.odds(troopers_lost, end.damage, quality, squad.troopers).mean()
            for end, p in odds.items()
        )
    )
    return ClearingOption(
        method=str(squad),
        cleared_chance=odds.chance(lambda end: end.result == Clearing.CLEARED),
        turns=float(play.odds(_squad_turns, mine, squad, trapped, thinned).mean()),
        lost_chance=odds.chance(lambda end: end.result == Clearing.WIPED_OUT),
        troopers_lost=lost,
        threat_value=price,
        value_lost=price * lost / squad.troopers,
    )


def _by_sweeper(play: Play, mine: Mine, sweeper: Sweeper) -> ClearingOption:
    hull, price = _hull(play, sweeper.vehicle), ceil(sweeper.vehicle.threat_value * sweeper.crew.multiplier)
    odds = play.odds(
        vehicle_mine_clearing,
        mine,
        sweeper.crew.skill,
        sweeper.rating,
        hull.armor,
        hull.maneuver,
        hull.movement_points,
    )
    stopped = odds.chance(lambda end: end.hull.stopped)
    return ClearingOption(
        method=f"{sweeper.vehicle} sweeper",
        cleared_chance=odds.chance(lambda end: end.result == Clearing.CLEARED),
        turns=float(play.odds(_sweeper_turns, mine, sweeper).mean()),
        lost_chance=stopped,
        troopers_lost=0,
        threat_value=price,
        value_lost=float(price * stopped),
    )


def _by_shellfire(
    play: Play, mine: Mine, barrage: Barrage, squad: Squad, trapped: bool
) -> list[ClearingOption]:
    """Shellfire alone, and followed by a squad that lifts what is left."""
    order = Order(
        barrage.battery, barrage.distance, play.table(SHELL_PAYLOADS).row("high_explosive"), barrage.crew
    )
    price = play.run(fire_mission_cost, order.battery, order.payload, order.crew, missions=barrage.missions)
    salvos = play.run(barrage_schedule, order.battery, order.distance, barrage.missions)
    turns = mean_landing_turn(play, order, Observer(), barrage.ranging_shots) + salvos[-1] - salvos[0]
    odds = play.odds(_shelling, mine, order, barrage.missions, barrage.ranging_shots)
    gone = {
        thinned for thinned in odds if play.run(artillery_mine_clearing, mine, 0, thinned=thinned).cleared
    }
    alone = ClearingOption(
        method="Shellfire alone",
        cleared_chance=odds.chance(lambda thinned: thinned in gone),
        turns=turns,
        lost_chance=0,
        troopers_lost=0,
        threat_value=price,
        value_lost=price,
    )
    after = [(p, _by_hand(play, mine, squad, trapped, each)) for each, p in odds.items() if each not in gone]
    combined = ClearingOption(
        method=f"Shellfire, then {squad}",
        cleared_chance=alone.cleared_chance + sum(p * hand.cleared_chance for p, hand in after),
        turns=turns + sum(p * hand.turns for p, hand in after),
        lost_chance=sum(p * hand.lost_chance for p, hand in after),
        troopers_lost=float(sum(p * hand.troopers_lost for p, hand in after)),
        threat_value=price + play.run(squad_cost, squad).threat_value,
        value_lost=price + float(sum(p * hand.value_lost for p, hand in after)),
    )
    return [alone, combined]


@rule(
    source=_SOURCE,
    example={
        "mine": "anti_armor",
        "infantry": "German Rifle Squad",
        "engineers": "German Pioneer Squad",
        "sweeper": {"vehicle": "T34/76A", "crew": "qualified"},
        "barrage": {"battery": "25-pdr", "crew": "qualified"},
    },
    notes=[
        "A unit tests as often as its stay allows, until the area is cleared or it is lost.",
        "Shellfire {artillery_clears_mines: always leaves | may leave} some mines, so the infantry follow "
        "it up.",
        "The barrage is called by a settled Qualified observer, and goes to the right coordinates.",
        "TV lost is the shells, the troopers' share, or a stopped vehicle. Sweeping gear is not priced.",
    ],
)
def mine_clearing_options(
    play: Play,
    mine: Mine,
    infantry: Annotated[Squad, Input("Infantry")],
    engineers: Annotated[Squad, Input("Engineers")],
    sweeper: Annotated[Sweeper | None, Input("Minesweeper", group="More: sweeper...")] = None,
    barrage: Annotated[Barrage | None, Input("Barrage", group="More: shellfire...")] = None,
    booby_trapped: BoobyTrapped = False,
) -> Sheet[ClearingOption]:
    """Infantry, engineers, a minesweeper and shellfire on one Tactical square MU of mines, surest first."""
    play.require(engineers.engineers, f"the {engineers} has no engineer training.")
    options = [_by_hand(play, mine, squad, booby_trapped) for squad in (infantry, engineers)]
    if sweeper:
        options.append(_by_sweeper(play, mine, sweeper))
    if barrage:
        options += _by_shellfire(play, mine, barrage, infantry, booby_trapped)
    return Sheet(
        replace(
            each,
            turns=round(each.turns, 1),
            troopers_lost=round(each.troopers_lost, 1),
            value_lost=round(each.value_lost, 1),
        )
        for each in sorted(options, key=lambda each: -each.cleared_chance)
    )
