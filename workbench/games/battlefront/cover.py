"""What terrain and prepared positions are worth against fire and in close combat."""

from enum import StrEnum
from typing import Annotated, Literal

from workbench.engine import Input, Play, rule, setting, table
from workbench.games.battlefront.buildings import BUILDING_LEVEL_EFFECTS, Level
from workbench.games.battlefront.combat import Armour, FireResult, Strength, TargetGrade, fire_combat
from workbench.games.battlefront.lights import illumination
from workbench.games.battlefront.night import NightTrained, night_discipline
from workbench.games.battlefront.positions import SECTION, Flat, Position, Works, flat_modifier
from workbench.games.battlefront.units import Discipline, Modifier
from workbench.games.battlefront.visibility import Light, Visibility, effect

MORE = "More about the target"


class Cover(StrEnum):
    OPEN = "open"
    SOFT = "soft"
    HARD = "hard"
    BUILDING = "building"


Terrain = Annotated[Cover, Input("Cover")]
Enfilade = Annotated[bool, Input("Enfiladed")]
Crossed = Annotated[Literal["nothing", "soft", "hard"], Input("Hedge or wall that the shot crosses")]
Storey = Annotated[Level, Input("Level, in a building")]
OnRubble = Annotated[bool, Input("At a wrecked aim point")]

DIRECT_FIRE_COVER = table(
    "direct_fire_cover",
    "The modifier to direct fire by position and cover, from the front and in enfilade.",
    source=SECTION,
    notes=("The prose could give any building the cover of an improved one. We follow the table.",),
)
INDIRECT_FIRE_COVER = table(
    "indirect_fire_cover",
    "The modifier to indirect fire by position, outside and in a building.",
    source=SECTION,
)
CLOSE_COMBAT_COVER = table(
    "close_combat_cover",
    "The defender's modifier by position and cover, from the front and when outflanked by day.",
    source=SECTION,
    notes=("One line hints that dug-in troops get no bonus. The table and its rule both give it, so we do.",),
)
OUTFLANKED_AT_NIGHT = setting(
    "outflanked_at_night",
    ["replaces", "adds"],
    "Whether night's modifier for being outflanked replaces the day's in the table, or adds to it.",
    source="5 and 7. Night Rules",
)


def useful_position(play: Play, position: Position, level: int, on_rubble: bool = False) -> Position:
    """Improving a position gains nothing upstairs, nor at an aim point that has turned to rubble."""
    counts = not on_rubble and play.table(BUILDING_LEVEL_EFFECTS).cell(level, "improved_cover")
    return position if counts or position not in (Position.IMPROVED, Position.DUG_IN) else Position.NONE


@rule(
    source=SECTION,
    example={"position": "improved", "terrain": "hard", "enfilade": True},
    notes=["A pill-box uses either this table or a fort's armour, never both."],
)
def cover_direct_fire(
    play: Play,
    position: Works,
    terrain: Terrain,
    enfilade: Enfilade = False,
    crosses: Crossed = "nothing",
    level: Storey = 0,
    on_rubble: OnRubble = False,
) -> int:
    """From the front, direct fire takes {direct_fire_cover[none][front_soft]:+} for soft cover,
    {direct_fire_cover[none][front_hard]:+} for hard and {direct_fire_cover[none][front_building]:+} for a
    building. An improved position is {direct_fire_cover[improved][front_open]:+} in the open and
    {direct_fire_cover[improved][front_hard]:+} in hard cover, a dug-in one
    {direct_fire_cover[dug_in][front_open]:+}, and a concrete pill-box
    {direct_fire_cover[concrete_pillbox][front_open]:+}. Enfilade in the open is
    {direct_fire_cover[none][enfilade_open]:+}. Only the best cover counts, and a hedge or wall only if the
    shot crosses it.
    """
    position = useful_position(play, position, level, on_rubble)
    covers = [terrain] if crosses == "nothing" else [terrain, Cover(crosses)]
    side = "enfilade" if enfilade else "front"
    return int(min(play.cell(DIRECT_FIRE_COVER, position, f"{side}_{cover}") for cover in covers))


@rule(source=SECTION, example={"position": "dug_in", "terrain": "open"})
def cover_indirect_fire(
    play: Play, position: Works, terrain: Terrain, level: Storey = 0, on_rubble: OnRubble = False
) -> int:
    """Indirect fire takes {indirect_fire_cover[none][building]:+} for a building,
    {indirect_fire_cover[dug_in][outside]:+} for a dug-in position,
    {indirect_fire_cover[entrenched][outside]:+} for a trench, {indirect_fire_cover[log_pillbox][outside]:+}
    for a log pill-box and {indirect_fire_cover[concrete_pillbox][outside]:+} for a concrete one. No other
    terrain helps.
    """
    place = "building" if terrain is Cover.BUILDING else "outside"
    return int(play.cell(INDIRECT_FIRE_COVER, useful_position(play, position, level, on_rubble), place))


