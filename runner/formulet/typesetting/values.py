r"""Which example each `\val` in a lesson reads."""

from collections.abc import Iterator

from markdown_it.token import Token

from formulet.typesetting.embeds import Embed
from formulet.typesetting.lessons import Lesson
from formulet.typesetting.markdown import MATHS_TOKENS
from formulet.typesetting.references import walk
from formulet.typesetting.slots import paths_in


def named_examples(lesson: Lesson) -> dict[str, Embed]:
    return {embed.name: embed for embed in lesson.embeds if embed.name and not embed.exercise}


def owner_of(lesson: Lesson, maths: Token, written: str) -> tuple[Embed | None, str]:
    """The block, and the path within it. In an exercise, a bare path is that exercise's."""
    name, dot, path = written.partition(".")
    named = named_examples(lesson)
    return (named[name], path) if dot and name in named else (maths.meta.get("exercise"), written)


def values_in(lesson: Lesson) -> Iterator[tuple[Token, Embed | None, str]]:
    for token in walk(lesson.tokens):
        if token.type in MATHS_TOKENS:
            for written in paths_in(token.content):
                yield token, *owner_of(lesson, token, written)
