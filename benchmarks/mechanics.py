"""Common dice mechanics, each as a notebook rule, beside the way that icepool's manual would write it."""

import icepool

import workbench as wb
from benchmarks.measuring import race
from benchmarks.silhouette import chances

MIXED = (4, 6, 6, 8, 8, 10, 12, 12)


def best_against_their_best(play):
    return play.hits(5, 12, at_least=play.highest(5, 12) + 1)


def d(sides):
    return icepool.Die(range(1, sides + 1))


CASES = {
    "The total of 6 cards from 36": (
        lambda play: sum(play.draw(list(range(1, 13)) * 3, 6)),
        lambda: icepool.Deck(range(1, 13), times=3).deal(6).sum(),
    ),
    "Every hand of 6 cards from 36": (
        lambda play: play.draw(list(range(1, 13)) * 3, 6),
        lambda: icepool.Deck(range(1, 13), times=3).deal(6).expand(),
    ),
    "The best 3 of 8 mixed dice": (
        lambda play: sum(play.keep(MIXED, highest=3)),
        lambda: icepool.Pool([d(sides) for sides in MIXED]).highest(3).sum(),
    ),
    "The best 2 of 4 exploding D8s": (
        lambda play: sum(play.keep([wb.Die(8).exploding(times=9)] * 4, highest=2)),
        lambda: d(8).explode(depth=9).pool(4).highest(2).sum(),
    ),
    "5 D12s that beat the best of 5": (
        best_against_their_best,
        lambda: d(12).pool(5).highest(1).sum().map(lambda best: 5 @ (d(12) > best)),
    ),
    "11 D6s paired off against 11": (
        lambda play: play.pair_off([6] * 11, [6] * 11).wins,
        lambda: d(6).pool(11).sort_pair(">", d(6).pool(11)).size(),
    ),
    "11 D6s cancelled by 11": (
        lambda play: play.cancel([6] * 11, [6] * 11),
        lambda: (d(6).pool(11) - d(6).pool(11)).size(),
    ),
    "A loop of 12 shots": (
        lambda play: play.sum_of(12, lambda: 2 if (face := play.d(6)) == 6 else face >= 4),
        lambda: 12 @ d(6).map(lambda face: 2 if face == 6 else int(face >= 4)),
    ),
}


def main():
    for title, (body, peer) in CASES.items():
        rule = wb.rule(body)
        race(title, lambda rule=rule: dict(rule.odds().items()), lambda peer=peer: chances(peer()), 7, 1)
