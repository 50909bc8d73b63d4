"""Flares and fires at night: where their light falls, and what it does."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from workbench.engine import STAND_IN, Input, Length, Play, inches, rule, setting, table
from workbench.games.battlefront.visibility import Light, Visibility, effect
from workbench.games.battlefront.wrecks import WRECK_EFFECTS, WRECK_MARKERS

FLARES = "5. Night Rules: Flares"
LIGHTS = "5. Night Rules: Flares; Fires"


class TemplateSize(StrEnum):
    SMALL = "small"
    LARGE = "large"


class LightSource(StrEnum):
    """A fire is a burning vehicle or building."""

    INDIRECT_FLARE = "indirect_flare"
    DIRECT_FLARE = "direct_flare"
    FIRE = "fire"


WeaponTemplate = Annotated[TemplateSize, Input("The weapon's template")]
Source = Annotated[LightSource, Input("Light")]
Offset = Annotated[Length, Input("Offset", -1000, 1000, usual=(-4, 4), step=0.25, unit="in")]

TEMPLATE_SIZES = table(
    "template_sizes",
    "The side, in inches, of the base game's square templates for indirect fire.",
    source="Indirect Fire",
    provenance=STAND_IN,
    topic="templates",
)
LIGHT_EFFECTS = table(
    "light_effects",
    "The spotting steps that light gives back against a unit in it, and those that it costs that unit.",
    source=LIGHTS,
    topic="night",
)
FLARE_DOUBLE_SIZE = setting(
    "flare_double_size",
    ["each_side", "area"],
    "Whether an indirect flare doubles each side of the weapon's template, or its area.",
    source=FLARES,
)
LIT_SPOTTER = setting(
    "lit_spotter",
    ["always", "at_unlit_targets"],
    "When a spotter who stands in light is dazzled: against every target, or only those in the dark.",
    source=LIGHTS,
)
FLARES_IN_POOR_NIGHT = setting(
    "flares_in_poor_night",
    ["two_steps", "all_steps"],
    "What light gives back on a night of poor visibility: as much as on a clear one, or all that is lost.",
    source=LIGHTS,
)
FREE_MOVE = setting(
    "opportunity_fire_free_move",
    inches(1),
    "How far a unit can move before it draws opportunity fire as a disappearing target.",
    source=FLARES,
)


@dataclass(frozen=True)
class Flare:
    side: Length
    lasts_until: str
    rounds_left: int

    def __str__(self) -> str:
        return f"a square of {self.side}, lit until {self.lasts_until}"


@dataclass(frozen=True)
class Illumination:
    spotting: int
    direct_fire: int

    def __str__(self) -> str:
        return f"spotting {self.spotting:+}, direct fire {self.direct_fire:+}"


def is_lit(play: Play, markers: tuple[str, ...], lit: bool = False) -> bool:
    """Flares, fires and burning vehicles light whatever they cover."""
    if lit or "flare" in markers or "fire" in markers:
        return True
    wrecks = (wreck for wreck, marker in WRECK_MARKERS.items() if marker in markers)
    return any(play.cell(WRECK_EFFECTS, wreck, "gives_light") for wreck in wrecks)


def lit_side(play: Play, source: LightSource, template: TemplateSize) -> Length:
    """The side of the square that a light covers."""
    if source is not LightSource.INDIRECT_FLARE:
        return inches(play.cell(TEMPLATE_SIZES, TemplateSize.SMALL, "inches"))
    side = inches(play.cell(TEMPLATE_SIZES, template, "inches"))
    return side * (2 if play.setting(FLARE_DOUBLE_SIZE) == "each_side" else 2**0.5)


@rule(source=FLARES, example={"method": "indirect", "template": "large"}, topic="night")
def flares(
    play: Play,
    method: Annotated[Literal["indirect", "direct"], Input("Fired as")],
    firer: Annotated[Literal["indirect_weapon", "commander", "other"], Input("Fired by")] = "indirect_weapon",
    target: Annotated[Literal["spotted", "suspected", "landmark", "unknown"], Input("Target")] = "suspected",
    template: WeaponTemplate = TemplateSize.SMALL,
    rounds: Annotated[int, Input("Flare rounds in hand", 0, 99, usual=(0, 4))] = 1,
) -> Flare:
    """An indirect flare doubles {flare_double_size: each side | the area} of the weapon's template, and lasts
    until its next indirect fire phase. A direct one is a square of {template_sizes[small][inches]} inches,
    and lasts for this player turn. Commanders fire only direct ones.
    """
    play.require(rounds > 0, "the unit has no flares left.")
    play.require(firer != "other", "only commanders and indirect-fire weapons have flares.")
    play.require(target != "unknown", "a flare needs a spotted or suspected unit, or a landmark, to aim at.")
    if method == "direct":
        play.require(target != "landmark", "a direct flare needs a spotted or suspected unit to aim at.")
        return Flare(lit_side(play, LightSource.DIRECT_FLARE, template), "this player turn ends", rounds - 1)
    play.require(firer == "indirect_weapon", "a commander fires flares only as direct fire.")
    side = lit_side(play, LightSource.INDIRECT_FLARE, template)
    return Flare(side, "the firer's next indirect fire phase", rounds - 1)


@rule(
    source=LIGHTS,
    example={"source": "indirect_flare", "along": 1, "across": 0.5},
    notes=["The text gives a burning vehicle's light no size. We use that of a fire in the open."],
    topic="night",
)
def in_light(
    play: Play,
    source: Source,
    along: Annotated[Offset, Input("Along, from the light's centre")],
    across: Annotated[Offset, Input("Across, from the light's centre")],
    template: WeaponTemplate = TemplateSize.SMALL,
) -> bool:
    """A unit is lit if its aiming point is under the template of a flare or a fire. That of a fire or a
    direct flare is a square of {template_sizes[small][inches]} inches. An indirect flare doubles
    {flare_double_size: each side | the area} of the weapon's.
    """
    return max(abs(along), abs(across)) * 2 <= lit_side(play, source, template)


@rule(
    source=LIGHTS,
    example={"visibility": "night_good", "target_lit": True},
    topic="night",
)
def illumination(
    play: Play,
    visibility: Light,
    target_lit: Annotated[bool, Input("Target lit by a flare or fire")] = False,
    spotter_lit: Annotated[bool, Input("Spotter lit by a flare or fire")] = False,
) -> Illumination:
    """Spotting shifts {visibility_effects[dusk][spotting]:+} at dusk,
    {visibility_effects[night_good][spotting]:+} on a clear night and
    {visibility_effects[night_poor][spotting]:+} on a poor one. Direct fire takes
    {visibility_effects[night_good][direct_fire]:+} on a clear night and
    {visibility_effects[night_poor][direct_fire]:+} on a poor one. A lit target is fired on as by day, and
    spotted at {light_effects[target_lit][spotting]:+}{flares_in_poor_night:  | , or as by day if that is
    better}. A lit unit itself spots at {light_effects[spotter_lit][spotting]:+} against {lit_spotter: any
    target | targets in the dark}.
    """
    shown, dazzled = (lit and visibility.is_night for lit in (target_lit, spotter_lit))
    if shown and dazzled:
        dazzled = play.setting(LIT_SPOTTER) == "always"
    steps = play.table(LIGHT_EFFECTS)
    terms = {
        "Visibility": effect(play, "spotting", visibility),
        "Target lit": steps.cell("target_lit", "spotting") if shown else 0,
        "Spotter dazzled": steps.cell("spotter_lit", "spotting") if dazzled else 0,
    }
    if (
        shown
        and terms["Visibility"] + terms["Target lit"] < 0
        and play.setting(FLARES_IN_POOR_NIGHT) == "all_steps"
    ):
        terms["Target lit"] = -terms["Visibility"]
    firing = effect(play, "direct_fire", Visibility.DAY if shown else visibility)
    return Illumination(play.add("Steps for the light", terms), firing)


@rule(source=FLARES, example={"to_edge": 1.5}, topic="night")
def leave_illumination(
    play: Play,
    to_edge: Annotated[Length, Input("Distance to the dark", 0, usual=(0, 3), step=0.25, unit="in")],
    source: Source = LightSource.INDIRECT_FLARE,
) -> bool:
    """A unit that leaves an indirect flare's light is a disappearing target. It escapes opportunity fire if
    it is within {opportunity_fire_free_move} of the dark.
    """
    play.require(source is LightSource.INDIRECT_FLARE, "this rule covers only flares fired indirectly.")
    return to_edge > play.setting(FREE_MOVE)
