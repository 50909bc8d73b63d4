"""The rules that weigh up attacks, and fight a duel to the finish."""

from dataclasses import dataclass

from workbench.board.roles.role import AnyRule, Role


@dataclass(frozen=True, kw_only=True)
class Tactics(Role):
    """`duel` takes `first`, an `Opener`, and gives a `Victor`.

    `plans` gives a `RankedSheet` of records that start with `way` and a chance; or it is the reason why the
    game has no such choice. `what_if` is the rule, and the goal, on which a what-if panel opens.
    """

    duel: AnyRule
    plans: AnyRule | str
    what_if: tuple[AnyRule, object]
