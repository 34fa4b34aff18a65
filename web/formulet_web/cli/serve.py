"""`formulet serve`."""

from pathlib import Path
from typing import Any

import click

from formulet.cli.options import setting_options
from formulet.problems import LoadError
from formulet.terminal import counted, printable
from formulet_web.publishing.catalogue import Catalogue
from formulet_web.service.app import default_collection
from formulet_web.service.server import claim_port, run_server
from formulet_web.service.settings import ServerSettings


@click.command()
@click.argument("folder", required=False, type=click.Path(path_type=Path), metavar="[DIR]")
@click.option("--watch", is_flag=True, help="Reload on each save, and show the check's findings.")
@setting_options(ServerSettings)
def serve(folder: Path | None, watch: bool, **given: Any) -> None:
    """Serve pages, widgets and the API. The default is ./examples, or else the gallery."""
    settings = ServerSettings.from_environment(**given)
    folder = folder or default_collection()
    catalogue = Catalogue.load(folder, settings)
    if not catalogue.examples and not watch:
        raise LoadError(*catalogue.problems)
    for problem in catalogue.problems:
        click.secho(printable(f"Not served: {problem}"), fg="red", err=True)
    settings = claim_port(settings)
    host = f"[{settings.host}]" if ":" in settings.host else settings.host
    examples = counted(len(catalogue.examples), "example")
    click.echo(printable(f"Serving {examples} at http://{host}:{settings.port}/"))
    run_server(folder, settings, watch)
