"""JavaScript's syntax tree."""

from collections.abc import Iterator

import tree_sitter_javascript
from tree_sitter import Language, Node, Parser

JAVASCRIPT = Language(tree_sitter_javascript.language())
LOOPS = {"for_statement", "for_in_statement", "while_statement", "do_statement"}
FUNCTIONS = {
    "arrow_function",
    "function_declaration",
    "function_expression",
    "generator_function",
    "generator_function_declaration",
    "method_definition",
}
ACCESSES = {"member_expression", "subscript_expression"}


def parse(code: str) -> Node:
    return Parser(JAVASCRIPT).parse(code.encode()).root_node


def walk(node: Node) -> Iterator[Node]:
    """The node and all below it, in source order. Not recursive: a long sum is a deep tree."""
    pending = [node]
    while pending:
        current = pending.pop()
        yield current
        pending.extend(reversed(current.named_children))


def text(node: Node | None) -> str:
    return node.text.decode() if node and node.text else ""


def line(node: Node) -> int:
    return node.start_point[0] + 1


def part(node: Node | None, field: str) -> Node | None:
    return node.child_by_field_name(field) if node else None


def operands(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if child.type != "comment"] if node else []


def unwrapped(node: Node | None) -> Node | None:
    while node and node.type == "parenthesized_expression":
        node = operands(node)[0]
    return node


def key_name(node: Node | None) -> str | None:
    """The name in `a.name`, `a["name"]`, `{ name: … }` or `{ "name": … }`, if it is fixed."""
    if node and node.type in ACCESSES:
        node = part(node, "property") or part(node, "index")
    if node and node.type == "string":
        return text(node)[1:-1]
    fixed = node and (node.type == "number" or "property_identifier" in node.type)
    return text(node) if fixed else None


def number_value(node: Node) -> float | None:
    digits = text(node).replace("_", "").removesuffix("n")
    try:
        return float(int(digits, 0) if digits[1:2].lower() in ("x", "o", "b") else digits)
    except (ValueError, OverflowError):
        return None


def split_imports(code: str) -> tuple[str, str]:
    """A snippet's import statements, and the rest of it with its lines where they were."""
    ends = [node.end_byte for node in operands(parse(code)) if node.type == "import_statement"]
    head = code.encode()[: max(ends, default=0)].decode()
    return head, "\n" * head.count("\n") + code[len(head) :]


def is_interop_helper(node: Node) -> bool:
    """Whether it is one of the functions that Sucrase adds to a module."""
    name = text(part(node, "name")) if node.type == "function_declaration" else ""
    return name.startswith(("_interopRequire", "_createNamedExportFrom", "_createStarExport"))


def parameters_of(function: Node | None) -> list[Node]:
    if function is None or function.type not in FUNCTIONS:
        return []
    single = part(function, "parameter")
    return [single] if single else operands(part(function, "parameters"))
