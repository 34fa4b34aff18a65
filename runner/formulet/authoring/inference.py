"""Guesses a bare snippet's inputs from how it uses them, and its results from a run."""

from collections.abc import Iterator
from typing import Any

from tree_sitter import Node

from formulet.analysis.scopes import ANY_FIELD, Scopes, pattern_key, targets
from formulet.domain.kinds.date import is_date
from formulet.syntax import (
    ACCESSES,
    key_name,
    number_value,
    operands,
    parameters_of,
    part,
    text,
    walk,
)

CALLBACK_METHODS = {"map", "filter", "forEach", "every", "some", "find", "findIndex", "flatMap"}
LIST_MEMBERS = {"length", "reduce", "slice", "concat", "includes", "indexOf", "at", "join", "flat"}
LIST_MEMBERS |= {"sort", "toSorted", "reverse", "toReversed", "entries", *CALLBACK_METHODS}
TEXT_MEMBERS = {
    "split",
    "toUpperCase",
    "toLowerCase",
    "trim",
    "charCodeAt",
    "startsWith",
    "replace",
}
DEEPEST = 3


def infer_inputs(scopes: Scopes) -> dict[str, dict[str, Any]]:
    """For each input that is read: a type and a default, and choices where they show."""
    uses: dict[str, list[Node]] = {}
    for name, node in scopes.reads_of("input"):
        if name == ANY_FIELD:
            continue
        parent = scopes.parents[node]
        found = uses.setdefault(name, [])
        if parent.type in ACCESSES:
            found.append(parent)
        else:
            entries = operands(part(parent, "name") or part(parent, "left"))
            found += (t for entry in entries if pattern_key(entry) == name for t in targets(entry))
    inputs = {name: _guess(scopes, nodes, 0) for name, nodes in uses.items()}
    if any(name == "random" for name, _ in scopes.reads_of("Math")):
        inputs["seed"] = {"type": "integer", "min": 0, "max": 1000, "default": 0}
    return inputs


def _guess(scopes: Scopes, origins: list[Node], depth: int) -> dict[str, Any]:
    uses = list(_followed(scopes, origins))
    parents = [(use, scopes.parents[use]) for use in uses]
    members = {key_name(p) for use, p in parents if part(p, "object") == use}
    if members & TEXT_MEMBERS:
        return {"type": "string", "default": "text"}
    items = [item for use, parent in parents for item in _items(scopes, use, parent)]
    spread = any(
        "spread_element" in parent.type or use.type == "array_pattern" for use, parent in parents
    )
    if depth < DEEPEST and (items or spread or members & LIST_MEMBERS):
        inner = _guess(scopes, items, depth + 1)
        rows = [inner["default"]] * 3
        default = {"number": [1, 2, 3], "number[]": [[2, 1, 0], [1, 3, 1], [0, 1, 4]]}
        return inner | {"type": inner["type"] + "[]", "default": default.get(inner["type"], rows)}
    compared = [other for use, parent in parents for other in _compared_with(scopes, use, parent)]
    if words := list(dict.fromkeys(text(n)[1:-1] for n in compared if n.type == "string")):
        return {"type": "string", "choices": words, "default": words[0]}
    read = [
        (u, p) for u, p in parents if not _is_binding(scopes, u) and p.type != "variable_declarator"
    ]
    tests = [_is_test(scopes, use, parent) for use, parent in read]
    if tests and all(tests):
        return {"type": "boolean", "default": True}
    if any(_is_count(scopes, use, parent) for use, parent in parents):
        return {"type": "integer", "min": 0, "max": 100, "default": 1}
    fallbacks = (number_value(node) for use, p in parents if (node := _fallback(use, p)))
    return {"type": "number", "default": next((n for n in fallbacks if n is not None), 1)}


def _followed(scopes: Scopes, origins: list[Node]) -> Iterator[Node]:
    """These expressions, and every mention of a variable or parameter that takes their value."""
    found = list(origins)
    for node in found:
        parent = scopes.parents[node]
        further: list[Node | None] = []
        if _is_binding(scopes, node):
            variable = scopes.resolve(node)
            further += (other for other in walk(scopes.root) if scopes.resolve(other) is variable)
        elif part(parent, "value") == node and text(name := part(parent, "name")).isidentifier():
            further.append(name)
        elif parent.type == "arguments":
            called = scopes.resolve(part(scopes.parents[parent], "function"))
            function = (part(called.declarer, "value") or called.declarer) if called else None
            further += parameters_of(function)[operands(parent).index(node) :][:1]
        found += (other for other in further if other and other not in found)
        yield node


