"""Ogres driving over things, and armor driving into them."""

from typing import Annotated, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, rule, setting, table
from workbench.engine.wording import counted
from workbench.games.ogre.combat import DIE, Result, State, armor_after, attack
from workbench.games.ogre.defense import InRevetment, target_defense
from workbench.games.ogre.entrenchments import ENTRENCHMENT_EFFECTS, Entrenched
from workbench.games.ogre.fire import Disabled, attack_effect
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.treads import MARK_III
from workbench.games.ogre.units import (
    OGRE_SHEETS,
    CounterSquads,
    OgreType,
    TerrainClass,
    UnitOrOgre,
    UnitType,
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
ARMOR_RAM_TREADS = setting(
    "armor_ram_treads",
    1,
    "Treads that an Ogre loses to armor that rams it.",
    source="Ramming",
    provenance=BASE_GAME,
    high=20,
)
HEAVY_TANK_RAM_TREADS = setting(
    "heavy_tank_ram_treads",
    2,
    "Treads that an Ogre loses to a Heavy Tank that rams it.",
    source="Ramming",
    provenance=BASE_GAME,
    high=20,
)
GEV_RAM_MULTIPLIER = setting(
    "gev_ram_multiplier",
    2,
    "What multiplies the strength of a GEV that rams anything but an Ogre.",
    source="Ramming",
    provenance=BASE_GAME,
    high=10,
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
    notes=["An Ogre has {rams_per_turn: ram} a turn, and one on an Ogre takes them all."],
)
def ram(
    play: Play,
    target: Annotated[UnitOrOgre, Input("Unit rammed")],
    ogre: Annotated[OgreType, Input("Ramming Ogre")] = MARK_III,
    disabled: Disabled = False,
) -> Ramming:
    """An Ogre's ram destroys armor on {ram_destroys_on} or more, and otherwise disables it. The Ogre pays
    {unit_stats[Light Tank][ram_treads]: tread} for a Light Tank, {unit_stats[Heavy Tank][ram_treads]} for a
    Heavy Tank and {unit_stats[Superheavy][ram_treads]} for a Superheavy; {ram_ogre_treads} for an Ogre, or
    {ram_larger_treads} if that is larger.

    A command post, or anything immobile or disabled, is simply destroyed. A Superheavy takes a 1-1 attack in
    place of the roll, and an Ogre loses dice of treads.
    """
    play.require(not is_infantry(target), "Infantry is not rammed: an Ogre cuts it down with its AP guns.")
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


class Crash(NamedTuple):
    """The states of the rammer and of its victim, and what the victim loses."""

    rammer: State
    state: State
    treads_lost: int = 0
    squads_lost: int = 0

    def __str__(self) -> str:
        harm = f"loses {counted(self.treads_lost, 'tread')}" if self.treads_lost else self.state.value
        return f"{harm}; the rammer is {self.rammer}"


@rule(
    source="Ramming", provenance=BASE_GAME, topic="combat", example={"rammer": "GEV", "target": "Heavy Tank"}
)
def ram_by_armor(
    play: Play,
    rammer: Annotated[UnitType, Input("Rammer")],
    target: Annotated[UnitOrOgre, Input("Unit rammed")],
    terrain: Terrain = CLEAR,
    squads: CounterSquads = 1,
    disabled: Disabled = False,
    entrenched: Entrenched = 0,
    revetment: InRevetment = False,
) -> Crash:
    """Armor that rams an Ogre is destroyed, and takes {armor_ram_treads: tread} with it, or
    {heavy_tank_ram_treads} if it is a Heavy Tank. A GEV may ram any other unit too: it is destroyed, and
    attacks with its strength multiplied by {gev_ram_multiplier}.

    A Superheavy rams as a Mark I, and suffers a 1-1 attack.
    """
    play.require(rammer.move and not is_infantry(rammer), f"The {rammer} cannot ram.")
    if not is_ogre(target):
        play.require(terrain_class(rammer) is TerrainClass.GEV, "Only a GEV or an Ogre can ram this unit.")
        strength = rammer.attack * play.setting(GEV_RAM_MULTIPLIER)
        defense = play.run(target_defense, target, terrain, squads, entrenched, revetment)
        result = play.run(attack, strength, defense)
        effect = play.run(attack_effect, result, target, squads, entrenched, disabled)
        state = State.UNHARMED if result is Result.NE else effect.state
        return Crash(State.DESTROYED, state, squads_lost=effect.squads_lost)
    if terrain_class(rammer) is TerrainClass.OGRE:
        lost = play.run(ram, target, play.table(OGRE_SHEETS)["Mark I"]).treads_lost
        return Crash(armor_after(State.UNHARMED, play.run(attack, 1, 1)), State.REDUCED, lost)
    lost = play.setting(HEAVY_TANK_RAM_TREADS if rammer.name == "Heavy Tank" else ARMOR_RAM_TREADS)
    return Crash(State.DESTROYED, State.REDUCED if lost else State.UNHARMED, lost)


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
