"""One example's check from start to end, and many of them side by side."""

import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, Self

from formulet.checking import findings
from formulet.checking.cases import check_cases
from formulet.checking.coverage import is_only_nan, too_few_inputs, too_little_compared
from formulet.checking.inputs import choose_inputs, valid_inputs
from formulet.checking.lesson_lint import lint_lesson
from formulet.checking.lint import lint
from formulet.checking.mutation import mutate, time_for_mutants
from formulet.checking.report import Finding, Report
from formulet.checking.reproduction import repeat_command
from formulet.checking.requirements import Undecided, check_defaults, meeting_requirements
from formulet.checking.shrinking import shrink
from formulet.checking.snapshot import check_snapshot, update_snapshot
from formulet.checking.snapshot_file import read_snapshot
from formulet.checking.trials import Fault, Trial, try_inputs
from formulet.domain.comparison import Comparison
from formulet.domain.places import dotted
from formulet.format.example import Example, example_id
from formulet.format.limits import oversized_code
from formulet.format.loading import load_with_problems
from formulet.problems import LoadError, Problem
from formulet.reference.reference import Reference
from formulet.runner import Runner
from formulet.settings import Settings
from formulet.typesetting.lessons import lesson_files
from formulet.typesetting.typesetter import Typesetter


@dataclass(frozen=True)
class Options:
    cases: int = 1000
    seed: int = 0
    update: bool = False
    mutate: bool = False


class Checker:
    """Owns the workers that checks need. Safe to share between threads."""

    def __init__(self, settings: Settings | None = None, options: Options | None = None) -> None:
        self.options = options or Options()
        self._runner = Runner(settings)
        self._for_mutants: list[Runner] = []
        self._typesetter = Typesetter()

    def check_all(self, folders: Sequence[Path]) -> Iterator[Report]:
        """Reports in the order of the folders."""
        threads = ThreadPoolExecutor(self._runner.settings.workers)
        try:
            yield from threads.map(self.check, folders)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def check(self, folder: Path) -> Report:
        # They start up side by side while the example is read.
        self._runner.warm(verify=True)
        example, problems = load_with_problems(folder)
        if example is None:
            return Report(example_id(folder), folder, findings=_file_findings(problems))
        return self.check_example(example, problems)

    def check_example(self, example: Example, problems: Sequence[Problem] = ()) -> Report:
        """Check the example as it was loaded. `problems` are those that loading it found."""
        began = time.monotonic()
        report = Report(example.id, example.folder, example.fingerprint)
        report.findings += _file_findings(problems)
        if oversized := list(oversized_code(example, self._runner.settings)):
            report.findings += _file_findings(oversized)
            return report
        with self._runner.open_reference(example) as reference:
            report.dependencies = reference.dependencies
            reference.warm()
            try:
                report.findings += [Finding.of("lint", p) for p in lint(example, self._typesetter)]
                if not problems:
                    self._test(example, reference, report)
            except LoadError as error:
                report.findings += _file_findings(error.problems)
            except Undecided as error:
                report.findings.append(error.finding)
        for finding in report.findings:
            finding.command = self._command(example, finding)
        report.seconds = time.monotonic() - began
        return report

    def _command(self, example: Example, finding: Finding) -> str | None:
        if finding.input is None:
            return None
        options = {"--cases": self.options.cases, "--seed": self.options.seed}
        return repeat_command(example.folder, finding, self._runner.settings, options)

    def check_lessons(self, collection: Path) -> Iterator[Report]:
        """A report for each lesson that has a problem."""
        for path in lesson_files(collection):
            if problems := lint_lesson(path, self._typesetter):
                yield Report(
                    path.name, collection, findings=[Finding.of("lint", p) for p in problems]
                )

    def _test(self, example: Example, reference: Reference, report: Report) -> None:
        options = self.options
        entries = read_snapshot(example)
        report.findings += check_defaults(self._runner, example)
        screen = partial(meeting_requirements, self._runner, example)
        chosen = choose_inputs(example, screen, options.cases, options.seed)
        inputs, report.exhaustive = chosen.inputs, chosen.exhaustive
        if entries:
            recorded = screen(valid_inputs(example, [entry.input for entry in entries]))
            inputs = valid_inputs(example, inputs + recorded)
        trials = self._compare(example, reference, inputs, report)
        failing = [t.input for t in trials if t.outcome.error and not t.outcome.rejected]
        report.findings += findings.result_names(example, trials)
        report.findings += findings.for_readers(example, trials)
        report.findings += check_cases(self._runner, example, skip=failing)
        if not report.findings:
            report.findings += too_few_inputs(example, chosen, options.cases)
            report.findings += too_little_compared(example, trials, report)
        by_input = {repr(trial.input): trial for trial in trials if entries or options.update}
        if options.update and not report.findings:
            report.snapshot_changes = update_snapshot(example, entries, by_input)
        elif len(trials) == len(inputs):
            report.findings += check_snapshot(example, entries, by_input)
        if options.mutate and not report.findings:
            seconds = time_for_mutants(example, trials, self._runner)
            with Runner(self._runner.settings, timeout_seconds=seconds) as short_limit:
                self._for_mutants.append(short_limit)
                report.mutation = mutate(example, trials, short_limit)

    def _compare(
        self, example: Example, reference: Reference, inputs: list[dict[str, Any]], report: Report
    ) -> list[Trial]:
        comparison = Comparison()
        trials = list(try_inputs(self._runner, reference, example, inputs, comparison))
        first: dict[Fault, Trial] = {}
        for trial in trials:
            for fault in trial.faults:
                first.setdefault(fault, trial)
            if trial.differences:
                continue
            if trial.outcome.rejected:
                report.rejected += 1
            elif is_only_nan([*trial.outcome.result.values()]):
                report.only_nan += 1
            else:
                report.compared += 1
        report.exhaustive &= len(trials) == len(inputs)
        report.worst_error, report.worst_path = (
            comparison.worst_error,
            dotted(comparison.worst_place),
        )
        report.worst_share_of_tolerance = comparison.worst_share
        for fault, trial in first.items():
            smallest = self._shrunk(example, reference, fault, trial)
            finding = findings.describe(example, fault, smallest)
            if finding.input is not None and self._rests_on_earlier_calls(example, fault, smallest):
                finding.message += (
                    " On this input alone it does not happen: the reference keeps state between "
                    "calls, or is random."
                )
                finding.repeats_alone = False
            report.findings.append(finding)
        return trials

    def _rests_on_earlier_calls(self, example: Example, fault: Fault, trial: Trial) -> bool:
        if trial.costly or fault.kind not in ("disagreement", "reference"):
            return False
        with self._runner.open_reference(example) as fresh:
            [again] = try_inputs(self._runner, fresh, example, [trial.input])
        return fault not in again.faults

    def _shrunk(self, example: Example, reference: Reference, fault: Fault, trial: Trial) -> Trial:
        def first_failing(inputs: list[dict[str, Any]]) -> Trial | None:
            trials = try_inputs(self._runner, reference, example, inputs)
            return next((other for other in trials if fault in other.faults), None)

        pointless = trial.costly or trial.answer.unusable or fault.which == "syntax_error"
        return trial if pointless else shrink(example, trial, first_failing)

    def close(self) -> None:
        for runner in (self._runner, *self._for_mutants):
            runner.close()
        self._typesetter.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _file_findings(problems: Sequence[Problem]) -> list[Finding]:
    return [Finding.of("file", problem) for problem in problems]
