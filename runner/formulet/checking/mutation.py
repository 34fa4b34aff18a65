"""Finds the changes to a snippet that the check would not notice."""

import time
from dataclasses import replace

from formulet.analysis.mutants import changes
from formulet.checking.report import Mutant, Mutation
from formulet.checking.trials import Bench, Trial
from formulet.format.example import Example
from formulet.program import Program
from formulet.reference.rounding import Rounding
from formulet.runner import Runner


def mutate(bench: Bench, trials: list[Trial], runner: Runner) -> Mutation:
    """`trials` are those of a check that passed. The reference's answers are used again."""
    example, tried, survivors = bench.example, 0, []
    for change in changes(example.code):
        tried += 1
        mutant = replace(example.program, code=change.code)
        if not _noticed(runner, bench, mutant, trials):
            survivors.append(Mutant(change.line, change.before, change.after))
    return Mutation(tried, survivors)


def time_for_mutants(example: Example, trials: list[Trial], runner: Runner) -> float:
    """Many changes loop for ever. Twenty times the slowest honest batch is wait enough."""
    slowest, began = 0.0, time.monotonic()
    for _ in runner.run_batches(example, [trial.input for trial in trials]):
        slowest, began = max(slowest, time.monotonic() - began), time.monotonic()
    return min(runner.settings.timeout_seconds, 0.25 + 20 * slowest)


def _noticed(runner: Runner, bench: Bench, mutant: Program, trials: list[Trial]) -> bool:
    example = bench.example
    rounding = Rounding(example, bench.reference, mutant, runner.execute)
    batches = runner.run_batches(example, [trial.input for trial in trials], mutant=mutant)
    for trial, outcome in zip(trials, (o for batch in batches for o in batch), strict=True):
        changed = Trial(example, trial.input, outcome, trial.answer)
        if not trial.is_rounding or outcome.result != trial.outcome.result:
            changed.excuse_rounding(rounding)
        else:
            changed.comparison = trial.comparison
        if changed.faults:
            return True
    return False
