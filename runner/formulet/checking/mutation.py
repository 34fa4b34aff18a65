"""Finds the changes to a snippet that the check would not notice."""

import re
import time
from collections.abc import Iterator
from dataclasses import replace

from formulet.analysis.instrumenting import outermost_functions
from formulet.analysis.mutants import changes
from formulet.checking.hunting import Entered
from formulet.checking.report import Mutant, Mutation
from formulet.checking.trials import Bench, Trial
from formulet.format.example import Example
from formulet.program import Program
from formulet.reference.rounding import Rounding
from formulet.runner import Runner
from formulet.syntax import parse

# The most conspicuous of what Sucrase adds to a module's lines.
ADDED = re.compile(
    r'\A"use strict";.*true}\);(.*enumerable.*?}\); }|.*obj }; })?\s*|\s*exports\.\w+ = \w+;'
)


def mutate(bench: Bench, trials: list[Trial], runner: Runner, entered: Entered) -> Mutation:
    """`trials` are those of a check that passed. The reference's answers are used again."""
    tried, survivors = 0, []
    for mutant, described in _mutants(bench.example.program, entered):
        tried += 1
        if not _noticed(runner, bench, mutant, trials):
            survivors.append(described)
    return Mutation(tried, survivors)


def _mutants(program: Program, entered: Entered) -> Iterator[tuple[Program, Mutant]]:
    """Of the snippet, and of the author's modules but for the functions that never ran."""
    for change in changes(program.code):
        yield replace(program, code=change.code), Mutant(change.line, change.before, change.after)
    for module in program.imports.own_modules:
        if (module.id, None) not in entered:
            continue
        functions = set(outermost_functions(parse(module.code)).values())
        idle = {line for lines in functions for line in lines}
        idle -= {line for lines in functions if (module.id, lines) in entered for line in lines}
        for change in changes(module.code):
            if change.line not in idle:
                imports = program.imports.with_module(replace(module, code=change.code))
                before, after = (ADDED.sub("", each) for each in (change.before, change.after))
                yield (
                    replace(program, imports=imports),
                    Mutant(change.line, before, after, module.id),
                )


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
