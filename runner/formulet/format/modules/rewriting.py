"""Finds what code imports, and finishes Sucrase's output. Every line stays where it was."""

import re
from collections.abc import Iterator
from itertools import pairwise

from tree_sitter import Node, Query, QueryCursor

from formulet.syntax import JAVASCRIPT, line, operands, parse, part, text, walk

REQUIRES = Query(
    JAVASCRIPT,
    """(call_expression function: (identifier) @callee (#eq? @callee "require")
         arguments: (arguments . (string (string_fragment) @specifier) .))""",
)
COMMENTS = Query(JAVASCRIPT, "(comment) @comment")
LEGAL = re.compile(r"^/.!|licen[cs]e|copyright|@preserve", re.IGNORECASE)
PURE = re.compile(r"(?:var|let|const) ([\w$]+) = /\* ?[#@]__PURE__ ?\*/")
EXPORT = re.compile(r"exports\.([\w$]+)( = \1)?|\( [{[].*exports\..*", re.DOTALL)
BOUND = ("identifier", "shorthand_property_identifier_pattern")
STAR = "_createStarExport("
FUNCTION_DECLARATIONS = ("function_declaration", "generator_function_declaration")

# Bytes to replace, from and to, and their replacement.
Edit = tuple[int, int, str]


def imported_by(snippet: str) -> dict[str, int]:
    """Each specifier, with its line."""
    statements = (node for node in operands(parse(snippet)) if node.type == "import_statement")
    return {text(source)[1:-1]: line(source) for n in statements if (source := part(n, "source"))}


def required_in(code: str) -> list[str]:
    if "require" not in code:
        return []
    found = QueryCursor(REQUIRES).captures(parse(code)).get("specifier", [])
    return sorted(set(map(text, found)))


def finished(code: str, is_es_module: bool, in_package: bool, is_pure: bool) -> str:
    root, source = parse(code), code.encode()
    edits = list(_without_comments(root)) if in_package and not root.has_error else []
    if is_es_module:
        statements = operands(root)
        edits += _hoisted_exports(statements)
        edits += _further_exports(statements)
        edits += _lazy_exports(statements) if is_pure else ()
    pieces, at = [], 0
    for start, end, new in sorted(edits):
        pieces += [source[at:start].decode(), new]
        at = end
    return "".join(pieces) + source[at:].decode()


def _without_comments(root: Node) -> Iterator[Edit]:
    for comment in QueryCursor(COMMENTS).captures(root).get("comment", []):
        if not LEGAL.search(words := text(comment)):
            yield comment.start_byte, comment.end_byte, "\n" * words.count("\n") or " "


def _hoisted_exports(statements: list[Node]) -> Iterator[Edit]:
    """In a cycle, a module may call another's function before that module has run."""
    functions = {text(part(n, "name")) for n in statements if n.type in FUNCTION_DECLARATIONS}
    assignments = (text(n) for n in statements if n.type == "expression_statement")
    matches = (re.fullmatch(r"exports\.[\w$]+ = ([\w$]+);", each) for each in assignments)
    if hoisted := "".join(match[0] for match in matches if match and match[1] in functions):
        after_use_strict = statements[0].end_byte
        yield after_use_strict, after_use_strict, hoisted


def _further_exports(statements: list[Node]) -> Iterator[Edit]:
    """Of `export const a = 1, b = 2`, Sucrase declares and exports only the first."""
    for statement in (node for node in statements if node.type == "expression_statement"):
        first, *others = operands(operands(statement)[0]) or [statement]
        if operands(statement)[0].type != "sequence_expression" or not EXPORT.fullmatch(
            text(first)
        ):
            continue
        patterns = (part(other, "left") or other for other in others)
        names = [text(node) for each in patterns for node in walk(each) if node.type in BOUND]
        exports = "".join(f"exports.{name} = {name};" for name in names)
        yield statement.end_byte, statement.end_byte, f";var {', '.join(names)};{exports}"


def _lazy_exports(statements: list[Node]) -> Iterator[Edit]:
    """What a bundler would drop if unused is made on first use. See harness/modules.ts."""
    for node in statements:
        if node.type == "expression_statement" and text(node).startswith(STAR):
            yield node.start_byte, node.start_byte + len(STAR), "require.star("
    for node, after in pairwise(statements):
        match = PURE.match(text(node)[:200])
        if not match or text(after) != f"exports.{match[1]} = {match[1]};":
            continue
        [declarator, *others] = operands(node)
        if not others and (value := part(declarator, "value")):
            equals = node.start_byte + match[0].index("=") + 1
            yield node.start_byte, equals, f'require.lazy("{match[1]}", () => ('
            yield value.end_byte, after.end_byte, "));"
