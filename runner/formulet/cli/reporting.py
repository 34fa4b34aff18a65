"""A check as it shows in a terminal or a log, and as its exit code."""

import itertools
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

import click

from formulet.checking import reporters
from formulet.checking.checker import Checker
from formulet.checking.report import Report
from formulet.checking.selection import Selection, select
from formulet.format.collection import lesson_files
from formulet.format.configuration import CONFIGURATION
from formulet.terminal import printable

# With more examples than this, those that pass are only counted.
MOST_LISTED = 50
BADGES = {"passed": ("pass", "green"), "failed": ("FAIL", "red"), "broken": ("ERROR", "red")}
BAR_WIDTH = 30


def exit_code(reports: Sequence[Report]) -> int:
    codes = {"passed": 0, "failed": 1, "broken": 2}
    return max((codes[report.status] for report in reports), default=0)


def check_and_print(
    checker: Checker,
    paths: list[Path],
    *,
    silent: bool = False,
    quiet: bool = False,
    fail_fast: bool = False,
) -> list[Report]:
    """Check, with a progress bar on a terminal, printing each report as it comes."""
    selection = select(paths)
    folders = selection.folders
    lessons = (
        report
        for root, names in selection.lessons.items()
        if names is None or names
        for report in checker.check_lessons(root)
        if names is None or report.id in (*names, CONFIGURATION)
    )
    everything: Iterable[Report] = itertools.chain(checker.check_all(folders), lessons)
    if folders and not silent and sys.stdout.isatty():
        everything = _with_progress(everything, len(folders))
    width = min(max((len(folder.name) for folder in folders), default=0), 40)
    lists_passes = not quiet and len(folders) <= MOST_LISTED
    reports = []
    for report in everything:
        reports.append(report)
        has_news = report.status != "passed" or report.snapshot_changes or report.mutation
        if not silent and (lists_passes or has_news):
            _print(report, width)
        if os.environ.get("GITHUB_ACTIONS") == "true":
            for annotation in reporters.annotations(report):
                click.echo(annotation, err=silent)
        if fail_fast and report.status != "passed":
            break
    if not silent:
        if lists_passes and not (fail_fast and exit_code(reports)):
            _print_sound_lessons(selection, reports, width)
        if not quiet and not (folders or any(selection.lessons.values())):
            _say("No example or lesson depends on these files.")
        if failed := [printable(report.id) for report in reports if report.status != "passed"]:
            _say(f"Failed: {', '.join(failed)}")
        _say(click.style(reporters.summary(reports), bold=True))
    return reports


def _with_progress(reports: Iterable[Report], total: int) -> Iterator[Report]:
    """The bar shows only while the next report is awaited, so nothing is printed through it."""
    remaining = iter(reports)
    for count in itertools.count():
        done = min(count, total)
        bar = f"Checking [{'#' * (BAR_WIDTH * done // total):<{BAR_WIDTH}}] {done}/{total}"
        click.echo(bar, nl=False)
        try:
            report = next(remaining, None)
        finally:
            click.echo(f"\r{' ' * len(bar)}\r", nl=False)
        if report is None:
            return
        yield report


def _headline(status: str, name: str, width: int) -> str:
    word, colour = BADGES[status]
    return click.style(f"{word:<5}", fg=colour, bold=True) + f" {printable(name):<{width}}  "


def _print(report: Report, width: int) -> None:
    line = _headline(report.status, report.id, width) + reporters.coverage(report)
    if report.cached:
        line += " (cached)"
    elif report.status == "passed" and not report.dependencies.complete:
        line += " (cannot be cached)"
    _say(line)
    for line in reporters.detail_lines(report):
        _say(f"      {line}")


def _print_sound_lessons(selection: Selection, reports: list[Report], width: int) -> None:
    """Only a lesson with a problem has a report."""
    faulty = {report.folder / report.id for report in reports}
    for root, names in selection.lessons.items():
        for path in lesson_files(root):
            if path not in faulty and (names is None or path.name in names):
                _say(f"{_headline('passed', path.name, width)}a lesson")


def _say(text: str) -> None:
    forced = True if os.environ.get("FORCE_COLOR") else None
    click.echo(text, color=False if os.environ.get("NO_COLOR") else forced)
