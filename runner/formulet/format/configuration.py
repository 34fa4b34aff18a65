"""formulet.toml, the optional file at the top of a collection."""

import os
import re
from pathlib import Path

from pydantic import Field

from formulet.domain.spec import Table, optional
from formulet.format.files import read_published
from formulet.format.lines import with_line
from formulet.format.parsing import parse_table
from formulet.problems import LoadError, Problem
from formulet.settings import time_zone_fault

CONFIGURATION = "formulet.toml"


class Configuration(Table):
    """A Formulet collection."""

    title: str | None = optional("The collection's name, in plain text.")
    paths: list[str] = Field(
        default=[], description="Other folders that snippets and references may import from."
    )
    lessons: list[str] = Field(default=[], description="The lessons' ids, in order.")
    macros: dict[str, str] = Field(default={}, description="For all LaTeX in the collection.")
    time_zones: list[str] = Field(default=[], description="Zones to check in, as well as UTC.")

    def roots(self, collection: Path) -> list[Path]:
        """The folders that readers may be sent files from, the collection's own first."""
        paths = (collection / path.replace("\\", "/") for path in self.paths)
        return [Path(os.path.realpath(folder)) for folder in (collection, *paths)]


def read_configuration(collection: Path) -> Configuration:
    path = collection / CONFIGURATION
    if not os.path.lexists(path):
        return Configuration()
    text = read_published(path, [collection])
    configuration, problems = parse_table(Configuration, text, path)
    for index, written in enumerate(configuration.paths):
        if not os.path.isdir(collection / written.replace("\\", "/")):
            message = f"{written!r} is not a folder. Write its path from this file's folder."
            problems.append(Problem(path, message, f"paths[{index}]"))
    for index, zone in enumerate(configuration.time_zones):
        if fault := time_zone_fault(zone):
            problems.append(Problem(path, fault, f"time_zones[{index}]"))
    for name in configuration.macros:
        if not re.fullmatch(r"\\([A-Za-z]+|.)", name):
            message = f"{name} is not a macro's name. Write a backslash and letters: '\\E'."
            problems.append(Problem(path, message, "macros"))
    if problems:
        raise LoadError(*(with_line(problem, text) for problem in problems))
    return configuration
