"""Artillery: where a round lands, and what its burst does."""

import math
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, STAND_IN, Input, Play, Row, rule, setting, table
from workbench.games.stargrunt.casualties import (
    COVER,
    Armour,
    ArmourDie,
    Casualties,
    Cover,
    Figures,
    InCover,
    InPosition,
    Wound,
    casualties_among,
    impact_vs_armour,
    open_shift,
)
from workbench.games.stargrunt.dice import DIE_SIZES, Leadership, Quality, quality_die
from workbench.games.stargrunt.fire import COVER_PAST_D12
from workbench.games.stargrunt.vehicles import (
    POINT_TARGETS,
    SUSPENSION,
    ArmourClass,
    Damage,
    MinorHit,
    armour_roll_by,
    damage_from,
    non_penetrating_hit,
)

_ARTILLERY = "Artillery"
HOURS = 12


class Size(StrEnum):
    SMALL = auto()
    MEDIUM = auto()
    LARGE = auto()
    VERY_LARGE = auto()


class Warhead(StrEnum):
    GENERAL_PURPOSE = auto()
    ANTI_PERSONNEL = auto()
    ANTI_ARMOUR = auto()


Delivery = Annotated[Size, Input("Delivery system")]
Specialist = Annotated[bool, Input("A specialist sees the spot")]
OpenSights = Annotated[bool, Input("Over open sights")]

BURST_RADIUS = table(
    "burst_radius",
    "The radius of a burst, by the size of the delivery system.",
    source=_ARTILLERY,
    provenance=BASE_GAME,
    topic="templates",
)
WARHEADS = table(
    "warheads",
    "Each warhead's impact against infantry, and against vehicles and buildings.",
    source=_ARTILLERY,
    allows={"point_die": DIE_SIZES, "infantry_die": DIE_SIZES},
    provenance=BASE_GAME,
    topic="templates",
)
SHELL_ARMOUR_DICE = setting(
    "shell_armour_dice",
    ["multiplied", "summed"],
    "Against a shell, class 2 armour doubles one D12 as in the base game, or adds two as against fuel-air.",
    source="Vehicle armour",
    provenance=BASE_GAME,
)
SHELL_WEAPON_SIZE = setting(
    "shell_weapon_size",
    1,
    "The weapon size that occupants must beat when a shell wrecks their vehicle or building.",
    source="Vehicle occupants",
    provenance=STAND_IN,
    low=1,
    high=5,
)


class Burst(NamedTuple):
    """A burst of `radius` inches, `deviation` inches from its mark towards the hour `clock` (0 if on it)."""

    deviation: int
    clock: int
    radius: int

    @property
    def offset(self) -> tuple[float, float]:
        """Inches from the mark, to the right and down the map. Twelve o'clock is the top."""
        angle = math.tau * self.clock / HOURS
        return round(self.deviation * math.sin(angle), 9), round(-self.deviation * math.cos(angle), 9)

    def __str__(self) -> str:
        return f"{self.deviation}\" off, at {self.clock} o'clock" if self.deviation else "on target"


@rule(
    source=_ARTILLERY,
    provenance=BASE_GAME,
    topic="templates",
    example={"quality": "regular", "leadership": 2},
)
def artillery_deviation(
    play: Play,
    quality: Quality,
    leadership: Leadership,
    specialist: Specialist = False,
    open_sights: OpenSights = False,
) -> int:
    """The first round is on target if the caller's quality die beats double its Leadership. A specialist need
    only beat Leadership. A miss is off by a D8 times the failed roll, in inches; over open sights, by a D8.
    """
    roll = play.d(quality_die(play, quality), "Accuracy")
    if roll > (leadership if specialist else 2 * leadership):
        return 0
    return play.d(8, "Deviation") * (1 if open_sights else roll)


@rule(
    source=_ARTILLERY,
    provenance=BASE_GAME,
    topic="templates",
    example={"quality": "regular", "leadership": 2},
)
def artillery_strike(
    play: Play,
    quality: Quality,
    leadership: Leadership,
    delivery: Delivery = Size.MEDIUM,
    specialist: Specialist = False,
    open_sights: OpenSights = False,
) -> Burst:
    """A round that misses goes towards the hour shown on a D12. Its burst has a radius of
    {burst_radius[small][inches]} inches if small, {burst_radius[medium][inches]} if medium,
    {burst_radius[large][inches]} if large and {burst_radius[very_large][inches]} if very large.
    """
    deviation = play.run(artillery_deviation, quality, leadership, specialist, open_sights)
    clock = play.d(HOURS, "Direction") if deviation else 0
    return Burst(deviation, clock, play.cell(BURST_RADIUS, delivery, "inches"))


@rule(source=_ARTILLERY, provenance=BASE_GAME, topic="templates")
def further_round(play: Play, delivery: Delivery = Size.MEDIUM) -> Burst:
    """Each further tube's round lands a D6 of inches from the first, towards the hour shown on a D12."""
    radius = play.cell(BURST_RADIUS, delivery, "inches")
    return Burst(play.d(6, "Distance"), play.d(HOURS, "Direction"), radius)


