"""Armour and cover, and what hits do to the figures of a squad."""

from collections.abc import Callable, Iterable
from enum import StrEnum, auto
from typing import Annotated, NamedTuple, TypeVar

from workbench.engine import BASE_GAME, Input, Play, Row, rule, table
from workbench.games.stargrunt.dice import DIE_SIZES, DieType, die_covering, shifted, steps_past_d12

T = TypeVar("T")


class Cover(StrEnum):
    OPEN = auto()
    SOFT = auto()
    HARD = auto()


class Wound(StrEnum):
    UNHARMED = auto()
    WOUNDED = auto()
    KILLED = auto()


_HURT_FIRST = tuple(reversed(Wound))


class Casualties(NamedTuple):
    wounded: int = 0
    killed: int = 0

    def __str__(self) -> str:
        counts = [f"{count} {name}" for name, count in self._asdict().items() if count]
        return ", ".join(counts) or "no casualties"

    def plus(self, wound: Wound) -> "Casualties":
        return Casualties(self.wounded + (wound == Wound.WOUNDED), self.killed + (wound == Wound.KILLED))


ARMOUR = table(
    "armour",
    "Personal armour: its die, and whether it is a rigid suit with its own air.",
    source="Armour",
    allows={"die": DIE_SIZES},
    provenance=BASE_GAME,
    topic="fire",
    notes=(
        "Clamshell is the NSL panzergrenadiers' suit. Which suits are sealed is from FAEs Versus Infantry.",
        "No figure for Phalon armour was found.",
    ),
)
COVER = table(
    "cover",
    "How many types cover raises the range die, the armour die and a hidden unit's die.",
    source="Cover",
    provenance=BASE_GAME,
    topic="fire",
)
TERRAIN = table(
    "terrain",
    "The cover that each kind of ground gives, and whether it hides what lies beyond.",
    source="Cover",
    provenance=BASE_GAME,
    topic="fire",
    holds={"cover": Cover},
)

Armour = Annotated[Row, Input("Armour", table=ARMOUR)]
ArmourDie = Annotated[DieType, Input("Armour die")]
ImpactDie = Annotated[DieType, Input("Impact die")]
Figures = Annotated[int, Input("Figures", 1, 12)]
InCover = Annotated[Cover, Input("Cover")]
InPosition = Annotated[bool, Input("In position")]


@rule(
    source="Impact and armour",
    provenance=BASE_GAME,
    topic="fire",
    example={"impact": 10, "armour": 6},
    notes=["The further roll that power armour makes when wounded is not included."],
)
def impact_vs_armour(play: Play, impact: ImpactDie, armour: ArmourDie) -> Wound:
    """An impact roll above the armour roll wounds. If it is more than double, it kills."""
    return wound_from(play.d(impact, "Impact"), play.d(armour, "Armour"))


def wound_from(blow: int, protection: int) -> Wound:
    if blow > 2 * protection:
        return Wound.KILLED
    return Wound.WOUNDED if blow > protection else Wound.UNHARMED


def open_shift(impact: int, armour: int, steps: int) -> tuple[DieType, DieType]:
    """Raise the armour die; each step that would pass D12 lowers the impact die instead."""
    return shifted(impact, -steps_past_d12(armour, steps)), shifted(armour, steps)


def casualties_among(play: Play, figures: Iterable[T], fate: Callable[[T], Wound]) -> Casualties:
    """Roll once for each figure."""
    return play.fold(lambda so_far, figure: so_far.plus(fate(figure)), figures, Casualties())


def worsened(before: Wound, wound: Wound) -> Wound:
    """A second wound in one attack kills."""
    if Wound.UNHARMED in (before, wound):
        return wound if before is Wound.UNHARMED else before
    return Wound.KILLED


@rule(
    source="Allocating casualties",
    provenance=BASE_GAME,
    topic="fire",
    example={"hits": 3, "impact": 10, "armour": 6, "figures": 8},
    notes=[
        "After each hit, the figures after the first are renumbered with the hurt ones first. The odds are "
        "the same."
    ],
)
def hits_on_squad(
    play: Play,
    hits: Annotated[int, Input("Potential hits", 0, 30, usual=(0, 8))],
    impact: ImpactDie,
    armour: ArmourDie,
    figures: Figures,
) -> Casualties:
    """Roll each hit against armour, and dice for who takes it. A second wound on one figure kills. The die is
    the smallest that covers the squad, and a roll past the last figure counts on from the first.
    """

    def take_hit(squad: tuple[Wound, ...]) -> tuple[Wound, ...]:
        wound = play.run(impact_vs_armour, impact, armour)
        if wound is Wound.UNHARMED:
            return squad
        struck = (play.d(die_covering(figures), "Who is hit") - 1) % figures
        after = list(squad)
        after[struck] = worsened(squad[struck], wound)
        # Only the first figure can be likelier than the rest, so the others need not be told apart.
        return after[0], *sorted(after[1:], key=_HURT_FIRST.index)

    squad = play.repeat(take_hit, (Wound.UNHARMED,) * figures, limit=hits, label="Hit")
    return Casualties(squad.count(Wound.WOUNDED), squad.count(Wound.KILLED))
