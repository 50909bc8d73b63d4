"""The Skirmish turn: initiative, Actions, acquiring targets, and crews on foot."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import STAND_IN, Input, Play, Row, Verdict, Worked, allowed, refused, rule, setting
from workbench.engine.wording import counted, signed
from workbench.games.gear_krieg.dice import Modifier, Skill, skill_roll
from workbench.games.gear_krieg.quality import QUALITY_LEVELS, Quality
from workbench.games.gear_krieg.scales import Distance, Scale
from workbench.games.gear_krieg.turn import ACTION_COSTS, Size

_ACTIONS = "The Skirmish Scale Combat Turn: Actions"


class Duellist(StrEnum):
    FIRST = auto()
    SECOND = auto()


class CommandUse(StrEnum):
    ACTIVATION = auto()
    DEFENSE = auto()
    REACTION = auto()
    ACTION = auto()
    BLOCK = auto()


WILD_FIRE = setting(
    "wild_fire_modifier", -2, "The Attack modifier against a target not acquired.", source=_ACTIONS, low=-10
)
WILD_SHOTS = setting("wild_shots_to_acquire", 3, "Wild Fire attacks that acquire a target.", source=_ACTIONS)
EXTRA_ACTION = setting(
    "extra_action_penalty",
    1,
    "What the extra Action of a Skirmish takes off all rolls.",
    source=_ACTIONS,
    high=10,
)
TACTICAL_EXTRA_ACTION = setting(
    "tactical_extra_action_penalty",
    1,
    "What each extra Action takes off all rolls at Tactical scale. The rule is in the Rulebook alone.",
    source="Action Examples",
    provenance=STAND_IN,
    high=10,
)
WHOSE_SIZE = setting(
    "acquire_whose_size",
    ["target", "attacker"],
    "Whose Size is the distance within which a target is acquired for free.",
    source=_ACTIONS,
)
CREW_TEAM = setting(
    "dismounted_team", 5, "Crewmen in a team on foot, and to a rifle.", source=_ACTIONS, low=1
)

Actions = Annotated[int, Input("Actions a turn", 1, 20, usual=(1, 4))]
Deed = Annotated[Row, Input("Deed", table=ACTION_COSTS)]

# What must come before a deed in a Skirmish.
_PREPARATIONS = {
    "fire_main_gun": "reload",
    "use_system": "prepare_system",
    "embark_or_disembark": "prepare_to_board",
}


@dataclass(frozen=True)
class Acquisition:
    acquired: bool
    actions: int
    attack_modifier: int

    def __str__(self) -> str:
        if not self.acquired:
            return f"not acquired: Wild Fire at {signed(self.attack_modifier)}"
        return f"acquired for {counted(self.actions, 'Action')}" if self.actions else "acquired for free"


@dataclass(frozen=True)
class CrewOnFoot:
    quality: str
    skill: int
    teams: tuple[int, ...]
    pistols: int
    rifles: int

    def __str__(self) -> str:
        arms = f"{counted(self.pistols, 'pistol')} and {counted(self.rifles, 'rifle')}"
        return f"{self.quality}, {' + '.join(map(str, self.teams))} strong, with {arms}"


@rule(
    source="The Skirmish Scale Combat Turn: Initiative",
    topic="skirmish",
    example={"piloting": 2, "enemy_piloting": 2, "modifier": -1, "enemy_modifier": -3},
    notes=["With more units on the table, initiative is rolled as usual."],
)
def skirmish_initiative(
    play: Play,
    piloting: Annotated[Skill, Input("First unit's Piloting")],
    enemy_piloting: Annotated[Skill, Input("Second unit's Piloting")],
    modifier: Annotated[Modifier, Input("First unit's Maneuver and modifiers")] = 0,
    enemy_modifier: Annotated[Modifier, Input("Second unit's Maneuver and modifiers")] = 0,
) -> Duellist:
    """In a duel, the higher Piloting roll has the initiative. A Fumble loses, and ties are rolled again."""

    def lead() -> int:
        first = play.run(skill_roll, piloting, modifier)
        second = play.run(skill_roll, enemy_piloting, enemy_modifier)
        return second.fumble - first.fumble if first.fumble or second.fumble else first.total - second.total

    return Duellist.FIRST if play.reroll(lead, when=lambda by: by == 0) > 0 else Duellist.SECOND


@rule(source="The Skirmish Scale Combat Turn: Initiative", topic="skirmish", example={"use": "defense"})
def skirmish_command_point(
    play: Play,
    use: Annotated[CommandUse, Input("Spent on")],
    units: Annotated[int, Input("Units on the table", 2, 1000, usual=(2, 20))] = 6,
    already_spent: Annotated[bool, Input("This unit has had one this turn")] = False,
) -> Verdict:
    """Whether a Command Point may be spent in a Skirmish: one a unit each turn, and none in a duel."""
    if units == 2:
        return refused("a duel has no Command Points.")
    if use in (CommandUse.ACTION, CommandUse.BLOCK):
        return refused(f"a Skirmish turn is too short for {use.title()}.")
    return refused("a unit gets only one each turn.") if already_spent else allowed("mark the unit.")


def extra_action_modifier(play: Play, extra: int, scale: Scale) -> int:
    """What so many Actions beyond its own take off all of a unit's rolls."""
    if extra <= 0:
        return 0
    return -extra * play.setting(EXTRA_ACTION if scale == Scale.SKIRMISH else TACTICAL_EXTRA_ACTION)


