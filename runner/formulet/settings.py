"""Settings. Each is a keyword argument, a flag and a FORMULET_* variable."""

import math
import os
import sys
from dataclasses import Field, dataclass, field, fields, replace
from typing import Any, Self

SWITCHES = {"1": True, "true": True, "yes": True, "on": True}
SWITCHES |= {"0": False, "false": False, "no": False, "off": False}


class SettingError(ValueError):
    """A setting has a value that it cannot take."""


def setting(default: Any, help: str, least: float = 1, most: float = 1e9) -> Any:
    return field(default=default, metadata={"help": help, "least": least, "most": most})


def variable(name: str) -> str:
    return f"FORMULET_{name.upper()}"


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def how_to_set(name: str) -> str:
    """Ends a message about a limit."""
    return f"The setting is {name} ({flag(name)}, {variable(name)})."


def usable_cores() -> int:
    """A container sees all of its host's cores, whatever share of them it is given."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    try:
        with open("/sys/fs/cgroup/cpu.max") as file:
            quota, period = map(int, file.read().split())
    except (OSError, ValueError):
        return cores
    return min(cores, math.ceil(quota / period))


def time_zone_fault(name: str) -> str | None:
    import zoneinfo  # Only a zone other than UTC needs it, and start-up imports this module.

    if name in zoneinfo.available_timezones():
        return None
    return f"{name!r} is not a time zone. Write it as in Europe/Berlin or America/New_York."


# Not a pydantic model, so that a worker can be starting while pydantic is imported.
@dataclass(frozen=True, kw_only=True)
class Settings:
    timeout_seconds: float = setting(2.0, "Time for one run of a snippet.", least=0.01)
    memory_mb: int = setting(256, "Memory for one run of a snippet.", least=32)
    result_kb: int = setting(1024, "Size of a result, as JSON.")
    code_kb: int = setting(64, "Size of a snippet.")
    log_lines: int = setting(1000, "Lines of console output kept from one run.", least=0)
    reference_timeout_seconds: float = setting(
        10.0, "Time for one call of a reference. Importing it may take three times this.", 0.01
    )
    reference_memory_mb: int = setting(
        2048, "Memory for a reference, with the processes that it starts.", least=32
    )
    time_zone: str = setting("UTC", "The zone of a snippet's local time, such as Europe/Berlin.")
    workers: int = setting(
        min(max(usable_cores(), 2), 8),
        "Most workers of each kind: for stored snippets, for edited code, and for each reference.",
    )

    def __post_init__(self) -> None:
        if self.time_zone != "UTC" and (fault := time_zone_fault(self.time_zone)):
            raise SettingError(f"{fault} {how_to_set('time_zone')}")
        for spec in fields(self):
            value = getattr(self, spec.name)
            if spec.type not in (int, float):
                continue
            least, most = spec.metadata["least"], spec.metadata["most"]
            numeric = type(value) in (int, spec.type) and math.isfinite(value)
            if not (numeric and least <= value <= most):
                raise _refusal(spec, value)

    def code_fault(self, code: str) -> str | None:
        """A message, if the code is over its limit."""
        if len(code.encode(errors="replace")) <= self.code_kb * 1024:
            return None
        return f"The code is over the limit of {self.code_kb} KB. {how_to_set('code_kb')}"

    @classmethod
    def from_environment(cls, **given: Any) -> Self:
        """Values that are given win over variables, and variables over defaults."""
        values = {name: value for name, value in given.items() if value is not None}
        for spec in fields(cls):
            text = os.environ.get(variable(spec.name), "").strip()
            if text and spec.name not in values:
                values[spec.name] = _parse(spec, text)
        return cls(**values)

    @classmethod
    def changed(cls, settings: Self | None, changes: dict[str, Any]) -> Self:
        """These settings, or else the environment's, with the changes made."""
        return replace(settings, **changes) if settings else cls.from_environment(**changes)


def _parse(spec: Field[Any], text: str) -> Any:
    try:
        kind: Any = spec.type
        return SWITCHES[text.lower()] if kind is bool else kind(text)
    except (KeyError, ValueError):
        raise _refusal(spec, text) from None


def _refusal(spec: Field[Any], value: object) -> SettingError:
    span = f"from {spec.metadata['least']:,} to {spec.metadata['most']:,.0f}"
    wanted = {bool: "true or false", int: f"a whole number {span}", float: f"a number {span}"}
    return SettingError(f"{value!r} is not {wanted[type(spec.default)]}. {how_to_set(spec.name)}")
