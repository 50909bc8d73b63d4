"""A scenario: forces on a map, their orders, and what counts as winning."""

import json
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, ConfigDict, Field, JsonValue, ValidationError

from workbench.analysis.playtest.orders import read_orders
from workbench.analysis.playtest.places import units_named
from workbench.analysis.playtest.victory import Victory
from workbench.battlefield import Battlefield, Unit
from workbench.battlefield.files import MOST_BYTES, from_json, to_json, without_repeats
from workbench.battlefield.types import Trait, explained
from workbench.engine import Game, Ruleset
from workbench.engine.errors import FileError, InputError, WorkbenchError
from workbench.engine.names import folded, match, unknown
from workbench.engine.paths import PathLike, read_bytes, write_atomically
from workbench.engine.ruleset.rulesets import by_the_book
from workbench.files.file_kinds import FileKind, as_kind
from workbench.games import ruleset

FORMAT = "wargame-workbench scenario"
VERSION = 1
COIN_TOSS = "coin toss"
DRAW = "draw"
MOST_TURNS = 500

# Given a unit, the map as its side knows it, and the turn, it gives that turn's orders in plain words.
Commander = Callable[[Unit, Battlefield, int], str]


class _Terms(BaseModel):
    """All of a scenario but its game and its map, as a file has it."""

    model_config = ConfigDict(extra="forbid")

    name: str = ""
    about: str = ""
    source: str = ""
    first: str = ""
    turns: Annotated[int, Field(ge=1, le=MOST_TURNS, strict=True)] = 30
    preparation: Annotated[int, Field(ge=0, le=MOST_TURNS, strict=True)] = 0
    conditions: dict[str, Trait] = {}
    orders: dict[str, str] = {}
    styles: dict[str, dict[str, str]] = {}
    victory: tuple[Victory, ...] = ()
    stand_ins: tuple[str, ...] = ()


@dataclass(frozen=True, repr=False)
class Scenario:
    """`orders` are for a side, a kind of unit ("GEV", or "Blue GEV") or a unit; the narrowest are obeyed.

    `first` is a side, or "coin toss". The other side has the turns of `preparation`. `conditions` sets the
    rules' inputs that the map does not, such as the weather. `styles` holds other sets of orders by name, and
    `stand_ins` says what in the scenario is our guess.
    """

    game: str | Ruleset
    battlefield: Battlefield
    orders: Mapping[str, str | Commander] = field(default_factory=dict)
    first: str = ""
    turns: int = 30
    victory: Sequence[Victory] = ()
    preparation: int = 0
    conditions: Mapping[str, Trait] = field(default_factory=dict)
    styles: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    name: str = ""
    about: str = ""
    source: str = ""
    stand_ins: Sequence[str] = ()

    def __post_init__(self) -> None:
        object.__setattr__(self, "game", ruleset(self.game))
        if not isinstance(self.battlefield, Battlefield):
            raise InputError(f"A scenario needs a map, such as new_map gives, not {self.battlefield!r:.60}.")
        if not isinstance(self.orders, Mapping):
            raise InputError('Give orders by side or unit, as in {"Blue": "hold", "Red": "advance"}.')
        terms = self._terms()
        for name in ("victory", "stand_ins", "conditions", "styles"):
            object.__setattr__(self, name, getattr(terms, name))
        object.__setattr__(self, "orders", dict(self.orders))
        for who, orders in terms.orders.items():
            try:
                read_orders(orders)
            except InputError as error:
                raise InputError(f"The orders of {who}: {error}") from None

    def _terms(self) -> _Terms:
        terms = {name: getattr(self, name) for name in _Terms.model_fields}
        terms["orders"] = {who: orders for who, orders in self.orders.items() if not callable(orders)}
        try:
            return _Terms.model_validate(terms)
        except ValidationError as error:
            raise InputError(explained(error, "Scenario")) from None

    @property
    def rules(self) -> Ruleset:
        return ruleset(self.game)

    @property
    def sides(self) -> tuple[str, ...]:
        """Those that have units."""
        present = {unit.side for unit in self.battlefield.units if unit.symbol != "marker"}
        return tuple(side for side in self.battlefield.sides if side in present)

    def orders_of(self, unit: Unit) -> str | Commander:
        given = {folded(who): orders for who, orders in self.orders.items()}
        return next((given[name] for name in map(folded, _addresses(unit)) if name in given), "hold")

    def addressed(self, who: str) -> list[Unit]:
        """The units that orders under this name are for."""
        return [unit for unit in self.battlefield.units if folded(who) in map(folded, _addresses(unit))]

    def check_addresses(self) -> None:
        known = [name for unit in self.battlefield.units for name in _addresses(unit)]
        for who in self.orders:
            match("side, kind or unit in the orders:", who, dict.fromkeys(known))

    def changed(self, **changes: object) -> "Scenario":
        """A copy with other values, as in `changed(turns=12)`."""
        known = {name: getattr(self, name) for name in self.__dataclass_fields__}
        given = {match("part of a scenario", name, known): value for name, value in changes.items()}
        return Scenario(**{**known, **given})

    def on_map(self, rules: Ruleset, battlefield: Battlefield) -> "Scenario":
        """A copy with the orders of those who are on that map."""
        names = {folded(name) for unit in battlefield.units for name in _addresses(unit)}
        orders = {who: words for who, words in self.orders.items() if folded(who) in names}
        return replace(self, game=rules, battlefield=battlefield, orders=orders)

    def in_style(self, style: str) -> "Scenario":
        """The scenario with one of its other sets of orders."""
        other = self.styles[match("style of orders", style, self.styles)]
        return replace(self, orders={**self.orders, **other})

    def units(self, name: str) -> list[Unit]:
        """A unit by its name, or all of a side or of a kind."""
        if units := units_named(self.battlefield, name):
            return units
        known = (name for unit in self.battlefield.units for name in (unit.name, unit.kind, unit.side))
        raise unknown("unit, kind or side", name, filter(None, known))

    def __repr__(self) -> str:
        forces = " against ".join(f"{side} ({len(self.units(side))} units)" for side in self.sides)
        return f"<Scenario {self.name!r}: {forces}, {self.turns} turns>"

    def terms(self) -> dict[str, JsonValue]:
        """All but the game, the map and any orders in Python, as data."""
        return self._terms().model_dump(mode="json", exclude_defaults=True)

    @classmethod
    def from_terms(cls, rules: Ruleset, battlefield: Battlefield, terms: object) -> "Scenario":
        try:
            return cls(rules, battlefield, **dict(_Terms.model_validate(terms)))
        except ValidationError as error:
            raise InputError(explained(error)) from None

    def to_data(self) -> dict[str, JsonValue]:
        for who, orders in self.orders.items():
            if callable(orders):
                raise InputError(f"The orders of {who} are Python code, which a saved file never holds.")
        return {
            "format": FORMAT,
            "version": VERSION,
            "game": self.rules.game.name,
            **self.terms(),
            "battlefield": json.loads(to_json(self.battlefield)),
        }

    @classmethod
    def from_data(cls, data: object, rules: str | Ruleset | None = None) -> "Scenario":
        if not isinstance(data, dict) or data.get("format") != FORMAT:
            raise InputError(f'This is not a scenario, which has "format": "{FORMAT}".')
        if (version := data.get("version")) != VERSION:
            raise InputError(f"version: This release reads up to version {VERSION}, not {version!r:.20}.")
        rules = ruleset(rules or str(data.get("game")))
        if rules.game.name != data.get("game"):
            raise InputError(f"This scenario is for {data.get('game')!r:.60}, not for {rules.game.title}.")
        rest = {key: data[key] for key in data if key not in ("format", "version", "game", "battlefield")}
        battlefield = from_json(json.dumps(data.get("battlefield")), "battlefield").battlefield
        return cls.from_terms(rules, battlefield, rest)

    def to_json(self) -> str:
        """The file's text, one piece a line."""
        return _lines(self.to_data()) + "\n"

    def save(self, path: PathLike) -> Path:
        try:
            content = self.to_json().encode()
            # Pydantic would write such a key with another character in its place.
            json.dumps([list(self.orders), self.styles, self.conditions], ensure_ascii=False).encode()
        except UnicodeEncodeError as error:
            raise FileError(
                f"Cannot write {path}: {error.object[error.start]!r} is not a character."
            ) from None
        if len(content) > MOST_BYTES:
            raise FileError(f"The scenario is too large to save: the limit is {MOST_BYTES / 1e6:g} MB.")
        return write_atomically(path, content)


