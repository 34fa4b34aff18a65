"""Counts a check's trials into its report."""

from formulet.checking.coverage import compared_results, is_only_nan
from formulet.checking.profiles import profiles
from formulet.checking.report import ReferenceWarning, Report
from formulet.checking.trials import Trial
from formulet.domain.places import dotted
from formulet.format.example import Example

MOST_WARNINGS = 10


def tally(example: Example, trials: list[Trial], report: Report) -> None:
    agreeing = [trial for trial in trials if trial.comparison.agrees]
    for trial in agreeing:
        if trial.outcome.rejected:
            report.rejected += 1
        elif trial.is_rounding:
            report.rounding += 1
        elif is_only_nan(compared_results(trial)):
            report.only_nan += 1
        else:
            report.compared += 1
    gaps = [trial.comparison.nearest for trial in agreeing if trial.comparison.nearest]
    if worst := max(gaps, key=lambda gap: gap.share, default=None):
        report.worst_error, report.worst_path = worst.error, dotted(worst.place)
        report.worst_share_of_tolerance = worst.share
    warnings: dict[tuple[str, int | None], ReferenceWarning] = {}
    for trial in trials:
        for message, line in trial.answer.warnings:
            warnings.setdefault((message, line), ReferenceWarning(message, line, trial.input))
    report.warnings = list(warnings.values())[:MOST_WARNINGS]
    report.profiles = list(profiles(example.inputs, trials))
