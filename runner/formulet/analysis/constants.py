"""The numbers and short strings that are written in an example's code."""

import ast

from formulet.syntax import number_value, parse, text, walk

LONGEST = 20


def constants(javascript: str, python: str) -> tuple[list[float], list[str]]:
    """From both sides, since the reference may have a case that the snippet has forgotten."""
    nodes = list(walk(parse(javascript)))
    written: list[object] = [number_value(node) for node in nodes if node.type == "number"]
    written += [text(node) for node in nodes if node.type == "string_fragment"]
    written += [text(node.children[0]) for node in nodes if node.type == "pair"]
    written += _python_constants(python)
    numbers = {float(n) for n in written if isinstance(n, int | float) and abs(n) < 1e308}
    strings = {s for s in written if isinstance(s, str) and len(s) <= LONGEST and s.isprintable()}
    return sorted(numbers), sorted(strings)


def _python_constants(source: str) -> list[object]:
    try:
        tree = ast.parse(source)
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        return []  # Loading the reference reports it.
    return [node.value for node in ast.walk(tree) if isinstance(node, ast.Constant)]
