"""From the tables of a declaration to the domains of its inputs and results."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any, NamedTuple

from formulet.domain.base import Context, Domain, SpecError
from formulet.domain.inputs import Inputs
from formulet.domain.kinds.boolean import Boolean
from formulet.domain.kinds.choice import Choice
from formulet.domain.kinds.complex import Complex
from formulet.domain.kinds.date import Date
from formulet.domain.kinds.fixed_point import FixedPoint
from formulet.domain.kinds.integer import Integer
from formulet.domain.kinds.list import List
from formulet.domain.kinds.nullable import Nullable
from formulet.domain.kinds.number import Number
from formulet.domain.kinds.record import REQUIRED, Field, Record
from formulet.domain.kinds.string import String
from formulet.domain.lengths import Length
from formulet.domain.orderings import Ordering
from formulet.domain.spec import Input, Result, Size, Spec, Tolerance
from formulet.domain.sums import Sum
from formulet.encoding import show
from formulet.problems import suggest

KINDS: dict[str, Any] = {
    kind.kind: kind
    for kind in (Number, Integer, FixedPoint, Complex, Boolean, String, Date, Record)
}
EVERYWHERE = {"type", "nullable", "label", "symbol", "unit", "default", "help", "compare"}
MOST_LEVELS = 4
MOST_INPUTS = 1000


class Mistake(NamedTuple):
    key: str
    message: str
    # The example can still be used: the key is only one that has no effect.
    harmless: bool = False


@dataclass
class Domains:
    inputs: Inputs
    results: Record
    mistakes: list[Mistake]


def parse_domains(
    inputs: Mapping[str, Input],
    results: Mapping[str, Result],
    sizes: dict[str, Size],
    tolerance: Tolerance,
) -> Domains:
    """A value with a mistake in it is left out."""
    parser, context = _Parser(), Context(True, sizes, tolerance, False, {})
    if len(inputs) > MOST_INPUTS:
        message = f"There are over {MOST_INPUTS:,} inputs. Gather some into a list or a table."
        return Domains(Inputs({}), Record({}), [Mistake("inputs", message)])
    parsed: dict[str, Field] = {}
    # Lists come last, since a length may name an input that is declared after its list.
    for name in sorted(inputs, key=lambda name: "[" in inputs[name].type):
        if parsed_field := parser.field(inputs[name], f"inputs.{name}", context, top=True):
            parsed[name], context.inputs[name] = parsed_field, parsed_field.domain
    in_order = {name: parsed[name] for name in inputs if name in parsed}
    of_results = parser.fields(results, "results", replace(context, is_input=False), top=True)
    return Domains(Inputs(in_order), Record(of_results, "result"), parser.mistakes)


@dataclass
class _Parser:
    mistakes: list[Mistake] = field(default_factory=list)

    def fields(
        self, specs: Mapping[str, Spec], key: str, context: Context, **position: bool
    ) -> dict[str, Field]:
        parsed = {
            n: self.field(spec, f"{key}.{n}", context, **position) for n, spec in specs.items()
        }
        return {name: field for name, field in parsed.items() if field}

    def field(
        self, spec: Spec, key: str, context: Context, *, top: bool = False, column: bool = False
    ) -> Field | None:
        try:
            kind, depth = _type(spec.type)
            self._refuse_inapplicable_keys(spec, kind, depth, key, top=top, column=column)
            domain = self._domain(spec, kind, depth, key, context)
            default = _default(spec, domain)
            _require_fitting(Field(domain, spec).up_to, spec.type, kind, depth)
            if top and context.is_input and default is REQUIRED:
                raise SpecError("default", "This key is missing. Add the input's starting value.")
        except SpecError as error:
            self.mistakes.append(Mistake(f"{key}.{error.key}", error.message))
            return None
        return Field(domain, spec, default)

    def _refuse_inapplicable_keys(
        self, spec: Spec, kind: Any, depth: int, key: str, *, top: bool, column: bool
    ) -> None:
        known, subject = EVERYWHERE | kind.keys, f"a {spec.type}"
        if depth:
            known |= List.keys
        if column:
            known |= {"sorted", "distinct"}
        if top:
            known.add("folded")
        if top and not depth and not spec.choices and kind in (Number, Integer, FixedPoint):
            known.add("play")
        if spec.choices and "choices" in known:
            known = (known | {"choice_labels"}) - {"step", "scale"}
            subject += " with choices"
        if depth:
            known.discard("scale")  # A cell has no slider.
        for idle in (name for name in type(spec).model_fields if name in spec.model_fields_set):
            if idle not in known:
                place = "a record's field" if idle in ("folded", "play") and not top else subject
                message = f"{idle} does not apply to {place}. Remove it, or change the type."
                # Format 1 first took these two anywhere, and stored examples must still open.
                self.mistakes.append(
                    Mistake(f"{key}.{idle}", message, idle in ("step", "tolerance"))
                )

    def _domain(self, spec: Spec, kind: Any, depth: int, key: str, context: Context) -> Domain:
        if isinstance(spec, Result) and spec.tolerance:
            tolerance = context.tolerance.overridden_by(spec.tolerance)
            context = replace(context, tolerance=tolerance, own_tolerance=True)
        if isinstance(spec, Result) and "turn" in (spec.up_to or ()):
            # No angle is nearer to zero than another, so its size is that of a turn.
            atol = context.tolerance.atol + context.tolerance.rtol * math.pi
            context = replace(context, tolerance=Tolerance(rtol=context.tolerance.rtol, atol=atol))
        if depth and (spec.sums_to or 0) > 0 and spec.min is None and not spec.choices:
            spec = spec.model_copy(update={"min": 0.0})  # Shares are not negative.
        if kind is Record:
            if not (specs := getattr(spec, "fields", None)):
                raise SpecError("fields", 'This key is missing. Add it: fields = { x = "number" }.')
            element: Domain = Record(self.fields(specs, f"{key}.fields", context, column=depth > 0))
        else:
            element = kind(spec, context)
        if spec.choices and "choices" in kind.keys:
            element = Choice(element, spec)
        null_items, null_whole = _nulls(spec, kind, depth)
        if null_items:
            element = Nullable(element)
        domain = _lists(spec, element, depth, key, context) if depth else element
        return Nullable(domain) if null_whole else domain


def _type(written: str) -> tuple[Any, int]:
    name, depth = written.partition("[")[0], written.count("[]")
    if name not in KINDS or written != name + "[]" * depth or depth > MOST_LEVELS:
        raise SpecError(
            "type",
            f"{show(written)} is not a type. {suggest(name, KINDS)} "
            "Add [] for each level of list, up to four.",
        )
    return KINDS[name], depth


def _require_fitting(up_to: list[str], written: str, kind: Any, depth: int) -> None:
    fits = {"sign": kind in (Number, Integer, Complex), "order": depth, "turn": kind is Number}
    for word in up_to:
        if not fits[word]:
            raise SpecError("up_to", f"A {written} has no {word}. Remove it, or change the type.")


def _default(spec: Spec, domain: Domain) -> Any:
    if not isinstance(spec, Input):
        return REQUIRED
    if "default" in spec.model_fields_set or isinstance(domain, Nullable):
        return spec.default
    if type(domain) is Record and all(f.default is not REQUIRED for f in domain.fields.values()):
        return {name: field.default for name, field in domain.fields.items()}
    return REQUIRED


def _nulls(spec: Spec, kind: Any, depth: int) -> tuple[bool, bool]:
    """Whether a list's items may be null, and whether the value as a whole may."""
    structured = spec.sums_to is not None or spec.symmetric or kind is Record
    if spec.nullable == "items" and (not depth or structured):
        raise SpecError(
            "nullable",
            'Only a list can have null "items", and not a table, a symmetric matrix or a list with '
            "a sum. Write nullable = true; in a table, on its fields.",
        )
    items = depth > 0 and not structured and spec.nullable in (True, "items")
    return items, spec.nullable in (True, "whole")


