"""The blast role: a template's shape, its scatter and its effect.

A size is a number of the map's units, or a `Length` on the tabletop.
"""

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from enum import StrEnum, auto
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Annotated, Literal, NamedTuple

from workbench.board.effects import TraitValue
from workbench.board.facts import ActingFacts, Facts, LineFacts, UnitFacts
from workbench.board.roles.role import AnyRule, Role
from workbench.engine import Length, Row, Rule, Ruleset
from workbench.engine.errors import WorkbenchError
from workbench.engine.wording import number

if TYPE_CHECKING:
    from workbench.battlefield import Point

Size = float | Fraction | Length
EVERYONE = "all in range"
NO_TARGET = "This attack needs a target: put an enemy unit on the map."


class NoAttackError(WorkbenchError):
    """Nobody can fire, or there is nothing to fire at. A panel gives the reason as its answer."""


class Aiming(StrEnum):
    """A template goes anywhere, is centred on an enemy, or swings about the front of the unit that fires."""

    FREE = auto()
    ON_TARGET = auto()
    PIVOTS = auto()


def _written(size: Size) -> str:
    return str(size) if isinstance(size, Length) else number(size)


@dataclass(frozen=True)
class Zone:
    """A part of a template: a circle, or an `outline` whose corners are (to the right, ahead).

    The kinds of terrain and wall in `stopped_by` cut it short, though it reaches `edge` into such terrain.
    With `bursting_in` it exists only where it lands on those kinds, and if `confined` it stays within them.
    With `bursting_outside` it exists only where it lands on any other.
    """

    name: str
    radius: Size = 0
    outline: tuple[tuple[Size, Size], ...] = ()
    stopped_by: tuple[str, ...] = ()
    edge: Size | None = None
    bursting_in: tuple[str, ...] | None = None
    bursting_outside: tuple[str, ...] = ()
    confined: bool = False

    def __str__(self) -> str:
        return self.name if self.outline else f"{self.name} of radius {_written(self.radius)}"


@dataclass(frozen=True)
class Cloud:
    """A kind of marker that a shell leaves where it lands, such as smoke."""

    kind: str
    radius: Size
    options: tuple[tuple[str, TraitValue], ...] = ()


@dataclass(frozen=True)
class Pattern:
    """A template. A unit counts as in the first of its `zones` that covers it.

    `covers` is how much of a base must lie under it; without it, a touch will do, or on hexes it goes by
    cells. With a `reach` it is aimed no farther from its firer, and it turns `arc` degrees either way.
    `harmless` is what it does to units if it cannot hurt them, such as "lights". If it comes from `off_map`,
    no unit fires it, though the game has templates that units do.
    """

    zones: tuple[Zone, ...]
    aiming: Aiming = Aiming.FREE
    covers: Literal["touch", "centre", "half", "whole", "cell"] | None = None
    reach: Size | None = None
    arc: float | None = None
    harmless: str = ""
    leaves: Cloud | None = None
    off_map: bool = False

    def __str__(self) -> str:
        return ", ".join(map(str, self.zones)) or "no template"


@dataclass(frozen=True)
class Landing:
    """Where a template comes down: `distance` from the aim point, `bearing` degrees clockwise `off` a line.

    `mishap` names a fall that calls for a warning, such as "Fumble". `roll` is whatever the effect needs to
    know of dice that all the targets share. `fired_by` names those who take part, if not all the firers do.
    """

    distance: Size = 0
    bearing: float = 0
    off: Literal["the top of the map", "the line of fire", "the nearest friend"] = "the top of the map"
    mishap: str = ""
    roll: Hashable = None
    fired_by: tuple[str, ...] = ()

    def __str__(self) -> str:
        place = f"{_written(self.distance)} away, {number(self.bearing)}° from {self.off}"
        remarks = "".join(f"; {remark}" for remark in (self.mishap, self.roll) if remark)
        return (place if self.distance else "on target") + remarks


