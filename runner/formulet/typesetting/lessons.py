"""A lesson: a Markdown file in a collection, with embedded examples and questions."""

import os
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from markdown_it.token import Token
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from formulet.format.collection import is_example
from formulet.format.files import read_text
from formulet.problems import LoadError, Problem
from formulet.typesetting.markdown import make_parser


@dataclass(frozen=True)
class Embed:
    id: str
    input: dict[str, Any]
    line: int


@dataclass(frozen=True)
class Lesson:
    id: str
    title: str
    # An embedded example is an `example` token, with its Embed as meta["embed"].
    tokens: list[Token]
    embeds: list[Embed]


LESSON_PARSER = make_parser().use(front_matter_plugin).use(container_plugin, "question")


def lesson_files(collection: Path) -> list[Path]:
    if is_example(collection):
        return []
    # Editors leave files such as .#notes.md and ~$notes.md about.
    files = (path for path in collection.glob("[!.#~_]*.md") if path.stem.upper() != "README")
    return sorted(path for path in files if path.is_file())


def read_lesson(path: Path) -> Lesson:
    if not Path(os.path.realpath(path)).is_relative_to(path.parent.resolve()):
        raise LoadError(Problem(path, "This links to a file outside the collection. Copy it in."))
    tokens: list[Token] = []
    embeds = []
    for token in LESSON_PARSER.parse(read_text(path)):
        tokens.append(token)
        if (id := embedded_id(token)) is not None:
            embeds.append(read_embed(id, token.content, path, (token.map or [0])[0] + 1))
            token.type, token.meta = "example", {"embed": embeds[-1]}
        elif token.type == "container_question_open":
            token.tag = "details"
            [question] = LESSON_PARSER.parseInline(token.info.strip().partition(" ")[2])
            question.map = token.map
            tokens += [
                Token("summary_open", "summary", 1),
                question,
                Token("summary_close", "summary", -1),
            ]
        elif token.type == "container_question_close":
            token.tag = "details"
    heading = next((tokens[i + 1] for i, t in enumerate(tokens) if t.tag == "h1"), None)
    title = "".join(child.content for child in heading.children or ()) if heading else path.stem
    return Lesson(path.stem, title, tokens, embeds)


def embedded_id(token: Token) -> str | None:
    """The id in a fence that opens with ```example id."""
    kind, _, id = token.info.strip().partition(" ")
    return id.strip() if token.type == "fence" and kind == "example" else None


def read_embed(id: str, body: str, path: Path, line: int) -> Embed:
    """The body of an embedding block holds the starting inputs, as TOML."""
    try:
        return Embed(id, tomllib.loads(body), line)
    except tomllib.TOMLDecodeError as error:
        message = f"The starting inputs are not valid TOML: {error}. Write one name = value a line."
        raise LoadError(Problem(path, message, id, line)) from None
