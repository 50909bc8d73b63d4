"""Reaction Fire and opportunity fire."""

from fractions import Fraction
from typing import Annotated, Literal, NamedTuple

from workbench.engine import BASE_GAME, Input, Play, Verdict, Worked, allowed, refused, rule, setting, table
from workbench.engine.wording import number
from workbench.games.stargrunt.dice import (
    DieType,
    Inches,
    Leadership,
    Motivation,
    Quality,
    reaction_test,
    shifted,
    steps_past_d12,
)

_FIRE, _RESOLVING = "Opportunity Fire", "Resolving Opportunity Fire"


Confidence = Annotated[Literal["confident", "steady", "shaken", "broken", "routed"], Input("Confidence")]
Activated = Annotated[bool, Input("Activated this turn")]
HasAbandoned = Annotated[bool, Input("Has abandoned its wounded")]
HasCounter = Annotated[bool, Input("Has an Overwatch counter")]

OPPORTUNITY_THREATS = table(
    "opportunity_threats", "The Threat Level of the test for opportunity fire, by motivation.", source=_FIRE
)
OPPORTUNITY_FIRE = setting(
    "opportunity_fire_in_play",
    True,
    "Whether games are played with opportunity fire and overwatch, or only the base game's Reaction Fire.",
    source=_FIRE,
)
SHIFT_PAST_D12 = setting(
    "shift_past_d12",
    ["no_shot", "stays_d12"],
    "What hasty fire does to a range die that is already a D12.",
    source=_FIRE,
)
SUPPRESSED_REACTORS = setting(
    "suppressed_reactors",
    ["cannot_fire", "may_fire"],
    "Whether a suppressed unit may use opportunity fire or spend an Overwatch counter.",
    source=_FIRE,
)
CHAIN_ORDER = setting(
    "chain_order",
    ["as_declared", "last_first"],
    "The order in which a chain of opportunity fire is resolved.",
    source=_RESOLVING,
)
CARRYING_COST = setting(
    "carrying_cost", 2, "Inches lost by picking up the wounded in a combat move.", source=_RESOLVING, high=12
)


@rule(source="Reaction Fire", provenance=BASE_GAME, example={"moves": 2})
def reaction_fire(
    play: Play,
    moves: Annotated[int, Input("The enemy's move actions", 0, 2)],
    activated: Activated = False,
    suppressed: bool = False,
    confidence: Confidence = "confident",
) -> Verdict:
    """An unactivated unit may fire, with no test and no haste, at an enemy that moves with both actions. The
    shot falls between the moves, and is the firer's whole activation.
    """
    if moves < 2:
        return refused("the enemy is not moving with both its actions.")
    if activated or suppressed:
        return refused("it has been activated this turn." if activated else "it is suppressed.")
    if confidence in ("broken", "routed"):
        return refused(f"it is {confidence.capitalize()}.")
    return allowed("it fires once, as its whole activation.")


@rule(source=_FIRE, notes=["Against a double move a unit picks either this or Reaction Fire, not both."])
def opportunity_fire_eligibility(
    play: Play,
    activated: Activated = False,
    counter: HasCounter = False,
    confidence: Confidence = "confident",
    in_sight: Annotated[bool, Input("Sees the enemy act")] = True,
    already_tried: Annotated[bool, Input("Has tried against this action")] = False,
    suppressed: bool = False,
) -> Verdict:
    """A unit may react, once, to an enemy action that it sees, if it is unactivated or has an Overwatch
    counter. A Broken or Routed unit may not. A suppressed one {suppressed_reactors: may not either | may}.
    """
    if not in_sight:
        return refused("the enemy acted out of its sight.")
    if confidence in ("broken", "routed"):
        return refused(f"it is {confidence.capitalize()}.")
    if already_tried:
        return refused("it gets one try for each enemy action.")
    if suppressed and play.setting(SUPPRESSED_REACTORS) == "cannot_fire":
        return refused("it is suppressed.")
    if counter:
        return allowed("it spends its Overwatch counter, and needs no test.")
    return refused("it has been activated this turn.") if activated else allowed("it must first pass a test.")


@rule(
    source=_FIRE,
    example={"quality": "regular", "leadership": 2},
    notes=["The example's normal motivation is read as medium."],
    worked=[
        Worked("The ESU squad hesitates", {"quality": "regular", "leadership": 2}, dice=[1], gives=False),
        Worked(
            "The marines roll a 5 (our quality and Leadership)",
            {"quality": "regular", "leadership": 3},
            dice=[5],
            gives=True,
        ),
    ],
)
def opportunity_fire_test(
    play: Play,
    quality: Quality,
    leadership: Leadership,
    motivation: Motivation = Motivation.MEDIUM,
    abandoned: HasAbandoned = False,
) -> bool:
    """Take a reaction test at Threat Level {opportunity_threats[high][threat]} for high motivation,
    {opportunity_threats[medium][threat]} for medium or {opportunity_threats[low][threat]} for low. Passing
    spends the unit's activation on one shot; failing costs nothing.
    """
    threat = play.cell(OPPORTUNITY_THREATS, motivation, "threat")
    return play.run(reaction_test, quality, leadership, threat, motivation if abandoned else None)


