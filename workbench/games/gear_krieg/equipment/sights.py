"""Sights: what each adds to an attack, by range, light and weather."""

from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, Row, rule, setting, table
from workbench.games.gear_krieg.combat import Band
from workbench.games.gear_krieg.dice import Skill, threshold_test


class Light(StrEnum):
    """A bright day is such as the desert has."""

    DAY = auto()
    BRIGHT_DAY = auto()
    STARLIT_NIGHT = auto()
    DARK_NIGHT = auto()


class Sky(StrEnum):
    """Light snow counts as rain."""

    CLEAR = auto()
    RAIN_OR_FOG = auto()
    HEAVY_SNOW = auto()


SIGHT_BONUSES = table(
    "sight_bonuses",
    "Each sight's bonus at Long and Extreme range, at night and in bad weather. A blank means it is useless.",
    source="Sights",
)
NIGHT_ATTACK_PENALTY = setting(
    "night_attack_penalty",
    2,
    "What darkness takes off an Attack roll. The night rules are in the Rulebook alone.",
    source="Sights",
    provenance=STAND_IN,
    high=10,
)
INFRARED_SIGHTS = setting(
    "infrared_sights",
    ["offset_darkness", "flat"],
    "Whether a sight's night bonus can only cancel the penalty for darkness, or counts in full.",
    source="Sights",
)
INFRARED_THRESHOLD = setting(
    "infrared_notice_threshold", 4, "The Threshold to notice an infrared beam.", source="Sights", high=20
)

Sight = Annotated[Row | None, Input("Sight", table=SIGHT_BONUSES)]
Lighting = Annotated[Light, Input("Light")]
Weather = Annotated[Sky, Input("Weather", help="Light snow counts as rain. Add its Obscurement separately.")]


@rule(
    source="Detection Devices; Sights",
    example={"sight": "Scope", "band": "long"},
    notes=[
        "Binoculars help only in spotting.",
        "Of a night bonus and a weather bonus the better counts, and the bonus for range adds to it.",
    ],
)
def sights_and_optics(
    play: Play,
    sight: Sight,
    band: Annotated[Band, Input("Range Band")],
    light: Lighting = Light.DAY,
    weather: Weather = Sky.CLEAR,
    passive_mode: Annotated[bool, Input("Active Infrared is used passively", help="After May 1942.")] = False,
) -> int:
    """Darkness is -{night_attack_penalty} to an Attack roll. A scope gives
    {sight_bonuses[Scope][long_range]:+} at Long and Extreme range on a clear day. Passive infrared gives
    {sight_bonuses[Passive Infrared Sight][dark_night]:+} at night, {sight_bonuses[Passive Infrared
    Sight][heavy_snow]:+} in heavy snow and {sight_bonuses[Passive Infrared Sight][rain_or_fog]:+} in rain or
    fog. A starlight sight gives {sight_bonuses[Light Amplification Sight][starlit_night]:+} on a starlit
    night, and active infrared shoots as by day.

    Each of the others has its bonus for range too, wherever it works. A night bonus {infrared_sights: can
    only cancel the darkness | counts in full}.
    """
    if passive_mode and sight is not None and sight.lights_the_dark:
        sight = play.row(SIGHT_BONUSES, "Passive Infrared Sight")
    night = light in (Light.STARLIT_NIGHT, Light.DARK_NIGHT)
    lit = sight is not None and sight.lights_the_dark
    darkness: int = play.setting(NIGHT_ATTACK_PENALTY) if night and not lit else 0
    terms = {"Darkness": -darkness}
    if sight is not None:
        at_night, in_weather = sight[light] if night else 0, 0 if weather == Sky.CLEAR else sight[weather]
        if at_night is None or in_weather is None or (light == Light.BRIGHT_DAY and not sight.works_in_glare):
            play.note(f"The {sight} is no help in this light or weather.")
        else:
            if at_night and play.setting(INFRARED_SIGHTS) == "offset_darkness":
                at_night = min(at_night, darkness)
            terms[str(sight)] = max(at_night, in_weather)
            terms["At long range"] = sight.long_range if band in (Band.LONG, Band.EXTREME) else 0
    return play.add("Sight and light", terms)


@rule(source="Sights", topic="detection", example={"skill": 2, "sight": "Passive Infrared Sight"})
def notice_infrared(play: Play, skill: Skill, sight: Sight) -> bool:
    """A unit with an infrared sight notices a beam that is on it by a Skill test against
    {infrared_notice_threshold}.
    """
    play.require(sight is not None and "Infrared" in str(sight), "only an infrared sight shows the beam.")
    return play.run(threshold_test, skill, play.setting(INFRARED_THRESHOLD)).passed
