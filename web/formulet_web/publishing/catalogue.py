"""Everything that a collection publishes: its examples and its lessons."""

import os
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from functools import cached_property
from pathlib import Path
from typing import Self

from pydantic_core import to_json

from formulet.format.collection import (
    Collection,
    is_example,
    lesson_files,
    load_collection,
    subcollections,
)
from formulet.format.configuration import Configuration, read_configuration
from formulet.format.example import Example
from formulet.format.limits import oversized_code
from formulet.problems import LoadError, Problem, suggest
from formulet.program import Chunk
from formulet.settings import Settings
from formulet.terminal import printable
from formulet.typesetting.lessons import Lesson, read_lesson


class Unavailable(LookupError):
    def __init__(self, message: str, details: list[str]) -> None:
        super().__init__(message)
        self.message, self.details = printable(message), details


@dataclass(frozen=True)
class Catalogue(Collection):
    lessons: dict[str, Lesson] = field(default_factory=dict)
    broken_lessons: dict[str, list[Problem]] = field(default_factory=dict)

    @classmethod
    def load(
        cls, folder: Path, settings: Settings, kept: Mapping[Path, Example] | None = None
    ) -> Self:
        catalogue = cls(**vars(load_collection(folder, kept)))
        for id, example in list(catalogue.examples.items()):
            if oversized := list(oversized_code(example, settings)):
                catalogue.broken[id] = oversized
                del catalogue.examples[id]
        for path in lesson_files(folder, catalogue.configuration.lessons):
            try:
                catalogue.lessons[path.stem] = read_lesson(path)
            except LoadError as error:
                catalogue.broken_lessons[path.stem] = error.problems
        return catalogue

    @classmethod
    def reload(cls, folder: Path, settings: Settings, kept: Mapping[Path, Example]) -> Self:
        """As `load`, but a collection that has been emptied is no error."""
        try:
            return cls.load(folder, settings, kept)
        except LoadError:
            return cls(folder, {}, {})

    @cached_property
    def configuration(self) -> Configuration:
        # If it is broken, each example says why.
        with suppress(LoadError):
            return read_configuration(
                self.folder.parent if is_example(self.folder) else self.folder
            )
        return Configuration()

    @cached_property
    def pictures(self) -> dict[str, bytes]:
        return {
            name: data for each in self.lessons.values() for name, data in each.pictures.items()
        }

    def picture(self, name: str) -> bytes:
        if name not in self.pictures:
            raise Unavailable(f"There is no picture {name[:100]!r}.", [])
        return self.pictures[name]

    @cached_property
    def problems(self) -> list[Problem]:
        message = "Only examples at the top of a collection are published. Move these up."
        nested = [Problem(folder, message) for folder in subcollections(self.folder)]
        broken = (*self.broken.values(), *self.broken_lessons.values(), nested)
        return [problem for found in broken for problem in found]

    @cached_property
    def chunks(self) -> dict[str, Chunk]:
        """All that the examples import, by key."""
        return {c.key: c for example in self.examples.values() for c in example.imports.chunks}

    def chunk_json(self, key: str) -> bytes:
        if key not in self.chunks:
            raise Unavailable("The example's modules have changed. Load the page again.", [])
        return to_json(self.chunks[key].modules)

    def example(self, id: str) -> Example:
        if id not in self.examples:
            raise self._unavailable("example", id, self.examples, self.broken)
        return self.examples[id]

    def lesson(self, id: str) -> Lesson:
        if id not in self.lessons:
            raise self._unavailable("lesson", id, self.lessons, self.broken_lessons)
        return self.lessons[id]

    def _unavailable(
        self, noun: str, id: str, known: Mapping[str, object], broken: Mapping[str, list[Problem]]
    ) -> Unavailable:
        if id not in broken:
            return Unavailable(f"There is no {noun} {id[:100]!r}. {suggest(id, known)}", [])
        # Readers see these, so the paths start at the collection.
        local = (replace(p, file=Path(os.path.relpath(p.file, self.folder))) for p in broken[id])
        return Unavailable(f"The {noun} {id!r} cannot be loaded.", list(map(printable, local)))
