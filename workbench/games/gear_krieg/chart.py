"""Gear Krieg's Attack roll against the Defense roll, through to a damage level or troopers lost."""

from collections import defaultdict
from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated

from workbench.board.chart import (
    NO_TABLE,
    Attack,
    Briefing,
    Chart,
    Heading,
    Outcome,
    ResultsTable,
    before_the_dice,
)
from workbench.board.charting.layouts import read_off
from workbench.engine import Input, Odds, Ruleset, named_row
from workbench.engine.wording import Chance, counted, number, percent, signed
from workbench.games.gear_krieg import attacks
from workbench.games.gear_krieg.armor import facing_armor
from workbench.games.gear_krieg.attacks import (
    AttackModifier,
    DefenseModifier,
    Firers,
    Protection,
    RateOfFire,
    SquadHit,
    VehicleHit,
)
from workbench.games.gear_krieg.combat import (
    AttackFrom,
    Direction,
    Gunnery,
    Piloting,
    Speed,
    attack_roll,
    defense_roll,
)
from workbench.games.gear_krieg.damage import Armor, Damage, DamageMultiplier, ExtraStamina, Troopers
from workbench.games.gear_krieg.dice import Modifier, SkillRoll
from workbench.games.gear_krieg.equipment.aiming import Weapon
from workbench.games.gear_krieg.equipment.firing import WeaponHit, weapon_attack
from workbench.games.gear_krieg.equipment.sights import Light, Lighting, Sight, Sky, Weather
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.scales import Distance, Scale
from workbench.games.gear_krieg.vehicles import Vehicle

_TARGET, _MORE = Input(group="Target"), Input(group="More...")
_HARM = {Damage.LIGHT: 0.4, Damage.HEAVY: 0.7, Damage.OVERKILL: 1.0}


def _totals(odds: Odds[SkillRoll]) -> dict[SkillRoll, Chance]:
    """Each total with its chance, after the Fumbles."""
    return dict(sorted(odds.items(), key=lambda entry: (not entry[0].fumble, entry[0].total)))


def _headings(totals: dict[SkillRoll, Chance]) -> tuple[Heading, ...]:
    return tuple(
        Heading("Fumble" if roll.fumble else str(roll.total), percent(chance))
        for roll, chance in totals.items()
    )


class _Opposed(Attack):
    def outcome(self, result: WeaponHit | VehicleHit | SquadHit) -> Outcome:
        if lost := getattr(result, "troopers_lost", 0):
            return Outcome(lost / (lost + 2), str(lost), f"{counted(lost, 'trooper')} lost")
        if (damage := Damage(getattr(result, "damage", Damage.NONE))) != Damage.NONE:
            return Outcome(_HARM[damage], damage.capitalize(), damage.label)
        return Outcome(0.12, "hit", "hit without effect") if result.hit else Outcome(0, "miss", "miss")

    def table(self, rules: Ruleset) -> ResultsTable:
        """The two rolls are made again with the inputs that the rule's working shows it gave them."""
        calls = {step.label: dict(step.terms) for step in self.roll(rules).steps if step.kind == "result"}
        if attack_roll.name not in calls or not (dodge := calls.get(defense_roll.name)):
            return NO_TABLE
        rows = _totals(rules[attack_roll].odds(**calls[attack_roll.name]))
        columns = _totals(rules[defense_roll].odds(**dodge))
        margins, chances = {}, defaultdict[int, Chance](Fraction)
        for attack in rows:
            for defense in columns:
                margin = rules[attacks.margin_of_success](
                    attack.total, defense.total, attack.fumble, defense.fumble
                )
                margins[attack, defense] = -1 if margin is None else margin
                chances[margins[attack, defense]] += rows[attack] * columns[defense]
        if not (gives := read_off(sorted(chances.items()), self.odds(rules))):
            return NO_TABLE
        return ResultsTable(
            "Attack",
            f"Defense total, from Skill {dodge.get('piloting')} at {signed(dodge.get('modifier', 0))}",
            _headings(rows),
            _headings(columns),
            tuple(tuple(gives[margins[attack, defense]] for defense in columns) for attack in rows),
            range(len(rows)),
            range(len(columns)),
        )


