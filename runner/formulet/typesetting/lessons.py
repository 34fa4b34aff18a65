"""A lesson: a Markdown file in a collection, with examples, exercises and cross references."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any
from urllib.parse import unquote, urlsplit

from markdown_it.token import Token

from formulet.format.configuration import Configuration, read_configuration
from formulet.format.files import read_published
from formulet.problems import LoadError, Problem, suggest
from formulet.typesetting.embeds import Embed, is_embed, read_embed
from formulet.typesetting.lesson_syntax import LESSON_PARSER
from formulet.typesetting.pictures import read_picture
from formulet.typesetting.references import (
    BLOCKS,
    Target,
    number,
    plain_text,
    resolve_references,
    walk,
)


@dataclass
class Lesson:
    id: str
    path: Path
    macros: dict[str, str]
    # It is one block in another tool's page: not numbered, and not compact unless it says so.
    alone: bool = False
    title: str = ""
    # Beside markdown-it's own there are `example`, `reference`, and the `_open` and `_close` of
    # `exercise` and `block`. A `block_title_close` follows the title of a block.
    tokens: list[Token] = field(default_factory=list)
    embeds: list[Embed] = field(default_factory=list)
    targets: dict[str, Target] = field(default_factory=dict)
    pictures: dict[str, bytes] = field(default_factory=dict)
    # These fail the check, but leave a page that can be shown.
    problems: list[Problem] = field(default_factory=list)

    def problem(self, token: Token, message: str) -> Problem:
        return Problem(self.path, message, line=(token.map or [0])[0] + 1)

    def complain(self, token: Token, message: str) -> None:
        self.problems.append(self.problem(token, message))


def read_lesson(path: Path) -> Lesson:
    source = read_published(path, [path.parent])
    return parse_lesson(source, path, path.parent, read_configuration(path.parent))


def parse_lesson(
    source: str, path: Path, collection: Path, configuration: Configuration, alone: bool = False
) -> Lesson:
    lesson = Lesson(path.stem, path, configuration.macros, alone)
    env: dict[str, Any] = {}
    parsed = LESSON_PARSER.parse(source, env)
    _require_closed(lesson, parsed, source.split("\n"))
    for token in parsed:
        lesson.tokens += _embed(lesson, token) if is_embed(token) else [token]
    _give_lines(lesson.tokens)
    _check_structure(lesson)
    _mark_titles_and_figures(lesson.tokens)
    _check_footnotes(lesson, env["footnote_lines"])
    _read_pictures(lesson, configuration.roots(collection))
    lesson.targets = number(lesson.tokens, lesson.complain)
    if alone and lesson.embeds[0].exercise:
        lesson.tokens[0].meta["name"] = "Exercise"
        lesson.tokens[0].attrs = {"id": name} if (name := lesson.embeds[0].name) else {}
    resolve_references(lesson.tokens, lesson.targets, lesson.complain)
    titles = (plain_text(t.meta["title"]) for t in lesson.tokens if t.tag == "h1" and t.nesting > 0)
    lesson.title = next(titles, path.stem)
    return lesson


def _require_closed(lesson: Lesson, tokens: list[Token], lines: list[str]) -> None:
    """An open block would take in the rest of the lesson."""
    openers: dict[int, Token] = {}
    for token in tokens:
        if token.type != "block_open":
            continue
        if not token.info.strip():
            raise LoadError(lesson.problem(token, "This ::: closes nothing. Remove it."))
        end = (token.map or [0, 0])[1]
        closed = end < len(lines) and re.fullmatch(rf"[\s>]*{token.markup}:*\s*", lines[end])
        if end in openers or not closed:
            unclosed = openers.get(end, token)
            message = (
                f"This {unclosed.info.split()[0]} is not closed. End it with {unclosed.markup}, "
                "and give a block that holds another more colons than that one."
            )
            raise LoadError(lesson.problem(unclosed, message))
        openers[end] = token


def _check_structure(lesson: Lesson) -> None:
    """For what would be lost, or printed as it was typed."""
    for token in walk(lesson.tokens):
        if token.type == "block_open" and (kind := token.meta["kind"]) not in BLOCKS:
            lesson.complain(token, f"There is no block called {kind!r}. {suggest(kind, BLOCKS)}")
        elif dropped := token.meta.get("dropped"):
            message = f"This row has more cells than the heading, so {dropped!r} would be lost."
            lesson.complain(token, rf"{message} Write a bar in text or in code as \|.")
        elif token.type == "text" and (raw := re.search(r"\\begin\{[\w*]+\}", token.content)):
            remedy = r"Put it between $$, or give it and its \end lines of their own."
            lesson.complain(token, f"{raw[0]} would be printed as text. {remedy}")


def _embed(lesson: Lesson, fence: Token) -> Iterator[Token]:
    embed = read_embed(fence, lesson.path)
    if not (lesson.alone or embed.view):
        embed = replace(embed, view="compact")
    lesson.embeds.append(embed)
    ids: dict[str, Any] = {"id": embed.name} if embed.name else {}
    if not embed.exercise:
        yield Token("example", "", 0, ids, fence.map, meta={"embed": embed, "kind": "example"})
        return
    yield Token("exercise_open", "", 1, ids, fence.map, meta={"embed": embed, "kind": "exercise"})
    says = LESSON_PARSER.parse(embed.exercise.says)
    if any(token.type == "footnote_ref" for token in walk(says)):
        message = "An exercise cannot cite a footnote. Put the note's text in `says`."
        raise LoadError(lesson.problem(fence, message))
    for token in walk(says):
        token.map, token.meta["exercise"] = fence.map, embed
    yield from says
    yield Token("exercise_close", "", -1)


def _give_lines(tokens: list[Token]) -> None:
    """markdown-it gives lines only to blocks."""
    start = 0
    for token in tokens:
        line = start = token.map[0] if token.map else start
        for child in walk(token.children or []):
            child.map = [line, line + 1]
            if not child.children:
                line += child.type.endswith("break") + child.content.count("\n")


def _mark_titles_and_figures(tokens: list[Token]) -> None:
    for opening, inline, closing in zip(tokens, tokens[1:], tokens[2:], strict=False):
        if opening.type == "heading_open":
            opening.meta["title"] = inline
        elif opening.type == "paragraph_open" and len(inline.children or ()) == 1:
            [picture] = inline.children or []
            if is_local_picture(picture) and (picture.content or "id" in picture.attrs):
                picture.meta["kind"] = "figure"
                opening.hidden = closing.hidden = True


def _check_footnotes(lesson: Lesson, defined: dict[str, int]) -> None:
    cited = {t.meta.get("label"): t for t in walk(lesson.tokens) if t.type == "footnote_ref"}
    for label, token in cited.items():
        if label is not None and label not in defined:
            lesson.complain(token, f"There is no such footnote. Add a line: [^{label}]: its text")
    for label, line in defined.items():
        if label not in cited:
            message = f"Nothing cites this footnote. Put [^{label}] in the text."
            lesson.problems.append(Problem(lesson.path, message, line=line))


def _read_pictures(lesson: Lesson, roots: list[Path]) -> None:
    for token in filter(is_local_picture, walk(lesson.tokens)):
        written = unquote(urlsplit(str(token.attrs["src"])).path).replace("\\", "/")
        try:
            name, content = read_picture(roots[0] / written, roots)
        except ValueError as error:
            lesson.complain(token, f"The picture {written!r} {error}")
        else:
            token.meta["picture"], lesson.pictures[name] = name, content


def is_local_picture(token: Token) -> bool:
    return token.type == "image" and not re.match(r"\w+:|/", str(token.attrs["src"]))


def local_link(token: Token) -> tuple[str, str] | None:
    """The file or folder in the collection that a link names, and its fragment, if it stays there.

    The file is empty for a link within the page.
    """
    address = str(token.attrs.get("href", ""))
    if token.type != "link_open" or re.match(r"\w+:|/|\.\./", address):
        return None
    parts = urlsplit(address)
    return unquote(parts.path).removeprefix("./").rstrip("/"), unquote(parts.fragment)
