"""Systems Damage: what a Light or Heavy hit breaks."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum, auto
from fractions import Fraction
from math import ceil, floor
from typing import Annotated

from workbench.engine import Input, Play, Row, rule, setting, table
from workbench.engine.wording import number, signed
from workbench.games.gear_krieg.damage import MOVEMENT_SYSTEM_DAMAGE, Damage

_SOURCE = "Systems Damage"

DAMAGED_SYSTEMS = table(
    "damaged_systems",
    "What each die roll harms on a Light and on a Heavy hit: a harm, a subtable or two more rolls.",
    source=_SOURCE,
    topic="core",
    notes=("Rows 5 and 6 are garbled in our copy, and are pieced together from the fragments.",),
)
DAMAGE_SUBTABLES = table(
    "damage_subtables",
    "Subtables A (Fire Control) and B (Structure). A Heavy hit adds 1 to the die.",
    source=_SOURCE,
)
SYSTEM_HARMS = table(
    "system_harms",
    "What each harm does to movement and crew, and whether it is one that an emplacement ignores.",
    source=_SOURCE,
    topic="core",
    holds={"effect": str, "mp_share_kept": Fraction, "crew_share_lost": Fraction},
    notes=(
        "Severity is our own order, and only picks which of several harms is called the worst.",
        "The Movement system's figures have a table of their own.",
    ),
)
WEAPON_HARMS = table(
    "weapon_harms",
    "What each harm takes off all weapons or one, the weapons that it destroys, and the Actions lost.",
    source=_SOURCE,
    topic="core",
    notes=("A blank for the weapons destroyed means all of them.",),
)
FURTHER_SIXES = setting(
    "systems_damage_scan",
    ["recurses", "rerolled"],
    "Whether a Roll Twice that comes up within a Roll Twice doubles again, or is rolled again.",
    source=_SOURCE,
)
HEAVY_AGAIN = setting(
    "heavy_bonus_repeats",
    True,
    "Whether a Heavy hit keeps its +1 on the further rolls, when a subtable says to roll twice.",
    source=_SOURCE,
)
CREW_ROUNDING = setting(
    "crew_casualty_rounding",
    ["down", "up"],
    "How a share of a crew is rounded. Either way it is at least one.",
    source=_SOURCE,
)

# The book sets no limit. This one keeps the odds finite, and is reached less than once in a million hits.
_MOST_ROLLS_OWED = 10
_ROLL_TWICE = "roll_twice"


class System(StrEnum):
    """In the order of the table's rows."""

    FIRE_CONTROL = auto()
    STRUCTURE = auto()
    CREW = auto()
    MOVEMENT = auto()
    AUXILIARY = auto()


AimedSystem = Annotated[System | None, Input("Aimed at", help="The system is then not rolled for.")]
Harm = Annotated[Row, Input("Harm", table=SYSTEM_HARMS)]


@dataclass(frozen=True)
class SystemsHit:
    """The worst harm of a hit, which is a row of `system_harms`, and whether there were `others`."""

    worst: str
    effect: str
    destroyed: bool
    others: bool = False

    def __str__(self) -> str:
        return self.effect + ", and lesser harm" * self.others


@dataclass(frozen=True)
class Harmed:
    movement_points: int
    maneuver: int
    crew: int
    destroyed: bool

    def __str__(self) -> str:
        state = f"{self.movement_points} MP, Maneuver {signed(self.maneuver)}"
        return f"{'destroyed' if self.destroyed else state}; {self.crew} of the crew left"


def _mobility(play: Play, harm: Row) -> Row:
    """The row that says what a harm does to Movement Points and Maneuver."""
    system, _, level = str(harm.name).partition("_")
    return play.table(MOVEMENT_SYSTEM_DAMAGE).row(level) if system == "movement" else harm


def _with_penalty(play: Play, harm: Row) -> str:
    """A harm's words, with the penalty that is in force for it."""
    if harm.name not in play.table(WEAPON_HARMS):
        return str(harm.effect)
    row = play.table(WEAPON_HARMS).row(harm.name)
    return re.sub(r"-\d+", f"-{max(row.all_weapons, row.one_weapon, row.actions_lost)}", harm.effect)


def _suffer(play: Play, name: str, emplacement: bool = False) -> SystemsHit:
    harm = play.table(SYSTEM_HARMS).row(name)
    if emplacement and harm.mobility:
        play.note("An emplacement ignores harm to its movement.")
        return _suffer(play, "no_effect")
    moves = _mobility(play, harm)
    details = {
        f"-{moves.mp_lost} MP": moves.mp_lost,
        f"MP x{moves.mp_share_kept}": 0 < moves.mp_share_kept < 1,
        "cannot move": not moves.mp_share_kept,
        f"{signed(moves.maneuver)} Maneuver": moves.maneuver,
        f"{number(100 * harm.crew_share_lost)}% casualties": harm.crew_share_lost,
    }
    told = "" if harm.destroys else ", ".join(words for words, applies in details.items() if applies)
    words = _with_penalty(play, harm)
    effect = f"{words} ({told})" if told else words
    play.note(f"Result: {effect}.")
    return SystemsHit(name, effect, harm.destroys)


