"""Mistakes in a lesson."""

from collections.abc import Iterator
from pathlib import Path

from formulet.checking.lint import BAD_LATEX
from formulet.format.collection import missing_example
from formulet.format.loading import load
from formulet.problems import InvalidValues, LoadError, Problem
from formulet.typesetting.lessons import Lesson, lesson_files, local_target, read_lesson
from formulet.typesetting.markdown import maths_in
from formulet.typesetting.typesetter import Typesetter


def lint_lesson(path: Path, typesetter: Typesetter) -> list[Problem]:
    try:
        lesson = read_lesson(path)
    except LoadError as error:
        return error.problems
    pieces = list(maths_in(lesson.tokens))
    typeset = typesetter.typeset(piece for piece, _ in pieces)
    faults = ((typeset[piece].error, start) for piece, start in pieces)
    latex = [Problem(path, BAD_LATEX.format(why), line=at) for why, at in faults if why]
    return [*_embeds(lesson, path), *_links(lesson, path), *latex]


def _embeds(lesson: Lesson, path: Path) -> Iterator[Problem]:
    for embed in lesson.embeds:
        if missing := missing_example(path.parent, embed.id):
            yield Problem(path, missing, line=embed.line)
            continue
        try:
            load(path.parent / embed.id).validate_input(embed.input)
        except InvalidValues as error:
            yield Problem(path, str(error), embed.id, embed.line)
        except LoadError:
            pass  # The example has its own report.


def _links(lesson: Lesson, path: Path) -> Iterator[Problem]:
    lessons = [file.name for file in lesson_files(path.parent)]
    for token in lesson.tokens:
        for target in filter(None, map(local_target, token.children or ())):
            if target not in lessons and missing_example(path.parent, target):
                message = (
                    f"{target!r} is neither a lesson nor an example, and no other file is "
                    "published. Correct the name, or give a full address."
                )
                yield Problem(path, message, line=(token.map or [0])[0] + 1)
