"""Falls from bridges, cliffs and roofs."""

import math
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, centimetres, rule, setting, table
from workbench.engine.wording import counted, describe
from workbench.games.epic_ogre.combat import roll_to_hit
from workbench.games.epic_ogre.damage import Fate, suffer_hits
from workbench.games.epic_ogre.units import DIE, Distance, Type, UnitType

FALLING_TABLE = table(
    "falling_table",
    "By Size, for a fall of 1, 2 or 3 levels: an Ogre's tread dice, and attack dice with their roll to hit.",
    source="Falling Table",
    topic="terrain",
    notes=(
        "In the book, Size 6 rolls fewer tread dice at three levels than Sizes 7 and 8. We keep that.",
        "The book gives Size 5 no tread dice at one level. We read its X at three levels as destroyed.",
    ),
)
LEVEL_HEIGHT = setting("level_height", centimetres(2), "The height of one level.", source="Falling", low=0.1)
FALLING_LEVELS = setting(
    "falling_levels", ["nearest", "rounded_up"], "How a height is rounded to levels.", source="Falling"
)
FALLING_NOTATION = setting(
    "falling_notation",
    ["treads_and_attack", "treads_only"],
    "Whether an Ogre that falls takes the attack dice as well as the tread dice.",
    source="Falling",
)


class Landing(NamedTuple):
    fate: Fate
    treads_lost: int = 0

    def __str__(self) -> str:
        if not self.treads_lost:
            return describe(self.fate)
        treads = f"{counted(self.treads_lost, 'tread')} lost"
        return treads if self.fate == Fate.UNHARMED else f"{treads}, {describe(self.fate)}"


@rule(
    source="Falling",
    topic="terrain",
    example={"unit": "Baneblade", "height": 4},
    notes=[
        "Tread dice are added up. Hits allow an unmodified save, and strike the lowest hit location.",
        "A height is rounded {falling_levels: to the nearest level | up}, and any fall is at least one "
        "level.",
    ],
)
def falling(
    play: Play, unit: UnitType, height: Annotated[Distance, Input("Height of the fall", usual=(1, 8))]
) -> Landing:
    """A level is {level_height} of height. Only a Size on the Falling Table can survive a fall: Size 5 from
    {falling_table[5][survivable_levels]: level}, and Size 7 from {falling_table[7][survivable_levels]}. A
    survivor takes the table's attack dice, and an Ogre loses dice of treads {falling_notation: as well |
    instead}.
    """
    exact = height / play.setting(LEVEL_HEIGHT)
    nearest = play.setting(FALLING_LEVELS) == "nearest"
    levels = max(1, math.floor(exact + Fraction(1, 2)) if nearest else math.ceil(exact))
    play.note(f"The fall is of {counted(levels, 'level')}.")
    falls = play.table(FALLING_TABLE)
    if unit.size not in falls or levels > falls.cell(unit.size, "survivable_levels"):
        return Landing(Fate.DESTROYED)

    def figure(name: str) -> int:
        return int(play.cell(FALLING_TABLE, unit.size, f"{name}_{levels}"))

    is_ogre = unit.type == Type.OGRE
    treads = play.total(figure("tread_dice"), DIE, "Treads lost") if is_ogre else 0
    if is_ogre and play.setting(FALLING_NOTATION) == "treads_only":
        return Landing(Fate.UNHARMED, treads)
    hits = play.run(roll_to_hit, figure("to_hit"), figure("attack_dice"))
    return Landing(play.run(suffer_hits, unit, hits), treads)
