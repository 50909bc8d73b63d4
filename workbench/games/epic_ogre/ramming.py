"""Rams by vehicles, flyers and Ogres."""

from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import (
    STAND_IN,
    Input,
    Length,
    Play,
    Row,
    Verdict,
    Worked,
    allowed,
    centimetres,
    refused,
    rule,
    setting,
)
from workbench.games.epic_ogre.damage import Fate, suffer_hits
from workbench.games.epic_ogre.terrain import move_allowance
from workbench.games.epic_ogre.units import (
    DIE,
    SIZE_TABLE,
    Distance,
    GivenOrders,
    Orders,
    Size,
    Target,
    Type,
    UnitType,
    has_hit_template,
    has_save,
    is_infantry,
)

NO_DISTANCE = centimetres(0)
TargetSize = Annotated[Size, Input("Target's Size")]
Rammer = Annotated[UnitType, Input("Rammer")]
Gap = Annotated[Distance, Input("Distance to contact", usual=(0, 60))]
HasRammed = Annotated[bool, Input("It has rammed this turn")]

RAM_WHOSE_SIZE = setting(
    "ram_whose_size",
    ["own", "opposing"],
    "Whose Size a player adds. The book says the opponent's, which would favor the smaller vehicle.",
    source="Ramming",
)
RAM_CLEAN_WIN = setting("ram_clean_win", 3, "The margin that spares the winner.", source="Ramming", low=1)
KAMIKAZE_BONUS = setting("kamikaze_bonus", 2, "Added to a ramming flyer's Size.", source="Kamikaze Ram")
KAMIKAZE_SURVIVAL = setting(
    "kamikaze_survival", ["possible", "never"], "Whether a flyer can outlive its ram.", source="Kamikaze Ram"
)
TREADS_AGAINST_LARGER = setting(
    "treads_against_larger", 5, "Treads lost in ramming a larger vehicle.", source="Ogres Ramming"
)
TREADS_AGAINST_SMALLER = setting(
    "treads_against_smaller", 2, "Treads lost in ramming a smaller vehicle.", source="Ogres Ramming"
)
EQUAL_SIZE_TREADS = setting(
    "equal_size_treads",
    ["as_larger", "as_smaller"],
    "The treads lost against an equal Size, which the book lists under both cases.",
    source="Ogres Ramming",
)
OGRE_RAM_CONTEST = setting(
    "ogre_ram_contest",
    ["treads_only", "full_results"],
    "Whether an Ogre only loses treads, or can also be disabled or destroyed.",
    source="Ogres Ramming",
)
OGRE_RAMMED = setting(
    "ogre_rammed",
    ["loses_treads", "loses_none"],
    "Whether an Ogre that is rammed loses treads. The book speaks only of one that rams.",
    source="Ogres Ramming",
    provenance=STAND_IN,
)
RAM_SAVES = setting(
    "ram_saves",
    ["final", "saved_as_a_hit"],
    "Whether a ram's results are final, or a named vehicle that it destroys may still save, or be disabled.",
    source="Ramming",
)
CRUSH_SUCCESS = setting(
    "crush_success",
    ["any_win", "clean_win"],
    "Whether any win in a ram crushes a small enough target, or only one that leaves the rammer undamaged.",
    source="Crushing Units",
)
OGRE_RAM_MOVEMENT = setting(
    "ogre_ram_movement",
    ["rams_again", "one_ram_a_turn"],
    "Whether an Ogre that moves on after a ram may ram again in that turn. The book sets no limit.",
    source="Ogres Ramming",
)
OGRE_RAM_MOVE = setting("ogre_ram_move", centimetres(5), "Movement an Ogre loses.", source="Ogres Ramming")


class State(StrEnum):
    UNDAMAGED = auto()
    DISABLED = auto()
    DESTROYED = auto()


class Ram(NamedTuple):
    """`crushed` says that the target leaves no hulk. Treads and movement are an Ogre's."""

    rammer: State
    target: State
    crushed: bool = False
    treads_lost: int = 0
    move_lost: Length = NO_DISTANCE

    def __str__(self) -> str:
        treads = f", {self.treads_lost} treads lost" if self.treads_lost else ""
        return f"rammer {self.rammer}, target {'crushed' if self.crushed else self.target}{treads}"


