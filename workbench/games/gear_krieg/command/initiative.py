"""Leaders, the initiative, and the Command Points that they bring."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated, NamedTuple

from workbench.engine import Input, Play, Worked, rule, setting
from workbench.engine.wording import counted
from workbench.games.gear_krieg.dice import skill_roll
from workbench.games.gear_krieg.heroes.hiring import Abilities
from workbench.games.gear_krieg.morale import LowPriority, leadership_modifier
from workbench.games.gear_krieg.quality import HEROIC_ABILITIES, Quality


class InCharge(StrEnum):
    LEADER = auto()
    ASSISTANT = auto()
    BEST_CREW = auto()


class Side(StrEnum):
    US = auto()
    ENEMY = auto()


LEADER_SKILL_BONUS = setting(
    "leader_skill_bonus",
    1,
    "The Skill levels that a leader has above his crew's. The book's example uses 0.",
    source="Leader Setup",
    high=1,
)
NOTEBOOK = setting(
    "notebook_no_roll",
    ["no_effect", "tactics_level"],
    "Tactics is never rolled here. Whether Patton's Notebook then does nothing, or adds a level.",
    source="Heroic Abilities",
)
PASSIVE_TIE = setting(
    "initiative_tie_passive",
    ["loses", "roll_off"],
    "In a tie for initiative, whether a leader who rolled no dice loses, or an even roll settles it.",
    source="Advanced Initiative",
)
Inspirational = Annotated[bool, Input("An Inspirational Hero")]
Leadership = Annotated[int, Input("Leadership", 1, 6, usual=(1, 4))]
Tactics = Annotated[int, Input("Tactics", 0, 10, usual=(1, 5))]
Rolls = Annotated[bool, Input("Spends an Action to roll")]
_OURS, _THEIRS = Input(group="Our leader"), Input(group="Enemy leader")


@dataclass(frozen=True)
class Command:
    leadership: int
    tactics: int
    tactical_cps: int

    def __str__(self) -> str:
        pool = counted(self.tactical_cps, "Tactical CP")
        return f"Leadership {self.leadership}, Tactics {self.tactics}, {pool} for the game"


@dataclass(frozen=True)
class Initiative:
    """The winner chooses who moves first."""

    winner: Side
    our_cps: int
    enemy_cps: int

    def __str__(self) -> str:
        chooser = "we" if self.winner == Side.US else "they"
        return f"{chooser} choose; CPs {self.our_cps} to {self.enemy_cps}"


class _Bid(NamedTuple):
    """A leader's result. Of two, the greater takes the initiative."""

    steady: bool
    total: int
    other_dice: tuple[int, ...] = ()


class _Contest(NamedTuple):
    """`lead` is 1 if we are ahead, -1 if behind, 0 for a dead heat, and None after two Fumbles."""

    lead: int | None
    our_cps: int
    enemy_cps: int


@rule(
    source="Leader Setup; Tactical CPs",
    example={"quality": "veteran"},
    worked=[
        Worked(
            "The British commander",
            {"quality": "veteran"},
            gives={"leadership": 4, "tactics": 4, "tactical_cps": 4},
            disagrees="The example gives him 3 of each, leaving out the leader's extra level.",
        ),
        Worked(
            "The Italian commander, without the extra level",
            {"quality": "qualified"},
            settings={"leader_skill_bonus": 0},
            gives={"leadership": 2, "tactics": 2, "tactical_cps": 2},
        ),
    ],
)
def leader_setup(
    play: Play,
    quality: Annotated[Quality, Input("Leader's Quality")],
    in_charge: Annotated[InCharge, Input("Now in charge")] = InCharge.LEADER,
    successor: Annotated[
        Quality | None, Input("Successor's Quality", help="The leader's, if left out.")
    ] = None,
    abilities: Annotated[Abilities, Input("Leader's Heroic Abilities")] = (),
) -> Command:
    """A leader has Leadership and Tactics of his crew's Skill {leader_skill_bonus:+}; his assistant gains
    only the Leadership. The leader's Tactics is also the side's pool of Tactical Command Points, which is
    never refilled.

    Patton's Notebook {notebook_no_roll: does nothing, since Tactics is never rolled | adds to his Tactics}.
    """
    bonus = play.setting(LEADER_SKILL_BONUS)
    study = sum(each.tactics for each in set(abilities))
    if study and play.setting(NOTEBOOK) == "no_effect":
        study = 0
    tactics = play.add("Leader's Tactics", {"Quality": quality.skill, "Leader": bonus, "Notebook": study})
    if in_charge == InCharge.LEADER:
        return Command(quality.skill + bonus, tactics, tactics)
    skill = (successor or quality).skill
    return Command(skill + (bonus if in_charge == InCharge.ASSISTANT else 0), skill, tactics)


def _points(bid: _Bid, leadership: int, enemy_tactics: int) -> int:
    return max(0, min(leadership, bid.total - enemy_tactics)) if bid.steady else 0


@rule(
    source="Advanced Initiative",
    example={"leadership": 3, "enemy_tactics": 2, "rolls": True},
    notes=["What an Inspirational commander adds is not held to the limit."],
    worked=[
        Worked("The British commander does not roll", {"leadership": 3, "enemy_tactics": 2}, gives=1),
        Worked(
            "The Italian rolls a 4",
            {"leadership": 2, "enemy_tactics": 3, "rolls": True},
            dice=[4, 2],
            gives=1,
        ),
    ],
)
def initiative_cps(
    play: Play,
    leadership: Leadership,
    enemy_tactics: Annotated[Tactics, Input("Enemy leader's Tactics")],
    rolls: Rolls = False,
    inspirational: Inspirational = False,
    low_priority: LowPriority = False,
) -> int:
    """This turn's Initiative Command Points are a Leadership roll less the enemy's Tactics, up to Leadership.
    A leader who saves his Action counts his Leadership level as the roll. An Inspirational one has
    {heroic_abilities[Inspirational][command_points]} more.
    """
    bid = _Bid(True, leadership)
    if rolls:
        roll = play.run(skill_roll, leadership, leadership_modifier(play, low_priority))
        bid = _Bid(not roll.fumble, roll.total)
    return _points(bid, leadership, enemy_tactics) + _inspiration(play, inspirational)


