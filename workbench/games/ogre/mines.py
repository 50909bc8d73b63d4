"""Mines: laying, finding and lifting them, and what they do."""

from typing import Annotated, Literal, NamedTuple

from workbench.engine import (
    BASE_GAME,
    Input,
    Play,
    Verdict,
    Worked,
    allowed,
    refused,
    rule,
    setting,
    table,
)
from workbench.engine.wording import counted
from workbench.games.ogre.combat import DIE, State
from workbench.games.ogre.crews import ArmsLost, Drones, Squads, Vulcans
from workbench.games.ogre.engineering import attempt, crew_dice
from workbench.games.ogre.forewarning import Hidden, detects_unaided, vulcan_warning
from workbench.games.ogre.units import CounterSquads, UnitOrOgre, is_infantry, is_ogre, is_sapper, is_vulcan

Detected = Annotated[bool, Input("Mine already detected")]

MINE_TRIGGERS = table(
    "mine_triggers",
    "The least roll of one die on which a mine goes off under an entering unit.",
    source="13.04",
    provenance=BASE_GAME,
)
MINE_TREAD_DICE = setting(
    "mine_tread_dice",
    1,
    "Dice of treads that a mine takes from an Ogre.",
    source="13.04",
    provenance=BASE_GAME,
    high=10,
)
VULCAN_SEARCH_DICE = setting(
    "detection_vulcan_dice",
    2,
    "Dice that a Vulcan rolls to search. The search rule gives it fewer than other tasks do.",
    source="14.02.3",
    high=12,
)
SEARCH_POOLING = setting(
    "detection_pooling",
    ["pooled", "alone"],
    "Whether Sappers pool their dice on one search, as on other tasks, or only one of them makes it.",
    source="14.02.3",
)
SEARCH_DICE = setting(
    "detection_dice_combine",
    ["either_die", "added"],
    "Whether a Vulcan's search dice are read one by one, or added together.",
    source="14.02.3",
)
SIX_ALWAYS_FINDS = setting(
    "detection_six_hexes",
    ["no_chance", "six_succeeds"],
    "What a search of all six neighbors needs, since no die can beat that number.",
    source="14.02.3",
)
VULCAN_ESCORT = setting(
    "mine_escort_vulcan",
    ["does_nothing_else", "may_fire"],
    "Whether a Vulcan that escorts units past a mine gives up its fire, as engineers do.",
    source="14.02.3",
)
PLACEMENT_POOL = setting(
    "mine_placement_pool",
    ["pooled", "one_die"],
    "Whether a crew that lays a mine rolls all its dice, or one whatever the unit.",
    source="14.02.1",
)


@rule(
    source="14.02.3",
    example={"hexes": 3, "squads": 1},
    notes=[
        "Sappers in one hex {detection_pooling: pool their dice | do not pool their dice: only one of them"
        " searches}.",
        "In a search of all six neighbors, {detection_six_hexes: no single die can succeed | a die's top "
        "face succeeds}.",
    ],
    worked=[Worked("One squad searches three hexes", {"hexes": 3}, dice=[4], gives=True)],
)
def detect_mines(
    play: Play,
    hexes: Annotated[int, Input("Neighboring hexes searched", 1, 6)],
    squads: Squads = 1,
    vulcans: Vulcans = 0,
) -> bool:
    """Find every mine in some neighboring hexes, if a roll beats the number of hexes searched. A squad rolls
    one die, and a Vulcan {detection_vulcan_dice: die | dice}, {detection_dice_combine: read one by one |
    added together}. Heavy Drones cannot help.
    """
    play.require(squads or vulcans, "A search needs an engineer squad or a Vulcan.")
    if squads + vulcans > 1 and play.setting(SEARCH_POOLING) == "alone":
        squads, vulcans = (0, 1) if vulcans else (1, 0)
    needed = DIE if hexes >= DIE and play.setting(SIX_ALWAYS_FINDS) == "six_succeeds" else hexes + 1
    if vulcans and play.setting(SEARCH_DICE) == "added":
        pair = play.setting(VULCAN_SEARCH_DICE)
        finds = play.sum_of(vulcans, lambda: play.total(pair, DIE, "Vulcan's search") > hexes)
        return finds + play.hits(squads, DIE, at_least=needed, why="Search") > 0
    dice = play.add("Dice", {"Squads": squads, "Vulcans": vulcans * play.setting(VULCAN_SEARCH_DICE)})
    return play.hits(dice, DIE, at_least=needed, why="Search") > 0


