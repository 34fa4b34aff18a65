"""The tolerance that an approximate method needs, and whether a method is one."""

import math
import statistics
from collections import defaultdict
from collections.abc import Callable

from formulet.checking.trials import Trial
from formulet.domain.comparison import Gap
from formulet.domain.places import largest_in

# As parts of a result's usual size: the most that a method may be out, and the most that
# rounding explains.
SMALL, ROUNDING = 1e-3, 1e-12
# An input that has not been tried may be worse than the worst that was.
MARGIN = 5

Erratic = Callable[[Trial], bool | None]


def passing_tolerances(trials: list[Trial], is_erratic: Erratic) -> dict[str, dict[str, float]]:
    """By result. None at all, unless they would excuse every disagreement."""
    if any(trial.comparison.mismatches for trial in trials):
        return {}
    trials = [trial for trial in trials if trial.outcome.status == "ok"]
    gaps: dict[str, list[tuple[Trial, Gap]]] = defaultdict(list)
    for trial in trials:
        for gap in trial.comparison.gaps:
            gaps[str(gap.place[0])].append((trial, gap))
    tolerances = {}
    for name, found in gaps.items():
        if tolerance := _tolerance(name, trials, found, is_erratic):
            tolerances[name] = tolerance
        elif not all(trial.is_open for trial, _ in found):
            return {}
    return tolerances


def _tolerance(
    name: str, trials: list[Trial], found: list[tuple[Trial, Gap]], is_erratic: Erratic
) -> dict[str, float] | None:
    sizes = {id(trial): largest_in(trial.answer.result.get(name)) for trial in trials}
    ordered = sorted(size for size in sizes.values() if size)
    if not ordered or any(gap.is_integer for _, gap in found):
        return None
    usual, large = statistics.median(ordered), ordered[len(ordered) * 3 // 4]

    def part_of_usual(pair: tuple[Trial, Gap]) -> float:
        return pair[1].error / max(sizes[id(pair[0])], usual)

    worst = max(found, key=part_of_usual)
    share_of_inputs = len({id(trial) for trial, _ in found}) / len(ordered)
    if part_of_usual(worst) > SMALL or share_of_inputs < 0.05:
        return None
    if max(gap.error for _, gap in found) < ROUNDING * large:
        return None
    gaps = [gap for _, gap in found]
    relative = max(gap.relative for gap in gaps)
    if is_erratic(worst[0]):
        # So is a search that stops early, but unlike lost digits it is out nearly everywhere.
        if share_of_inputs < 0.6:
            return None
        if relative <= SMALL:
            return {"rtol": _with_margin(relative)}
    rtol = _with_margin(max((g.relative for g in gaps if g.size >= usual), default=1e-10))
    if MARGIN * relative <= rtol:
        return {"rtol": rtol}
    # The error does not shrink with the value, and an input not yet tried may come nearer to zero.
    return {"rtol": rtol, "atol": _with_margin(max(g.error for g in gaps if g.size < usual))}


def _with_margin(error: float) -> float:
    return float(f"1e{math.ceil(math.log10(MARGIN * error))}")
