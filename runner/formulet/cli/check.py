"""`formulet check`."""

import sys
from pathlib import Path
from typing import Any

import click

from formulet.checking.runners import Runners
from formulet.cli.head_start import HeadStart
from formulet.cli.options import setting_options
from formulet.settings import Settings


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
    runners = Runners(Settings.from_environment(**settings))
    # A guess at `default_path()`, which is among the slow imports.
    default = Path() if Path("example.toml").exists() else Path("examples")
    head_start = HeadStart(paths or [default], gallery, cases, seed)
    if no_cache or update or head_start.is_worthwhile:
        # The workers start up while the rest is imported.
        runners.warm()
    from formulet.atomic.files import write_file
    from formulet.checking import reporters
    from formulet.checking.checker import Checker, Options
    from formulet.cli.reporting import check_and_print, exit_code
    from formulet.format import collection

    roots = [*paths, collection.gallery()] if gallery else [*paths] or [collection.default_path()]
    with Checker(runners, Options(cases, seed, update, mutate, cache=not no_cache)) as checker:
        reports = check_and_print(checker, roots, silent=as_json, quiet=quiet, fail_fast=fail_fast)
    if not no_cache and exit_code(reports) == 0:
        head_start.note_pass()
    if as_json:
        click.echo(reporters.to_json(reports))
    if junit:
        write_file(junit, reporters.to_junit(reports), follow_link=True)
    if page:
        from formulet.checking.review import to_html  # Jinja is slow to import.

        write_file(page, to_html(reports), follow_link=True)
    sys.exit(exit_code(reports))
