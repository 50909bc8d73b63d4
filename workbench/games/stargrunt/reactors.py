"""Which units on the table get a shot at an enemy that moves, and what any shot costs the firer."""

from typing import NamedTuple

from workbench.board import UNHARMED, Effect
from workbench.engine import Play, rule
from workbench.games.stargrunt.dice import Grade, Leadership, Motivation, Quality
from workbench.games.stargrunt.morale import Markers
from workbench.games.stargrunt.reaction import (
    OPPORTUNITY_FIRE,
    Activated,
    Confidence,
    HasAbandoned,
    HasCounter,
    opportunity_fire_eligibility,
    opportunity_fire_test,
    reaction_fire,
)
from workbench.games.stargrunt.shots import Firer, Moves, must_open_to_fire
from workbench.games.stargrunt.traits import ACTIONS
from workbench.games.stargrunt.watching import overwatch

_OPPORTUNITY = "Opportunity Fire"


class Reactor(NamedTuple):
    quality: Quality = Grade.REGULAR
    leadership: Leadership = 2
    motivation: Motivation = Motivation.MEDIUM
    abandoned: HasAbandoned = False
    confidence: Confidence = "confident"
    suppression: Markers = 0
    activated: Activated = False
    overwatch: HasCounter = False


@rule(source=f"Reaction Fire; {_OPPORTUNITY}; Overwatch", topic="reaction", example={"firer": {}})
def fires_in_reaction(play: Play, firer: Reactor, target_moves: Moves = 1) -> bool:
    """An unactivated unit always gets a shot at an enemy that moves with both actions. Against a single move
    it {opportunity_fire_in_play: needs an Overwatch counter, or must pass the test for opportunity fire |
    gets none}.
    """
    suppressed = firer.suppression > 0
    if play.run(reaction_fire, target_moves, firer.activated, suppressed, firer.confidence):
        return True
    state = firer.activated, firer.overwatch, firer.confidence
    if not play.setting(OPPORTUNITY_FIRE) or not play.run(
        opportunity_fire_eligibility, *state, suppressed=suppressed
    ):
        return False
    return firer.overwatch or play.run(
        opportunity_fire_test, firer.quality, firer.leadership, firer.motivation, firer.abandoned
    )


@rule(source=f"{_OPPORTUNITY}; Overwatch; Building Sealed Status", topic="reaction", example={"unit": {}})
def after_firing(play: Play, unit: Firer) -> Effect:
    """A shot gives a unit away, and ends its activation or spends its Overwatch counter. Troops that fire out
    of an airtight building have opened it.
    """
    activated = (
        not unit.overwatch
        or play.run(overwatch, "enemy_action", counter=True, activated=unit.activated).activated
    )
    effect = UNHARMED.setting(
        hidden=False, overwatch=False, activated=activated, actions=0 if activated else ACTIONS
    )
    return effect.setting(hatches="open") if must_open_to_fire(play, unit) else effect
