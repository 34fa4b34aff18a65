"""Mistakes in a lesson."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from pathlib import Path

from formulet.checking.embed_lint import lint_embeds
from formulet.checking.lint import BAD_LATEX
from formulet.format.collection import lesson_files, missing_example
from formulet.problems import LoadError, Problem
from formulet.runner import Runner
from formulet.typesetting.lessons import Lesson, local_link, read_lesson
from formulet.typesetting.markdown import MATHS_TOKENS, piece_of
from formulet.typesetting.references import no_target, walk
from formulet.typesetting.typesetter import Typesetter


def lint_lesson(
    lesson: Lesson, collection: Path, runner: Runner, typesetter: Typesetter
) -> list[Problem]:
    problems = [
        *lesson.problems,
        *lint_embeds(lesson, collection, runner),
        *_links(lesson, collection),
        *_latex(lesson, typesetter),
    ]
    return sorted(dict.fromkeys(problems), key=lambda problem: problem.line or 0)


def _latex(lesson: Lesson, typesetter: Typesetter) -> Iterator[Problem]:
    tokens = [token for token in walk(lesson.tokens) if token.type in MATHS_TOKENS]
    typeset = typesetter.typeset(map(piece_of, tokens), lesson.macros)
    for token in tokens:
        if error := typeset[piece_of(token)].error:
            yield lesson.problem(token, BAD_LATEX.format(error))


def _links(lesson: Lesson, collection: Path) -> Iterator[Problem]:
    files = [file.name for file in lesson_files(collection)]
    read = cache(lambda file: read_lesson(collection / file) if file else lesson)
    for token in walk(lesson.tokens):
        if not (link := local_link(token)):
            continue
        file, id = link
        if file and file not in files:
            if missing_example(collection, file):
                message = (
                    f"{file!r} is neither a lesson nor an example, and no other file is "
                    "published to link to. Correct the name, or give a full address."
                )
                yield lesson.problem(token, message)
        # Browsers know #top, and the widget knows its own links.
        elif id not in ("", "top") and not id.startswith("formulet="):
            with suppress(LoadError):  # That lesson has its own report.
                if id not in (targets := read(file).targets):
                    yield lesson.problem(token, no_target(id, targets))
