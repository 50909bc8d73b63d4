"""One question for every light and place: is that unit seen from here?"""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated

from workbench.engine import Input, Length, Play, Worked, inches, rule, table
from workbench.games.battlefront.buildings import Level, spot_over_buildings
from workbench.games.battlefront.cover import useful_position
from workbench.games.battlefront.ladder import (
    DENSE_LIMIT,
    Concealed,
    Concealment,
    Target,
    TargetClass,
    spotting_range,
)
from workbench.games.battlefront.lights import illumination
from workbench.games.battlefront.positions import (
    POSITION_PROPERTIES,
    Flat,
    Position,
    Works,
    flat_modifier,
    position_after_moving,
)
from workbench.games.battlefront.sneaking import (
    Action,
    FirstAction,
    SecondAction,
    changes_place,
    sneak_spotting,
)
from workbench.games.battlefront.visibility import Light, Visibility, effect
from workbench.games.battlefront.wrecks import WRECK_EFFECTS, Wreck

TARGET, LIGHT, HEIGHT, MORE = "Target", "Light", "More: buildings", "More: ground and smoke"


class Screen(StrEnum):
    """What lies across the line of sight."""

    NOTHING = "nothing"
    THINNING_SMOKE = "thinning_smoke"
    SMOKE = "smoke"
    SMOKING_WRECK = "smoking_wreck"
    BURNING_WRECK = "burning_wreck"
    FIRE = "fire"


SPOTTING_SHIFTS = table(
    "spotting_shifts",
    "The steps up or down the spotting table for a target that moves or fires, and for smoke.",
    source="3. Sneak Manoeuvre Action; 8. Knocked Out Vehicle Table",
)
_WRECKS = {Screen.SMOKING_WRECK: Wreck.SMOKES, Screen.BURNING_WRECK: Wreck.BURNS}
_ON_THE_EDGE = {"distance": 8, "target": "troops", "concealment": "sparse_edge"}


@dataclass(frozen=True)
class Sighting:
    """`within` is the furthest that the target would be spotted: 0 where sight is blocked."""

    spotted: bool
    within: Length
    reason: str

    def __str__(self) -> str:
        return f"{'Spotted' if self.spotted else 'Not spotted'}: {self.reason}"


def screen_shift(play: Play, screen: Screen) -> int:
    if screen in _WRECKS:
        return int(play.cell(WRECK_EFFECTS, _WRECKS[screen], "spotting"))
    return 0 if screen is Screen.NOTHING else int(play.cell(SPOTTING_SHIFTS, screen, "steps"))


@rule(
    source="5 to 7. Multi-Level BUS, Night and Dusk",
    example={**_ON_THE_EDGE, "action": "move", "visibility": "night_good", "target_lit": True},
    notes=["A burning building or field blocks sight through it but not into it. A burning wreck is smoke."],
    worked=[
        Worked("Sneaking to a sparse edge", {**_ON_THE_EDGE, "action": "sneak"}, gives={"within": inches(5)}),
        Worked("Moving to a sparse edge", {**_ON_THE_EDGE, "action": "move"}, gives={"within": inches(10)}),
    ],
)
def spot(
    play: Play,
    distance: Annotated[Length, Input("Distance", 0, usual=(0, 40), step=0.5, unit="in", group=TARGET)],
    target: Annotated[Target, Input("Class", group=TARGET)] = TargetClass.TROOPS,
    concealment: Annotated[Concealed, Input(group=TARGET)] = Concealment.OPEN,
    action: Annotated[FirstAction, Input(group=TARGET)] = Action.NONE,
    second_action: Annotated[SecondAction, Input(group=TARGET)] = Action.NONE,
    fired: Annotated[bool, Input("It fired", group=TARGET)] = False,
    position: Annotated[Works, Input(group=TARGET)] = Position.NONE,
    visibility: Annotated[Light, Input(group=LIGHT)] = Visibility.DAY,
    target_lit: Annotated[bool, Input("Target lit by a flare or fire", group=LIGHT)] = False,
    spotter_lit: Annotated[bool, Input("Spotter lit by a flare or fire", group=LIGHT)] = False,
    spotter_level: Annotated[Level, Input("Spotter's level", group=HEIGHT)] = 0,
    target_level: Annotated[Level, Input("Target's level", group=HEIGHT)] = 0,
    building_between: Annotated[Level | None, Input("Building between: top level", group=HEIGHT)] = None,
    in_street: Annotated[bool, Input("Target is in a street", group=HEIGHT)] = False,
    across_street: Annotated[bool, Input("Troops face to face across a street", group=HEIGHT)] = False,
    screen: Annotated[Screen, Input("Across the line", group=MORE)] = Screen.NOTHING,
    flat: Annotated[Flat, Input(group=MORE)] = False,
    on_rubble: Annotated[bool, Input("Its aim point is rubble", group=HEIGHT)] = False,
) -> Sighting:
    """Shift the spotting distance {spotting_shifts[moving_or_firing][steps]:+} if the target moves or fires,
    {visibility_effects[day][higher_spotter]:+} for a higher spotter by day,
    {flat_terrain[spotting][modifier]:+} on flat ground, {position_properties[improved][spotting]:+} for an
    improved position, {spotting_shifts[smoke][steps]:+} for smoke and
    {spotting_shifts[thinning_smoke][steps]:+} for thinning smoke. Dusk is
    {visibility_effects[dusk][spotting]:+}, a clear night {visibility_effects[night_good][spotting]:+} and a
    poor night {visibility_effects[night_poor][spotting]:+}. A target in a street is spotted within
    {dense_spotting_limit} at most.
    """
    if screen is Screen.FIRE:
        return Sighting(False, inches(0), "a fire blocks the line.")
    if building_between is not None:
        over = play.run(spot_over_buildings, spotter_level, building_between, target_level)
        if not over:
            return Sighting(False, inches(0), over.reason)
    if across_street:
        return Sighting(True, distance, "troops see the sector straight across a street.")
    moved = play.run(sneak_spotting, action, second_action)
    if changes_place(action, second_action):
        position = play.run(position_after_moving, position)
    works = play.table(POSITION_PROPERTIES).row(useful_position(play, position, target_level, on_rubble))
    terms = {
        "Moving or firing": play.table(SPOTTING_SHIFTS).cell("moving_or_firing", "steps") * (moved or fired),
        "Light": play.run(illumination, visibility, target_lit, spotter_lit).spotting,
        "Higher spotter": effect(play, "higher_spotter", visibility) if spotter_level > target_level else 0,
        "Position": works.spotting,
        "Smoke": screen_shift(play, screen),
        "Flat ground": flat_modifier(play, "spotting", flat),
    }
    if in_street and concealment is not Concealment.DENSE_DEEP:
        concealment = Concealment.DENSE_EDGE
    within = play.run(spotting_range, target, concealment, play.add("Steps", terms))
    if in_street:
        within = min(within, play.setting(DENSE_LIMIT))
    return Sighting(distance <= within, within, f"it can be seen within {within}.")
