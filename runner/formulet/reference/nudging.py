"""Moving an input's numbers by a few units in the last place."""

import math
from collections import defaultdict
from collections.abc import Iterator
from random import Random

from formulet.domain.base import Leaf, Scope, Values
from formulet.domain.inputs import Inputs
from formulet.domain.kinds.number import Number
from formulet.domain.places import Place, column_of

DIRECTIONS = 10
# A step of a direction is up to this many units, so that no two inputs need move alike.
MOST_UNITS = 4
# In a list, a small element may also move by this part of a unit of the largest. Linear algebra
# is accurate only to the size of a whole matrix, and no nudge in proportion can move a zero.
SHARE_OF_LARGEST = 1 / 16

# How far each number moves in one step.
Direction = dict[Place, float]


def directions(inputs: Inputs, input: Values) -> Iterator[Direction]:
    """Always the same ones. Later ones leave some numbers still, since one may sit on a jump."""
    leaves = [leaf for leaf in inputs.leaves(input, ()) if type(leaf.domain) is Number]
    largest: dict[Place, float] = defaultdict(float)
    for leaf in leaves:
        largest[column_of(leaf.place)] = max(largest[column_of(leaf.place)], abs(leaf.value))
    random, scope, tried = Random(0), Scope(input), []
    for turn in range(DIRECTIONS):
        direction = {}
        for leaf in leaves:
            unit = math.ulp(leaf.value) if leaf.value else 0
            if turn % 2 and (scale := largest[column_of(leaf.place)]):
                unit = max(unit, math.ulp(scale) * SHARE_OF_LARGEST)
            step = unit * random.randint(1, MOST_UNITS) * random.choice((1, -1))
            if step and (turn < 4 or random.random() < 0.5):
                direction[leaf.place] = _inward(leaf, step, scope)
        if direction and direction not in tried:
            tried.append(direction)
            yield direction


def _inward(leaf: Leaf, step: float, scope: Scope) -> float:
    far = leaf.value + step * 2**19
    return step if leaf.domain.fit(far, scope) == far else -step


def nudged(inputs: Inputs, input: Values, direction: Direction, steps: int) -> Values:
    def moved(value: object, place: Place) -> object:
        if isinstance(value, list):
            return [moved(item, (*place, index)) for index, item in enumerate(value)]
        if isinstance(value, dict):
            return {name: moved(item, (*place, name)) for name, item in value.items()}
        return value + steps * direction[place] if place in direction else value  # type: ignore[operator]

    return inputs.refit({name: moved(value, (name,)) for name, value in input.items()})
