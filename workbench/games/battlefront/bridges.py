"""Building bridges, and bringing them down."""

from enum import StrEnum, auto
from fractions import Fraction
from typing import Annotated, NamedTuple

from workbench.engine import (
    Input,
    Odds,
    Play,
    RankedSheet,
    Sheet,
    Verdict,
    allowed,
    inches,
    refused,
    rule,
    setting,
)
from workbench.engine.wording import Chance, number
from workbench.games.battlefront.combat import Armour, CloseCombatRating, FireResult, close_combat_score
from workbench.games.battlefront.cover import indirect_fire
from workbench.games.battlefront.engineering import (
    CARRIES_ON,
    Distance,
    Exposure,
    Factor,
    Fire,
    Job,
    Step,
    demolition,
    shelling_wrecks,
    work_through,
)
from workbench.games.battlefront.positions import Position, improve_position
from workbench.games.battlefront.units import DIE, Discipline, Grade, Kind, Modifier, UnitKind

SECTION = "23. Bridging"


class Bridge(StrEnum):
    """Equipment is a span that has been unloaded but not yet built."""

    EQUIPMENT = auto()
    PONTOON = auto()
    PERMANENT = auto()


class Lifetime(NamedTuple):
    """How long a work stands one kind of attack. It falls within `slow_turns` nine times in ten."""

    attack: str
    mean_turns: float
    median_turns: int
    slow_turns: int
    within_three_turns_chance: Chance

    def __str__(self) -> str:
        return f"{self.attack}: {number(self.mean_turns)} turns on average"


def lifetimes(attacks: dict[str, Odds[int]]) -> Sheet[Lifetime]:
    """The attacks that are sure to work in the end, quickest first."""
    rows = [
        Lifetime(
            name,
            round(float(turns.mean()), 2),
            turns.quantile(Fraction(1, 2)),
            turns.quantile(Fraction(9, 10)),
            turns.at_most(3),
        )
        for name, turns in attacks.items()
        if not turns.never_ends
    ]
    return RankedSheet(sorted(rows, key=lambda row: row.mean_turns))


Lead = Annotated[Grade, Input("Lead engineer's discipline")]
Swollen = Annotated[bool, Input("Swollen river")]
Builders = Annotated[int, Input("Troop units at work", 1, 10, usual=(1, 3))]
BridgeArmour = Annotated[Armour, Input("Permanent bridge's armour", help="The scenario gives it.")]
Preparations = Annotated[
    int,
    Input(
        "Demolitions needed",
        1,
        20,
        usual=(1, 8),
        help="The scenario says: 1 or 2 for timber, 4 or 5 for stone, about 8 for a major bridge.",
    ),
]

SPAN_LOAD = setting("span_load", 3, "The transport capacity, in T, that one span fills.", source=SECTION)
SPAN_REACH = setting(
    "span_reach", inches(2), "How near the site and its builders a span must be unloaded.", source=SECTION
)
SWOLLEN_RIVER = setting(
    "swollen_river", -1, "The modifier to bridge a swollen river.", source=SECTION, low=-10, high=0
)
BRIDGING_HELP = setting(
    "bridging_help", 1, "The modifier when more than one unit builds a span.", source=SECTION, high=10
)
BRIDGE_GUARDS = setting(
    "bridge_guards", 0, "A pontoon bridge's close combat modifier.", source=SECTION, low=-10, high=10
)
BRIDGE_DUD = setting(
    "bridge_dud",
    ["all", "one"],
    "How many of a bridge's demolitions must be prepared again after a dud.",
    source=SECTION,
)


@rule(source=SECTION, example={"capacity": 3, "distance": 2})
def bridge_equipment(
    play: Play,
    capacity: Annotated[int, Input("Carrier's capacity, in T", 0, 20, usual=(0, 4))],
    distance: Annotated[Distance, Input("Unloaded this far from the site")],
    builder: Annotated[Kind, Input("Builders")] = UnitKind.TROOPS,
    engineer_leads: Annotated[bool, Input("An engineer unit leads")] = True,
    tank_riding: Annotated[bool, Input("Carried on a tank")] = False,
    carrier_lost: Annotated[bool, Input("Its carrier was destroyed while loaded")] = False,
) -> Verdict:
    """A span needs a truck that carries {span_load}T, and must be unloaded within {span_reach} of the site.
    Only troops can build it, and an engineer unit must lead them.
    """
    load, reach = play.setting(SPAN_LOAD), play.setting(SPAN_REACH)
    if tank_riding or capacity < load:
        return refused(f"a span needs a truck that carries {load}T, and cannot ride on a tank.")
    if carrier_lost:
        return refused("a loaded span cannot bail out, and is lost with its carrier.")
    if distance > reach:
        return refused(f"the span must be unloaded within {reach} of the site.")
    if builder is not UnitKind.TROOPS or not engineer_leads:
        return refused("only troops can build it, and an engineer unit must lead them.")
    return allowed("until it is built, it is spotted and attacked as a medium gun.")


@rule(source=SECTION, example={"builders": 2}, notes=["The lead engineer's discipline counts once."])
def build_bridge_span(
    play: Play, discipline: Lead = Discipline.EXPERIENCED, swollen: Swollen = False, builders: Builders = 1
) -> bool:
    """A turn's work completes a span on a d10 of {improve_position_target} or more. Add the lead engineer's
    discipline, {bridging_help:+} if more than one unit works, and {swollen_river:+} on a swollen river.
    """
    terms = {
        "Swollen river": play.setting(SWOLLEN_RIVER) if swollen else 0,
        "Help": play.setting(BRIDGING_HELP) if builders > 1 else 0,
    }
    return play.run(improve_position, play.add("Bridging", terms), discipline)


