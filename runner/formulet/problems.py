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
    names = list(known)
    if near := [name for name in names if _is_near(word[:100].lower(), name.lower())]:
        return f"Did you mean {max(near, key=lambda name: _likeness(word[:100], name))!r}?"
    if not names:
        return "None is declared."
    return f"Known: {', '.join(names[:30])}{', …' if len(names) > 30 else ''}."


def _is_near(word: str, name: str) -> bool:
    """A slip of the fingers, or a longer or shorter form. "scale" and "shape" are 0.6 alike."""
    short, long = sorted((word, name), key=len)
    abridged = len(short) >= 3 and long.startswith(short)
    return abridged or sorted(word) == sorted(name) or _likeness(word, name) >= 0.75


def _likeness(word: str, name: str) -> float:
    from difflib import (
        SequenceMatcher,
    )  # Only a mistake needs it, and start-up imports this module.

    return SequenceMatcher(None, word, name).ratio()
