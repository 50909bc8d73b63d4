"""Infantry in buildings."""

from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import Input, Play, Verdict, Worked, allowed, refused, rule, setting
from workbench.games.epic_ogre.units import DIE, GivenOrders, Orders, UnitType, has_save, is_infantry

_SOURCE = "Infantry in Buildings"


class Level(StrEnum):
    GROUND = auto()
    TOP = auto()


OnLevel = Annotated[Level, Input("Level")]
InBuildingOn = Annotated[Level, Input("Level, if in a building", group="More...")]
Stand = Annotated[UnitType, Input("Infantry")]

COLLAPSE_SURVIVAL = setting(
    "collapse_survival", 4, "Stands outlive a collapse on this roll or less.", source=_SOURCE, high=6
)
COLLAPSE_MODIFIER = setting(
    "collapse_modifier",
    ["helps", "as_printed"],
    "Whether a save helps in a collapse. As printed it adds 1 to a roll that must be low.",
    source=_SOURCE,
)


@rule(
    source=_SOURCE,
    example={"wanted": "top", "turns_inside": 1},
    worked=[
        Worked(
            "Climbing on First Fire",
            {"wanted": "top", "turns_inside": 1, "orders": "first_fire"},
            gives="top",
        )
    ],
)
def building_levels(
    play: Play,
    wanted: Annotated[Level, Input("Level wanted")],
    turns_inside: Annotated[int, Input("Turns since entering", 0, usual=(0, 3))],
    orders: GivenOrders = Orders.ADVANCE,
) -> Level:
    """A stand enters a building at ground level. From the next turn it may be on either level, whatever its
    orders.
    """
    if turns_inside == 0:
        play.require(orders != Orders.FIRST_FIRE, "a stand on First Fire cannot move into a building.")
        return Level.GROUND
    return wanted


@rule(source=_SOURCE, example={"attacker": "Tactical Marine", "defender_level": "top"})
def building_assault(
    play: Play,
    attacker: Annotated[UnitType, Input("Attacker")],
    defender_level: Annotated[Level, Input("Defender's level")] = Level.GROUND,
    attacker_level: Annotated[Level, Input("Attacker's level")] = Level.GROUND,
    special: Annotated[bool, Input("Equipped to assault buildings")] = False,
) -> Verdict:
    """Infantry in a building can be assaulted only from its own level, or by troops with jump packs."""
    if special:
        return allowed("Its own rules let it assault a building.")
    if not is_infantry(attacker):
        return refused(f"{attacker} is too big to assault infantry in a building.")
    if attacker_level == defender_level:
        return allowed("Both are on the same level.")
    if attacker.jump_packs:
        return allowed("Jump packs reach either level.")
    return refused("It is on another level, and has no jump packs.")


@rule(source=_SOURCE, example={"unit": "Tactical Marine"})
def building_collapse(play: Play, unit: Stand, level: OnLevel = Level.GROUND) -> bool:
    """When a building falls, stands on top die. One at ground level survives on {collapse_survival} or less,
    and loses its orders. If it has a save, it {collapse_modifier: takes 1 from | adds 1 to} the die.
    """
    play.require(is_infantry(unit), f"only infantry occupies buildings, and {unit} is not.")
    if level == Level.TOP:
        return False
    armor = 0 if not has_save(unit) else -1 if play.setting(COLLAPSE_MODIFIER) == "helps" else 1
    roll = play.add("Roll", {"Die": play.d(DIE, "Collapse"), "Has a save": armor})
    return roll <= play.setting(COLLAPSE_SURVIVAL)
