"""The quiz's "is it seen?", set on the game's opening battlefield and told in words."""

from collections.abc import Iterator
from dataclasses import replace
from random import Random

from workbench.analysis.quiz.question import (
    Question,
    chance_choices,
    chance_said,
    everyday,
    is_open,
    sentence,
    stated,
    usual,
    varied,
)
from workbench.battlefield import Battlefield, Stretch, Unit
from workbench.board import looks
from workbench.board.looks import Look, observers, opening, search, sight_of
from workbench.board.marches import cell_words
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.board.unit_options import options_of, with_option
from workbench.engine import Ruleset
from workbench.engine.wording import counted, describe, number, signed
from workbench.engine.writing.kinds import plain

SEEN = "is it seen?"
MOST_STRETCHES = 3
MOST_CELLS_SEARCHED = 5
TRIES_FOR_A_VERDICT = 16
PLACES = ("facing", "level", "hidden")


def seen_question(rules: Ruleset, draw: Random) -> Question | None:
    pieces = Pieces(rules)
    scene, searching = Scene(rules, opening(pieces).battlefield), sight_of(pieces).area_search
    if searching:
        return _search(scene, searching.sought, draw)
    # The verdict is drawn first, or the one that the map favours would always be a good guess.
    unwanted = draw.choice((0, 1))
    tries = (_sighting(scene, draw) for _ in range(TRIES_FOR_A_VERDICT))
    return next((q for q in tries if q and (len(q.choices) > 2 or q.answer != unwanted)), None)


def _with_a_trait_varied(scene: Scene, field: Battlefield, name: str, draw: Random) -> Battlefield:
    options = options_of(scene, field.unit(name))
    traits = {key: option.value for key, option in options.items()}
    free = everyday({key: option.parameter for key, option in options.items() if key not in PLACES})
    for key, value in varied(traits, free, scene.rules, draw, most=1).items():
        # A unit that is named for a trait, such as a wreck, keeps it.
        if value != traits[key] and describe(traits[key]) not in name.split():
            field = with_option(scene, field, name, key, plain(value))
    return field


def _sighting(scene: Scene, draw: Random) -> Question | None:
    field, rules = scene.field, scene.rules
    observer = draw.choice(observers(scene))
    enemies = [unit for unit in field.units if unit.side != observer.side]
    if not enemies:
        return None
    target = draw.choice(enemies)
    nearby = field.grid.within(target.at, field.distance(observer, target) / 2)
    if nearby and not target.level and draw.random() < 0.6:
        field = field.move_unit(target.name, field.grid.centre(draw.choice(nearby)))
    field = _with_a_trait_varied(scene, field, target.name, draw)
    target, parameters = field.unit(target.name), scene.controls_of(scene.board.sight)
    options = usual(parameters, rules)
    if draw.random() < 0.4:
        options = varied(options, everyday(parameters), rules, draw, most=1)
    scene = Scene(rules, field, options)
    look = looks.look(scene, observer, target)
    between = _between(look)
    if len(between) > MOST_STRETCHES or field.unit_near(target.at) not in (target, None):
        return None
    unit = field.scale.unit
    crossed = "; ".join(_stretch(each, unit) for each in between) or "only open ground"
    conditions = stated(everyday(parameters), options)
    facts = [
        f"Looking: {_unit(scene, observer, target)}",
        f"Looked for: {_unit(scene, target, observer)}",
        f"The range is {_tenths(look.distance or field.distance(observer, target))} {unit}",
        f"On the line, measured from the one looking: {crossed}",
        *([conditions] if conditions else []),
    ]
    return _asked(facts, look, f"{observer.name} sees {target.name}", "Is it seen?", draw)


def _search(scene: Scene, sought: str, draw: Random) -> Question | None:
    name = draw.choice(observers(scene)).name
    observer = _with_a_trait_varied(scene, scene.field, name, draw).unit(name)
    field = replace(scene.field, units=(observer,))  # so that no friend joins in unmentioned
    cells = field.grid.neighbours(field.cell(observer))[: draw.randint(1, MOST_CELLS_SEARCHED)]
    scene = Scene(scene.rules, field)
    look = search(scene, observer, cells)
    if not any(check.sums for check in look.checks):
        return None
    facts = [
        f"Searching alone: {_unit(scene, observer)}",
        f"It searches {counted(len(cells), *cell_words(scene))} for {sought}, for one turn",
    ]
    return _asked(facts, look, "the search succeeds", "Does the search succeed?", draw)


def _asked(facts: list[str], look: Look, event: str, yes_or_no: str, draw: Random) -> Question | None:
    working = tuple(dict.fromkeys(map(sentence, _working(look))))
    if look.chance in (0, 1):
        asked, choices, answer = yes_or_no, ("Yes", "No"), int(look.chance == 0)
        return Question(SEEN, "\n".join([*map(sentence, facts), asked]), choices, answer, working)
    if not is_open(look.chance):
        return None
    prompt = "\n".join([*map(sentence, facts), f"What is the chance that {event}?"])
    working += (f"The chance is {chance_said(look.chance)}.",)
    return Question(SEEN, prompt, *chance_choices(look.chance, look.by_turn[1:2], draw), working)


def _working(look: Look) -> Iterator[str]:
    for check in look.checks:
        for each in check.sums:
            if each.terms:
                terms = ", ".join(f"{name} {signed(value)}" for name, value in each.terms)
                yield f"{each.label}: {terms} = {describe(each.total)}"
        yield f"{check.means}: {check.reason}"
    if not any(check.reason in look.reason or look.reason in check.reason for check in look.checks):
        yield look.reason


def _unit(scene: Scene, unit: Unit, other: Unit | None = None) -> str:
    field, options = scene.field, options_of(scene, unit)
    traits = {name: option.value for name, option in options.items()}
    kind = unit.kind.replace("_", " ")
    said = [unit.name if kind in unit.name or not kind else f"{unit.name} ({kind})"]
    if other:
        said.append(f"in {field.terrain(unit).kind.replace('_', ' ')} terrain")
        if level := field.level(unit):
            said.append(f"at level {number(level)}")
        if "facing" in traits:
            said.append(f"with the other {abs(field.bearing(unit.name, other)):.0f}° off its front")
    given = [
        option.parameter
        for name, option in options.items()
        if name not in PLACES[:2] and describe(option.value) not in ("none", "0")
    ]
    return ". ".join(filter(None, [", ".join(said), stated(given, traits)]))


def _between(look: Look) -> list[Stretch]:
    """A game may add things of its own, such as wrecks, to the terrain on the line."""
    found = [*(look.line.stretches if look.line else ()), *look.cover, *filter(None, [look.blocker])]
    return sorted({(each.kind, each.start): each for each in found}.values(), key=lambda each: each.start)


def _stretch(stretch: Stretch, unit: str) -> str:
    heights = [f"on ground at level {number(stretch.elevation)}"] * bool(stretch.elevation)
    heights += [f"height {number(stretch.height)}"] * bool(stretch.height)
    start, end = _tenths(stretch.start), _tenths(stretch.end)
    where = f"at {start} {unit}" if start == end else f"from {start} to {end} {unit}"
    return f"{stretch.kind.replace('_', ' ')} {where}" + (f" ({', '.join(heights)})" if heights else "")


def _tenths(distance: float) -> str:
    return number(round(distance, 1))
