"""Saves, and vehicles that are disabled and recover."""

from enum import StrEnum, auto
from typing import Annotated, Literal

from workbench.engine import (
    BASE_GAME,
    Input,
    Play,
    Verdict,
    allowed,
    centimetres,
    refused,
    rule,
    setting,
    table,
)
from workbench.games.epic_ogre.terrain import move_allowance
from workbench.games.epic_ogre.units import (
    DIE,
    Distance,
    GivenOrders,
    Orders,
    Target,
    Vehicle,
    has_hit_template,
    has_save,
    is_infantry,
)


class Fate(StrEnum):
    """A Titan or an Ogre suffers a location hit, which is settled on its own hit template."""

    UNHARMED = auto()
    LOCATION_HIT = auto()
    DISABLED = auto()
    DESTROYED = auto()


class Arc(StrEnum):
    FRONT = auto()
    SIDE = auto()
    REAR = auto()


SaveModifier = Annotated[int, Input("Save modifier", -10, 0, usual=(-4, 0))]
DamageBonus = Annotated[int, Input("Weapon's damage bonus", 0, 6, usual=(0, 3))]
ToDisable = Annotated[bool, Input("Trying to disable")]
StruckArc = Annotated[Arc, Input("Arc struck")]
Sheltered = Annotated[bool, Input("In cover against spillover")]

ARMOR_ARCS = table(
    "armor_arcs", "The modifier to a vehicle's save, by the arc struck.", source="Saves", provenance=BASE_GAME
)
DISABLED_RESULTS = table(
    "disabled_results",
    "What becomes of a vehicle that fails its save.",
    source="Disabled Results Table",
    holds=Fate,
)
DISABLE_BONUS = setting("disable_bonus", 1, "Added for trying to disable.", source="Disabling Vehicles")
SPILLOVER_COVER_SAVE = setting(
    "spillover_cover_save", 6, "The save that cover lends a unit with none.", source="Spillover Fire", low=1
)
RECOVERY_ROLL = setting(
    "recovery_roll",
    5,
    "The roll that ends disablement.",
    source="Recovering From Being Disabled",
    low=1,
    high=6,
)
RECOVERY_CUMULATIVE = setting(
    "recovery_cumulative",
    ["builds_up", "stays"],
    "Whether each failure to recover adds another +1, or the bonus stays at +1.",
    source="Recovering From Being Disabled",
)
COHERENCY = setting(
    "coherency", centimetres(6), "The widest gap within a group.", source="Coherency", provenance=BASE_GAME
)


@rule(
    source="Saves",
    provenance=BASE_GAME,
    example={"target": "Land Raider", "save_modifier": -2},
    notes=["A 1 is not an automatic failure.", "We apply the weapon's modifier to a save lent by cover."],
)
def saving_throw(
    play: Play,
    target: Target,
    save_modifier: SaveModifier = 0,
    arc: StruckArc = Arc.FRONT,
    sheltered: Sheltered = False,
) -> bool:
    """Roll a D6 against the better of the modified save and the fixed save. With neither, a unit fails."""
    save = play.setting(SPILLOVER_COVER_SAVE) if sheltered and not has_save(target) else target.save
    saves = [target.fixed_save] if target.fixed_save else []
    if save:
        flank = 0 if is_infantry(target) or arc == Arc.FRONT else play.cell(ARMOR_ARCS, arc, "save_modifier")
        saves.append(play.add("Needed to save", {"Save": save, "Weapon": -save_modifier, "Arc": -flank}))
    if not saves or min(saves) > DIE:
        play.note(f"{target} cannot save.")
        return False
    return play.passes(DIE, min(saves), f"{target} saves")


