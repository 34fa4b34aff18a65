"""From TOML to a model such as a declaration, with every mistake explained."""

import datetime
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar, get_args, get_origin

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from formulet.domain.places import dotted
from formulet.domain.spec import Input, Result
from formulet.encoding import TooDeep, require_shallow, show
from formulet.format.lines import with_line
from formulet.problems import LoadError, Problem, suggest

Model = TypeVar("Model", bound=BaseModel)

USE_SINGLE_QUOTES = "Put LaTeX in 'single quotes', where a backslash is only a backslash."
NULL = {"null": True}
# A private-use character that stands where TOML read an escape.
MARK = "\ue000"
WANTED = {
    "string_type": "text in quotes",
    "float_type": "a number, without quotes",
    "int_type": "a whole number, without quotes",
    "bool_type": "true or false",
    "list_type": "a list, in [square brackets] or as [[tables]]",
    "dict_type": "a table",
    "model_type": "a table",
}


def parse_toml(text: str) -> dict[str, Any]:
    try:
        parsed = tomllib.loads(text)
    except RecursionError:
        raise TooDeep from None
    require_shallow(parsed)
    return {key: _as_json(value) for key, value in parsed.items()}


def _as_json(value: Any) -> Any:
    """JSON has no dates, which travel as text. TOML has no null, which is written as NULL is."""
    if isinstance(value, list):
        return list(map(_as_json, value))
    if isinstance(value, dict):
        is_null = value == NULL and value["null"] is True
        return None if is_null else {key: _as_json(item) for key, item in value.items()}
    return value.isoformat() if isinstance(value, datetime.date | datetime.time) else value


def parse_table(model: type[Model], text: str, path: Path) -> tuple[Model, list[Problem]]:
    """The model, and the problems that did not stop it from being read."""
    try:
        raw = parse_toml(text)
    except tomllib.TOMLDecodeError as error:
        raise LoadError(_syntax_problem(str(error), text, path)) from None
    except TooDeep as error:
        deepest = max(
            enumerate(text.split("\n"), 1), key=lambda pair: sum(map(pair[1].count, "[{."))
        )
        raise LoadError(Problem(path, f"{error}.", line=deepest[0])) from None
    except ValueError:
        raise LoadError(Problem(path, "A number has too many digits.")) from None
    problems = list(_eaten_backslashes(text, path))
    while True:
        try:
            return model.model_validate(raw), problems
        except ValidationError as error:
            details = error.errors()
        found = [
            Problem(path, _explain(model, detail), dotted(detail["loc"])) for detail in details
        ]
        problems += found
        if any(detail["type"] != "extra_forbidden" for detail in details):
            raise LoadError(*(with_line(problem, text) for problem in problems))
        # Read on without the unknown keys, so that one pass reports everything.
        for detail in details:
            table: Any = raw
            for part in detail["loc"][:-1]:
                table = table[part]
            del table[detail["loc"][-1]]


def _syntax_problem(reason: str, text: str, path: Path) -> Problem:
    lines = text.split("\n")
    place = re.search(r" \(at line (\d+), column \d+\)", reason)
    line = int(place[1]) if place else len(lines)
    message = f"This is not valid TOML: {reason.replace(place[0], '') if place else reason}."
    if "\\" in lines[line - 1] and re.search("Unescaped|hex|Unicode", reason):
        remedy = USE_SINGLE_QUOTES
    elif re.search(r"=\s*[“”‘’]", lines[line - 1]):
        remedy = "Replace the curly quotes with straight ones."
    elif re.search("overwrite|twice", reason):
        remedy = "Give each key and table once."
    else:
        remedy = "Text needs quotes, and numbers are written like 0.5."
    return Problem(path, f"{message} {remedy}", line=line)


def _eaten_backslashes(text: str, path: Path) -> Iterator[Problem]:
    r"""Finds "\theta", which TOML reads as a tab and "heta"."""
    marked = re.sub(r"\\\\|\\([btnfr])", lambda m: rf"\uE000{m[1]}" if m[1] else m[0], text)
    if marked == text:
        return
    for location, value in _strings(tomllib.loads(marked), ()):
        for escape in re.finditer(f"{MARK}([a-z]+)", value):
            before = value[: escape.start()]
            in_maths = (
                location[-1] in ("formula", "symbol")
                or location[0] == "macros"
                or before.count("$") % 2
            )
            is_line_break = escape[1] == "n" or (escape[1][0] == "n" and not in_maths)
            if len(escape[1]) > 1 and not is_line_break and location[0] != "cases":
                message = f"In double quotes, \\{escape[1]} starts with a control character."
                yield Problem(path, f"{message} {USE_SINGLE_QUOTES}", dotted(location))
                break


def _strings(value: Any, location: tuple[Any, ...]) -> Iterator[tuple[tuple[Any, ...], str]]:
    if isinstance(value, str):
        yield location, value
    elif isinstance(value, dict | list):
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            yield from _strings(item, (*location, key))


def _explain(model: type[BaseModel], detail: ErrorDetails) -> str:
    kind, location = detail["type"], detail["loc"]
    if kind == "extra_forbidden":
        key, known = str(location[-1]), _model_at(model, location[:-1]).model_fields
        if location[0] == "inputs" and key in Result.model_fields:
            return "Only a result takes this key. Remove it."
        if location[0] == "results" and key in Input.model_fields:
            return "Only an input takes this key. Remove it."
        if key in model.model_fields:
            return "This key belongs at the top of the file. Move it above the first [table]."
        return f"Unknown key. {suggest(key, known)}"
    if kind == "missing":
        description = _model_at(model, location[:-1]).model_fields[str(location[-1])].description
        return f"This key is missing. Add it. {description}"
    if kind == "value_error":
        return str(detail["ctx"]["error"])
    if location == ("format",):
        return f"Format {show(detail['input'])} is unknown to this Formulet. Upgrade Formulet."
    if kind in WANTED:
        return f"Expected {WANTED[kind]}, got {show(detail['input'])}."
    return f"{detail['msg'].replace('Input should', 'It should')}, got {show(detail['input'])}."


def _model_at(model: type[BaseModel], location: Sequence[str | int]) -> type[BaseModel]:
    parts = iter(location)
    for part in parts:
        annotation = model.model_fields[str(part)].annotation
        if part == "fields" or get_origin(annotation) in (dict, list):
            next(parts)
        # A record's fields are declared as the record itself is.
        model = model if part == "fields" else next(_models_in(annotation))
    return model


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for argument in get_args(annotation):
        yield from _models_in(argument)
