"""One example's check from start to end, and many of them side by side."""

import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import Self
from weakref import WeakSet

from formulet.checking import trial_lint
from formulet.checking.caching import CachedReference, CheckCache
from formulet.checking.cases import check_cases
from formulet.checking.coverage import stopped_early, too_few_inputs, too_little_compared
from formulet.checking.explaining import explain
from formulet.checking.hunting import Hunt
from formulet.checking.inputs import choose_inputs, valid_inputs
from formulet.checking.lint import lint, lint_lesson_order
from formulet.checking.mutation import mutate, time_for_mutants
from formulet.checking.pursuit import pursue
from formulet.checking.report import Finding, Report
from formulet.checking.reproduction import repeat_command
from formulet.checking.requirements import Undecided, check_defaults, meeting_requirements
from formulet.checking.runners import Runners
from formulet.checking.snapshot import check_snapshot, update_snapshot
from formulet.checking.snapshot_file import read_snapshot
from formulet.checking.tally import tally
from formulet.checking.terms import terms
from formulet.checking.trials import Bench
from formulet.domain.base import Values
from formulet.format.collection import lesson_files
from formulet.format.configuration import CONFIGURATION
from formulet.format.example import Example, example_id
from formulet.format.limits import oversized_code
from formulet.format.loading import load_with_problems
from formulet.problems import LoadError, Problem
from formulet.runner import Runner
from formulet.settings import Settings
from formulet.typesetting.typesetter import Typesetter


@dataclass(frozen=True)
class Options:
    cases: int = 1000
    seed: int = 0
    update: bool = False
    mutate: bool = False
    cache: bool = True


