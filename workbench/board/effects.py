"""What an attack, a mine or a turn does to a unit, on one scale for every game and panel."""

from dataclasses import dataclass, replace
from enum import Enum, IntEnum

from workbench.engine.errors import RuleError
from workbench.engine.wording import describe
from workbench.engine.writing.kinds import plain

TraitValue = bool | int | float | str


class Severity(IntEnum):
    """A unit in smoke, or pinned down, is affected but not harmed."""

    UNHARMED = 0
    AFFECTED = 1
    HARMED = 2
    LOST = 3


@dataclass(frozen=True)
class Effect:
    """What becomes of a unit. `name` is in the game's words, such as "disabled".

    `sets` and `adds` change its traits, and `leaves` is a kind of marker put where it stands, with `options`.
    `rank` orders effects of one severity in a list, mildest first.
    """

    severity: Severity
    name: str
    sets: tuple[tuple[str, TraitValue], ...] = ()
    adds: tuple[tuple[str, int], ...] = ()
    leaves: str = ""
    options: tuple[tuple[str, TraitValue], ...] = ()
    rank: int = 0

    def leaving(self, marker: str, **options: TraitValue) -> "Effect":
        """The same effect, which also puts down a marker."""
        return replace(self, leaves=marker, options=tuple(sorted(options.items())))

    def setting(self, **traits: object) -> "Effect":
        """The same effect, which also gives these traits new values."""
        changes = {**dict(self.sets), **{name: plain(value) for name, value in traits.items()}}
        return replace(self, sets=tuple(sorted(changes.items())))

    def adding(self, **counts: int) -> "Effect":
        """The same effect, which also adds to these counts; a negative number takes away."""
        changes = dict(self.adds)
        for name, count in counts.items():
            changes[name] = changes.get(name, 0) + count
        return replace(self, adds=tuple(sorted(changes.items())))

    def __str__(self) -> str:
        return self.name


UNHARMED = Effect(Severity.UNHARMED, "unharmed")


def as_effect(outcome: object, rule_name: str) -> Effect:
    """A simple game's outcome on the common scale: a bool, or an enum that lists the mildest first."""
    if isinstance(outcome, Effect):
        return outcome
    if isinstance(outcome, bool):
        return Effect(Severity.LOST, "destroyed") if outcome else UNHARMED
    if isinstance(outcome, Enum):
        mildest, *_, worst = [*type(outcome)] * 2
        if outcome is mildest:
            return Effect(Severity.UNHARMED, describe(outcome))
        return Effect(Severity.LOST if outcome is worst else Severity.HARMED, describe(outcome))
    raise RuleError(
        f"{rule_name} must give an Effect, a bool, or a member of an enum that lists the mildest first, "
        f"not {outcome!r}."
    )