def _is_binding(scopes: Scopes, node: Node) -> bool:
    variable = scopes.resolve(node)
    return variable is not None and variable.node == node


def _items(scopes: Scopes, use: Node, parent: Node) -> list[Node]:
    """Expressions that stand for one element, if this use treats the value as a list."""
    if parent.type == "subscript_expression" and part(parent, "object") == use:
        return [parent]
    pattern = part(parent, "name") if part(parent, "value") == use else None
    if pattern and pattern.type == "array_pattern":
        return operands(pattern)
    if parent.type == "for_in_statement" and part(parent, "right") == use:
        return [left] if (left := part(parent, "left")) else []
    method = key_name(parent) if part(parent, "object") == use else None
    if method in CALLBACK_METHODS or method == "reduce":
        callback = next(iter(operands(part(scopes.parents[parent], "arguments"))), None)
        return parameters_of(callback)[1:2] if method == "reduce" else parameters_of(callback)[:1]
    return []


def _compared_with(scopes: Scopes, use: Node, parent: Node) -> list[Node]:
    if text(part(parent, "operator")) in ("===", "==", "!==", "!="):
        return [other for other in operands(parent) if other != use]
    switch = scopes.parents.get(parent)
    cases = operands(part(switch, "body")) if switch and switch.type == "switch_statement" else []
    return [value for case in cases if (value := part(case, "value"))]


def _is_test(scopes: Scopes, use: Node, parent: Node) -> bool:
    if parent.type == "parenthesized_expression":
        return _is_test(scopes, parent, scopes.parents[parent])
    return part(parent, "condition") == use or text(part(parent, "operator")) == "!"


def _is_count(scopes: Scopes, use: Node, parent: Node) -> bool:
    outer = scopes.parents.get(parent, parent)
    return (
        part(parent, "index") == use
        or (outer.type == "for_statement" and part(outer, "condition") == parent)
        or (parent.type == "pair" and key_name(part(parent, "key")) == "length")
        or text(part(outer, "function") or part(outer, "constructor")) in ("Array", "BigInt")
    )


def _fallback(use: Node, parent: Node) -> Node | None:
    """The 2 of `input.x ?? 2` or `{ x = 2 } = input`."""
    defaulting = "assignment_pattern" in parent.type or text(part(parent, "operator")) == "??"
    return part(parent, "right") if defaulting and part(parent, "left") == use else None


def result_spec(values: list[Any]) -> dict[str, Any] | None:
    """The declaration that fits all of these values of a result, if one does."""
    present = [value for value in values if value is not None]
    spec: dict[str, Any] = {"nullable": True} if len(present) < len(values) else {}
    if present and all(isinstance(value, list) for value in present):
        item = result_spec([item for value in present for item in value])
        return item and item | spec | {"type": f"{item['type']}[]"}
    if present and all(isinstance(value, dict) for value in present):
        if any(value.keys() != present[0].keys() for value in present):
            return None
        fields = {name: result_spec([value[name] for value in present]) for name in present[0]}
        if fields == {"re": {"type": "number"}, "im": {"type": "number"}}:
            return {"type": "complex"} | spec
        short = {name: shortened(field) for name, field in fields.items() if field}
        return (
            {"type": "record", "fields": short} | spec
            if short and len(short) == len(fields)
            else None
        )
    kinds = set(map(_kind_of, present)) or {"number"}
    kind = "string" if kinds == {"string", "date"} else kinds.pop() if len(kinds) == 1 else None
    return {"type": kind} | spec if kind else None


def _kind_of(value: Any) -> str | None:
    if isinstance(value, str):
        return "date" if is_date(value) else "string"
    return {bool: "boolean", int: "number", float: "number"}.get(type(value))


def shortened(spec: dict[str, Any]) -> Any:
    """A result may be declared by its type alone."""
    return spec["type"] if len(spec) == 1 else spec