def _addresses(unit: Unit) -> tuple[str, ...]:
    return unit.name, f"{unit.side} {unit.kind}", unit.kind or unit.name, unit.side


def _lines(value: JsonValue, indent: str = "") -> str:
    flat, inner = json.dumps(value, ensure_ascii=False), f"{indent}  "
    if isinstance(value, dict) and len(flat) > 100:
        rows = (f"{inner}{json.dumps(key, ensure_ascii=False)}: {_lines(value[key], inner)}" for key in value)
        return "{\n" + ",\n".join(rows) + f"\n{indent}}}"
    if isinstance(value, list) and len(flat) > 100:
        rows = (inner + json.dumps(item, ensure_ascii=False) for item in value)
        return "[\n" + ",\n".join(rows) + f"\n{indent}]"
    return flat


def scenario_from_json(text: str | bytes, source: str, rules: str | Ruleset | None = None) -> Scenario:
    try:
        return Scenario.from_data(json.loads(text, object_pairs_hook=without_repeats), rules)
    except WorkbenchError as error:
        reason = str(error)
    except json.JSONDecodeError as error:
        reason = f"line {error.lineno}, column {error.colno}: {error.msg}."
    except (ValueError, RecursionError):
        reason = "This is not JSON text that a scenario could hold."
    raise FileError(f"{source}: {reason}")


def load_scenario(path: PathLike, game: str | Ruleset | None = None) -> Scenario:
    """Open a saved scenario, under the book's rules or those given."""
    return scenario_from_json(
        as_kind(read_bytes(path, MOST_BYTES), str(path), FileKind.SCENARIO), str(path), game
    )


def shipped_scenarios(rules: Ruleset) -> dict[str, Scenario]:
    paths = sorted((rules.game.data_folder / "scenarios").glob("*.json"))
    loaded = (_read_once(path, path.stat().st_mtime_ns, rules.game) for path in paths)
    return {scenario.name: replace(scenario, game=rules) for scenario in loaded}


@lru_cache(maxsize=64)
def _read_once(path: Path, changed: int, game: Game) -> Scenario:
    scenario = load_scenario(path, by_the_book(game))
    return replace(scenario, name=scenario.name or path.stem)


def scenarios(game: str | Ruleset) -> tuple[str, ...]:
    """The names of the scenarios that come with a game."""
    return tuple(shipped_scenarios(ruleset(game)))


def scenario(game: str | Ruleset, name: str) -> Scenario:
    """One of a game's scenarios. If the game is a variant, the scenario is played by its rules."""
    shipped = shipped_scenarios(ruleset(game))
    return shipped[match("scenario", name, shipped)]
