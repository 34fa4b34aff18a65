"""Claims and requirements that are valid JavaScript, but are true whatever the result."""

from collections.abc import Iterator

from tree_sitter import Node

from formulet.analysis.scopes import ANY_FIELD, Scopes
from formulet.format.declaration import Declaration
from formulet.problems import suggest
from formulet.syntax import FUNCTIONS, operands, parse, part, text, walk

COMPARISONS = {"<", "<=", ">", ">=", "==", "===", "!=", "!=="}


def lint_claims(declaration: Declaration) -> Iterator[tuple[str, str]]:
    """Pairs of a key and a message."""
    probes = [(f"claims[{i}]", each.holds) for i, each in enumerate(declaration.claims)]
    probes += [(f"requires[{i}]", each.holds) for i, each in enumerate(declaration.requires)]
    for key, holds in probes:
        scopes = scopes_of(holds)
        found = [*_undeclared(declaration, scopes), *(_slip(n, scopes) for n in walk(scopes.root))]
        if key.startswith("requires") and any(scopes.reads_of("result")):
            found = [
                "A requirement comes before the result, so it cannot read it. Make it a claim."
            ]
        yield from ((f"{key}.holds", why) for why in dict.fromkeys(found) if why)


def scopes_of(expression: str) -> Scopes:
    return Scopes(parse(f"({expression.rstrip().removesuffix(';')}\n)"))


def _undeclared(declaration: Declaration, scopes: Scopes) -> Iterator[str]:
    for owner, known in declaration.fields_of.items():
        for name, _ in scopes.reads_of(owner):
            if name != ANY_FIELD and name not in known:
                yield f"{owner}.{name} is not declared. {suggest(name, known)}"


def _compares(node: Node) -> bool:
    return node.type == "binary_expression" and text(part(node, "operator")) in COMPARISONS


def _slip(node: Node, scopes: Scopes) -> str | None:
    if _compares(node) and any(map(_compares, operands(node))):
        return "JavaScript does not chain comparisons. Write a <= b && b <= c, or add parentheses."
    if node.type not in ("assignment_expression", "sequence_expression"):
        return None
    # Inside a function's braces, both have honest uses.
    holders = {holder.type for holder in scopes.ancestors(node)}
    if holders & FUNCTIONS and "statement_block" in holders:
        return None
    if node.type == "sequence_expression":
        return "A comma throws away the test before it. Join tests with &&."
    return "A single = assigns. To compare, write ===."
