"""Maths and values as readers see them, made ahead of time by JavaScript in a sandboxed worker."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path
from typing import Any, NamedTuple

from formulet.encoding import encode
from formulet.program import Program
from formulet.runner import Runner
from formulet.settings import Settings
from formulet.typesetting.slots import MARKER, with_markers, with_slots

RENDER = """
return { rendered: input.pieces.map(([latex, displayMode, macros]) => {
  const options = { displayMode, macros: { ...macros }, throwOnError: true, annotate: true };
  try {
    return [temml.renderToString(latex, options), null];
  } catch (error) {
    return [null, String(error.message).trim().toWellFormed()];
  }
}) };
"""
VIEW = "return input.values.map(([domain, value]) => views.view(domain, value, false));"
TEXT = """
const { declared, sources, paths, task } = input;
const textOf = (path) =>
  task
    ? views.exerciseTextAt(declared, sources, path, task)
    : views.textAt(declared, sources, path);
return paths.map((path) => textOf(path) ?? null);
"""
FIGURES = """
return input.stills.map((still) => {
  try {
    return figures.still(...still);
  } catch {
    return null;
  }
});
"""
REMEMBERED = 20_000


class Maths(NamedTuple):
    latex: str
    display: bool = False
    # Each one's name and body.
    macros: tuple[tuple[str, str], ...] = ()


class Typeset(NamedTuple):
    mathml: str | None
    error: str | None


class Still(NamedTuple):
    """A figure to draw. `declared` and `sources` are as for `Typesetter.texts`."""

    plot: dict[str, Any]
    declared: dict[str, Any]
    sources: dict[str, Any]
    # Its `width` in pixels, and `bare` for a thumbnail.
    room: dict[str, Any]


def tool_runner(workers: int = Settings.workers) -> Runner:
    """For Formulet's own JavaScript. The limits for snippets may be set too low for it."""
    return Runner(Settings(timeout_seconds=30, memory_mb=512, result_kb=32_768, workers=workers))


class Typesetter:
    def __init__(self, runner: Runner | None = None) -> None:
        """Closing it closes the runner."""
        self._runner = runner or tool_runner()
        self._temml = _with_library("temml.min.js", RENDER)
        self._view = _with_library("view.min.js", VIEW)
        self._text = _with_library("view.min.js", TEXT)
        self._known: dict[Maths, Typeset] = {}

    def typeset(self, pieces: Iterable[Maths], macros: Mapping[str, str]) -> dict[Maths, Typeset]:
        """Give all of a page's pieces at once: starting Temml costs more than using it.

        `macros` are the collection's, which a piece's own override.
        """
        whole = {piece: piece._replace(macros=(*macros.items(), *piece.macros)) for piece in pieces}
        typeset = self._typeset(whole.values())
        return {piece: typeset[with_macros] for piece, with_macros in whole.items()}

    def _typeset(self, pieces: Iterable[Maths]) -> dict[Maths, Typeset]:
        found = {piece: self._known.get(piece) for piece in pieces}
        if new := [piece for piece, known in found.items() if known is None]:
            marked = [
                (with_markers(piece.latex), piece.display, dict(piece.macros)) for piece in new
            ]
            [outcome] = self._runner.execute(self._temml, [{"pieces": marked}])
            if outcome.error:
                found |= dict.fromkeys(new, Typeset(None, outcome.error.message))
            else:
                rendered = {
                    piece: _with_slots(piece, Typeset(*pair))
                    for piece, pair in zip(new, outcome.result["rendered"], strict=True)
                }
                found |= rendered
                if len(self._known) < REMEMBERED:
                    self._known.update(rendered)
        return {piece: known for piece, known in found.items() if known}

    def views(self, values: list[tuple[dict[str, Any], Any]]) -> list[Any] | None:
        """Each value, given with its domain, as text or a table, by the widget's own view.ts.

        None if the worker fails.
        """
        tagged = [(domain, encode(value)) for domain, value in values]
        [outcome] = self._runner.execute(self._view, [{"values": tagged}])
        return None if outcome.error else outcome.result

    def texts(
        self,
        declared: dict[str, Any],
        sources: dict[str, Any],
        paths: list[str],
        task: dict[str, Any] | None,
    ) -> dict[str, str | None] | None:
        """Each path's value as results show it, by the widget's slots.ts. None if the worker fails.

        `declared` has the trees of `inputs` and `results`; `sources` has `input`, `result`, `data`.
        In an exercise, `task` has its keys.
        """
        request = {"declared": declared, "sources": encode(sources), "paths": paths, "task": task}
        [outcome] = self._runner.execute(self._text, [request])
        return None if outcome.error else dict(zip(paths, outcome.result, strict=True))

    def figures(self, stills: list[Still]) -> list[str | None]:
        """Each as SVG and a legend, by the widget's plots/still.ts, or None if that fails.

        Give all of a page's at once: starting Observable Plot costs more than using it.
        """
        if not stills:
            return []
        tagged = [still._replace(sources=encode(still.sources)) for still in stills]
        [outcome] = self._runner.execute(self._figures, [{"stills": list(map(list, tagged))}])
        return [None] * len(stills) if outcome.error else outcome.result

    @cached_property
    def _figures(self) -> Program:
        return _with_library("figures.min.js", FIGURES)

    def close(self) -> None:
        self._runner.close()


def _with_slots(piece: Maths, typeset: Typeset) -> Typeset:
    if typeset.mathml is None:
        return Typeset(None, re.sub(rf"\{{?{MARKER}\d*\}}?", r"\\val{…}", typeset.error or ""))
    mathml = with_slots(typeset.mathml, piece.latex)
    if MARKER in mathml:
        return Typeset(None, r"\val must stand by itself in maths, outside \text.")
    return Typeset(mathml, None)


def _with_library(library: str, code: str) -> Program:
    source = Path(__file__).with_name(library).read_text(encoding="utf-8")
    return Program(f"{source}\n;{code}")
