"""Searches inside V8 for inputs that take the snippet's decisions every way.

The search is web/widget/src/hunt. It runs an instrumented copy, so what it finds is only proposed.
"""

import json
import re
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

from formulet.analysis.instrumenting import PROBES, Instrumenter
from formulet.checking.inputs import declared_inputs, valid_inputs
from formulet.checking.report import Reach
from formulet.checking.slots import slots
from formulet.checking.unreached import unreached
from formulet.domain.base import Values
from formulet.format.example import Example
from formulet.program import Module, Program
from formulet.runner import Runner
from formulet.syntax import split_imports

# For each input that --cases asks for: statements and decisions run, runs made, and inputs kept.
WORK, RUNS, FOUND = 4000, 40, 0.6
SEEDS = 40
# Characters of input, in all, that are sent to be traced; and in one seed.
MOST_TRACED, LONGEST_SEED = 4_000_000, 4000
HUNTER = "$hunter"
# Characters. A longer module is left alone, as a package is.
LONGEST_MODULE = 500_000
# What happens inside a package is not counted as work, so fewer runs are made.
RUNS_WITH_PACKAGES = 4
QUIET = "const console = new Proxy({}, { get: () => () => {} });"


# The modules' functions that ran, by file and lines.
Entered = set[tuple[str | None, range | None]]


class HuntFailed(Exception):
    """The instrumented copy could not be run, or not within the limits."""


class Traced(NamedTuple):
    reach: Reach
    entered: Entered
    # The fields of `input` that were read, if every input was traced.
    read: set[str] | None


class Hunt:
    def __init__(self, tools: Runner, example: Example, cases: int, seed: int) -> None:
        self._tools, self._example, self.cases, self.seed = tools, example, cases, seed
        self._instrumenter = Instrumenter()
        self._program = self._instrumented()

    def search(self, inputs: list[Values]) -> tuple[list[Values], int]:
        """New, valid inputs, and the runs that it took. It sets out from some of these."""
        example = self._example
        declared = declared_inputs(example)
        others = [each for each in inputs if each not in declared]
        starts = declared + others[:: max(len(inputs) // SEEDS, 1)]
        starts = [each for each in starts if len(repr(each)) <= LONGEST_SEED] or starts[:1]
        seeds = [{"input": each, "slots": slots(example.inputs, each)} for each in starts]
        has_packages = any(module.source is None for module in example.imports.modules)
        runs = RUNS_WITH_PACKAGES if has_packages else RUNS
        reply = self._ask(seeds=seeds, mostRuns=runs * self.cases)
        known = set(map(repr, inputs))
        fitted = valid_inputs(example, map(example.inputs.refit, reply["found"]))
        return [each for each in fitted if repr(each) not in known], reply["runs"]

    def trace(self, inputs: list[Values]) -> Traced:
        """What these inputs reach. Put the most telling first, since the work is bounded."""
        sent: list[Values] = []
        room = MOST_TRACED
        for each in inputs:
            if (room := room - len(repr(each))) < 0 and sent:
                break
            sent.append(each)
        reply = self._ask(traced=sent, mostRuns=len(sent))
        marks = list(zip(self._instrumenter.marks, reply["reached"], strict=True))
        # A module may well have functions that this example has no use for.
        entered = {(mark.file, mark.within) for mark, reached in marks if reached}
        marks = [(m, hit) for m, hit in marks if m.file is None or (m.file, m.within) in entered]
        branches = [reached for mark, reached in marks if mark.kind == "branch"]
        traced = len(inputs) if reply["isComplete"] else reply["traced"]
        reach = Reach(len(branches), sum(branches), unreached(marks), traced)
        return Traced(reach, entered, set(reply["read"]) if traced == len(inputs) else None)

    def _ask(self, **request: Any) -> Any:
        request = {"seeds": [], "traced": []} | request
        request |= {
            "seed": self.seed % 2**31,
            "tolerance": self._program.tolerance,
            "mostWork": WORK * self.cases,
            "mostFound": round(FOUND * self.cases),
        }
        [outcome] = self._tools.execute(self._program, [request])
        if outcome.error:
            raise HuntFailed(outcome.error.message)
        return outcome.result

    def _instrumented(self) -> Program:
        """The hunter is a module, so that the author's modules can report to it too."""
        program, instrumenter = self._example.program, self._instrumenter
        rewritten, imports = instrumenter.rewritten, program.imports

        def functions(parameters: str, expressions: list[str]) -> str:
            returns = (f"return ({each.rstrip().removesuffix(';')}\n)" for each in expressions)
            bodies = (rewritten(each, with_marks=False) for each in returns)
            return ", ".join(f"({parameters}) => {{ {body} }}" for body in bodies)

        head, body = split_imports(program.code)
        code = f"""import {{ probes as {PROBES}, hunt as $hunt }} from "{HUNTER}";
{head}
{QUIET}
return $hunt(input, {PROBES}, ({{ close, atMost }}) => ({{
  snippet(input) {{ {rewritten(body)}\n }},
  requirements: [{functions("input", [each.holds for each in program.requirements])}],
  claims: [{functions("input, result", list(program.claims))}],
  seeded: {json.dumps(program.seeded)},
}}));"""
        for module in (each for each in imports.own_modules if len(each.code) <= LONGEST_MODULE):
            # After any "use strict", which must come first.
            start = f'\\g<0>var {PROBES} = require("{HUNTER}").probes;'
            probed = re.sub(r'\A("use strict";)?', start, rewritten(module.code, module.id))
            requires = module.requires | {HUNTER: HUNTER}
            imports = imports.with_module(replace(module, code=probed, requires=requires))
        hunter = f"""{_hunter()}
exports.hunt = hunter.hunt;
exports.probes = hunter.newProbes({instrumenter.sites}, {len(instrumenter.marks)});"""
        imports = imports.with_module(Module(HUNTER, hunter))
        imports = replace(imports, entries=imports.entries | {HUNTER: HUNTER})
        return replace(
            program, code=code, imports=imports, claims=(), requirements=(), seeded=False
        )


@cache
def _hunter() -> str:
    return Path(__file__).with_name("hunt.min.js").read_text(encoding="utf-8")
