"""Revetments, which shelter armor and infantry alike."""

from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Play, Row, Verdict, Worked, refused, rule, setting, table
from workbench.games.ogre.combat import Defense, Result, Strength, attack
from workbench.games.ogre.crews import ArmsLost, Drones, Vulcans
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import COUNTER_SQUADS, CounterSquads, UnitOrOgre, is_infantry
from workbench.games.ogre.vulcan_tasks import attempt_vulcan_task

REVETMENT_SIZES = table("revetment_sizes", "The size of unit that each revetment can hold.", source="14.03.7")
Revetment = Annotated[Row, Input("Revetment", table=REVETMENT_SIZES)]
REVETMENT_STRENGTH = setting(
    "revetment_strength", 2, "The defense of a revetment itself.", source="14.03.7", high=20
)
REVETMENT_PROTECTION = setting(
    "revetment_protection", 1, "The defense that a revetment adds.", source="14.03.7", low=0, high=10
)
REVETMENT_BONUS = setting(
    "revetment_bonus",
    ["per_counter", "per_squad"],
    "Whether squads that defend together gain a revetment's bonus once, or once each.",
    source="14.03.7",
)
ENTRENCH_IN_REVETMENT = setting(
    "entrench_in_revetment",
    True,
    "Whether entrenchments can lie inside a revetment. The draft allows it; the published rules do not.",
    source="14.03.7",
)
REVETMENT_SHARING = setting(
    "revetment_sharing",
    ["up_to_its_size", "below_its_size"],
    "What units that share a revetment may total. The text says less than its size; its example fills one.",
    source="14.03.7",
)


@rule(
    source="14.03.7",
    example={"defense": 6},
    notes=[
        'We read the draft\'s "+1D" as defense, not as a die.',
        "Entrenchments {entrench_in_revetment: may | may not} lie inside a revetment.",
    ],
)
def revetment_defense(
    play: Play, defense: Annotated[Defense, Input("Defense after terrain")], squads: CounterSquads = 1
) -> int | Fraction:
    """A revetment adds {revetment_protection} to the defense of {revetment_bonus: each counter | each unit or
    squad} in it, once terrain and entrenchments have multiplied that.
    """
    times = squads if squads > 1 and play.setting(REVETMENT_BONUS) == "per_squad" else 1
    return play.add("Defense", {"So far": defense, "Revetment": times * play.setting(REVETMENT_PROTECTION)})


@rule(
    source="Task Table 2",
    example={"revetment": "small", "drones": 3},
    notes=["Only the table says how one is built, so the usual dice of a Vulcan task apply."],
)
def build_revetment(
    play: Play, revetment: Revetment, drones: Drones, vulcans: Vulcans = 1, arms_lost: ArmsLost = 0
) -> bool:
    """A Vulcan with {vulcan_task_table[small revetment][drones_required]: drone | drones} digs a small
    revetment on {vulcan_task_table[small revetment][target]} or more, and with
    {vulcan_task_table[large revetment][drones_required]: drone | drones} a large one on
    {vulcan_task_table[large revetment][target]} or more.
    """
    return attempt_vulcan_task(play, f"{revetment} revetment", vulcans, drones, arms_lost)


@rule(
    source="14.03.7",
    example={"strength": 4, "terrain": "town"},
    notes=["Spillover cannot harm a revetment, since it never gives an X."],
    worked=[
        Worked(
            "Defense 4 in a town, so this is 1-1", {"strength": 4, "terrain": "town"}, dice=[4], gives=False
        )
    ],
)
def attack_revetment(play: Play, strength: Strength, terrain: Terrain = CLEAR) -> bool:
    """A revetment can be attacked as armor of defense {revetment_strength}, with the terrain's bonus. Only an
    X destroys it.
    """
    return play.run(attack, strength, play.setting(REVETMENT_STRENGTH) * terrain.other_defense) is Result.X


@rule(
    source="14.03.7",
    example={"revetment": "large", "units": ["Heavy Tank", "GEV"]},
    notes=["On the map, counters in one hex take shelter in the order of their names."],
    worked=[
        Worked(
            "Three Light Tanks", {"revetment": "small", "units": ["Light Tank"] * 3}, gives={"allowed": True}
        )
    ],
)
def revetment_capacity(
    play: Play,
    revetment: Revetment,
    units: Annotated[tuple[UnitOrOgre, ...], Input("Units and squads", 1, 20)],
    ogre_map: Annotated[bool, Input("Stacking of the Ogre map")] = False,
) -> Verdict:
    """A small revetment holds a unit of size {revetment_sizes[small][size]} or less, and a large one size
    {revetment_sizes[large][size]}. Units that share one {revetment_sharing: may total its size | must total
    less than its size}.
    """
    one_counter = len(units) == 1 or (all(map(is_infantry, units)) and len(units) <= COUNTER_SQUADS)
    if ogre_map and not one_counter:
        return refused(f"A hex of the Ogre map holds one vehicle, or up to {COUNTER_SQUADS} squads.")
    size = sum(unit.size for unit in units)
    if len(units) > 1 and size == revetment.size and play.setting(REVETMENT_SHARING) == "below_its_size":
        return refused(f"Units that share a {revetment} revetment must total less than size {size}.")
    return Verdict(
        size <= revetment.size, f"They total size {size}, and a {revetment} revetment takes {revetment.size}."
    )
