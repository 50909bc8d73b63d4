"""The Sappers in a hex on the map, counted as a crew."""

from typing import Annotated, NamedTuple

from workbench.engine import Input, Play
from workbench.games.ogre import traits
from workbench.games.ogre.drones import VulcanDistance, drone_supervision
from workbench.games.ogre.fire import Disabled
from workbench.games.ogre.units import CounterSquads, UnitOrOgre, is_drone, is_infantry, is_sapper, is_vulcan


class Worker(NamedTuple):
    """A counter that may lend a hand."""

    kind: UnitOrOgre
    squads: CounterSquads = 1
    arms_lost: traits.ArmsShotOff = 0
    disabled: Disabled = False
    unfinished: traits.Unfinished = False
    busy: traits.Busy = False
    vulcan_distance: VulcanDistance = None

    def __str__(self) -> str:
        return str(self.kind)


Workers = Annotated[tuple[Worker, ...], Input("Counters in its hex", 0, 15)]


class Party(NamedTuple):
    squads: int
    vulcans: int
    drones: int
    arms_lost: int


def _in_action(counters: Workers) -> list[Worker]:
    return [unit for unit in counters if is_sapper(unit.kind) and not (unit.disabled or unit.unfinished)]


def _squads(counters: Workers) -> int:
    return sum(unit.squads for unit in _in_action(counters) if is_infantry(unit.kind))


def party_of(play: Play, counters: Workers, bystanders: Workers = ()) -> Party:
    """A drone counts only if someone directs it, as engineers among the `bystanders` may."""
    sappers, directors = _in_action(counters), _squads(counters + bystanders)
    vulcans = [unit for unit in sappers if is_vulcan(unit.kind)]
    drones = sum(
        bool(play.run(drone_supervision, directors, 0 if vulcans else unit.vulcan_distance))
        for unit in sappers
        if is_drone(unit.kind)
    )
    return Party(_squads(counters), len(vulcans), drones, sum(vulcan.arms_lost for vulcan in vulcans))


def lone_party(play: Play, unit: Worker, stack: Workers) -> Party:
    """One counter's part in a task, which is refused if it can take none."""
    play.require(is_sapper(unit.kind), f"The {unit.kind} is not a Sapper.")
    if is_drone(unit.kind):
        play.require(play.run(drone_supervision, _squads(stack), unit.vulcan_distance))
    return party_of(play, (unit,), stack)