class Checker:
    """Owns the workers that checks need. Safe to share between threads."""

    def __init__(
        self, settings: Settings | Runners | None = None, options: Options | None = None
    ) -> None:
        """In place of settings it takes `Runners` that are starting already, and closes them."""
        self.options = options or Options()
        self._runners = settings if isinstance(settings, Runners) else Runners(settings)
        self._runner = self._runners.examples
        self._typesetter = Typesetter(self._runners.tools)
        self._for_mutants: WeakSet[Runner] = WeakSet()
        self._zoned: dict[str, Runner] = {}
        self._lock = threading.Lock()
        self._hunts = ThreadPoolExecutor(self._runner.settings.workers)
        self._under_way: set[Example] = set()

    def check_all(self, folders: Sequence[Path]) -> Iterator[Report]:
        """Reports in the order of the folders."""
        threads = ThreadPoolExecutor(self._runner.settings.workers)
        try:
            yield from threads.map(self.check, folders)
        finally:
            threads.shutdown(wait=False, cancel_futures=True)

    def check(self, folder: Path) -> Report:
        example, problems = load_with_problems(folder)
        if example is None:
            return Report(example_id(folder), folder, findings=_file_findings(problems))
        return self.check_example(example, problems)

    def check_example(self, example: Example, problems: Sequence[Problem] = ()) -> Report:
        """Check the example as it was loaded. `problems` are those that loading it found."""
        may_cache = self.options.cache and not (problems or self.options.update)
        cache = CheckCache(example, self._runner.settings, self.options) if may_cache else None
        if cache and (cached := cache.verdict()):
            return cached
        self._under_way.add(example)
        try:
            return self._check_afresh(example, problems, cache)
        finally:
            self._under_way.discard(example)

    def _check_afresh(
        self, example: Example, problems: Sequence[Problem], cache: CheckCache | None
    ) -> Report:
        self._runners.warm()
        began = time.monotonic()
        report = Report(example.id, example.folder, example.fingerprint)
        report.terms = terms(example, self.options.cases, self.options.seed)
        report.findings += _file_findings(problems)
        if oversized := list(oversized_code(example, self._runner.settings)):
            report.findings += _file_findings(oversized)
            return report
        with self._runner.open_reference(example) as reference:
            report.dependencies = reference.dependencies
            reference.warm()
            cached_reference = cache and CachedReference(reference, cache)
            try:
                report.findings += [Finding.of("lint", p) for p in lint(example, self._typesetter)]
                if not problems:
                    self._test(Bench(self._runner, cached_reference or reference, example), report)
            except LoadError as error:
                report.findings += _file_findings(error.problems)
            except Undecided as error:
                report.findings.append(error.finding)
        for finding in report.findings:
            finding.command = finding.command or self._command(self._runner, example, finding)
        report.seconds = time.monotonic() - began
        if cache and cached_reference:
            cache.store(report, cached_reference)
        return report

    def _command(self, runner: Runner, example: Example, finding: Finding) -> str | None:
        if finding.input is None:
            return None
        options = {"--cases": self.options.cases, "--seed": self.options.seed}
        return repeat_command(example.folder, finding, runner.settings, options)

    def check_lessons(self, collection: Path) -> Iterator[Report]:
        """A report for each lesson that has a problem."""
        if problems := list(lint_lesson_order(collection)):
            yield _lint_report(CONFIGURATION, collection, problems)
        yield from (r for r in map(self.check_lesson, lesson_files(collection)) if r.findings)

    def check_lesson(self, path: Path) -> Report:
        # Slow to import, and most checks of one example have no use for them.
        from formulet.checking.lesson_lint import lint_lesson
        from formulet.typesetting.lessons import read_lesson

        try:
            problems = lint_lesson(read_lesson(path), path.parent, self._runner, self._typesetter)
        except LoadError as error:
            problems = error.problems
        return _lint_report(path.name, path.parent, problems)

    def _test(self, bench: Bench, report: Report) -> None:
        options, example = self.options, bench.example
        entries = read_snapshot(example)
        report.findings += check_defaults(self._runner, example)
        screen = partial(meeting_requirements, self._runner, example)
        chosen = choose_inputs(example, screen, options.cases, options.seed)
        inputs = chosen.inputs
        if entries:
            recorded = screen(valid_inputs(example, [entry.input for entry in entries]))
            inputs = valid_inputs(example, inputs + recorded)
        hunt = Hunt(self._runners.tools, example, options.cases, options.seed)
        spare = self._hunts if len(self._under_way) < self._runner.settings.workers else None
        pursuit = pursue(bench, hunt, inputs, exhaustive=chosen.exhaustive, spare=spare)
        sampled, traced = pursuit.sampled, pursuit.traced
        is_complete = len(sampled) == len(inputs)
        report.exhaustive = chosen.exhaustive and is_complete
        report.hunt, report.reach = pursuit.hunted, traced.reach if traced else None
        trials = sampled + pursuit.further
        report.findings += [*explain(bench, trials), *stopped_early(example, trials)]
        tally(example, trials, report)
        failing = [t.input for t in trials if t.outcome.error and not t.outcome.rejected]
        report.findings += trial_lint.result_names(example, trials)
        report.findings += trial_lint.defaults_and_plots(example, trials)
        report.findings += check_cases(bench, skip=failing)
        if example.imports.own_modules and traced and traced.read is not None:
            report.findings += trial_lint.inputs_never_read(example, traced.read, report.findings)
        if not report.findings:
            for zone in example.configuration.time_zones:
                report.findings += self._in_zone(zone, bench, [trial.input for trial in trials])
        if not report.findings:
            report.findings += too_few_inputs(example, chosen, options.cases)
            report.findings += too_little_compared(example, trials, report)
        by_input = {repr(trial.input): trial for trial in sampled if entries or options.update}
        if options.update and not report.findings:
            report.snapshot_changes = update_snapshot(bench, entries, by_input)
        elif is_complete:
            report.findings += check_snapshot(bench, entries, by_input)
        if options.mutate and not report.findings:
            seconds = time_for_mutants(example, trials, self._runner)
            entered = traced.entered if traced else set()
            with Runner(self._runner.settings, timeout_seconds=seconds) as short_limit:
                self._for_mutants.add(short_limit)
                report.mutation = mutate(bench, trials, short_limit, entered)

    def _in_zone(self, zone: str, bench: Bench, inputs: list[Values]) -> Iterator[Finding]:
        with self._lock:
            if zone not in self._zoned:
                self._zoned[zone] = Runner(self._runner.settings, time_zone=zone)
        there = replace(bench, runner=self._zoned[zone])
        trials = there.try_all(inputs)
        for finding in (*explain(there, trials), *stopped_early(bench.example, trials)):
            finding.message = f"In the time zone {zone}: {finding.message}"
            finding.command = self._command(there.runner, bench.example, finding)
            yield finding

    def close(self) -> None:
        self._hunts.shutdown(wait=False, cancel_futures=True)
        self._runners.close()
        for runner in (*self._for_mutants, *self._zoned.values()):
            runner.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _file_findings(problems: Sequence[Problem]) -> list[Finding]:
    return [Finding.of("file", problem) for problem in problems]


def _lint_report(name: str, collection: Path, problems: list[Problem]) -> Report:
    return Report(name, collection, findings=[Finding.of("lint", each) for each in problems])
