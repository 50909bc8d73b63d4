"""Looking and firing. Orders choose among the shots that the rules allow, and the rules settle each."""

from typing import NamedTuple

from workbench.analysis.playtest.battle import Battle
from workbench.analysis.playtest.pieces import Piece
from workbench.analysis.playtest.referee import Chances, OfPair
from workbench.board.effects import UNHARMED, Effect, Severity, as_effect

# How a side's orders weigh the results of a shot.
WORTH = {Severity.UNHARMED: 0.0, Severity.AFFECTED: 0.2, Severity.HARMED: 0.45, Severity.LOST: 1.0}
# A firer weighs this many of the nearest targets, and the rest only if it can harm none of those.
NEAREST = 4
_FOUND = UNHARMED.setting(hidden=False)


class Shot(NamedTuple):
    firer: Piece
    weapon: str


class Aim(NamedTuple):
    """`score` is the attack's expected worth, times the target's value."""

    score: float
    target: Piece
    part: str
    chances: Chances


def look(battle: Battle, observer: Piece) -> None:
    """Once a turn a unit looks for each hidden enemy. One that is found stays known."""
    if observer.looked == battle.turn:
        return
    observer.looked, sees = battle.turn, battle.stage.search
    for foe in battle.foes(observer.side):
        if foe.hidden and (not sees or ((odds := sees(observer, foe)).possible and battle.throw(odds))):
            battle.apply(foe, _FOUND)
            battle.note("sighting", observer.name, f"{observer.name} spots {foe.name}.", (), foe.name)


