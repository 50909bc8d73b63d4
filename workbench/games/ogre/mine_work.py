"""A Sapper's turn of work on the map's mines."""

from typing import Annotated

from workbench.board import UNHARMED, Clearance, Piece, Remains
from workbench.engine import Input, Play, rule
from workbench.games.ogre.forewarning import detects_unaided
from workbench.games.ogre.minefields import Searched, WorkHex, mine_to_lay
from workbench.games.ogre.mines import detect_mines, disarm_enemy_mine, friendly_mine, place_mine
from workbench.games.ogre.terrain import track_among
from workbench.games.ogre.work_parties import Worker, Workers, lone_party, party_of

Sapper = Annotated[Worker, Input("Sapper")]
_ENGINEERS = {"unit": {"kind": "Combat Engineers"}}


@rule(source="14.02.1", topic="mines", example={**_ENGINEERS, "site": {"mines": []}})
def turn_laying_mine(play: Play, unit: Sapper, site: WorkHex, unit_stack: Workers = ()) -> Piece | None:
    """A Sapper lays a mine on {engineering_task_table[place mine][target]} or more: on the hex's road or rail
    if it has one, and otherwise off it.
    """
    laid = play.run(place_mine, **lone_party(play, unit, unit_stack)._asdict())
    return play.run(mine_to_lay, bool(track_among(site.lines))) if laid else None


@rule(source="14.02.3", topic="mines", example=_ENGINEERS)
def turn_searching(play: Play, unit: Sapper, searched: Searched = 1) -> bool:
    """A counter of engineers, or a Vulcan, searches some of the hexes around it, and must roll above their
    number.
    """
    crew = party_of(play, (unit,))
    return play.run(detect_mines, searched, crew.squads, crew.vulcans)


@rule(source="14.02.2 to 14.02.4", topic="mines", example={**_ENGINEERS, "site": {}})
def turn_disarming(play: Play, unit: Sapper, site: WorkHex, unit_stack: Workers = ()) -> Clearance:
    """A Sapper searches a hex until its mines are found, and then tries to disarm one a turn, on
    {engineering_task_table[disarm enemy mine][target]} or more. A Vulcan {warning_is_detection: is warned of
    them, and need not search | must search too}.
    """
    crew, mines, worked = lone_party(play, unit, unit_stack), site.mines, UNHARMED.setting(busy=True)
    if not mines:
        return Clearance(done=True)
    if any(mine.hidden and not mine.friendly for mine in mines) and not detects_unaided(play, unit.kind):
        found = play.run(turn_searching, unit)
        return Clearance(False, (Remains(found=found),) * len(mines), worked)
    if mines[0].friendly:
        gone = not play.run(friendly_mine, unit.kind, "disarm").armed
        return Clearance(gone and len(mines) == 1, (Remains(gone),))
    gone = play.run(disarm_enemy_mine, **crew._asdict())
    remains = Remains(gone, found=mines[0].hidden), *(Remains(found=mine.hidden) for mine in mines[1:])
    return Clearance(gone and len(mines) == 1, remains, worked)
