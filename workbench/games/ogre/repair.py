"""Rearming and repairing Ogres in the field."""

from enum import StrEnum
from typing import Annotated

from workbench.engine import Input, Play, Row, named_row, rule, setting
from workbench.engine.wording import counted
from workbench.games.ogre.combat import DIE
from workbench.games.ogre.crews import ArmsLost, Drones, Vulcans, working_arms
from workbench.games.ogre.drones import check_channels
from workbench.games.ogre.units import OGRE_WEAPONS
from workbench.games.ogre.vulcan_tasks import VULCAN_TASK_TABLE, attempt_vulcan_task, check_crew, vulcan_dice

Weapon = Annotated[Row, Input("Weapon", table=OGRE_WEAPONS)]
Spares = Annotated[int, Input("Spare missiles carried", 0, usual=(0, 36))]
MAIN_BATTERY = named_row("Main Battery")

REPAIRABLE_ON = setting(
    "repairable_on",
    5,
    "The least roll on which a destroyed weapon proves repairable.",
    source="14.03.5",
    low=1,
    high=6,
)
WEAPON_ASSESSMENT = setting(
    "weapon_assessment",
    ["once", "every_attempt"],
    "Whether a weapon's damage is assessed once, or before each try at repair.",
    source="14.03.5",
)
RELOAD_WITHOUT_VULCAN = setting(
    "reload_without_vulcan",
    False,
    "Whether drones can reload external missiles alone. The draft lets them, and then asks for the Vulcan.",
    source="14.03.4",
)


class Repair(StrEnum):
    BEYOND_REPAIR = "beyond_repair"
    NOT_YET = "not_yet"
    REPAIRED = "repaired"


@rule(
    source="14.03.4",
    example={"fired": 4, "drones": 2},
    notes=["Drones {reload_without_vulcan: can | cannot} do it without a Vulcan."],
)
def reload_external_missiles(
    play: Play,
    fired: Annotated[int, Input("Empty mounts", 0, usual=(0, 6), help="Fired ones, not those destroyed")],
    vulcans: Vulcans = 1,
    drones: Drones = 0,
    spares: Spares = 12,
    arms_lost: ArmsLost = 0,
) -> int:
    """External missiles reloaded in a turn, with no roll: one by the Vulcan, and one by each drone.

    A mount whose missile was destroyed in place cannot be reloaded.
    """
    if not vulcans:
        play.require(play.setting(RELOAD_WITHOUT_VULCAN), "This needs a Vulcan, which carries the missiles.")
    play.require(spares, "The Vulcan has no spare missile.")
    check_channels(play, vulcans, drones)
    loaders = {"Vulcans": min(vulcans, working_arms(play, vulcans, arms_lost)), "Drones": drones}
    play.require(any(loaders.values()), "The crew needs a Heavy Drone or a Vulcan with an arm.")
    return min(play.add("Loaders", loaders), fired, spares)


@rule(source="14.03.4", example={"drones": 2})
def reload_internal_missile(
    play: Play,
    drones: Drones,
    vulcans: Vulcans = 1,
    racks: Annotated[int, Input("Working missile racks", 0, usual=(0, 6))] = 1,
    spares: Spares = 12,
    arms_lost: ArmsLost = 0,
) -> bool:
    """A Vulcan and {vulcan_task_table[reload internal missile][drones_required]: drone | drones} load one
    internal missile, on {vulcan_task_table[reload internal missile][target]} or more. More drones add dice,
    not missiles.
    """
    play.require(racks, "The Ogre has no working missile rack.")
    play.require(spares, "The Vulcan has no spare missile.")
    return attempt_vulcan_task(play, "reload internal missile", vulcans, drones, arms_lost)


@rule(
    source="14.03.5",
    example={"weapon": "Main Battery"},
    notes=["The assessment takes no time, so the first try follows at once."],
)
def repair_weapon(
    play: Play,
    weapon: Weapon = MAIN_BATTERY,
    assessed: Annotated[bool, Input("Already found repairable")] = False,
    vulcans: Vulcans = 1,
    drones: Drones = 0,
    arms_lost: ArmsLost = 0,
) -> Repair:
    """A destroyed weapon proves repairable on {repairable_on} or more, rolled {weapon_assessment: once |
    before every try}. A Vulcan then repairs it on {vulcan_task_table[repair weapon][target]} or more.

    Only one die is rolled, whoever helps. Missile racks are
    {ogre_weapons[Missile Rack][repairable]: no exception | always beyond repair}, and external missiles
    {ogre_weapons[Ogre Missile][repairable]: can be repaired | cannot be repaired}.
    """
    play.require(weapon.repairable, f"A destroyed {weapon} is always beyond field repair.")
    row = play.row(VULCAN_TASK_TABLE, "repair weapon")
    if not check_crew(play, row.name, vulcans, drones, arms_lost):
        play.require(
            drones >= row.drones_required, f"This needs {counted(row.drones_required, 'Heavy Drone')}."
        )
    assess = not assessed or play.setting(WEAPON_ASSESSMENT) == "every_attempt"
    if assess and not play.passes(DIE, play.setting(REPAIRABLE_ON), "Assessment"):
        return Repair.BEYOND_REPAIR
    return Repair.REPAIRED if play.passes(DIE, row.target, "Repair") else Repair.NOT_YET


@rule(source="14.03.6", example={"vulcans": 1, "drones": 2})
def repair_treads(
    play: Play,
    vulcans: Vulcans = 1,
    drones: Drones = 0,
    lost: Annotated[
        int | None, Input("Treads lost", 0, usual=(0, 72), help="The most that can be repaired")
    ] = None,
    arms_lost: ArmsLost = 0,
) -> int:
    """Roll {sapper_dice[Vulcan][vulcan_task]: die | dice} for a Vulcan and
    {sapper_dice[Heavy Drone][vulcan_task]} for each drone. Every roll of
    {vulcan_task_table[repair treads][target]} or more repairs a tread unit.
    """
    row = play.row(VULCAN_TASK_TABLE, "repair treads")
    required = 0 if check_crew(play, row.name, vulcans, drones, arms_lost) else row.drones_required
    repaired = play.hits(vulcan_dice(play, vulcans, drones, required, arms_lost), DIE, row.target, "Repair")
    return repaired if lost is None else min(repaired, lost)
