"""External Conditions: the light and the weather."""

from dataclasses import dataclass
from typing import Annotated

from workbench.engine import Input, Play, Row, rule, setting, table
from workbench.engine.names import in_words
from workbench.games.gear_krieg.detection import DAY_RATING, NIGHT_RATING
from workbench.games.gear_krieg.scales import Scale, at_scale

EXTERNAL_CONDITIONS = table(
    "external_conditions",
    "The Tactical MUs that make a point of Obscurement, and what each condition does to sight and aircraft.",
    source="Step 2C: External Conditions",
    notes=(
        "Twilight is the book's Dawn/Dusk.",
        "Sandstorms are explained in the Rulebook alone, so that row is a stand-in.",
    ),
)
BLIZZARD_OBSCUREMENT = setting(
    "blizzard_obscurement",
    2,
    "The Obscurement that the Blizzard/Storm subplot gives every target.",
    source="Step 4: Subplots",
    high=10,
)

Condition = Annotated[Row, Input("Light or weather", table=EXTERNAL_CONDITIONS)]


@dataclass(frozen=True)
class Weather:
    """Both Obscurements add to the terrain's. `detection_modifier` adds to the daytime Visual Rating."""

    detection_obscurement: int
    fire_obscurement: int
    detection_modifier: int
    night: bool
    air_support: bool

    def __str__(self) -> str:
        hindered = (
            "detection and fire" if self.fire_obscurement == self.detection_obscurement else "detection"
        )
        effects = {
            f"Obscurement +{self.detection_obscurement} to {hindered}": self.detection_obscurement,
            f"+{self.fire_obscurement} to fire": 0 < self.fire_obscurement < self.detection_obscurement,
            f"Detection {self.detection_modifier:+}": self.detection_modifier,
            "night rules": self.night,
            "no air support": not self.air_support,
        }
        return ", ".join(words for words, holds in effects.items() if holds) or "no effect"


@rule(
    source="Step 2C: External Conditions",
    example={"condition": "fog", "distance": 10},
    notes=["The depths are taken as Tactical MUs, and so are scaled in a Skirmish."],
)
def weather_effects(
    play: Play,
    condition: Condition,
    distance: Annotated[float, Input("MUs to the target", 0, 10_000, usual=(0, 60), step=0.5)] = 0,
    blizzard: Annotated[bool, Input("Blizzard/Storm subplot")] = False,
    scale: Scale = Scale.TACTICAL,
) -> Weather:
    """Each whole {external_conditions[fog][mus_per_obscurement]} MU of fog,
    {external_conditions[heavy_rain][mus_per_obscurement]} of heavy rain or
    {external_conditions[rain][mus_per_obscurement]} of rain is a point of Obscurement; fog
    {external_conditions[fog][hinders_fire]: hinders shooting too | leaves shooting alone}. A blizzard adds
    {blizzard_obscurement}. Twilight is {external_conditions[twilight][detection_modifier]:+} to Detection,
    but never worse than night. Winds {external_conditions[winds][air_support]: allow | ground all} aircraft.
    """
    depth = condition.mus_per_obscurement
    haze = int(distance // at_scale(play, depth, scale)) if depth else 0
    storm = play.setting(BLIZZARD_OBSCUREMENT) if blizzard else 0
    obscurement = play.add("Obscurement", {in_words(condition): haze, "Blizzard": storm})
    dimming = condition.detection_modifier
    if dimming:
        dimming = max(dimming, min(0, play.setting(NIGHT_RATING) - play.setting(DAY_RATING)))
    against_fire = obscurement if condition.hinders_fire else storm
    return Weather(obscurement, against_fire, dimming, condition.night, condition.air_support)
