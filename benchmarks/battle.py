"""A battle of 45 against 40, written with no thought for the solver, and `compare` over each whole game."""

import time

import workbench as wb
from workbench.engine.solving.cache import forget_everything


@wb.rule
def battle(play, reds: int = 45, blues: int = 40) -> bool:
    """Each side is levies, lost first, and 22 guards. Both fire at once until one is gone."""

    def fire(units, levy, guard):
        guards = min(units, 22)
        return play.hits(units - guards, 6, at_least=levy) + play.hits(guards, 6, at_least=guard)

    def turn(state):
        red, blue = state
        return max(0, red - fire(blue, 5, 4)), max(0, blue - fire(red, 6, 3))

    return play.repeat(turn, (reds, blues), until=lambda state: 0 in state)[0] > 0


def with_every_table_changed(book):
    """The last whole number above 1 in each table is raised, where its column allows that."""
    house = book
    for name, table in book.tables.items():
        for row, column in reversed([(row, column) for row in table for column in table.columns]):
            if type(cell := row.cells[column]) is int and cell > 1 and column not in table.spec.allows:
                house = house.variant("House", tables={name: {(row.name, column): cell + 1}})
                break
    return house


def seconds(work):
    forget_everything()
    started = time.process_time()
    result = work()
    return result, time.process_time() - started


def main():
    print(f"45 against 40: {seconds(battle.odds)[1]:.2f} s")
    for game in wb.GAMES:
        house = with_every_table_changed(wb.ruleset(game))
        comparison, taken = seconds(lambda game=game, house=house: wb.compare(game, house))
        cases = sum(change.cases for change in comparison.changes)
        print(f"compare, {game}: {taken:.1f} s; {len(comparison.changes)} rules move, in {cases} cases")