@rule(source=SECTION, example={"position": "dug_in", "terrain": "soft", "outflanked": True})
def cover_close_combat(
    play: Play,
    position: Works,
    terrain: Terrain,
    outflanked: Annotated[bool, Input("Outflanked")] = False,
    visibility: Light = Visibility.DAY,
) -> int:
    """A defender takes {close_combat_cover[none][front_hard]:+} in hard cover,
    {close_combat_cover[none][front_building]:+} in a building and {close_combat_cover[dug_in][front_open]:+}
    if dug in. Outflanked in the open, it takes {close_combat_cover[none][outflanked_open]:+}. At night,
    {visibility_effects[night_good][outflanked]:+} {outflanked_at_night: replaces | adds to} that. Buildings,
    trenches and pill-boxes cannot be outflanked.
    """
    front = int(play.cell(CLOSE_COMBAT_COVER, position, f"front_{terrain}"))
    if not outflanked:
        return front
    flank = int(play.cell(CLOSE_COMBAT_COVER, position, f"outflanked_{terrain}"))
    if flank == front or not visibility.is_night:
        return flank
    start = front if play.setting(OUTFLANKED_AT_NIGHT) == "replaces" else flank
    return play.add(
        "Modifier", {"Cover": start, "Outflanked at night": effect(play, "outflanked", visibility)}
    )


@rule(
    source="10. Improved Position Clarifications; 5 and 7. Night Rules; 11. Flat Featureless Terrain",
    example={"strength": 2, "position": "improved", "terrain": "hard"},
    topic="combat",
)
def direct_fire(
    play: Play,
    strength: Strength,
    position: Works = Position.NONE,
    terrain: Terrain = Cover.OPEN,
    enfilade: Enfilade = False,
    visibility: Light = Visibility.DAY,
    target_lit: Annotated[bool, Input("Target lit by a flare or fire")] = False,
    armour: Annotated[Armour, Input(group=MORE)] = 0,
    discipline: Annotated[TargetGrade, Input(group=MORE)] = Discipline.EXPERIENCED,
    crosses: Annotated[Crossed, Input(group=MORE)] = "nothing",
    level: Annotated[Storey, Input(group=MORE)] = 0,
    on_rubble: Annotated[OnRubble, Input(group=MORE)] = False,
    flat: Annotated[Flat, Input(group=MORE)] = False,
    modifier: Annotated[Modifier, Input(group=MORE)] = 0,
    night_trained: Annotated[NightTrained, Input(group=MORE)] = False,
) -> FireResult:
    """Roll a d10, add the weapon's strength and the modifier for cover, and take off armour. Flat ground is
    {flat_terrain[direct_fire][modifier]:+}, and an unlit target on a clear night
    {visibility_effects[night_good][direct_fire]:+}. It suppresses on {fire_results[suppressed][at_least]},
    disorders on {fire_results[disordered][at_least]} and knocks out on {fire_results[knocked_out][at_least]}.

    Give the target's discipline by day. The rule lowers it for the night.
    """
    play.require(
        not flat or terrain in (Cover.OPEN, Cover.SOFT), "rocks and buildings are never flat and featureless."
    )
    discipline = play.run(night_discipline, visibility, discipline, night_trained)
    terms = {
        "Cover": play.run(cover_direct_fire, position, terrain, enfilade, crosses, level, on_rubble),
        "Darkness": play.run(illumination, visibility, target_lit).direct_fire,
        "Flat ground": flat_modifier(play, "direct_fire", flat),
        "Other": modifier,
    }
    return play.run(fire_combat, strength, play.add("Modifiers", terms), discipline, armour)


@rule(source=SECTION, example={"factor": 2, "position": "dug_in"}, topic="combat")
def indirect_fire(
    play: Play,
    factor: Annotated[Strength, Input("Indirect fire factor", usual=(-2, 4), help="With any concentration.")],
    position: Works = Position.NONE,
    terrain: Terrain = Cover.OPEN,
    discipline: TargetGrade = Discipline.EXPERIENCED,
    level: Storey = 0,
    on_rubble: OnRubble = False,
    armour: Armour = 0,
    visibility: Light = Visibility.DAY,
    night_trained: NightTrained = False,
) -> FireResult:
    """For each unit under the template, roll a d10, add the factor and the modifier for cover, and take off
    armour. It suppresses on {fire_results[suppressed][at_least]}, disorders on
    {fire_results[disordered][at_least]} and knocks out on {fire_results[knocked_out][at_least]}.
    """
    discipline = play.run(night_discipline, visibility, discipline, night_trained)
    cover = play.run(cover_indirect_fire, position, terrain, level, on_rubble)
    return play.run(fire_combat, factor, cover, discipline, armour)
