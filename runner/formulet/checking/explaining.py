"""From the trials of a check to one finding for each kind of fault."""

from collections.abc import Iterator
from dataclasses import replace

from formulet.checking import diagnosis, findings
from formulet.checking.report import Finding
from formulet.checking.shrinking import shrink
from formulet.checking.trials import VALUES, Bench, Fault, Trial
from formulet.domain.base import Values

# An error that is this part of the value needs no larger one to convince.
PLAIN = 1e-3
# `up_to` is suggested only if at least this share of the inputs differ.
COMMON = 0.03


def explain(bench: Bench, trials: list[Trial]) -> Iterator[Finding]:
    showing: dict[Fault, list[Trial]] = {}
    for trial in trials:
        for fault in trial.faults:
            showing.setdefault(fault, []).append(trial)
    for fault, failing in showing.items():
        if fault == VALUES:
            trial, advice = _diagnosed(bench, trials, failing)
        else:
            trial, advice = _shrunk(bench, fault, failing[0]), []
        finding = findings.describe(bench.example, fault, trial)
        finding.advice = advice
        if finding.input is not None and _rests_on_earlier_calls(bench, fault, trial):
            finding.message += (
                " On this input alone it does not happen: the reference keeps state between "
                "calls, or is random."
            )
            finding.repeats_alone = False
        yield finding


def _diagnosed(bench: Bench, trials: list[Trial], failing: list[Trial]) -> tuple[Trial, list[str]]:
    """The input to show, and the advice that goes with it."""
    worst = max(failing, key=lambda trial: trial.severity)
    # Those left open are spread more evenly than the worst, which may all be degenerate.
    differing = [t for t in trials if t.is_open or VALUES in t.faults][:100]
    is_common = len(differing) >= min(COMMON * len(trials), 100)
    advice = [*diagnosis.name_what_is_arbitrary(differing)] if is_common else []
    advice = advice or [*diagnosis.name_random_streams(bench, differing[0])]
    if not advice and (advice := diagnosis.advise_tolerance(bench, trials)):
        return _shrunk(bench, VALUES, worst, worst.severity / 2), advice
    if not advice and diagnosis.loses_accuracy(bench, trials):
        smallest = _shrunk(bench, VALUES, worst, worst.severity / 2)
        return smallest, diagnosis.digits_lost(smallest)
    least = min(worst.severity / 2, PLAIN)
    plain = (t for t in differing if t.severity >= least and _shows(bench, t, VALUES, least))
    return _shrunk(bench, VALUES, next(plain, worst), least), advice


def _shows(bench: Bench, trial: Trial, fault: Fault, least: float) -> bool:
    if fault == VALUES and trial.severity >= least:
        bench.settle(trial)
    return fault in trial.faults and trial.severity >= least


def _shrunk(bench: Bench, fault: Fault, trial: Trial, least_severity: float = 0) -> Trial:
    def first_failing(inputs: list[Values]) -> Trial | None:
        trials = bench.paired(inputs)
        return next((each for each in trials if _shows(bench, each, fault, least_severity)), None)

    pointless = trial.lost_a_worker or trial.answer.unusable or fault.which == "syntax_error"
    return trial if pointless else shrink(bench.example, trial, first_failing)


def _rests_on_earlier_calls(bench: Bench, fault: Fault, trial: Trial) -> bool:
    if trial.lost_a_worker or fault.kind not in ("disagreement", "reference"):
        return False
    with bench.runner.open_reference(bench.example) as fresh:
        [again] = replace(bench, reference=fresh).paired([trial.input])
    return fault not in again.faults and not again.is_open
