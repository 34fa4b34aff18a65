"""From the paths that a maintainer or a commit hook gives, to what must be checked."""

import os
import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from formulet.format.collection import (
    DEFAULT_COLLECTION,
    example_folders,
    examples_under,
    is_example,
    lesson_files,
    subcollections,
)
from formulet.format.configuration import CONFIGURATION
from formulet.format.example import DECLARATION, SNIPPET, Example, example_id
from formulet.format.files import shown
from formulet.format.loading import load_with_problems
from formulet.problems import LoadError, Problem

# Only a snippet or a lesson has a use for these. Of any other file, only running a reference
# shows whether it is read.
NOT_FOR_REFERENCES = (".js", ".mjs", ".cjs", ".ts", ".mts", ".cts", ".md", ".png", ".svg", ".jpg")


@dataclass
class Selection:
    folders: list[Path] = field(default_factory=list)
    # For each collection: the names of the lessons' files to check, or None for all.
    lessons: dict[Path, set[str] | None] = field(default_factory=dict)


def select(paths: list[Path]) -> Selection:
    selection = Selection()
    changed: dict[Path, set[Path]] = {}
    around = cache(_collections_around)
    for path in paths:
        if os.path.isfile(path):
            file = Path(os.path.realpath(path))
            for collection in _collections_for(Path(os.path.abspath(path))) or around():
                changed.setdefault(collection, set()).add(file)
            continue
        if not os.path.exists(path) and path.suffix:
            raise LoadError(Problem(path, "No such file or folder."))
        nested = subcollections(path)
        for root in nested if nested and not examples_under(path) else [path, *nested]:
            selection.folders += example_folders(root)
            selection.lessons[root] = None
    for collection, files in changed.items():
        folders = [each for each in examples_under(collection) if _may_depend(each, files)]
        selection.folders += folders
        words = [*map(example_id, folders), *(file.stem for file in files)]
        is_shared = any(file.name == CONFIGURATION for file in files)
        lessons = {
            each.name for each in lesson_files(collection) if is_shared or _mentions(each, words)
        }
        selection.lessons.setdefault(collection, lessons)
    selection.folders = list({os.path.abspath(f): f for f in selection.folders}.values())
    return selection


def _collections_for(file: Path) -> list[Path]:
    for folder in file.parents:
        if is_example(folder):
            return [shown(folder.parent)]
        if examples_under(folder):
            return [shown(folder)]
        if folder == Path.cwd():
            break
    return []


def _collections_around() -> list[Path]:
    """Those that may use a file outside any: ./examples and those with settings, or else all."""
    found = subcollections(Path())
    declared = [each for each in found if (each / CONFIGURATION).exists()]
    return [DEFAULT_COLLECTION, *declared] if examples_under(DEFAULT_COLLECTION) else found


def _may_depend(folder: Path, files: set[Path]) -> bool:
    real = Path(os.path.realpath(folder))
    if any(file.is_relative_to(real) for file in files):
        return True
    example, _ = load_with_problems(folder)
    # One that cannot be loaded may have been broken by these very files.
    return example is None or any(_uses(example, file) for file in files)


def _uses(example: Example, file: Path) -> bool:
    data = (example.location / spec.file for spec in example.declaration.data.values())
    if str(file) in map(os.path.realpath, (*example.consulted, *data)):
        return True
    if file.suffix in NOT_FOR_REFERENCES or file.name in (DECLARATION, SNIPPET):
        return False
    if is_example(file.parent):
        return bool(re.search(rf"\b{re.escape(file.parent.name)}\b", example.reference or ""))
    # Python may be installed from anywhere, and be imported by way of other modules.
    if file.suffix == ".py" or file.name in (example.reference or ""):
        return True
    return any(file.is_relative_to(root) for root in example.roots)


def _mentions(lesson: Path, words: list[str]) -> bool:
    try:
        content = os.fsencode(lesson.name) + lesson.read_bytes()
    except OSError:
        return True
    return any(os.fsencode(word) in content for word in words)
