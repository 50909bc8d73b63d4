"""Orders in plain words, such as "advance to the farm; dig in; shoot Howitzer first"."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import StrEnum
from functools import lru_cache, reduce
from typing import Any, NamedTuple

from workbench.engine.errors import InputError


class Do(StrEnum):
    HOLD = "hold"
    WAIT_FOR_TURN = "hold until turn"
    WAIT_FOR_ENEMY = "hold until an enemy is within"
    ADVANCE = "advance to"
    FOLLOW = "advance along"
    KEEP_RANGE = "keep at range"
    LEAVE = "leave by"
    DIG = "dig in"
    LAY = "lay mines at"
    SEARCH = "search"
    CLEAR = "clear a lane along"


class Task(NamedTuple):
    do: Do
    places: tuple[str, ...] = ()
    number: float = 0


@dataclass(frozen=True)
class Orders:
    """A unit does its `tasks` one after another, and then holds. The rest stands for the whole game.

    An empty `rams` or `shells` means any enemy, and None means none.
    """

    tasks: tuple[Task, ...] = ()
    shoots_first: tuple[str, ...] = ()
    spares: tuple[str, ...] = ()
    rams: tuple[str, ...] | None = None
    falls_back_to: float | None = None
    fires_within: float | None = None
    shells: tuple[str, ...] | None = None
    shells_until: float | None = None
    arrives: float = 0


PHRASES = {
    "hold": "Stay put, and fire whenever the rules allow.",
    "hold until turn 3": "Then go on to the next order.",
    "hold until an enemy is within 8": "Then go on to the next order.",
    "advance": "Close with the nearest known enemy.",
    "advance to PLACE": "By the cheapest way round known mines. To a unit: until it is gone.",
    "advance along PLACE, PLACE": "In straight lines, whatever lies there.",
    "keep at range 4": "From the nearest known enemy.",
    "leave by the south edge": "Or north, east or west.",
    "dig in": "Where the unit stands.",
    "lay mines at PLACE, PLACE": "Go to each cell, and mine it.",
    "search PLACE": "Go there, and look for hidden mines.",
    "clear a lane along PLACE, PLACE": "Advance, and clear each known mine or obstacle on the way.",
    "shoot NAME, NAME first": "Units, kinds of unit, or parts of a target.",
    "never shoot NAME": "Units, kinds of unit, or parts of a target.",
    "hold fire until within 12": "Of the target.",
    "fall back to range 6": "In a move that comes after the unit's fire.",
    "ram NAME, NAME": "Or assault or overrun them, when they are on the way. With no name, any enemy.",
    "shell PLACE until turn 3": "Call for fire. With no place, on the nearest known enemy.",
    "arrive on turn 3": "Stay off the map until then.",
}

_NUMBER = r"(?P<number>\d{1,6}(?:\.\d+)?)"
_NAMES = r"(?P<names>.+?)"
_TASKS = {
    "hold": Do.HOLD,
    f"hold until turn {_NUMBER}": Do.WAIT_FOR_TURN,
    f"hold until (?:an |the )?enemy is within {_NUMBER}": Do.WAIT_FOR_ENEMY,
    f"advance(?: to {_NAMES})?": Do.ADVANCE,
    f"advance along {_NAMES}": Do.FOLLOW,
    f"keep at range {_NUMBER}": Do.KEEP_RANGE,
    f"leave by {_NAMES}": Do.LEAVE,
    "dig in": Do.DIG,
    f"lay mines (?:at|in|on) {_NAMES}": Do.LAY,
    f"search {_NAMES}": Do.SEARCH,
    f"clear a lane (?:along|to) {_NAMES}": Do.CLEAR,
}
_STANDING: dict[str, Callable[[tuple[str, ...], float | None], dict[str, Any]]] = {
    f"shoot {_NAMES} first": lambda names, _: {"shoots_first": names},
    f"never shoot {_NAMES}": lambda names, _: {"spares": names},
    f"hold fire until within {_NUMBER}": lambda _, number: {"fires_within": number},
    f"fall back to range {_NUMBER}": lambda _, number: {"falls_back_to": number},
    f"(?:ram|assault|overrun)(?: {_NAMES})?": lambda names, _: {"rams": names},
    f"shell(?: {_NAMES})??(?: until turn {_NUMBER})?": lambda names, turn: {
        "shells": names,
        "shells_until": turn,
    },
    f"arrive on turn {_NUMBER}": lambda _, number: {"arrives": number},
}


@lru_cache(maxsize=1024)
def read_orders(text: str) -> Orders:
    return reduce(_with_clause, clauses_of(text), Orders())


def clauses_of(text: str) -> list[str]:
    """Orders are parted by semicolons, or by "then"."""
    clauses = re.split(r"[;\n]|,? \bthen\b", text, flags=re.IGNORECASE)
    return [words for clause in clauses if (words := " ".join(clause.split()).rstrip("."))]


def _with_clause(orders: Orders, words: str) -> Orders:
    for pattern, do in _TASKS.items():
        if found := re.fullmatch(pattern, words, re.IGNORECASE):
            places, number = _parts(found)
            return replace(orders, tasks=(*orders.tasks, Task(do, places, number or 0)))
    for pattern, changes in _STANDING.items():
        if found := re.fullmatch(pattern, words, re.IGNORECASE):
            return replace(orders, **changes(*_parts(found)))
    alike = [phrase for phrase in PHRASES if phrase.split()[0] == words.split()[0].lower()]
    raise InputError(f"{words!r} is not an order. Write one like: {'; '.join(alike or PHRASES)}.")


def _parts(found: re.Match[str]) -> tuple[tuple[str, ...], float | None]:
    number = found.groupdict().get("number")
    return listed(found.groupdict().get("names") or ""), float(number) if number else None


@lru_cache(maxsize=1024)
def listed(text: str) -> tuple[str, ...]:
    """The items of "0305 0406, (3, 4.5), the farm". Cells need no commas between them."""
    items = (item.strip() for item in re.findall(r"(?:\([^)]*\)|[^,])+", text))
    parted = (item.split() if re.fullmatch(r"\d{4,6}( \d{4,6})+", item) else [item] for item in items)
    return tuple(name for names in parted for name in names if name)
