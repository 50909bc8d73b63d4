"""A squad in the field: keeping together, its load, gas, drugs and riding on tanks."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.engine import Input, Play, Row, Worked, rule, setting, table
from workbench.engine.wording import counted, signed
from workbench.games.gear_krieg.dice import Skill, skill_roll, threshold_test
from workbench.games.gear_krieg.equipment.tables import INFANTRY_GEAR, Item
from workbench.games.gear_krieg.morale import LowPriority, leadership_modifier, morale_test
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.scales import Distance, Scale


class Boost(StrEnum):
    ACTION = auto()
    MOVEMENT_POINT = auto()


COHESION_DISTANCE = setting(
    "cohesion_distance",
    1,
    "The Tactical MUs within which troopers must keep of their leader.",
    source="Squad Cohesion",
    high=10,
)
COHESION_MODIFIER = setting(
    "cohesion_modifier",
    -1,
    "The modifier to every Action of a squad that has broken cohesion.",
    source="Squad Cohesion",
    low=-10,
    high=0,
)
GAS_PROTECTION = table(
    "gas_protection",
    "The Actions to put on a mask or a suit, its own penalty, and the test to have kept an issued one.",
    source="Personal Protection",
    notes=(
        "The suit's penalty is its Encumbrance in the table of gear, which paying for it does not remove.",
    ),
)
DRUG_DOSES = table(
    "drug_doses",
    "What a dose and an overdose do to Stamina, Skill, movement and Morale, and the damage afterwards.",
    source="Combat Drugs",
    notes=("An overdose's Stamina and Skill replace the normal dose's; its Movement Point comes on top.",),
)
DRUG_MORALE = setting(
    "drug_morale_direction",
    ["harder", "easier"],
    "Whether combat drugs make Morale tests harder, as a raised Threshold does, or easier.",
    source="Combat Drugs",
)

Load = Annotated[tuple[Item, ...], Input("Carried by one soldier")]
Leadership = Annotated[Skill, Input("Leadership")]


@dataclass(frozen=True)
class Cohesion:
    holds: bool
    strays: int
    limit: int
    modifier: int

    def __str__(self) -> str:
        if self.holds:
            return f"in cohesion: all within {self.limit} MU"
        return (
            f"{counted(self.strays, 'trooper')} beyond {self.limit} MU: "
            f"{signed(self.modifier)} to all Actions, and no Command Points"
        )


@dataclass(frozen=True)
class Protection:
    protected: bool
    actions: int = 0
    modifier: int = 0

    def __str__(self) -> str:
        if not self.protected:
            return "unprotected"
        return f"protected after {counted(self.actions, 'Action')}, then at {signed(self.modifier)}"


@dataclass(frozen=True)
class Drugged:
    """`turns` is 0 if the drug was not taken. `stamina`, `actions` and `movement_points` are gains."""

    turns: int
    skill: int
    berserk: bool = False
    stamina: int = 0
    actions: int = 0
    movement_points: int = 0
    damage_after: int = 0
    fanatical: bool = False
    fails_morale_after: bool = False

    def __str__(self) -> str:
        if not self.turns:
            return "not taken"
        after = f", then Exhausted and {self.damage_after} damage" if self.damage_after else ""
        after += ", then fails its Morale" * self.fails_morale_after
        mood = ", berserk" * self.berserk + ", Fanatical" * self.fanatical
        return f"{counted(self.turns, 'turn')} at Skill {self.skill}{mood}{after}"


@rule(source="Squad Cohesion", example={"distances": (1, 2, 3), "leadership": 2, "scale": "skirmish"})
def squad_cohesion(
    play: Play,
    distances: Annotated[
        tuple[Annotated[Distance, Input(usual=(0, 6), step=0.5)], ...], Input("Each trooper from the leader")
    ],
    leadership: Leadership = 2,
    scale: Scale = Scale.TACTICAL,
) -> Cohesion:
    """Troopers keep within {cohesion_distance} MU of their leader, or in a Skirmish within his Leadership in
    MUs. A squad with anyone farther off is at {cohesion_modifier:+}, and can neither use nor give Command
    Points.
    """
    limit = leadership if scale == Scale.SKIRMISH else play.setting(COHESION_DISTANCE)
    strays = sum(distance > limit for distance in distances)
    return Cohesion(not strays, strays, limit, play.setting(COHESION_MODIFIER) if strays else 0)


@rule(source="Encumbrance", example={"quality": "veteran", "carried": ["Heavy Armor", "Type II Radio"]})
def encumbrance(
    play: Play,
    quality: Quality,
    carried: Load,
    other: Annotated[int, Input("Other points", 0, 999, usual=(0, 4))] = 0,
) -> int:
    """Each point of a soldier's load takes a point off all his rolls. Veterans ignore
    {quality_levels[veteran][encumbrance_relief]}, and Elites {quality_levels[elite][encumbrance_relief]}.
    """
    points = {
        str(item): item.encumbrance * carried.count(item) for item in carried if "encumbrance" in item.cells
    }
    return -max(
        0, play.add("Encumbrance", points | {"Other": other, "Experience": -quality.encumbrance_relief})
    )


@rule(
    source="Personal Protection",
    example={"item": "Gas Mask", "quality": "qualified"},
    notes=[
        "Masks are both called free and priced. We test for the free ones, and take bought ones as at hand.",
    ],
)
def chemical_protection(
    play: Play,
    item: Annotated[Row, Input("Protection", table=GAS_PROTECTION)],
    quality: Quality,
    bought: Annotated[bool, Input("The masks were paid for")] = False,
    gas_used_before: Annotated[bool, Input("Gas has been used before")] = False,
    leadership: Annotated[
        Leadership | None, Input("Leadership", help="The squad's Skill, if left out.")
    ] = None,
    carried: Annotated[Load, Input("His other load")] = (),
    low_priority: LowPriority = False,
) -> Protection:
    """A gas mask takes {gas_protection[Gas Mask][actions]: Action | Actions} to put on, and is then
    {gas_protection[Gas Mask][modifier]:+} to all rolls. A suit takes {gas_protection[Chemical Warfare
    Suit][actions]}, and has Encumbrance {infantry_gear[Chemical Warfare Suit][encumbrance]}. Until gas has
    been used, it takes a Leadership test against {gas_protection[Gas Mask][leadership_threshold]} to have
    kept the issued masks.
    """
    if item.leadership_threshold is not None and not (bought or gas_used_before):
        skill = quality.skill if leadership is None else leadership
        if not play.run(
            threshold_test, skill, item.leadership_threshold, leadership_modifier(play, low_priority)
        ).passed:
            return Protection(False)
    worn = play.table(INFANTRY_GEAR).row(item.name)
    load = play.run(encumbrance, quality, carried if worn in carried else (worn, *carried))
    return Protection(True, item.actions, play.add("Modifier", {str(item): item.modifier, "Load": load}))


@rule(
    source="Combat Drugs",
    example={"quality": "qualified"},
    notes=[
        "The duration is rolled with the Skill from before the dose, in the turns of the scale in play.",
        "A vehicle's crew always takes the Action.",
        "An overdose's Fanatical Morale covers the test that comes as it wears off.",
    ],
    worked=[
        Worked("Qualified troops roll two dice", {"quality": "qualified"}, dice=[4, 2], gives={"turns": 4})
    ],
)
def combat_drugs(
    play: Play,
    quality: Quality,
    overdose: bool = False,
    boost: Annotated[Boost, Input("Gain each turn")] = Boost.ACTION,
    in_combat: Annotated[bool, Input("Firing or under fire")] = False,
    command_point: Annotated[bool, Input("Spends a Command Point")] = False,
    morale_tests: Annotated[int, Input("Morale tests while drugged", 0, 20, usual=(0, 4))] = 0,
) -> Drugged:
    """A dose takes an Action, and lasts a Skill roll in turns. It gives {drug_doses[normal][stamina]:+}
    Stamina and an Action or a Movement Point, at {drug_doses[normal][skill]:+} Skill, and Morale tests are
    {drug_doses[normal][morale_threshold]} {drug_morale_direction: harder | easier}. A drugged unit that fails
    one goes berserk, and attacks whoever is nearest.

    In combat, taking it needs a failed Morale test or a Command Point. A berserk unit tests its Morale again
    when the drug wears off.

    An overdose gives {drug_doses[overdose][stamina]:+} Stamina and {drug_doses[overdose][extra_mp]:+} MP, at
    {drug_doses[overdose][skill]:+} Skill. The unit is berserk and Fanatical at once, and ends Exhausted, with
    {drug_doses[overdose][damage_after]} damage.
    """
    if in_combat and not command_point and play.run(morale_test, quality).passed:
        return Drugged(0, quality.skill)
    dose = play.row(DRUG_DOSES, "overdose" if overdose else "normal")
    turns = play.run(skill_roll, quality.skill).total
    skill, berserk = max(0, quality.skill + dose.skill), dose.berserk
    if morale_tests and not berserk:
        change = dose.morale_threshold * (1 if play.setting(DRUG_MORALE) == "harder" else -1)
        berserk = play.repeat(
            lambda _: not play.run(morale_test, quality, threshold_change=change, skill=skill).passed,
            False,
            until=bool,
            limit=morale_tests,
            label="Test",
        )
    speed = dose.extra_mp + (boost == Boost.MOVEMENT_POINT)
    breaks = berserk and not play.run(morale_test, quality, fanatical=overdose).passed
    return Drugged(
        turns=turns,
        skill=skill,
        berserk=berserk,
        stamina=dose.stamina,
        actions=int(boost == Boost.ACTION),
        movement_points=speed,
        damage_after=dose.damage_after,
        fanatical=overdose,
        fails_morale_after=breaks,
    )
