"""From a folder to an example."""

import hashlib
import os
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic_core import to_json

from formulet.domain.places import head_of
from formulet.format.configuration import read_configuration
from formulet.format.data.tables import read_table
from formulet.format.declaration import DataFile, Declaration
from formulet.format.example import DECLARATION, REFERENCE, SNAPSHOT, SNIPPET, Example, example_id
from formulet.format.files import publishing_fault, read_published, read_text, shown
from formulet.format.lines import with_line
from formulet.format.parsing import parse_table
from formulet.problems import InvalidValues, LoadError, Problem
from formulet.program import Imports

T = TypeVar("T")


def load(folder: str | os.PathLike[str]) -> Example:
    """Load the example in a folder, or raise LoadError with everything that is wrong."""
    example, problems = load_with_problems(Path(folder))
    if example is None or problems:
        raise LoadError(*problems)
    return example


def load_with_problems(folder: Path) -> tuple[Example | None, list[Problem]]:
    """An example that has problems is good for finding more of them, and for nothing else."""
    if not os.path.isdir(folder):
        return None, [
            Problem(folder, f"No such folder. An example is a folder with {DECLARATION}.")
        ]
    problems: list[Problem] = []

    def attempt(read: Callable[..., T], *arguments: Any) -> T | None:
        try:
            return read(*arguments)
        except LoadError as error:
            problems.extend(error.problems)
            return None

    path, collection = folder / DECLARATION, folder.resolve().parent
    if (configuration := attempt(read_configuration, shown(collection))) is None:
        return None, problems
    roots = configuration.roots(collection)
    text = attempt(read_published, path, roots)
    parsed = None if text is None else attempt(parse_table, Declaration, text, path)
    code = attempt(read_published, folder / SNIPPET, roots)
    reference = attempt(read_text, folder / REFERENCE) if (folder / REFERENCE).exists() else None
    if text is None or parsed is None:
        return None, problems
    declaration, found = parsed
    mistakes = [each for each in declaration.domains.mistakes if not each.harmless]
    problems += found + [Problem(path, each.message, each.key) for each in mistakes]
    data = {
        name: attempt(_read_data, folder, roots, name, spec) or []
        for name, spec in declaration.data.items()
    }
    consulted: set[Path] = set()
    imports = None if code is None else attempt(_link, code, folder / SNIPPET, roots, consulted)
    example = None
    if code is not None and imports is not None and not mistakes:
        location = Path(os.path.abspath(folder))
        snapshot = _read_snapshot(folder / SNAPSHOT)
        loaded = [text, code, reference, data, configuration, imports.to_wire()]
        loaded.append(snapshot.message if isinstance(snapshot, Problem) else snapshot)
        fingerprint = hashlib.sha256(to_json(loaded)).hexdigest()[:32]
        example = Example(
            example_id(folder),
            folder,
            declaration,
            code,
            reference,
            data,
            snapshot,
            fingerprint,
            location,
            text,
            configuration,
            roots,
            imports,
            frozenset(consulted),
        )
        problems += _invalid_defaults(example)
    return example, [with_line(each, text) if each.file == path else each for each in problems]


def _link(code: str, snippet: Path, roots: list[Path], consulted: set[Path]) -> Imports:
    if "import" not in code:
        return Imports()
    from formulet.format.modules.linking import Linker  # Slow to import, and often not needed.

    linker = Linker(roots)
    try:
        imports = linker.link(code, snippet)
    except LoadError as error:
        linker.problems += error.problems
    consulted |= linker.resolver.consulted
    if linker.problems:
        raise LoadError(*linker.problems)
    return imports


def _invalid_defaults(example: Example) -> Iterator[Problem]:
    try:
        example.validate_input({})
    except InvalidValues as error:
        for path, why in error.fields.items():
            name = head_of(path, example.declaration.inputs)
            key = f"inputs.{name}.default{path.removeprefix(name)}"
            yield example.problem(key, f"{why} Change the default or its limits.")


def _read_data(folder: Path, roots: list[Path], name: str, spec: DataFile) -> list[dict[str, Any]]:
    path = folder / spec.file.replace("\\", "/")
    if fault := publishing_fault(path, roots):
        message = f"{spec.file!r} {fault}"
        raise LoadError(Problem(folder / DECLARATION, message, f"data.{name}"))
    return read_table(path, spec)


def _read_snapshot(path: Path) -> str | Problem | None:
    """One that cannot be read fails the check, but does not stop the example from running."""
    try:
        return read_text(path) if os.path.lexists(path) else None
    except LoadError as error:
        return error.problems[0]