def _lists(spec: Spec, element: Domain, depth: int, key: str, context: Context) -> List:
    names = _names(spec, depth)
    shape = spec.shape or [None if each is None else len(each) for each in names]
    if spec.shape is not None and len(spec.shape) != depth:
        raise SpecError(
            "shape",
            f"shape has {len(spec.shape)} entries but {spec.type} has {depth} levels of list. "
            "Give one entry for each [].",
        )
    if spec.symmetric and (depth != 2 or shape[0] != shape[1] or shape[0] is None):
        raise SpecError("symmetric", 'Only a square matrix is symmetric. Give shape = ["n", "n"].')
    lists: list[List] = []
    for level in reversed(range(depth)):
        length = Length.parse(shape[level], f"{key}[{level}]\0", context)
        if (headings := names[level]) is not None and shape[level] != len(headings):
            message = f"There are {len(headings)} names, so shape must have that length there."
            raise SpecError("names", message)
        lists.append(
            List(lists[-1] if lists else element, length, context.is_input, names=headings)
        )
    innermost, outermost = lists[0], lists[-1]
    if spec.sums_to is not None:
        innermost.sum = Sum.of(spec.sums_to, element)
    innermost.orderings = _column_orderings(element)
    if spec.sorted or spec.distinct:
        whole = Ordering(outermost.item, None, spec.sorted, spec.distinct)
        outermost.orderings = [*outermost.orderings, whole]
    outermost.symmetric = spec.symmetric
    return outermost


def _column_orderings(element: Domain) -> list[Ordering]:
    fields = element.fields if type(element) is Record else {}
    return [
        Ordering(field.domain, name, field.spec.sorted, field.spec.distinct)
        for name, field in fields.items()
        if (field.spec.sorted or field.spec.distinct) and "[" not in field.spec.type
    ]


def _names(spec: Spec, depth: int) -> list[list[str] | None]:
    """The headings of each level. An empty list leaves that level without."""
    if spec.names is None:
        return [None] * depth
    written = [spec.names] if depth == 1 else spec.names
    texts = all(
        isinstance(each, list) and all(isinstance(n, str) for n in each) for each in written
    )
    if depth > 2 or len(written) != depth or not texts:
        raise SpecError(
            "names", 'Write ["a", "b"] for a list, or [["row", …], ["column", …]] for a matrix.'
        )
    return [each or None for each in written]
