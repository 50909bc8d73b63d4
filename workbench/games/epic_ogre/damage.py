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
DISABLE_TABLE_RANGE = setting(
    "disable_table_range",
    ["as_modified", "naturals_stand"],
    "Whether modifiers always count on the Disabled table, or a die's lowest and highest faces ignore them.",
    source="Disabled Results Table",
)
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
    notes=[
        "A 1 is not an automatic failure.",
        "Against spillover, cover lends a save of {spillover_cover_save}. We apply the weapon's modifier "
        "to it.",
    ],
)
def saving_throw(
    play: Play,
    target: Target,
    save_modifier: SaveModifier = 0,
    arc: StruckArc = Arc.FRONT,
    sheltered: Sheltered = False,
) -> bool:
    """A D6, with the weapon's modifier, must reach the unit's save. A vehicle's roll is at a further
    {armor_arcs[side][save_modifier]:+} from the side, and {armor_arcs[rear][save_modifier]:+} from the rear.
    A fixed save ignores modifiers, and the better of the two is used. With neither, a unit fails.
    """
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
    notes=[
        "A roll modified past an end of the table is read at that end.",
        "The die's lowest and highest faces {disable_table_range: are modified like any other | ignore "
        "modifiers}.",
    ],
)
def disable_roll(play: Play, intentional: ToDisable = False, damage_bonus: DamageBonus = 0) -> Fate:
    """A vehicle that fails its save rolls a D6, at {disable_bonus:+} if the firer is trying to disable it,
    and less the weapon's damage bonus. The results are: 1 {disabled_results[1][result]}, 2
    {disabled_results[2][result]}, 3 {disabled_results[3][result]}, 4 {disabled_results[4][result]}, 5
    {disabled_results[5][result]}, 6 {disabled_results[6][result]}.
    """
    die = play.d(DIE, "Disabling")
    terms = {
        "Die": die,
        "Trying to disable": play.setting(DISABLE_BONUS) if intentional else 0,
        "Damage bonus": -damage_bonus,
    }
    stands = play.setting(DISABLE_TABLE_RANGE) == "naturals_stand" and die in (1, DIE)
    row = play.table(DISABLED_RESULTS).row_from(die if stands else play.add("Roll", terms))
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
    """Save against each hit. A failure kills infantry, sends a vehicle to the Disabled table, and gives an
    Ogre or a Titan a location hit.
    """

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
    """A disabled vehicle recovers in an end phase on {recovery_roll} or more. After a failure it adds 1 to
    the die, and {recovery_cumulative: 1 more for each further failure | never more}.
    """
    bonus = failures if play.setting(RECOVERY_CUMULATIVE) == "builds_up" else min(failures, 1)
    return play.passes(DIE, play.setting(RECOVERY_ROLL) - bonus, "Recovery")


@rule(source="Recovering From Being Disabled")
def disabled_recovery(play: Play) -> int:
    """A disabled vehicle first rolls to recover at the end of the next turn, and needs {recovery_roll} or
    more. This counts the rolls that it takes.
    """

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
    """Coherency ignores a disabled vehicle. Once recovered, it must go straight back to within {coherency} of
    its group, at full speed on Advance orders at least.
    """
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