@rule(
    source=_ARTILLERY,
    provenance=BASE_GAME,
    topic="templates",
    example={"figures": 4, "armour": "partial_light"},
    notes=["A unit that the burst touches is suppressed, whatever its losses."],
)
def artillery_vs_infantry(
    play: Play,
    figures: Annotated[Figures, Input("Figures in the burst")],
    armour: Armour,
    warhead: Warhead = Warhead.GENERAL_PURPOSE,
    cover: InCover = Cover.OPEN,
    in_position: InPosition = False,
) -> Casualties:
    """Each figure in a burst rolls armour against a D{warheads[general_purpose][infantry_die]}, or a
    D{warheads[anti_personnel][infantry_die]} for an anti-personnel round and a
    D{warheads[anti_armour][infantry_die]} for an anti-armour one. Soft cover raises the armour die
    {cover[soft][armour_shift]: type | types}, hard cover {cover[hard][armour_shift]}, and being in position
    one.

    If being in position would take armour past D12, it lowers the impact die instead. Cover past D12
    {cover_past_d12: is lost | does the same}.
    """
    shell = play.cell(WARHEADS, warhead, "infantry_die")
    impact, covered = open_shift(shell, armour.die, play.cell(COVER, cover, "armour_shift"))
    if impact != shell and play.setting(COVER_PAST_D12) == "closed":
        impact = shell
    impact, protection = open_shift(impact, covered, int(in_position))
    return casualties_among(play, range(figures), lambda _: play.run(impact_vs_armour, impact, protection))


@rule(source=_ARTILLERY, provenance=BASE_GAME, topic="templates", example={"armour_class": 1})
def artillery_vs_point_target(
    play: Play,
    armour_class: Annotated[ArmourClass, Input("Top armour class")],
    warhead: Warhead = Warhead.GENERAL_PURPOSE,
    open_topped: bool = False,
) -> Damage:
    """A vehicle or building in a burst is hit on its top by a D{warheads[general_purpose][point_die]}, or by
    an anti-armour round's D{warheads[anti_armour][point_die]} times
    {warheads[anti_armour][point_multiplier]}. It {shell_armour_dice: multiplies one D12 by its armour class |
    adds a D12 for each armour class}. An open top counts as class 0, a D6.
    """
    impact, top = _impact(play, warhead), 0 if open_topped else armour_class
    return damage_from(impact, armour_roll_by(play, SHELL_ARMOUR_DICE, top))


def _impact(play: Play, warhead: Warhead) -> int:
    shell = play.row(WARHEADS, warhead)
    return int(play.d(shell.point_die, "Impact") * shell.point_multiplier)


@rule(
    source="Vehicle occupants",
    topic="vehicles",
    provenance=BASE_GAME,
    example={"armour": 6, "weapon_size": 2},
)
def occupant_in_wreck(
    play: Play,
    armour: ArmourDie,
    weapon_size: Annotated[int, Input("Weapon size, doubled if destroyed", 1, 10)],
) -> Wound:
    """A figure escapes a wreck if its armour die beats the weapon's size. If not, it rolls a D6: up to 3 it
    dies, and otherwise it is wounded.
    """
    if play.passes(armour, weapon_size + 1, "Escaping the wreck"):
        return Wound.UNHARMED
    return Wound.WOUNDED if play.passes(6, 4, "Surviving") else Wound.KILLED


class ShellHit(NamedTuple):
    """`hit` is what a shell broke without getting through the armour."""

    target: Damage
    hit: MinorHit = MinorHit.NOTHING
    inside: Casualties = Casualties()

    def __str__(self) -> str:
        if self.target is not Damage.HOLDS:
            return f"{self.target}; {self.inside}" if any(self.inside) else self.target
        return "holds" if self.hit is MinorHit.NOTHING else f"holds, with a {self.hit} hit"


@rule(
    source="Artillery; Non-penetrating hits; Vehicle occupants",
    provenance=BASE_GAME,
    topic="templates",
    example={"target": "APC", "armour_class": 1, "occupants": 2},
    notes=["The impact is rolled afresh against the suspension."],
)
def shell_on_point_target(
    play: Play,
    target: Annotated[Row, Input("Target", table=POINT_TARGETS)],
    armour_class: Annotated[ArmourClass, Input("Top armour class")],
    warhead: Warhead = Warhead.GENERAL_PURPOSE,
    occupants: Annotated[int, Input("Figures inside", 0, 12)] = 0,
    armour: Annotated[ArmourDie, Input("Their armour die")] = 6,
) -> ShellHit:
    """A burst that wrecks a vehicle or building makes each occupant roll armour to beat {shell_weapon_size},
    or double that if it is destroyed. One that fails to penetrate may break a vehicle's systems or
    suspension, but does a building no harm.
    """
    damage = play.run(artillery_vs_point_target, armour_class, warhead, target.type == "open_topped_vehicle")
    if damage is not Damage.HOLDS:
        size = occupants and play.setting(SHELL_WEAPON_SIZE) * (2 if damage is Damage.DESTROYED else 1)
        inside = casualties_among(play, range(occupants), lambda _: play.run(occupant_in_wreck, armour, size))
        return ShellHit(damage, inside=inside)
    if not target.suspension:
        return ShellHit(damage)
    hit, suspension = play.run(non_penetrating_hit), play.row(SUSPENSION, target.suspension)
    if hit is MinorHit.SUSPENSION and (
        suspension.immune or _impact(play, warhead) <= play.d(suspension.die, "Suspension")
    ):
        return ShellHit(damage)
    return ShellHit(damage, hit)