@dataclass(frozen=True)
class _WithWeapon(_Opposed):
    rule = weapon_attack

    weapon: Weapon = named_row("5cm Pak 38")
    distance: Annotated[Distance, Input("Range", usual=(0, 48))] = 10
    gunnery: Annotated[Gunnery, Input("Gunnery or infantry Skill")] = 2
    speed: Annotated[Speed, Input("Own speed")] = Speed.STATIONARY
    modifier: Annotated[Modifier, Input("Fire Control, less Obscurement")] = 0
    firers: Annotated[Firers, _MORE] = 1
    ap_rounds: Annotated[bool, Input("AP rounds"), _MORE] = False
    burst: Annotated[bool, Input("Uses its ROF"), _MORE] = True
    cover: Annotated[Modifier, Input("Defense bonus for a position"), _MORE] = 0
    protection: Annotated[Protection, _MORE] = 0
    sight: Annotated[Sight, _MORE] = None
    light: Annotated[Lighting, _MORE] = Light.DAY
    weather: Annotated[Weather, _MORE] = Sky.CLEAR
    scale: Annotated[Scale, _MORE] = Scale.TACTICAL

    def against(self, rules: Ruleset, target: str, *advice: str) -> Briefing:
        subject = f"{self.weapon} against {target} at {number(self.distance)} MU"
        return Briefing(subject, before_the_dice(self.roll(rules)), advice)


@dataclass(frozen=True)
class AtVehicle(_WithWeapon):
    vehicle: Annotated[Vehicle, _TARGET] = named_row("T34/76A")
    quality: Annotated[Quality, Input("Crew"), _TARGET] = named_row("qualified")
    moved: Annotated[int, Input("MUs moved", 0, 999, usual=(0, 20)), _TARGET] = 3
    direction: Annotated[AttackFrom, _TARGET] = Direction.FRONT

    def briefing(self, rules: Ruleset) -> Briefing:
        destroyed = percent(self.results(rules).chance(lambda hit: hit.destroyed))
        return self.against(
            rules,
            str(self.vehicle),
            f"Counting Systems Damage, the chance that it is destroyed is {destroyed}.",
            f"Its Armor is {rules[facing_armor](self.vehicle, self.direction)}.",
        )


@dataclass(frozen=True)
class AtInfantry(_WithWeapon):
    weapon: Weapon = named_row("7.62mm LMG")
    distance: Annotated[Distance, Input("Range", usual=(0, 16))] = 2
    quality: Annotated[Quality, _TARGET] = named_row("qualified")
    troopers: Annotated[Troopers, _TARGET] = 10
    extra_stamina: Annotated[ExtraStamina, _MORE] = 0

    def briefing(self, rules: Ruleset) -> Briefing:
        mean = float(self.results(rules).marginal("troopers_lost").mean())
        return self.against(
            rules, counted(self.troopers, "trooper"), f"On average the squad loses {mean:.2f} troopers."
        )


@dataclass(frozen=True)
class _ByRatings(_Opposed):
    gunnery: Gunnery = 2
    attack_modifier: AttackModifier = 0
    damage_multiplier: DamageMultiplier = 11
    rof: RateOfFire = 0
    firers: Annotated[Firers, _MORE] = 1
    protection: Annotated[Protection, _MORE] = 0


@dataclass(frozen=True)
class Ratings(_ByRatings):
    rule = attacks.attack_vehicle

    piloting: Annotated[Piloting, _TARGET] = 2
    defense_modifier: Annotated[DefenseModifier, _TARGET] = -2
    armor: Annotated[Armor, _TARGET] = 14

    def briefing(self, rules: Ruleset) -> Briefing:
        return Briefing(
            f"Gunnery {self.gunnery} at x{self.damage_multiplier} against Armor {self.armor}",
            ("Damage is the Margin of Success times the Damage Multiplier, read against Armor.",),
        )


@dataclass(frozen=True)
class RatingsAtInfantry(_ByRatings):
    rule = attacks.attack_infantry

    damage_multiplier: DamageMultiplier = 2
    anti_infantry: Annotated[bool, Input("Anti-Infantry weapon")] = True
    quality: Annotated[Quality, _TARGET] = named_row("qualified")
    troopers: Annotated[Troopers, _TARGET] = 10
    defense_modifier: Annotated[DefenseModifier, _TARGET] = 0
    extra_stamina: Annotated[ExtraStamina, _MORE] = 0
    wounds: Annotated[int, Input("Wounds on the next trooper", 0, 999, usual=(0, 2)), _MORE] = 0

    def briefing(self, rules: Ruleset) -> Briefing:
        return Briefing(
            f"Skill {self.gunnery} at x{self.damage_multiplier} against {counted(self.troopers, 'trooper')}",
            ("Damage is the Margin of Success plus ROF, times the Damage Multiplier.",),
        )


CHART = Chart(
    {
        "vehicle": AtVehicle,
        "infantry": AtInfantry,
        "ratings": Ratings,
        "ratings_at_infantry": RatingsAtInfantry,
    },
    curve_over=("distance", "attack_modifier"),
    map="openings/fire.json",
)
