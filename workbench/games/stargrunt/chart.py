"""Stargrunt's opposed dice: a squad's whole shot, the fire roll by bare dice, and impact against armour."""

from abc import abstractmethod
from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Annotated

from workbench.board.chart import (
    Attack,
    Briefing,
    Chart,
    Heading,
    Inputs,
    Outcome,
    ResultsTable,
    before_the_dice,
)
from workbench.board.charting.layouts import die_by_die
from workbench.engine import Input, Ruleset, named_row
from workbench.engine.wording import counted, describe, number
from workbench.games.stargrunt.casualties import (
    Armour,
    ArmourDie,
    Cover,
    Figures,
    ImpactDie,
    InCover,
    InPosition,
    Wound,
    impact_vs_armour,
)
from workbench.games.stargrunt.dice import (
    DIE_TYPES,
    TROOP_QUALITY,
    Grade,
    Inches,
    Leadership,
    Motivation,
    Quality,
    die_covering,
)
from workbench.games.stargrunt.fire import (
    FireEffect,
    FirerDice,
    InColumn,
    Mode,
    RangeDie,
    Result,
    Shot,
    SmallArm,
    SupportWeapon,
    firer_dice,
    range_die,
    small_arms_fire,
    squad_fire,
)
from workbench.games.stargrunt.reaction import opportunity_fire_shift

_TARGET, _MORE = Input(group="Target"), Input(group="More...")
_SAW = (named_row("Conventional SAW"),)
_HARM = {Result.SUPPRESSED: 0.25, Wound.WOUNDED: 0.5, Wound.KILLED: 1.0}
_BEATS, _FAILS = Outcome(0.55, "beats"), Outcome(0, "–")
_HOW_FIRE_IS_READ = "One die that beats the range roll suppresses. Two or more make the fire effective."


def _plainly(result: Result | Wound) -> Outcome:
    return Outcome(_HARM.get(result, 0), describe(result), describe(result))


def _counting(count: int, noun: str, plural: str = "") -> Outcome:
    return Outcome((count + 1) / (count + 3), str(count), counted(count, noun, plural))


def _named(dice: tuple[int, ...]) -> str:
    return " + ".join(f"D{die}" for die in dice)


class _Fire(Attack):
    tap = ""

    @abstractmethod
    def opposed(self, rules: Ruleset) -> tuple[tuple[int, ...], int | None]:
        """The firer's dice, and the range die if there is a shot."""

    def table(self, rules: Ruleset) -> ResultsTable:
        dice, against = self.opposed(rules)
        ours, theirs = range(1, max(dice) + 1), range(1, DIE_TYPES[-1] + 1)
        return ResultsTable(
            "Firer",
            f"Range roll on a D{against}, against each of {_named(dice)}" if against else "Range roll",
            tuple(
                Heading(str(face), counted(sum(die >= face for die in dice), "die", "dice")) for face in ours
            ),
            tuple(Heading(str(face), f"D{face}" if face in DIE_TYPES else "") for face in theirs),
            tuple(tuple(_BEATS if face > roll else _FAILS for roll in theirs) for face in ours),
            range(len(ours)),
            range(against or 0),
            self.tap,
        )


