"""Maths and values as readers see them, made ahead of time by JavaScript in a sandboxed worker."""

from collections.abc import Iterable
from pathlib import Path
from typing import Any, NamedTuple

from formulet.encoding import encode
from formulet.program import Program
from formulet.runner import Runner
from formulet.settings import Settings

RENDER = """
return { rendered: input.pieces.map(([latex, displayMode]) => {
  try {
    return [temml.renderToString(latex, { displayMode, throwOnError: true, annotate: true }), null];
  } catch (error) {
    return [null, String(error.message).trim().toWellFormed()];
  }
}) };
"""
FORMAT = "return input.values.map((value) => formatting.format(value));"
REMEMBERED = 20_000


class Maths(NamedTuple):
    latex: str
    display: bool = False


class Typeset(NamedTuple):
    mathml: str | None
    error: str | None


class Typesetter:
    def __init__(self) -> None:
        # Its own limits: those for snippets may be set too low for a long lesson.
        self._runner = Runner(Settings(timeout_seconds=20, result_kb=32_768))
        self._temml = _with_library("temml.min.js", RENDER)
        self._format = _with_library("format.min.js", FORMAT)
        self._known: dict[Maths, Typeset] = {}

    def typeset(self, pieces: Iterable[Maths]) -> dict[Maths, Typeset]:
        """Give all of a page's pieces at once: starting Temml costs more than using it."""
        found = {piece: self._known.get(piece) for piece in pieces}
        if new := [piece for piece, known in found.items() if known is None]:
            [outcome] = self._runner.execute(self._temml, [{"pieces": new}])
            if outcome.error:
                found |= dict.fromkeys(new, Typeset(None, outcome.error.message))
            else:
                rendered = dict(
                    zip(new, map(Typeset._make, outcome.result["rendered"]), strict=True)
                )
                found |= rendered
                if len(self._known) < REMEMBERED:
                    self._known.update(rendered)
        return {piece: known for piece, known in found.items() if known}

    def readable(self, values: dict[str, Any]) -> dict[str, str] | None:
        """Each value as the widget shows it, by the widget's own code. None if the worker fails."""
        [outcome] = self._runner.execute(self._format, [{"values": encode([*values.values()])}])
        return None if outcome.error else dict(zip(values, outcome.result, strict=True))

    def close(self) -> None:
        self._runner.close()


def _with_library(library: str, code: str) -> Program:
    source = Path(__file__).with_name(library).read_text(encoding="utf-8")
    return Program(f"{source}\n;{code}")
