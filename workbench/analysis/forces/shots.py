"""For each pair of opposing units: whether one sees the other, and its best single shot."""

from collections.abc import Iterator
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from workbench.battlefield import Unit
from workbench.board.charting.map_shot import aim, controls_behind, options
from workbench.board.effects import Effect, Severity, as_effect
from workbench.board.facts import UnitFacts
from workbench.board.roles.fire import AttackFacts, Fire
from workbench.board.roles.sight import LookFacts
from workbench.board.roles.turn import OutcomeFacts
from workbench.board.scene import Scene
from workbench.engine.errors import IllegalError, TooLargeError
from workbench.engine.names import in_words
from workbench.engine.solving.provenance import Read, record_all, watching
from workbench.engine.wording import Chance
from workbench.engine.writing.compound_kinds import Parameter


class Shot(NamedTuple):
    """`sight` is None in a game with no rule for it. `harm` includes a kill.

    `kill` and `harm` are None if there is no shot, and `reasons` then says why, for each weapon.
    """

    firer: str
    target: str
    distance: float
    sight: Chance | None
    kill: Chance | None = None
    harm: Chance | None = None
    weapon: str = ""
    part: str = ""
    reasons: tuple[str, ...] = ()

    @property
    def worth(self) -> tuple[Chance, Chance]:
        return (-1, -1) if self.kill is None or self.harm is None else (self.kill, self.harm)


def controls(scene: Scene) -> dict[str, Parameter]:
    """The inputs of a look and of a shot that the map does not give, such as the weather."""
    sight, found = scene.board.sight, dict[str, Parameter]()
    for rule in filter(None, (sight.sees, sight.search) if sight else ()):
        found |= controls_behind(scene, rule, LookFacts)
    return found | controls_of_fire(scene)


def controls_of_fire(scene: Scene) -> dict[str, Parameter]:
    return controls_behind(scene, scene.board.fire.attack, AttackFacts) if scene.board.fire else {}


class Shots:
    """The shots on one map, each worked out when it is first asked for."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene
        self._facts = cache(scene.unit)
        self._shots: dict[tuple[str, str], tuple[Shot, frozenset[Read]]] = {}
        self._options: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {}

    def between(self, firer: Unit, target: Unit) -> Shot:
        """Of its weapons and the target's parts, the likeliest to kill, and then to harm."""
        if (key := (firer.name, target.name)) not in self._shots:
            with watching() as reads:
                shot = self._best(firer, target)
            self._shots[key] = shot, frozenset(reads)
        shot, sources = self._shots[key]
        record_all(sources)
        return shot

    def _best(self, firer: Unit, target: Unit) -> Shot:
        ours, theirs, fire = self._facts(firer), self._facts(target), self._scene.board.fire
        look = Shot(
            firer.name, target.name, self._scene.distance(firer.at, target.at), self._sight(ours, theirs)
        )
        tried = list(self._tried(fire, look, ours, theirs)) if fire else [look]
        best = max(tried, key=lambda shot: shot.worth)
        if best.kill is not None:
            return best
        weapons: dict[str, str] = {}
        for shot in tried:
            weapons |= {reason: shot.weapon for reason in shot.reasons if reason not in weapons}
        if len(weapons) < 2:
            return best
        return best._replace(
            reasons=tuple(
                reason if weapon in reason else f"{in_words(weapon)}: {reason}"
                for reason, weapon in weapons.items()
            )
        )

    def _sight(self, observer: UnitFacts, target: UnitFacts) -> Chance | None:
        scene = self._scene
        if (role := scene.board.sight) is None:
            return None
        facts = scene.line(LookFacts, observer, target, observer=observer, target=target)
        try:
            return scene.ask(role.rule_for(target.hidden), facts).odds().chance(bool)
        except IllegalError:
            return Fraction(0)

    def _weapons_and_parts(self, fire: Fire, unit: UnitFacts) -> tuple[tuple[str, ...], tuple[str, ...]]:
        if unit.name not in self._options:
            weapons = options(self._scene, fire.weapons, unit) if fire.weapons else ("",)
            self._options[unit.name] = weapons, options(self._scene, fire.parts, unit) or ("",)
        return self._options[unit.name]

    def _tried(self, fire: Fire, look: Shot, firer: UnitFacts, target: UnitFacts) -> Iterator[Shot]:
        if not (weapons := self._weapons_and_parts(fire, firer)[0]):
            yield look._replace(reasons=("It has no weapon that can fire.",))
        for weapon in weapons:
            for part in self._weapons_and_parts(fire, target)[1]:
                shot = look._replace(weapon="" if weapons == (firer.kind,) else weapon, part=part)
                try:
                    odds = self._scene.ask(fire.attack, aim(self._scene, firer, target, weapon, part)).odds()
                except IllegalError as refusal:
                    yield shot._replace(reasons=(refusal.reason,))
                except TooLargeError:
                    yield shot._replace(reasons=("It has too many dice to work out exactly.",))
                else:
                    by_severity: dict[Severity, Chance] = dict.fromkeys(Severity, Fraction(0))
                    for outcome, chance in odds.items():
                        for effect, share in self._effects(fire, target, outcome):
                            by_severity[effect.severity] += chance * share
                    kill = by_severity[Severity.LOST]
                    yield shot._replace(kill=kill, harm=kill + by_severity[Severity.HARMED])

    def _effects(self, fire: Fire, target: UnitFacts, outcome: object) -> list[tuple[Effect, Chance]]:
        scene = self._scene
        if isinstance(outcome, Effect) or (rule := scene.board.turn.outcome) is None:
            return [(as_effect(outcome, fire.attack.name), Fraction(1))]
        return list(scene.ask(rule, OutcomeFacts(scene, unit=target, outcome=outcome)).odds().items())
