"""Mines from turn to turn: noticing them, and a unit's turn of laying, searching or clearing."""

from typing import Annotated

from workbench.board import Clearance, Piece, Remains
from workbench.engine import STAND_IN, Input, Play, rule
from workbench.games.gear_krieg.engineering.wire import wire_clearing, wire_cutting
from workbench.games.gear_krieg.kit import equipment_of
from workbench.games.gear_krieg.mines.attacks import Target, mine_detection
from workbench.games.gear_krieg.mines.belts import (
    Rating,
    Square,
    Unit,
    squad_after,
    squad_job_on,
    sweeper_job_on,
    vehicle_after,
)
from workbench.games.gear_krieg.mines.fields import ANTI_PERSONNEL, mines_to_lay
from workbench.games.gear_krieg.mines.laying import Mine, mine_laying_time
from workbench.games.gear_krieg.scales import GroundScale, map_scale
from workbench.games.gear_krieg.traits import is_engineer, is_squad

Turn = Annotated[int, Input("Turns at work here", 1, 9999, usual=(1, 12))]
_ENGINEERS = {"unit": {"kind": "engineers"}}


def _notices(play: Play, unit: Unit, damaged: bool = False) -> bool:
    if not is_squad(unit.kind):
        return play.run(mine_detection, Target.VEHICLE, 0, damaged)
    detectors = sum(
        number for item, number in equipment_of(play, unit.kind, unit.kit) if item.name == "Mine Detector"
    )
    return play.run(mine_detection, Target.INFANTRY, min(detectors, unit.troopers), damaged)


@rule(
    source="Detecting Minefields; Remote Mines",
    example={**_ENGINEERS, "site": {}},
    notes=["Remote mines count as spent once an enemy has entered, even if their operator Fumbled."],
)
def mines_after_entry(play: Play, unit: Unit, site: Square, harmed: bool = False) -> tuple[Remains, ...]:
    """A unit may notice the mines that it has entered. They stay live, but remote ones go off only once."""
    found = _notices(play, unit, harmed)
    return tuple(Remains(laid.remote and not laid.friendly, found) for laid in site.mines)


@rule(source="Deploying Minefields", example={**_ENGINEERS, "turn": 4})
def turn_laying_mines(
    play: Play, unit: Unit, turn: Turn, ground_scale: GroundScale = None, mine: Mine = ANTI_PERSONNEL
) -> Piece | None:
    """A squad has mined its square when it has worked for the whole laying time."""
    play.require(is_squad(unit.kind), "mines are laid by hand.")
    time = play.run(
        mine_laying_time,
        mine,
        skill=unit.quality.skill,
        engineers=is_engineer(unit.kind),
        workers=unit.troopers,
        squad_size=max(unit.kind.troopers, unit.troopers),
        scale=map_scale(play, ground_scale),
    )
    return play.run(mines_to_lay, mine) if turn >= time.turns else None


@rule(
    source="Detecting Minefields",
    provenance=STAND_IN,
    example=_ENGINEERS,
    notes=["The text speaks of a careful search, but gives a roll only for entering. We use that one."],
)
def turn_searching(play: Play, unit: Unit) -> bool:
    """A squad that spends a turn looking for mines in the squares beside it finds them on a die of
    {mines_noticed_on} or less. Mine detectors give that {mine_detector_bonus:+}.
    """
    play.require(is_squad(unit.kind), "only infantry can look for mines.")
    return _notices(play, unit)


@rule(source="Clearing Minefields", example={**_ENGINEERS, "site": {}})
def turn_clearing_mines(
    play: Play, unit: Unit, site: Square, turn: Turn = 1, sweeper_rating: Rating = 2
) -> Clearance:
    """A squad cuts any wire first. Then a unit makes one test on the mines, {mine_clearing_pace: but its last
    awaits its full stay | at the end of each full stay}.
    """
    if site.wire and is_squad(unit.kind):
        damage = site.wire[0] + play.run(wire_cutting, unit.quality.skill, unit.troopers)
        is_cut = not play.run(wire_clearing, damage).size
        done = is_cut and len(site.wire) == 1 and not site.mines
        return Clearance(done, obstacle=Remains(is_cut, options=(("damage", damage),)))
    if not site.mines:
        return Clearance(done=True)
    mines, on_foot = site.mines[0].mines, is_squad(unit.kind)
    if on_foot:
        by_hand = squad_job_on(play, unit, mines)
        passed, damage = by_hand.one_turn(play, "infantry", turn)
        needed, effect = by_hand.needed, squad_after(play, unit, damage).effect
    else:
        sweep = sweeper_job_on(play, unit, mines, sweeper_rating)
        passed, hull = sweep.one_turn(play, "vehicle", turn)
        needed, effect = sweep.needed, vehicle_after(sweep.fresh, hull).effect
    left = Remains(passed >= needed, True, (("lifted", mines.lifted + passed),))
    return Clearance(left.gone and len(site.mines) == 1, (left,), effect)
