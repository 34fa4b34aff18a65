"""Telling rounding from a fault. docs/agreement.md gives the rules, with their reasons."""

import math
import sys
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice, product
from typing import Any

from formulet.domain.base import Values
from formulet.domain.comparison import Gap
from formulet.domain.equivalence import aligned
from formulet.domain.places import Place, column_of, largest_in, numbers_in, value_at
from formulet.format.example import Example
from formulet.outcome import Outcome
from formulet.program import Data, Program
from formulet.reference.movement import NUDGE, RUNG_RATIO, noise, size, smooth_movements
from formulet.reference.nudging import Direction, directions, nudged
from formulet.reference.reference import Answering

EPSILON = sys.float_info.epsilon
# Doubles begin to lose digits at 2e-308, and a sum of such terms loses them sooner.
UNDERFLOW = 1e-300
# Nudges, in steps of up to 4 units in the last place. The larger ones only show the trend.
RUNGS = tuple(2 * RUNG_RATIO**power for power in range(7))
USUAL_RUNGS = (NUDGE // RUNG_RATIO, NUDGE, NUDGE * RUNG_RATIO)
FIRST_DIRECTIONS = 4
# The longer stride, a part in 10^8, renews even the rounding of a small term in a large sum.
NOISE_STRIDES, NOISE_MARGIN = (7, 2**24 + 1), 16
# As parts of the largest number around it: how small a value must be to be a mere trace of
# rounding, and how small the reference's own scatter must be to count as rounding.
TRACE, SCATTER = 4096 * EPSILON, 1e-8
LAST_PLACES = 64 * EPSILON
# The most that the rounding of π may account for.
MOST_BY_PI = 1e-4

Execute = Callable[[Program, list[Values]], list[Outcome]]


@dataclass
class Rounding:
    example: Example
    reference: Answering
    # The code that gave the results, and the way to run it.
    program: Program
    execute: Execute

    def unexplained(
        self, input: Values, ours: Values, theirs: Values, gaps: list[Gap]
    ) -> list[Gap]:
        """None of the gaps, if all are rounding. Otherwise at least those that are not."""
        if any(gap.is_integer for gap in gaps):
            return gaps
        gaps = [gap for gap in gaps if gap.error > UNDERFLOW]
        return _Inquiry(self, input, ours, theirs).unexplained(gaps) if gaps else []

    @cached_property
    def with_nudged_pi(self) -> Program:
        pi, imports = f"({math.pi * (1 + 16 * EPSILON)!r})", self.program.imports
        code = self.program.code.replace("Math.PI", pi)
        for module in imports.own_modules:
            imports = imports.with_module(replace(module, code=module.code.replace("Math.PI", pi)))
        return replace(self.program, code=code, imports=imports, requirements=())

    @cached_property
    def with_nudged_constants(self) -> Program:
        """Both π and the data, which doubles round as they do the inputs."""
        tables = {
            name: [
                {
                    k: v * (1 + (i * 7 % 31 - 15) * EPSILON) if type(v) is float else v
                    for k, v in row.items()
                }
                for i, row in enumerate(rows)
            ]
            for name, rows in self.program.data.tables.items()
        }
        return replace(self.with_nudged_pi, data=Data(tables))


class _Inquiry:
    """The nudges that are made for one input."""

    def __init__(self, rounding: Rounding, input: Values, ours: Values, theirs: Values) -> None:
        self._rounding, self._example = rounding, rounding.example
        self._input, self._ours, self._theirs = input, ours, theirs
        # For each direction that has been tried: the reference's results, by rung.
        self._tried: list[tuple[Direction, dict[int, Any]]] = []
        self._walked: list[list[Any]] = []

    def unexplained(self, gaps: list[Gap]) -> list[Gap]:
        remaining = directions(self._example.inputs, self._input)
        for direction in islice(remaining, FIRST_DIRECTIONS):
            if not (gaps := self._try(direction, gaps)):
                return []
        gaps = [gap for gap in gaps if not self._is_excused_otherwise(gap)]
        if not gaps or any(map(self._is_out_of_reach, gaps)):
            return gaps
        for direction in remaining:
            if not (gaps := self._try(direction, gaps)):
                return []
        for direction, results in self._tried:
            results |= self._results(direction, [rung for rung in RUNGS if rung not in results])
            gaps = [gap for gap in gaps if not self._is_covered(gap, results)]
            if not gaps:
                break
        return gaps

    def _is_out_of_reach(self, gap: Gap) -> bool:
        """Whether it is pointless to try further directions."""
        if any(None in results.values() for _, results in self._tried):
            return False  # The input is at the edge of its domain, and other ways may lead inward.
        return not self._is_last_place(gap) and gap.error > 1000 * self._largest_movement(gap)

    def _is_last_place(self, gap: Gap) -> bool:
        return gap.error <= LAST_PLACES * self._largest[column_of(gap.place)]

    def _try(self, direction: Direction, gaps: list[Gap]) -> list[Gap]:
        results = self._results(direction, USUAL_RUNGS)
        if not any(results.values()):
            # It leads out of the domain, so the opposite way may lead in.
            direction = {place: -step for place, step in direction.items()}
            results = self._results(direction, USUAL_RUNGS)
        self._tried.append((direction, results))
        return [gap for gap in gaps if not self._is_covered(gap, results)]

    def _results(self, direction: Direction, rungs: Sequence[int]) -> dict[int, Any]:
        example = self._example
        moved = [nudged(example.inputs, self._input, direction, rung) for rung in rungs]
        valid, refused = example.validate_input.many(moved)
        inputs = dict(zip((r for i, r in enumerate(rungs) if i not in refused), valid, strict=True))
        if example.program.requirements and inputs:
            screened = self._rounding.execute(example.program.screening(), valid)
            inputs = {
                r: inputs[r] for r, each in zip(inputs, screened, strict=True) if not each.error
            }
        answers = self._rounding.reference.call(list(inputs.values())) if inputs else []
        return dict.fromkeys(rungs) | {
            rung: aligned(example.results, answer.result, self._theirs)
            for rung, answer in zip(inputs, answers, strict=False)
        }

    def _movements(self, gap: Gap, results: dict[int, Any]) -> dict[int, complex]:
        start = _number_at(self._theirs, gap.place)
        moved = {rung: _number_at(result, gap.place) - start for rung, result in results.items()}
        return {rung: by for rung, by in sorted(moved.items()) if math.isfinite(size(by))}

    def _largest_movement(self, gap: Gap) -> float:
        movements = (self._movements(gap, results) for _, results in self._tried)
        return max((size(by) for each in movements for by in each.values()), default=0)

    def _is_covered(self, gap: Gap, results: dict[int, Any]) -> bool:
        movements = self._movements(gap, results)
        if gap.error <= max(smooth_movements(movements), default=0):
            return True
        # Beside far larger numbers, where the reference has no digit of its own to stand by.
        nudges = (size(by) for rung, by in movements.items() if rung <= NUDGE)
        return self._is_last_place(gap) and any(by > min(gap.size, gap.error) / 2 for by in nudges)

    def _is_excused_otherwise(self, gap: Gap) -> bool:
        return self._is_trace(gap) or self._is_from_pi(gap) or self._is_noise(gap)

    def _is_from_pi(self, gap: Gap) -> bool:
        """Whether the answer is fixed by symmetry, and the snippet misses it as π is rounded."""
        if gap.error > MOST_BY_PI:
            return False
        if 4 * EPSILON * gap.size < self._largest_movement(gap) < gap.size:
            return False
        by = _number_at(self._with_nudged_pi, gap.place) - _number_at(self._ours, gap.place)
        return gap.error <= size(by) <= 1000 * gap.error

    def _is_noise(self, gap: Gap) -> bool:
        """Whether the reference's own rounding is as large, so that it cannot tell."""
        if gap.error > SCATTER * self._largest_result:
            return False
        walks = ([_number_at(result, gap.place) for result in walk] for walk in self._walks())
        return any(gap.error <= NOISE_MARGIN * noise(walk) for walk in walks)

    def _walks(self) -> Iterator[list[Any]]:
        """The reference's results at even steps. Each walk is made when it is first needed."""
        for turn, ((direction, _), stride) in enumerate(product(self._tried[:2], NOISE_STRIDES)):
            if turn == len(self._walked):
                results = self._results(direction, range(stride, 13 * stride, stride))
                self._walked.append(list(results.values()))
            yield self._walked[turn]

    @cached_property
    def _largest(self) -> dict[Place, float]:
        """The largest finite number in each result, and in each column of a table."""
        largest: dict[Place, float] = defaultdict(float)
        for place, number in numbers_in(self._theirs):
            largest[column_of(place)] = max(largest[column_of(place)], abs(number))
        return largest

    @cached_property
    def _largest_result(self) -> float:
        return max(self._largest.values(), default=0)

    def _is_trace(self, gap: Gap) -> bool:
        """Whether both sides give what is left where larger numbers cancel to nothing."""
        scale = self._largest[column_of(gap.place)]
        is_one_unit = scale * EPSILON / 16 <= gap.error <= scale * EPSILON * 16
        if is_one_unit and gap.size <= scale * TRACE and not self._largest_movement(gap):
            return True  # No input has a say in it, as with the zero of a fixed grid.
        if gap.size == 0:
            scale = max(self._largest_result, largest_in(self._input))
        if gap.size + gap.error > TRACE * scale:
            return False
        start = _number_at(self._ours, gap.place)
        scatter = (size(_number_at(each, gap.place) - start) for each in self._snippets_results)
        return any(gap.error / 4 <= by <= SCATTER * scale for by in scatter)

    @cached_property
    def _with_nudged_pi(self) -> Any:
        [outcome] = self._rounding.execute(self._rounding.with_nudged_pi, [self._input])
        return aligned(self._example.results, outcome.result, self._ours)

    @cached_property
    def _snippets_results(self) -> list[Any]:
        moved = [nudged(self._example.inputs, self._input, d, 16) for d, _ in self._tried]
        outcomes = self._rounding.execute(
            self._rounding.with_nudged_constants, [self._input, *moved]
        )
        return [aligned(self._example.results, each.result, self._ours) for each in outcomes]


def _number_at(result: Any, place: Place) -> complex:
    """NaN where there is none."""
    try:
        value = value_at(result, place)
        return complex(value["re"], value["im"]) if isinstance(value, dict) else complex(value + 0)
    except (LookupError, TypeError, OverflowError):
        return math.nan
