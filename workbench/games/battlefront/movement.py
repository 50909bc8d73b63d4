"""Bogging down."""

from workbench.engine import BASE_GAME, STAND_IN, Play, rule, setting
from workbench.games.battlefront.units import DIE, Modifier
from workbench.games.battlefront.visibility import Light, Visibility, effect

BOG_DOWN_TARGET = setting(
    "bog_down_target",
    4,
    "The least modified d10 with which a unit does not bog down.",
    source="Bog Down",
    provenance=STAND_IN,
    low=1,
    high=20,
)


@rule(source="Bog Down", provenance=BASE_GAME, example={"visibility": "night_good"})
def bog_down(play: Play, modifier: Modifier = 0, visibility: Light = Visibility.DAY) -> bool:
    """A unit keeps moving on a d10 of {bog_down_target} or more, and otherwise bogs down. The roll takes
    {visibility_effects[dusk][bog_down]:+} at dusk, {visibility_effects[night_good][bog_down]:+} on a clear
    night and {visibility_effects[night_poor][bog_down]:+} on a poor one.
    """
    bonus = play.add("Modifiers", {"Visibility": effect(play, "bog_down", visibility), "Other": modifier})
    return not play.passes(DIE, play.setting(BOG_DOWN_TARGET) - bonus, "Keep moving")