@rule(
    source="Crushing Units",
    example={"size": 7, "target_size": 3},
    worked=[Worked("The largest Ogre on a Knight", {"size": 9, "target_size": 5}, gives=True)],
)
def crush(play: Play, size: Size, target_size: TargetSize) -> bool:
    """A ram that {crush_success: wins | wins unharmed} leaves no hulk if the target is small enough: up to
    Size {size_table[7][crushes_up_to]} for a rammer of Size 7, {size_table[8][crushes_up_to]} for Size 8 and
    {size_table[9][crushes_up_to]} for Size 9.
    """
    row = play.table(SIZE_TABLE).row_from(size)  # A kamikaze may ram as if larger than any row.
    return bool(target_size <= play.cell(SIZE_TABLE, row.name, "crushes_up_to"))


@rule(source="Ramming", example={"size": 3, "target_size": 2})
def ram(play: Play, size: Size, target_size: TargetSize) -> Ram:
    """Each side adds {ram_whose_size: its own | the other's} Size to a D6. The loser is destroyed, and the
    winner is disabled unless it wins by {ram_clean_win} or more. A tie disables both.
    """
    ours, theirs = (size, target_size) if play.setting(RAM_WHOSE_SIZE) == "own" else (target_size, size)
    margin = play.add("Rammer", {"Die": play.d(DIE, "Rammer"), "Size": ours})
    margin -= play.add("Target", {"Die": play.d(DIE, "Target"), "Size": theirs})
    if margin == 0:
        return Ram(State.DISABLED, State.DISABLED)
    winner = State.UNDAMAGED if abs(margin) >= play.setting(RAM_CLEAN_WIN) else State.DISABLED
    if margin < 0:
        return Ram(State.DESTROYED, winner)
    successful = winner is State.UNDAMAGED or play.setting(CRUSH_SUCCESS) == "any_win"
    return Ram(winner, State.DESTROYED, successful and play.run(crush, size, target_size))


@rule(source="Kamikaze Ram", example={"size": 2, "target_size": 3})
def kamikaze(play: Play, size: Annotated[Size, Input("Flyer's Size")], target_size: TargetSize) -> Ram:
    """In place of its ground attack, a flyer rams a unit under its path, adding {kamikaze_bonus} to its Size.
    It {kamikaze_survival: may survive, as any rammer may | is always lost}.
    """
    ramming_size = play.add("Ramming Size", {"Size": size, "Kamikaze": play.setting(KAMIKAZE_BONUS)})
    result = play.run(ram, ramming_size, target_size)
    return result._replace(rammer=State.DESTROYED) if play.setting(KAMIKAZE_SURVIVAL) == "never" else result


@rule(
    source="Ogres Ramming",
    example={"size": 7, "target_size": 5},
    notes=[
        "The contest is still rolled, and {ogre_ram_contest: settles only the other vehicle's fate | may "
        "disable or destroy the Ogre too}.",
        "An Ogre that is rammed {ogre_rammed: loses treads alike | loses no treads}.",
    ],
)
def ogre_ram(
    play: Play,
    size: Annotated[Size, Input("Ogre's Size", 5, 9)],
    target_size: Annotated[Size, Input("Other vehicle's Size")],
    rammed: Annotated[bool, Input("The Ogre is the one rammed")] = False,
    by_flyer: Annotated[bool, Input("It is rammed by a flyer")] = False,
) -> Ram:
    """An Ogre that rams loses {treads_against_smaller: tread} to a smaller vehicle and
    {treads_against_larger} to a larger one; its own Size counts as {equal_size_treads: larger | smaller}. It
    loses {ogre_ram_move} of its move, and goes on.
    """
    other = target_size + (play.setting(KAMIKAZE_BONUS) if rammed and by_flyer else 0)
    heavy = other > size or (other == size and play.setting(EQUAL_SIZE_TREADS) == "as_larger")
    treads = play.setting(TREADS_AGAINST_LARGER if heavy else TREADS_AGAINST_SMALLER)
    spared = play.setting(OGRE_RAM_CONTEST) == "treads_only"
    if rammed:
        result = play.run(kamikaze if by_flyer else ram, target_size, size)
        result = result._replace(target=State.UNDAMAGED, crushed=False) if spared else result
        return result._replace(treads_lost=treads if play.setting(OGRE_RAMMED) == "loses_treads" else 0)
    result = play.run(ram, size, target_size)
    result = result._replace(rammer=State.UNDAMAGED) if spared else result
    return result._replace(treads_lost=treads, move_lost=play.setting(OGRE_RAM_MOVE))


