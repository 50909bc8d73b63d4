"""The facts that Ogre adds to those of any map."""

from workbench.board.facts import PlaceFacts, UnitFacts
from workbench.games.ogre.traits import ENTRENCHMENT, REVETMENT
from workbench.games.ogre.units import is_drone, is_vulcan


def entrenched(place: PlaceFacts) -> int:
    """The squads for which the hex's entrenchments have room."""
    return sum(int(marker.trait("room")) for marker in place.markers if marker.kind == ENTRENCHMENT)


def digs(place: PlaceFacts) -> int:
    """The hex's entrenchment markers. Each turn of digging leaves one."""
    return sum(marker.kind == ENTRENCHMENT for marker in place.markers)


def revetment(place: PlaceFacts) -> str:
    """The size of the hex's revetment, or nothing."""
    return next((str(marker.trait("size")) for marker in place.markers if marker.kind == REVETMENT), "")


def helpers(unit: UnitFacts) -> tuple[UnitFacts, ...]:
    """The friends in a disabled unit's hex."""
    return unit.stack[1:] if unit.trait("disabled") else ()


def ahead(unit: UnitFacts) -> tuple[UnitFacts, ...]:
    """The friends in a hex with fieldworks whose names come before the unit's, in that order."""
    mates = [mate for mate in unit.stack if mate.name < unit.name]
    return tuple(sorted(mates, key=lambda mate: mate.name)) if mates and unit.markers else ()


def vulcan_distance(unit: UnitFacts) -> int | None:
    """The hexes from a drone to its side's nearest Vulcan."""
    scene = unit._scene
    if not is_drone(scene.pieces.kind_of(unit._unit)):
        return None
    friends = (other for other in scene.units if other.side == unit.side and not other.trait("unfinished"))
    vulcans = (friend for friend in friends if is_vulcan(scene.pieces.kind_of(friend._unit)))
    return min((round(scene.distance(unit._at, vulcan._at)) for vulcan in vulcans), default=None)
