"""Timing against a peer. Processor time and the best of several runs keep a busy machine out of it."""

import gc
import time

import icepool

from workbench.engine.solving.cache import forget_everything


def forget_icepools_results():
    """Its built-in evaluators keep every result for the life of the process."""
    icepool.Pool.clear_cache()
    icepool.evaluator.sum_evaluator = icepool.evaluator.SumEvaluator()
    icepool.evaluator.size_evaluator = icepool.evaluator.SizeEvaluator()


def race(title, ours, peer, runs, target):
    """Each side builds its own dice afresh in every run, and both must give the same answers."""
    seconds, answers = {ours: [], peer: []}, {}
    for _ in range(runs):
        for work in (ours, peer):
            forget_everything()
            forget_icepools_results()
            gc.collect()
            started = time.process_time()
            answers[work] = work()
            seconds[work].append(time.process_time() - started)
        assert answers[ours] == answers[peer], f"{title}: the answers differ"
    report(title, min(seconds[ours]), "icepool", min(seconds[peer]), target)


def report(title, ours, peer_name, peer, target):
    verdict = "met" if peer / ours > target else "MISSED"
    print(
        f"{title}: {ours * 1000:.1f} ms, {peer_name} {peer * 1000:.1f} ms; "
        f"{peer / ours:.2f} times as fast (target {target}: {verdict})"
    )
