"""Who wins when two units shoot it out."""

from collections.abc import Iterable
from typing import Annotated, NamedTuple

from workbench.board.duels import BLUE_SIDE, RED_SIDE, Fighter, FiresFirst, Opener, Victor, fight
from workbench.engine import BASE_GAME, Input, Play, rule
from workbench.games.battlefront.combat import Armour, FireResult, Strength, fire_combat
from workbench.games.battlefront.results import firer_modifier, state_after
from workbench.games.battlefront.turns import manoeuvre_roll, state_at_end_of_turn
from workbench.games.battlefront.units import Discipline, Grade, State

NetStrength = Annotated[Strength, Input("Strength, with modifiers")]
OwnArmour = Annotated[Armour, Input("Armour")]


class _Unit(NamedTuple):
    strength: int
    armour: int
    discipline: Discipline


def _fighter(play: Play, us: _Unit, them: _Unit, rally: bool) -> Fighter[State]:
    def shot(own: State) -> tuple[int, int, Discipline, int]:
        return us.strength, play.run(firer_modifier, own), them.discipline, them.armour

    def turn(own: State, foe: State) -> tuple[State, State | None]:
        if rally and own is State.DISORDERED:
            own = play.run(manoeuvre_roll, own, us.discipline).state
        result = play.run(fire_combat, *shot(own))
        return play.run(state_at_end_of_turn, own), play.run(state_after, result, foe)

    def can_harm(own: State, foe: State) -> bool:
        best = State.GOOD_ORDER if rally and own is State.DISORDERED else play.run(state_at_end_of_turn, own)
        results: Iterable[FireResult] = play.odds(fire_combat, *shot(best))
        return any(None in play.odds(state_after, result, State.DISORDERED) for result in results)

    return Fighter(State.GOOD_ORDER, turn, can_harm)


@rule(
    source="Fire Combat",
    provenance=BASE_GAME,
    topic="combat",
    example={"blue_strength": 5, "blue_armour": 4, "red_strength": 6, "red_armour": 3},
    notes=["What suppression and disorder do is set by stand-ins. Both units are in range, and stay put."],
)
def duel(
    play: Play,
    *,
    first: FiresFirst = Opener.BLUE,
    blue_strength: Annotated[NetStrength, BLUE_SIDE],
    blue_armour: Annotated[OwnArmour, BLUE_SIDE] = 0,
    blue_discipline: Annotated[Grade, BLUE_SIDE] = Discipline.EXPERIENCED,
    red_strength: Annotated[NetStrength, RED_SIDE],
    red_armour: Annotated[OwnArmour, RED_SIDE] = 0,
    red_discipline: Annotated[Grade, RED_SIDE] = Discipline.EXPERIENCED,
    rally: Annotated[bool, Input("Disordered units roll to rally")] = False,
) -> Victor:
    """Two units fire at each other in turn, until one is knocked out."""
    blue, red = (
        _Unit(blue_strength, blue_armour, blue_discipline),
        _Unit(red_strength, red_armour, red_discipline),
    )
    return fight(play, _fighter(play, blue, red, rally), _fighter(play, red, blue, rally), first)
