"""The one shape in which a run is reported, through every interface."""

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from formulet.encoding import dumps
from formulet.problems import InvalidValues

Status = Literal[
    "ok",
    "invalid_input",
    "syntax_error",
    "threw",
    "invalid_result",
    "timeout",
    "memory",
    "output_limit",
    "busy",
    "internal",
]


@dataclass(slots=True)
class Error:
    """Why a run gave no result."""

    message: str
    line: int | None = None
    column: int | None = None
    # What is wrong with each input, by path. Only with `invalid_input`.
    fields: dict[str, str] | None = None
    # The imported file that the line is in, by its path from the collection.
    file: str | None = None


@dataclass(slots=True)
class Difference:
    """One place where the snippet and the reference depart."""

    path: str
    message: str
    javascript: Any = None
    python: Any = None
    # The absolute error, where both values are numbers.
    error: float | None = None

    def __str__(self) -> str:
        return f"{self.path}: {self.message}" if self.path else self.message


@dataclass(slots=True)
class Verdict:
    agrees: bool
    differences: list[Difference]
    # They agree only because what differs is rounding.
    rounding: bool = False


@dataclass(slots=True)
class Outcome:
    status: Status
    result: Any
    logs: list[str]
    error: Error | None
    verdict: Verdict | None = None
    # For each claim: whether it holds, or the error that it raised. Only when asked for.
    claims: list[bool | str] | None = None
    # The snippet threw on purpose, which rejects the input. A slip does not.
    rejected: bool = field(default=False, repr=False)
    # With `invalid_input`: a requirement gave neither true nor false, which is its author's fault.
    undecided: bool = field(default=False, repr=False)
    # A claim or a requirement hit a limit, so more inputs like this one would make a check crawl.
    cost_a_worker: bool = field(default=False, repr=False)
    # It may have failed only because built-ins are frozen.
    wants_own_realm: bool = field(default=False, repr=False)

    def to_dict(self) -> dict[str, Any]:
        error = self.error and asdict(self.error)
        for key in ("fields", "file"):
            if error and error[key] is None:
                del error[key]
        shape = {"status": self.status, "result": self.result, "logs": self.logs, "error": error}
        if self.verdict is not None:
            shape["verdict"] = asdict(self.verdict)
            if not self.verdict.rounding:
                del shape["verdict"]["rounding"]
        if self.claims is not None:
            shape["claims"] = self.claims
        return shape

    def to_json(self, indent: int | None = None) -> str:
        return dumps(self.to_dict(), indent).decode()


def failure(status: Status, message: str, fields: dict[str, str] | None = None) -> Outcome:
    return Outcome(status, None, [], Error(message, fields=fields))


def refusal(fields: dict[str, str]) -> Outcome:
    """The outcome for a request that was wrong in these fields."""
    return failure("invalid_input", str(InvalidValues(fields)), fields)
