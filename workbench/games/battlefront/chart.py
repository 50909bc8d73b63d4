"""Battlefront's fire table, with a column for each kind of cover."""

from dataclasses import dataclass, replace
from types import MappingProxyType
from typing import Annotated

from workbench.board.chart import (
    Attack,
    Briefing,
    Chart,
    DieFaces,
    Heading,
    Inputs,
    Outcome,
    ResultsTable,
    before_the_dice,
)
from workbench.board.charting.layouts import die_by_columns, on_one_die
from workbench.engine import Input, Ruleset
from workbench.engine.wording import describe, percent, signed
from workbench.games.battlefront.combat import FIRE_RESULTS, Armour, FireResult, Strength, TargetGrade
from workbench.games.battlefront.cover import (
    Cover,
    Crossed,
    Enfilade,
    OnRubble,
    Storey,
    Terrain,
    cover_indirect_fire,
    direct_fire,
    indirect_fire,
)
from workbench.games.battlefront.night import NightTrained
from workbench.games.battlefront.positions import Flat, Position, Works
from workbench.games.battlefront.units import DIE, Discipline, Modifier
from workbench.games.battlefront.visibility import Light, Visibility

_TARGET, _MORE = Input(group="Target"), Input(group="More...")
_OUTCOMES = {
    FireResult.NO_EFFECT: Outcome(0, "NE", "no effect"),
    FireResult.SUPPRESSED: Outcome(0.33, "S", "suppressed"),
    FireResult.DISORDERED: Outcome(0.66, "D", "disordered"),
    FireResult.KNOCKED_OUT: Outcome(1, "KO", "knocked out"),
}
_SHORT_NAMES = {
    Position.ENTRENCHED: "Trench",
    Position.LOG_PILLBOX: "Log box",
    Position.CONCRETE_PILLBOX: "Concrete",
}
# Each terrain with no position, then each position in the target's own terrain.
_COLUMNS: dict[str, dict[str, object]] = {
    **{cover.capitalize(): {"terrain": cover, "position": Position.NONE} for cover in Cover},
    **{
        _SHORT_NAMES.get(position, describe(position).capitalize()): {"position": position}
        for position in Position
        if position is not Position.NONE
    },
}


@dataclass(frozen=True, kw_only=True)
class _Fire(Attack):
    strength: Strength = 2
    terrain: Annotated[Terrain, _TARGET] = Cover.SOFT
    position: Annotated[Works, _TARGET] = Position.NONE
    discipline: Annotated[TargetGrade, Input("Discipline"), _TARGET] = Discipline.EXPERIENCED
    level: Annotated[Storey, _MORE] = 0
    on_rubble: Annotated[OnRubble, _MORE] = False
    armour: Annotated[Armour, Input("Armour"), _TARGET] = 0
    visibility: Light = Visibility.DAY
    night_trained: Annotated[NightTrained, _MORE] = False

    def idle_fields(self) -> set[str]:
        return set() if self.visibility.is_night else {"night_trained"}

    def outcome(self, result: FireResult) -> Outcome:
        return _OUTCOMES[FireResult(result)]

    def table(self, rules: Ruleset) -> ResultsTable:
        setups = [replace(self, **self.at_column(rules, place)) for place in range(len(_COLUMNS))]
        columns = {}
        for name, setup in zip(_COLUMNS, setups, strict=True):
            odds = setup.odds(rules)
            columns[Heading(name, f"KO {percent(odds[_OUTCOMES[FireResult.KNOCKED_OUT]])}")] = on_one_die(
                DIE, odds
            )
        title = f"Cover alone, then positions in {self._ground}"
        return die_by_columns(title, columns, setups.index(self), "Tap a column to put the target there.")

    def at_column(self, rules: Ruleset, column: int) -> Inputs:
        change = list(_COLUMNS.values())[column]
        leaves_flat_ground = (
            getattr(self, "flat", False) and change.get("terrain", self.terrain) != self.terrain
        )
        return change | {"flat": False} if leaves_flat_ground else change

    def dice(self, rules: Ruleset) -> tuple[DieFaces, ...]:
        faces = on_one_die(DIE, self.odds(rules))
        return (DieFaces("Fire roll", faces),) if faces else ()

    @property
    def _ground(self) -> str:
        return {Cover.OPEN: "the open", Cover.BUILDING: "a building"}.get(
            self.terrain, f"{self.terrain} cover"
        )

    def _briefing(self, rules: Ruleset, fire: str, *working: str) -> Briefing:
        works = "" if self.position is Position.NONE else f" ({describe(self.position)})"
        bands = ", ".join(f"{str(row).replace('_', ' ')} on {row.at_least}" for row in rules[FIRE_RESULTS])
        return Briefing(
            f"{fire} at {signed(self.strength)} on a target in {self._ground}{works}",
            (*working, f"The modified roll gives: {bands}."),
        )


@dataclass(frozen=True, kw_only=True)
class DirectFire(_Fire):
    rule = direct_fire

    enfilade: Annotated[Enfilade, _TARGET] = False
    target_lit: Annotated[bool, Input("Lit by a flare or fire"), _TARGET] = False
    crosses: Annotated[Crossed, _MORE] = "nothing"
    flat: Annotated[Flat, _MORE] = False
    modifier: Annotated[Modifier, _MORE] = 0

    def idle_fields(self) -> set[str]:
        return super().idle_fields() | ({"target_lit"} if self.visibility is Visibility.DAY else set())

    def briefing(self, rules: Ruleset) -> Briefing:
        return self._briefing(rules, "Direct fire", *before_the_dice(self.roll(rules)))


@dataclass(frozen=True, kw_only=True)
class IndirectFire(_Fire):
    rule = indirect_fire
    renamed = MappingProxyType({"strength": "factor"})

    strength: Annotated[
        Strength, Input("Indirect fire factor", usual=(-2, 4), help="With any concentration.")
    ] = 1

    def briefing(self, rules: Ruleset) -> Briefing:
        cover = rules[cover_indirect_fire](self.position, self.terrain, self.level, self.on_rubble)
        return self._briefing(rules, "Indirect fire", f"Cover: {signed(cover)}")


CHART = Chart(
    {"direct_fire": DirectFire, "indirect_fire": IndirectFire},
    curve_over=("strength",),
    map="openings/templates.json",
)
