"""The error across each input's range."""

from collections.abc import Iterator
from typing import Any

from formulet.checking.report import Profile, Stretch
from formulet.checking.trials import Trial
from formulet.domain.inputs import Inputs
from formulet.domain.places import largest_in
from formulet.encoding import show

STRETCHES = 16
# JSON has no infinity, and a picture has no room for one.
LARGEST_SHARE = 1e12


def profiles(inputs: Inputs, trials: list[Trial]) -> Iterator[Profile]:
    if not trials:
        return
    rows = [_as_stretch(trial) for trial in trials]
    for name in inputs.fields:
        by, keys = _keys([trial.input[name] for trial in trials])
        distinct = sorted(set(keys), key=lambda key: (key is not None, key))
        # Equal shares of the values, since inputs crowd at zero and at the bounds.
        count = min(STRETCHES, len(distinct))
        parts = [
            distinct[len(distinct) * i // count : len(distinct) * (i + 1) // count]
            for i in range(count)
        ]
        stretches = [Stretch(_label(part[0], part[-1])) for part in parts]
        home = {
            key: stretch for part, stretch in zip(parts, stretches, strict=True) for key in part
        }
        for key, row in zip(keys, rows, strict=True):
            stretch = home[key]
            stretch.inputs += 1
            stretch.rounding += row.rounding
            stretch.failed += row.failed
            if row.worst_share_of_tolerance > stretch.worst_share_of_tolerance:
                stretch.worst_share_of_tolerance = row.worst_share_of_tolerance
        yield Profile(name, by, stretches)


def _as_stretch(trial: Trial) -> Stretch:
    gap = trial.worst_gap
    share = min(gap.share, LARGEST_SHARE) if gap else 0
    return Stretch("", 1, trial.is_rounding, bool(trial.faults) or trial.is_open, share)


def _keys(values: list[Any]) -> tuple[str, list[Any]]:
    if not any(isinstance(value, list | dict) for value in values):
        return "value", values
    lengths = [None if value is None else len(value) for value in values]
    if len(set(lengths) - {None}) > 1:
        return "length", lengths
    sizes = [None if value is None else largest_in(value) for value in values]
    return "largest element", sizes


def _label(first: Any, last: Any) -> str:
    ends = (f"{end:.4g}" if type(end) is float else show(end, 16) for end in (first, last))
    return " to ".join(dict.fromkeys(ends))
