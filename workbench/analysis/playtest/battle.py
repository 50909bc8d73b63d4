"""The state of one game, and what an effect does to it."""

from collections import defaultdict
from dataclasses import replace
from typing import Any, NamedTuple, TypeVar

from workbench.analysis.playtest.orders import Orders, read_orders
from workbench.analysis.playtest.pieces import Piece
from workbench.analysis.playtest.referee import Chances, Dice
from workbench.analysis.playtest.scenario import COIN_TOSS
from workbench.analysis.playtest.staging import Stage
from workbench.battlefield import Battlefield, Marker, Point
from workbench.board.effects import UNHARMED, Effect, Severity, as_effect
from workbench.board.mine_play import known_minefields, may_meet_mines, mined_cells, watched_cells
from workbench.board.questions import Question
from workbench.board.roles.turn import Action, Phase, Player, TurnFacts
from workbench.engine.names import folded, match

T = TypeVar("T")
_USUAL_ORDER = tuple(Phase(f"{player} player's turn", player, tuple(Action)) for player in Player)


class Asked(NamedTuple):
    """A question that a rule settled, with the outcome drawn."""

    question: Question[Any]
    outcome: object


class Event(NamedTuple):
    """One thing that happened. `line` is a move's way or a shot's flight; `before` and `after` are the map.

    `shots` has the firer, weapon and part of each shot in an attack, and whether it was a reaction.
    """

    turn: int
    phase: str
    action: str
    unit: str
    target: str
    text: str
    line: tuple[Point, ...]
    asked: tuple[Asked, ...]
    before: Battlefield
    after: Battlefield
    shots: tuple[tuple[str, str, str, bool], ...] = ()


class Hit(NamedTuple):
    turn: int
    by: str
    victim: str
    side: str
    cell: int
    lost: bool


