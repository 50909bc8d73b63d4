"""Epic Ogre's shot: the roll to hit, the save, and the Disabled table."""

import math
from dataclasses import dataclass
from typing import Annotated

from workbench.board.chart import (
    NO_TABLE,
    Attack,
    Briefing,
    Chart,
    DieFaces,
    Heading,
    Outcome,
    ResultsTable,
    before_the_dice,
)
from workbench.board.charting.layouts import face_headings, on_one_die
from workbench.engine import Input, Row, Ruleset, centimetres, named_row
from workbench.engine.errors import DiceError
from workbench.engine.wording import counted, describe, percent
from workbench.games.epic_ogre.combat import (
    HARD_SHOTS,
    HulkSize,
    RoadBonus,
    SnapFire,
    hit_number,
    roll_to_hit,
    shoot,
)
from workbench.games.epic_ogre.damage import Arc, Fate, StruckArc, ToDisable, disable_roll, saving_throw
from workbench.games.epic_ogre.terrain import Ground, Terrain
from workbench.games.epic_ogre.units import DIE, Range, Target, Weapon, has_hit_template, is_infantry

_TARGET = Input(group="Target")
_LASCANNON, _RUSS, _CLOSE = named_row("Land Raider Lascannon"), named_row("Leman Russ"), centimetres(25)
_HARM = {Fate.UNHARMED: 0.0, Fate.LOCATION_HIT: 0.4, Fate.DISABLED: 0.55, Fate.DESTROYED: 1.0}
_MISS, _HIT = Outcome(0, "miss"), Outcome(0.55, "hit")
_SAVED, _UNSAVED = Outcome(0.2, "saved"), Outcome(0.8, "no save")


def _outcome(fate: Fate) -> Outcome:
    return Outcome(_HARM[Fate(fate)], describe(Fate(fate)), describe(Fate(fate)))


@dataclass(frozen=True)
class Shot(Attack):
    rule = shoot

    weapon: Weapon = _LASCANNON
    distance: Range = _CLOSE
    to_disable: ToDisable = False
    target: Annotated[Target, Input("Unit"), _TARGET] = _RUSS
    terrain: Annotated[Ground, _TARGET] = Terrain.OPEN
    arc: Annotated[StruckArc, _TARGET] = Arc.FRONT
    hulk_size: Annotated[HulkSize, _TARGET] = 0
    snap_fire: SnapFire = False
    road_bonus: RoadBonus = False

    @property
    def _can_be_disabled(self) -> bool:
        return not is_infantry(self.target) and not has_hit_template(self.target)

    def idle_fields(self) -> set[str]:
        if is_infantry(self.target):
            return {"arc", "to_disable"}
        return set() if self._can_be_disabled else {"to_disable"}

    def outcome(self, result: Fate) -> Outcome:
        return _outcome(result)

    def _needed(self, rules: Ruleset) -> int:
        situation = self.terrain, self.hulk_size, self.snap_fire, self.road_bonus
        return rules[hit_number](self.weapon, self.target, *situation)

    def _to_hit(self, rules: Ruleset) -> tuple[tuple[Outcome, ...], str]:
        """The faces of one attack die, and the second roll that a hard shot needs."""
        needed = self._needed(rules)
        hitting = math.ceil(DIE * rules[roll_to_hit].odds(needed)[1])
        hard = needed > DIE and needed in rules[HARD_SHOTS]
        again = f"then {rules[HARD_SHOTS].cell(needed, 'second_roll')}+" if hard else ""
        return (_MISS,) * (DIE - hitting) + (_HIT,) * hitting, again

    @property
    def _saving(self) -> tuple[Row, int, Arc]:
        return self.target, self.weapon.save_modifier, self.arc

    def _to_save(self, rules: Ruleset) -> tuple[Outcome, ...]:
        saves = rules[saving_throw].odds(*self._saving)
        return on_one_die(DIE, saves.map(lambda saved: _SAVED if saved else _UNSAVED))[::-1]

    def _to_disable(self, rules: Ruleset) -> tuple[Outcome, ...]:
        if not self._can_be_disabled:
            return ()
        inputs = self.to_disable, self.weapon.damage_bonus
        try:
            return tuple(
                _outcome(rules[disable_roll].roll(*inputs, dice=[face + 1]).outcome) for face in range(DIE)
            )
        except DiceError:  # A house rule rolls other dice.
            return ()

    def table(self, rules: Ruleset) -> ResultsTable:
        (hits, again), saves = self._to_hit(rules), self._to_save(rules)
        if not saves:
            return NO_TABLE
        return ResultsTable(
            "To hit",
            f"Save against each hit from {counted(self.weapon.attack_dice, 'attack die', 'attack dice')}",
            tuple(Heading(str(face), again if hit == _HIT else "") for face, hit in enumerate(hits, 1)),
            face_headings(DIE),
            tuple(saves if hit == _HIT else (_MISS,) * DIE for hit in hits),
            range(DIE),
            range(DIE),
        )

    def dice(self, rules: Ruleset) -> tuple[DieFaces, ...]:
        hits, again = self._to_hit(rules)
        count = counted(self.weapon.attack_dice, "die", "dice")
        dice = (
            DieFaces(", ".join(filter(None, ["To hit", count, again])), hits),
            DieFaces("Saving throw, for each hit", self._to_save(rules)),
            DieFaces("Disabled table, for each failed save", self._to_disable(rules)),
        )
        return tuple(die for die in dice if die.faces)

    def briefing(self, rules: Ruleset) -> Briefing:
        rolls = self.roll(rules), rules[saving_throw].roll(*self._saving, seed=0)
        advice = []
        if self._can_be_disabled:
            disabled = rules[disable_roll].odds(self.to_disable, self.weapon.damage_bonus)[Fate.DISABLED]
            advice.append(f"A failed save only disables it {percent(disabled)} of the time.")
        if self.weapon.template:
            advice.append("This is one target, without the tacnuke's template and scatter.")
        place = "" if self.terrain == Terrain.OPEN else f" in {describe(self.terrain)}"
        working = dict.fromkeys(line for roll in rolls for line in before_the_dice(roll))
        return Briefing(f"{self.weapon} against {self.target}{place}", tuple(working), tuple(advice))


CHART = Chart({"shot": Shot}, curve_over=("terrain",), map="firefight.json")
