"""Where a template lands, and what it covers. Positions are seen from the firer, with the target at zero."""

import math
from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, STAND_IN, Input, Length, Play, Row, centimetres, rule, setting, table
from workbench.games.epic_ogre.units import DIE, Range, UnitType, Weapon

ZERO = centimetres(0)
_Offset = Annotated[Length, Input("Offset", -200, 200, usual=(-12, 12), step=0.5, unit="cm")]
Right = Annotated[_Offset, Input("To the right")]
Beyond = Annotated[_Offset, Input("Beyond")]
InSight = Annotated[bool, Input("The firer can see it")]

TACNUKE_TEMPLATES = table(
    "tacnuke_templates",
    "The radii in cm of each tacnuke template's two circles, and whether it leaves a crater.",
    source="Using the Templates; Craters",
    holds={"strike_radius": Fraction, "spillover_radius": Fraction},
    notes=("The book gives no radii. Measure your own templates, and enter them as a house rule.",),
)
BARRAGE_DIAMETER = setting(
    "barrage_diameter",
    centimetres(6),
    "The width of a barrage template.",
    source="Barrages",
    provenance=BASE_GAME,
)
SCATTER_DICE = setting("scatter_dice", 2, "The D6s of drift, in cm.", source="Scatter", low=1, high=4)
SCATTER_BEARINGS = setting(
    "scatter_bearings",
    12,
    "The evenly spaced directions that stand for a random one.",
    source="Scatter",
    provenance=STAND_IN,
    low=4,
    high=72,
)
SCATTER_HIT_FACES = setting(
    "scatter_hit_faces",
    2,
    "The faces of the scatter die that leave an indirect barrage on target.",
    source="Barrages",
    provenance=STAND_IN,
    high=6,
)
TEMPLATE_VISIBLE = setting(
    "template_visible",
    ["any_overlap", "in_firers_sight"],
    "Whether a unit that is visible within the inner circle need only touch it, or be in the firer's sight.",
    source="Using the Templates",
)
RANGING_CRATER = setting(
    "ranging_crater",
    ["smallest_template", "own_template"],
    "Which template says whether a tacnuke that falls short leaves a crater.",
    source="Ranging Fire",
)


class Zone(StrEnum):
    OUTSIDE = auto()
    SPILLOVER = auto()
    STRIKE = auto()


class Drift(NamedTuple):
    """Where a template's center lies from the target."""

    right: Length = ZERO
    beyond: Length = ZERO

    def __str__(self) -> str:
        across = f"{abs(self.right)} {'right' if self.right > ZERO else 'left'}" if self.right else ""
        along = f"{abs(self.beyond)} {'long' if self.beyond > ZERO else 'short'}" if self.beyond else ""
        return ", ".join(filter(None, (across, along))) or "on target"


class Fall(NamedTuple):
    """Where a shot comes down, measured from the firer, and the outer radius of its template."""

    lands_at: Length
    short_by: Length
    radius: Length
    crater: bool

    def __str__(self) -> str:
        place = f"{self.short_by} short" if self.short_by else "on target"
        return f"{place}, radius {self.radius}{', with a crater' if self.crater else ''}"


def template_of(play: Play, weapon: Row, short: bool = False) -> Row:
    """A shot that falls short uses the smallest."""
    play.require(weapon.template, f"the {weapon} is not a tacnuke.")
    return (
        play.row_from(TACNUKE_TEMPLATES, 1) if short else play.table(TACNUKE_TEMPLATES).row(weapon.template)
    )


def zone_by_sight(play: Play, zone: Zone, in_sight: bool) -> Zone:
    """A unit that the inner circle spares is still under the outer."""
    spared = zone is Zone.STRIKE and not in_sight and play.setting(TEMPLATE_VISIBLE) == "in_firers_sight"
    return Zone.SPILLOVER if spared else zone


@rule(
    source="Using the Templates",
    example={"weapon": "Medium Tacnuke", "unit": "Rhino", "right": 4},
    notes=[
        "The unit faces the firer.",
        "A unit in the inner circle that the firer cannot see {template_visible: is struck in full all the "
        "same | takes only spillover}.",
    ],
)
def tacnuke_template(
    play: Play,
    weapon: Weapon,
    unit: UnitType,
    right: Right = ZERO,
    beyond: Beyond = ZERO,
    short: Annotated[bool, Input("It fell short")] = False,
    in_sight: InSight = True,
) -> Zone:
    """A unit that touches a tacnuke's inner circle is struck in full, and one that touches only the outer
    takes spillover. Their radii are {tacnuke_templates[1][strike_radius]} and
    {tacnuke_templates[1][spillover_radius]} cm for template 1, {tacnuke_templates[2][strike_radius]} and
    {tacnuke_templates[2][spillover_radius]} cm for template 2, and {tacnuke_templates[3][strike_radius]} and
    {tacnuke_templates[3][spillover_radius]} cm for template 3.
    """
    template = template_of(play, weapon, short)
    across = max(abs(right.to("mm")) - Fraction(unit.base_width, 2), Fraction())
    along = max(abs(beyond.to("mm")) - Fraction(unit.base_depth, 2), Fraction())
    for zone in (Zone.STRIKE, Zone.SPILLOVER):
        if across**2 + along**2 <= centimetres(template[f"{zone}_radius"]).to("mm") ** 2:
            return zone_by_sight(play, zone, in_sight)
    return Zone.OUTSIDE