@rule(
    source="Ramming; Skimmers",
    example={"rammer": "Land Raider", "target": "Land Speeder"},
    notes=[
        "An Ogre needs no orders, and {ogre_ram_movement: may ram again | rams once a turn}.",
        "We do not count GEVs as skimmers, and let nothing ram a flyer.",
    ],
)
def ram_legality(
    play: Play,
    rammer: Rammer,
    target: Target,
    orders: GivenOrders = Orders.CHARGE,
    distance: Gap = NO_DISTANCE,
    has_rammed: HasRammed = False,
) -> Verdict:
    """A ram takes an armored vehicle on Charge orders, and a vehicle that it can reach. Only a skimmer or a
    flyer can ram a skimmer.
    """
    if is_infantry(rammer) or not has_save(rammer):
        return refused("Only an armored vehicle may ram.")
    if target.type == Type.FLYER or (is_infantry(target) and rammer.type != Type.FLYER):
        return refused("Only a vehicle on the ground may be rammed. Infantry is overrun.")
    if target.type == Type.SKIMMER and rammer.type not in (Type.SKIMMER, Type.FLYER):
        return refused("It takes a skimmer or a flyer to ram a skimmer.")
    if orders != Orders.CHARGE and rammer.type not in (Type.OGRE, Type.FLYER):
        return refused("A ram needs Charge orders.")
    if has_rammed and rammer.type != Type.OGRE:
        return refused("Its first ram ended its move.")
    if has_rammed and play.setting(OGRE_RAM_MOVEMENT) == "one_ram_a_turn":
        return refused("An Ogre rams only once a turn.")
    if distance and distance > (reach := play.run(move_allowance, rammer, orders)):
        return refused(f"{rammer} can move only {reach}.")
    return allowed(
        "The Ogre may move on afterwards." if rammer.type == Type.OGRE else "Contact ends the move."
    )


@rule(
    source="Ramming",
    example={"rammer": "Land Raider", "target": "Predator"},
    notes=[
        "{ram_saves: The results are final, with no save and no roll on the Disabled table | A vehicle "
        "that is destroyed may save, and then rolls on the Disabled table}."
    ],
)
def ram_attack(
    play: Play,
    rammer: Rammer,
    target: Target,
    orders: GivenOrders = Orders.CHARGE,
    distance: Gap = NO_DISTANCE,
    has_rammed: HasRammed = False,
) -> Ram:
    """One unit rams another, by whichever rule suits a vehicle, a flyer or an Ogre."""
    play.require(play.run(ram_legality, rammer, target, orders, distance, has_rammed))
    flying = rammer.type == Type.FLYER
    if rammer.type == Type.OGRE:
        play.require(target.type != Type.OGRE, "the book does not settle a ram between two Ogres.")
        result = play.run(ogre_ram, rammer.size, target.size)
    elif target.type == Type.OGRE:
        result = play.run(ogre_ram, target.size, rammer.size, rammed=True, by_flyer=flying)
    else:
        result = play.run(kamikaze if flying else ram, rammer.size, target.size)
    if play.setting(RAM_SAVES) == "final":
        return result
    doomed = flying and play.setting(KAMIKAZE_SURVIVAL) == "never"
    ours = result.rammer if doomed else _after_save(play, rammer, result.rammer)
    theirs = _after_save(play, target, result.target)
    return result._replace(rammer=ours, target=theirs, crushed=result.crushed and theirs is State.DESTROYED)


def _after_save(play: Play, unit: Row, state: State) -> State:
    if state is not State.DESTROYED or has_hit_template(unit):
        return state
    fate = play.run(suffer_hits, unit)
    return State.UNDAMAGED if fate is Fate.UNHARMED else State(fate.value)
