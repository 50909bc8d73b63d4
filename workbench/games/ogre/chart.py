"""Ogre's Combat Results Table, entered by units, by bare strengths, or by a shot at treads."""

import math
from abc import ABC, abstractmethod
from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from itertools import takewhile
from typing import Annotated, Any, NamedTuple

from workbench.board.chart import Attack, Briefing, Chart, DieFaces, Heading, Outcome, ResultsTable
from workbench.engine import Input, Row, Ruleset, named_row
from workbench.engine.wording import counted, number, percent, signed
from workbench.games.ogre import combat, fire
from workbench.games.ogre.combat import CRT, DIE, SURE_KILL_ODDS, Result, odds_column, ratio, row_for
from workbench.games.ogre.defense import InRevetment, Target
from workbench.games.ogre.entrenchments import Entrenched
from workbench.games.ogre.terrain import CLEAR, Terrain
from workbench.games.ogre.traits import Unfinished
from workbench.games.ogre.treads import MARK_III, Attacker, TreadsLeft, tread_attack
from workbench.games.ogre.units import CounterSquads, OgreType, is_infantry, is_weapon

_HARM = {Result.NE: 0.0, Result.D: 0.5, Result.X: 1.0}
_MEANING = {Result.NE: "no effect", Result.D: "disabled", Result.X: "destroyed"}
_TANK, _GEV = named_row("Heavy Tank"), named_row("GEV")
_DEFENDER, _MORE = Input(group="Defender"), Input(group="More...")
_Range = Annotated[fire.Distance, Input("Check the range, in hexes"), _MORE]


class _Entry(NamedTuple):
    """The figures with which an attack enters the table."""

    attack: int | Fraction
    defense: int | Fraction
    modifier: int = 0


def _outcome(result: Result, meaning: str = "") -> Outcome:
    return Outcome(_HARM[result], str(result), meaning)


def _column(rules: Ruleset, entry: _Entry) -> str:
    """The heading of the live column, or of one of the two that stand for the odds off the table's ends."""
    column = rules[odds_column](entry.attack, entry.defense)
    return _off_table(rules)[column] if isinstance(column, Result) else column


def _off_table(rules: Ruleset) -> dict[Result, str]:
    return {
        Result.NE: f"under {min(rules[CRT].columns, key=ratio)}",
        Result.X: f"{rules.setting(SURE_KILL_ODDS.name)}-1 or more",
    }


def _next_column(rules: Ruleset, entry: _Entry) -> tuple[str, ...]:
    """How much more attack would reach another column, if any would."""
    here = _column(rules, entry)

    def column_with(more: int) -> str:
        return _column(rules, entry._replace(attack=entry.attack + more))

    enough = min(math.ceil(entry.defense * rules.setting(SURE_KILL_ODDS.name)) + 1, 10**6)
    more = bisect_left(range(enough), True, key=lambda more: column_with(more) != here)
    return (
        () if column_with(more) == here else (f"With {more} more attack the odds are {column_with(more)}.",)
    )


def _rounding(rules: Ruleset, entry: _Entry) -> str:
    return f"Odds: {number(entry.attack)} to {number(entry.defense)} counts as {_column(rules, entry)}"


def _placed(what: str, terrain: Row) -> str:
    return what if terrain.name == CLEAR else f"{what} in {terrain}"


