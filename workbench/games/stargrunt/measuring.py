"""Facts of Stargrunt's own."""

import numpy as np

from workbench.battlefield.types import Floats
from workbench.board.facts import banded
from workbench.board.sweeps import Sweep
from workbench.engine import inches

_FURTHEST = 1000


def inches_apart(sweep: Sweep) -> Floats:
    """The range on the tabletop, with any part of an inch taken as a half."""
    return np.minimum(banded(sweep.distances / sweep.scene.map_units(inches(1))), _FURTHEST)
