"""The child process that generates inputs from a declaration.

Hypothesis draws the plans: sizes, a style for each input, and values of its own. Each plan is
then filled in several times, since drawing every element of a matrix through Hypothesis would
take longer than the rest of the check.

This is a process of its own because Hypothesis mixes in the constants of whatever modules are
loaded, so the same seed would give other inputs under pytest than on the command line.
"""

import itertools
import json
import math
import os
from collections.abc import Iterator
from dataclasses import dataclass
from random import Random
from typing import Any

import hypothesis
from hypothesis import strategies as st
from hypothesis.configuration import set_hypothesis_home_dir

from formulet.checking.elements import NEAREST, STYLES, Elements, flatten
from formulet.checking.enumeration import size_names
from formulet.checking.lists import PATTERNS, draw_array
from formulet.format.declaration import Declaration
from formulet.format.validation import Validator
from formulet.problems import InvalidValues
from formulet.workers.child import Channel

INPUTS_FROM_A_PLAN = 8
SWEEP_SHARE = 0.35
USUAL_LENGTH, UNDECLARED_LENGTH = 12, 24
MOST_ELEMENTS = 100_000


@dataclass
class Plan:
    sizes: dict[str, int]
    styles: dict[str, tuple[str, str]]
    values: dict[str, Any]


