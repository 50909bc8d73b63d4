"""What a counter on the map may have or be."""

from dataclasses import dataclass
from typing import Annotated

from workbench.board import OnlyFor
from workbench.engine import Input
from workbench.games.ogre.units import COUNTER_SQUADS, is_infantry


@dataclass(frozen=True)
class Traits:
    squads: Annotated[int, Input("Squads", 1, COUNTER_SQUADS), OnlyFor(is_infantry)] = 1
