"""`formulet check`."""

import itertools
import os
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import click
from rich.console import Console
from rich.progress import MofNCompleteColumn, Progress
from rich.text import Text

from formulet.atomic.files import write_file
from formulet.checking import reporters
from formulet.checking.checker import Checker, Options
from formulet.checking.report import Report
from formulet.checking.selection import select
from formulet.cli.options import setting_options
from formulet.format import collection
from formulet.format.configuration import CONFIGURATION
from formulet.settings import Settings
from formulet.terminal import printable

# With more examples than this, those that pass are only counted.
MOST_LISTED = 50
BADGES = {"passed": ("pass", "green"), "failed": ("FAIL", "red"), "broken": ("ERROR", "red")}


@click.command()
@click.argument("paths", nargs=-1, type=click.Path(path_type=Path), metavar="[PATH]...")
@click.option("--gallery", is_flag=True, help="Check the bundled gallery.")
@click.option(
    "--cases", type=click.IntRange(1, 1_000_000), default=1000, help="Inputs to generate."
)
@click.option("--seed", type=int, default=0, help="Another seed generates other inputs.")
@click.option("--update", is_flag=True, help="Write snapshot.json for each example that passes.")
@click.option("--mutate", is_flag=True, help="List small changes that the check would not notice.")
@click.option("--no-cache", is_flag=True, help="Check even what has not changed.")
@click.option("--fail-fast", is_flag=True, help="Stop at the first failure.")
@click.option("--quiet", "-q", is_flag=True, help="Print only failures and the summary.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--junit", type=click.Path(dir_okay=False, path_type=Path), help="Write JUnit XML here."
)
@click.option(
    "--report",
    "page",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Write one HTML page for a reviewer here.",
)
@setting_options(Settings)
def check(
    paths: tuple[Path, ...],
    gallery: bool,
    cases: int,
    seed: int,
    update: bool,
    mutate: bool,
    no_cache: bool,
    fail_fast: bool,
    quiet: bool,
    as_json: bool,
    junit: Path | None,
    page: Path | None,
    **settings: Any,
) -> None:
    """Check examples, collections, or what depends on some files. The default is ./examples."""
    roots = [*paths, *[collection.gallery()] * gallery] or [collection.default_path()]
    options = Options(cases, seed, update, mutate, cache=not no_cache)
    with Checker(Settings.from_environment(**settings), options) as checker:
        reports = check_aloud(checker, roots, silent=as_json, quiet=quiet, fail_fast=fail_fast)
    if as_json:
        click.echo(reporters.to_json(reports))
    if junit:
        write_file(junit, reporters.to_junit(reports), follow_link=True)
    if page:
        from formulet.checking.review import to_html  # Jinja is slow to import.

        write_file(page, to_html(reports), follow_link=True)
    sys.exit(exit_code(reports))


def exit_code(reports: Sequence[Report]) -> int:
    codes = {"passed": 0, "failed": 1, "broken": 2}
    return max((codes[report.status] for report in reports), default=0)


def check_aloud(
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
    everything = itertools.chain(checker.check_all(folders), lessons)
    console = Console(soft_wrap=True, highlight=False, markup=False, emoji=False, quiet=silent)
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    hidden = silent or not sys.stdout.isatty()
    width = min(max((len(folder.name) for folder in folders), default=0), 40)
    lists_passes = not quiet and len(folders) <= MOST_LISTED
    reports = []
    with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
        for report in progress.track(everything, len(folders), description="Checking"):
            reports.append(report)
            has_news = report.status != "passed" or report.snapshot_changes or report.mutation
            if lists_passes or has_news:
                _print(console, report, width)
            if os.environ.get("GITHUB_ACTIONS") == "true":
                for annotation in reporters.annotations(report):
                    click.echo(annotation, err=silent)
            if fail_fast and report.status != "passed":
                break
    if failed := [printable(report.id) for report in reports if report.status != "passed"]:
        console.print(f"Failed: {', '.join(failed)}")
    console.print(reporters.summary(reports), style="bold")
    return reports


def _print(console: Console, report: Report, width: int) -> None:
    word, colour = BADGES[report.status]
    line = f" {printable(report.id):<{width}}  {reporters.coverage(report)}"
    line += " (cached)" if report.cached else ""
    console.print(Text.assemble((f"{word:<5}", f"bold {colour}"), line))
    for line in reporters.detail_lines(report):
        console.print(f"      {line}")
