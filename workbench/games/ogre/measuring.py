"""The facts that Ogre adds to those of any map."""

from workbench.board.facts import PlaceFacts, UnitFacts
from workbench.games.ogre.traits import ENTRENCHMENT, REVETMENT


def entrenched(place: PlaceFacts) -> int:
    """The squads for which the hex's entrenchments have room."""
    return sum(int(marker.trait("room")) for marker in place.markers if marker.kind == ENTRENCHMENT)


def revetment(place: PlaceFacts) -> str:
    """The size of the hex's revetment, or nothing."""
    return next((str(marker.trait("size")) for marker in place.markers if marker.kind == REVETMENT), "")


def helpers(unit: UnitFacts) -> tuple[UnitFacts, ...]:
    """The friends in a disabled unit's hex."""
    return unit.stack[1:] if unit.trait("disabled") else ()
