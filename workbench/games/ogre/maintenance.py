"""A Vulcan's timed jobs, from loading cargo to assembling an Ogre."""

import math
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Row, Worked, rule, setting, table
from workbench.games.ogre.combat import Result
from workbench.games.ogre.crews import ARMS
from workbench.games.ogre.fire import Attackers, fire
from workbench.games.ogre.repair import Weapon
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.treads import tread_attack
from workbench.games.ogre.units import is_infantry

ExtraArms = Annotated[
    int, Input("Extra arms helping", 0, usual=(0, 4), help="A drone has one arm, and another Vulcan two")
]

JOB_TIMES = table(
    "job_times",
    "The turns that a Vulcan takes over each job, unaided.",
    source="14.01.2",
    notes=(
        "A Ninja may take longer, and a Mark VI never comes in parts.",
        "A drone's time over its pallet is from 14.01.3.",
    ),
)
EXTRA_ARM_TIMES = table(
    "extra_arm_times",
    "The share of its time that a job takes with extra arms.",
    source="14.01.2",
    holds=Fraction,
)
JOB_TIME_ROUNDING = setting(
    "job_time_rounding",
    ["two_extra_arms_at_most", "keeps_scaling"],
    "Whether more than two extra arms speed a job further. The draft leaves that to a referee.",
    source="14.01.2",
)


@rule(
    source="14.01.2",
    example={"turns": 30, "extra_arms": 1},
    notes=["We round a part of a turn up."],
    worked=[Worked("A six-turn job with one more arm", {"turns": 6, "extra_arms": 1}, gives=4)],
)
def assisted_job_time(
    play: Play, turns: Annotated[int, Input("Turns unaided", 1, usual=(1, 75))], extra_arms: ExtraArms = 0
) -> int:
    """One extra arm multiplies a job's time by {extra_arm_times[1][share]}, and two by
    {extra_arm_times[2][share]}. More arms {job_time_rounding: save nothing further | go on saving time}.
    """
    row = play.row_from(EXTRA_ARM_TIMES, extra_arms)
    share: Fraction = row.share
    if extra_arms > int(row.name) and play.setting(JOB_TIME_ROUNDING) == "keeps_scaling":
        share *= Fraction(ARMS + int(row.name), ARMS + extra_arms)
    return math.ceil(turns * share)


@rule(source="14.01.2", example={"job": "assemble Mark III", "extra_arms": 2})
def job_time(
    play: Play, job: Annotated[Row, Input("Job", table=JOB_TIMES)], extra_arms: ExtraArms = 0
) -> int:
    """Unaided, a Vulcan takes {job_times[winch a unit aboard][turns]: turn} to winch a unit aboard,
    {job_times[load or unload all pallets][turns]} to load or unload all its pallets,
    {job_times[load or unload one item][turns]} for a single item, and {job_times[assemble Mark III][turns]}
    to assemble a Mark III. Extra arms cut the time.
    """
    return play.run(assisted_job_time, job.turns, extra_arms)


@rule(source="14.01.2", topic="combat", example={"attackers": ["Heavy Tank"], "weapon": "Main Battery"})
def unfinished_ogre(
    play: Play,
    attackers: Attackers,
    weapon: Annotated[Weapon | None, Input("Weapon attacked", help="The treads, if not given")] = None,
    terrain: Terrain = CLEAR,
) -> Result:
    """Fire at an Ogre that is still being assembled: every D counts as an X. It cannot shoot back."""
    if weapon:
        return play.run(fire, attackers, weapon, terrain, unfinished=True).result
    alone = len(attackers) == 1 or (len(set(attackers)) == 1 and is_infantry(attackers[0]))
    play.require(alone, "Only squads of one counter may combine against treads.")
    return play.run(
        tread_attack, attackers[0], terrain=terrain, squads=len(attackers), unfinished=True
    ).result
