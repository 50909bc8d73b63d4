"""Looking and firing. Orders choose among the shots that the rules allow, and the rules settle each."""

import math
from itertools import chain, islice

from workbench.analysis.playtest.battle import Battle
from workbench.analysis.playtest.pieces import Piece
from workbench.analysis.playtest.referee import Chances, OfPair
from workbench.board.effects import UNHARMED, Effect, Severity, as_effect

# How a side's orders weigh the results of a shot.
WORTH = {Severity.UNHARMED: 0.0, Severity.AFFECTED: 0.2, Severity.HARMED: 0.45, Severity.LOST: 1.0}
# A firer weighs this many of the nearest targets, and the rest only if it can harm none of those.
NEAREST = 4
_FOUND = UNHARMED.setting(hidden=False)


# A firer, one of its weapons, and a distance from cell to cell beyond which that cannot fire.
Shot = tuple[Piece, str, float]


class Aim:
    """`score` is the attack's expected worth, times the target's value."""

    __slots__ = ("chances", "part", "score", "target")

    def __init__(self, score: float, target: Piece, part: str, chances: Chances) -> None:
        self.score, self.target, self.part, self.chances = score, target, part, chances


def look(battle: Battle, observer: Piece) -> None:
    """Once a turn a unit looks for each hidden enemy. One that is found stays known."""
    if observer.looked == battle.turn:
        return
    observer.looked, sees = battle.turn, battle.stage.search
    for foe in battle.foes(observer.side):
        if foe.hidden and (not sees or ((odds := sees.ask(observer, foe)).possible and battle.throw(odds))):
            battle.apply(foe, _FOUND)
            battle.note("sighting", observer.name, f"{observer.name} spots {foe.name}.", (), foe.name)