def _drift(play: Play, distance_dice: int) -> tuple[float, float]:
    distance = play.total(distance_dice, DIE, "Scatter in cm")
    bearings = play.setting(SCATTER_BEARINGS)
    angle = math.tau * play.d(bearings, "Direction, clockwise from the line of fire") / bearings
    return distance * math.sin(angle), distance * math.cos(angle)


def _measured(right: float, beyond: float) -> Drift:
    return Drift(centimetres(round(right, 2)), centimetres(round(beyond, 2)))


@rule(
    source="Scatter",
    example={"weapon": "Medium Tacnuke", "distance": 45},
    notes=["We use {scatter_bearings} directions, and round positions to a tenth of a millimeter."],
)
def scatter(play: Play, weapon: Weapon, distance: Range) -> Drift:
    """A tacnuke that misses drifts {scatter_dice}D6 cm in a random direction. If that is out of range, it is
    drawn back towards the firer.
    """
    play.require(weapon.template, f"the {weapon} is not a tacnuke.")
    play.require(distance <= centimetres(weapon.range), f"the {weapon} reaches only {weapon.range} cm.")
    right, beyond = _drift(play, play.setting(SCATTER_DICE))
    to_target = float(distance.to("cm"))
    flight = math.hypot(right, to_target + beyond)
    if flight > weapon.range:
        play.note(f"It falls at its maximum range of {weapon.range} cm.")
        share = float(weapon.range) / flight
        right, beyond = right * share, (to_target + beyond) * share - to_target
    return _measured(right, beyond)


@rule(source="Barrages", provenance=BASE_GAME, notes=["We use {scatter_bearings} directions."])
def barrage_scatter(
    play: Play,
    indirect: Annotated[bool, Input("Indirect fire")] = True,
    observer: Annotated[bool, Input("Forward observer")] = False,
) -> Drift:
    """An indirect barrage drifts {scatter_dice}D6 cm, or one D6 with an observer, unless the scatter die
    shows a hit, as {scatter_hit_faces} of its faces do.
    """
    if not indirect or play.passes(DIE, DIE + 1 - play.setting(SCATTER_HIT_FACES), "Scatter die"):
        return Drift()
    return _measured(*_drift(play, 1 if observer else play.setting(SCATTER_DICE)))


@rule(source="Craters", example={"weapon": "Medium Tacnuke"})
def tacnuke_crater(play: Play, weapon: Weapon) -> bool:
    """Of the tacnuke templates, size 1 {tacnuke_templates[1][crater]: leaves a crater | leaves no crater},
    size 2 {tacnuke_templates[2][crater]: leaves a crater | leaves none} and size 3
    {tacnuke_templates[3][crater]: leaves a crater | leaves none}. A target that survives a hit stands on the
    crater.
    """
    return bool(template_of(play, weapon).crater)


@rule(
    source="Ranging Fire",
    example={"weapon": "Heavy Tacnuke", "distance": 80},
    notes=[
        "A tacnuke that falls short leaves whatever crater {ranging_crater: the smallest template | its "
        "own template} would."
    ],
)
def ranging_fire(play: Play, weapon: Weapon, distance: Range) -> Fall:
    """A template aimed too far falls short, at maximum range. A tacnuke then uses the smallest one."""
    play.require(weapon.template or weapon.barrage_points, f"the {weapon} has no template.")
    lands_at = min(distance, centimetres(weapon.range))
    short_by = distance - lands_at
    if not weapon.template:
        return Fall(lands_at, short_by, play.setting(BARRAGE_DIAMETER) * Fraction(1, 2), False)
    template = template_of(play, weapon, bool(short_by))
    as_own = short_by and play.setting(RANGING_CRATER) == "own_template"
    crater = play.run(tacnuke_crater, weapon) if as_own else template.crater
    return Fall(lands_at, short_by, centimetres(template.spillover_radius), crater)
