"""Rewrites JavaScript to report each decision, and how near it came to going the other way.

The added calls are defined in web/widget/src/hunt/probes.ts. They leave every value as it was.
"""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from typing import Literal

from tree_sitter import Node

from formulet.syntax import (
    FUNCTIONS,
    LOOPS,
    is_interop_helper,
    line,
    operands,
    parse,
    part,
    text,
    walk,
)

PROBES = "$probe"
COMPARISONS = {"<": "lt", "<=": "le", ">": "gt", ">=": "ge"}
COMPARISONS |= {"===": "same", "!==": "notSame", "==": "equal", "!=": "notEqual"}
OPERATORS = COMPARISONS | {"/": "divide", "%": "remainder", "**": "power"}
# For each function of Math, the probe that knows where its argument has an edge.
EDGES = dict.fromkeys(
    ("abs", "sign", "sqrt", "cbrt", "log", "log2", "log10", "atan2", "pow"), "atZero"
)
EDGES |= dict.fromkeys(("acos", "asin", "acosh", "atanh", "log1p"), "atOne")
EDGES |= dict.fromkeys(("floor", "ceil", "trunc"), "atWhole") | {"round": "atHalf"}
SEQUENCES = {"program", "statement_block", "switch_case", "switch_default"}
UNEXECUTED = {
    "function_declaration",
    "generator_function_declaration",
    "empty_statement",
    "comment",
}
UNEXECUTED |= {"statement_block", "import_statement", "export_statement"}


@dataclass(frozen=True)
class Mark:
    """Something that a run may reach: a statement, or one way out of a test."""

    kind: Literal["statement", "branch"]
    # The module's id, or None for the snippet.
    file: str | None
    line: int
    # The lines of the function at the top of a module that it is in, if any.
    within: range | None = None
    # For a branch: the test, and what it gave.
    test: str = ""
    outcome: bool = True


@dataclass
class Instrumenter:
    marks: list[Mark] = field(default_factory=list)
    sites: int = 0

    def rewritten(self, code: str, file: str | None = None, *, with_marks: bool = True) -> str:
        """Marks have the original lines. Children come first, since a long sum is a deep tree."""
        source, root = code.encode(), parse(code)
        done: dict[Node, str] = {}
        functions = outermost_functions(root) if file else {}
        helpers = {n for each in operands(root) if is_interop_helper(each) for n in walk(each)}
        for node in reversed(list(walk(root))):
            pieces = {child: done.pop(child) for child in node.named_children}
            if with_marks and node not in helpers:
                self._mark(node, pieces, partial(Mark, file=file, within=functions.get(node)))
            done[node] = self._probed(node, pieces) or _joined(source, node, pieces)
        return "\n" * (line(root) - 1) + done[root]

    def _site(self) -> int:
        self.sites += 1
        return self.sites - 1

    def _reach(self, *marks: Mark) -> int:
        self.marks += marks
        return len(self.marks) - len(marks)

    def _mark(self, node: Node, pieces: dict[Node, str], mark: Callable[..., Mark]) -> None:
        def reach(target: Node) -> str:
            return f"{PROBES}.reach({self._reach(mark('statement', line=line(target)))})"

        if node.type in SEQUENCES:
            for child in pieces:
                is_directive = text(child)[1:11] == "use strict"
                if (
                    child.type not in UNEXECUTED
                    and child != part(node, "value")
                    and not is_directive
                ):
                    pieces[child] = f";{reach(child)};{pieces[child]}"
        bodies = [part(node, "body")] if node.type in LOOPS else []
        bodies += [part(node, "consequence")] if node.type == "if_statement" else []
        bodies += operands(node) if node.type == "else_clause" else []
        for body in filter(None, bodies):
            # Even an empty loop must report, or it could not be stopped.
            start = f"{PROBES}.tick()" if body.type in UNEXECUTED else reach(body)
            pieces[body] = f"{{{start};{pieces[body]}}}"
        value = part(node, "body") if node.type == "arrow_function" else None
        if value and value.type != "statement_block":
            pieces[value] = f"({reach(value)},{pieces[value]})"
        if test := _test_of(node):
            words = " ".join(text(test).split())
            words = words[1:-1] if node.type == "if_statement" else words
            words = words if len(words) <= 60 else f"{words[:59]}…"
            first = self._reach(
                *(mark("branch", line=line(test), test=words, outcome=way) for way in (True, False))
            )
            pieces[test] = f"({PROBES}.branch({first},{pieces[test]}))"

    def _probed(self, node: Node, pieces: dict[Node, str]) -> str | None:
        left, right = part(node, "left"), part(node, "right")
        operator = text(part(node, "operator"))
        if node.type == "binary_expression" and operator in OPERATORS and left and right:
            return f" {PROBES}.{OPERATORS[operator]}({self._site()},{pieces[left]},{pieces[right]})"
        if node.type == "augmented_assignment_expression" and operator == "/=" and right:
            pieces[right] = f"{PROBES}.atZero({self._site()},{pieces[right]})"
        elif node.type == "switch_statement" and (value := part(node, "value")):
            pieces[value] = f"({PROBES}.switching({pieces[value]}))"
        elif node.type == "switch_case" and (value := part(node, "value")):
            pieces[value] = f" {PROBES}.label({self._site()},{pieces[value]})"
        elif node.type == "member_expression" and text(node) == "Math.random":
            return f"{PROBES}.random"
        elif node.type == "call_expression" and (callee := part(node, "function")):
            owner, _, name = text(callee).rpartition(".")
            if owner == "Math" and name in EDGES:
                pieces[callee] = f"{PROBES}.first({self._site()},'{EDGES[name]}',{pieces[callee]})"
            elif (owner == "Math" and name in ("min", "max")) or text(callee) == "atMost":
                pieces[callee] = f"{PROBES}.contest({self._site()},{pieces[callee]})"
        return None


def outermost_functions(root: Node) -> dict[Node, range]:
    """For each node in a function, the lines of the outermost one."""
    found: dict[Node, range] = {}
    for node in walk(root):
        if node.type in FUNCTIONS and node not in found:
            found |= dict.fromkeys(walk(node), range(line(node), node.end_point[0] + 2))
    return found


def _test_of(node: Node) -> Node | None:
    if node.type in ("if_statement", "ternary_expression"):
        return part(node, "condition")
    shortcut = node.type == "binary_expression" and text(part(node, "operator")) in ("&&", "||")
    return part(node, "left") if shortcut else None


def _joined(source: bytes, node: Node, pieces: dict[Node, str]) -> str:
    parts, at = [], node.start_byte
    for child, rewritten in pieces.items():
        parts += [source[at : child.start_byte].decode(), rewritten]
        at = child.end_byte
    return "".join(parts) + source[at : node.end_byte].decode()
