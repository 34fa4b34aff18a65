"""Every input of a small finite domain."""

import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any

from formulet.format.declaration import Declaration
from formulet.format.quantities import Input

MOST_ENUMERATED = 5000


def enumerate_domain(declaration: Declaration, most: int) -> list[dict[str, Any]] | None:
    """None if there are more than `most`. Sums are not looked at: validate what this gives."""
    specs = declaration.inputs
    elements = {name: _elements(spec) for name, spec in specs.items()}
    if any(not elements[name] or (spec.depth and not spec.shape) for name, spec in specs.items()):
        return None
    names = size_names(declaration)
    spans = [range(declaration.sizes[n].min, declaration.sizes[n].max + 1) for n in names]
    if math.prod(map(len, spans)) > most:
        return None
    inputs: list[dict[str, Any]] = []
    for lengths in itertools.product(*spans):
        sizes = dict(zip(names, lengths, strict=True))
        shapes = {name: [sizes.get(n, n) for n in spec.shape or ()] for name, spec in specs.items()}
        # 64 elements with two values each are already far too many.
        counts = (len(elements[name]) ** min(math.prod(shapes[name]), 64) for name in specs)
        if len(inputs) + math.prod(counts) > most:
            return None
        values = [_arrays(elements[name], shapes[name]) for name in specs]
        inputs += (dict(zip(specs, row, strict=True)) for row in itertools.product(*values))
    return inputs


def size_names(declaration: Declaration) -> list[str]:
    """The sizes that inputs use."""
    used = (size for spec in declaration.inputs.values() for size in spec.shape or ())
    return list(dict.fromkeys(size for size in used if isinstance(size, str)))


def _elements(spec: Input) -> Sequence[Any]:
    """Empty if there is no end to them."""
    if spec.choices:
        return spec.choices
    if spec.element == "boolean":
        return [False, True]
    if spec.min is None or spec.max is None:
        return []
    if spec.element == "integer":
        return range(int(spec.min), int(spec.max) + 1)
    return [spec.min] if spec.min == spec.max else []


def _arrays(elements: Sequence[Any], shape: list[int]) -> Iterator[Any]:
    if not shape:
        return iter(elements)
    inner = _arrays(elements, shape[1:]) if shape[0] else ()
    return map(list, itertools.product(inner, repeat=shape[0]))
