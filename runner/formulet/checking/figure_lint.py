"""Mistakes in what an example shows: its worked formula and its plots."""

from collections.abc import Iterator
from typing import Any

from formulet.domain.base import Domain
from formulet.domain.kinds.boolean import Boolean
from formulet.domain.kinds.list import levels
from formulet.domain.kinds.record import Record
from formulet.domain.numeric import Numeric
from formulet.encoding import show
from formulet.format.declaration import Declaration
from formulet.format.example import Example
from formulet.format.paths import PathError, resolve
from formulet.format.plots import Mark, Plot
from formulet.problems import suggest
from formulet.typesetting.markdown import declared_maths
from formulet.typesetting.slots import paths_in

Note = tuple[str, str]
# For each key of the short form: the levels of list that it names, and whether they hold numbers.
PLOT_KEYS = {"x": (1, True), "group": (1, False), "regions": (2, False)}
PLOT_KEYS |= {"line": (1, True), "extent": (1, True), "mark": (1, True)}
FORMS = ("a single value", "a list", "a matrix", "a list of matrices")
LENGTHS = {"extent": 4, "range": 2}
NUMERIC = ("low", "high", "extent", "range", "levels", "bins")


def lint_worked(example: Example) -> Iterator[Note]:
    for key, piece in declared_maths(example.declaration):
        for path in paths_in(piece.latex):
            if key != "worked":
                yield key, rf"\val{{{path}}} is filled in only in worked. Move it there."
                continue
            try:
                resolve(example, path)
            except PathError as error:
                yield key, str(error)


def lint_plots(example: Example) -> Iterator[Note]:
    for index, plot in enumerate(example.declaration.plots):
        key = f"plots[{index}]"
        if not plot.marks:
            yield from _short_form(example.declaration, plot, key)
        for side in ("x", "y"):
            if (ends := getattr(plot, f"{side}_range")) is not None:
                fault = _channel_fault(example, "range", ends, {1})
                if fault := fault or _range_fault(ends, log=getattr(plot, f"log_{side}")):
                    yield f"{key}.{side}_range", fault
        for at, mark in enumerate(plot.marks):
            yield from ((f"{key}.marks[{at}].{name}", why) for name, why in _mark(example, mark))
    for name, spec in example.declaration.inputs.items():
        if spec.play and (spec.min is None or spec.max is None):
            yield f"inputs.{name}.play", "play needs a range to go through. Give min and max."


def _range_fault(ends: Any, *, log: bool) -> str | None:
    if not isinstance(ends, list) or any(isinstance(end, str) for end in ends):
        return None
    if ends[0] >= ends[1]:
        return f"{show(ends)} does not rise. Put the lower end first."
    if log and ends[0] <= 0:
        return f"A logarithmic axis cannot reach {show(ends[0])}. Start it above 0."
    return None


def _mark(example: Example, mark: Mark) -> Iterator[Note]:
    faults = {
        name: _channel_fault(example, name, channel, _depths(mark, name))
        for name, channel in mark.channels().items()
    }
    yield from ((name, fault) for name, fault in faults.items() if fault)
    if mark.drag and not any(faults.values()):
        sides = [mark.drag] if isinstance(mark.drag, str) else ["x", "y"]
        for side in (s for s in sides if mark.kind != "rule" or s in faults or len(sides) == 1):
            if not all(_is_numeric_input(example, part) for part in _parts(getattr(mark, side))):
                remedy = 'Name one, or allow one direction with drag = "x" or "y".'
                yield "drag", f"{side} is not a path to numbers in an input. {remedy}"
    if mark.pick and mark.pick not in (inputs := example.declaration.inputs):
        yield "pick", f"No input is called {mark.pick!r}. {suggest(mark.pick, inputs)}"


def _parts(channel: Any) -> list[Any]:
    return channel if isinstance(channel, list) else [channel]


def _is_numeric_input(example: Example, part: Any) -> bool:
    path = resolve(example, part) if isinstance(part, str) else None
    return bool(path and path.source == "input" and path.element and _is_number(path.element))


def _is_number(element: Domain) -> bool:
    return isinstance(element.scalar, Numeric)


def _depths(mark: Mark, channel: str) -> set[int]:
    """The levels of list that a channel may have."""
    if mark.kind == "line" and channel in ("x", "y"):
        return {0, 1, 2}
    if channel == "extent" or (mark.kind == "histogram" and channel == "x"):
        return {1}
    return {2} if channel == "z" else {0, 1}


def _channel_fault(example: Example, name: str, channel: Any, depths: set[int]) -> str | None:
    listed = isinstance(channel, list)
    if (listed or not isinstance(channel, str)) and int(listed) not in depths:
        return f"{show(channel)} is not {FORMS[max(depths)]}. Give a path to one."
    if listed and len(channel) != LENGTHS.get(name, len(channel)):
        return f"This needs {LENGTHS[name]} values, and has {len(channel)}."
    for part in (part for part in _parts(channel) if isinstance(part, str)):
        try:
            path = resolve(example, part)
        except PathError as error:
            return str(error)
        allowed = {0} if listed else depths
        if path.depth not in allowed:
            found, wanted = FORMS[min(path.depth, 3)], FORMS[max(allowed)]
            return f"{part} is {found}. Name {wanted}, with [0] or [] if need be."
        if isinstance(path.element, Record):
            return f"{part} has fields. Name one: {part}.{next(iter(path.element.fields))}."
        if path.element and name in NUMERIC and not _is_number(path.element):
            return f"{part} does not hold numbers. Name something that does."
        if path.element and name == "where" and not isinstance(path.element, Boolean):
            return f"{part} does not hold booleans. Name something that does."
    return None


def _short_form(declaration: Declaration, plot: Plot, key: str) -> Iterator[Note]:
    specs = declaration.domains.inputs.fields | declaration.domains.results.fields
    named = [("y", name, 1, True) for name in plot.y]
    named += [(k, getattr(plot, k), *needs) for k, needs in PLOT_KEYS.items() if getattr(plot, k)]
    for field, name, depth, numeric in named:
        if name not in specs:
            yield f"{key}.{field}", f"No result or input is called {name!r}. {suggest(name, specs)}"
            continue
        (lists, element), bars = levels(specs[name].domain), plot.kind == "bar"
        depth_fits = len(lists) == depth or (bars and field == "y" and not lists)
        needs_numbers = numeric and not (bars and field == "x")
        drawable = (
            isinstance(element.scalar, Numeric)
            if needs_numbers
            else not isinstance(element, Record)
        )
        if not depth_fits or not drawable:
            wanted, written = (
                ("number" if numeric else "string") + "[]" * depth,
                specs[name].spec.type,
            )
            yield f"{key}.{field}", f"{name} is a {written}. Name something like a {wanted}."
    if bool(plot.regions) != bool(plot.extent):
        yield key, "regions and extent go together. Give both."
    elif plot.regions and not plot.group:
        yield f"{key}.regions", "regions has no effect without group. Give both."
