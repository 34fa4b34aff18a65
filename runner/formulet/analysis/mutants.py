"""Small changes to a snippet, each a slip that an author could make."""

from collections.abc import Iterator
from dataclasses import dataclass

from tree_sitter import Node

from formulet.syntax import is_interop_helper, line, number_value, parse, part, text, walk

OPERATORS = {
    "+": ["-"], "-": ["+"], "*": ["/"], "/": ["*"], "%": ["*"], "**": ["*"],
    "<": ["<=", ">"], "<=": ["<", ">="], ">": [">=", "<"], ">=": [">", "<="],
    "===": ["!=="], "!==": ["==="], "==": ["!="], "!=": ["=="], "&&": ["||"], "||": ["&&"],
    "&": ["|"], "|": ["&"], "^": ["|"], "<<": [">>"], ">>": ["<<"],
    "+=": ["-=", "="], "-=": ["+="], "*=": ["/="], "/=": ["*="], "++": ["--"], "--": ["++"],
}  # fmt: skip
FUNCTIONS = {
    "min": "max", "max": "min", "floor": "ceil", "ceil": "floor", "round": "floor",
    "trunc": "round", "log": "log2", "log2": "log", "log10": "log", "log1p": "log",
    "exp": "expm1", "expm1": "exp", "sqrt": "cbrt", "sin": "cos", "cos": "sin", "tan": "sin",
    "tanh": "sinh", "hypot": "max", "every": "some", "some": "every",
}  # fmt: skip


@dataclass(frozen=True)
class Change:
    line: int
    # The line as it was and as it becomes, and the whole snippet after the change.
    before: str
    after: str
    code: str


def changes(code: str) -> Iterator[Change]:
    source = code.encode()
    root = parse(code)
    for node in (n for each in root.named_children if not _is_added(each) for n in walk(each)):
        for target, replacement in _replacements(node):
            start, end = source[: target.start_byte], source[target.end_byte :]
            changed = (start + replacement.encode() + end).decode()
            before, after = (
                whole.split("\n")[line(target) - 1].strip() for whole in (code, changed)
            )
            yield Change(line(target), before, after, changed)


def _is_added(statement: Node) -> bool:
    """By Sucrase, to a module."""
    return is_interop_helper(statement) or '"__esModule"' in text(statement)


def _replacements(node: Node) -> Iterator[tuple[Node, str]]:
    operator = part(node, "operator")
    if operator and node.type == "unary_expression":
        if text(operator) in ("-", "!"):
            yield operator, " "
    elif operator:
        yield from ((operator, other) for other in OPERATORS.get(text(operator), ()))
    elif node.type == "number" and (value := number_value(node)) is not None:
        other = value + 1 if value % 1 == 0 and value < 2**53 else value * 2
        yield node, f"{int(other)}n" if text(node).endswith("n") else repr(other).removesuffix(".0")
    elif node.type in ("true", "false"):
        yield node, "false" if node.type == "true" else "true"
    elif node.type == "call_expression" and (callee := part(node, "function")):
        name = part(callee, "property")
        if text(callee) == "Math.abs":
            yield callee, "Number"
        elif name and text(name) in FUNCTIONS and text(callee) != "console.log":
            yield name, FUNCTIONS[text(name)]
    elif node.type == "throw_statement":
        yield node, ";"