class Battle:
    """`events` is kept only for a replay.

    `changes` counts moves and effects, and `fates` the times that a unit was first damaged, or lost, or left.
    """

    def __init__(self, stage: Stage, dice: Dice, events: list[Event] | None = None) -> None:
        self.stage, self.scene, self.dice, self.events = stage, stage.scene, dice, events
        self.turn, self.phase, self.changes, self.fates = 0, "", 0, 0
        self.hits: list[Hit] = []
        self.deferred: list[tuple[Piece, Effect, str]] | None = None
        self.asked: list[Asked] = []
        self._sequels, self._before = "", stage.field
        self.throw = dice.throw if events is None else self._throw_and_note

        scenario, scene = stage.scenario, stage.scene
        first = scenario.first or stage.sides[0]
        if folded(first) == folded(COIN_TOSS):
            first = stage.sides[dice.random() < 0.5]
        first = match("first side", first, stage.sides)
        self.sides = first, next(side for side in stage.sides if side != first)
        self.pieces = [
            Piece(scene, state, cell, self._orders(state.unit.name)) for state, cell in stage.forces
        ]
        self.has_hidden = any(piece.hidden for piece in self.pieces)
        self.force: dict[str, list[Piece]] = {side: [] for side in self.sides}
        self._foes = dict(zip(self.sides, reversed(self.force.values()), strict=True))
        scene.markers, scene.minefields = stage.field.markers, stage.field.minefields
        scene.in_play, scene.occupants = [], defaultdict(list)
        scene.named = {piece.name: piece for piece in self.pieces}
        self._sort_markers()
        self._known_mines: dict[str, tuple[object, frozenset[int]]] = {}
        self._to_clear: dict[str, frozenset[int]] = {}
        self.cleared: set[tuple[str, int]] = set()
        self.bring_on()

    def _orders(self, name: str) -> Orders:
        command = self.stage.commands[name]
        return Orders() if callable(command) else read_orders(command)

    # Chance.

    def _throw_and_note(self, chances: Chances) -> Any:
        outcome = self.dice.throw(chances)
        self.asked.append(Asked(chances.question, outcome))
        return outcome

    def draw(self, question: Question[T], /) -> T:
        outcome: T = self.throw(self.stage.referee.chances(question))
        return outcome

    def phases(self) -> tuple[Phase, ...]:
        if (rule := self.stage.board.turn.order) is None:
            return _USUAL_ORDER
        if (chances := self.stage.fixed_order) is None:
            first, second = (tuple(piece.facts for piece in force) for force in self.force.values())
            facts = TurnFacts(self.scene, first_units=first, second_units=second)
            chances = self.stage.referee.ask(rule, facts)
        phases: tuple[Phase, ...] = self.throw(chances)
        return phases

    # Who is where.

    def foes(self, side: str) -> list[Piece]:
        return self._foes[side]

    def known_foes(self, side: str) -> list[Piece]:
        foes = self._foes[side]
        return [foe for foe in foes if not foe.condition.unit.hidden] if self.has_hidden else foes

    def known_mines(self, side: str) -> frozenset[int]:
        """The cells in which a side knows that mines or obstacles lie. It looks again each turn."""
        scene = self.scene
        if not may_meet_mines(scene):
            return frozenset()
        moment = self.turn, scene.minefields, scene.markers
        if side not in self._known_mines or self._known_mines[side][0] != moment:
            real = scene.minefields, scene.markers
            scene.minefields, scene.markers = known_minefields(scene, side), self.known_markers(side)
            self._known_mines[side] = moment, self.stage.indices(watched_cells(scene))
            self._to_clear[side] = self.stage.indices(mined_cells(scene))
            scene.minefields, scene.markers = real
        return self._known_mines[side][1]

    def bars_lane(self, piece: Piece, cell: int) -> bool:
        is_mined = cell in self.known_mines(piece.side) and cell in self._to_clear[piece.side]
        return is_mined and (piece.side, cell) not in self.cleared

    def bring_on(self) -> None:
        for piece in self.pieces:
            if piece.orders.arrives <= max(self.turn, 1) and not (
                piece.in_play or piece.destroyed or piece.left
            ):
                piece.in_play = True
                self.force[piece.side].append(piece)
                self.scene.in_play.append(piece)
                self.scene.occupants[piece.cell].append(piece)
                self._disturb(piece.cell)

    def put(self, piece: Piece, cell: int) -> None:
        (left := self.scene.occupants[piece.cell]).remove(piece)
        if left:
            self._disturb(piece.cell)
        piece.cell, piece.at, piece.has_moved = cell, self.stage.centres[cell], True
        self.scene.occupants[cell].append(piece)
        self._disturb(cell)

    def take_off(self, piece: Piece) -> None:
        piece.in_play = False
        self.fates += 1
        self.force[piece.side].remove(piece)
        self.scene.in_play.remove(piece)
        self.scene.occupants[piece.cell].remove(piece)
        self._disturb(piece.cell)

    def _disturb(self, cell: int) -> None:
        self.changes += 1
        # If anything has looked at all the units, any unit's facts may turn on this one.
        scene = self.scene
        for piece in scene.in_play if scene.__dict__.pop("units", None) else scene.occupants[cell]:
            piece.forget()

    def lay(self, *markers: Marker) -> None:
        self.scene.markers += markers
        self.notice_markers()

    def notice_markers(self) -> None:
        """Call it whenever the markers or the mines may have changed."""
        if (self.scene.markers, self.scene.minefields) != self._laid:
            self._sort_markers()
            self.scene.__dict__.pop("units", None)
            for piece in self.pieces:
                piece.forget()

    def _sort_markers(self) -> None:
        """A side plans its ways round those that it knows, and that were there at the start."""
        markers, _ = self._laid = self.scene.markers, self.scene.minefields
        self.scene.places = self.stage.places(*self._laid)
        at_start = {(marker.kind, marker.at, marker.options) for marker in self.stage.field.markers}
        self.planned_markers = {
            side: tuple(m for m in self.known_markers(side) if (m.kind, m.at, m.options) in at_start)
            for side in self.sides
        }
        self.unplanned_markers = {
            side: tuple(marker for marker in markers if marker not in planned)
            for side, planned in self.planned_markers.items()
        }

    def known_markers(self, side: str) -> tuple[Marker, ...]:
        return tuple(marker for marker in self.scene.markers if marker.side == side or not marker.hidden)

    def reveal_markers(self, side: str, at: Point) -> None:
        """Those that a unit of that side has run into."""
        if met := [marker for marker in self.unplanned_markers[side] if marker.hidden and marker.covers(at)]:
            self.scene.markers = tuple(
                replace(m, hidden=False) if m in met else m for m in self.scene.markers
            )
            self.changes += 1
            self.notice_markers()

    # Effects.

    def effect_of(self, piece: Piece, outcome: object) -> Effect:
        if isinstance(outcome, Effect):
            return outcome
        rule = self.stage.outcome
        return as_effect(self.throw(rule.ask(piece, (outcome,))) if rule else outcome, "A rule of the board")

    def strike(self, piece: Piece, effect: Effect, by: str) -> None:
        """An effect that the enemy causes, which a phase may put off until its end."""
        if self.deferred is not None:
            self.deferred.append((piece, effect, by))
        else:
            self.strike_now(piece, effect, by)

    def strike_now(self, piece: Piece, effect: Effect, by: str) -> None:
        if piece.in_play:
            self.apply(piece, effect, by)
        if effect.severity and piece.in_play and self.stage.aftermath:
            sequel = self.throw(self.stage.aftermath.ask(piece, (effect.severity,)))
            self.apply(piece, sequel, by)
            if self.events is not None and sequel.name != UNHARMED.name:
                self._sequels += f" {piece.name}: {sequel}."

    def apply(self, piece: Piece, effect: Effect, by: str = "") -> None:
        after = self.stage.referee.after(piece, effect) if effect.sets or effect.adds else piece.condition
        if after is not piece.condition:
            piece.condition = after
            self.has_hidden |= after.unit.hidden
            self._disturb(piece.cell)
        if effect.leaves:
            marker = self.scene.pieces.make_marker(effect.leaves, piece.at, piece.side)
            self.lay(replace(marker, options=effect.options))
        if effect.severity and effect.severity >= Severity.HARMED:
            self.fates += not piece.damaged
            piece.damaged, piece.destroyed = True, effect.severity is Severity.LOST
            self.hits.append(Hit(self.turn, by, piece.name, piece.side, piece.cell, piece.destroyed))
            if piece.destroyed:
                self.take_off(piece)

    # The record.

    @property
    def losses(self) -> list[Hit]:
        return [hit for hit in self.hits if hit.lost]

    def begin(self) -> None:
        """Whatever was asked until now is no part of the next event."""
        if self.events is not None:
            self.asked, self._before = [], self.map()

    def note(self, action: str, unit: str, text: str, line: tuple[Point, ...] = (), target: str = "") -> None:
        if self.events is not None:
            asked, self.asked = tuple(self.asked), []
            text, self._sequels = text + self._sequels, ""
            before, self._before = self._before, self.map()
            self.events.append(
                Event(self.turn, self.phase, action, unit, target, text, line, asked, before, self._before)
            )

    def note_quietly(self) -> None:
        """Bookkeeping gets no line of its own, but the next event must start from a true map."""
        if self.events:
            self.events[-1] = self.events[-1]._replace(after=self.map())

    def map(self) -> Battlefield:
        field, scene = self.stage.field, self.scene
        scenery = (unit for unit in field.units if unit.symbol == "marker")
        units = (*scenery, *(piece.unit for piece in scene.in_play))
        return replace(field, units=units, markers=scene.markers, minefields=scene.minefields)
