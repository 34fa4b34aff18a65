"""The `example` and `exercise` blocks of a lesson."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from markdown_it.token import Token
from mdit_py_plugins.attrs.parse import ParseError, parse
from pydantic import Field

from formulet.domain.spec import Table
from formulet.format.lines import with_line
from formulet.format.parsing import parse_table, parse_toml
from formulet.problems import LoadError, Problem, suggest

PARTS = ("inputs", "results", "figures")
VIEWS = ("compact", "full")


class Exercise(Table):
    """A question that is answered by running an example."""

    ask: str = Field(description="The result that is asked for.")
    says: str = Field(description="The question, in Markdown.")
    vary: list[str] = Field(default=[], description="The inputs that get fresh numbers.")
    digits: int | None = Field(None, ge=1, le=12, description="Significant digits to get right.")
    input: dict[str, Any] = Field(default={}, description="The starting inputs.")


@dataclass(frozen=True)
class Embed:
    # The example's.
    id: str
    input: dict[str, Any] = field(default_factory=dict)
    line: int = 1
    # What links and \val call it.
    name: str | None = None
    view: str | None = None
    # For each of PARTS that the author chose from, what is shown.
    shown: dict[str, list[str]] = field(default_factory=dict)
    exercise: Exercise | None = None


def is_embed(token: Token) -> bool:
    return token.type == "fence" and token.info.split()[:1] in (["example"], ["exercise"])


def split_attributes(text: str) -> tuple[str, dict[str, str]]:
    """Takes a closing `{#id key="value"}` off a line."""
    if found := re.search(r"(?:^|(?<=\s))\{\s*(?:#|\w+=)[^{}]*\}\s*$", text):
        try:
            return text[: found.start()].strip(), parse(found[0])[1]
        except ParseError:
            pass  # It stays text, where its author will see it.
    return text.strip(), {}


def read_embed(fence: Token, path: Path) -> Embed:
    line = (fence.map or [0])[0] + 1
    heading, attributes = split_attributes(fence.info)
    kind = heading.split()[0]
    id = heading.removeprefix(kind).strip()
    if faults := list(_attribute_faults(kind, attributes)):
        raise LoadError(*(Problem(path, fault, line=line) for fault in faults))
    if kind == "exercise":
        exercise = _read_exercise(fence.content, path, line)
        return Embed(id, exercise.input, line, attributes.get("id"), exercise=exercise)
    try:
        input = parse_toml(fence.content)
    except ValueError as error:
        message = f"The starting inputs are not valid TOML: {error}. Write one name = value a line."
        raise LoadError(Problem(path, message, id, line)) from None
    shown = {part: re.findall(r"[^\s,]+", attributes[part]) for part in PARTS if part in attributes}
    return Embed(id, input, line, attributes.get("id"), attributes.get("view"), shown)


def _attribute_faults(kind: str, attributes: dict[str, str]) -> Iterator[str]:
    known = ["id", "view", *PARTS] if kind == "example" else ["id"]
    for key in attributes:
        if key not in known:
            yield f"An {kind} block has no option {key!r}. {suggest(key, known)}"
    if (view := attributes.get("view", VIEWS[0])) not in VIEWS:
        yield f"There is no view {view!r}. {suggest(view, VIEWS)}"


def _read_exercise(body: str, path: Path, line: int) -> Exercise:
    try:
        exercise, problems = parse_table(Exercise, body, path)
    except LoadError as error:
        problems = error.problems
    if problems := [with_line(problem, body) for problem in problems]:
        raise LoadError(*(Problem(path, p.message, p.key, line + (p.line or 0)) for p in problems))
    return exercise