class FireLineFacts(LineFacts):
    """The line from a unit that fires a template to a unit under it."""

    firer: UnitFacts
    target: UnitFacts

    @cached_property
    def over_a_crest(self) -> bool:
        """Whether it crosses ground that is higher than both its ends."""
        import shapely

        line = shapely.LineString([self._start._at, self._end._at])
        top = max(end.elevation + end.level for end in (self._start, self._end))
        patches = self._scene.field.ground.patches
        return any(ground.elevation > top and line.intersects(patches[ground]) for ground in patches)


class AimFacts(Facts):
    """An attack as it is declared. `firers` is empty if it comes from off the map."""

    side: str
    _aim: "Point"
    _target: UnitFacts | None
    _find_firers: Callable[[], tuple[UnitFacts, ...]]

    @property
    def firers(self) -> tuple[UnitFacts, ...]:
        return self._find_firers()

    @property
    def chosen_firer(self) -> str:
        """The name of the one unit that was told to fire, if one was."""
        role = self._scene.board.blast
        chosen = role and self._scene.controls.get(role.firer)
        return "" if chosen in (None, EVERYONE) else str(chosen)

    @property
    def has_friends(self) -> bool:
        """Whether the side that fires has a unit on the map."""
        return any(unit.side == self.side for unit in self._scene.units)

    @property
    def aim_distance(self) -> float:
        """From the nearest firer to the aim point."""
        distances = (self._scene.distance(firer._at, self._aim) for firer in self.firers)
        return min(distances, default=0.0)

    @property
    def target(self) -> UnitFacts:
        """The enemy on which the template is centred, for a game whose every template is."""
        if self._target is None:
            raise NoAttackError(NO_TARGET)
        return self._target

    @property
    def targets(self) -> tuple[UnitFacts, ...]:
        """That enemy, or none for a template that goes anywhere."""
        return (self._target,) if self._target else ()

    @cached_property
    def shots(self) -> tuple[FireLineFacts, ...]:
        """The line from each firer to that enemy."""
        return self._lines_to(self._target) if self._target else ()

    def _lines_to(self, unit: UnitFacts) -> tuple[FireLineFacts, ...]:
        return tuple(
            self._scene.line(FireLineFacts, firer, unit, firer=firer, target=unit) for firer in self.firers
        )


class BurstFacts(AimFacts):
    """One `unit` in one `zone` of a template that has landed. `roll` is the landing's."""

    unit: UnitFacts
    zone: str
    roll: object

    @property
    def is_target(self) -> bool:
        return self.unit is self._target

    @cached_property
    def fire_lines(self) -> tuple[FireLineFacts, ...]:
        """The line from each firer to the unit."""
        return self._lines_to(self.unit)


class AimAid(NamedTuple):
    """A control that counts something which improves the aim, such as each "ranging shot"."""

    control: str
    noun: str


@dataclass(frozen=True, kw_only=True)
class Blast(Role):
    """`template` gives a radius or a `Pattern`, and `scatter` a `Landing`; without it none strays.

    `effect` gives one unit's `Effect`, or a simple game's outcome. `template` refuses an order that cannot
    be given, and `scatter` a shot that cannot be made from where the units stand.

    If units on the map fire, `firer` names the panel's input that chooses among those who `may_fire`, and
    with `combines` they may all fire together. `own_salvos` gives what a unit fires itself in a playtest,
    under orders to shell: a named tuple of controls for each salvo.

    The rest serves the panel. `set_ups` names map files that hold worked situations, and `opens_with`
    overrides the defaults of controls. `offers` picks the rows that a control lists, and `uses` says whether
    a control plays any part, given them all.
    """

    template: Annotated[AnyRule, AimFacts]
    scatter: Annotated[Rule[..., Landing] | None, AimFacts] = None
    effect: Annotated[AnyRule, BurstFacts]
    firer: str = ""
    may_fire: Annotated[AnyRule | None, ActingFacts] = None
    combines: bool = False
    own_salvos: Annotated[AnyRule | None, ActingFacts] = None
    set_ups: Mapping[str, str] = field(default_factory=dict)
    opens_with: Mapping[str, Hashable] = field(default_factory=dict)
    offers: Mapping[str, Callable[[Row], object]] = field(default_factory=dict)
    uses: Callable[[str, Mapping[str, Hashable], Ruleset], bool] = lambda control, chosen, rules: True
    ladder: AimAid | None = None
