"""A rule's odds over ranges of its inputs, as one tidy table."""

import math
from collections.abc import Iterator, Mapping
from fractions import Fraction
from functools import partial
from itertools import islice, product
from typing import TYPE_CHECKING, Any

from workbench.engine.errors import IllegalError, InputError, TooLargeError
from workbench.engine.ruleset.tables import Row
from workbench.engine.solving.cache import one_question
from workbench.engine.solving.jobs import run_jobs
from workbench.engine.solving.odds import OWN_COLUMNS, Odds
from workbench.engine.solving.provenance import record
from workbench.engine.solving.simulation import Estimator
from workbench.engine.writing.compound_kinds import Maybe
from workbench.engine.writing.kinds import Amount, Kind
from workbench.engine.writing.lengths import Length

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd

    from workbench.engine.writing.rules import Rule

MOST_COMBINATIONS = 100_000
COMBINATIONS_IN_A_BATCH = 16


def combinations(rule: "Rule[..., Any]", inputs: Mapping[str, Any]) -> tuple[list[str], list[dict[str, Any]]]:
    """The names of the inputs that vary, and the checked inputs of every combination."""
    inputs = {
        name: list(islice(value, MOST_COMBINATIONS + 1)) if isinstance(value, Iterator) else value
        for name, value in inputs.items()
    }
    values = rule.definition.named((), inputs)
    varied = [name for name in inputs if rule.inputs[name].kind.is_several(inputs[name])]
    options = {}
    for name in dict.fromkeys([*varied, *values]):
        given = list(islice(values[name], MOST_COMBINATIONS + 1)) if name in varied else [values[name]]
        if not given:
            raise InputError(f"{name} was given no values to sweep over.")
        kind = rule.inputs[name].kind
        options[name] = [kind.read(value, name, rule.ruleset) for value in given]
    if math.prod(map(len, options.values())) > MOST_COMBINATIONS:
        raise TooLargeError(f"A sweep may have at most {MOST_COMBINATIONS} combinations; narrow its ranges.")
    return varied, [dict(zip(options, each, strict=True)) for each in product(*options.values())]


def odds_of_each(
    rule: "Rule[..., Any]", cases: list[dict[str, Any]], executor: "Executor | None" = None
) -> Iterator[Odds[Any] | IllegalError]:
    """The odds of each case in turn, sampled if it is too large, or the reason why it is illegal."""

    def answer(estimator: Estimator, case: dict[str, Any]) -> Odds[Any] | IllegalError:
        try:
            return estimator.odds(case)
        except IllegalError as error:
            return error

    def answer_batch(batch: list[dict[str, Any]]) -> list[Odds[Any] | IllegalError]:
        with one_question():
            return list(map(partial(answer, Estimator(rule)), batch))

    batches = [
        cases[at : at + COMBINATIONS_IN_A_BATCH] for at in range(0, len(cases), COMBINATIONS_IN_A_BATCH)
    ]
    for answers in run_jobs(answer_batch, batches, executor):
        for each in answers:
            record(*each.reads if isinstance(each, Odds) else ())
            yield each


def sweep(rule: "Rule[..., Any]", executor: "Executor | None", inputs: Mapping[str, Any]) -> "pd.DataFrame":
    import pandas as pd

    varied, cases = combinations(rule, inputs)
    kinds = {name: rule.inputs[name].kind for name in varied}
    rows = []
    with one_question():
        answers = list(odds_of_each(rule, cases, executor))
    is_sampled = any(isinstance(answer, Odds) and answer.trials for answer in answers)
    taken = (*OWN_COLUMNS, "low", "high") if is_sampled else OWN_COLUMNS
    headings = {name: f"input_{name}" if name in taken else name for name in varied}
    for case, answer in zip(cases, answers, strict=True):
        start = {headings[name]: for_a_frame(case[name], kinds[name]) for name in varied}
        if isinstance(answer, IllegalError):
            rows.append(start | {"illegal": str(answer)})
            continue
        leftover = {"leftover": float(answer.leftover)} if answer.leftover else {}
        rolls = {"rolls_sampled": answer.trials} if answer.trials else {}
        for row in answer.rows() or [{}]:
            renamed = {f"outcome_{name}" if name in start else name: value for name, value in row.items()}
            rows.append(start | renamed | leftover | rolls)
    last = ["chance", "exact", "illegal"]
    found = list(dict.fromkeys(name for row in rows for name in row))
    sampling = ("low", "high", "rolls_sampled") if is_sampled else ()
    notes = [name for name in (*sampling, "leftover", "stand_ins") if name in found]
    columns = [*(name for name in found if name not in (*last, *notes)), *last, *notes]
    return pd.DataFrame(rows, columns=columns)


def for_a_frame(value: Any, kind: Kind) -> Any:
    """Plain numbers and names, which pandas can plot and filter. A length is in its input's unit."""
    kind = kind.inner if isinstance(kind, Maybe) else kind
    if isinstance(value, Length) and isinstance(kind, Amount):
        value = value.to(kind.unit)
    if isinstance(value, Fraction):
        return int(value) if value.denominator == 1 else float(value)
    return value.name if isinstance(value, Row) else value
