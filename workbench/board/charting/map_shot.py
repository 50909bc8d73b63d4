"""One unit's shot at another, filled in from a map by the game's fire role."""

from collections.abc import Hashable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from workbench.battlefield import Battlefield, Unit
from workbench.board.chart import (
    NO_TABLE,
    Attack,
    Briefing,
    Chart,
    DieFaces,
    Inputs,
    Mode,
    Outcome,
    ResultsTable,
    before_the_dice,
    ranked,
)
from workbench.board.effects import Effect
from workbench.board.facts import Facts, UnitFacts
from workbench.board.questions import Question
from workbench.board.roles.fire import AttackFacts, Fire
from workbench.board.roles.role import AnyRule
from workbench.board.scene import Scene
from workbench.engine import Odds, Ruleset
from workbench.engine.errors import IllegalError, InputError, WorkbenchError
from workbench.engine.names import folded, in_words
from workbench.engine.solving.cache import memoised
from workbench.engine.solving.traces import Roll
from workbench.engine.wording import describe, number
from workbench.engine.writing.compound_kinds import Parameter
from workbench.engine.writing.inputs import fields_of_record
from workbench.engine.writing.kinds import Choice, Switch, plain

_CHOSEN = ("firer", "target", "weapon", "part", "reaction")


def can_shoot_on(field: Battlefield) -> bool:
    return len({unit.side for unit in _units(field)}) > 1


def _units(field: Battlefield) -> list[Unit]:
    return [unit for unit in field.units if unit.symbol != "marker"]


def _fire(scene: Scene) -> Fire:
    if scene.board.fire is None:
        raise InputError(f"{scene.rules.game.title} has no rule for fire on a map.")
    return scene.board.fire


def options(scene: Scene, rule: AnyRule | None, unit: UnitFacts) -> tuple[str, ...]:
    """Every weapon or part that the rule may give."""
    try:
        lists = scene.ask(rule, scene.acting(unit)).odds() if rule else ()
    except IllegalError:
        return ()
    return tuple(dict.fromkeys(name for names in lists for name in names))


def aim(
    scene: Scene, firer: UnitFacts, target: UnitFacts, weapon: str, part: str, reaction: bool = False
) -> AttackFacts:
    """The facts of one shot that no other joins."""
    given = {"firer": firer, "target": target, "weapon": weapon, "part": part, "reaction": reaction}
    facts = scene.line(AttackFacts, firer, target, **given, phase="")
    vars(facts)["shots"] = (facts,)
    return facts


def controls_behind(scene: Scene, rule: AnyRule, source: type[Facts]) -> dict[str, Parameter]:
    """A rule's controls, with those of the rules of sight that work out its facts."""
    facts, controls = scene.binding(rule, source)[1]
    found = dict(controls)
    for step in scene.board.sight.works_out if scene.board.sight else ():
        if step.name in facts:
            found = controls_behind(scene, step, source) | found
    return found


def _choice(name: str, label: str, options: Iterable[str], inputs: Inputs) -> tuple[Parameter, str]:
    """The control, and the option that the inputs name, or else the first."""
    options = tuple(options)
    chosen = next((each for each in options if folded(each) == folded(str(inputs.get(name)))), options[0])
    return Parameter(name, Choice(options), label, default=options[0]), chosen


def map_mode(rules: Ruleset, field: Battlefield, chart: Chart) -> Mode:
    """Its controls name the two units, and the rest are those of the fire role's rules."""

    def parameters(inputs: Inputs) -> dict[str, Parameter]:
        scene = Scene(rules, field)
        fire, units = _fire(scene), {unit.name: unit for unit in _units(field)}
        firers, name = _choice("firer", "Firer", units, inputs)
        firer = units[name]
        enemies = sorted(
            (unit for unit in units.values() if unit.side != firer.side),
            key=lambda unit: scene.distance(firer.at, unit.at),
        )
        targets, name = _choice("target", "Target", (unit.name for unit in enemies), inputs)
        known = [firers, targets]
        if weapons := options(scene, fire.weapons, scene.unit(firer)):
            known.append(_choice("weapon", "Weapon", weapons, inputs)[0])
        if parts := options(scene, fire.parts, scene.unit(units[name])):
            known.append(_choice("part", "Aimed at", parts, inputs)[0])
        if fire.reacts and "reaction" in scene.binding(fire.attack, AttackFacts)[1].facts:
            known.append(Parameter("reaction", Switch(), "Fires as the target moves", default=False))
        return {each.name: each for each in known} | controls_behind(scene, fire.attack, AttackFacts)

    declared = tuple(mode for mode in chart.modes.values() if isinstance(mode, type))
    return Mode(parameters, lambda inputs: MapShot(field, tuple(inputs.items()), declared))


