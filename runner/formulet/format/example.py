"""An example, as it stood on disk when it was loaded."""

import os
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from formulet.domain.base import Values
from formulet.domain.inputs import Inputs
from formulet.domain.kinds.record import Record
from formulet.domain.models import make_model
from formulet.domain.validation import Validator
from formulet.format.configuration import Configuration
from formulet.format.declaration import Declaration
from formulet.format.files import shown
from formulet.format.lines import line_of
from formulet.problems import Problem
from formulet.program import Data, Imports, Program, Requirement

DECLARATION = "example.toml"
SNIPPET = "snippet.js"
REFERENCE = "reference.py"
SNAPSHOT = "snapshot.json"


def example_id(folder: Path) -> str:
    """The folder's name, even when it is given as `.`."""
    return Path(os.path.abspath(folder)).name


@dataclass(frozen=True, eq=False)
class Example:
    id: str
    folder: Path
    declaration: Declaration = field(repr=False)
    code: str = field(repr=False)
    # None when the folder has no reference.py.
    reference: str | None = field(repr=False)
    data: dict[str, list[dict[str, Any]]] = field(repr=False)
    # The text of snapshot.json, or why it cannot be read. None when there is none.
    snapshot: str | Problem | None = field(repr=False)
    # Covers its files, data and imports. What the reference loads is known only once it has run.
    fingerprint: str = field(repr=False)
    # Where the folder is, whatever the working folder becomes.
    location: Path = field(repr=False)
    declaration_text: str = field(repr=False)
    # Its collection's, and the folders that this allows: the collection's own, and then `paths`.
    configuration: Configuration = field(repr=False)
    roots: list[Path] = field(repr=False)
    imports: Imports = field(repr=False)
    # The paths that were looked at to find them.
    consulted: frozenset[Path] = field(repr=False)

    @property
    def inputs(self) -> Inputs:
        return self.declaration.domains.inputs

    @property
    def results(self) -> Record:
        return self.declaration.domains.results

    @cached_property
    def defaults(self) -> Values:
        return self.validate_input({})

    @cached_property
    def validate_input(self) -> Validator:
        return Validator(self.inputs)

    @cached_property
    def validate_result(self) -> Validator:
        return Validator(self.results, self.inputs)

    @cached_property
    def input_model(self) -> type[BaseModel]:
        return make_model("Input", self.inputs, self.validate_input)

    @cached_property
    def result_model(self) -> type[BaseModel]:
        return make_model("Result", self.results, self.validate_result)

    def code_file(self, module: str | None) -> Path:
        """The file of an imported module, or else the snippet's."""
        if module is None:
            return self.folder / SNIPPET
        return shown(Path(os.path.normpath(self.roots[0] / module)))

    def line(self, key: str) -> int:
        """Where this key stands in the declaration."""
        return line_of(key, self.declaration_text)

    def problem(self, key: str, message: str) -> Problem:
        """A mistake at this key of the declaration, with its line."""
        return Problem(self.folder / DECLARATION, message, key, self.line(key))

    @cached_property
    def program(self) -> Program:
        declaration = self.declaration
        seed = declaration.inputs.get("seed")
        return Program(
            self.code,
            Data(self.data),
            self.imports,
            claims=tuple(claim.holds for claim in declaration.claims),
            requirements=tuple(Requirement(r.says, r.holds) for r in declaration.requires),
            tolerance=declaration.tolerance.model_dump(),
            seeded=seed is not None and seed.type == "integer",
        )