def _inspiration(play: Play, inspirational: bool) -> int:
    return int(play.cell(HEROIC_ABILITIES, "Inspirational", "command_points")) if inspirational else 0


@rule(source="Advanced Initiative")
def _kept_dice(play: Play, leadership: int, modifier: int, why: str = "Leadership") -> _Bid:
    """The book's Skill roll with its lesser dice, since they break ties."""
    best, *others = play.pool(leadership, 6, why)
    return _Bid(best > 1, max(0, best + others.count(6) + modifier), tuple(others))


@rule(source="Advanced Initiative")
def _rolls_by_the_book(play: Play, leadership: int) -> bool:
    """Whether no house rule has changed the Skill roll."""
    by_the_book = play.odds(_kept_dice, leadership, 0).map(lambda bid: (bid.steady, bid.total))
    return dict(by_the_book) == dict(
        play.odds(skill_roll, leadership).map(lambda roll: (not roll.fumble, roll.total))
    )


def _bid(play: Play, leadership: int, rolls: bool, modifier: int, why: str) -> _Bid:
    if not rolls:
        return _Bid(True, leadership)
    if play.run(_rolls_by_the_book, leadership):
        return play.run(_kept_dice, leadership, modifier, why)
    # A house rule's Skill roll does not show its lesser dice.
    roll = play.run(skill_roll, leadership, modifier)
    return _Bid(not roll.fumble, roll.total)


@rule(source="Advanced Initiative")
def _command_rolls(
    play: Play,
    leadership: int,
    tactics: int,
    enemy_leadership: int,
    enemy_tactics: int,
    rolls: bool,
    enemy_rolls: bool,
    modifier: int,
    enemy_modifier: int,
) -> _Contest:
    """Both leaders' results, compared."""
    ours = _bid(play, leadership, rolls, modifier, "Our Leadership")
    theirs = _bid(play, enemy_leadership, enemy_rolls, enemy_modifier, "Enemy Leadership")
    lead = (ours > theirs) - (ours < theirs) if ours.steady or theirs.steady else None
    if lead and rolls != enemy_rolls and ours[:2] == theirs[:2] and play.setting(PASSIVE_TIE) == "roll_off":
        lead = 0
    return _Contest(
        lead, _points(ours, leadership, enemy_tactics), _points(theirs, enemy_leadership, tactics)
    )


@rule(
    source="Advanced Initiative; Tactical System Fumble Effects",
    example={"leadership": 3, "tactics": 3, "rolls": False, "enemy_leadership": 2, "enemy_tactics": 2},
    notes=[
        "In a tie, a leader who did not roll {initiative_tie_passive: loses | has an even chance}. An even "
        "roll settles a tie of all the dice.",
        "A Fumble loses. If both Fumble they roll again for the initiative, but gain no Command Points.",
    ],
    worked=[
        Worked(
            "The Italian's 4 beats the Briton's unrolled 3",
            {"leadership": 3, "tactics": 3, "rolls": False, "enemy_leadership": 2, "enemy_tactics": 2},
            dice=[4, 2],
            gives={"winner": "enemy", "our_cps": 1, "enemy_cps": 1},
        )
    ],
)
def advanced_initiative(
    play: Play,
    leadership: Annotated[Leadership, _OURS],
    tactics: Annotated[Tactics, _OURS],
    enemy_leadership: Annotated[Leadership, _THEIRS],
    enemy_tactics: Annotated[Tactics, _THEIRS],
    rolls: Annotated[Rolls, _OURS] = True,
    enemy_rolls: Annotated[Rolls, _THEIRS] = True,
    inspirational: Annotated[Inspirational, _OURS] = False,
    enemy_inspirational: Annotated[Inspirational, _THEIRS] = False,
    low_priority: Annotated[LowPriority, _OURS] = False,
    enemy_low_priority: Annotated[LowPriority, _THEIRS] = False,
) -> Initiative:
    """The higher Leadership result chooses who moves first, and the next highest dice break a tie.

    The same results give each side its Command Points. If neither leader spends an Action, both roll
    anyway, for the initiative alone.
    """
    leaders = leadership, tactics, enemy_leadership, enemy_tactics
    modifiers = leadership_modifier(play, low_priority), leadership_modifier(play, enemy_low_priority)
    neither = not (rolls or enemy_rolls)

    def contest() -> _Contest:
        return play.run(_command_rolls, *leaders, rolls or neither, enemy_rolls or neither, *modifiers)

    first = contest()
    lead = first.lead
    if lead is None:
        lead = play.reroll(lambda: contest().lead, when=lambda again: again is None)
    won = lead > 0 if lead else play.passes(6, 4, "Roll-off")
    winner = Side.US if won else Side.ENEMY
    if neither:
        ours = play.run(initiative_cps, leadership, enemy_tactics, False, inspirational)
        return Initiative(
            winner, ours, play.run(initiative_cps, enemy_leadership, tactics, False, enemy_inspirational)
        )
    ours = first.our_cps + _inspiration(play, inspirational)
    return Initiative(winner, ours, first.enemy_cps + _inspiration(play, enemy_inspirational))
