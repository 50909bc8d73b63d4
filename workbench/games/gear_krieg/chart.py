"""Gear Krieg's Attack roll against the Defense roll, through to a damage level or troopers lost."""

from abc import abstractmethod
from collections import Counter
from dataclasses import dataclass
from typing import Annotated, Any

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
from workbench.engine import Input, Odds, Ruleset
from workbench.engine.wording import counted, number, percent, signed
from workbench.games.gear_krieg.attacks import (
    AttackModifier,
    DefenseModifier,
    Firers,
    RateOfFire,
    attack_vehicle,
)
from workbench.games.gear_krieg.combat import (
    AttackFrom,
    Direction,
    Gunnery,
    Piloting,
    Speed,
    attack_roll,
    defense_modifier,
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
_OPENING: dict[str, Any] = {
    "gun": "5cm Pak 38",
    "machine_gun": "7.62mm LMG",
    "vehicle": "T34/76A",
    "quality": "qualified",
}
_MISS = Outcome(0, "miss", "miss")
_HARMLESS = Outcome(0.12, "hit", "hit without effect")
_HARM = {Damage.LIGHT: 0.4, Damage.HEAVY: 0.7, Damage.OVERKILL: 1.0}


def _outcome(hit: bool, damage: Damage, lost: int = 0) -> Outcome:
    if lost:
        return Outcome(lost / (lost + 2), str(lost), f"{counted(lost, 'trooper')} lost")
    if damage == Damage.NONE:
        return _HARMLESS if hit else _MISS
    return Outcome(_HARM[damage], damage.capitalize(), Damage(damage).label)


def _totals(odds: Odds[SkillRoll]) -> dict[SkillRoll, Any]:
    """Each total with its chance, after the Fumbles, which are all alike."""
    merged = odds.map(lambda roll: SkillRoll(0, fumble=True) if roll.fumble else roll)
    return {roll: merged[roll] for roll in sorted(merged, key=lambda roll: (not roll.fumble, roll.total))}


def _headings(totals: dict[SkillRoll, Any]) -> tuple[Heading, ...]:
    return tuple(
        Heading("Fumble" if roll.fumble else str(roll.total), percent(chance))
        for roll, chance in totals.items()
    )


def _margin(attack: SkillRoll, defense: SkillRoll) -> int:
    """A miss is below every margin."""
    return (
        attack.total - defense.total
        if not attack.fumble and (attack.total > defense.total or defense.fumble)
        else -1
    )


class _Opposed(Attack):
    @abstractmethod
    def rolls(self, rules: Ruleset) -> tuple[tuple[int, int], tuple[int, int]]:
        """The Skill and the modifier of the Attack roll, and those of the Defense roll."""

    def table(self, rules: Ruleset) -> ResultsTable:
        (gunnery, to_hit), (skill, to_dodge) = self.rolls(rules)
        attacks = _totals(rules[attack_roll].odds(gunnery, modifier=to_hit))
        defenses = _totals(rules[defense_roll].odds(skill, modifier=to_dodge))
        margins: Counter[int] = Counter()
        for attack, chance in attacks.items():
            for defense, other in defenses.items():
                margins[_margin(attack, defense)] += chance * other
        if not (gives := read_off(sorted(margins.items()), self.odds(rules))):
            return NO_TABLE
        return ResultsTable(
            "Attack",
            f"Defense total, from Skill {skill} at {signed(to_dodge)}",
            _headings(attacks),
            _headings(defenses),
            tuple(tuple(gives[_margin(attack, defense)] for defense in defenses) for attack in attacks),
            range(len(attacks)),
            range(len(defenses)),
        )


@dataclass(frozen=True)
class _WithWeapon(_Opposed):
    rule = weapon_attack

    weapon: Weapon = _OPENING["gun"]
    distance: Annotated[Distance, Input("Range", usual=(0, 48))] = 10
    gunnery: Annotated[Gunnery, Input("Gunnery or infantry Skill")] = 2
    speed: Annotated[Speed, Input("Own speed")] = Speed.STATIONARY
    modifier: Annotated[Modifier, Input("Fire Control, less Obscurement")] = 0
    firers: Annotated[Firers, _MORE] = 1
    ap_rounds: Annotated[bool, Input("AP rounds"), _MORE] = False
    burst: Annotated[bool, Input("Uses its ROF"), _MORE] = True
    cover: Annotated[Modifier, Input("Defense bonus for a position"), _MORE] = 0
    sight: Annotated[Sight, _MORE] = None
    light: Annotated[Lighting, _MORE] = Light.DAY
    weather: Annotated[Weather, _MORE] = Sky.CLEAR
    scale: Annotated[Scale, _MORE] = Scale.TACTICAL

    def outcome(self, result: WeaponHit) -> Outcome:
        return _outcome(result.hit, result.damage, result.troopers_lost)

    def attack(self, rules: Ruleset) -> tuple[int, int]:
        """The rule adds up the modifier, and its working shows what it handed to the Attack roll."""
        steps = self.roll(rules).steps
        sums = [dict(step.terms) for step in steps if step.label == "Attack modifier"]
        return self.gunnery, sum(sums[-1].values()) if sums else 0

    def told(self, rules: Ruleset, target: str, *advice: str) -> Briefing:
        return Briefing(
            f"{self.weapon} against {target} at {number(self.distance)} MU",
            before_the_dice(self.roll(rules)),
            advice,
        )


@dataclass(frozen=True)
class AtVehicle(_WithWeapon):
    vehicle: Annotated[Vehicle, _TARGET] = _OPENING["vehicle"]
    quality: Annotated[Quality, Input("Crew"), _TARGET] = _OPENING["quality"]
    moved: Annotated[int, Input("MUs moved", 0, 999, usual=(0, 20)), _TARGET] = 3
    direction: Annotated[AttackFrom, _TARGET] = Direction.FRONT

    def rolls(self, rules: Ruleset) -> tuple[tuple[int, int], tuple[int, int]]:
        defense = self.cover + rules[defense_modifier](self.vehicle.maneuver, self.moved, self.direction)
        return self.attack(rules), (self.quality.skill, defense)

    def briefing(self, rules: Ruleset) -> Briefing:
        destroyed = percent(self.results(rules).chance(lambda hit: hit.destroyed))
        return self.told(
            rules,
            str(self.vehicle),
            f"Counting Systems Damage, the chance that it is destroyed is {destroyed}.",
            f"Its Armor is {self.vehicle.armor}.",
        )


@dataclass(frozen=True)
class AtInfantry(_WithWeapon):
    weapon: Weapon = _OPENING["machine_gun"]
    distance: Annotated[Distance, Input("Range", usual=(0, 16))] = 2
    quality: Annotated[Quality, _TARGET] = _OPENING["quality"]
    troopers: Annotated[Troopers, _TARGET] = 10
    extra_stamina: Annotated[ExtraStamina, _MORE] = 0

    def rolls(self, rules: Ruleset) -> tuple[tuple[int, int], tuple[int, int]]:
        return self.attack(rules), (self.quality.skill, self.cover)

    def briefing(self, rules: Ruleset) -> Briefing:
        mean = self.results(rules).marginal("troopers_lost").mean()
        return self.told(
            rules,
            counted(self.troopers, "trooper"),
            f"On average the squad loses {float(mean):.2f} troopers.",
        )


@dataclass(frozen=True)
class Ratings(_Opposed):
    rule = attack_vehicle

    gunnery: Gunnery = 2
    attack_modifier: AttackModifier = 0
    damage_multiplier: DamageMultiplier = 11
    rof: RateOfFire = 0
    piloting: Annotated[Piloting, _TARGET] = 2
    defense_modifier: Annotated[DefenseModifier, _TARGET] = -2
    armor: Annotated[Armor, _TARGET] = 14

    def rolls(self, rules: Ruleset) -> tuple[tuple[int, int], tuple[int, int]]:
        return (self.gunnery, self.attack_modifier), (self.piloting, self.defense_modifier)

    def outcome(self, result: Any) -> Outcome:
        return _outcome(result.hit, result.damage)

    def briefing(self, rules: Ruleset) -> Briefing:
        return Briefing(
            f"Gunnery {self.gunnery} at x{self.damage_multiplier} against Armor {self.armor}",
            ("Damage is the Margin of Success times the Damage Multiplier, read against Armor.",),
        )


CHART = Chart(
    {"vehicle": AtVehicle, "infantry": AtInfantry, "ratings": Ratings},
    curve_over=("distance", "attack_modifier"),
)
