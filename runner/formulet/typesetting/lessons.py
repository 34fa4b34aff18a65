"""A lesson: a Markdown file in a collection, with embedded examples and questions."""

import re
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown_it.token import Token
from mdit_py_plugins.anchors import anchors_plugin
from mdit_py_plugins.container import container_plugin
from mdit_py_plugins.front_matter import front_matter_plugin

from formulet.format.collection import is_example
from formulet.format.files import read_published
from formulet.format.parsing import parse_toml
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
LESSON_PARSER.use(anchors_plugin, max_level=4)


def lesson_files(collection: Path) -> list[Path]:
    if is_example(collection):
        return []
    # Editors leave files such as .#notes.md and ~$notes.md about.
    files = (path for path in collection.glob("[!.#~_]*.md") if path.stem.upper() != "README")
    return sorted(path for path in files if path.is_file())


def read_lesson(path: Path) -> Lesson:
    tokens: list[Token] = []
    embeds = []
    source = read_published(path, [path.parent])
    for token in LESSON_PARSER.parse(source):
        tokens.append(token)
        if (id := embedded_id(token)) is not None:
            embeds.append(read_embed(id, token.content, path, (token.map or [0])[0] + 1))
            token.type, token.meta = "example", {"embed": embeds[-1]}
        elif token.type == "container_question_open":
            _require_closed(token, source, path)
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
    return Lesson(path.stem, re.sub(r"[\\{}]", "", title), tokens, embeds)


def _require_closed(question: Token, source: str, path: Path) -> None:
    """An open question would fold away the rest of the lesson."""
    start, end = question.map or (0, 0)
    fences = (
        re.match(r"[\s>]*:::+\s*(.*)", line) for line in source.split("\n")[start + 1 : end + 1]
    )
    first = next(filter(None, fences), None)
    if first is None or first[1]:
        raise LoadError(
            Problem(path, "This question is not closed. End it with :::", line=start + 1)
        )


def local_target(token: Token) -> str:
    """The file or folder in the collection that a link or a picture names, if it names one."""
    address = urlsplit(str(token.attrs.get("href") or token.attrs.get("src") or ""))
    elsewhere = address.scheme or address.netloc or address.path.startswith(("/", "../"))
    return "" if elsewhere else unquote(address.path).removeprefix("./").rstrip("/")


def embedded_id(token: Token) -> str | None:
    """The id in a fence that opens with ```example id."""
    kind, _, id = token.info.strip().partition(" ")
    return id.strip() if token.type == "fence" and kind == "example" else None


def read_embed(id: str, body: str, path: Path, line: int) -> Embed:
    """The body of an embedding block holds the starting inputs, as TOML."""
    try:
        return Embed(id, parse_toml(body), line)
    except ValueError as error:
        message = f"The starting inputs are not valid TOML: {error}. Write one name = value a line."
        raise LoadError(Problem(path, message, id, line)) from None