@rule(
    source="14.02.1",
    example={"squads": 1},
    notes=[
        "The number is the same for every Sapper. The crew {mine_placement_pool: pools its dice | rolls "
        "only one die}, and lays one mine."
    ],
)
def place_mine(
    play: Play,
    squads: Squads = 0,
    vulcans: Vulcans = 0,
    drones: Drones = 0,
    mines_left: Annotated[int, Input("Mines left to lay", 0, usual=(0, 10))] = 1,
    arms_lost: ArmsLost = 0,
) -> bool:
    """Lay one of the scenario's mines, on {engineering_task_table[place mine][target]} or more. A failure
    costs only the turn.

    The owner records the hex, and whether the mine is on its road or rail.
    """
    play.require(mines_left, "The scenario has no mine left to lay.")
    if play.setting(PLACEMENT_POOL) == "one_die" and crew_dice(play, squads, vulcans, drones, arms_lost):
        return attempt(play, "place mine", 1, 0, 0, 0)
    return attempt(play, "place mine", squads, vulcans, drones, arms_lost)


@rule(source="14.02.4", example={"squads": 2})
def disarm_enemy_mine(
    play: Play,
    squads: Squads = 0,
    vulcans: Vulcans = 0,
    drones: Drones = 0,
    detected: Detected = True,
    arms_lost: ArmsLost = 0,
) -> bool:
    """Destroy an enemy mine that has been found, on {engineering_task_table[disarm enemy mine][target]} or
    more. A failure never sets it off.
    """
    play.require(detected, "The mine must be found first.")
    return attempt(play, "disarm enemy mine", squads, vulcans, drones, arms_lost)


class Switched(NamedTuple):
    armed: bool
    may_fire: bool

    def __str__(self) -> str:
        return (
            f"{'armed' if self.armed else 'disarmed'}; the Sapper {'may' if self.may_fire else 'cannot'} fire"
        )


@rule(source="14.02.2", example={"unit": "Combat Engineers", "action": "disarm"})
def friendly_mine(
    play: Play,
    unit: Annotated[UnitOrOgre, Input("Unit in the mined hex")],
    action: Annotated[Literal["disarm", "rearm"], Input("Action")],
    fired: Annotated[bool, Input("Has fired or worked this turn")] = False,
) -> Switched:
    """A Sapper switches its own side's mine off or on, with no roll. Disarming is free, at the start of the
    turn. Rearming takes the Sapper's Fire Phase.
    """
    play.require(is_sapper(unit), f"The {unit} is not a Sapper.")
    if action == "disarm":
        play.require(not fired, "A mine is disarmed at the start of the turn, before any fire.")
        return Switched(armed=False, may_fire=True)
    play.require(not fired, "Rearming takes the Fire Phase, which this Sapper has used.")
    return Switched(armed=True, may_fire=False)