class _Setup(Attack, ABC):
    def entry(self, rules: Ruleset) -> _Entry:
        """What the rule hands to the table. A house rule in code may hand it nothing."""
        calls = (step for step in self.roll(rules).steps if (step.kind, step.label) == ("result", "attack"))
        return next((_Entry(*(value for _, value in call.terms[:3])) for call in calls), _Entry(0, 1))

    def outcome(self, result: Any) -> Outcome:
        return _outcome(result.result, result.meaning)

    def counts_as(self, rules: Ruleset, printed: Result) -> Result:
        return printed

    @abstractmethod
    def summary(self, rules: Ruleset) -> Briefing: ...

    def table(self, rules: Ruleset) -> ResultsTable:
        crt, entry, ends = rules[CRT], self.entry(rules), _off_table(rules)
        sure_kill = rules.setting(SURE_KILL_ODDS.name)
        printed = sorted((column for column in crt.columns if ratio(column) < sure_kill), key=ratio)
        columns = {
            Heading(ends[Result.NE], "no roll"): [Result.NE] * len(crt),
            **{self._heading(rules, odds, entry.modifier): [row[odds] for row in crt] for odds in printed},
            Heading(ends[Result.X], "no roll"): [Result.X] * len(crt),
        }
        shown = {printed: _outcome(self.counts_as(rules, printed)) for printed in Result}
        cells = tuple(
            zip(*([shown[result] for result in results] for results in columns.values()), strict=True)
        )
        names = [row.name for row in crt]
        # For each face of the die, the place of the row on which it is read.
        read_on = [names.index(row_for(crt, face + entry.modifier)) for face in range(1, DIE + 1)]
        rows = tuple(
            Heading(str(name), _faces(read_on, place) if entry.modifier else "")
            for place, name in enumerate(names)
        )
        live_rows, live_columns, column = (
            range(read_on[0], read_on[-1] + 1),
            range(0),
            _column(rules, entry),
        )
        for place, heading in enumerate(columns):
            # A house rule in code may give chances that no column does, and then none is marked.
            if heading.label == column and self._gives(rules, [cells[row][place] for row in read_on]):
                live_columns = range(place, place + 1)
        tap = "" if isinstance(self, Treads) else "Tap a column for the least attack that reaches it."
        return ResultsTable("Roll", "Odds", rows, tuple(columns), cells, live_rows, live_columns, tap)

    def at_column(self, rules: Ruleset, column: int) -> Mapping[str, Any]:
        entry, labels = self.entry(rules), [heading.label for heading in self.table(rules).columns]
        if labels[column] == _column(rules, entry):
            return {}
        ratios: list[int | Fraction] = [0, *map(ratio, labels[1:-1]), rules.setting(SURE_KILL_ODDS.name)]
        defense = entry.defense or 1
        least = defense * ratios[column]
        whole = entry._replace(attack=math.ceil(least), defense=defense)
        reaching = whole if _column(rules, whole) == labels[column] else whole._replace(attack=least)
        return reaching._asdict()

    def dice(self, rules: Ruleset) -> tuple[DieFaces, ...]:
        table, modifier = self.table(rules), self.entry(rules).modifier
        if not table.live_columns:
            return ()
        crt, column = rules[CRT], table.live_columns[0]
        worded = {outcome.result: outcome for outcome in self.odds(rules)}
        rows = {row.name: cells for row, cells in zip(crt, table.cells, strict=True)}
        faces = (rows[row_for(crt, face + modifier)][column] for face in range(1, DIE + 1))
        title = f"Attack roll at {table.columns[column].label}"
        return (DieFaces(title, tuple(worded[face.result] for face in faces)),)

    def _heading(self, rules: Ruleset, column: str, modifier: int) -> Heading:
        crt = rules[CRT]
        faces = (crt.cell(row_for(crt, face + modifier), column) for face in range(1, DIE + 1))
        kills = sum(self.counts_as(rules, printed) == Result.X for printed in faces)
        return Heading(column, f"X {percent(Fraction(kills, DIE))}")

    def _gives(self, rules: Ruleset, faces: list[Outcome]) -> bool:
        shares = {result: Fraction(n, DIE) for result, n in Counter(face.result for face in faces).items()}
        return shares == dict(self.odds(rules).marginal("result"))

    def briefing(self, rules: Ruleset) -> Briefing:
        said, entry = self.summary(rules), self.entry(rules)
        if not self.table(rules).live_columns:
            unmarked = "A house rule decides these chances, so no column of the table is marked."
            return Briefing(said.subject, advice=(unmarked,))
        modifier = (f"Die modifier: {signed(entry.modifier)}",) if entry.modifier else ()
        subject = f"{said.subject}, at {_column(rules, entry)}"
        counted_as = self.counts_as(rules, Result.D)
        unfinished = (
            () if counted_as is Result.D else (f"The Ogre is unfinished, so each D is an {counted_as}.",)
        )
        return Briefing(subject, said.working + modifier + unfinished, said.advice)


