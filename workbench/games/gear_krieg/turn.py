"""The Combat Turn, what uses an Action, and Fumbles."""

from dataclasses import dataclass
from itertools import zip_longest
from math import ceil
from typing import Annotated

from workbench.engine import Input, Play, Row, Sheet, rule, table
from workbench.games.gear_krieg.damage import Damage
from workbench.games.gear_krieg.scales import Scale

TURN_PHASES = table(
    "turn_phases",
    "The phases of a Combat Turn, in order.",
    source="The Combat Turn",
    topic="core",
    holds={"phase": str},
)
ACTION_COSTS = table(
    "action_costs",
    "The Actions that each deed uses, at each scale.",
    source="Action Examples; The Skirmish Scale Combat Turn: Actions",
    topic="core",
    notes=("Linked weapons fire as one. A sharp turn is one of over 45°, and costs 1 MP as well.",),
)
BOARDING_RATES = table(
    "boarding_rates",
    "The crew or passengers who get in or out for an Action, and the Actions needed to get ready.",
    source="Action Examples; The Skirmish Scale Combat Turn: Actions",
    allows={"crew": (1, None)},
    topic="core",
    notes=("At Tactical scale the number of passengers is the vehicle's Size.",),
)
FUMBLE_RESULTS = table(
    "fumble_results",
    "What each kind of Fumble does, and the die roll from which a crash is Heavy.",
    source="Tactical System Fumble Effects",
    topic="core",
    holds={"effect": str, "if_both_fumble": str},
)

Groups = Annotated[int, Input(low=0, high=50, usual=(1, 8))]
People = Annotated[int, Input(low=0, high=200, usual=(0, 12))]
Size = Annotated[int, Input("Size", 1, 100, usual=(1, 16))]


@dataclass(frozen=True)
class TurnStep:
    step: int
    phase: str
    acting: str


@dataclass(frozen=True)
class Fumbled:
    effect: str
    damage: Damage

    def __str__(self) -> str:
        return self.effect if self.damage == Damage.NONE else f"{self.effect}: {self.damage.label}"


@rule(
    source="The Combat Turn",
    topic="core",
    example={"first_side": 3, "second_side": 2},
    notes=["What is done in each phase is in the Rulebook; we take Set-up to come before turn 1 only."],
)
def combat_turn(
    play: Play,
    first_side: Annotated[Groups, Input("Combat Groups of the side that acts first")],
    second_side: Annotated[Groups, Input("Combat Groups of the other side")],
    turn: Annotated[int, Input("Turn", 1, usual=(1, 12))] = 1,
    scale: Scale = Scale.TACTICAL,
) -> Sheet[TurnStep]:
    """The order of play: the sides take it in turns to activate, and one with nothing left is skipped.

    In a Skirmish, vehicles activate one by one, so count each as a group.
    """
    piece = "group" if scale == Scale.TACTICAL else "unit"
    sides = {"First": first_side, "Second": second_side}
    queues = [[f"{side} side, {piece} {n + 1}" for n in range(count)] for side, count in sides.items()]
    activations = [each for pair in zip_longest(*queues) for each in pair if each]
    return Sheet(
        TurnStep(int(phase.name), phase.phase, acting)
        for phase in play.table(TURN_PHASES)
        if phase.each_turn or turn == 1
        for acting in (activations if phase.activates else ["Both sides"])
    )


@rule(
    source="Action Examples; The Skirmish Scale Combat Turn: Actions",
    topic="core",
    example={"size": 7, "passengers": 10},
)
def boarding_actions(
    play: Play,
    size: Annotated[Size, Input("Vehicle's Size")],
    crew: Annotated[People, Input("Crew")] = 0,
    passengers: Annotated[People, Input("Passengers")] = 0,
    scale: Scale = Scale.TACTICAL,
) -> int:
    """An Action gets {boarding_rates[tactical][crew]} of the crew in or out, or as many passengers as the
    vehicle's Size. In a Skirmish, after {boarding_rates[skirmish][preparation]: Action | Actions} to get
    ready, it is {boarding_rates[skirmish][crew]} crew or {boarding_rates[skirmish][passengers]} passengers.
    """
    rate = play.row(BOARDING_RATES, scale)
    terms: dict[str, int] = {
        "Getting ready": rate.preparation if crew or passengers else 0,
        "Crew": ceil(crew / rate.crew),
        "Passengers": ceil(passengers / (rate.passengers or size)),
    }
    return play.add("Actions", terms)


@rule(source="Tactical System Fumble Effects", topic="core", example={"situation": "fast_about_turn"})
def fumble_effects(
    play: Play,
    situation: Annotated[Row, Input("Roll fumbled", table=FUMBLE_RESULTS)],
    both_fumble: Annotated[bool, Input("The opponent fumbled too")] = False,
) -> Fumbled:
    """What a Fumble does. A crash in a fast about-turn is Light Damage, or Heavy on
    {fumble_results[fast_about_turn][heavy_on]} or more.
    """
    effect = situation.if_both_fumble if both_fumble else situation.effect
    if situation.heavy_on is None:
        return Fumbled(effect, Damage.NONE)
    return Fumbled(
        effect, Damage.HEAVY if play.passes(6, situation.heavy_on, "Heavy crash") else Damage.LIGHT
    )
