"""What units on the map know of the enemy: all that is in the open, and what a search or a warning finds."""

from typing import Annotated, NamedTuple

from workbench.board import Seen
from workbench.engine import BASE_GAME, Input, Play, rule
from workbench.games.ogre.forewarning import Hidden, vulcan_warning
from workbench.games.ogre.mines import detect_mines
from workbench.games.ogre.units import CounterSquads, UnitOrOgre, is_infantry, is_ogre, is_sapper, is_vulcan

_SECTION = "14.02.3"


class Searcher(NamedTuple):
    kind: UnitOrOgre
    squads: CounterSquads = 1


@rule(source="Line of sight", provenance=BASE_GAME, topic="detection")
def in_plain_view(play: Play) -> Seen:
    """Nothing blocks sight, so every unit that is not hidden is known to both sides."""
    return Seen(True, "nothing blocks sight")


@rule(source=_SECTION, topic="detection", example={"observer_kind": "Vulcan", "distance": 1})
def sense_hidden_unit(
    play: Play, observer_kind: UnitOrOgre, distance: Annotated[int, Input("Hexes away", 0, usual=(0, 4))]
) -> Seen:
    """A hidden unit is found by entering its hex, or by a Vulcan from the hex before."""
    if distance == 0:
        return Seen(True, "they are in the same hex")
    if distance == 1 and play.run(vulcan_warning, (Hidden.HIDDEN_UNIT,), observer_kind).step:
        return Seen(True, "it would be warned before it entered the hex")
    return Seen(False, "it is hidden")


@rule(source=_SECTION, topic="detection", example={"kind": "Combat Engineers"})
def looks_for_mines(play: Play, kind: UnitOrOgre) -> bool:
    """Engineers and Vulcans can search for mines, and some Ogres are warned of them. No other unit can find
    one.
    """
    return is_ogre(kind) or (is_infantry(kind) and is_sapper(kind))


@rule(source=_SECTION, topic="detection", example={"unit_stack": [{"kind": "Combat Engineers"}], "cells": 3})
def search_hexes(
    play: Play,
    unit_stack: Annotated[tuple[Searcher, ...], Input("Friendly units in the hex", 1)],
    cells: Annotated[int, Input("Neighboring hexes searched", 1, 8, usual=(1, 6))],
) -> Seen:
    """The engineers and Vulcans in one hex search some of its neighbors, and find any mines on a roll above
    the number of hexes.
    """
    squads = sum(unit.squads for unit in unit_stack if is_infantry(unit.kind) and is_sapper(unit.kind))
    vulcans = sum(is_vulcan(unit.kind) for unit in unit_stack)
    if not (squads or vulcans):
        return Seen(False, "only engineers and Vulcans search")
    found = play.run(detect_mines, cells, squads, vulcans)
    return Seen(found, f"{'a die beats' if found else 'no die beats'} {cells}, the number of hexes searched")


@rule(source=_SECTION, topic="detection", example={"unit_kind": "Vulcan", "mined": True})
def warning_ahead(
    play: Play,
    unit_kind: UnitOrOgre,
    mined: Annotated[bool, Input("The enemy has mined the next hex")] = False,
    hidden_enemy: Annotated[bool, Input("It holds a hidden enemy")] = False,
) -> bool:
    """A Vulcan is warned of a mine or a hidden unit in the hex that it is about to enter. Some other Ogres
    are warned of mines.
    """
    there = {Hidden.MINE: mined, Hidden.HIDDEN_UNIT: hidden_enemy}
    return any(
        play.run(vulcan_warning, (thing,), unit_kind).step for thing, is_there in there.items() if is_there
    )
