"""Sailing, lookouts, mortars and mines, and how they meet the map."""

from dataclasses import dataclass
from typing import Annotated

import workbench as wb

from .gunnery import HOLES, SHIPS, Damage, Ship, broadside

WATERS = wb.table("waters", "What hides a ship, and where one can sail.", source="4")
Water = Annotated[wb.Row, wb.Input(table="waters")]


@dataclass(frozen=True)
class Traits:
    lit: Annotated[bool, wb.Input("Showing lights")] = False
    holes: Annotated[int, wb.Input("Holes", 0, 9)] = 0


@wb.rule(source="4")
def sail(play, ground: Water) -> wb.Step:
    """A hex of water costs 1, and land is barred."""
    return wb.Step(cost=1) if ground.navigable else wb.barred("Ships cannot cross land.")


@wb.rule(source="4")
def speed(play, unit_holes: int) -> int:
    """A ship sails 3 hexes, less 1 for each hole."""
    return max(0, 3 - unit_holes)


@wb.rule(source="4")
def lookout(play, distance: int, blocked: bool, target_ground: Water, target_lit: bool, night=False) -> bool:
    """Roll a third of the range or more. Mist and night make it harder, and lights easier."""
    terms = {"Range": distance // 3, "Mist": target_ground.hides, "Night": 2 * night, "Lit": -3 * target_lit}
    return not blocked and play.passes(6, play.add("Needed", terms), "Lookout")


@wb.rule(source="2")
def open_fire(play, firer: Ship, target: Ship, distance: int) -> Damage:
    """Guns reach 6 hexes, and over 3 is long range."""
    play.require(distance <= 6, "The target is out of range.")
    return play.run(broadside, firer, target, long_range=distance > 3)


@wb.rule(source="5")
def mortar_burst(play, heavy=True) -> int:
    """A bomb strikes the hex where it falls, and a heavy one the six round it too."""
    return 1 if heavy else 0


@wb.rule(source="5")
def fall_of_shot(play, spotted=False) -> wb.Landing:
    """A bomb falls true on a 5, or on a 3 if its fall is spotted. Otherwise it strays a hex."""
    on_target = play.passes(6, 3 if spotted else 5, "Aim")
    return wb.Landing() if on_target else wb.Landing(1, 60 * play.d(6, "Direction"))


@wb.rule(source="5")
def bomb_hit(play, unit: Ship) -> Damage:
    """Each ship under the burst takes a frigate's broadside."""
    return play.run(broadside, "Frigate", unit)


@wb.rule(source="3")
def take_damage(play, outcome: Damage, unit_holes: int) -> wb.Effect:
    """A ship sinks outright, or from too many holes."""
    if outcome is Damage.MISS:
        return wb.UNHARMED
    if outcome is Damage.SUNK or unit_holes + 1 >= play.setting(HOLES):
        return wb.Effect(wb.Severity.LOST, "sunk")
    return wb.Effect(wb.Severity.HARMED, "holed").adding(holes=1)


@wb.rule(source="5")
def run_the_mines(play, entries: int, unit_holes: int) -> wb.Effect:
    """Each mined hex that a ship enters holes it on 5 or more."""
    effect = wb.UNHARMED
    for holes in range(play.hits(entries, 6, 5, "Mines")):
        effect = play.run(take_damage, Damage.HOLED, unit_holes + holes).adding(holes=holes)
    return effect


@wb.rule(source="3", example={"blue": "Frigate", "red": "Brig"})
def duel(play, blue: Ship, red: Ship, first: wb.Opener = wb.Opener.BLUE, distance=2) -> wb.Victor:
    """Two ships fire in turn until one sinks."""

    def fighter(ship, foe):
        def turn(own_holes, holes):
            effect = play.run(take_damage, play.run(open_fire, ship, foe, distance), holes)
            return own_holes, None if effect.severity is wb.Severity.LOST else holes + len(effect.adds)

        return wb.Fighter(0, turn, lambda *_: play.odds(open_fire, ship, foe, distance)[Damage.MISS] < 1)

    return wb.fight(play, fighter(blue, red), fighter(red, blue), first)


BOARD = wb.Board(
    map="harbour.json",
    units=SHIPS,
    terrain=WATERS,
    traits=Traits,
    move=wb.Move(step=sail, allowance=speed),
    sight=wb.Sight(sees=lookout),
    fire=wb.Fire(attack=open_fire),
    mines=wb.Mines(crossing=run_the_mines, opening="mines.json"),
    blast=wb.Blast(template=mortar_burst, scatter=fall_of_shot, effect=bomb_hit),
    turn=wb.Turn(outcome=take_damage),
    tactics=wb.Tactics(duel=duel, plans="each ship fires alone.", what_if=(broadside, "sunk")),
)
