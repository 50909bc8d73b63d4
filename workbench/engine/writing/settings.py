"""Settings: the disputed readings and the target numbers that a house rule may change."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, TypeVar, overload

from workbench.engine.solving.provenance import Provenance
from workbench.engine.writing.kinds import Amount, Choice, Kind, Switch
from workbench.engine.writing.lengths import Length

T = TypeVar("T")
Figure = TypeVar("Figure", bool, int, Fraction, Length)


@dataclass(frozen=True, eq=False)
class Setting(Generic[T]):
    name: str
    default: T
    kind: Kind
    summary: str
    source: str
    provenance: Provenance

    @property
    def is_a_reading(self) -> bool:
        """A choice between readings, as opposed to a figure."""
        return not isinstance(self.kind, Amount)


@overload
def setting(
    name: str, default: list[T], summary: str, *, source: str, provenance: Provenance = ...
) -> Setting[T]: ...


@overload
def setting(
    name: str,
    default: Figure,
    summary: str,
    *,
    source: str,
    provenance: Provenance = ...,
    low: float | None = ...,
    high: float | None = ...,
) -> Setting[Figure]: ...


def setting(
    name: str,
    default: Any,
    summary: str,
    *,
    source: str,
    provenance: Provenance = Provenance.SUPPLEMENT,
    low: float | None = 0,
    high: float | None = None,
) -> Setting[Any]:
    """Declare a setting: a list of readings with the default first, a bool, a number or a length."""
    kind: Kind
    if isinstance(default, Sequence):
        kind, default = Choice(tuple(default)), default[0]
    elif isinstance(default, bool):
        kind = Switch()
    else:
        kind = Amount(type(default), low, high, unit=default.unit if isinstance(default, Length) else "")
    return Setting(name, kind.read(default, name), kind, summary, source, provenance)
