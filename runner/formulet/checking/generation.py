"""Generates inputs from a domain. The same seed gives the same inputs everywhere."""

import itertools
import math
from collections.abc import Iterator
from functools import reduce
from random import Random
from typing import Any

from formulet.checking.coincidences import coinciding, slightly_changed
from formulet.domain.base import STYLES, Chance, Constants, Domain, Leaf, Scope, Values
from formulet.domain.bounds import Bounded
from formulet.domain.inputs import Inputs
from formulet.domain.kinds.list import List
from formulet.domain.kinds.string import String
from formulet.domain.numeric import log_uniform
from formulet.domain.patterns import PATTERNS

SWEEP_SHARE, COINCIDENCE_SHARE = 0.3, 0.15
NEAR_SHARE, NEAR_SHARE_WITH_TEXT = 0.05, 0.55
USUAL_LENGTH = 12
MOST_ELEMENTS = 100_000
MOST_CORNERS = 32


class Generator:
    def __init__(
        self, inputs: Inputs, declared: list[Values], constants: Constants, seed: int
    ) -> None:
        """`declared` holds the defaults, and then the cases."""
        self._inputs, self._declared, self._defaults = inputs, declared, declared[0]
        self._random = Random(seed)
        self._chance = Chance(self._random, constants, Scope({}))
        # How often a list may have any length, and not only a short one.
        self._long_share = 0.1
        twins: dict[str, str] = {}
        self._earlier_twin: dict[str, str] = {}
        for name, domain in inputs.in_drawing_order.items():
            if isinstance(domain, List):
                likeness = repr(domain.for_widget()).replace(f"inputs.{name}[", "")
                self._earlier_twin[name] = twins.setdefault(likeness, name)

    def candidates(self, count: int) -> Iterator[Values]:
        """Without end. Some may repeat, or break a rule that cannot be kept by construction."""
        yield from itertools.islice(self._sweep(), int(count * SWEEP_SHARE))
        leaves = self._inputs.leaves(self._defaults, ())
        has_text = any(isinstance(leaf.domain, String) for leaf in leaves)
        near_share = NEAR_SHARE_WITH_TEXT if has_text else NEAR_SHARE
        while True:
            lot = self._random.random()
            if lot < near_share:
                start = self._random.choice(self._declared)
                yield slightly_changed(self._inputs, start, self._chance)
            elif lot < near_share + COINCIDENCE_SHARE:
                yield coinciding(self._inputs, self._draw({}, ordinary=True), self._random)
            else:
                yield self._draw({}, ordinary=False)

    def with_constants(self, count: int) -> list[Values]:
        """The defaults with each constant of the code, or a neighbour, in each input that takes it.

        If that makes more than twice `count`, the inputs take their constants side by side.
        """
        plantings = []
        for leaves in self._leaf_groups():
            domain = leaves[0].domain
            anyway = set(domain.special(Constants()))
            values = [value for value in self._chance.special(domain) if value not in anyway]
            plantings.append([(self._random.choice(leaves).place, value) for value in values])
        rows: list[Any] = [[each] for planting in plantings for each in planting]
        if len(rows) > 2 * count:
            rows = [list(filter(None, row)) for row in itertools.zip_longest(*plantings)]
        return [
            self._inputs.refit(
                reduce(
                    lambda input, each: self._inputs.with_leaf(input, *each), row, self._defaults
                )
            )
            for row in rows
        ]

    def note_repeat(self) -> None:
        """Repeats mean that the short lists are running out."""
        self._long_share += 0.002

    def _sweep(self) -> Iterator[Values]:
        """The values and lengths that must not be left to chance."""
        spans = self._inputs.axes
        for end, offset in itertools.product((0, 1), (0, 1, 2)):
            ends = {axis: (low + offset, high - offset)[end] for axis, (low, high) in spans.items()}
            yield self._draw(ends, ordinary=True)
        for axis, span in spans.items():
            yield from (self._draw({axis: end}, ordinary=True) for end in span)
        bounds = {
            name: (domain.min, domain.max)
            for name, domain in self._inputs.domains.items()
            if isinstance(domain, Bounded) and None not in (domain.min, domain.max)
        }
        for corner in itertools.islice(itertools.product(*bounds.values()), MOST_CORNERS):
            yield self._inputs.refit(self._defaults | dict(zip(bounds, corner, strict=True)))
        plantings = map(self._planted, self._leaf_groups())
        yield from filter(None, itertools.chain.from_iterable(itertools.zip_longest(*plantings)))

    def _leaf_groups(self) -> list[list[Leaf]]:
        """The defaults' scalars: a group for each input, and for each field of a record."""
        groups: dict[tuple[str, ...], list[Leaf]] = {}
        for leaf in self._inputs.leaves(self._defaults, ()):
            groups.setdefault(tuple(s for s in leaf.place if isinstance(s, str)), []).append(leaf)
        return list(groups.values())

    def _planted(self, leaves: list[Leaf]) -> Iterator[Values]:
        for value in leaves[0].domain.special(Constants()):
            place = self._random.choice(leaves).place
            yield self._inputs.changed(self._defaults, place, value)

    def _draw(self, wanted: dict[str, int], *, ordinary: bool) -> Values:
        random, chance = self._random, self._chance
        lengths = self._lengths(wanted)
        values: Values = {}
        chance.scope = Scope(values, {axis: (length, "") for axis, length in lengths.items()})
        chance.earlier = {}
        # Some faults need every input to be extreme at once, and others only one.
        theme = self._any_style() if random.random() < 0.3 else None
        for name, domain in self._inputs.in_drawing_order.items():
            chance.style, chance.pattern = (
                ("uniform", "plain") if ordinary else theme or self._any_style()
            )
            values[name] = self._draw_one(name, domain, lengths)
        return values

    def _draw_one(self, name: str, domain: Domain, lengths: dict[str, int]) -> Any:
        chance = self._chance
        if name in self._inputs.length_inputs and isinstance(domain, Bounded):
            return domain.fit(lengths[name], chance.scope)
        twin = self._earlier_twin.get(name, name)
        if twin != name and (chance.style, chance.pattern) == ("echo", "plain"):
            return chance.scope.inputs[twin]
        return domain.draw(chance)

    def _any_style(self) -> tuple[str, str]:
        return self._random.choice(("uniform", *STYLES)), self._random.choice(("plain", *PATTERNS))

    def _lengths(self, wanted: dict[str, int]) -> dict[str, int]:
        random, spans, lengths = self._random, self._inputs.axes, {}
        for axis, (low, high) in spans.items():
            # Mostly short, since long lists cost more and show little else.
            long = random.random() < self._long_share
            reach = high - low if long else min(high - low, USUAL_LENGTH)
            evenly = random.random() < (self._long_share - 0.1 if long else 0.3)
            extra = (
                random.randint(0, reach) if evenly else int(log_uniform(random, 1, reach + 2)) - 1
            )
            lengths[axis] = max(low, min(wanted.get(axis, low + extra), high))
        for nest in self._inputs.nests:
            while math.prod(lengths.get(each.axis, each.min) for each in nest) > MOST_ELEMENTS:
                longer = [each for each in nest if lengths.get(each.axis, 0) > each.min]
                if not longer:
                    break
                longest = max(longer, key=lambda each: lengths[each.axis])
                lengths[longest.axis] = max(longest.min, lengths[longest.axis] // 2)
        return lengths
