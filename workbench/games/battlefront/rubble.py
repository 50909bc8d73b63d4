"""Knocking buildings down, and the rubble that they leave."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal

from workbench.engine import STAND_IN, Input, Length, Play, Worked, millimetres, rule, setting, table
from workbench.games.battlefront.buildings import Building, Level, Structure
from workbench.games.battlefront.combat import FireResult, Strength, TargetGrade, fire_result, fire_score
from workbench.games.battlefront.cover import Cover, cover_direct_fire
from workbench.games.battlefront.lights import illumination
from workbench.games.battlefront.night import NightTrained, night_discipline
from workbench.games.battlefront.positions import Position, Works
from workbench.games.battlefront.units import BASE_SIZES, DIE, Discipline, Kind, Modifier, State, UnitKind
from workbench.games.battlefront.visibility import Light, Visibility

SECTION = "12. Destroying BUS and Rubble"
AIM_POINTS = 4
_USUAL_SIDE = millimetres(40)


class Material(StrEnum):
    STONE = "stone"
    WOOD = "wood"


Built = Annotated[Material, Input("Built of")]
Shape = Annotated[Structure, Input("Structure", help="An ordinary sector is a block whose top level is 0.")]
Factor = Annotated[int, Input("Indirect factor against troops", -10, 20, usual=(-1, 4))]
Uncovered = Annotated[int, Input("Aim points outside the template", 0, AIM_POINTS - 1)]
Side = Annotated[Length, Input("Side", 1, 1000, usual=(20, 120), unit="mm")]

BUILDING_STRENGTHS = table(
    "building_strengths",
    "The wrecked aim points that fell one level of each structure, and the direct-fire roll to wreck one.",
    source=SECTION,
    notes=("For towers and continuous buildings the text says turns. We read that as aim points.",),
)
BAIL_OUT_MODIFIERS = table(
    "collapse_bail_out_modifiers",
    "What troops add to a bail-out roll when their building falls.",
    source=SECTION,
)
RUBBLE_TARGET = setting(
    "shelling_rubble_target", 8, "The least modified d10 that wrecks an aim point.", source=SECTION, high=30
)
DIRECT_RUBBLE_TOTAL = setting(
    "direct_rubble_total",
    ["with_cover", "without_cover"],
    "Whether the building's own cover counts against the roll that wrecks an aim point by direct fire.",
    source=SECTION,
)
COLLAPSE_LAYERS = setting(
    "collapse_layers",
    ["standing_height", "first_height"],
    "The level that adds to the shelling of a tall building: the highest still standing, or its first top.",
    source=SECTION,
)
BAIL_OUT_TARGET = setting(
    "bail_out_target",
    6,
    "The least modified d10 with which troops bail out alive.",
    source="Bail Out",
    provenance=STAND_IN,
    low=1,
    high=20,
)


@dataclass(frozen=True)
class Strip:
    """Its centre is `right` and `down` from that of the sector, as seen on a map."""

    length: Length
    depth: Length
    right: Length
    down: Length

    def __str__(self) -> str:
        return f"a strip {self.length} long and {self.depth} deep, centred at ({self.right}, {self.down})"


@dataclass(frozen=True)
class BuildingHit:
    occupants: FireResult
    rubble: bool

    def __str__(self) -> str:
        return self.occupants.replace("_", " ") + (", and the aim point is rubble" if self.rubble else "")


@rule(
    source=SECTION,
    example={"factor": 2, "uncovered": 1, "level": 0},
    notes=["Our copy lacks the sign for uncovered aim points, and names no die. Both are our repairs."],
)
def shell_building(play: Play, factor: Factor, uncovered: Uncovered = 0, level: Level = 0) -> bool:
    """A salvo turns an aim point to rubble on {shelling_rubble_target} or more. Add to a d10 the factor
    against troops and the building's level, and take one off for each aim point outside the template.
    """
    bonus = play.add("Modifiers", {"Factor": factor, "Aim points uncovered": -uncovered, "Level": level})
    return play.passes(DIE, play.setting(RUBBLE_TARGET) - bonus, "Rubble")


def _falls(material: str, structure: str, hits: int) -> Worked:
    inputs = {"factor": 0, "material": material, "structure": structure, "top_level": 1, "to_ground": False}
    return Worked(f"One level: {material}, {structure}", inputs, dice=[10] * hits, gives=hits)


@rule(
    source=SECTION,
    example={"factor": 2, "material": "stone", "structure": "tower", "top_level": 3},
    notes=[
        "The top level falls first.",
        "The template stays put. The text picks among the aim points hit, so no other can be wrecked.",
    ],
    worked=[
        _falls("stone", "tower", 2),
        _falls("wood", "tower", 1),
        _falls("stone", "continuous", 3),
        _falls("wood", "continuous", 1),
    ],
)
def building_collapse(
    play: Play,
    factor: Factor,
    material: Built = Material.STONE,
    structure: Shape = Structure.BLOCK,
    top_level: Annotated[Level, Input("Top level")] = 0,
    uncovered: Uncovered = 0,
    to_ground: Annotated[bool, Input("Every level, not just the top one")] = True,
) -> int:
    """Each level falls in turn. A stone one falls with {building_strengths[stone][block]: aim point | aim
    points} wrecked, or {building_strengths[stone][continuous]} if continuous and
    {building_strengths[stone][tower]} in a tower. A wooden one takes {building_strengths[wood][block]},
    {building_strengths[wood][continuous]} and {building_strengths[wood][tower]}. A salvo wrecks one on
    {shelling_rubble_target} or more, adding the {collapse_layers: highest level still standing | building's
    first top level}.
    """
    needed = play.cell(BUILDING_STRENGTHS, material, structure)
    play.require(needed <= AIM_POINTS - uncovered, f"the template must cover {needed} aim points to fell it.")
    levels = Building(structure, top_level).levels[::-1] if to_ground else (top_level,)
    if len(levels) > 1 and play.setting(COLLAPSE_LAYERS) == "first_height":
        levels = (top_level,) * len(levels)
    return play.turns_until(
        lambda wrecked: wrecked + play.run(shell_building, factor, uncovered, levels[wrecked // needed]),
        0,
        until=lambda wrecked: wrecked >= needed * len(levels),
        label="Salvo",
    )


@rule(
    source=SECTION,
    example={"side": "right"},
    notes=["Troops at that aim point lose an improved position, but keep the building's cover."],
    worked=[
        Worked(
            "A strip's depth",
            {"side": "top"},
            gives={"depth": millimetres(20)},
            disagrees="The text also calls this half an inch, but 20 mm is 0.79 inches.",
        )
    ],
)
def rubble_strip(
    play: Play,
    side: Annotated[Literal["top", "right", "bottom", "left"], Input("Wrecked side, on the map")],
    width: Annotated[Side, Input("Sector's width")] = _USUAL_SIDE,
    height: Annotated[Side, Input("Sector's height on the map")] = _USUAL_SIDE,
) -> Strip:
    """A wrecked aim point spills a strip of rubble {base_sizes[rubble_strip][depth]} mm deep, outside the
    sector and along the whole of that side.
    """
    depth = millimetres(play.cell(BASE_SIZES, "rubble_strip", "depth"))
    right, down = {"top": (0, -1), "right": (1, 0), "bottom": (0, 1), "left": (-1, 0)}[side]
    centre = (width + depth) * Fraction(right, 2), (height + depth) * Fraction(down, 2)
    return Strip(height if right else width, depth, *centre)


@rule(
    source=SECTION,
    example={"strength": 4, "material": "stone"},
    notes=["The roll is the ordinary one, even if the sector is empty."],
)
def direct_fire_rubble(
    play: Play,
    strength: Strength,
    material: Built = Material.STONE,
    position: Works = Position.NONE,
    discipline: TargetGrade = Discipline.EXPERIENCED,
    modifier: Modifier = 0,
    visibility: Light = Visibility.DAY,
    target_lit: Annotated[bool, Input("Lit by a flare or fire")] = False,
    night_trained: NightTrained = False,
) -> BuildingHit:
    """Direct fire that knocks out also wrecks the aim point, on a roll of
    {building_strengths[stone][direct_fire]} or more against stone, or {building_strengths[wood][direct_fire]}
    against wood. The building's cover {direct_rubble_total: counts | does not count} against that.
    """
    cover = play.run(cover_direct_fire, position, Cover.BUILDING)
    terms = {
        "Cover": cover,
        "Darkness": play.run(illumination, visibility, target_lit).direct_fire,
        "Other": modifier,
    }
    discipline = play.run(night_discipline, visibility, discipline, night_trained)
    total = play.run(fire_score, strength, play.add("Modifiers", terms), discipline)
    result = play.run(fire_result, total)
    against_walls = total if play.setting(DIRECT_RUBBLE_TOTAL) == "with_cover" else total - cover
    wrecks = result is FireResult.KNOCKED_OUT and against_walls >= play.cell(
        BUILDING_STRENGTHS, material, "direct_fire"
    )
    return BuildingHit(result, wrecks)


@rule(source=SECTION, example={"unit": "troops", "state": "suppressed"})
def collapse_bail_out(
    play: Play, unit: Kind = UnitKind.TROOPS, state: Annotated[State, Input("State")] = State.GOOD_ORDER
) -> bool:
    """Troops bail out of a falling building on a d10 of {bail_out_target} or more, with
    {collapse_bail_out_modifiers[good_order][modifier]:+} in good order,
    {collapse_bail_out_modifiers[suppressed][modifier]:+} if suppressed and
    {collapse_bail_out_modifiers[disordered][modifier]:+} if disordered. Guns are lost.
    """
    play.require(not unit.is_vehicle, "only troops and guns occupy buildings.")
    if unit is UnitKind.GUN:
        return False
    bonus = play.cell(BAIL_OUT_MODIFIERS, state, "modifier")
    return play.passes(DIE, play.setting(BAIL_OUT_TARGET) - bonus, "Bail out")
