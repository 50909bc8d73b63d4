"""The quiz's "is it seen?", set on the game's opening battlefield."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from random import Random

from workbench.analysis.quiz.question import Question, Sketch, Syllabus, asking_for, chance_choices, is_open
from workbench.analysis.quiz.stating import chance_said, explained, said, sentence, stated, substance
from workbench.analysis.quiz.varying import everyday, usual, varied
from workbench.analysis.search.terms import terms_in
from workbench.battlefield import Battlefield, Stretch, Unit
from workbench.board import looks
from workbench.board.looks import Look, Sum, observers, opening, search, sight_of
from workbench.board.marches import cell_words
from workbench.board.pieces import Pieces
from workbench.board.scene import Scene
from workbench.board.unit_options import options_of, with_option
from workbench.engine.errors import WorkbenchError
from workbench.engine.prose import for_players
from workbench.engine.wording import counted, describe, number, signed
from workbench.engine.writing.kinds import plain

SEEN = "is it seen?"
YES_OR_NO: tuple[str, ...] = ("Yes", "No")
MOST_STRETCHES, MOST_TEXTS = 3, 4
MOST_CELLS_SEARCHED = 5
TRIES_FOR_A_VERDICT = 16
PLACES = ("facing", "level", "hidden")


def seen_question(syllabus: Syllabus, draw: Random) -> Question | None:
    pieces = Pieces(syllabus.rules)
    role = sight_of(pieces)
    searching = role.area_search
    if (searching.finds if searching else role.rule_for(False)) not in syllabus:
        return None
    scene = Scene(syllabus.rules, opening(pieces).battlefield)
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
    options = defaults = usual(parameters, rules)
    if draw.random() < 0.4:
        options = varied(options, everyday(parameters), rules, draw, most=1)
    scene = Scene(rules, field, options)
    look = looks.look(scene, observer, target)
    between = _between(look)
    if len(between) > MOST_STRETCHES or field.unit_near(target.at) not in (target, None):
        return None
    unit, distance = field.scale.unit, _tenths(look.distance or field.distance(observer, target))
    crossed = "; ".join(_stretch(each, unit) for each in between) or "only open ground"
    # A condition that was changed stands alone, since the others' defaults may seem to deny it.
    changed = [each for each in everyday(parameters) if options[each.name] != defaults[each.name]]
    conditions = stated(changed or everyday(parameters), options)
    facts = [
        f"Looking: {_unit(scene, look, observer, target)}",
        f"Target: {_unit(scene, look, target, observer)}",
        f"The range is {distance} {'hexes' if unit == 'hex' and distance != '1' else unit}",
        f"On the line, measured from the one looking: {crossed}",
        *([conditions] if conditions else []),
    ]
    question = _asked(scene, facts, look, ("the target is seen", "Is the target seen?"), draw)
    return question and replace(question, map=Sketch(field, observer.name, target.name))


def _search(scene: Scene, sought: str, draw: Random) -> Question | None:
    name = draw.choice(observers(scene)).name
    observer = _with_a_trait_varied(scene, scene.field, name, draw).unit(name)
    field = replace(scene.field, units=(observer,), minefields=())  # No friend joins in unmentioned.
    cells = field.grid.neighbours(field.cell(observer))[: draw.randint(1, MOST_CELLS_SEARCHED)]
    scene = Scene(scene.rules, field)
    look = search(scene, observer, cells)
    if not any(check.sums for check in look.checks):
        return None
    facts = [
        f"Searching alone: {_unit(scene, look, observer)}",
        f"It searches {counted(len(cells), *cell_words(scene))} for {sought}, for one turn",
    ]
    question = _asked(scene, facts, look, ("the search succeeds", "Does the search succeed?"), draw)
    return question and replace(question, map=Sketch(field, name, cells=tuple(cells)))


def _asked(
    scene: Scene, facts: list[str], look: Look, wording: tuple[str, str], draw: Random
) -> Question | None:
    event, asked = wording
    working = tuple(dict.fromkeys(map(sentence, _working(look))))
    if look.chance in (0, 1):
        choices, answer = YES_OR_NO, int(look.chance == 0)
    elif is_open(look.chance):
        asked = f"{asking_for(look.chance)} that {event}?"
        choices, answer = chance_choices(look.chance, look.by_turn[1:2], draw)
        working += (f"The chance is {chance_said(look.chance)}.",)
    else:
        return None
    prompt, rule = "\n".join([*map(sentence, facts), asked]), look.question.rule.name
    reference = tuple(dict.fromkeys(map(for_players, _reference(scene, look))))
    return Question(SEEN, prompt, choices, answer, working, reference, rule=rule)


def _reference(scene: Scene, look: Look) -> Iterator[str]:
    """The rule, those that it ran, and the figures that apply, without their totals."""
    yield explained(scene.rules[look.question.rule])
    reads = (read for asked in (*look.earlier, look.question) for read in sorted(asked.odds().reads))
    names = {
        read.name: None for read in reads if read.kind == "rule" and read.name != look.question.rule.name
    }
    texts = list(substance(scene.rules.rules[name] for name in names if name in scene.rules.rules))
    # Many run to no effect, so keep those that have most to say about this working.
    terms = {term for term in terms_in(" ".join(_working(look))) if term.isalpha()}
    yield from sorted(texts, key=lambda text: -len(terms.intersection(terms_in(text))))[:MOST_TEXTS]
    for check in look.checks:
        yield from (f"{each.label}: {_terms(each)}." for each in check.sums if each.terms)
        if ladder := check.ladder:
            start = ladder.rungs[ladder.start]
            yield f"{ladder.label}: {', '.join(ladder.rungs)}. This target starts at {start}."


def _terms(total: Sum) -> str:
    return ", ".join(f"{name} {signed(value)}" for name, value in total.terms)


def _working(look: Look) -> Iterator[str]:
    for check in look.checks:
        for each in check.sums:
            if each.terms:
                yield f"{each.label}: {_terms(each)} = {describe(each.total)}"
        yield f"{check.means}: {check.reason}"
    if not any(check.reason in look.reason or look.reason in check.reason for check in look.checks):
        yield look.reason


def _unit(scene: Scene, look: Look, unit: Unit, other: Unit | None = None) -> str:
    field, options = scene.field, options_of(scene, unit)
    kind = said(unit.kind)
    words = [unit.name if kind in unit.name or not kind else f"{unit.name} ({kind})"]
    told = {name for name in options if not other or _matters(scene, look, unit, name)}
    if other:
        words.append(f"in {said(field.terrain(unit).kind)} terrain")
        if level := field.level(unit):
            words.append(f"at level {number(level)}")
        if "facing" in told:
            words.append(f"with the other {abs(field.bearing(unit.name, other)):.0f}° off its front")
    given = [option.parameter for name, option in options.items() if name in told and name not in PLACES[:2]]
    traits = stated(given, {name: option.value for name, option in options.items()})
    return ". ".join(filter(None, [", ".join(words), traits]))


def _matters(scene: Scene, look: Look, unit: Unit, trait: str) -> bool:
    """Whether another value of the trait would change the answer or its working."""
    option = options_of(scene, unit)[trait]
    samples = [each for each in option.parameter.kind.samples(scene.rules) if each != option.value]
    if trait == "level" or said(option.value) in ("no", "none"):
        return False
    for value in (
        [(unit.facing + turn) % 360 for turn in (90, 180)]
        if trait == "facing"
        else samples[:1] + samples[-1:]
    ):
        with suppress(WorkbenchError):
            field = with_option(scene, scene.field, unit.name, trait, plain(value))
            other = looks.look(
                Scene(scene.rules, field, scene.controls), *map(field.unit, (look.observer, look.target))
            )
            if (other.chance, other.checks) != (look.chance, look.checks):
                return True
    return False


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