def _with_doubling(play: Play, roll: Callable[[bool], SystemsHit | str], label: str) -> SystemsHit:
    """Roll on a table until no roll is owed. `roll` learns if it is the first."""
    first = roll(True)
    if isinstance(first, SystemsHit):
        return first
    harms = play.table(SYSTEM_HARMS)
    most = _MOST_ROLLS_OWED if play.setting(FURTHER_SIXES) == "recurses" else 0

    def step(state: tuple[int, SystemsHit | None]) -> tuple[int, SystemsHit | None]:
        owed, worst = state
        hit = roll(False)
        if not isinstance(hit, SystemsHit):
            return owed + (owed < most), worst
        return owed - 1, max(hit, worst or hit, key=lambda each: harms.cell(each.worst, "severity"))

    start: tuple[int, SystemsHit | None] = (2, None)
    worst = play.repeat(step, start, until=lambda state: not state[0], label=label)[1]
    assert worst is not None
    return replace(worst, others=not worst.destroyed)


@rule(source=_SOURCE)
def _subtable_roll(
    play: Play, subtable: str, heavy: bool = False, emplacement: bool = False
) -> SystemsHit | str:
    """One roll on Subtable A or B."""
    face = play.d(6, f"{subtable.replace('_', ' ').title()} subtable") + heavy
    entry = play.cell(DAMAGE_SUBTABLES, face, subtable)
    if entry == "ammunition_hit":
        entry = "explosion" if play.passes(6, 4, "Chain reaction") else "tanks_ruptured"
    return _ROLL_TWICE if entry == _ROLL_TWICE else _suffer(play, entry, emplacement)


@rule(source=_SOURCE)
def _system_roll(
    play: Play, damage: Damage, emplacement: bool = False, aimed_at: AimedSystem = None
) -> SystemsHit | str:
    """One roll on the table, with any on its subtables."""
    face = list(System).index(aimed_at) + 1 if aimed_at else play.d(6, "System")
    entry = play.cell(DAMAGED_SYSTEMS, face, damage)

    def on_subtable(first: bool) -> SystemsHit | str:
        heavy = damage == Damage.HEAVY and (first or play.setting(HEAVY_AGAIN))
        return play.run(_subtable_roll, entry, heavy, emplacement)

    if entry in ("fire_control", "structure"):
        return _with_doubling(play, on_subtable, "Further subtable roll")
    if entry.startswith("auxiliaries"):
        play.d(6, "Auxiliary systems affected")
    return _ROLL_TWICE if entry == _ROLL_TWICE else _suffer(play, entry, emplacement)


@rule(
    source=_SOURCE,
    topic="core",
    example={"damage": "heavy"},
    notes=[
        "The outcome is the worst harm. After a Roll Twice, the working lists every one.",
        "A further Roll Twice {systems_damage_scan: doubles again, until ten rolls are owed at once | is "
        "rolled again}.",
    ],
)
def systems_damage(
    play: Play,
    damage: Annotated[Damage, Input("Level of damage")],
    emplacement: Annotated[bool, Input("Gun emplacement")] = False,
    aimed_at: AimedSystem = None,
) -> SystemsHit:
    """One die picks the system that a Light or Heavy hit harms; a 6 means two more rolls. Fire Control and
    Structure have subtables, on which a Heavy hit adds 1 and may destroy the vehicle.
    """
    if damage in (Damage.NONE, Damage.OVERKILL):
        return _suffer(play, "no_effect" if damage == Damage.NONE else "overkill")

    def roll(first: bool) -> SystemsHit | str:
        return play.run(_system_roll, damage, emplacement, aimed_at if first else None)

    return _with_doubling(play, roll, "Further roll")


@rule(
    source=_SOURCE,
    topic="core",
    example={"harm": "movement_heavy", "movement_points": 5, "maneuver": -1, "crew": 4},
)
def harmed_vehicle(
    play: Play,
    harm: Harm,
    movement_points: Annotated[int, Input("Movement Points", 0, 100, usual=(0, 12))],
    maneuver: Annotated[int, Input("Maneuver", -30, 10, usual=(-4, 2))],
    crew: Annotated[int, Input("Crew", 1, 100, usual=(1, 8))],
) -> Harmed:
    """A Light hit on the Movement system costs {movement_system_damage[light][mp_lost]} MP. A Heavy one
    leaves {movement_system_damage[heavy][mp_share_kept]} of them, and is
    {movement_system_damage[heavy][maneuver]:+} to Maneuver. A share of the crew is rounded
    {crew_casualty_rounding: down | up}, but is at least one man.
    """
    moves = _mobility(play, harm)
    left = max(0, floor((movement_points - moves.mp_lost) * moves.mp_share_kept))
    casualties = 0
    if share := crew * harm.crew_share_lost:
        casualties = max(1, floor(share) if play.setting(CREW_ROUNDING) == "down" else ceil(share))
    return Harmed(left, maneuver + moves.maneuver, crew - casualties, harm.destroys)
