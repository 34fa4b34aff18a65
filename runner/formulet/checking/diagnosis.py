"""What an example's disagreements have in common, where that points to a remedy."""

import math
import statistics
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import Any

from formulet.checking.approximation import passing_tolerances
from formulet.checking.inputs import valid_inputs
from formulet.checking.trials import Bench, Trial
from formulet.domain.base import Domain
from formulet.domain.comparison import Comparison, Gap
from formulet.domain.equivalence import equivalent
from formulet.domain.kinds.list import levels
from formulet.domain.places import dotted, largest_in, numbers_in
from formulet.format.writing import toml_value
from formulet.reference.nudging import directions, nudged

DIGITS = 16
# An error up to this part of the value is mild enough to show whether rounding makes it.
MILD = 1e-2
# In steps of a direction: about a part in ten thousand, which renews every rounding error.
STRIDE = 2**37
STREAMS = 16
# What may be arbitrary; whether in a matrix's columns; and in how many levels of list.
WAYS = [
    (["turn"], False, range(5)),
    (["sign"], False, range(1, 5)),
    (["sign"], True, range(2, 3)),
    (["order"], False, range(1, 5)),
    (["sign", "order"], False, range(1, 5)),
]


def name_what_is_arbitrary(disagreements: list[Trial]) -> Iterator[str]:
    """For each result that mostly differs by sign, order or whole turns alone."""
    for name, field in disagreements[0].example.results.fields.items():
        pairs = [(t.outcome.result[name], t.answer.result.get(name)) for t in disagreements]

        differing = [p for p in pairs if not _nearly_agree(field.domain, p, field.up_to)]
        if not (differing and field.compared):
            continue
        depth = len(levels(field.domain)[0])
        ways = [(up_to, by_column) for up_to, by_column, depths in WAYS if depth in depths]
        for up_to, by_column in ways:
            turned = [(_columns(a), _columns(b)) for a, b in differing] if by_column else differing
            written = [*field.up_to, *up_to]
            if 2 * sum(_nearly_agree(field.domain, p, written) for p in turned) >= len(turned):
                words = " and ".join("whole turns" if w == "turn" else w for w in up_to)
                key = f"up_to = {toml_value(written[0] if len(written) == 1 else written)}"
                if by_column:
                    words, key = "the signs of its columns", f"{key}, and return them as rows"
                yield f"{name} differs only by {words}. If that is arbitrary, give it {key}."
                break


def _nearly_agree(domain: Domain, pair: tuple[Any, Any], up_to: list[str]) -> bool:
    (ours, theirs), comparison = pair, Comparison()
    domain.compare(ours, equivalent(domain, up_to, theirs, ours), (), comparison)
    largest = largest_in([ours, theirs])
    rounding = 1e-9 * min(largest, 1e3 if "turn" in up_to else math.inf)
    return not comparison.mismatches and all(gap.error <= rounding for gap in comparison.gaps)


def _columns(rows: Any) -> Any:
    try:
        return list(map(list, zip(*rows, strict=True)))
    except (TypeError, ValueError):
        return rows


def name_random_streams(bench: Bench, trial: Trial) -> Iterator[str]:
    """If the reference is as near to the snippet as the snippet is to itself on other streams."""
    program = bench.example.program
    if "Math.random" not in program.code or not trial.comparison.gaps:
        return
    skipping = "for (let skip = input.$skip; skip--; ) Math.random(); delete input.$skip;"
    inputs = [trial.input | {"$skip": 100_003 * turn} for turn in range(STREAMS)]
    outcomes = bench.runner.execute(replace(program, code=skipping + program.code), inputs)
    results = [dict(numbers_in(outcome.result)) for outcome in outcomes]

    def is_within_spread(gap: Gap) -> bool:
        values = [result[gap.place] for result in results if gap.place in result]
        spread = statistics.pstdev(values) if values else 0
        return spread / 1e4 < gap.error < 8 * spread

    gaps = trial.comparison.gaps[:100]
    if sum(map(is_within_spread, gaps)) >= 0.9 * len(gaps):
        yield (
            "They differ no more than two random streams do. Python's random.random() gives the "
            "same numbers as Math.random(): draw with that alone, and in the same order."
        )


def is_erratic(bench: Bench, trial: Trial) -> bool | None:
    """Whether the error jumps about from one input to the next, as rounding errors do.

    None if the input cannot be moved.
    """
    example, gap = bench.example, trial.worst_gap
    direction = next(directions(example.inputs, trial.input), None)
    if direction is None or gap is None:
        return None
    moved = (nudged(example.inputs, trial.input, direction, STRIDE * n) for n in range(1, 9))
    errors = []
    for near in bench.paired(valid_inputs(example, moved)):
        found = [*near.comparison.gaps, *filter(None, [near.comparison.nearest])]
        errors += [_signed(each) for each in found if each.place == gap.place]
    if len(errors) < 4:
        return None
    steps = [after - before for before, after in pairwise(errors)]
    bends = [abs(after - before) for before, after in pairwise(steps)]
    return statistics.median(bends) > 0.05 * statistics.median(map(abs, errors))


def _signed(gap: Gap) -> float:
    return gap.error if isinstance(gap.ours, dict) else gap.ours - gap.theirs


def advise_tolerance(bench: Bench, trials: list[Trial]) -> list[str]:
    """Only for a method that is slightly out everywhere."""
    tolerances = passing_tolerances(trials, lambda trial: is_erratic(bench, trial))
    if not tolerances:
        return []
    return [
        "The error is small over the whole domain, as an approximate method's is. If the method "
        "is meant to be one, these pass at the worst input found. Under [results], give:",
        *(f"  {name}: tolerance = {toml_value(each)}" for name, each in tolerances.items()),
    ]


def loses_accuracy(bench: Bench, trials: list[Trial]) -> bool:
    """Whether the milder errors are those of rounding, magnified."""
    mild = [t for t in trials if t.may_be_rounding and not t.is_rounding and t.severity < MILD]
    # Where more digits are lost, the snippet moves in steps too wide for a nudge to cross.
    mildest = sorted(mild, key=lambda trial: trial.severity)[:5]
    votes = [is_erratic(bench, trial) for trial in mildest]
    return votes.count(True) > votes.count(False)


def digits_lost(trial: Trial) -> list[str]:
    gap = trial.worst_gap
    if gap is None or not trial.comparison.gaps:
        return []
    lost = min(DIGITS, round(DIGITS + math.log10(gap.relative)))
    return [
        f"At its worst, {dotted(gap.place)} has lost {'all' if lost == DIGITS else lost} of its "
        f"{DIGITS} digits, though the inputs determine it. One side subtracts nearly equal "
        "numbers, or adds a tiny one to a large one. Rearrange it, as log1p and expm1 do."
    ]