@dataclass(frozen=True)
class MapShot(Attack):
    """Its table is that of the chart's own mode whose rule the shot runs, if there is one."""

    field: Battlefield
    values: tuple[tuple[str, Hashable], ...]
    modes: tuple[type[Attack], ...] = ()

    def _facts(self, rules: Ruleset) -> tuple[Scene, AttackFacts]:
        chosen = dict(self.values)
        scene = Scene(rules, self.field, {name: value for name, value in self.values if name not in _CHOSEN})
        firer, target = (scene.unit(self.field.unit(str(chosen[end]))) for end in ("firer", "target"))
        if firer.side == target.side:
            raise InputError(f"{firer.name} and {target.name} are on the same side.")
        weapon, part = (str(chosen.get(name, "")) for name in ("weapon", "part"))
        return scene, aim(scene, firer, target, weapon, part, bool(chosen.get("reaction")))

    def question(self, rules: Ruleset) -> Question[Any]:
        scene, facts = self._facts(rules)
        return scene.ask(_fire(scene).attack, facts)

    def outcome(self, result: Any) -> Outcome:
        outcome = ranked(result)
        return outcome if isinstance(result, Effect) else outcome._replace(meaning=outcome.result)

    def results(self, rules: Ruleset) -> Odds[Any]:
        return self.question(rules).odds()

    def roll(self, rules: Ruleset) -> Roll[Any]:
        return self.question(rules).roll(seed=0)

    def briefing(self, rules: Ruleset) -> Briefing:
        (scene, facts), question = self._facts(rules), self.question(rules)
        measured = scene.binding(_fire(scene).attack, AttackFacts)[1].facts
        labels = {name: parameter.label for name, parameter in question.rule.inputs.items()}
        given = ((name, value) for name, value in question.inputs if name in measured and value != "")
        listed = [f"{labels[name]}: {_fact(value)}" for name, value in given]
        distance = number(round(facts.distance, 1))
        weapon = f" ({in_words(facts.weapon)})" if facts.weapon else ""
        part = f"'s {in_words(facts.part)}" if facts.part else ""
        return Briefing(
            f"{facts.firer.name}{weapon} against {facts.target.name}{part}, at range {distance}",
            ("From the map:", *listed, *before_the_dice(self.roll(rules))),
        )

    def table(self, rules: Ruleset) -> ResultsTable:
        inner = _inner_attack(self, rules)
        return inner.table(rules) if inner else NO_TABLE

    def dice(self, rules: Ruleset) -> tuple[DieFaces, ...]:
        inner = _inner_attack(self, rules)
        return inner.dice(rules) if inner else ()

    def at_column(self, rules: Ruleset, column: int) -> Inputs:
        """A tap leaves the map for that mode, with the figures that the map gave."""
        inner = _inner_attack(self, rules)
        if inner is None or not (change := inner.at_column(rules, column)):
            return {}
        return {**vars(inner), **change} if change.keys() <= vars(inner).keys() else change


def _fact(value: object) -> str:
    if isinstance(value, tuple) and hasattr(value, "_asdict"):
        # A unit has many traits, and most are at the defaults of the rule's record.
        usual = getattr(value, "_field_defaults", {})
        unusual = {
            name: item
            for name, item in value._asdict().items()
            if item != "" and (name == "kind" or plain(item) != plain(usual.get(name)))
        }
        words = ((in_words(name).lower(), item) for name, item in unusual.items())
        return (
            ", ".join(name if item is True else f"{name} {_fact(item)}" for name, item in words) or "as usual"
        )
    if isinstance(value, tuple):
        return ", ".join(map(_fact, value)) or "none"
    return describe(round(value, 2) if isinstance(value, float) else value).replace("_", " ")


@memoised()
def _inner_attack(shot: MapShot, rules: Ruleset) -> Attack | None:
    """The set-up by hand that has the same odds as a call that the shot makes to one of the chart's rules."""
    for step in reversed(shot.roll(rules).steps):
        for mode in shot.modes:
            if step.kind == "result" and step.label == mode.rule.name:
                called, fields = dict(step.terms), fields_of_record(mode)
                given = {
                    name: called.get(mode.renamed.get(name, name), each.default)
                    for name, each in fields.items()
                }
                with suppress(WorkbenchError):
                    attack = mode(
                        **{name: fields[name].kind.read(value, name, rules) for name, value in given.items()}
                    )
                    if dict(attack.results(rules)) == dict(rules[mode.rule].odds(**called)):
                        return attack
    return None
