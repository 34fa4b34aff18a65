"""Finds the changes to a snippet that the check would not notice."""

import time
from dataclasses import replace

from formulet.analysis.mutants import changes
from formulet.checking.report import Mutant, Mutation
from formulet.checking.trials import Trial
from formulet.format.example import Example
from formulet.program import Program
from formulet.reference.verdict import verdict
from formulet.runner import Runner


def mutate(example: Example, trials: list[Trial], runner: Runner) -> Mutation:
    """`trials` are those of a check that passed. The reference's answers are used again."""
    tried, survivors = 0, []
    for change in changes(example.code):
        tried += 1
        mutant = replace(example.program, code=change.code)
        if not _noticed(runner, example, mutant, trials):
            survivors.append(Mutant(change.line, change.before, change.after))
    return Mutation(tried, survivors)


def time_for_mutants(example: Example, trials: list[Trial], runner: Runner) -> float:
    """Many changes loop for ever. Twenty times the slowest honest batch is wait enough."""
    slowest, began = 0.0, time.monotonic()
    for _ in runner.run_batches(example, [trial.input for trial in trials]):
        slowest, began = max(slowest, time.monotonic() - began), time.monotonic()
    return min(runner.settings.timeout_seconds, 0.25 + 20 * slowest)


def _noticed(runner: Runner, example: Example, mutant: Program, trials: list[Trial]) -> bool:
    batches = runner.run_batches(example, [trial.input for trial in trials], mutant=mutant)
    for trial, outcome in zip(trials, (o for batch in batches for o in batch), strict=True):
        differences = verdict(example, outcome, trial.answer).differences
        if Trial(trial.input, outcome, trial.answer, differences).faults:
            return True
    return False
