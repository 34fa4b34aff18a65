"""Which declaration each name in a snippet refers to."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from formulet.syntax import ACCESSES, FUNCTIONS, key_name, operands, part, text, walk

BLOCKS = {"statement_block", "for_statement", "for_in_statement", "switch_body", "catch_clause"}
NAMES = {"identifier", "shorthand_property_identifier", "shorthand_property_identifier_pattern"}
DECLARATIONS = {"function_declaration", "generator_function_declaration", "class_declaration"}
# What `fields_read` gives for a use that could reach any field, such as `f(input)`.
ANY_FIELD = "*"


@dataclass(frozen=True, eq=False)
class Variable:
    name: str
    # The name where it is declared, and the construct that declares it.
    node: Node
    declarer: Node
    top_level: bool


@dataclass(frozen=True, eq=False)
class Scope:
    parent: "Scope | None"
    is_function: bool
    variables: dict[str, Variable]


class Scopes:
    def __init__(self, root: Node) -> None:
        self.root = root
        self.variables: list[Variable] = []
        # Node.parent searches down from the root each time.
        self.parents: dict[Node, Node] = {}
        self._scopes: dict[Node, Scope] = {}
        self._imported: set[str] = set()
        pending = [(root, Scope(None, True, {}))]
        while pending:
            node, scope = pending.pop()
            inner = scope
            if node.type in FUNCTIONS or node.type in BLOCKS:
                inner = Scope(scope, node.type in FUNCTIONS, {})
            self._declare_from(node, scope, inner)
            if node.type in NAMES:
                self._scopes[node] = scope
            for child in reversed(node.named_children):
                self.parents[child] = node
                pending.append((child, inner))

    def _declare_from(self, node: Node, outer: Scope, inner: Scope) -> None:
        if node.type == "variable_declarator":
            hoisted = self.parents[node].type == "variable_declaration"
            self._declare(part(node, "name"), node, outer, hoisted)
        elif node.type == "for_in_statement" and (kind := part(node, "kind")):
            self._declare(part(node, "left"), node, inner, text(kind) == "var")
        elif node.type in ("import_clause", "namespace_import", "import_specifier"):
            names = [child for child in node.named_children if child.type == "identifier"]
            self._imported.update(map(text, names[-1:]))
        elif node.type in DECLARATIONS:
            self._declare(part(node, "name"), node, outer)
        elif node.type in ("function_expression", "generator_function"):
            self._declare(part(node, "name"), node, inner)
        if node.type in FUNCTIONS or node.type == "catch_clause":
            self._declare(part(node, "parameters") or part(node, "parameter"), node, inner)

    def _declare(
        self, pattern: Node | None, declarer: Node, scope: Scope, hoisted: bool = False
    ) -> None:
        while hoisted and not scope.is_function and scope.parent:
            scope = scope.parent
        for node in targets(pattern):
            if node.type in NAMES and text(node) not in scope.variables:
                variable = Variable(text(node), node, declarer, scope.parent is None)
                scope.variables[variable.name] = variable
                self.variables.append(variable)

    def resolve(self, node: Node | None) -> Variable | None:
        """None for a name that the snippet does not declare, such as `input` or `Math`."""
        scope = self._scopes.get(node) if node else None
        while scope:
            if variable := scope.variables.get(text(node)):
                return variable
            scope = scope.parent
        return None

    def ancestors(self, node: Node) -> Iterator[Node]:
        while node in self.parents:
            node = self.parents[node]
            yield node

    @cached_property
    def returns(self) -> list[Node]:
        """The snippet's own return statements, and not those of functions inside it."""
        return [
            node
            for node in walk(self.root)
            if node.type == "return_statement"
            and not any(holder.type in FUNCTIONS for holder in self.ancestors(node))
        ]

    def is_outer(self, node: Node, name: str) -> bool:
        if node.type not in NAMES or text(node) != name or name in self._imported:
            return False
        return self.resolve(node) is None

    def fields_read(self, node: Node) -> list[str]:
        """The fields that this mention of an object, such as `input`, takes from it."""
        parent = self.parents[node]
        if parent.type in ACCESSES and part(parent, "object") == node:
            return [key_name(parent) or ANY_FIELD]
        pattern = part(parent, "name") or part(parent, "left")
        if pattern and pattern.type == "object_pattern":
            return [pattern_key(entry) for entry in operands(pattern)]
        return [ANY_FIELD]

    def reads_of(self, name: str) -> Iterator[tuple[str, Node]]:
        for node in walk(self.root):
            if self.is_outer(node, name):
                for field in self.fields_read(node):
                    yield field, node


def pattern_key(entry: Node) -> str:
    """The field that one entry of `{ a, b: c, d = 1, ...rest }` takes."""
    return key_name(part(entry, "key") or part(entry, "left") or entry) or ANY_FIELD


def targets(pattern: Node | None) -> Iterator[Node]:
    """The names or accesses that a pattern assigns to."""
    if pattern is None:
        return
    if pattern.type in NAMES or pattern.type in ACCESSES:
        yield pattern
    elif pattern.type in ("assignment_pattern", "object_assignment_pattern", "pair_pattern"):
        yield from targets(part(pattern, "left") or part(pattern, "value"))
    else:
        for child in operands(pattern):
            yield from targets(child)
