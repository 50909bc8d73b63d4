"""Victory conditions, as data."""

from dataclasses import dataclass
from typing import Literal

from workbench.battlefield.types import Checked, Name, Number, Text
from workbench.engine.wording import number

State = Literal["destroyed", "damaged", "surviving", "off the map", "at", "holding"]


@dataclass(frozen=True)
class Count(Checked):
    """How many of `who` are in a state. `who` lists units, kinds or sides, and `side` narrows it.

    "damaged" includes the destroyed, and "holding" is being "at" a `place` where no enemy is. `counting` is
    "units", "points", or a rule that gives a unit's worth. With no bound, all of them must be in that state.
    """

    who: Text
    state: State
    at_least: Number | Literal["half"] | None = None
    at_most: Number | Literal["under half"] | None = None
    place: Text = ""
    side: Text = ""
    counting: Name = "units"

    def __str__(self) -> str:
        bounds = [
            f"{words} {bound if isinstance(bound, str) else number(bound)}".replace("at most under", "under")
            for words, bound in (("at least", self.at_least), ("at most", self.at_most))
            if bound is not None
        ]
        unit = "" if self.counting == "units" else f" {self.counting.replace('_', ' ')}"
        share = f"{' and '.join(bounds)}{unit} of " if bounds else ""
        owner = f"{self.side}'s " if self.side else ""
        return f"{share}{owner}{self.who} {self.state} {self.place}".strip()


@dataclass(frozen=True)
class Victory(Checked):
    """A side scores the best of its victories whose conditions all hold, and the higher score wins.

    `plus` adds a count to the `points`. A victory that `ends` the game is tried after every phase.
    """

    side: Name
    when: tuple[Count, ...] = ()
    name: Text = "victory"
    points: Number = 1
    plus: Count | None = None
    ends: bool = False

    def __str__(self) -> str:
        conditions = " and ".join(map(str, self.when)) or "in any case"
        plus = f", plus the {self.plus.counting.replace('_', ' ')} of {self.plus}" if self.plus else ""
        return f"{self.side}, {self.name} ({number(self.points)}{plus}): {conditions}"