@rule(source=SECTION, example={"spans": 3, "builders": 2}, notes=[CARRIES_ON])
def build_bridge(
    play: Play,
    spans: Annotated[int, Input("Spans", 1, 20, usual=(1, 5))],
    discipline: Lead = Discipline.EXPERIENCED,
    swollen: Swollen = False,
    builders: Builders = 1,
    fire: Fire = None,
) -> Job:
    """A pontoon bridge is built a span at a time, each on a roll of {improve_position_target} or more."""
    span = Step(lambda: play.run(build_bridge_span, discipline, swollen, builders))
    return work_through(play, [span] * spans, Exposure(fire, discipline))


@rule(source=SECTION, example={"attacker": 2})
def assault_pontoon(
    play: Play,
    attacker: CloseCombatRating,
    modifier: Modifier = 0,
    discipline: Grade = Discipline.EXPERIENCED,
    bridge: Bridge = Bridge.PONTOON,
) -> bool:
    """A pontoon bridge or its equipment defends in close combat with a d10 and {bridge_guards: point |
    points} for its guards. An equal or higher score destroys it.
    """
    play.require(bridge is not Bridge.PERMANENT, "close combat cannot destroy a permanent bridge.")
    attack = play.run(close_combat_score, attacker, modifier, discipline)
    guards = {"Die": play.d(DIE, "Guards"), "Guards": play.setting(BRIDGE_GUARDS)}
    return attack >= play.add("Bridge's score", guards)


@rule(
    source=SECTION,
    example={"bridge": "pontoon", "factor": 2},
    notes=["Use the factor against vehicles for a permanent bridge, and that against guns for the others."],
)
def shell_bridge(play: Play, bridge: Bridge, factor: Factor, armour: BridgeArmour = 3) -> bool:
    """Only a knock-out, on {fire_results[knocked_out][at_least]} or more, destroys a span. Equipment is
    shelled as a gun in the open, a pontoon span as a dug-in gun at {indirect_fire_cover[dug_in][outside]:+},
    and a permanent bridge as an armoured vehicle.
    """
    if bridge is Bridge.PERMANENT:
        return play.run(indirect_fire, factor, armour=armour) is FireResult.KNOCKED_OUT
    return shelling_wrecks(play, Position.DUG_IN if bridge is Bridge.PONTOON else Position.NONE, factor)


@rule(
    source=SECTION,
    example={"demolitions": 4},
    notes=["The text's historical times are only a guide to the number of demolitions.", CARRIES_ON],
)
def demolish_bridge(
    play: Play,
    demolitions: Preparations,
    prepared: Annotated[int, Input("Already prepared", 0, 20, usual=(0, 8))] = 0,
    discipline: Grade = Discipline.EXPERIENCED,
    fire: Fire = None,
) -> Job:
    """To blow a bridge, pass an improve-position roll of {improve_position_target} or more for each
    demolition. Then set them all off, on a d10 of {demolition_target} or more. After a dud, {bridge_dud: all
    | one} must be prepared again.
    """
    prepare = Step(lambda: play.run(improve_position, 0, discipline))
    blow = Step(lambda: play.run(demolition), demolitions if play.setting(BRIDGE_DUD) == "all" else 1)
    steps = [prepare] * demolitions + [blow]
    return work_through(play, steps, Exposure(fire, discipline), min(prepared, demolitions))


@rule(source=SECTION, example={"bridge": "permanent", "factor": 4})
def bridge_under_shelling(play: Play, bridge: Bridge, factor: Factor, armour: BridgeArmour = 3) -> int:
    """A bridge under shelling takes one attack a turn, until a roll of {fire_results[knocked_out][at_least]}
    or more destroys it.
    """
    return play.tries(lambda: play.run(shell_bridge, bridge, factor, armour), "Turn")


@rule
def _assaults_on_pontoon(play: Play, attacker: int, discipline: Discipline) -> int:
    """Turns until close combat destroys a pontoon bridge."""
    return play.tries(lambda: play.run(assault_pontoon, attacker, 0, discipline))


@rule(
    source=SECTION,
    example={"bridge": "pontoon"},
    notes=["Each attack is made once a turn, unopposed. One that can never work is left out."],
)
def bridge_lifetime(
    play: Play,
    bridge: Bridge,
    factor: Factor = 2,
    armour: BridgeArmour = 2,
    demolitions: Preparations = 2,
    attacker: CloseCombatRating = 2,
    discipline: Annotated[Grade, Input("Attackers' discipline")] = Discipline.EXPERIENCED,
) -> Sheet[Lifetime]:
    """The turns that a bridge lasts against shelling, demolition and close combat, the quickest first."""
    attacks = {
        "shelling": play.odds(bridge_under_shelling, bridge, factor, armour),
        "demolition": play.odds(demolish_bridge, demolitions, 0, discipline).marginal("turns"),
    }
    if bridge is not Bridge.PERMANENT:
        attacks["close combat"] = play.odds(_assaults_on_pontoon, attacker, discipline)
    return lifetimes(attacks)
