"""The types of minefield, what they cost, and how long they take to lay."""

from dataclasses import dataclass
from fractions import Fraction
from math import ceil, prod
from typing import Annotated

from workbench.engine import Input, Play, Row, Verdict, Worked, allowed, refused, rule, setting, table
from workbench.engine.names import in_words
from workbench.engine.wording import counted, number
from workbench.games.gear_krieg.damage import Troopers
from workbench.games.gear_krieg.dice import Skill
from workbench.games.gear_krieg.scales import GAME_SCALES, Scale

_COSTS = "Minefield Costs and Characteristics"

MINEFIELD_TYPES = table(
    "minefield_types",
    "Each type's Damage Multiplier, its two Thresholds, and the Threat Value of one Tactical square MU.",
    source=_COSTS,
    holds=int,
    notes=("All mines count as HEAT weapons.",),
)
MINEFIELD_OPTIONS = table(
    "minefield_options",
    "What each option multiplies a minefield's price by.",
    source=_COSTS,
    holds=Fraction,
    notes=("The discount for a known field is a setting.",),
)
KNOWN_FACTOR = setting(
    "known_minefield_factor",
    Fraction(1, 3),
    "The share of its price that a known field costs: a third by the text, and 0.33 by the table.",
    source=_COSTS,
    high=1,
)
ROUNDING = setting(
    "minefield_rounding",
    ["total", "each_lot"],
    "Whether a minefield's price is rounded up once, or for each Tactical square MU's worth of mines.",
    source=_COSTS,
)
LAYING_AREA = setting(
    "mine_laying_area",
    ["each_lot", "each_square"],
    "What a squad mines in the listed time in a Skirmish: all that the listed price buys, or one square MU.",
    source="Deploying Minefields",
)
SKIRMISH_LOT = setting(
    "skirmish_mine_lot",
    10,
    "The Skirmish square MUs that one listed price buys.",
    source=_COSTS,
    low=1,
    high=100,
)

Mine = Annotated[Row, Input("Mine type", table=MINEFIELD_TYPES)]
Area = Annotated[int, Input("Square MUs", 0, usual=(1, 40), help="In the MUs of the scale in play.")]
BoobyTrapped = Annotated[bool, Input("Booby-trapped")]
Remote = Annotated[bool, Input("Remote-detonated")]
Engineers = Annotated[bool, Input("Engineering squad")]


@dataclass(frozen=True)
class LayingTime:
    """`turns` are at the scale in play, rounded up."""

    minutes: Fraction
    turns: int

    def __str__(self) -> str:
        return f"{counted(self.minutes, 'minute')} ({counted(self.turns, 'turn')})"


def _lots(play: Play, area: int, scale: Scale) -> Fraction:
    """How many times the listed price an area costs."""
    return Fraction(area, play.setting(SKIRMISH_LOT) if scale == Scale.SKIRMISH else 1)


@rule(
    source=_COSTS,
    example={"mine": "anti_armor", "area": 4, "booby_trapped": True},
    notes=[
        "The multipliers of several options are multiplied together; the text does not say.",
        "In a Skirmish, part of a lot costs its share of the price.",
    ],
)
def minefield_cost(
    play: Play,
    mine: Mine,
    area: Area = 1,
    booby_trapped: BoobyTrapped = False,
    remote: Remote = False,
    jumping: bool = False,
    known: Annotated[bool, Input("Known to both sides")] = False,
    scale: Scale = Scale.TACTICAL,
) -> int:
    """A Tactical square MU of mines costs {minefield_types[anti_personnel][cost]} TV for anti-personnel, or
    {minefield_types[anti_armor][cost]} for anti-armor. Multiply by
    {minefield_options[booby_trapped][cost_multiplier]} if booby-trapped,
    {minefield_options[remote][cost_multiplier]} if remote, {minefield_options[jumping][cost_multiplier]} if
    jumping and {known_minefield_factor} if known, and round up {minefield_rounding: the total | each square's
    price}. In a Skirmish that buys {skirmish_mine_lot} square MUs.

    Both types may share an area, each at its full price.
    """
    chosen = {"booby_trapped": booby_trapped, "remote": remote, "jumping": jumping}
    factors = [play.cell(MINEFIELD_OPTIONS, name, "cost_multiplier") for name, on in chosen.items() if on]
    price: Fraction = mine.cost * prod(factors) * (play.setting(KNOWN_FACTOR) if known else 1)
    if play.setting(ROUNDING) == "each_lot":
        price = Fraction(ceil(price))
    lots = _lots(play, area, scale)
    play.note(f"{in_words(mine)}: {counted(lots, 'lot')} at {number(price)} TV is {number(lots * price)}.")
    return ceil(lots * price)


@rule(source="Jumping Mines", example={"engineers": False, "jumping": True})
def who_lays_mines(play: Play, engineers: Engineers = True, jumping: bool = False) -> Verdict:
    """Any squad may lay mines, but only engineers may lay those that jump."""
    if jumping and not engineers:
        return refused("only engineers can lay jumping mines.")
    return allowed("this squad can lay them.")


@rule(
    source="Deploying Minefields",
    example={"mine": "anti_armor", "area": 4},
    notes=[
        "The time is the listed price, which in a Skirmish buys {skirmish_mine_lot} square MUs. It is "
        "taken {mine_laying_area: once for them all | for each of them}.",
    ],
    worked=[
        Worked(
            "Half the squad takes twice as long", {"mine": "anti_armor", "workers": 5}, gives={"minutes": 12}
        ),
        Worked(
            "One man takes ten times as long", {"mine": "anti_armor", "workers": 1}, gives={"minutes": 60}
        ),
    ],
)
def mine_laying_time(
    play: Play,
    mine: Mine,
    area: Area = 1,
    skill: Skill = 2,
    engineers: Engineers = True,
    workers: Annotated[Troopers | None, Input("Troopers at work", help="Leave out for all of them.")] = None,
    squad_size: Annotated[Troopers, Input("Troopers in the squad")] = 10,
    jumping: bool = False,
    scale: Scale = Scale.TACTICAL,
    under_attack: Annotated[bool, Input("The squad is under attack")] = False,
) -> LayingTime:
    """A whole engineering squad mines a Tactical square MU in {minefield_types[anti_personnel][cost]: minute
    | minutes} with anti-personnel mines, or {minefield_types[anti_armor][cost]} with anti-armor. Fewer hands
    take longer in proportion. A Skill of 1 or less doubles the time, and so does not being engineers.

    Only engineers lay jumping mines, and nobody lays mines while under attack.
    """
    workers = workers or squad_size
    play.require(not under_attack, "mines cannot be laid while under attack.")
    play.require(play.run(who_lays_mines, engineers, jumping))
    play.require(workers <= squad_size, f"a squad of {squad_size} cannot put {workers} troopers to work.")
    by_square = scale == Scale.SKIRMISH and play.setting(LAYING_AREA) == "each_square"
    minutes: Fraction = mine.cost * (Fraction(area) if by_square else _lots(play, area, scale))
    play.note(f"A full squad of trained engineers needs {counted(minutes, 'minute')}.")
    delays = {
        f"{workers} of {squad_size} at work": Fraction(squad_size, workers),
        "Inexperienced": Fraction(2 if skill <= 1 else 1),
        "Not engineers": Fraction(1 if engineers else 2),
    }
    for reason, factor in delays.items():
        if factor != 1:
            minutes *= factor
            play.note(f"{reason}: x{number(factor)}.")
    return LayingTime(minutes, ceil(minutes * 60 / play.cell(GAME_SCALES, scale, "seconds")))
