r"""Mistakes in a lesson's examples, its exercises and its `\val`s."""

import math
from collections.abc import Iterator
from pathlib import Path

from markdown_it.token import Token

from formulet.domain.base import Domain
from formulet.domain.kinds.boolean import Boolean
from formulet.domain.kinds.choice import Choice
from formulet.domain.kinds.list import levels
from formulet.domain.kinds.record import Record
from formulet.domain.numeric import Numeric
from formulet.format.collection import missing_example
from formulet.format.example import Example
from formulet.format.loading import load
from formulet.format.paths import PathError, resolve
from formulet.problems import InvalidValues, LoadError, Problem, suggest
from formulet.runner import Runner
from formulet.typesetting.embeds import Embed, Exercise
from formulet.typesetting.lessons import Lesson
from formulet.typesetting.values import named_examples, values_in


def lint_embeds(lesson: Lesson, collection: Path, runner: Runner) -> Iterator[Problem]:
    values = list(values_in(lesson))
    for token, owner, path in values:
        if owner is None:
            name, named = path.partition(".")[0], named_examples(lesson)
            hint = suggest(name, named) if named and name not in named else ""
            message = rf"\val{{{path}}} names nothing. Write \val{{id.name}}, with the {{#id}} "
            yield lesson.problem(token, f"{message}of an example block. {hint}".strip())
    for embed in lesson.embeds:
        if missing := missing_example(collection, embed.id):
            yield Problem(lesson.path, missing, line=embed.line)
            continue
        try:
            example = load(collection / embed.id)
            example.validate_input(embed.input)
        except InvalidValues as error:
            yield Problem(lesson.path, str(error), embed.id, embed.line)
        except LoadError:
            pass  # The example has its own report.
        else:
            own = [(token, path) for token, owner, path in values if owner is embed]
            yield from _embed(lesson, embed, example, own, runner)


def _embed(
    lesson: Lesson, embed: Embed, example: Example, values: list[tuple[Token, str]], runner: Runner
) -> Iterator[Problem]:
    faults = list(_shown(embed, example))
    if values or embed.exercise or embed.input:
        outcome = runner.run(example, embed.input)
        input = example.validate_input(embed.input)
        sources = {"input": input, "result": outcome.result, "data": example.data}
        said = set()
        for token, written in values:
            slot = rf"\val{{{written if embed.exercise else f'{embed.name}.{written}'}}}"
            try:
                path = resolve(example, written)
            except PathError as error:
                yield lesson.problem(token, f"{slot}: {error}")
                continue
            if path.source == "input":
                said.add(str(path.steps[0]))
            is_item = any(isinstance(step, int) for step in path.steps)
            if is_item and not outcome.error and not path.is_in(sources):
                message = "With the starting inputs, there is no such item. Count from 0."
                yield lesson.problem(token, f"{slot}: {message}")
        if outcome.error:
            faults.append(f"The starting inputs give no result. {outcome.error.message}")
        elif embed.exercise:
            faults += _ask(embed.exercise.ask, example, sources)
            faults += _vary(embed.exercise, example, said)
    yield from (Problem(lesson.path, fault, embed.id, embed.line) for fault in faults)


def _shown(embed: Embed, example: Example) -> Iterator[str]:
    declaration = example.declaration
    known = {
        "inputs": list(declaration.inputs),
        "results": list(declaration.results),
        "figures": [str(number) for number, _ in enumerate(declaration.plots, 1)],
    }
    for part, names in embed.shown.items():
        for name in names:
            if name not in known[part]:
                yield f"{name!r} is not among its {part}. {suggest(name, known[part])}"


def _ask(written: str, example: Example, sources: dict[str, object]) -> Iterator[str]:
    try:
        path = resolve(example, written)
    except PathError as error:
        yield f"ask: {error}"
        return
    answer = path.read(sources)
    is_number = isinstance(answer, int | float) and not isinstance(answer, bool)
    if path.source != "result" or not is_number:
        yield f"ask: {written!r} is not a result that is one number. Name one, or an item: xs[0]."
    elif isinstance(answer, float) and not math.isfinite(answer):
        yield f"ask: With the starting inputs, {written} is {answer}. Choose others, in `input`."


def _vary(exercise: Exercise, example: Example, said: set[str]) -> Iterator[str]:
    domains = example.inputs.domains
    for name in exercise.vary:
        if name not in domains:
            yield f"vary: There is no input {name!r}. {suggest(name, domains)}"
        elif not _can_vary(domains[name]):
            yield f"vary: {name!r} is not made of numbers, choices or booleans. Remove it."
        elif name not in said:
            yield rf"vary: The reader is not told {name}. Put \val{{{name}}} in `says`."


def _can_vary(domain: Domain) -> bool:
    element = levels(domain)[1]
    if type(element) is Record:
        return any(map(_can_vary, element.domains.values()))
    return isinstance(element, Numeric | Choice | Boolean)
