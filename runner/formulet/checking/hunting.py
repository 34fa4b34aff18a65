"""Searches inside V8 for inputs that take the snippet's decisions every way.

The search is web/widget/src/hunt. It runs an instrumented copy, so what it finds is only proposed.
"""

import json
from dataclasses import replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

from formulet.analysis.instrumenting import PROBES, Instrumenter, Mark
from formulet.checking.inputs import valid_inputs
from formulet.checking.report import Hunted, Reach, Unreached
from formulet.checking.slots import slots
from formulet.domain.base import Values
from formulet.format.example import Example
from formulet.program import Program
from formulet.runner import Runner

# For each input that --cases asks for. A unit of work is one statement or one decision.
WORK, RUNS, FOUND = 4000, 40, 0.6
SEEDS = 40
# Characters of input, in all, that are sent to be traced; and in one seed.
MOST_TRACED, LONGEST_SEED = 4_000_000, 4000
QUIET = "const console = new Proxy({}, { get: () => () => {} });"


class Hunt:
    def __init__(self, tools: Runner, example: Example, cases: int, seed: int) -> None:
        self._tools, self._example, self._cases, self._seed = tools, example, cases, seed
        self._instrumenter = Instrumenter()
        self.summary = Hunted()

    def search(self, inputs: list[Values]) -> list[Values]:
        """New, valid inputs. It sets out from some of these, which begin with the author's own."""
        example = self._example
        first = 1 + len(example.declaration.cases)
        starts = inputs[:first] + inputs[first :: max(len(inputs) // SEEDS, 1)]
        starts = [each for each in starts if len(repr(each)) <= LONGEST_SEED] or starts[:1]
        seeds = [{"input": each, "slots": slots(example.inputs, each)} for each in starts]
        reply = self._ask(seeds=seeds, mostRuns=RUNS * self._cases)
        if reply is None:
            return []
        known = set(map(repr, inputs))
        fitted = valid_inputs(example, map(example.inputs.refit, reply["found"]))
        found = [each for each in fitted if repr(each) not in known]
        self.summary.runs, self.summary.found = reply["runs"], len(found)
        return found

    def reach(self, inputs: list[Values]) -> Reach | None:
        """What these inputs reach. Put the most telling first, since the work is bounded."""
        sent: list[Values] = []
        room = MOST_TRACED
        for each in inputs:
            if (room := room - len(repr(each))) < 0 and sent:
                break
            sent.append(each)
        reply = self._ask(traced=sent, mostRuns=len(sent))
        if reply is None:
            return None
        marks = list(zip(self._instrumenter.marks, reply["reached"], strict=True))
        branches = [reached for mark, reached in marks if mark.kind == "branch"]
        traced = len(inputs) if all(reply["reached"]) else reply["traced"]
        return Reach(len(branches), sum(branches), _unreached(marks), traced)

    def _ask(self, **request: Any) -> Any:
        program = self._program
        request = {"seeds": [], "traced": []} | request
        request |= {
            "sites": self._instrumenter.sites,
            "marks": len(self._instrumenter.marks),
            "seed": self._seed % 2**31,
            "tolerance": program.tolerance,
            "mostWork": WORK * self._cases,
            "mostFound": round(FOUND * self._cases),
        }
        [outcome] = self._tools.execute(program, [request])
        if outcome.error:
            self.summary.failure = outcome.error.message
        return outcome.result

    @cached_property
    def _program(self) -> Program:
        program, rewritten = self._example.program, self._instrumenter.rewritten

        def functions(parameters: str, expressions: list[str]) -> str:
            bodies = (rewritten(f"return ({each}\n)", with_marks=False) for each in expressions)
            return ", ".join(f"({parameters}) => {{ {body} }}" for body in bodies)

        code = f"""{_hunter()}
{QUIET}
return hunter.hunt(input, ({PROBES}, {{ close, atMost }}) => ({{
  snippet(input) {{ {rewritten(program.code)}\n }},
  requirements: [{functions("input", [each.holds for each in program.requirements])}],
  claims: [{functions("input, result", list(program.claims))}],
  seeded: {json.dumps(program.seeded)},
}}));"""
        return replace(program, code=code, claims=(), requirements=(), seeded=False)


@cache
def _hunter() -> str:
    return Path(__file__).with_name("hunt.min.js").read_text(encoding="utf-8")


def _unreached(marks: list[tuple[Mark, int]]) -> list[Unreached]:
    """A line is named once: as not run at all, or by its tests that went only one way."""
    run = {mark.line for mark, reached in marks if reached}
    found = {m.line: Unreached(m.line, "not run") for m, _ in marks if m.line not in run}
    branches = [each for each in marks if each[0].kind == "branch"]
    one_way = [
        Unreached(mark.line, f"{mark.test} was never {'false' if yes else 'true'}")
        for (mark, yes), (_, no) in zip(branches[::2], branches[1::2], strict=True)
        if yes != no
    ]
    named = {each.line for each in one_way}
    for mark, reached in marks:
        if mark.kind == "statement" and not reached and mark.line not in named:
            found.setdefault(mark.line, Unreached(mark.line, "part of it was not run"))
    return sorted([*found.values(), *one_way], key=lambda each: each.line)
