"""What feeds each variable: through expressions, closures, conditions and changes in place."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

from tree_sitter import Node

from formulet.analysis.scopes import ANY_FIELD, NAMES, Scopes, Variable, pattern_key, targets
from formulet.syntax import (
    ACCESSES,
    FUNCTIONS,
    LOOPS,
    key_name,
    operands,
    part,
    text,
    unwrapped,
    walk,
)

# A variable, or a name from outside the snippet such as "input.p".
Source = Variable | str
RANDOM = "Math.random"
CHANGING_METHODS = {"add", "clear", "copyWithin", "delete", "fill", "pop", "push", "reverse"}
CHANGING_METHODS |= {"set", "shift", "sort", "splice", "unshift"}
EXITS = {"break_statement", "continue_statement", "return_statement"}
# For each construct, the parts that decide whether, or how often, the rest of it runs.
DECIDERS = {
    "if_statement": ("condition",),
    "ternary_expression": ("condition",),
    "while_statement": ("condition",),
    "do_statement": ("condition",),
    "for_statement": ("condition",),
    "for_in_statement": ("right",),
    "switch_statement": ("value",),
    "switch_case": ("value",),
}


class Dependencies:
    def __init__(self, scopes: Scopes, outer: dict[str, list[str]]) -> None:
        """`outer` gives the fields of `input` and `data`."""
        self._scopes, self._outer = scopes, outer
        self._direct: dict[Variable, list[Source]] = defaultdict(list)
        self._mentions: dict[Variable, list[Node]] = defaultdict(list)
        self._exits: dict[Node, list[Node]] = defaultdict(list)
        self.reads = cache(self._reads)
        # For each variable, the statements that change it after it is declared.
        self.changes: dict[Variable, list[Node]] = defaultdict(list)
        nodes = list(walk(scopes.root))
        for node in nodes:
            if (variable := scopes.resolve(node)) and node != variable.node:
                self._mentions[variable].append(node)
            elif node.type in EXITS:
                self._note_exit(node)
        for variable in scopes.variables:
            self._direct[variable] += self._initial(variable)
        for node in nodes:
            for target, in_place in _written(node):
                self._note_change(node, target, in_place)

    def of(self, variable: Variable) -> list[str]:
        return [name for name in self.visible(self._direct[variable]) if name != variable.name]

    def visible(self, sources: Iterable[Source]) -> list[str]:
        """Names, with each local variable replaced by what feeds it."""
        names, queue = [], list(dict.fromkeys(sources))
        seen = set(queue)
        for source in queue:
            if isinstance(source, str) or source.top_level:
                names.append(source if isinstance(source, str) else source.name)
                continue
            for further in self._direct[source]:
                if further not in seen:
                    seen.add(further)
                    queue.append(further)
        return names

    def _reads(self, node: Node | None) -> list[Source]:
        """What a piece of code takes from outside itself."""
        found: list[Source] = []
        for inner in walk(node) if node else ():
            if inner.type == "member_expression" and text(inner) == RANDOM:
                found.append(RANDOM)
            elif variable := self._scopes.resolve(inner):
                if node and not node.start_byte <= variable.node.start_byte < node.end_byte:
                    found.append(variable)
            elif inner.type in NAMES and text(inner) in self._outer:
                found += self._fields(text(inner), self._scopes.fields_read(inner))
        return found

    def _fields(self, owner: str, fields: list[str]) -> list[str]:
        known = self._outer[owner]
        return [f"{owner}.{name}" for name in known if name in fields or ANY_FIELD in fields]

    def _initial(self, variable: Variable) -> list[Source]:
        declarer = variable.declarer
        if declarer.type == "variable_declarator":
            sources = self._assigned(part(declarer, "name"), part(declarer, "value"), variable.node)
            # A `var` inside a branch or a loop is seen outside it, set or not.
            return sources + self.conditions(declarer) if variable.top_level else sources
        if declarer.type == "for_in_statement":
            return self.reads(part(declarer, "right"))
        if part(declarer, "name") == variable.node:
            return self.reads(declarer)
        return [
            source for call in self._calls(declarer) for source in self._call_reads(call, declarer)
        ]

    def _assigned(self, pattern: Node | None, value: Node | None, target: Node) -> list[Source]:
        """What reaches one target of `pattern = value`."""
        if pattern is None or value is None or pattern == target:
            return self.reads(value)
        for index, entry in enumerate(operands(pattern)):
            if target not in targets(entry):
                continue
            default = self.reads(part(entry, "right") or part(part(entry, "value"), "right"))
            if text(value) in self._outer and self._scopes.is_outer(value, text(value)):
                return [*self._fields(text(value), [pattern_key(entry)]), *default]
            items = operands(value)
            paired = value.type == "array" and len(items) == len(operands(pattern))
            if paired and "..." not in text(pattern) + text(value):
                return self.reads(items[index]) + default
            return self.reads(value) + default
        return self.reads(value)

    def _calls(self, function: Node) -> list[Node]:
        """The calls that run a function: those by its name, and those that it is passed to."""
        parent = self._scopes.parents.get(function)
        named_by = parent if parent and parent.type == "variable_declarator" else function
        variable = self._scopes.resolve(part(named_by, "name"))
        calls = []
        for mention in [function, *(self._mentions[variable] if variable else ())]:
            holders = self._scopes.ancestors(mention)
            skipped = ("arguments", "parenthesized_expression")
            call = next((node for node in holders if node.type not in skipped), None)
            if call and call.type in ("call_expression", "new_expression"):
                calls.append(call)
        return calls

    def _call_reads(self, call: Node, function: Node) -> list[Source]:
        callee = unwrapped(part(call, "function"))
        pieces = [part(callee, "object"), *operands(part(call, "arguments"))]
        return [source for piece in pieces if piece != function for source in self.reads(piece)]

    def _note_exit(self, statement: Node) -> None:
        """A way out of a loop or function also decides what the rest of it does."""
        deciders: list[Node] = []
        for holder in self._scopes.ancestors(statement):
            ends = holder.type in FUNCTIONS or holder == self._scopes.root
            if ends or (holder.type in LOOPS and statement.type != "return_statement"):
                self._exits[holder] += deciders
                return
            deciders += _deciders(holder)

    def conditions(self, node: Node) -> list[Source]:
        """What decides whether this code runs, how often, and with which arguments."""
        found: list[Source] = []
        places = [node]
        for place in places:
            for holder in self._scopes.ancestors(place):
                exits = self._exits.get(holder, [])
                earlier = [e for e in exits if holder.type in LOOPS or e.end_byte < place.end_byte]
                if holder == self._scopes.root and node.type != "return_statement":
                    earlier = []
                for decider in _deciders(holder) + earlier:
                    found += self.reads(decider)
                for call in self._calls(holder) if holder.type in FUNCTIONS else ():
                    if call not in places:
                        places.append(call)
                        found += self._call_reads(call, holder)
        return found

    def _note_change(self, statement: Node, target: Node, in_place: bool) -> None:
        variable = self._scopes.resolve(_root(target))
        if variable is None:
            return
        if statement.type == "assignment_expression":
            sources = self._assigned(part(statement, "left"), part(statement, "right"), target)
            sources = sources + self.reads(target)
        else:
            sources = self.reads(statement)
        sources = sources + self.conditions(statement)
        changed = [variable]
        for each in changed:
            self._direct[each] += sources
            self.changes[each].append(statement)
            if in_place:
                changed += [owner for owner in self._owners(each) if owner not in changed]

    def _owners(self, variable: Variable) -> Iterator[Variable]:
        """Variables that hold the same object, as `rows` does in `for (const row of rows)`."""
        declarer = variable.declarer
        origins = [part(declarer, "value"), part(declarer, "right")]
        if declarer.type in FUNCTIONS:
            parameters = operands(part(declarer, "parameters")) or [variable.node]
            position = next((i for i, p in enumerate(parameters) if variable.node in targets(p)), 0)
            for call in self._calls(declarer):
                receiver = part(part(call, "function"), "object")
                origins += (
                    [receiver] if receiver else operands(part(call, "arguments"))[position:][:1]
                )
        for origin in origins:
            if owner := self._scopes.resolve(_root(origin)):
                yield owner


def _deciders(node: Node) -> list[Node]:
    fields = DECIDERS.get(node.type, ())
    if node.type == "binary_expression" and text(part(node, "operator")) in ("&&", "||", "??"):
        fields = ("left",)
    return [found for field in fields if (found := part(node, field))]


def _root(node: Node | None) -> Node | None:
    """The `a` of `a.b[c]`."""
    node = unwrapped(node)
    while node and node.type in ACCESSES:
        node = unwrapped(part(node, "object"))
    return node


def _written(node: Node) -> Iterator[tuple[Node, bool]]:
    """What this expression changes, and whether it changes it in place."""
    if node.type in (
        "assignment_expression",
        "augmented_assignment_expression",
        "update_expression",
    ):
        for target in targets(part(node, "left") or part(node, "argument")):
            yield target, target.type in ACCESSES
    elif node.type == "call_expression" and (callee := part(node, "function")):
        if text(callee) == "Object.assign":
            yield from ((first, True) for first in operands(part(node, "arguments"))[:1])
        elif callee.type in ACCESSES and key_name(callee) in CHANGING_METHODS:
            yield callee, True
