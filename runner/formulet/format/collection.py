"""Finding examples: in a collection, in ./examples, or in the bundled gallery."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from formulet.format.example import DECLARATION, SNIPPET, Example, example_id
from formulet.format.loading import load
from formulet.problems import LoadError, Problem, suggest

DEFAULT_COLLECTION = Path("examples")


@dataclass(frozen=True)
class Collection:
    folder: Path
    examples: dict[str, Example]
    # Examples that could not be loaded, with the reasons.
    broken: dict[str, list[Problem]]


def gallery() -> Path:
    package = Path(__file__).parents[1]
    # The wheel carries the gallery inside the package; a checkout keeps it at the top.
    return (
        package / "gallery" if (package / "gallery").is_dir() else package.parents[1] / "examples"
    )


def default_path() -> Path:
    """./examples, unless the working folder is itself an example."""
    return Path() if is_example(Path()) else DEFAULT_COLLECTION


def is_example(folder: Path) -> bool:
    # Either file counts, so that a misnamed declaration is an error and not a silent skip.
    return any(os.path.lexists(folder / name) for name in (DECLARATION, SNIPPET))


def example_folders(path: Path) -> list[Path]:
    """The example at this path, or those of the collection there. Finding none is an error."""
    if path.name == DECLARATION and path.is_file():
        path = path.parent
    if not os.path.isdir(path):
        raise LoadError(Problem(path, "No such folder. Give an example or a folder of examples."))
    folders = [path] if is_example(path) else examples_under(path)
    if not folders:
        message = f"No example here. An example is a folder with {DECLARATION}: see `formulet new`."
        raise LoadError(Problem(path, message))
    return folders


def examples_under(folder: Path) -> list[Path]:
    return sorted(child for child in folder.glob("[!.]*") if is_example(child))


def subcollections(path: Path, depth: int = 3) -> list[Path]:
    """Folders of examples further down, which must not be passed over in silence."""
    if not depth or is_example(path):
        return []
    found = []
    for folder in sorted(path.glob("[!.]*")):
        is_installed = folder.name == "node_modules" or os.path.exists(folder / "pyvenv.cfg")
        if os.path.isdir(folder) and not is_example(folder) and not is_installed:
            if examples_under(folder):
                found.append(folder)
            found += subcollections(folder, depth - 1)
    return found


def lesson_files(collection: Path, order: Sequence[str] = ()) -> list[Path]:
    """Those that `order` names come first."""
    if is_example(collection):
        return []
    # Editors leave files such as .#notes.md and ~$notes.md about.
    files = (path for path in collection.glob("[!.#~_]*.md") if path.stem.upper() != "README")
    ranks = {id: rank for rank, id in enumerate(order)}
    return sorted(filter(Path.is_file, files), key=lambda p: (ranks.get(p.stem, len(order)), p))


def load_collection(
    path: str | os.PathLike[str], kept: Mapping[Path, Example] | None = None
) -> Collection:
    """Load every example but those already `kept`. A broken one does not stop the rest."""
    collection = Collection(Path(path), {}, {})
    for folder in example_folders(Path(path)):
        try:
            example = (kept or {}).get(folder) or load(folder)
            collection.examples[example.id] = example
        except LoadError as error:
            collection.broken[example_id(folder)] = error.problems
    return collection


def find_example(name: str) -> Path:
    """A folder, or an id in ./examples or the gallery."""
    for folder in (Path(name), DEFAULT_COLLECTION / name, gallery() / name):
        if is_example(folder):
            return folder
    known = [path.name for root in (DEFAULT_COLLECTION, gallery()) for path in examples_under(root)]
    hint = suggest(Path(name).name, dict.fromkeys(known))
    raise LoadError(
        Problem(Path(name), f"No such example here, in ./examples or the gallery. {hint}")
    )


def missing_example(collection: Path, id: str) -> str | None:
    """A message, unless the collection has an example with this id."""
    if not set(id) & set("/\\") and id.strip(".") and is_example(collection / id):
        return None
    ids = [folder.name for folder in examples_under(collection)]
    return f"The collection has no example {id!r}. {suggest(id, ids)}"
