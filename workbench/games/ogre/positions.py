"""A counter in its hex, and its share of the fieldworks there."""

from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Row
from workbench.games.ogre import traits
from workbench.games.ogre.entrenchments import Entrenched
from workbench.games.ogre.fire import Disabled
from workbench.games.ogre.revetments import ENTRENCH_IN_REVETMENT, Revetment, revetment_capacity
from workbench.games.ogre.terrain import CLEAR, Lines, Terrain
from workbench.games.ogre.units import CounterSquads, UnitOrOgre, is_infantry


class Occupant(NamedTuple):
    kind: UnitOrOgre
    squads: CounterSquads = 1

    @property
    def members(self) -> tuple[Row, ...]:
        return (self.kind,) * (self.squads if is_infantry(self.kind) else 1)

    def __str__(self) -> str:
        return str(self.kind)


Ahead = Annotated[tuple[Occupant, ...], Input("Friends that take shelter first", 0, 15)]


class Placed(NamedTuple):
    """A counter in its hex."""

    kind: UnitOrOgre
    squads: CounterSquads = 1
    ground: Terrain = CLEAR
    lines: Lines = ()
    disabled: Disabled = False
    entrenched: Entrenched = 0
    revetment: Revetment | None = None
    unfinished: traits.Unfinished = False
    busy: traits.Busy = False
    strafed: traits.Strafed = False
    ahead: Ahead = ()

    def __str__(self) -> str:
        return f"{'disabled ' if self.disabled else ''}{self.kind} in {self.ground}"


def shelter_of(play: Play, target: Placed) -> tuple[int, bool]:
    """The squads that are entrenched, and whether the counter is inside the hex's revetment."""
    own = Occupant(target.kind, target.squads)
    sheltering: tuple[Row, ...] = ()
    inside = False
    if target.revetment:
        for counter in (*target.ahead, own):
            inside = bool(play.run(revetment_capacity, target.revetment, sheltering + counter.members))
            sheltering += counter.members if inside else ()
        if not inside:
            play.note(f"The {target.revetment} revetment has no room for the {target.kind}.")
    room = target.entrenched - sum(counter.squads for counter in target.ahead if is_infantry(counter.kind))
    entrenched = min(max(room, 0), target.squads) if is_infantry(target.kind) else 0
    return (0 if entrenched and inside and not play.setting(ENTRENCH_IN_REVETMENT) else entrenched), inside
