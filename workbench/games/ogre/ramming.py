"""Ogres driving over things."""

from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.ogre.combat import DIE, Result, State, armor_after, attack
from workbench.games.ogre.entrenchments import ENTRENCHMENT_EFFECTS, Entrenched
from workbench.games.ogre.fire import Disabled
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.treads import MARK_III
from workbench.games.ogre.units import (
    CounterSquads,
    OgreType,
    TerrainClass,
    UnitOrOgre,
    is_infantry,
    is_ogre,
    terrain_class,
)

RAM_DICE = table(
    "ram_dice",
    "Dice of treads that a rammed Ogre loses, from each size of rammer up.",
    source="Ramming",
    provenance=BASE_GAME,
    topic="combat",
)
RAM_DESTROYS_ON = setting(
    "ram_destroys_on",
    4,
    "The least roll on which a ram destroys armor. Less disables it.",
    source="Ramming",
    provenance=BASE_GAME,
    low=1,
    high=7,
)
RAM_OGRE_TREADS = setting(
    "ram_ogre_treads",
    3,
    "Treads paid to ram an Ogre that is no larger.",
    source="Ramming",
    provenance=BASE_GAME,
    high=20,
)
RAM_LARGER_TREADS = setting(
    "ram_larger_treads",
    5,
    "Treads paid to ram a larger Ogre.",
    source="Ramming",
    provenance=BASE_GAME,
    high=20,
)


class Ramming(NamedTuple):
    """The victim's state and the treads that it loses, if an Ogre; and the treads that the rammer pays."""

    state: State
    treads_lost: int
    treads_paid: int

    def __str__(self) -> str:
        harm = f"loses {counted(self.treads_lost, 'tread')}" if self.treads_lost else self.state.value
        return f"{harm}; the rammer pays {counted(self.treads_paid, 'tread')}"


@rule(
    source="Ramming",
    provenance=BASE_GAME,
    topic="combat",
    example={"target": "Heavy Tank"},
    notes=["An Ogre may ram twice a turn, or once if the victim is an Ogre."],
)
def ram(
    play: Play,
    target: Annotated[UnitOrOgre, Input("Unit rammed")],
    ogre: Annotated[OgreType, Input("Ramming Ogre")] = MARK_III,
    disabled: Disabled = False,
) -> Ramming:
    """An Ogre rams a unit, and pays for it in treads.

    Armor is disabled on 1 to 3 and otherwise destroyed. A command post, or anything immobile or disabled, is
    simply destroyed. A Superheavy takes a 1-1 attack instead, and an Ogre loses dice of treads.
    """
    play.require(not is_infantry(target), "Infantry is not rammed: see entrenched_vs_ogre.")
    if is_ogre(target):
        lost = min(
            play.total(play.row_from(RAM_DICE, ogre.size).tread_dice, DIE, "Treads lost"), target.treads
        )
        paid = play.setting(RAM_LARGER_TREADS if target.size > ogre.size else RAM_OGRE_TREADS)
        return Ramming(State.REDUCED if lost else State.UNHARMED, lost, paid)
    if target.ram_treads is None:
        return Ramming(State.DESTROYED, 0, target.defense)
    if disabled or not target.move:
        result = Result.X
    elif terrain_class(target) is TerrainClass.OGRE:
        result = play.run(attack, 1, 1)
    else:
        result = Result.X if play.passes(DIE, play.setting(RAM_DESTROYS_ON), "Ram") else Result.D
    return Ramming(armor_after(State.UNHARMED, result), 0, target.ram_treads)


@rule(
    source="14.02.5",
    topic="entrenchments",
    example={"squads": 3, "entrenched": 3, "extra_mp": 1},
    notes=[
        "This is for games that use ramming, not overruns.",
        "A squad with no room to dig in is lost as usual.",
    ],
)
def entrenched_vs_ogre(
    play: Play,
    squads: Annotated[CounterSquads, Input("Squads")],
    entrenched: Entrenched,
    extra_mp: Annotated[int, Input("Further MP spent in the hex", 0, usual=(0, 3))] = 0,
    ap_guns: Annotated[int, Input("Ogre's AP guns left", 0, usual=(0, 16))] = 1,
    terrain: Terrain = CLEAR,
) -> int:
    """Squads lost to an Ogre that enters their hex: one on entry unless all are dug in, and one a further MP.

    An Ogre with no AP gun kills none.
    """
    if not ap_guns:
        return 0
    sheltered = entrenched >= squads and terrain.name in play.table(ENTRENCHMENT_EFFECTS)
    return min(play.add("Squads lost", {"On entry": 0 if sheltered else 1, "Further MP": extra_mp}), squads)
