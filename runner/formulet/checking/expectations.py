"""Holds one run to what its example's cases and snapshot say about that input."""

from typing import Any

from formulet.checking.cases import case_fault
from formulet.checking.inputs import valid_inputs
from formulet.checking.snapshot import entry_differences
from formulet.checking.snapshot_file import read_snapshot
from formulet.checking.trials import Bench
from formulet.encoding import show
from formulet.format.example import Example
from formulet.outcome import Outcome
from formulet.runner import Runner


def unmet_expectations(
    runner: Runner, example: Example, input: dict[str, Any], outcome: Outcome
) -> list[str]:
    """Lines that say what does not come out, or that nothing is expected of this input."""
    wanted = valid_inputs(example, [input])

    def is_for_it(other: dict[str, Any]) -> bool:
        return bool(wanted) and repr(valid_inputs(example, [other])) == repr(wanted)

    cases = [case for case in example.declaration.cases if is_for_it(case.input)]
    entries = [entry for entry in read_snapshot(example) if is_for_it(entry.input)]
    lines = []
    with runner.open_reference(example) as reference:
        bench = Bench(runner, reference, example)
        for case in cases:
            message, differences = case_fault(bench, case, outcome)
            if message:
                lines += [f"The case {show(case.name)} {message}", *(f"  {d}" for d in differences)]
        for entry in entries:
            if differences := entry_differences(bench, entry, outcome):
                lines += ["The snapshot has another outcome.", *(f"  {d}" for d in differences)]
    return lines if cases or entries else ["No case or snapshot entry has this input."]