@dataclass(frozen=True)
class SquadFire(_Fire):
    rule = squad_fire
    renamed = MappingProxyType({"fire": "mode"})
    tap = "Tap a column for that die's longest range."

    quality: Quality = Grade.REGULAR
    weapon: SmallArm = named_row("Advanced assault rifle")
    troopers: Annotated[Figures, Input("Troopers firing it")] = 5
    support: Annotated[tuple[SupportWeapon, ...], Input("Support weapons", 0, 4)] = _SAW
    distance: Annotated[Inches, _TARGET] = 14
    cover: Annotated[InCover, _TARGET] = Cover.OPEN
    armour: Annotated[Armour, _TARGET] = named_row("partial_light")
    figures: Annotated[Figures, Input("Figures in the target"), _MORE] = 8
    in_position: Annotated[InPosition, _MORE] = False
    in_column: Annotated[InColumn, _MORE] = False
    fire: Annotated[Mode, Input("Kind of fire"), _MORE] = Mode.NORMAL
    leadership: Annotated[Leadership, _MORE] = 2
    motivation: Annotated[Motivation, Input("Motivation"), _MORE] = Motivation.MEDIUM

    def idle_fields(self) -> set[str]:
        return set() if self.fire is Mode.OPPORTUNITY else {"leadership", "motivation"}

    def outcome(self, result: FireEffect) -> Outcome:
        if result.casualties:
            return _counting(result.casualties, "casualty", "casualties")
        return _plainly(Result.SUPPRESSED if result.suppressed else Result(result.result))

    def _range_die(self, rules: Ruleset) -> int | None:
        target = self.cover, self.in_position, self.in_column
        die = rules[range_die](self.quality, self.distance, *target, self.weapon.close_range)
        return rules[opportunity_fire_shift](die) if die and self.fire is not Mode.NORMAL else die

    def opposed(self, rules: Ruleset) -> tuple[tuple[int, ...], int | None]:
        return rules[firer_dice](self.quality, self.weapon, self.troopers, self.support), self._range_die(
            rules
        )

    def at_column(self, rules: Ruleset, column: int) -> Inputs:
        band, wanted = rules[TROOP_QUALITY].cell(self.quality, "range_band"), die_covering(column + 1)
        reaches = (band * bands for bands in range(len(DIE_TYPES) + 1, 0, -1))
        dice = {reach: replace(self, distance=reach)._range_die(rules) for reach in reaches}
        gaps = {reach: abs(die - wanted) for reach, die in dice.items() if die}
        return {"distance": min(gaps, key=gaps.__getitem__)} if gaps else {}

    def briefing(self, rules: Ruleset) -> Briefing:
        (dice, against), effects = self.opposed(rules), self.results(rules)
        wounded, killed = (float(effects.marginal(field).mean()) for field in ("wounded", "killed"))
        place = "in the open" if self.cover is Cover.OPEN else f"in {self.cover} cover"
        firers = counted(self.troopers, f"{self.quality} trooper")
        rolled = (f"{_named(dice)} against a D{against}. {_HOW_FIRE_IS_READ}",) if against else ()
        return Briefing(
            f"{firers} at {number(self.distance)}″, target {place}",
            (*before_the_dice(self.roll(rules)), *rolled),
            (f"On average {wounded:.2f} wounded and {killed:.2f} killed.", "Casualties also suppress."),
        )


@dataclass(frozen=True)
class OpposedDice(_Fire):
    rule = small_arms_fire
    tap = "Tap a column to choose the range die."

    firer_dice: FirerDice = (8, 10, 8)
    range_die: RangeDie = 6

    def opposed(self, rules: Ruleset) -> tuple[tuple[int, ...], int | None]:
        return self.firer_dice, self.range_die

    def outcome(self, result: Shot) -> Outcome:
        effective = result.result == Result.EFFECTIVE
        return _counting(result.hits, "potential hit") if effective else _plainly(Result(result.result))

    def at_column(self, rules: Ruleset, column: int) -> Inputs:
        return {"range_die": die_covering(column + 1)}

    def briefing(self, rules: Ruleset) -> Briefing:
        hits = "Potential hits are the total of the firer's dice, divided by the range die's sides."
        return Briefing(f"{_named(self.firer_dice)} against a D{self.range_die}", (_HOW_FIRE_IS_READ, hits))


@dataclass(frozen=True)
class Impact(Attack):
    rule = impact_vs_armour

    impact: ImpactDie = 10
    armour: ArmourDie = 6

    def outcome(self, result: Wound) -> Outcome:
        return _plainly(Wound(result))

    def table(self, rules: Ruleset) -> ResultsTable:
        dice = ("Impact", self.impact), ("Armour roll", self.armour)
        return die_by_die(self, rules, *dice, shown=lambda outcome: outcome if outcome.harm else _FAILS)

    def briefing(self, rules: Ruleset) -> Briefing:
        return Briefing(
            f"D{self.impact} impact against D{self.armour} armour", (rules[impact_vs_armour].summary,)
        )


CHART = Chart(
    {"squad_fire": SquadFire, "opposed_dice": OpposedDice, "impact": Impact},
    curve_over=("distance", "range_die", "armour"),
    map="openings/templates.json",
)
