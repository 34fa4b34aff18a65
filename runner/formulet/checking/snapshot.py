"""snapshot.json: recorded results, which catch both sides drifting together."""

import json
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, model_validator

from formulet.checking.inputs import declared_inputs, valid_inputs
from formulet.checking.report import Finding, run_command
from formulet.checking.trials import Trial
from formulet.encoding import decode, encode, show
from formulet.format.example import SNAPSHOT, Example
from formulet.format.files import read_text
from formulet.format.parsing import dotted
from formulet.outcome import Difference
from formulet.problems import LoadError, Problem
from formulet.reference.comparison import Comparison

FORMAT = 1
SAMPLES = 16
UPDATE = "If that is meant, record it with `formulet check --update`."


class Entry(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    input: dict[str, Any]
    result: dict[str, Any] | None = None
    rejected: bool = False

    @model_validator(mode="after")
    def _one_outcome(self) -> Self:
        if self.rejected == (self.result is not None):
            raise ValueError("an entry has either a result or rejected")
        return self


class Snapshot(BaseModel):
    model_config = ConfigDict(extra="forbid", strict=True)
    format: Literal[1]
    entries: list[Entry] = Field(min_length=1)


def read_snapshot(example: Example) -> list[Entry]:
    """Empty if there is none."""
    path = example.folder / SNAPSHOT
    if not os.path.lexists(path):
        return []
    remedy = "Restore it, or delete it and run `formulet check --update`."
    try:
        document = decode(json.loads(read_text(path)))
        version = document.get("format") if isinstance(document, dict) else None
        if isinstance(version, int) and version > FORMAT:
            raise LoadError(
                Problem(path, f"Format {version} is newer than this Formulet. Upgrade it.")
            )
        return Snapshot.model_validate(document).entries
    except ValidationError as error:
        detail = error.errors()[0]
        raise LoadError(
            Problem(path, f"{detail['msg']}. {remedy}", dotted(detail["loc"]))
        ) from None
    except (ValueError, TypeError, RecursionError) as error:
        line = getattr(error, "lineno", None)
        raise LoadError(Problem(path, f"It is damaged: {error}. {remedy}", line=line)) from None


def check_snapshot(
    example: Example, entries: list[Entry], trials: dict[str, Trial]
) -> Iterator[Finding]:
    """`trials` holds, by the repr of its input, a trial for each entry that is still valid."""
    changed = [(entry, found) for entry in entries if (found := _drift(example, entry, trials))]
    for entry, differences in changed[:1]:
        yield Finding(
            "snapshot",
            f"{len(changed)} of the {len(entries)} recorded results have changed. {UPDATE}",
            example.folder / SNAPSHOT,
            input=entry.input,
            differences=differences,
            command=run_command(example.folder, entry.input, "--verify"),
        )


def _drift(example: Example, entry: Entry, trials: dict[str, Trial]) -> list[Difference]:
    valid = valid_inputs(example, [entry.input])
    if not valid:
        return [Difference("", "This input is no longer in the declared domain.")]
    trial = trials.get(repr(valid[0]))
    if trial is None or (trial.outcome.error and not trial.outcome.rejected):
        return []  # The snippet failed, here or earlier, and that has its own finding.
    if trial.outcome.rejected != entry.rejected:
        was, now = ("rejected", "accepted") if entry.rejected else ("accepted", "rejected")
        return [Difference("", f"This input was {was}, and is now {now}.")]
    comparison = Comparison(example.declaration, "the snapshot has")
    return (
        comparison.results(trial.outcome.result, entry.result) if entry.result is not None else []
    )


def update_snapshot(example: Example, entries: list[Entry], trials: dict[str, Trial]) -> list[str]:
    """Record trials that all agreed. Returns what changed, in words."""
    changes: list[str] = []
    updated: dict[str, Entry] = {}
    for entry in entries:
        drift = _drift(example, entry, trials)
        changes += [f"{show(entry.input)}: {difference}" for difference in drift]
        for valid in valid_inputs(example, [entry.input]):
            # What still agrees keeps its digits, so that the file's history shows real changes.
            updated[repr(valid)] = _entry(trials[repr(valid)]) if drift else entry
    declared = list(map(repr, declared_inputs(example)))
    small = [key for key, trial in trials.items() if len(key) < 400 and not trial.outcome.rejected]
    room = len(declared) + SAMPLES - len(updated.keys() | declared)
    others = [key for key in small if key not in updated and key not in declared]
    sampled = others[:: max(len(others) // room, 1)][:room] if room > 0 else []
    added = [key for key in declared + sampled if key not in updated]
    updated |= {key: _entry(trials[key]) for key in added}
    if added:
        changes.append(f"Recorded {len(added)} new input{'s' * (len(added) != 1)}.")
    if changes:
        _write(example.folder / SNAPSHOT, list(updated.values()))
    return changes


def _entry(trial: Trial) -> Entry:
    return Entry(input=trial.input, result=trial.outcome.result, rejected=trial.outcome.rejected)


def _write(path: Path, entries: list[Entry]) -> None:
    def line(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False)

    def block(entry: Entry) -> str:
        # One result to a line, so that a diff names what changed.
        results = [f"        {line(k)}: {line(v)}" for k, v in encode(entry.result or {}).items()]
        outcome = (
            '"result": {\n' + ",\n".join(results) + "\n      }" if results else '"rejected": true'
        )
        return f'    {{\n      "input": {line(encode(entry.input))},\n      {outcome}\n    }}'

    body = ",\n".join(map(block, entries))
    draft = path.with_name(f".{path.name}.{os.getpid()}")
    try:
        with draft.open("w", encoding="utf-8", newline="\n") as file:
            file.write(f'{{\n  "format": {FORMAT},\n  "entries": [\n{body}\n  ]\n}}\n')
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        raise LoadError(Problem(path, f"It cannot be written: {error.strerror}.")) from None
    finally:
        draft.unlink(missing_ok=True)
