"""`formulet build`."""

import sys
from pathlib import Path
from typing import Any

import click

from formulet.checking.checker import Checker, Options
from formulet.cli.options import setting_options
from formulet.cli.reporting import check_and_print, exit_code
from formulet.settings import Settings
from formulet.terminal import printable
from formulet_web.publishing.destination import replace_site, require_ours
from formulet_web.publishing.export import Export
from formulet_web.service.app import default_collection


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path), metavar="[DIR]")
@click.option("--out", required=True, type=click.Path(path_type=Path), help="Where to write it.")
@click.option("--no-cache", is_flag=True, help="Check even what has not changed.")
@setting_options(Settings)
def build(folder: Path | None, out: Path, no_cache: bool, **given: Any) -> None:
    """Check a collection, then write its pages and widgets as a static site."""
    settings = Settings.from_environment(**given)
    folder = folder or default_collection()
    require_ours(out)
    with Checker(settings, Options(cache=not no_cache)) as checker:
        reports = check_and_print(checker, [folder])
    if code := exit_code(reports):
        click.secho("Nothing was written: only a collection that passes is published.", fg="red")
        sys.exit(code)
    with Export(folder, reports, settings) as export:
        replace_site(out, export.files())
    click.echo(printable(f"Wrote the site to {out}."))
