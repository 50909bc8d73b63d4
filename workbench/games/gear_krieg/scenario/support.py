"""Support: what a side may buy, air strikes, and shooting back at them."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import STAND_IN, Input, Play, Row, Verdict, allowed, refused, rule, setting, table
from workbench.engine.wording import counted, describe, number
from workbench.games.gear_krieg.artillery.missions import Call, call_fire_mission
from workbench.games.gear_krieg.attacks import (
    AttackModifier,
    DefenseModifier,
    RateOfFire,
    SquadHit,
    VehicleHit,
    attack_infantry,
    attack_vehicle,
    hit_damage,
    infantry_cover,
    margin_of_success,
    squad_hit,
)
from workbench.games.gear_krieg.combat import (
    Gunnery,
    Limit,
    Piloting,
    Speed,
    as_defense,
    attack_modifiers,
    attack_roll,
    defense_modifier,
    defense_roll,
    range_band,
    range_modifier,
)
from workbench.games.gear_krieg.damage import (
    Armor,
    Damage,
    DamageMultiplier,
    Troopers,
    damage_vs_armor,
)
from workbench.games.gear_krieg.dice import Modifier, Skill, SkillRoll
from workbench.games.gear_krieg.morale import LowPriority
from workbench.games.gear_krieg.quality import Quality
from workbench.games.gear_krieg.scales import Distance, Scale, at_scale
from workbench.games.gear_krieg.scenario.budgets import Budget, PriorityPoints, ThreatValue, share
from workbench.games.gear_krieg.scenario.two_dice import dice_are_summed, two_dice_roll
from workbench.games.gear_krieg.scenario.weather import Condition

STRIKE_AIRCRAFT = table(
    "strike_aircraft",
    "Each kind of aircraft's attack, the TV of a mission, its Priority, Armor and most passes.",
    source="Air Strike Table",
    notes=("Priority is never explained. We add it to the roll that calls the strike.",),
)
AIR_STRIKE_PRICE = setting(
    "air_strike_columns",
    ["pay_per_pass", "pay_per_aircraft"],
    "Whether an air mission's price buys one pass, or all that the aircraft can make.",
    source="Air Strike Table",
)
STRAFING_REACH = setting(
    "strafing_reach", 1, "Tactical MUs either side of a strafing run.", source="Air Strikes", high=20
)
AIRCRAFT_SPEED = setting(
    "aircraft_speed",
    21,
    "MUs a turn that an aircraft flies, for its Defense.",
    source="Air Strikes",
    high=999,
)

Aircraft = Annotated[Row, Input("Aircraft", table=STRIKE_AIRCRAFT)]
Passes = Annotated[int, Input("Passes", 0, 100, usual=(0, 10))]
FromFlightLine = Annotated[Distance, Input("Distance from the flight line", usual=(0, 10))]
Count = Annotated[int, Input(low=0, high=100, usual=(0, 5))]


class Sortie(NamedTuple):
    aircraft: Aircraft
    passes: Passes = 1


@dataclass(frozen=True)
class Flak:
    damage: Damage
    passes_left: int

    def __str__(self) -> str:
        return f"{self.damage.label}, {counted(self.passes_left, 'pass', 'passes')} left"


def _sortie_cost(play: Play, sortie: Sortie) -> int:
    aircraft, passes = sortie
    play.require(passes <= aircraft.passes, f"a {_named(aircraft)} has only {aircraft.passes} passes.")
    cost: int = aircraft.cost * (passes if play.setting(AIR_STRIKE_PRICE) == "pay_per_pass" else passes > 0)
    return cost


def _named(row: Row) -> str:
    return describe(row).replace("_", " ")


@rule(
    source="Step 3: Assign Priorities",
    example={
        "budget": 1000,
        "support_points": 2,
        "artillery": 120,
        "air_strikes": [{"aircraft": "fighter", "passes": 4}],
        "rerolls": 2,
    },
)
def support_budget(
    play: Play,
    budget: Budget,
    support_points: Annotated[PriorityPoints, Input("Points in Support")],
    artillery: Annotated[ThreatValue, Input("TV of fire missions", usual=(0, 500))] = 0,
    air_strikes: Annotated[tuple[Sortie, ...], Input("Air strikes", 0, 50)] = (),
    rerolls: Annotated[Count, Input("Rerolls")] = 0,
    secrets: Annotated[
        Count, Input("Enemy secrets", high=4, usual=(0, 4), help="Mission, objective, time limit or support.")
    ] = 0,
    condition: Condition | None = None,
) -> Verdict:
    """Each point in Support allows {budget_shares[support_point][percent]}% of the budget, and artillery may
    never pass {budget_shares[artillery_cap][percent]}%. A reroll costs {budget_shares[reroll][percent]}%, and
    an enemy secret {budget_shares[enemy_secret][percent]}%. An air mission's price buys {air_strike_columns:
    one pass | all its passes}.
    """
    if condition is not None and not condition.air_support and any(each.passes for each in air_strikes):
        return refused(f"aircraft cannot fly in {_named(condition)}.")
    if artillery > (cap := share(play, "artillery_cap", budget)):
        return refused(f"artillery may cost at most {number(cap)} TV, not {artillery}.")
    costs: dict[str, int | Fraction] = {
        "Artillery": artillery,
        "Air strikes": sum(_sortie_cost(play, sortie) for sortie in air_strikes),
        "Rerolls": rerolls * share(play, "reroll", budget),
        "Secrets": secrets * share(play, "enemy_secret", budget),
    }
    spent = play.add("Support", {name: Fraction(cost) for name, cost in costs.items()})
    most = support_points * share(play, "support_point", budget)
    words = f"support costs {number(spent)} TV of the {number(most)} allowed."
    return allowed(words) if spent <= most else refused(words)


@rule(
    source="Air Strikes",
    provenance=STAND_IN,
    example={"aircraft": "fighter", "leadership": 2},
    notes=[
        "The book has aircraft bought like barrages, and gives no roll to call them. We borrow artillery's."
    ],
)
def call_air_strike(
    play: Play,
    aircraft: Aircraft,
    leadership: Annotated[Skill, Input("Leadership")],
    radio: Annotated[Modifier, Input("Radio's modifier")] = 0,
    turns_stationary: Annotated[Count, Input("Turns stationary")] = 0,
    condition: Condition | None = None,
    low_priority: LowPriority = False,
) -> Call:
    """A unit with a radio calls for aircraft as for artillery, adding their Priority:
    {strike_aircraft[fighter][priority]:+} for a fighter, {strike_aircraft[fighter_bomber][priority]:+} for a
    fighter-bomber and {strike_aircraft[light_bomber][priority]:+} for a light bomber.
    """
    if condition is not None:
        play.require(condition.air_support, f"aircraft cannot fly in {_named(condition)}.")
    modifier = play.add("Modifier", {"Radio": radio, "Priority": aircraft.priority})
    return play.run(call_fire_mission, leadership, modifier, turns_stationary, low_priority=low_priority)


def _margin(play: Play, attack: SkillRoll, defense: SkillRoll) -> int | None:
    return play.run(margin_of_success, attack.total, defense.total, attack.fumble, defense.fumble)


@rule(
    source="Air Strikes",
    example={"aircraft": "fighter_bomber", "armor": 14, "defense_modifier": -3},
    notes=["The aircraft fires at its full ROF."],
)
def air_strike(
    play: Play,
    aircraft: Aircraft,
    distance: Annotated[FromFlightLine, Input(usual=(0, 2))] = 0,
    obscurement: Annotated[Count, Input("Obscurement of the target's own MU")] = 0,
    defense_modifier: DefenseModifier = 0,
    armor: Annotated[Armor, Input(group="Against a vehicle")] = 14,
    piloting: Annotated[Piloting, Input(group="Against a vehicle")] = 2,
    squad: Annotated[Quality | None, Input("Its Quality", group="Against a squad instead")] = None,
    troopers: Annotated[Troopers, Input(group="Against a squad instead")] = 10,
    passes_flown: Annotated[Passes, Input("Passes already flown", usual=(0, 2), group="More...")] = 0,
    scale: Annotated[Scale, Input(group="More...")] = Scale.TACTICAL,
) -> VehicleHit | SquadHit:
    """A strafing pass attacks a unit within {strafing_reach} MU of the flight line, on two dice at Short
    range and Combat Speed. A fighter is x{strike_aircraft[fighter][damage_multiplier]} with ROF
    {strike_aircraft[fighter][rof]}, a fighter-bomber x{strike_aircraft[fighter_bomber][damage_multiplier]}
    with ROF {strike_aircraft[fighter_bomber][rof]}, and a light bomber
    x{strike_aircraft[light_bomber][damage_multiplier]} with ROF {strike_aircraft[light_bomber][rof]}.
    """
    play.require(passes_flown < aircraft.passes, f"a {_named(aircraft)} has only {aircraft.passes} passes.")
    reach = at_scale(play, play.setting(STRAFING_REACH), scale)
    play.require(distance <= reach, f"a strafing run reaches {number(reach)} MU from its line.")
    to_hit = play.run(
        attack_modifiers, accuracy=aircraft.accuracy, speed=Speed.COMBAT, obscurement=obscurement
    )
    multiplier, rof = aircraft.damage_multiplier, aircraft.rof
    if not dice_are_summed(play):
        if squad is None:
            return play.run(attack_vehicle, 2, to_hit, piloting, defense_modifier, multiplier, armor, rof)
        return play.run(
            attack_infantry, 2, to_hit, squad, multiplier, troopers, rof, defense_modifier=defense_modifier
        )
    attack = play.run(two_dice_roll, to_hit + infantry_cover(play, anti_infantry=squad is None))
    defense = play.run(defense_roll, piloting if squad is None else squad.skill, modifier=defense_modifier)
    if (margin := _margin(play, attack, defense)) is None:
        return VehicleHit(False, Damage.NONE) if squad is None else SquadHit(False, 0)
    points = play.run(hit_damage, margin, multiplier, rof, at_infantry=squad is not None)
    if squad is None:
        return VehicleHit(True, play.run(damage_vs_armor, points, armor))
    return squad_hit(play, points, squad, troopers)


@rule(
    source="Air Strikes",
    example={
        "aircraft": "fighter",
        "distance": 1,
        "limits": (2, 4, 8, 16),
        "gunnery": 3,
        "damage_multiplier": 4,
        "attack_modifier": 2,
        "rof": 2,
    },
    notes=["Halved passes are rounded down."],
)
def anti_aircraft(
    play: Play,
    aircraft: Aircraft,
    distance: FromFlightLine,
    limits: Annotated[tuple[Limit, Limit, Limit, Limit], Input("Listed Short, Medium, Long, Extreme")],
    gunnery: Gunnery,
    damage_multiplier: DamageMultiplier,
    attack_modifier: Annotated[AttackModifier, Input(help="Fire Control, Accuracy and own speed.")] = 0,
    rof: RateOfFire = 0,
    passes_flown: Annotated[Passes, Input("Passes already flown", group="More...")] = 0,
    scale: Annotated[Scale, Input(group="More...")] = Scale.TACTICAL,
) -> Flak:
    """Fire at an aircraft, at twice the distance to its flight line. It defends with two dice, as having
    moved {aircraft_speed} MU. Heavy Damage halves the passes that it has left, and Overkill ends them.
    """
    reach = play.run(range_band, 2 * distance, limits, scale=scale)
    to_hit = attack_modifier + range_modifier(play, reach.band, reach.point_blank)
    to_dodge = play.run(defense_modifier, moved=play.setting(AIRCRAFT_SPEED))
    if dice_are_summed(play):
        attack = play.run(attack_roll, gunnery, modifier=to_hit, summed=True)
        margin = _margin(play, attack, as_defense(play, play.run(two_dice_roll, to_dodge), to_dodge))
        points = 0 if margin is None else play.run(hit_damage, margin, damage_multiplier, rof)
        damage = play.run(damage_vs_armor, points, aircraft.armor)
    else:
        damage = play.run(
            attack_vehicle, gunnery, to_hit, 2, to_dodge, damage_multiplier, aircraft.armor, rof
        ).damage
    left = max(0, aircraft.passes - passes_flown)
    return Flak(damage, {Damage.HEAVY: left // 2, Damage.OVERKILL: 0}.get(damage, left))
