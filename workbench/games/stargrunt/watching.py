"""Overwatch: giving up an action now for a shot without a test later."""

from enum import StrEnum, auto
from typing import Annotated, Literal, NamedTuple

from workbench.engine import Input, Play, Worked, rule, setting
from workbench.engine.wording import describe
from workbench.games.stargrunt.reaction import Activated, Confidence, HasCounter, opportunity_fire_eligibility

_OVERWATCH = "Overwatch"


class Action(StrEnum):
    NOTHING = auto()
    MOVE = auto()
    FIRE = auto()
    OVERWATCH = auto()
    OTHER = auto()


OVERWATCH_WHOLE_ACTIVATION = setting(
    "overwatch_whole_activation",
    False,
    "Whether overwatch takes both of a unit's actions, as in the example, or only its second.",
    source=_OVERWATCH,
)
OVERWATCH_MARKS_ACTIVATED = setting(
    "overwatch_marks_activated",
    True,
    "Whether spending a counter kept from an earlier turn marks the unit as activated.",
    source=_OVERWATCH,
)


class Watch(NamedTuple):
    counter: bool
    activated: bool
    fires: bool = False

    def __str__(self) -> str:
        state = f"{'has a' if self.counter else 'no'} counter, {'' if self.activated else 'un'}activated"
        return f"fires without a test; {state}" if self.fires else state


@rule(
    source=_OVERWATCH,
    topic="reaction",
    example={"event": "activation", "first": "move", "second": "overwatch"},
    notes=[
        "A unit may skip its first action, as it does in the example.",
        "Spending a counter does not use up its player's next go.",
    ],
    worked=[
        Worked(
            "The ESU squad watches", {"event": "activation", "second": "overwatch"}, gives={"counter": True}
        ),
        Worked(
            "It fires on the marines",
            {"event": "enemy_action", "counter": True, "activated": True},
            gives={"fires": True, "counter": False},
        ),
        Worked(
            "Reactivated by a transfer",
            {"event": "activation", "first": "move", "counter": True, "activated": True},
            gives={"counter": False},
        ),
    ],
)
def overwatch(
    play: Play,
    event: Annotated[Literal["activation", "enemy_action", "new_turn"], Input("What happens")],
    first: Annotated[Action, Input("First action")] = Action.NOTHING,
    second: Annotated[Action, Input("Second action")] = Action.NOTHING,
    counter: HasCounter = False,
    activated: Activated = False,
    confidence: Confidence = "confident",
    suppressed: bool = False,
) -> Watch:
    """Overwatch takes {overwatch_whole_activation: a unit's whole activation | a unit's second action, if its
    first was not fire}. It earns a counter worth one opportunity shot with no test. The counter lasts from
    turn to turn, until it is spent or the unit is next activated.

    Spending one that was kept from an earlier turn {overwatch_marks_activated: marks | does not mark} the
    unit as activated.
    """
    if event == "new_turn":
        return Watch(counter, activated=False)
    if event == "activation":
        play.require(first is not Action.OVERWATCH, "overwatch must be the second action.")
        watching = second is Action.OVERWATCH
        play.require(not watching or first is not Action.FIRE, f"{describe(second)} cannot follow fire.")
        if watching and first is not Action.NOTHING:
            play.require(
                not play.setting(OVERWATCH_WHOLE_ACTIVATION), "overwatch takes the whole activation."
            )
        return Watch(watching, activated=True)
    if counter and play.run(opportunity_fire_eligibility, activated, True, confidence, suppressed=suppressed):
        return Watch(False, activated or play.setting(OVERWATCH_MARKS_ACTIVATED), fires=True)
    return Watch(counter, activated)
