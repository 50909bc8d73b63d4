from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from workbench.engine import STAND_IN, Input, Length, Row, allowed, inches, refused, rule, setting, table


class Armour(StrEnum):
    SOFT = auto()
    HARD = auto()


class Shot(NamedTuple):
    guns: Annotated[int, Input("Guns", 1, 4)]
    aimed: bool = False


UNITS = table("units", "Unit figures.", source="2", holds={"armour": Armour})
BANDS = table("bands", "Range bands.", source="3")
TO_HIT = setting("to_hit", 4, "What a gun needs.", source="4", low=2, high=6)
COVER = setting("cover", 1, "What cover adds.", source="4", provenance=STAND_IN)
TIES = setting("ties", ["hit", "miss"], "What a tie does.", source="4")
REACH = setting("reach", inches(12), "How far a gun fires.", source="4")
SHARE = setting("share", Fraction(1, 2), "The share that flees.", source="5")
NIGHT = setting("night", False, "Whether it is dark.", source="5")

Unit = Annotated[Row, Input("Target", table=UNITS)]


@rule(source="4")
def hit(play, cover: bool = False) -> bool:
    """One gun fires."""
    needed = play.add("Needed", {"Base": play.setting(TO_HIT), "Cover": play.setting(COVER) if cover else 0})
    return play.passes(6, needed + (play.setting(TIES) == "miss"), "To hit")


@rule(source="4", example={"target": "tank"}, notes=["A miss rolls no damage."])
def kill(play, target: Unit, cover: bool = False) -> bool:
    """Hit, then beat the defense."""
    return play.run(hit, cover) and play.d(6, "Damage") > target.defense


@rule(source="4", example={"target": "tank"})
def volley(play, target: Unit, guns: Annotated[int, Input("Guns", 1, 6)] = 2) -> int:
    """Count the kills."""
    return play.sum_of(guns, lambda: play.run(kill, target))


@rule(source="5", provenance=STAND_IN)
def morale(play) -> bool:
    """Hold on 3 or more."""
    return play.passes(6, 3)


@rule(source="4")
def in_reach(play, distance: Annotated[Length, Input("Range", 0, 48, unit="in")]):
    """Whether a gun reaches."""
    return allowed("It is near.") if distance <= play.setting(REACH) else refused("It is too far.")


@rule(source="6")
def everything(
    play,
    distance: Annotated[Length, Input("Range", 0, 48, unit="in")] = inches(6),  # noqa: B008
    count: Annotated[int, Input("Count", 1, 6)] = 1,
    strength: Fraction = Fraction(1),
    weight: float = 1.0,
    night: bool = False,
    armour: Armour = Armour.SOFT,
    die: Literal[4, 6] = 4,
    target: Unit = "tank",
    extras: Annotated[tuple[int, ...], Input(high=3)] = (),
    shot: Shot = Shot(1),  # noqa: B008
    cap: int | None = None,
) -> Fraction:
    """Takes every kind of input."""
    play.require(play.run(in_reach, distance))
    fixed = play.row_up_to(BANDS, distance.to("in")).bonus + count + strength + Fraction(weight) + night
    return (
        fixed + (armour is Armour.HARD) + target.defense + sum(extras) + shot.guns + (cap or 0) + play.d(die)
    )
