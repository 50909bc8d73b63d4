"""Heroes in battle: their modifiers, their luck, and how hard they are to kill."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import Input, Play, rule, setting
from workbench.engine.wording import counted, signed
from workbench.games.gear_krieg.damage import ExtraStamina, Points
from workbench.games.gear_krieg.dice import Modifier, Result, Skill, Threshold, skill_roll, threshold_test
from workbench.games.gear_krieg.heroes.hiring import Abilities, ability_bonus, has_ability
from workbench.games.gear_krieg.quality import Quality


class Role(StrEnum):
    FIRES_WITH_SQUAD = auto()
    FIRES_APART_FROM_SQUAD = auto()
    ALONE = auto()
    VEHICLE_CREW = auto()


class Regrouping(StrEnum):
    STAYS = auto()
    JOINS_A_SQUAD = auto()
    LEAVES_HIS_SQUAD = auto()


class Fate(StrEnum):
    DEAD = auto()
    ONE_LAST_TURN = auto()
    CAPTURED = auto()
    UNCONSCIOUS = auto()
    ESCAPES = auto()
    FIGHTS_ON = auto()


HERO_CAPTURE = setting(
    "hero_capture_margin",
    ["any_failure", "by_one"],
    "Whether any failed escape is a capture, or only a failure by 1, with a worse one fatal.",
    source="Heroic Abilities",
)
CRACK_SHOT = setting(
    "crack_shot_with_squad",
    False,
    "Whether a Crack Shot adds to the roll when he fires with his squad, though its Skill is used.",
    source="Heroic Abilities; Heroes in Action",
)

# The damage that each use of Just a Scratch lets through.
_SCRATCHES = (0, 1, 2)


@dataclass(frozen=True)
class InAction:
    """The numbers after `skill` are bonuses."""

    skill: int
    attack: int = 0
    defense: int = 0
    morale: int = 0
    rof: int = 0
    actions: int = 0
    fanatical: bool = False
    unpinnable: bool = False

    def __str__(self) -> str:
        bonuses = {
            "Attack": self.attack,
            "Defense": self.defense,
            "Morale": self.morale,
            "ROF": self.rof,
            "Actions": self.actions,
        }
        listed = [f"{name} {signed(bonus)}" for name, bonus in bonuses.items() if bonus]
        nerve = {"passes Morale tests": self.fanatical, "never Pinned": self.unpinnable}
        steady = (words for words, holds in nerve.items() if holds)
        return ", ".join([f"attacks with Skill {self.skill}", *listed, *steady])


@dataclass(frozen=True)
class Luck:
    result: Result
    luck_spent: bool

    def __str__(self) -> str:
        return f"{self.result}{', and no more rerolls' * self.luck_spent}"


@dataclass(frozen=True)
class Survival:
    """`unnerves` is whether an attacker must test Morale, at the sight of him still standing."""

    fate: Fate
    points_left: int = 0
    unnerves: bool = False

    def __str__(self) -> str:
        left = f" with {counted(self.points_left, 'damage point')}" if self.points_left else ""
        return f"{self.fate.replace('_', ' ')}{left}{'; his attacker tests Morale' * self.unnerves}"


@rule(
    source="Heroes in Action; Heroic Abilities",
    example={
        "quality": "elite",
        "abilities": ["Crack Shot", "Two Fisted", "Sixth Sense"],
        "role": "fires_apart_from_squad",
    },
    notes=["He may always use Tactical Command Points."],
)
def heroes_in_action(
    play: Play,
    quality: Quality,
    abilities: Abilities = (),
    role: Annotated[Role, Input("The Hero")] = Role.ALONE,
    squad_skill: Annotated[Skill, Input("His squad's Skill")] = 2,
    rapid_fire: Annotated[
        bool,
        Input(
            "Two Fisted raises his own ROF",
            help="For a lone Hero, in place of an Action. The weapon must have a ROF.",
        ),
    ] = False,
    regrouping: Annotated[Regrouping, Input("This turn he")] = Regrouping.STAYS,
    activated: Annotated[bool, Input("He, or the squad he is in, is active")] = True,
) -> InAction:
    """A Hero fires with his squad's Skill, or apart with his own. A Crack Shot has {heroic_abilities[Crack
    Shot][attack]:+} to attack, {crack_shot_with_squad: even with his squad | unless he fires with his squad}.
    Sixth Sense gives {heroic_abilities[Sixth Sense][defense]:+} to Defense, and Two Fisted
    {heroic_abilities[Two Fisted][actions]:+} to a squad's ROF or a crew's Actions.

    He may join a squad during his own activation, or leave his squad during the squad's.
    """
    if regrouping != Regrouping.STAYS:
        play.require(role != Role.VEHICLE_CREW, "only a Hero on foot joins or leaves a squad.")
        play.require(activated, "he joins a squad during his own activation, and leaves during the squad's.")
    with_squad = role == Role.FIRES_WITH_SQUAD
    as_rof = rapid_fire if role == Role.ALONE else role != Role.VEHICLE_CREW
    extra = ability_bonus(abilities, "actions")
    return InAction(
        skill=squad_skill if with_squad else quality.skill,
        attack=0 if with_squad and not play.setting(CRACK_SHOT) else ability_bonus(abilities, "attack"),
        defense=ability_bonus(abilities, "defense"),
        morale=ability_bonus(abilities, "morale"),
        rof=extra if as_rof else 0,
        actions=0 if as_rof else extra,
        fanatical=has_ability(abilities, "Fanatical"),
        unpinnable=has_ability(abilities, "Unpinnable"),
    )


@rule(source="Heroic Abilities", example={"skill": 2, "threshold": 6})
def lucky_reroll(
    play: Play,
    skill: Skill,
    threshold: Threshold,
    modifier: Modifier = 0,
    push_luck: Annotated[bool, Input("Rolls a third time if need be")] = False,
    luck_spent: Annotated[bool, Input("Has already pushed his luck")] = False,
) -> Luck:
    """Luck of the Irish rolls a failed test again. A third try ends all his rerolls for the scenario."""
    tries = 1 if luck_spent else 3 if push_luck else 2
    last = play.repeat_timed(
        lambda _: play.run(threshold_test, skill, threshold, modifier).result,
        Result.FAILURE,
        until=lambda result: result == Result.SUCCESS,
        limit=tries,
        label="Try",
    )
    return Luck(last.state, luck_spent or last.turns == 3)


def _escape(play: Play, skill: int, captors: int) -> Fate:
    roll = play.run(skill_roll, skill)
    if roll.fumble:
        return Fate.DEAD
    short_by = play.run(skill_roll, captors).total - roll.total
    if short_by <= 0:
        return Fate.ESCAPES
    return Fate.CAPTURED if short_by == 1 or play.setting(HERO_CAPTURE) == "any_failure" else Fate.DEAD


@rule(
    source="Heroic Abilities",
    example={"quality": "elite", "abilities": ["Just a Scratch", "Tough As Nails"], "hits": (5, 12, 12)},
    notes=[
        "He uses Just a Scratch unless it would kill him where the hit would not.",
        "Body armor is added after Tough As Nails has multiplied his damage points.",
    ],
)
def hero_survival(
    play: Play,
    quality: Quality,
    abilities: Abilities,
    hits: Annotated[tuple[Annotated[Points, Input(usual=(0, 20))], ...], Input("Each hit, in order")],
    in_vehicle: Annotated[
        bool, Input("They are Crew hits on his vehicle", help="Their size is ignored.")
    ] = False,
    squad_points: Annotated[
        Points, Input("Damage points of the rest of his squad", help="For Last Man Standing.")
    ] = 0,
    extra_stamina: Annotated[ExtraStamina, Input("Extra damage points")] = 0,
    captors_skill: Annotated[
        Skill | None, Input("Skill of an enemy unit", help="Only if his side loses a campaign battle.")
    ] = None,
) -> Survival:
    """Just a Scratch turns a Hero's first three fatal hits into 0, 1 and 2 points. Tough As Nails gives him
    {heroic_abilities[Tough As Nails][stamina_factor]} times his damage points, and leaves him unconscious at
    exactly none.

    If the battle is then lost, he makes an opposed Skill test to escape. A Fumble kills him, and he is
    captured on {hero_capture_margin: any other failure | a failure by 1, or dies on a worse one}.
    """
    tough, ordinary = has_ability(abilities, "Tough As Nails"), quality.stamina + extra_stamina
    left = full = (
        quality.stamina * max((each.stamina_factor for each in abilities), default=1) + extra_stamina
    )
    scratches = list(_SCRATCHES) if has_ability(abilities, "Just a Scratch") else []
    shield = squad_points if has_ability(abilities, "Last Man Standing") and not in_vehicle else 0
    unnerves = False
    for hit in hits:
        if in_vehicle:
            points = min(left, -(-full // 2)) if tough else left
        else:
            points, shield = max(0, hit - shield), max(0, shield - hit)
        scratched = points >= left and bool(scratches)
        if scratched and tough and points == left and scratches[0] >= left:
            play.note("Just a Scratch would kill him, so he takes the hit.")
            scratched = False
        if scratched:
            points = scratches.pop(0)
        left -= points
        play.note(
            f"{'Just a scratch: he' if scratched else 'He'} takes {points}, and has {max(0, left)} left."
        )
        unnerves = unnerves or (tough and not in_vehicle and left >= 0 and full - left > ordinary)
        if left > 0:
            continue
        if scratched:
            return Survival(Fate.ONE_LAST_TURN, 0, unnerves)
        if left < 0 or not tough:
            return Survival(Fate.DEAD, 0, unnerves)
        fate = Fate.UNCONSCIOUS if captors_skill is None else _escape(play, quality.skill, captors_skill)
        return Survival(fate, 0, unnerves)
    return Survival(Fate.FIGHTS_ON, left, unnerves)
