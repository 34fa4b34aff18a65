"""A check's trials: the chosen inputs, and then those that the hunt and the error lead to."""

from concurrent.futures import Executor
from dataclasses import dataclass, field
from functools import partial

from formulet.checking.climbing import climb
from formulet.checking.hunting import Hunt, HuntFailed, Traced
from formulet.checking.report import Hunted
from formulet.checking.trials import Bench, Trial
from formulet.domain.base import Values

# The most inputs that are tried in climbing, for each that --cases asks for.
CLIMBED = 0.2


@dataclass
class Pursuit:
    sampled: list[Trial]
    further: list[Trial] = field(default_factory=list)
    hunted: Hunted = field(default_factory=Hunted)
    traced: Traced | None = None


def pursue(
    bench: Bench, hunt: Hunt, inputs: list[Values], *, exhaustive: bool, spare: Executor | None
) -> Pursuit:
    """With a `spare` thread, the hunt runs beside the sample. What is found is the same."""
    search = partial(hunt.search, inputs)
    searching = spare.submit(search) if spare and not exhaustive else None
    pursuit = Pursuit(sampled := bench.try_all(inputs))
    if not any(trial.outcome.status == "ok" for trial in sampled) or sampled[-1].lost_a_worker:
        return pursuit
    if not exhaustive and not any(trial.faults for trial in sampled):
        try:
            found, runs = searching.result() if searching else search()
        except HuntFailed as failure:
            pursuit.hunted.failure = str(failure)
        else:
            pursuit.hunted, pursuit.further = Hunted(runs, len(found)), bench.try_all(found)
    if pursuit.further and pursuit.further[-1].lost_a_worker:
        return pursuit
    if not exhaustive:
        most = round(CLIMBED * hunt.cases)
        pursuit.further += climb(bench, sampled + pursuit.further, most, hunt.seed)
    try:
        pursuit.traced = hunt.trace([trial.input for trial in pursuit.further + sampled])
    except HuntFailed as failure:
        pursuit.hunted.failure = str(failure)
    return pursuit
