"""Holds an example to its recorded results, which catch both sides drifting together."""

from collections.abc import Iterator

from formulet.checking.inputs import declared_inputs, valid_inputs
from formulet.checking.report import Finding
from formulet.checking.snapshot_file import Entry, write_snapshot
from formulet.checking.trials import Bench, Trial
from formulet.domain.comparison import Comparison
from formulet.encoding import show
from formulet.format.example import SNAPSHOT
from formulet.outcome import Difference, Outcome
from formulet.terminal import counted

SAMPLES = 16
UPDATE = "If that is meant, record it with `formulet check --update`."


def check_snapshot(
    bench: Bench, entries: list[Entry], trials: dict[str, Trial]
) -> Iterator[Finding]:
    """`trials` holds, by the repr of its input, a trial for each entry that is still valid."""
    changed = [(entry, found) for entry in entries if (found := _drift(bench, entry, trials))]
    if changed:
        entry, differences = changed[0]
        yield Finding(
            "snapshot",
            f"{len(changed)} of the {len(entries)} recorded results have changed. {UPDATE}",
            bench.example.folder / SNAPSHOT,
            input=entry.input,
            differences=differences,
        )


def _drift(bench: Bench, entry: Entry, trials: dict[str, Trial]) -> list[Difference]:
    valid = valid_inputs(bench.example, [entry.input])
    if not valid or repr(valid[0]) not in trials:
        return [Difference("", "This input is no longer in the declared domain.")]
    return entry_differences(bench, entry, trials[repr(valid[0])].outcome)


def entry_differences(bench: Bench, entry: Entry, outcome: Outcome) -> list[Difference]:
    if outcome.error and not outcome.rejected:
        return []  # The snippet failed, and that has its own finding.
    if outcome.rejected != entry.rejected:
        was, now = ("rejected", "accepted") if entry.rejected else ("accepted", "rejected")
        return [Difference("", f"This input was {was}, and is now {now}.")]
    if entry.result is None:
        return []
    return bench.differences_from(
        entry.input, outcome, entry.result, Comparison("the snapshot has")
    )


def update_snapshot(bench: Bench, entries: list[Entry], trials: dict[str, Trial]) -> list[str]:
    """Record trials that all agreed. Returns what changed, in words."""
    example = bench.example
    changes: list[str] = []
    updated: dict[str, Entry] = {}
    for entry in entries:
        drift = _drift(bench, entry, trials)
        changes += [f"{show(entry.input)}: {difference}" for difference in drift]
        for key in trials.keys() & set(map(repr, valid_inputs(example, [entry.input]))):
            # What still agrees keeps its digits, so that the file's history shows real changes.
            updated[key] = _entry(trials[key]) if drift else entry
    declared = [key for key in map(repr, declared_inputs(example)) if key in trials]
    small = [key for key, trial in trials.items() if len(key) < 400 and not trial.outcome.rejected]
    room = len(declared) + SAMPLES - len(updated.keys() | declared)
    others = [key for key in small if key not in updated and key not in declared]
    sampled = others[:: max(len(others) // room, 1)][:room] if room > 0 else []
    added = [key for key in declared + sampled if key not in updated]
    updated |= {key: _entry(trials[key]) for key in added}
    if added:
        changes.append(f"Recorded {counted(len(added), 'new input')}.")
    if changes:
        write_snapshot(example.folder / SNAPSHOT, list(updated.values()))
    return changes


def _entry(trial: Trial) -> Entry:
    return Entry(input=trial.input, result=trial.outcome.result, rejected=trial.outcome.rejected)
