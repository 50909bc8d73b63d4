"""The Tactical and Skirmish scales."""

from dataclasses import dataclass
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated

from workbench.engine import Input, Length, Play, Worked, metres, rule, table
from workbench.engine.wording import counted, number


class Scale(StrEnum):
    TACTICAL = auto()
    SKIRMISH = auto()


Distance = Annotated[int | Fraction, Input("Distance", 0, usual=(0, 40), unit="MU")]
GroundScale = Annotated[
    Length | None,
    Input("Ground in an MU", 1, 1000, unit="m", usual=(10, 50), step=40, help="Tactical, if left out."),
]

GAME_SCALES = table(
    "game_scales",
    "Metres in an MU, seconds in a turn, and the reach of Point Blank range in MUs.",
    source="Change of Scale",
    allows={"metres": (1, None), "seconds": (1, None)},
    topic="skirmish",
)


@dataclass(frozen=True)
class Converted:
    """`distance` and `turns` are at the new scale; `speed` is that of one Movement Point, in km/h."""

    distance: Fraction
    turns: Fraction
    metres: Fraction
    seconds: Fraction
    speed: Fraction

    def __str__(self) -> str:
        return (
            f"{number(self.distance)} MU ({number(self.metres)} m), "
            f"{counted(self.turns, 'turn')} ({number(self.seconds)} s)"
        )


@rule(
    source="Change of Scale",
    topic="skirmish",
    example={"distance": 4, "turns": 1},
    notes=["Minimum ranges and detection distances change scale as Range Bands do; the text is silent."],
    worked=[
        Worked("A Base Range of 1 in a Skirmish", {"distance": 1}, gives={"distance": 5, "speed": 6}),
        Worked("Ten Tactical turns are five minutes", {"turns": 10}, gives={"seconds": 300}),
    ],
)
def scale_conversion(
    play: Play,
    distance: Distance = 1,
    turns: Annotated[int | Fraction, Input("Turns", 0, usual=(0, 20))] = 1,
    from_scale: Annotated[Scale, Input("From")] = Scale.TACTICAL,
    to_scale: Annotated[Scale, Input("To")] = Scale.SKIRMISH,
) -> Converted:
    """A Tactical MU is {game_scales[tactical][metres]} m and its turn {game_scales[tactical][seconds]}
    seconds. In a Skirmish they are {game_scales[skirmish][metres]} m and {game_scales[skirmish][seconds]}
    seconds. Movement Points and rates of fire stay as they are.
    """
    old, new = play.row(GAME_SCALES, from_scale), play.row(GAME_SCALES, to_scale)
    metres, seconds = Fraction(distance * old.metres), Fraction(turns * old.seconds)
    speed = Fraction(new.metres * 3600, new.seconds * 1000)
    return Converted(metres / new.metres, seconds / new.seconds, metres, seconds, speed)


def at_scale(play: Play, tactical_distance: int | Fraction, scale: Scale) -> int | Fraction:
    """A listed distance in the MUs of the scale in play."""
    if scale == Scale.TACTICAL:
        return tactical_distance
    return play.run(scale_conversion, tactical_distance, to_scale=scale).distance


def map_scale(play: Play, ground_scale: Length | None) -> Scale:
    """The scale whose MU is nearest to the ground that a map's unit stands for."""
    if ground_scale is None:
        return Scale.TACTICAL
    scales = play.table(GAME_SCALES)
    midway = metres(Fraction(sum(scales.cell(scale, "metres") for scale in Scale), 2))
    return Scale.SKIRMISH if ground_scale < midway else Scale.TACTICAL