@rule(
    source="14.02.3",
    example={"escort": "Combat Engineers"},
    notes=["A Vulcan {mine_escort_vulcan: too gives up its fire for this | may still fire or work}."],
)
def mine_escort(
    play: Play,
    escort: Annotated[UnitOrOgre, Input("Escort")],
    detected: Detected = True,
    in_hex: Annotated[bool, Input("Escort is in the mined hex")] = True,
    busy: Annotated[bool, Input("Escort fires or works this turn")] = False,
) -> Verdict:
    """Units pass a detected mine safely, but with no road bonus, while a Sapper stands in its hex and neither
    fires nor works.
    """
    if not is_sapper(escort):
        return refused(f"The {escort} is not a Sapper.")
    if not detected:
        return refused("The mine has not been detected.")
    if not in_hex:
        return refused("The mine is live whenever the Sapper is out of its hex.")
    if busy and not (is_vulcan(escort) and play.setting(VULCAN_ESCORT) == "may_fire"):
        return refused("An escort can neither fire nor do another task that turn.")
    return allowed("Units pass safely, but get no road bonus through the hex.")


class Blast(NamedTuple):
    """What a mine did. An Ogre that loses treads counts as reduced."""

    exploded: bool
    state: State = State.UNHARMED
    squads_lost: int = 0
    treads_lost: int = 0
    cuts_road: bool = False

    def __str__(self) -> str:
        if not self.exploded:
            return "no explosion"
        loss = counted(self.treads_lost, "tread") if self.treads_lost else counted(self.squads_lost, "squad")
        harm = f"loses {loss}" if self.state is State.REDUCED else self.state.value
        return harm + (", road cut" if self.cuts_road else "")


@rule(
    source="13.04",
    provenance=BASE_GAME,
    example={"unit": "Mark III"},
    notes=[
        "A mine that goes off is spent. After a failed roll it stays, and both players know of it.",
        "An armed mine is as dangerous to its owner's units as to the enemy's (14.02.2).",
        "Of several mines in a hex, only one goes off at a time. There is no spillover.",
    ],
)
def mine_detonation(
    play: Play,
    unit: UnitOrOgre,
    on_road: Annotated[bool, Input("Mine is on the road or rail")] = False,
    by_road: Annotated[bool, Input("Unit enters along it")] = False,
    detected: Detected = False,
    escorted: Annotated[bool, Input("A Sapper escorts the unit")] = False,
    squads: CounterSquads = 1,
) -> Blast:
    """A mine on a road goes off on {mine_triggers[along a mined road][explodes_on]} or more under a unit that
    comes along the road, and spares any other. Elsewhere it needs {mine_triggers[off the road][explodes_on]}
    or more, or {mine_triggers[Ogre off the road][explodes_on]} or more under an Ogre. An Ogre that knows of
    it sets it off only on {mine_triggers[forewarned Ogre][explodes_on]} or more. It destroys a vehicle, kills
    one squad, or takes {mine_tread_dice: die | dice} of treads.

    Sappers, and those that they escort, pass a detected mine safely.
    """
    warned = play.run(vulcan_warning, (Hidden.MINE,), unit).step is not None
    detected = detected or detects_unaided(play, unit)
    if detected and (is_sapper(unit) or escorted):
        play.note("The mine is detected, and a Sapper picks the way past it.")
        return Blast(False)
    if on_road and not by_road:
        play.note("The mine is on the road, and the unit is not.")
        return Blast(False)
    case = "along a mined road" if on_road else "off the road"
    if is_ogre(unit) and (warned or detected):
        case = "forewarned Ogre"
    elif is_ogre(unit) and not on_road:
        case = "Ogre off the road"
    needed = play.cell(MINE_TRIGGERS, case, "explodes_on")
    if needed > 1 and not play.passes(DIE, needed, "Mine"):
        return Blast(False)
    if is_ogre(unit):
        treads = min(play.total(play.setting(MINE_TREAD_DICE), DIE, "Treads lost"), unit.treads)
        return Blast(True, State.REDUCED if treads else State.UNHARMED, treads_lost=treads, cuts_road=on_road)
    if is_infantry(unit):
        return Blast(True, State.REDUCED if squads > 1 else State.DESTROYED, squads_lost=1, cuts_road=on_road)
    return Blast(True, State.DESTROYED, cuts_road=on_road)
