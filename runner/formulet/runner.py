"""Runs examples: validate the input, run the snippet, validate the result, compare if asked."""

import logging
import weakref
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import chain, repeat
from typing import TYPE_CHECKING, Any, Self

from formulet.outcome import Error, Outcome, refusal
from formulet.problems import InvalidValues
from formulet.program import Program
from formulet.reference.pairing import pair_with_answers, was_run
from formulet.reference.reference import Reference
from formulet.reference.references import References
from formulet.sandbox import sandbox
from formulet.sandbox.protocol import Finish, Inputs
from formulet.sandbox.sandbox import Sandbox
from formulet.settings import Settings
from formulet.workers.pool import Busy, Pool
from formulet.workers.worker import Recipe

if TYPE_CHECKING:
    from formulet.format.example import Example

log = logging.getLogger("formulet")

# About a tenth of a contended core: runaways hardly slow stored snippets, and honest edits still
# finish on a busy machine.
EDITED_NICENESS = 10


class Runner:
    """Owns the worker processes. Safe to share between threads, and to use after a fork.

    Keyword arguments are settings. A run waits for a free worker, unless `queue_size` is given:
    then it is `busy` when that many are waiting, or when it has waited for three time limits.
    """

    def __init__(
        self, settings: Settings | None = None, *, queue_size: int | None = None, **changes: Any
    ) -> None:
        self.settings = settings = Settings.changed(settings, changes)
        patience = None if queue_size is None else 3 * settings.timeout_seconds

        def pool(recipe: Recipe) -> Pool:
            made = Pool(recipe, settings.workers, queue_size, patience)
            self._closers.append(weakref.finalize(self, made.close))
            return made

        self._closers: list[weakref.finalize[[], Runner]] = []
        self._stored = Sandbox(
            pool(sandbox.recipe(settings)),
            settings,
            own_realms=pool(sandbox.recipe(settings, own_realm=True)),
        )
        # Retrying would let a stranger's edit use up the time limit once for each claim.
        self._edited = Sandbox(
            pool(sandbox.recipe(settings, nice=EDITED_NICENESS)),
            settings,
            own_realms=pool(sandbox.recipe(settings, nice=EDITED_NICENESS, own_realm=True)),
            retry_claims=False,
        )
        self._references = References(settings, queue_size, patience)
        self._closers.append(weakref.finalize(self, self._references.close))

    def run(
        self,
        example: "Example",
        input: Mapping[str, Any] | None = None,
        *,
        code: str | None = None,
        verify: bool = False,
        claims: bool = False,
    ) -> Outcome:
        """Run the snippet, or edited `code`, on one input. Inputs left out take their defaults."""
        try:
            values = example.validate_input({} if input is None else input)
        except InvalidValues as error:
            return refusal(error.fields)
        if fault := self.settings.code_fault(example.code if code is None else code):
            return refusal({"code": fault})
        workers, program, finish = self._route(example, code)
        outcome = workers.run(program, values, claims=claims, finish=finish)
        return self._verified(example, code, [values], [outcome])[0] if verify else outcome

    def run_many(
        self,
        example: "Example",
        inputs: Iterable[Mapping[str, Any]],
        *,
        code: str | None = None,
        verify: bool = False,
        claims: bool = False,
    ) -> list[Outcome]:
        """One outcome for each input, in order."""
        valid, refused = example.validate_input.many(list(inputs))
        if fault := self.settings.code_fault(example.code if code is None else code):
            outcomes = [refusal({"code": fault}) for _ in valid]
        else:
            workers, program, finish = self._route(example, code)
            # Nobody will stop early, and starting with small batches takes a tenth longer or more.
            batches = workers.run_batches(
                program, valid, claims=claims, finish=finish, first_size=sandbox.LARGEST_BATCH
            )
            outcomes = list(chain.from_iterable(batches))
        if verify:
            outcomes = self._verified(example, code, valid, outcomes)
        if not refused:
            return outcomes
        ran = iter(outcomes)
        places = range(len(valid) + len(refused))
        return [refusal(refused[i].fields) if i in refused else next(ran) for i in places]

    def run_batches(
        self, example: "Example", valid: Inputs, *, mutant: Program | None = None
    ) -> Iterator[list[Outcome]]:
        """Outcomes and claims for validated inputs as they come, so that a check can stop early.

        A `mutant` runs in place of the example's program, and is held to the same declaration.
        """
        finish = partial(_hold_to_declaration, example)
        program = mutant or example.program
        return self._stored.run_batches(program, valid, claims=True, finish=finish)

    def screen(self, example: "Example", valid: Inputs) -> Iterator[Outcome | None]:
        """For each validated input, None if it meets the requirements, or else why it does not.

        The snippet is not run. Stop at an `undecided` outcome: each may take two time limits.
        """
        if not example.program.requirements:
            return repeat(None, len(valid))
        batches = self._stored.run_batches(example.program.screening(), valid)
        return (outcome if outcome.error else None for outcome in chain.from_iterable(batches))

    def execute(self, program: Program, inputs: Inputs) -> list[Outcome]:
        """Run a program that has no declaration. Neither inputs nor results are validated."""
        return self._stored.run_all(program, inputs)

    def open_reference(self, example: "Example") -> Reference:
        """The example's reference in new processes, for the caller alone, who closes it."""
        return self._references.open(example)

    def warm(self, *, edited: bool = False, verify: bool = False) -> None:
        """Start the workers that such a run needs, without waiting for them."""
        (self._edited if edited else self._stored).warm()
        if verify:
            self._references.warm()

    def _route(
        self, example: "Example", code: str | None
    ) -> tuple[Sandbox, Program, Finish | None]:
        """Edited code has workers of its own, and may return anything."""
        if code is None:
            return self._stored, example.program, partial(_hold_to_declaration, example)
        # JSON cannot carry half of a surrogate pair.
        code = code.encode(errors="replace").decode()
        return self._edited, replace(example.program, code=code), None

    def _verified(
        self, example: "Example", code: str | None, valid: Inputs, outcomes: list[Outcome]
    ) -> list[Outcome]:
        # These need pydantic, which `formulet run` imports while its workers start.
        from formulet.reference.rounding import Rounding
        from formulet.reference.verdict import Judgement

        workers, program, _ = self._route(example, code)
        try:
            with self._references.shared(example) as reference:
                rounding = Rounding(example, reference, program, workers.run_all)
                for input, outcome, answer in pair_with_answers(reference, valid, [outcomes]):
                    if answer is not None:
                        judgement = Judgement(example, input, outcome, answer)
                        judgement.excuse_rounding(rounding)
                        outcome.verdict = judgement.verdict
        except Busy:
            return [sandbox.busy() if was_run(o) and not o.verdict else o for o in outcomes]
        return outcomes

    @property
    def confined(self) -> bool:
        """Whether the kernel confines the workers that run edited code."""
        why_not = self._edited.why_unconfined()
        if why_not:
            log.warning("The kernel does not confine the workers. %s", why_not)
        return not why_not

    def close(self) -> None:
        for close in self._closers:
            close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _hold_to_declaration(example: "Example", outcomes: list[Outcome], inputs: Inputs) -> None:
    for outcome, input in zip(outcomes, inputs, strict=True):
        if outcome.error:
            continue
        try:
            outcome.result = example.validate_result(outcome.result, input)
        except InvalidValues as error:
            message = f"The result breaks its declaration. {error}"
            outcome.status, outcome.result, outcome.error = "invalid_result", None, Error(message)
            outcome.claims = None
