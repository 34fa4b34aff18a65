"""What a collection's front page shows of each example and lesson, and finds them by."""

import re
from collections.abc import Iterable, Iterator

from markupsafe import Markup

from formulet.domain.spec import Input, Result
from formulet.format.example import Example
from formulet.runner import Runner
from formulet.typesetting.lessons import Lesson
from formulet.typesetting.typesetter import Still, Typesetter
from formulet_web.publishing.widget import HALF, plots_of, trees_of


def thumbnails(
    examples: Iterable[Example], runner: Runner, typesetter: Typesetter
) -> dict[str, Markup]:
    """By id: the first plot at the defaults, without its labels."""
    stills = {}
    for example in (each for each in examples if each.declaration.plots):
        if not (outcome := runner.run(example, {})).error:
            sources = {"input": example.defaults, "result": outcome.result, "data": example.data}
            room = {"width": HALF, "bare": True}
            stills[example.id] = Still(plots_of(example)[0], trees_of(example), sources, room)
    drawn = typesetter.figures(list(stills.values()))
    return {id: Markup(svg) for id, svg in zip(stills, drawn, strict=True) if svg}


def example_words(example: Example) -> str:
    declaration = example.declaration
    specs = list(_with_fields([*declaration.inputs.values(), *declaration.results.values()]))
    return _words(
        example.id,
        *(declaration.formula, declaration.kind, declaration.scope, declaration.statement),
        *(text for entry in declaration.symbols for text in (entry.symbol, entry.meaning)),
        *(text for spec in specs for text in (spec.label, spec.symbol)),
        *(text for spec in specs for text in spec.choices or () if isinstance(text, str)),
    )


def lesson_words(lesson: Lesson) -> str:
    return _words(lesson.id, *(token.content for token in lesson.tokens if token.type == "inline"))


def _with_fields(specs: Iterable[Input | Result]) -> Iterator[Input | Result]:
    for spec in specs:
        yield spec
        yield from _with_fields((spec.fields or {}).values())


def _words(*texts: str | None) -> str:
    """Each once. A LaTeX command counts as its name, so that "epsilon" finds one."""
    return " ".join(dict.fromkeys(re.findall(r"[^\W_]+", " ".join(filter(None, texts)).lower())))
