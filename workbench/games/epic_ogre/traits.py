"""What a stand or a model on the table may have or be."""

from dataclasses import dataclass
from enum import StrEnum, auto
from typing import Annotated

from workbench.board import OnlyFor
from workbench.engine import Input, Play, Verdict, allowed, refused, rule
from workbench.games.epic_ogre.hulks import leaves_hulk
from workbench.games.epic_ogre.units import UnitType, is_infantry


class State(StrEnum):
    ACTIVE = auto()
    DISABLED = auto()
    HULK = auto()


@dataclass(frozen=True)
class Traits:
    state: Annotated[State, Input("State"), OnlyFor(lambda kind: not is_infantry(kind))] = State.ACTIVE


@rule(source="Destroyed Units", topic="hulks", example={"kind": "Rhino", "state": "hulk"})
def may_be_on_table(play: Play, kind: UnitType, state: State = State.ACTIVE) -> Verdict:
    """Whether a unit can be on the table in this state. Only one that leaves a hulk can be one."""
    if state is State.HULK and not play.run(leaves_hulk, kind):
        return refused(f"It cannot be a hulk: {kind} leaves none.")
    return allowed(f"{kind} can be {state}.")
