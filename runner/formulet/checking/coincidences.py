"""Inputs that chance does not draw: equal numbers, bounds beside 0 and 1, and near the author's."""

from random import Random
from typing import Any

from formulet.domain.base import Chance, Domain, Leaf, Scope, Values
from formulet.domain.inputs import Inputs
from formulet.domain.kinds.list import levels
from formulet.domain.kinds.string import String
from formulet.domain.numeric import Numeric


def _movable(inputs: Inputs, input: Values) -> list[Leaf]:
    """Not a length, which would move other values' places, nor what must stay distinct."""

    def is_distinct(domain: Domain) -> bool:
        return any(rule.distinct for each in levels(domain)[0] for rule in each.orderings)

    return [
        leaf
        for name, domain in inputs.domains.items()
        if name not in inputs.length_inputs and not is_distinct(domain)
        for leaf in domain.leaves(input[name], (name,))
    ]


def coinciding(inputs: Inputs, input: Values, random: Random) -> Values:
    numbers = [leaf for leaf in _movable(inputs, input) if isinstance(leaf.domain, Numeric)]
    if not numbers:
        return input
    way = random.choice((_equal_runs, _equal_runs, _at_edges, _short_decimals))
    for leaf, value in way(numbers, Scope(input), random):
        input = inputs.with_leaf(input, leaf.place, value)
    return inputs.refit(input)


def _equal_runs(numbers: list[Leaf], _: Scope, random: Random) -> list[tuple[Leaf, Any]]:
    """One number takes another's value, or one pair or triple another's, as two points coincide."""
    width = random.randint(1, min(max(len(numbers) // 2, 1), 3))
    source, target = (random.randint(0, len(numbers) - width) for _ in range(2))
    sign = random.choice((1, 1, 1, -1))
    return [(numbers[target + i], sign * numbers[source + i].value) for i in range(width)]


def _at_edges(numbers: list[Leaf], scope: Scope, random: Random) -> list[tuple[Leaf, Any]]:
    chosen = random.sample(numbers, min(len(numbers), random.randint(2, 4)))
    return [
        (leaf, random.choice((0, 1, *leaf.domain.span(scope))))
        for leaf in chosen
        if isinstance(leaf.domain, Numeric)
    ]


def _short_decimals(numbers: list[Leaf], _: Scope, random: Random) -> list[tuple[Leaf, Any]]:
    return [(leaf, round(leaf.value, random.choice((1, 2, 2, 3)))) for leaf in numbers]


def slightly_changed(inputs: Inputs, input: Values, chance: Chance) -> Values:
    """Text is chosen most often, since nothing else finds a string that has the right syntax."""
    random, leaves = chance.random, _movable(inputs, input)
    texts = [leaf for leaf in leaves if isinstance(leaf.domain, String)]
    chance.scope = Scope(input)
    for _ in range(random.choice((1, 1, 2)) if leaves else 0):
        place, domain, value = random.choice(texts if texts and random.random() < 0.8 else leaves)
        input = inputs.changed(input, place, domain.near(value, chance))
    return input
