"""LaTeX to MathML, by Temml in a sandboxed worker."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from formulet.runner import Runner
from formulet.sandbox.sandbox import Job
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
        temml = Path(__file__).with_name("temml.min.js").read_text(encoding="utf-8")
        self._job = Job("temml", {"code": f"{temml}\n;{RENDER}", "data": {}})
        self._known: dict[Maths, Typeset] = {}

    def typeset(self, pieces: Iterable[Maths]) -> dict[Maths, Typeset]:
        """Give all of a page's pieces at once: starting Temml costs more than using it."""
        found = {piece: self._known.get(piece) for piece in pieces}
        if new := [piece for piece, known in found.items() if known is None]:
            outcome = self._runner.stored.run(self._job, {"pieces": new})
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

    def close(self) -> None:
        self._runner.close()