@rule(
    source=_ACTIONS,
    topic="skirmish",
    example={"deeds": ("acquire_target", "fire_main_gun", "reload"), "actions": 2},
    notes=[
        "The book's Panzer fires an empty gun again with no Action to spare; we enforce reloading.",
        "A system stays ready until two rounds pass without its use.",
    ],
)
def skirmish_actions(
    play: Play,
    deeds: Annotated[tuple[Deed, ...], Input("Deeds, in order", 0, 20)],
    actions: Actions = 1,
    loaded: Annotated[bool, Input("Main gun is loaded")] = True,
    system_ready: Annotated[bool, Input("Auxiliary system is prepared")] = False,
    ready_to_board: Annotated[bool, Input("Prepared to embark or disembark")] = False,
    scale: Scale = Scale.SKIRMISH,
) -> Verdict:
    """A Skirmish allows one extra Action a turn, at -{extra_action_penalty} to all rolls. It takes
    {action_costs[acquire_target][skirmish]: Action | Actions} to acquire a target,
    {action_costs[reload][skirmish]} to reload a main gun after each shot,
    {action_costs[change_weapon][skirmish]} to change weapons, {action_costs[sharp_turn][skirmish]} to turn
    sharply and {action_costs[shift_speed][skirmish]} to shift speed. Systems and boarding must be prepared.

    At Tactical scale each extra Action is -{tactical_extra_action_penalty}.
    """
    done = {"reload": loaded, "prepare_system": system_ready, "prepare_to_board": ready_to_board}
    for deed in (str(each.name) for each in deeds if scale == Scale.SKIRMISH):
        if (first := _PREPARATIONS.get(deed)) and not done[first]:
            return refused(f"{first} must come before {deed}.".replace("_", " "))
        done[deed] = True
        if deed == "fire_main_gun":
            done["reload"] = False
    costs = {f"{n}. {each.name}".replace("_", " "): each[scale] for n, each in enumerate(deeds, 1)}
    needed = play.add("Actions", costs)
    extra, uses = needed - actions, f"it uses {counted(needed, 'Action')} of {actions}"
    if extra <= 0:
        return allowed(f"{uses}.")
    if scale == Scale.SKIRMISH and extra > 1:
        return refused(f"{uses}, and only one extra is allowed.")
    return allowed(f"{uses}, so all rolls are at {signed(extra_action_modifier(play, extra, scale))}.")