class Gunnery:
    """One side's fire, at one moment."""

    def __init__(self, battle: Battle, attack: OfPair, reaction: bool = False) -> None:
        self.battle, self.stage, self.attack, self.reaction = battle, battle.stage, attack, reaction
        self.phase = battle.phase
        self._was_allowed = False

    def shots_of(self, piece: Piece) -> list[Shot]:
        if (weapons := self.stage.weapons) is None:
            return [self._shot(piece, "")]
        chances = weapons.ask(piece, (self.phase,))
        return [] if chances.refusal else [self._shot(piece, name) for name in self.battle.throw(chances)]

    def _shot(self, piece: Piece, weapon: str) -> Shot:
        if (reach := self.stage.reach) is None or (found := reach.ask(piece, (self.phase, weapon))).refusal:
            return piece, weapon, math.inf
        return piece, weapon, found.outcomes[-1] + self.stage.off_centre

    def fire(self, shots: list[Shot], only_at: Piece | None = None) -> None:
        idle: list[Shot] = []
        failed = None
        while shots:
            # A second weapon of the same sort can do no better.
            if (shot := shots.pop(0)) != failed and (aim := self.best_aim(shot, only_at)):
                self._settle(*self._joined(shot, aim, idle, shots))
                failed = None
                continue
            failed = shot
            # One that is allowed, but can do no harm alone, may yet join another.
            if self._was_allowed:
                idle.append(shot)
        while self.attack.combines and len(idle) > 1:
            self._pool(idle, only_at)

    def _targets(self, shot: Shot, only_at: Piece | None) -> list[list[Piece]]:
        """In the order in which they are tried: each that the orders name, the nearest, and the rest."""
        firer, _, reach = shot
        orders, rank, distances = firer.orders, self.stage.rank, self.stage.distances_from(firer.cell)
        foes = self.battle.known_foes(firer.side) if only_at is None else [only_at] if only_at.in_play else []
        foes = [foe for foe in foes if distances[foe.cell] <= reach]
        if orders.spares or orders.fires_within is not None:
            foes = [foe for foe in foes if self._is_ordered(firer, foe, "")]
        if len(foes) < 2:
            return [foes]
        tiers: list[list[Piece]] = [[] for _ in range(len(orders.shoots_first) + 1)]
        for foe in sorted(foes, key=lambda foe: distances[foe.cell]):
            tiers[rank(orders.shoots_first, foe.name, foe.kind)].append(foe)
        return [*tiers[:-1], tiers[-1][:NEAREST], tiers[-1][NEAREST:]]

    def _is_ordered(self, firer: Piece, target: Piece, part: str) -> bool:
        """Whether its orders let it fire at that."""
        spares, within = firer.orders.spares, firer.orders.fires_within
        if spares and self.stage.rank(spares, target.name, target.kind, part) < len(spares):
            return False
        return within is None or self.stage.distances_from(firer.cell)[target.cell] <= within

    def _parts(self, firer: Piece, target: Piece) -> tuple[str, ...]:
        if (parts := self.stage.parts) is None:
            return ("",)
        orders = firer.orders
        return self.stage.preferred(parts.ask(target, (self.phase,)), orders.shoots_first, orders.spares)

    def best_aim(self, shot: Shot, only_at: Piece | None) -> Aim | None:
        self._was_allowed = False
        for tier in self._targets(shot, only_at):
            best = None
            for target in tier:
                if (aim := self._aim(shot, target)) and (best is None or aim.score > best.score):
                    best = aim
            if best:
                return best
        return None

    def _aim(self, shot: Shot, target: Piece) -> Aim | None:
        """At the first part of the target that the shot can harm."""
        firer, weapon, _ = shot
        for part in self._parts(firer, target):
            chances = self.attack.ask(firer, target, (weapon, part, self.phase, self.reaction))
            if chances.refusal:
                continue
            self._was_allowed = True
            if chances.worth != 0 and (score := self._score(chances, target)):
                return Aim(score, target, part, chances) if self._in_sight(firer, target) else None
        return None

    def _in_sight(self, firer: Piece, target: Piece) -> bool:
        """The side must be able to see it. Whether the firer itself must is for the attack rule to say."""
        if (sees := self.stage.sees) is None or sees.ask(firer, target).possible:
            return True
        return any(sees.ask(unit, target).possible for unit in self.battle.force[firer.side])

    def _score(self, chances: Chances, target: Piece) -> float:
        if (worth := chances.worth) is None:
            worth = sum(chance * self._worth(outcome, target) for outcome, chance in chances.odds)
            if all(isinstance(outcome, Effect) for outcome in chances.outcomes):
                chances.worth = worth
        if not worth or (points := self.stage.points) is None:
            return worth
        return worth * (1 + points.ask(target, ("",)).mean)

    def _worth(self, outcome: object, target: Piece) -> float:
        if isinstance(outcome, Effect) or self.stage.outcome is None:
            return WORTH[as_effect(outcome, self.attack.rule.name).severity]
        effects = self.stage.outcome.ask(target, (outcome,))
        return sum(chance * WORTH[effect.severity] for effect, chance in effects.odds)

    def _joined(self, lead: Shot, aim: Aim, idle: list[Shot], waiting: list[Shot]) -> tuple[list[Shot], Aim]:
        """Add each shot that does more in this attack than it would at the same target alone."""
        group, alone, attack, target = [lead], [aim.chances], self.attack, aim.target
        rest = part, phase, reaction = aim.part, self.phase, self.reaction
        if not attack.combines:
            return group, aim
        distances = self.stage.distances_from(target.cell)
        for shots in (idle, waiting):
            tried = None
            for shot in shots[: 2 * NEAREST]:
                firer, weapon, reach = shot
                if distances[firer.cell] > reach or shot == tried:
                    continue
                tried = shot
                if (own := attack.ask(firer, target, (weapon, part, phase, reaction))).refusal:
                    continue
                joined = attack.together(target, [*group, shot], [*alone, own], rest)
                if joined.refusal or not self._is_ordered(firer, target, part):
                    continue
                if (gain := (score := self._score(joined, target)) - aim.score) <= 0:
                    continue
                if gain > 1.001 * (other.score if (other := self._aim(shot, target)) else 0):
                    group.append(shot)
                    alone.append(own)
                    aim, tried = Aim(score, target, part, joined), None
                    shots.remove(shot)
        return group, aim

    def _pool(self, idle: list[Shot], only_at: Piece | None) -> None:
        """Shots that can do nothing alone may do something together."""
        firer, weapon, _ = lead = idle[0]
        for target in islice(chain(*self._targets((firer, weapon, math.inf), only_at)), NEAREST):
            for part in self._parts(firer, target)[:1]:
                rest = part, self.phase, self.reaction
                if self.attack.ask(firer, target, (weapon, *rest)).refusal:
                    continue
                group, alone = [], []
                for shot in idle:
                    own = self.attack.ask(shot[0], target, (shot[1], *rest))
                    if own.refusal or not self._is_ordered(shot[0], target, part):
                        continue
                    group.append(shot)
                    alone.append(own)
                    if len(group) < 2:
                        continue
                    joined = self.attack.together(target, group, alone, rest)
                    if (score := self._score(joined, target)) and self._in_sight(firer, target):
                        for used in group:
                            idle.remove(used)
                        self._settle(group, Aim(score, target, part, joined))
                        return
        idle[:] = [shot for shot in idle if shot != lead]

    def _settle(self, group: list[Shot], aim: Aim) -> None:
        battle, target, lead = self.battle, aim.target, group[0][0]
        battle.begin()
        effect = battle.effect_of(target, battle.throw(aim.chances))
        if fired := self.stage.fired:
            for firer, weapon, _ in group:
                battle.apply(firer, battle.throw(fired.ask(firer, (self.phase, weapon))))
        battle.strike(target, effect, lead.name)
        if battle.events is not None:
            firers = ", ".join(
                f"{unit.name} ({weapon})" if weapon else unit.name for unit, weapon, _ in group
            )
            verb = "reacts, and fires" if self.reaction else "fires" if len(group) == 1 else "fire together"
            at = f"{target.name} ({aim.part})" if aim.part else target.name
            battle.note(
                "fire", lead.name, f"{firers} {verb} at {at}: {effect}.", (lead.at, target.at), target.name
            )
            shots = tuple((unit.name, weapon, aim.part, self.reaction) for unit, weapon, _ in group)
            battle.events[-1] = battle.events[-1]._replace(shots=shots)


def fire(battle: Battle, pieces: list[Piece]) -> None:
    ready = [piece for piece in pieces if piece.in_play and piece.worked != battle.turn]
    for piece in ready:
        piece.had_fire = battle.turn
    if battle.has_hidden and any(foe.hidden for piece in ready[:1] for foe in battle.foes(piece.side)):
        for piece in ready:
            look(battle, piece)
    if battle.stage.attack:
        gunnery = Gunnery(battle, battle.stage.attack)
        gunnery.fire([shot for piece in ready for shot in gunnery.shots_of(piece)])


def react(battle: Battle, mover: Piece) -> None:
    """Each enemy that the rules let fire at a unit that has just moved."""
    attack, reacts = battle.stage.attack, battle.stage.reacts
    if not attack or not reacts:
        return
    gunnery = Gunnery(battle, attack, reaction=True)
    for foe in list(battle.foes(mover.side)):
        if mover.hidden:
            look(battle, foe)
        if mover.hidden or not mover.in_play or not (shots := gunnery.shots_of(foe)):
            continue
        if aim := gunnery.best_aim(shots[0], mover):
            chances = reacts.ask(foe, mover, (shots[0][1], aim.part, battle.phase, True))
            if chances.possible and battle.throw(chances):
                gunnery.fire(shots, mover)
