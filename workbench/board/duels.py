"""What the games' tactics rules share: the ways to group attackers, and two units taking turns."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from enum import StrEnum
from typing import Annotated, Generic, NamedTuple, TypeVar

from workbench.engine.errors import TooLargeError
from workbench.engine.writing.inputs import Input
from workbench.engine.writing.play import Play

T = TypeVar("T", bound=Hashable)
State = TypeVar("State")
Groups = tuple[tuple[int, ...], ...]

MOST_GROUPINGS = 1500


def groupings(items: Sequence[T], ordered: bool = False) -> list[tuple[tuple[T, ...], ...]]:
    """Every way to share the items among groups, fewest groups first. Equal items are not told apart."""
    kinds = list(dict.fromkeys(items))
    ways: set[Groups] = {()}
    for kind in sorted(map(kinds.index, items)):
        grown = (each for way in ways for each in _with_one_more(way, kind))
        ways = {way if ordered else tuple(sorted(way, key=lambda each: (-len(each), each))) for way in grown}
        if len(ways) > MOST_GROUPINGS:
            raise TooLargeError(
                f"These attackers can be grouped in over {MOST_GROUPINGS} ways. Name fewer, or fewer kinds."
            )
    in_order = sorted(ways, key=lambda way: (len(way), way))
    return [tuple(tuple(kinds[each] for each in group) for group in way) for way in in_order]


def _with_one_more(way: Groups, kind: int) -> Iterator[Groups]:
    for place, group in enumerate(way):
        yield (*way[:place], (*group, kind), *way[place + 1 :])
    for place in range(len(way) + 1):
        yield (*way[:place], (kind,), *way[place:])


class Opener(StrEnum):
    BLUE = "blue"
    RED = "red"
    COIN_TOSS = "coin_toss"


class Victor(StrEnum):
    """In a stalemate both are left, and neither can harm the other."""

    BLUE = "blue_wins"
    RED = "red_wins"
    STALEMATE = "stalemate"


FiresFirst = Annotated[Opener, Input("Fires first")]
BLUE_SIDE, RED_SIDE = Input(group="Blue"), Input(group="Red")


class Fighter(NamedTuple, Generic[State]):
    """Both functions take its own state and its foe's. `turn` gives both anew, with None for a beaten foe."""

    start: State
    turn: Callable[[State, State], tuple[State, State | None]]
    can_harm: Callable[[State, State], object]


def fight(play: Play, blue: Fighter[State], red: Fighter[State], first: Opener) -> Victor:
    """Take turns until one is beaten, or neither can harm the other."""

    def unless_stalled(blue_next: bool, blues: State, reds: State) -> tuple[bool, State, State] | Victor:
        goes_on = blue.can_harm(blues, reds) or red.can_harm(reds, blues)
        return (blue_next, blues, reds) if goes_on else Victor.STALEMATE

    def take_turn(now: tuple[bool, State, State] | Victor) -> tuple[bool, State, State] | Victor:
        assert not isinstance(now, Victor)
        blue_next, blues, reds = now
        play.note("Blue acts." if blue_next else "Red acts.")
        if blue_next:
            own, foe = blue.turn(blues, reds)
            return Victor.BLUE if foe is None else unless_stalled(False, own, foe)
        own, foe = red.turn(reds, blues)
        return Victor.RED if foe is None else unless_stalled(True, foe, own)

    blue_opens = play.passes(2, 2, "Blue fires first") if first == Opener.COIN_TOSS else first == Opener.BLUE
    start = unless_stalled(blue_opens, blue.start, red.start)
    end = play.repeat(take_turn, start, until=lambda now: isinstance(now, Victor))
    assert isinstance(end, Victor)
    return end
