"""Writes the snippet that calls an existing module, and finds the folders that this needs."""

import os
import re
from dataclasses import dataclass
from pathlib import Path

from tree_sitter import Node

from formulet.analysis.scopes import ANY_FIELD, pattern_key, targets
from formulet.authoring.inference import LIST_MEMBERS, TEXT_MEMBERS
from formulet.format.example import SNIPPET
from formulet.format.modules.linking import Linker
from formulet.format.writing import toml_value
from formulet.problems import LoadError, Problem
from formulet.program import Imports
from formulet.syntax import FUNCTIONS, key_name, operands, parameters_of, parse, part, text, walk

BRACKETS = ("object_pattern", "array_pattern")


@dataclass
class Wrapper:
    import_line: str
    name: str
    call: str
    imports: Imports
    # Code that uses `input` as the function uses its parameters, to guess the inputs from.
    code_for_inference: str
    # What formulet.toml must allow, from the collection.
    paths: list[str]

    def snippet(self, *, returns_object: bool) -> str:
        result = self.call if returns_object else f"{{ {self.name}: {self.call} }}"
        return f"{self.import_line}\n\nreturn {result};\n"


def is_module(path: Path, code: str) -> bool:
    exports = re.search(r"^\s*(export\s|module\.exports\b|exports\.\w+\s*=)", code, re.MULTILINE)
    return path.suffix in (".ts", ".mts", ".cts") or exports is not None


def wrap(module: Path, folder: Path) -> Wrapper:
    folder = Path(os.path.realpath(folder))
    specifier = Path(os.path.relpath(os.path.realpath(module), folder)).as_posix()
    specifier = toml_value(specifier if specifier.startswith("../") else f"./{specifier}")
    # The author has named this file, so it may lead anywhere until `paths` is written.
    linker = Linker([folder.parent, Path(os.path.realpath(module)).parent, Path(folder.anchor)])
    imports = linker.link(f"import {specifier};", folder / SNIPPET)
    if linker.problems:
        raise LoadError(*linker.problems)
    [id] = imports.entries.values()
    root = parse(next(each.code for each in imports.modules if each.id == id))
    if not (exported := _exported_functions(root)):
        raise LoadError(Problem(module, "It exports no function. Export the one to check."))
    # The one that the others serve is mentioned least in them.
    bodies = (part(node, "body") for node in walk(root) if node.type in FUNCTIONS)
    mentions = [
        text(node) for body in filter(None, bodies) for node in walk(body) if not node.child_count
    ]
    name = min(reversed(exported), key=mentions.count)
    local = "calculate" if name == "default" else name
    clause = local if name == "default" else f"{{ {name} }}"
    arguments, code_for_inference = _arguments(exported[name], root)
    outside = {Path(m.id).parent for m in imports.modules if m.source and m.id.startswith("../")}
    paths = sorted(p.as_posix() for p in outside if not any(_holds(o, p) for o in outside - {p}))
    line = f"import {clause} from {specifier};"
    return Wrapper(line, local, f"{local}({arguments})", imports, code_for_inference, paths)


def _holds(outer: Path, inner: Path) -> bool:
    return inner.is_relative_to(outer) and ".." not in inner.relative_to(outer).parts


def _exported_functions(root: Node) -> dict[str, Node]:
    named: dict[str, Node | None] = {}
    exported: dict[str, Node | None] = {}
    for statement in operands(root):
        for node in [statement] if statement.type in FUNCTIONS else operands(statement):
            target, value = text(part(node, "left")), part(node, "right")
            if node.type in ("function_declaration", "variable_declarator"):
                named[text(part(node, "name"))] = part(node, "value") or node
            elif match := re.fullmatch(r"(?:module\.)?exports\. ?([\w$]+)", target):
                exported[match[1]] = value
            elif target == "module.exports" and value and value.type == "object":
                exported |= {
                    key_name(part(e, "key") or e) or "": part(e, "value") or e
                    for e in operands(value)
                }
            elif target == "module.exports":
                exported["default"] = value
    found = {name: named.get(text(value), value) for name, value in exported.items()}
    return {name: node for name, node in found.items() if name and node and node.type in FUNCTIONS}


def _arguments(function: Node, root: Node) -> tuple[str, str]:
    """Either `input` whole, or one input for each parameter."""
    parameters, body = parameters_of(function), text(part(function, "body"))
    first = (part(parameters[0], "left") or parameters[0]) if parameters else None
    if first and first.type == "object_pattern" and len(parameters) == 1:
        return "input", f"const {text(first)} = input; {body}"
    name = re.escape(text(first))
    members = set(re.findall(rf"\b{name}\.(\w+)", body)) - LIST_MEMBERS - TEXT_MEMBERS
    if len(parameters) == 1 and (members or re.search(rf"}}\s*=\s*{name}\b", body)):
        # Helpers that take the same object mostly give it the same name.
        alike = (
            n
            for n in walk(root)
            if n.type in FUNCTIONS and text(first) in map(text, parameters_of(n))
        )
        bodies = ";".join(text(part(each, "body")) for each in alike) or body
        return "input", re.sub(rf"\b{name}\b", "input", bodies)
    patterns = [part(each, "left") or each for each in parameters]
    # A plain parameter keeps its default, from which its input's is guessed.
    entries = (
        ", ".join(map(text, operands(pattern))) if pattern.type in BRACKETS else text(parameter)
        for parameter, pattern in zip(parameters, patterns, strict=True)
    )
    return ", ".join(map(_argument, patterns)), f"const {{ {', '.join(entries)} }} = input; {body}"


def _argument(pattern: Node) -> str:
    """What to pass so that each name in a parameter's pattern gets the input of that name."""
    if pattern.type not in BRACKETS:
        return ", ".join(f"input.{text(name)}" for name in targets(pattern))
    if pattern.type == "array_pattern":
        return f"[{', '.join(map(_argument, operands(pattern)))}]"
    keys = map(pattern_key, operands(pattern))
    return f"{{ {', '.join(f'{key}: input.{key}' for key in keys if key != ANY_FIELD)} }}"
