"""Mistakes in files and in values, each with its place and its remedy."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Problem:
    file: Path
    message: str
    key: str | None = None
    line: int | None = None

    def __str__(self) -> str:
        place = f"{self.file}:{self.line}" if self.line else str(self.file)
        return ": ".join(filter(None, (place, self.key, self.message)))


class LoadError(Exception):
    """An example or a collection cannot be used. `problems` lists every reason found."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__(*problems)
        self.problems = list(problems)

    def __str__(self) -> str:
        return "\n".join(map(str, self.problems))


class InvalidValues(ValueError):
    """An input or a result breaks its declaration. `fields` says how, for each path."""

    def __init__(self, fields: dict[str, str]) -> None:
        super().__init__(" ".join(f"{path}: {why}" for path, why in fields.items()))
        self.fields = fields


def suggest(word: str, known: Iterable[str]) -> str:
    """A sentence that points to the nearest known name, or else lists them."""
    import difflib  # Only a mistake needs it, and every start-up imports this module.

    names = list(known)
    if nearest := difflib.get_close_matches(word[:100], names, n=1):
        return f"Did you mean {nearest[0]!r}?"
    if not names:
        return "None is declared."
    return f"Known: {', '.join(names[:30])}{', …' if len(names) > 30 else ''}."
