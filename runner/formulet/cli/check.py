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
from formulet.cli.options import setting_options
from formulet.format import collection
from formulet.settings import Settings
from formulet.terminal import printable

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
    as_json: bool,
    junit: Path | None,
    page: Path | None,
    **settings: Any,
) -> None:
    """Regression-check examples, or collections of them. The default is ./examples."""
    roots = [*paths, *[collection.gallery()] * gallery] or [collection.default_path()]
    roots = [found for root in roots for found in _collections(root)]
    options = Options(cases, seed, update, mutate)
    with Checker(Settings.from_environment(**settings), options) as checker:
        reports = check_aloud(checker, roots, quiet=as_json)
    if as_json:
        click.echo(reporters.to_json(reports))
    if junit:
        write_file(junit, reporters.to_junit(reports), follow_link=True)
    if page:
        from formulet.checking.review import to_html  # Jinja is slow to import.

        write_file(page, to_html(reports), follow_link=True)
    sys.exit(exit_code(reports))


def _collections(root: Path) -> list[Path]:
    nested = collection.subcollections(root)
    return nested if nested and not collection.examples_under(root) else [root, *nested]


def exit_code(reports: Sequence[Report]) -> int:
    return max({"passed": 0, "failed": 1, "broken": 2}[report.status] for report in reports)


def check_aloud(checker: Checker, roots: list[Path], quiet: bool = False) -> list[Report]:
    """Check, with a progress bar on a terminal, printing each report as it comes."""
    found = (folder for root in roots for folder in collection.example_folders(root))
    folders = list({os.path.abspath(folder): folder for folder in found}.values())
    lessons = (report for root in roots for report in checker.check_lessons(root))
    everything = itertools.chain(checker.check_all(folders), lessons)
    console = Console(soft_wrap=True, highlight=False, markup=False, emoji=False, quiet=quiet)
    columns = (*Progress.get_default_columns()[:2], MofNCompleteColumn())
    hidden = quiet or not sys.stdout.isatty()
    width = min(max(len(folder.name) for folder in folders), 40)
    reports = []
    with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
        for report in progress.track(everything, len(folders), description="Checking"):
            reports.append(report)
            word, colour = BADGES[report.status]
            line = f" {printable(report.id):<{width}}  {reporters.coverage(report)}"
            console.print(Text.assemble((f"{word:<5}", f"bold {colour}"), line))
            for line in reporters.detail_lines(report):
                console.print(f"      {line}")
            if os.environ.get("GITHUB_ACTIONS") == "true":
                for annotation in reporters.annotations(report):
                    click.echo(annotation, err=quiet)
    console.print(reporters.summary(reports), style="bold")
    return reports
