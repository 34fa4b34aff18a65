"""An example's data flow: what is chosen, what is calculated from what, and what is returned."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from tree_sitter import Node

from formulet.analysis.dependencies import RANDOM, Dependencies, Source
from formulet.analysis.scopes import DECLARATIONS, Scopes, Variable
from formulet.format.example import Example
from formulet.syntax import (
    FUNCTIONS,
    key_name,
    line,
    operands,
    parse,
    part,
    text,
    unwrapped,
    walk,
)


@dataclass
class Step:
    """One name in the flow. Inputs, data and results are named `input.p`, `data.t`, `result.y`."""

    name: str
    kind: Literal["input", "data", "constant", "function", "calculated", "result"]
    uses: list[str] = field(default_factory=list)
    # Where it is read, for an input or data; otherwise where it is set or changed.
    lines: list[int] = field(default_factory=list)
    # The expression that first gives it a value, shortened.
    code: str = ""


def flow(example: Example) -> list[Step]:
    declaration = example.declaration
    scopes = Scopes(parse(example.code))
    outer = {owner: declaration.fields_of[owner] for owner in ("input", "data")}
    dependencies = Dependencies(scopes, outer)
    steps = []
    for owner in ("input", "data"):
        reads = list(scopes.reads_of(owner))
        for name in outer[owner]:
            lines = [line(node) for read, node in reads if read == name]
            steps.append(Step(f"{owner}.{name}", owner, lines=lines))
    steps += [_variable(v, dependencies) for v in scopes.variables if v.top_level]
    steps += _results(list(declaration.results), scopes, dependencies)
    seed = ["input.seed"] if example.program.seeded else []
    for step in steps:
        uses = (use for name in step.uses for use in (seed if name == RANDOM else [name]))
        step.uses, step.lines = list(dict.fromkeys(uses)), sorted(set(step.lines))
    return steps


def _variable(variable: Variable, dependencies: Dependencies) -> Step:
    declarer = variable.declarer
    value = declarer if declarer.type in DECLARATIONS else unwrapped(part(declarer, "value"))
    changes = dependencies.changes[variable]
    lines = [line(node) for node in (variable.node, *changes)]
    step = Step(variable.name, "calculated", dependencies.of(variable), lines, _shortened(value))
    if part(declarer, "name") != variable.node:
        step.code = ""  # It takes only a part of the value.
    if value and value.type in FUNCTIONS | DECLARATIONS:
        step.kind = "function"
    elif not step.uses and not changes:
        step.kind = "constant"
    return step


def _results(names: list[str], scopes: Scopes, dependencies: Dependencies) -> Iterator[Step]:
    for name in names:
        step = Step(f"result.{name}", "result")
        sources: list[Source] = []
        for statement in scopes.returns:
            sources += dependencies.conditions(statement)
            for expression in _expressions_for(name, statement):
                sources += dependencies.reads(expression)
                step.lines.append(line(expression))
                step.code = _shortened(expression)
        step.uses = dependencies.visible(sources)
        yield step


def _expressions_for(name: str, statement: Node) -> list[Node]:
    """The part of a return statement that gives this result, or the parts that might."""
    value = unwrapped(next(iter(operands(statement)), None))
    if value is None or value.type != "object":
        return [value] if value else []
    keys = {entry: key_name(part(entry, "key") or entry) for entry in operands(value)}
    named = [part(entry, "value") or entry for entry, key in keys.items() if key == name]
    return named[-1:] or [entry for entry, key in keys.items() if key is None]


def _shortened(node: Node | None) -> str:
    words = text(node)
    for comment in walk(node) if node else ():
        if comment.type == "comment":
            words = words.replace(text(comment), "", 1)
    return textwrap.shorten(words, 160, placeholder=" …")