@dataclass(frozen=True)
class Units(_Setup):
    rule = fire.fire

    attackers: fire.Attackers = (_TANK, _GEV)
    target: Annotated[Target, _DEFENDER] = _TANK
    terrain: Annotated[Terrain, _DEFENDER] = CLEAR
    squads: Annotated[CounterSquads, Input("Squads"), _DEFENDER] = 1
    entrenched: Annotated[Entrenched, _DEFENDER] = 0
    ogre: Annotated[fire.Carrier, Input("Ogre"), _DEFENDER] = None
    revetment: Annotated[InRevetment, _DEFENDER] = False
    disabled: Annotated[fire.Disabled, _DEFENDER] = False
    distance: _Range = None
    halved: Annotated[fire.Halved, _MORE] = ()
    unfinished: Annotated[Unfinished, _MORE] = False

    def counts_as(self, rules: Ruleset, printed: Result) -> Result:
        return (
            rules[fire.unfinished_result](printed) if self.unfinished and is_weapon(self.target) else printed
        )

    def idle_fields(self) -> set[str]:
        own = {"squads", "entrenched"} if is_infantry(self.target) else {"disabled"}
        own = {"ogre", "unfinished"} if is_weapon(self.target) else own
        return {"squads", "entrenched", "ogre", "unfinished", "disabled"} - own

    def summary(self, rules: Ruleset) -> Briefing:
        entry, counts = self.entry(rules), Counter(self.attackers + self.halved)
        names = [f"{n} × {gun}" if n > 1 else str(gun) for gun, n in counts.items()]
        who = " and ".join(names) if len(names) <= 2 else f"{counts.total()} attackers"
        target = str(self.target)
        if is_infantry(self.target):
            target = f"{counted(self.squads, 'squad')} of {target}"
        before = takewhile(lambda step: step.kind != "die", self.roll(rules).steps)
        sums = [step.text for step in before if step.kind in ("sum", "note")]
        return Briefing(
            f"{who} against {_placed(target, self.terrain)}",
            (*sums, _rounding(rules, entry)),
            _next_column(rules, entry),
        )


@dataclass(frozen=True)
class Strengths(_Setup):
    rule = combat.attack

    attack: combat.Strength = 4
    defense: combat.Defense = 2
    modifier: combat.DieModifier = 0

    def entry(self, rules: Ruleset) -> _Entry:
        return _Entry(self.attack, self.defense, self.modifier)

    def outcome(self, result: Result) -> Outcome:
        return _outcome(result, _MEANING[result])

    def summary(self, rules: Ruleset) -> Briefing:
        entry = self.entry(rules)
        meanings = "A D disables armor, takes one squad from infantry, and does nothing to an Ogre."
        return Briefing(
            f"{number(self.attack)} against {number(self.defense)}",
            (_rounding(rules, entry),),
            (*_next_column(rules, entry), meanings),
        )


@dataclass(frozen=True)
class Treads(_Setup):
    rule = tread_attack

    attacker: Attacker = _TANK
    squads: Annotated[CounterSquads, Input("Squads")] = 1
    ogre: Annotated[OgreType, _DEFENDER] = MARK_III
    terrain: Annotated[Terrain, _DEFENDER] = CLEAR
    treads: Annotated[TreadsLeft, _DEFENDER] = None
    distance: _Range = None
    halved: Annotated[bool, Input("Attacker at half strength"), _MORE] = False
    unfinished: Annotated[Unfinished, _MORE] = False

    def counts_as(self, rules: Ruleset, printed: Result) -> Result:
        return rules[fire.unfinished_result](printed) if self.unfinished else printed

    def idle_fields(self) -> set[str]:
        return set() if is_infantry(self.attacker) else {"squads"}

    def summary(self, rules: Ruleset) -> Briefing:
        hits = [loss for loss in self.results(rules) if loss.lost]
        return Briefing(
            f"{self.attacker} against the treads of {_placed(f'a {self.ogre}', self.terrain)}",
            (f"Odds: {_column(rules, self.entry(rules))} here, whatever the attacker's strength",),
            tuple(f"A hit leaves {counted(hit.left, 'tread')} and a move of {hit.move}." for hit in hits),
        )


def _faces(read_on: list[int], row: int) -> str:
    faces = [face for face, place in enumerate(read_on, 1) if place == row]
    if not faces:
        return ""
    return f"die {faces[0]}" if len(faces) == 1 else f"die {faces[0]}–{faces[-1]}"


CHART = Chart(
    {"units": Units, "strengths": Strengths, "treads": Treads},
    curve_over=("attackers", "attack", "terrain"),
    map="firefight.json",
)
