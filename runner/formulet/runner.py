"""Runs examples: validate the input, run the snippet, validate the result, compare if asked."""

import logging
import weakref
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, Any, Self

from formulet.outcome import Error, Outcome, refusal
from formulet.problems import InvalidValues
from formulet.reference.comparison import Comparison
from formulet.reference.references import References
from formulet.sandbox import sandbox
from formulet.sandbox.protocol import Job
from formulet.sandbox.sandbox import Sandbox
from formulet.settings import Settings
from formulet.workers.pool import Busy, Pool
from formulet.workers.worker import Recipe, WorkerLost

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
        self.stored = Sandbox(pool(sandbox.recipe(settings)), settings)
        self.edited = Sandbox(pool(sandbox.recipe(settings, EDITED_NICENESS)), settings)
        self.references = References(settings, queue_size, patience)
        self._closers.append(weakref.finalize(self, self.references.close))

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
        job = self._job(example, code, claims)
        outcome = (self.stored if code is None else self.edited).run(job, values)
        return self._verified(example, [values], [outcome])[0] if verify else outcome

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
        batches = self.run_batches(example, valid, code, claims, first=sandbox.LARGEST_BATCH)
        outcomes = [outcome for batch in batches for outcome in batch]
        if verify:
            outcomes = self._verified(example, valid, outcomes)
        if not refused:
            return outcomes
        ran = iter(outcomes)
        places = range(len(valid) + len(refused))
        return [refusal(refused[i].fields) if i in refused else next(ran) for i in places]

    def run_batches(
        self,
        example: "Example",
        valid: list[dict[str, Any]],
        code: str | None,
        claims: bool,
        first: int = sandbox.FEW,
    ) -> Iterator[list[Outcome]]:
        """Outcomes for validated inputs as they come, so that the caller can stop early."""
        if fault := self.settings.code_fault(example.code if code is None else code):
            return iter([[refusal({"code": fault}) for _ in valid]])
        job = self._job(example, code, claims)
        return (self.stored if code is None else self.edited).run_batches(job, valid, first)

    def _job(self, example: "Example", code: str | None, claims: bool) -> Job:
        finish = partial(_hold_to_declaration, example) if code is None else None
        code = code and code.encode(errors="replace").decode()
        return Job(example.fingerprint, example.program, code, claims, finish)

    def _verified(
        self, example: "Example", valid: list[dict[str, Any]], outcomes: list[Outcome]
    ) -> list[Outcome]:
        comparison = Comparison(example.declaration)
        ran = [i for i, o in enumerate(outcomes) if o.status not in ("busy", "invalid_input")]
        while ran:
            try:
                with self.references.shared(example) as reference:
                    answers = reference.call([valid[index] for index in ran])
            except Busy:
                for index in ran:
                    outcomes[index] = sandbox.busy()
                break
            if answers[-1].unusable:
                answers += answers[-1:] * (len(ran) - len(answers))
            for index, answer in zip(ran, answers, strict=False):
                outcomes[index].verdict = comparison.verdict(outcomes[index], answer)
            ran = ran[len(answers) :]
        return outcomes

    @property
    def confined(self) -> bool:
        """Whether the kernel confines the workers that run edited code."""
        try:
            why_not = self.edited.pool.use(lambda worker: worker.greeting["unconfined"])
        except WorkerLost as lost:
            why_not = lost.details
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


def _hold_to_declaration(
    example: "Example", outcomes: list[Outcome], inputs: Sequence[dict[str, Any]]
) -> None:
    # Python calls a bound method faster than an object.
    validate = example.validate_result.__call__
    for outcome, input in zip(outcomes, inputs, strict=True):
        if outcome.error:
            continue
        try:
            outcome.result = validate(outcome.result, input)
        except InvalidValues as error:
            message = f"The result breaks its declaration. {error}"
            outcome.status, outcome.result, outcome.error = "invalid_result", None, Error(message)
            outcome.claims = None