class Gunnery:
    """One side's fire, at one moment."""

    def __init__(self, battle: Battle, attack: OfPair, reaction: bool = False) -> None:
        self.battle, self.stage, self.attack, self.reaction = battle, battle.stage, attack, reaction

    def shots_of(self, piece: Piece) -> list[Shot]:
        if (weapons := self.stage.weapons) is None:
            return [Shot(piece, "")]
        chances = weapons(piece, self.battle.phase)
        return [] if chances.refusal else [Shot(piece, name) for name in self.battle.throw(chances)]

    def fire(self, shots: list[Shot], only_at: Piece | None = None) -> None:
        idle: list[Shot] = []
        while shots:
            shot = shots.pop(0)
            # A second weapon of the same sort can do no better.
            if shot in idle[-1:] or not (aim := self._best_aim(shot, only_at)):
                idle.append(shot)
            else:
                self._settle(*self._joined([shot], aim, idle, shots))
        while self.attack.combines and len(idle) > 1:
            self._pool(idle, only_at)

    def _targets(self, firer: Piece, only_at: Piece | None) -> list[list[Piece]]:
        """In the order in which they are tried: each that the orders name, the nearest, and the rest."""
        orders, rank = firer.orders, self.stage.rank
        distances = self.stage.terrain.distances_from(firer.cell)
        foes = [foe for foe in ([only_at] if only_at else self.battle.known_foes(firer.side)) if foe.in_play]
        if orders.fires_within is not None:
            foes = [foe for foe in foes if distances[foe.cell] <= orders.fires_within]
        if orders.spares:
            foes = [foe for foe in foes if rank(orders.spares, foe.name, foe.kind) == len(orders.spares)]
        if len(foes) < 2:
            return [foes]
        foes.sort(key=lambda foe: distances[foe.cell])
        tiers: list[list[Piece]] = [[] for _ in range(len(orders.shoots_first) + 1)]
        for foe in foes:
            tiers[rank(orders.shoots_first, foe.name, foe.kind)].append(foe)
        return [*tiers[:-1], tiers[-1][:NEAREST], tiers[-1][NEAREST:]]

    def _parts(self, firer: Piece, target: Piece) -> tuple[str, ...]:
        if (parts := self.stage.parts) is None:
            return ("",)
        orders = firer.orders
        return self.stage.preferred(parts(target, self.battle.phase), orders.shoots_first, orders.spares)

    def _best_aim(self, shot: Shot, only_at: Piece | None) -> Aim | None:
        for tier in self._targets(shot.firer, only_at):
            best = None
            for target in tier:
                if (aim := self._aim(shot, target)) and (best is None or aim.score > best.score):
                    best = aim
            if best:
                return best
        return None

    def _aim(self, shot: Shot, target: Piece) -> Aim | None:
        """At the first part of the target that the shot can harm."""
        for part in self._parts(shot.firer, target):
            chances = self.attack(shot.firer, target, shot.weapon, part, self.battle.phase, self.reaction)
            if chances.worth != 0 and (score := self._score(chances, target)):
                return Aim(score, target, part, chances) if self._in_sight(shot.firer, target) else None
        return None

    def _in_sight(self, firer: Piece, target: Piece) -> bool:
        """The side must be able to see it. Whether the firer itself must is for the attack rule to say."""
        sees, friends = self.stage.sees, self.battle.force[firer.side]
        return (
            not sees or sees(firer, target).possible or any(sees(unit, target).possible for unit in friends)
        )

    def _score(self, chances: Chances, target: Piece) -> float:
        if (worth := chances.worth) is None:
            worth = sum(chance * self._worth(outcome, target) for outcome, chance in chances.odds)
            if all(isinstance(outcome, Effect) for outcome in chances.outcomes):
                chances.worth = worth
        if not worth or (points := self.stage.points) is None:
            return worth
        return worth * (1 + sum(float(value) * chance for value, chance in points(target, "").odds))

    def _worth(self, outcome: object, target: Piece) -> float:
        if isinstance(outcome, Effect) or self.stage.outcome is None:
            return WORTH[as_effect(outcome, self.attack.rule.name).severity]
        return sum(
            chance * WORTH[effect.severity] for effect, chance in self.stage.outcome(target, outcome).odds
        )

    def _together(self, group: list[Shot], target: Piece, part: str) -> Aim:
        phase, reaction = self.battle.phase, self.reaction
        chances = self.attack.together(
            target, [(unit, (name, part, phase, reaction)) for unit, name in group]
        )
        return Aim(self._score(chances, target), target, part, chances)

    def _in_range(self, shot: Shot, target: Piece, part: str) -> bool:
        return not self.attack(
            shot.firer, target, shot.weapon, part, self.battle.phase, self.reaction
        ).refusal

    def _joined(
        self, group: list[Shot], aim: Aim, idle: list[Shot], waiting: list[Shot]
    ) -> tuple[list[Shot], Aim]:
        """Add each shot that does more in this attack than it would at the same target alone."""
        if not self.attack.combines:
            return group, aim
        for shots in (idle, waiting):
            tried = None
            for shot in shots[: 2 * NEAREST]:
                if shot == tried or not self._in_range(shot, aim.target, aim.part):
                    continue
                joined = self._together([*group, shot], aim.target, aim.part)
                gain, tried = joined.score - aim.score, shot
                if gain > 0 and gain > 1.001 * (own.score if (own := self._aim(shot, aim.target)) else 0):
                    group, aim, tried = [*group, shot], joined, None
                    shots.remove(shot)
        return group, aim

    def _pool(self, idle: list[Shot], only_at: Piece | None) -> None:
        """Shots that can do nothing alone may do something together."""
        lead = idle[0]
        for target in [foe for tier in self._targets(lead.firer, only_at) for foe in tier][:NEAREST]:
            for part in self._parts(lead.firer, target)[:1]:
                if not self._in_range(lead, target, part):
                    continue
                able = [shot for shot in idle if self._in_range(shot, target, part)]
                for size in range(2, len(able) + 1):
                    aim = self._together(able[:size], target, part)
                    if aim.score and self._in_sight(lead.firer, target):
                        for shot in able[:size]:
                            idle.remove(shot)
                        self._settle(able[:size], aim)
                        return
        idle[:] = [shot for shot in idle if shot != lead]

    def _settle(self, group: list[Shot], aim: Aim) -> None:
        battle, target, lead = self.battle, aim.target, group[0].firer
        battle.begin()
        effect = battle.effect_of(target, battle.throw(aim.chances))
        if fired := self.stage.fired:
            for firer, weapon in group:
                battle.apply(firer, battle.throw(fired(firer, battle.phase, weapon)))
        battle.strike(target, effect, lead.name)
        if battle.events is not None:
            firers = ", ".join(f"{unit.name} ({weapon})" if weapon else unit.name for unit, weapon in group)
            verb = "reacts, and fires" if self.reaction else "fires" if len(group) == 1 else "fire together"
            at = f"{target.name} ({aim.part})" if aim.part else target.name
            battle.note(
                "fire", lead.name, f"{firers} {verb} at {at}: {effect}.", (lead.at, target.at), target.name
            )
            shots = tuple((unit.name, weapon, aim.part, self.reaction) for unit, weapon in group)
            battle.events[-1] = battle.events[-1]._replace(shots=shots)


def fire(battle: Battle, pieces: list[Piece]) -> None:
    ready = [piece for piece in pieces if piece.in_play and piece.worked != battle.turn]
    for piece in ready:
        piece.had_fire = battle.turn
    if any(foe.hidden for piece in ready[:1] for foe in battle.foes(piece.side)):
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
        if aim := gunnery._best_aim(shots[0], mover):
            chances = reacts(foe, mover, shots[0].weapon, aim.part, battle.phase, True)
            if chances.possible and battle.throw(chances):
                gunnery.fire(shots, mover)