@rule(
    source=_ACTIONS,
    topic="skirmish",
    example={"distance": 12, "target_size": 7},
    notes=["A squad has the Size that it has for detection."],
    worked=[
        Worked(
            "The Panzer and the half-track",
            {"distance": 12, "target_size": 7, "spend_action": True},
            gives={"acquired": True, "actions": 1},
        ),
        Worked(
            "The Panzer and the infantry",
            {"distance": 8, "target_size": 4, "seen_full_turn": True},
            gives={"attack_modifier": -2},
        ),
    ],
)
def target_acquisition(
    play: Play,
    distance: Distance,
    target_size: Annotated[Size, Input("Target's Size")],
    walker: Annotated[bool, Input("Target is in Walk mode")] = False,
    spend_action: Annotated[bool, Input("Spend an Action if need be")] = False,
    in_sight: Annotated[bool, Input("In sight now", group="Sight")] = True,
    seen_full_turn: Annotated[bool, Input("In sight for a full turn", group="Sight")] = False,
    held: Annotated[bool, Input("Acquired, with sight unbroken since", group="Sight")] = False,
    wild_shots: Annotated[
        int, Input("Wild Fire attacks since sight was last broken", 0, 99, usual=(0, 3), group="Sight")
    ] = 0,
    actions: Annotated[Actions, Input(group="Attacker")] = 1,
    other_targets: Annotated[int, Input("Other targets held", 0, 20, usual=(0, 4), group="Attacker")] = 0,
    own_size: Annotated[Size, Input("Own Size, doubled in Walk mode", group="Attacker")] = 6,
) -> Acquisition:
    """A target is acquired by {action_costs[acquire_target][skirmish]: Action | Actions}, by a turn in sight
    within {acquire_whose_size: its | the attacker's} Size in MUs, or by {wild_shots_to_acquire: wild shot |
    wild shots}. Otherwise attacks are at {wild_fire_modifier:+}. A unit holds as many targets as it has
    Actions, until sight is broken.
    """
    play.require(in_sight, "the line of sight is broken, so the target is lost.")
    wild = Acquisition(False, 0, play.setting(WILD_FIRE))
    if held:
        return Acquisition(True, 0, 0)
    if other_targets >= actions:
        play.note("The unit holds all the targets that it can, and must drop one first.")
        return wild
    reach = target_size * (2 if walker else 1) if play.setting(WHOSE_SIZE) == "target" else own_size
    play.note(f"A target in sight for a full turn is acquired for free within {reach} MU.")
    if (seen_full_turn and distance <= reach) or wild_shots >= play.setting(WILD_SHOTS):
        return Acquisition(True, 0, 0)
    return (
        Acquisition(True, play.cell(ACTION_COSTS, "acquire_target", "skirmish"), 0) if spend_action else wild
    )


@rule(
    source=_ACTIONS,
    topic="skirmish",
    example={"quality": "veteran", "crew": 5},
    notes=["Rookies on foot are unskilled."],
    worked=[Worked("A Veteran crew", {"quality": "veteran", "crew": 4}, gives={"quality": "qualified"})],
)
def dismounted_crew(
    play: Play, quality: Quality, crew: Annotated[int, Input("Crew", 1, 200, usual=(1, 16))]
) -> CrewOnFoot:
    """A crew on foot is infantry of one Skill level less, in teams of about {dismounted_team}. One man in
    {dismounted_team} has a rifle, and the rest have pistols.
    """
    skill, team = max(0, quality.skill - 1), play.setting(CREW_TEAM)
    level = str(play.row_up_to(QUALITY_LEVELS, skill, "skill").name) if skill else "unskilled"
    count = max(1, (2 * crew + team) // (2 * team))
    teams = tuple(crew // count + (each < crew % count) for each in range(count))
    return CrewOnFoot(level, skill, teams, crew - crew // team, crew // team)
