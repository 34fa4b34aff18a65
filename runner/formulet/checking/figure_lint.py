"""Mistakes in what an example shows: its worked formula and its plots."""

from collections.abc import Iterator

from formulet.format.example import Example
from formulet.format.paths import PathError, resolve
from formulet.typesetting.markdown import declared_maths
from formulet.typesetting.slots import paths_in

Note = tuple[str, str]


def lint_worked(example: Example) -> Iterator[Note]:
    for key, piece in declared_maths(example.declaration):
        for path in paths_in(piece.latex):
            if key != "worked":
                yield key, rf"\val{{{path}}} is filled in only in worked. Move it there."
                continue
            try:
                resolve(example, path)
            except PathError as error:
                yield key, str(error)
