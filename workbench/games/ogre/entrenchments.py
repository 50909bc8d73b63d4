"""Entrenchments, which shelter infantry."""

from typing import Annotated

from workbench.engine import BASE_GAME, Input, Play, named_row, rule, setting, table
from workbench.games.ogre.combat import DIE, Strength, attack, squads_left
from workbench.games.ogre.crews import ArmsLost, Drones, Squads, Vulcans
from workbench.games.ogre.engineering import crew_dice
from workbench.games.ogre.revetments import ENTRENCH_IN_REVETMENT
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.units import CounterSquads, UnitType, is_infantry, is_marine

Entrenched = Annotated[
    int, Input("Squads entrenched", 0, 99, usual=(0, 3), help="Squads that the entrenchments have room for")
]
Entrenchments = Annotated[int, Input("Entrenchments", 0, usual=(0, 15))]
INFANTRY = named_row("Infantry")

ENTRENCHMENT_EFFECTS = table(
    "entrenchment_effects",
    "What entrenchments multiply a squad's defense by. In other terrain they give nothing.",
    source="14.02.5",
    notes=("We count damaged forest as forest, as the base game does for defense.",),
)
ENTRENCHMENT_ROLLS = table(
    "entrenchment_rolls", "The squads sheltered by a turn's digging, from each best die up.", source="14.02.5"
)
MOST_ENTRENCHMENTS = setting(
    "most_entrenchments", 15, "The entrenchments that a hex can hold.", source="14.02.5", high=99
)
ENTRENCHMENT_UNIT = setting(
    "entrenchment_unit",
    ["squad_of_room", "turn_of_digging"],
    "What counts as one entrenchment: room for one squad, or all that one turn's digging makes.",
    source="14.02.5",
)
ENTRENCHMENT_DEFENSE = setting(
    "entrenchment_strength", 4, "The defense of a hex's entrenchments themselves.", source="14.02.5", high=20
)
MARINE_DEFENSE = setting(
    "marine_defense",
    2,
    "What water multiplies a marine squad's defense by.",
    source="15.01",
    provenance=BASE_GAME,
    low=1,
    high=10,
)
ENTRENCHMENT_MULTIPLIER = setting(
    "entrenchment_multiplier",
    ["replaces_terrain", "multiplies_terrain"],
    "Whether the entrenchments' multiplier takes the place of the terrain's, or comes on top.",
    source="14.02.5",
)
PARTLY_ENTRENCHED = setting(
    "partly_entrenched",
    ["squad_by_squad", "whole_group"],
    "Who gains when the entrenchments have room for only some of the squads that defend together.",
    source="14.02.5",
)
ENTRENCHMENT_OWN_TERRAIN = setting(
    "entrenchment_own_terrain",
    False,
    "Whether terrain multiplies the defense of entrenchments themselves, as it does a revetment's.",
    source="14.02.5",
)


@rule(source="14.02.5", example={"squads": 3, "entrenched": 2, "terrain": "forest"})
def entrenched_defense(
    play: Play,
    squads: Annotated[CounterSquads, Input("Squads")],
    entrenched: Entrenched,
    terrain: Terrain = CLEAR,
    unit: UnitType = INFANTRY,
) -> int:
    """Entrenchments multiply a squad's defense by {entrenchment_effects[clear][multiplier]} in the clear,
    {entrenchment_effects[forest][multiplier]} in forest and {entrenchment_effects[rubble][multiplier]} in
    rubble, {entrenchment_multiplier: in place of | on top of} the terrain's own multiplier.

    Where there is room for only some of a counter's squads, {partly_entrenched: the others have only the
    terrain | all of them gain}.
    """
    play.require(is_infantry(unit), f"Entrenchments shelter only infantry, and the {unit} is not.")
    inside = min(squads, entrenched)
    outside_multiplier = inside_multiplier = terrain.infantry_defense
    if terrain.submerges and is_marine(unit):
        outside_multiplier = play.setting(MARINE_DEFENSE)
    if inside and terrain.name not in play.table(ENTRENCHMENT_EFFECTS):
        play.note(f"Entrenchments are of no use in {terrain} terrain.")
        inside = 0
    if inside:
        inside_multiplier = play.table(ENTRENCHMENT_EFFECTS).cell(terrain.name, "multiplier")
        if outside_multiplier != 1 and play.setting(ENTRENCHMENT_MULTIPLIER) == "multiplies_terrain":
            inside_multiplier *= outside_multiplier
        if inside < squads and play.setting(PARTLY_ENTRENCHED) == "whole_group":
            inside = squads
    outside = squads - inside
    terms = {
        f"{inside} entrenched (×{inside_multiplier})": inside * unit.defense * inside_multiplier,
        f"{outside} in {terrain} (×{outside_multiplier})": outside * unit.defense * outside_multiplier,
    }
    return int(play.add("Squads", terms))


@rule(
    source="14.02.5",
    example={"squads": 3},
    notes=[
        "One entrenchment is {entrenchment_unit: room for one squad | all that one turn's digging makes}.",
        "We refuse to dig where it would give nothing.",
    ],
)
def dig_entrenchments(
    play: Play,
    squads: Squads = 0,
    vulcans: Vulcans = 0,
    drones: Drones = 0,
    terrain: Terrain = CLEAR,
    existing: Annotated[Entrenchments, Input("Entrenchments there already")] = 0,
    revetment: Annotated[bool, Input("Inside a revetment")] = False,
    arms_lost: ArmsLost = 0,
) -> int:
    """The crew's best die digs room for {entrenchment_rolls[1][squads]: squad}, or for
    {entrenchment_rolls[5][squads]} on a 5, or {entrenchment_rolls[6][squads]} on a 6. A hex holds up to
    {most_entrenchments}.
    """
    play.require(
        terrain.name in play.table(ENTRENCHMENT_EFFECTS), f"Entrenchments are of no use in {terrain} terrain."
    )
    if revetment:
        play.require(play.setting(ENTRENCH_IN_REVETMENT), "A revetment cannot hold entrenchments.")
    room = play.setting(MOST_ENTRENCHMENTS) - existing
    play.require(room > 0, "The hex holds no more entrenchments.")
    best = play.highest(crew_dice(play, squads, vulcans, drones, arms_lost), DIE, "Digging")
    dug = int(play.row_from(ENTRENCHMENT_ROLLS, best).squads)
    return min(dug, room) if play.setting(ENTRENCHMENT_UNIT) == "squad_of_room" else dug


@rule(
    source="14.02.5",
    example={"strength": 4, "entrenchments": 3},
    notes=[
        "Terrain {entrenchment_own_terrain: multiplies | does not multiply} their defense.",
        "Units in the hex take spillover as usual.",
    ],
)
def attack_entrenchments(
    play: Play,
    strength: Strength,
    entrenchments: Entrenchments,
    spillover: Annotated[bool, Input("The fire is only spillover")] = False,
    terrain: Terrain = CLEAR,
) -> int:
    """A hex's entrenchments can be attacked at defense {entrenchment_strength}: a D removes one, and an X
    all. Spillover does nothing to them.
    """
    if spillover:
        play.note("Spillover does nothing to entrenchments.")
        return entrenchments
    sheltered = terrain.other_defense != 1 and play.setting(ENTRENCHMENT_OWN_TERRAIN)
    defense = play.setting(ENTRENCHMENT_DEFENSE) * (terrain.other_defense if sheltered else 1)
    result = play.run(attack, strength, defense)
    return max(squads_left(entrenchments, result), 0)