class Generator:
    def __init__(self, request: dict[str, Any]) -> None:
        self.declaration = declaration = Declaration.model_validate(request["declaration"])
        self.seed: int = request["seed"]
        self.random = Random(self.seed)
        self.long_share = 0.1
        self.validate = Validator(declaration, declaration.inputs, "input")
        self.elements = {
            n: Elements(s, *request["constants"]) for n, s in declaration.inputs.items()
        }
        sizes = declaration.sizes
        self.spans = {name: (sizes[name].min, sizes[name].max) for name in size_names(declaration)}
        self.shapes: dict[str, list[Any]] = {}
        for name, spec in declaration.inputs.items():
            own = [f"{name}[{level}]" for level in range(spec.depth)]
            self.shapes[name] = spec.shape or own
            if own and not spec.shape:
                self.spans |= dict.fromkeys(own, (0, UNDECLARED_LENGTH // spec.depth))
        self.domains = {
            name: (spec.type, spec.min, spec.max, spec.choices, spec.sums_to, self.shapes[name])
            for name, spec in declaration.inputs.items()
        }

    def inputs(self, count: int) -> list[dict[str, Any]]:
        found: dict[str, dict[str, Any]] = {}
        sweep = itertools.islice(self._sweep(), int(count * SWEEP_SHARE))
        for candidate in itertools.chain(sweep, itertools.islice(self._planned(count), count * 5)):
            try:
                valid = self.validate(candidate)
            except InvalidValues:
                continue  # No list of that length has the declared sum.
            # Repeats mean that the short lists are running out.
            self.long_share += 0.002 * (repr(valid) in found)
            found[repr(valid)] = valid
            if len(found) == count:
                break
        return list(found.values())

    def _sweep(self) -> Iterator[dict[str, Any]]:
        """The values and lengths that must not be left to chance."""
        for end in (0, 1):
            for offset in (0, 1, 2):
                ends = {
                    n: (low + offset, high - offset)[end] for n, (low, high) in self.spans.items()
                }
                yield self._fill(self._ordinary(ends))
        for name, span in self.spans.items():
            yield from (self._fill(self._ordinary({name: end})) for end in span)
        bounded = {
            n: (e.spec.min, e.spec.max) for n, e in self.elements.items() if not e.spec.depth
        }
        bounded = {name: ends for name, ends in bounded.items() if None not in ends}
        for corner in itertools.islice(itertools.product(*bounded.values()), 32):
            yield dict(zip(bounded, corner, strict=True))
        columns = [[(name, value) for value in e.special] for name, e in self.elements.items()]
        for name, value in filter(None, itertools.chain(*itertools.zip_longest(*columns))):
            yield {name: self._planted(self.declaration.defaults[name], value)}

    def _planted(self, default: Any, value: Any) -> Any:
        if not isinstance(default, list):
            return value
        at = self.random.randrange(len(default) or 1)
        return [self._planted(x, value) if i == at else x for i, x in enumerate(default)]

    def _ordinary(self, sizes: dict[str, int]) -> Plan:
        return Plan(sizes, dict.fromkeys(self.elements, ("uniform", "plain")), {})

    def _planned(self, count: int) -> Iterator[dict[str, Any]]:
        plans = self._plans(math.ceil(count / INPUTS_FROM_A_PLAN))
        for plan in plans:
            yield self._fill(plan) | plan.values
        for plan in itertools.cycle(plans):
            # Hypothesis repeats parts of its plans, so each use varies about half of one.
            styles = {
                name: style if self.random.random() < 0.5 else self._any_style()
                for name, style in plan.styles.items()
            }
            yield self._fill(Plan(plan.sizes if self.random.random() < 0.5 else {}, styles, {}))

    def _any_style(self) -> tuple[str, str]:
        return self.random.choice(("uniform", *STYLES)), self.random.choice(("plain", *PATTERNS))

    def _plans(self, count: int) -> list[Plan]:
        style = st.tuples(st.sampled_from(STYLES), st.sampled_from(PATTERNS))
        sizes = {
            n: st.integers(low, min(high, low + USUAL_LENGTH))
            for n, (low, high) in self.spans.items()
        }
        scalars = {n: e for n, e in self.elements.items() if e.spec.numeric and not e.spec.depth}
        values = {name: _own_numbers(e) for name, e in scalars.items() if not e.spec.choices}
        styles = dict.fromkeys(self.elements, style)
        parts = [st.fixed_dictionaries(strategies) for strategies in (sizes, styles, values)]
        plans: list[Plan] = []

        @hypothesis.seed(self.seed)
        @hypothesis.settings(
            max_examples=count,
            phases=[hypothesis.Phase.generate],
            database=None,
            deadline=None,
            suppress_health_check=list(hypothesis.HealthCheck),
        )
        @hypothesis.given(st.builds(Plan, *parts))
        def collect(plan: Plan) -> None:
            plans.append(plan)

        collect()
        return plans

    def _fill(self, plan: Plan) -> dict[str, Any]:
        sizes = self._sizes(plan.sizes)
        values: dict[str, Any] = {}
        earlier: list[float] = []
        for name, elements in self.elements.items():
            style, pattern = plan.styles[name]
            shape = [sizes.get(size, size) for size in self.shapes[name]]
            twins = [other for other in values if self.domains[other] == self.domains[name]]
            if shape and twins and style == "echo" and pattern == "plain":
                values[name] = values[twins[-1]]
            elif shape:
                values[name] = draw_array(elements, shape, self.random, style, pattern, earlier)
            else:
                values[name] = elements.draw(self.random, style, earlier)
            if elements.spec.numeric:
                earlier += flatten(values[name][:8] if shape else values[name])
        return values

    def _sizes(self, wanted: dict[str, int]) -> dict[Any, int]:
        sizes = {}
        for name, (low, high) in self.spans.items():
            # Mostly short, since long lists cost more and show little else.
            reach = (
                high - low
                if self.random.random() < self.long_share
                else min(high - low, USUAL_LENGTH)
            )
            chance = low + int((reach + 2) ** self.random.random()) - 1
            sizes[name] = max(low, min(wanted.get(name, chance), high))
        for shape in self.shapes.values():
            while math.prod(sizes.get(size, size) for size in shape) > MOST_ELEMENTS:
                longer = [
                    size for size in shape if size in sizes and sizes[size] > self.spans[size][0]
                ]
                if not longer:
                    break
                name = max(longer, key=sizes.__getitem__)
                sizes[name] = max(self.spans[name][0], sizes[name] // 2)
        return sizes


def _own_numbers(elements: Elements) -> st.SearchStrategy[float]:
    if elements.whole:
        return st.integers(int(elements.low), int(elements.high))
    numbers = st.floats(elements.low, elements.high)
    return numbers.map(lambda value: elements.fit(value if abs(value) >= NEAREST else 0))


def main(channel: Channel) -> None:
    # Hypothesis keeps caches in the working folder unless it is given a place it cannot write to.
    set_hypothesis_home_dir(os.devnull)
    channel.receive()
    channel.send("{}")
    while True:
        request = json.loads(channel.receive())
        channel.send(json.dumps(Generator(request).inputs(request["count"])))