@rule(
    source="Disabling Vehicles",
    example={"intentional": True},
    notes=["The die is a D6, and a roll modified past an end of the table is read at that end."],
)
def disable_roll(play: Play, intentional: ToDisable = False, damage_bonus: DamageBonus = 0) -> Fate:
    """See whether a vehicle that failed its save is only disabled. A damage bonus counts against it."""
    terms = {
        "Die": play.d(DIE, "Disabling"),
        "Trying to disable": play.setting(DISABLE_BONUS) if intentional else 0,
        "Damage bonus": -damage_bonus,
    }
    row = play.table(DISABLED_RESULTS).row_from(play.add("Roll", terms))
    return Fate(play.cell(DISABLED_RESULTS, row.name, "result"))


@rule(
    source="Disabling Vehicles",
    example={"target": "Leman Russ", "hits": 2, "save_modifier": -1},
    notes=[
        "A vehicle disabled twice is still only disabled.",
        "Superheavies and Knights use the Disabled table like other vehicles.",
    ],
)
def suffer_hits(
    play: Play,
    target: Target,
    hits: Annotated[int, Input("Hits", 0, 30, usual=(0, 6))] = 1,
    save_modifier: SaveModifier = 0,
    damage_bonus: DamageBonus = 0,
    to_disable: ToDisable = False,
    arc: StruckArc = Arc.FRONT,
    sheltered: Sheltered = False,
) -> Fate:
    """Save against each hit. A failure kills infantry, and sends a vehicle to the Disabled table."""

    def take_hit(fate: Fate) -> Fate:
        if play.run(saving_throw, target, save_modifier, arc, sheltered):
            return fate
        if has_hit_template(target):
            return Fate.LOCATION_HIT
        return Fate.DESTROYED if is_infantry(target) else play.run(disable_roll, to_disable, damage_bonus)

    return play.repeat(take_hit, Fate.UNHARMED, until=Fate.DESTROYED.__eq__, limit=hits, label="Hit")


@rule(source="Recovering From Being Disabled", example={"failures": 1})
def recovery_attempt(
    play: Play, failures: Annotated[int, Input("Failed rolls so far", 0, usual=(0, 4))] = 0
) -> bool:
    """Whether a disabled vehicle recovers in this end phase. Failure makes the next roll easier."""
    bonus = failures if play.setting(RECOVERY_CUMULATIVE) == "builds_up" else min(failures, 1)
    return play.passes(DIE, play.setting(RECOVERY_ROLL) - bonus, "Recovery")


@rule(source="Recovering From Being Disabled")
def disabled_recovery(play: Play) -> int:
    """How many rolls a disabled vehicle needs to recover. The first comes at the end of the next turn."""

    def end_phase(failures: int | None) -> int | None:
        if failures is None or play.run(recovery_attempt, failures):
            return None
        return min(failures + 1, DIE)

    none_yet: int | None = 0
    return play.turns_until(end_phase, none_yet, until=lambda failures: failures is None)


@rule(
    source="Unit Coherency and Disabled Vehicles",
    example={"vehicle": "Leman Russ", "gap": 40, "moved_closer": 10},
)
def disabled_coherency(
    play: Play,
    vehicle: Vehicle,
    gap: Annotated[Distance, Input("Gap to its group", usual=(0, 60))],
    moved_closer: Annotated[Distance, Input("Moved straight towards it")],
    orders: GivenOrders = Orders.ADVANCE,
    state: Annotated[Literal["recovered", "disabled"], Input("The vehicle is")] = "recovered",
) -> Verdict:
    """Coherency ignores a disabled vehicle. Once recovered, it must hurry straight back to its group."""
    if state == "disabled":
        return allowed("A disabled vehicle does not count for coherency.")
    short = gap - play.setting(COHERENCY)
    if short <= centimetres(0):
        return allowed("It is already with its group.")
    if orders == Orders.FIRST_FIRE:
        return refused("A recovered straggler needs Advance or Charge orders.")
    owed = min(short, play.run(move_allowance, vehicle, Orders.ADVANCE))
    if moved_closer < owed:
        return refused(f"It must close by {owed}, not {moved_closer}.")
    return allowed("It rejoins its group." if moved_closer >= short else "It is closing at full speed.")
