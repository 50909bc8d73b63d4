"""What becomes of a knocked-out vehicle."""

from enum import StrEnum
from fractions import Fraction
from typing import Annotated, Literal

from workbench.engine import Input, Play, Row, rule, setting, table
from workbench.games.battlefront.units import DIE

SECTION = "8. Knocked Out Vehicle Table"


class Wreck(StrEnum):
    COLD = "cold"
    SMOKES = "smokes"
    BURNS = "burns"


WRECK_MARKERS = {Wreck.COLD: "wreck", Wreck.SMOKES: "smoking wreck", Wreck.BURNS: "burning wreck"}

WRECK_MODIFIERS = table(
    "wreck_modifiers",
    "What is added to the roll for a knocked-out vehicle.",
    source=SECTION,
    notes=("Our copy of the text lacks the minus signs, which we have restored.",),
)
WRECK_EFFECTS = table(
    "wreck_effects",
    "The least roll for each wreck, its spotting shift and light, and what a campaign gets back from it.",
    source=SECTION,
    holds={"crew_lost": Fraction},
    notes=("Burning and smoking both last for the rest of the game.",),
)
PRONE_TO_BURN = table(
    "prone_to_burn",
    "Vehicles that catch fire easily, and their modifier.",
    source=SECTION,
    notes=("An early Sherman takes its own modifier alone, and not the later Sherman's as well.",),
)
WRECK_MODIFIER_STACKING = setting(
    "wreck_modifier_stacking",
    ["any_fire", "direct_fire"],
    "The fire whose large calibre makes a wreck likelier to burn.",
    source=SECTION,
)


@rule(
    source=SECTION,
    example={"cause": "direct_fire", "large_calibre": True, "vehicle": "Sherman"},
    notes=["The text names no die, so we use the d10."],
)
def knocked_out_vehicle(
    play: Play,
    cause: Annotated[Literal["direct_fire", "indirect_fire", "close_combat"], Input("Knocked out by")],
    soft: Annotated[bool, Input("Soft vehicle")] = False,
    small: Annotated[bool, Input("Small vehicle")] = False,
    fire_suppression: Annotated[bool, Input("Has fire suppression")] = False,
    large_calibre: Annotated[bool, Input("Hit by 88 mm or more")] = False,
    prone_to_burn: Annotated[int, Input("Prone to burn, by scenario", 0, 2)] = 0,
    vehicle: Annotated[Row | None, Input("Listed as prone to burn", table="prone_to_burn")] = None,
) -> Wreck:
    """Roll a d10 for a wreck: it burns on {wreck_effects[burns][at_least]} or more, and smokes on
    {wreck_effects[smokes][at_least]}. Indirect fire is {wreck_modifiers[indirect_fire][modifier]:+}, close
    combat {wreck_modifiers[close_combat][modifier]:+}, a soft vehicle {wreck_modifiers[soft][modifier]:+}, a
    small one {wreck_modifiers[small][modifier]:+} and fire suppression
    {wreck_modifiers[fire_suppression][modifier]:+}. {wreck_modifier_stacking: Any | Direct} fire of 88 mm or
    more is {wreck_modifiers[large_calibre][modifier]:+}. A Sherman is {prone_to_burn[Sherman][modifier]:+},
    or {prone_to_burn[Sherman before 1944][modifier]:+} before 1944.
    """
    if large_calibre and cause != "direct_fire":
        large_calibre = play.setting(WRECK_MODIFIER_STACKING) == "any_fire"
    applies = {
        cause: True,
        "soft": soft,
        "small": small,
        "fire_suppression": fire_suppression,
        "large_calibre": large_calibre,
    }
    modifiers = play.table(WRECK_MODIFIERS)
    terms = {
        name.replace("_", " ").capitalize(): modifiers.cell(name, "modifier")
        for name, counts in applies.items()
        if counts
    }
    terms["Prone to burn"] = max(prone_to_burn, 0 if vehicle is None else vehicle.modifier)
    score = play.add("Score", {"Die": play.d(DIE, "Wreck"), **terms})
    return Wreck(play.row_from(WRECK_EFFECTS, score, "at_least").name)