@rule(source=_FIRE, example={"die": 6}, worked=[Worked("The ESU squad at medium range", {"die": 6}, gives=8)])
def opportunity_fire_shift(
    play: Play,
    die: Annotated[DieType, Input("Range or ECM die")],
    missile: Annotated[bool, Input("Missile, against ECM")] = False,
) -> DieType | None:
    """Hasty fire raises the target's range die, or its ECM die, one type. A range die of D12 {shift_past_d12:
    leaves no shot | stays a D12}; ECM stops at D12.
    """
    if steps_past_d12(die, 1) and not missile and play.setting(SHIFT_PAST_D12) == "no_shot":
        return None
    return shifted(die, 1)


class Interruption(NamedTuple):
    """`left` is the inches still to go: anywhere after a normal move, else towards the declared point."""

    left: int | Fraction
    free_direction: bool
    suppressed_at: int | Fraction | None
    abandoned_wounded: bool = False

    def __str__(self) -> str:
        way = "in any direction" if self.free_direction else "towards its destination"
        parts = [f'{number(self.left)}" left, {way}' if self.left else "stops"]
        if self.suppressed_at is not None:
            parts.append(f'suppressed {number(self.suppressed_at)}" into its move')
        return "; ".join(parts + ["wounded abandoned"] * self.abandoned_wounded)


@rule(
    source=_RESOLVING,
    example={"move": 10, "shot_at": 4, "combat_move": True, "fire": "casualties"},
    notes=[
        "Casualties halt a normal move, as suppression does.",
        "Abandoning the wounded raises the Threat Level of later {abandoned_modifier: reaction and "
        "confidence | reaction | confidence} tests.",
    ],
    worked=[
        Worked("Missed after 2 inches", {"move": 6, "shot_at": 2}, gives={"left": 4, "free_direction": True}),
        Worked(
            "The marines carry their wounded man (our distances)",
            {"move": 10, "shot_at": 4, "combat_move": True, "fire": "casualties"},
            gives={"left": 4, "suppressed_at": 8},
        ),
        Worked(
            "Caught in the open (our distances)",
            {"move": 6, "shot_at": 3, "fire": "suppression"},
            gives={"left": 0},
        ),
    ],
)
def interrupted_move(
    play: Play,
    move: Annotated[Inches, Input("Whole move, inches", usual=(1, 24))],
    shot_at: Annotated[Inches, Input("Shot at after, inches", usual=(0, 24))],
    combat_move: bool = False,
    fire: Annotated[
        Literal["no_effect", "suppression", "casualties"], Input("The fire caused")
    ] = "no_effect",
    choice: Annotated[Literal["carry", "abandon", "stop"], Input("With casualties")] = "carry",
) -> Interruption:
    """The firer picks a spot on the path. Suppression halts a normal move there, but a combat move runs on. A
    combat mover with casualties may stop, carry them and lose {carrying_cost: inch | inches}, or abandon
    them.
    """
    play.require(shot_at <= move, "the spot must lie on the target's path.")
    left = move - shot_at
    if fire == "no_effect":
        return Interruption(left, not combat_move, None)
    chosen = choice if fire == "casualties" else None
    if not combat_move or chosen == "stop":
        return Interruption(0, False, shot_at)
    if chosen == "carry":
        left = max(0, left - play.setting(CARRYING_COST))
    return Interruption(left, False, shot_at + left, chosen == "abandon")


@rule(
    source=_RESOLVING,
    example={"action": "fire", "shots": 2},
    notes=[
        "Each shot of a chain is aimed at the previous firer, so one can pre-empt another only if the last "
        "fires first."
    ],
)
def opportunity_fire_timing(
    play: Play,
    action: Annotated[Literal["move", "fire", "other"], Input("The enemy's action")],
    shots: Annotated[int, Input("Shots in the chain", 1, 8)] = 1,
    suppressed: Annotated[
        tuple[Annotated[int, Input("Shot", 1, 8)], ...], Input("Firers suppressed before their turn", 0, 8)
    ] = (),
) -> tuple[str, ...]:
    """Shots are declared first. They interrupt a move, but wait for any other action. A shot is itself an
    action, which may draw a reply, and such a chain is resolved {chain_order: as it was declared | from the
    last shot back}. A firer suppressed before its turn {suppressed_reactors: loses the shot | still fires}.
    """
    order = list(range(1, shots + 1))
    if shots > 1 and play.setting(CHAIN_ORDER) == "last_first":
        order.reverse()
    if suppressed and play.setting(SUPPRESSED_REACTORS) == "cannot_fire":
        order = [shot for shot in order if shot not in suppressed]
    fire = [f"shot {shot}" for shot in order]
    if action == "move":
        return "move to the firer's chosen spot", "declare", *fire, "any rest of the move"
    return "declare", "enemy fire" if action == "fire" else "enemy action", *fire
