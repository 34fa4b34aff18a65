"""What a check found."""

from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Literal

from formulet.format.example import Example
from formulet.outcome import Difference
from formulet.problems import Problem
from formulet.reference.dependencies import Dependencies
from formulet.terminal import printable

Kind = Literal[
    "file",
    "lint",
    "reference",
    "snippet",
    "disagreement",
    "claim",
    "requirement",
    "case",
    "snapshot",
    "coverage",
]


@dataclass
class Finding:
    kind: Kind
    message: str
    file: Path
    line: int | None = None
    # The smallest input found that shows it.
    input: dict[str, Any] | None = None
    differences: list[Difference] = field(default_factory=list)
    # What the differences have in common, and what to do about it.
    advice: list[str] = field(default_factory=list)
    # The command that repeats it, and a [[cases]] block that keeps it tested.
    command: str | None = None
    case: str | None = None
    # Whether one run on `input` shows it. If not, only the whole check does.
    repeats_alone: bool = True

    @classmethod
    def of(cls, kind: Kind, problem: Problem) -> "Finding":
        message = f"{problem.key}: {problem.message}" if problem.key else problem.message
        return cls(kind, message, problem.file, problem.line)


@dataclass
class Mutant:
    line: int
    before: str
    after: str
    file: str | None = None


@dataclass
class Mutation:
    tried: int
    survivors: list[Mutant]

    @property
    def noticed(self) -> int:
        return self.tried - len(self.survivors)


@dataclass
class Hunted:
    # Runs of the instrumented snippet, and the new inputs that they led to.
    runs: int = 0
    found: int = 0
    # Why the instrumented snippet could not be run, if so.
    failure: str | None = None


@dataclass
class Unreached:
    line: int
    what: str
    # The module that it is in, if not the snippet.
    file: str | None = None

    def __str__(self) -> str:
        return (
            f"{self.file}:{self.line}: {self.what}"
            if self.file
            else f"line {self.line}: {self.what}"
        )


@dataclass
class Reach:
    # Each test in the snippet has two branches.
    branches: int
    reached: int
    unreached: list[Unreached]
    # On how many of the inputs this was measured. A heavy snippet is not traced on all.
    traced: int


@dataclass
class ReferenceWarning:
    message: str
    line: int | None
    # The first input that gave it.
    input: dict[str, Any]


@dataclass
class Stretch:
    """The inputs that fell in one part of an input's range."""

    label: str
    inputs: int = 0
    rounding: int = 0
    failed: int = 0
    # Of all but those that differed by rounding.
    worst_share_of_tolerance: float = 0.0


@dataclass
class Profile:
    """The error across one input."""

    input: str
    # What the stretches divide: "value", "length" or "largest element".
    by: str
    stretches: list[Stretch]


@dataclass
class Terms:
    """What a verdict was reached under."""

    seed: int
    cases: int
    versions: dict[str, str]
    # Each input's domain and each requirement, in words.
    domain: dict[str, str]
    requires: list[str]
    # For each result: how it was compared, in words.
    comparison: dict[str, str]
    widened: list[str]
    not_compared: list[str]


@dataclass
class Report:
    id: str
    folder: Path
    fingerprint: str | None = None
    # Inputs on which both sides gave the same result, and inputs that both sides rejected.
    compared: int = 0
    rejected: int = 0
    # Inputs on which both sides gave nothing but NaN.
    only_nan: int = 0
    # Inputs on which they differed by rounding alone.
    rounding: int = 0
    exhaustive: bool = False
    # Among values that agreed, the one that came nearest to its tolerance.
    worst_error: float = 0.0
    worst_share_of_tolerance: float = 0.0
    worst_path: str = ""
    findings: list[Finding] = field(default_factory=list)
    warnings: list[ReferenceWarning] = field(default_factory=list)
    hunt: Hunted = field(default_factory=Hunted)
    reach: Reach | None = None
    profiles: list[Profile] = field(default_factory=list)
    terms: Terms | None = None
    snapshot_changes: list[str] = field(default_factory=list)
    mutation: Mutation | None = None
    seconds: float = 0.0
    # The verdict is that of an earlier check, and nothing that it rests on has changed.
    cached: bool = False
    # What the reference loaded.
    dependencies: Dependencies = field(default_factory=Dependencies)

    @property
    def status(self) -> Literal["passed", "failed", "broken"]:
        if any(finding.kind == "file" for finding in self.findings):
            return "broken"
        return "failed" if self.findings or not self.compared else "passed"

    def holds_for(self, example: Example) -> bool:
        """Whether all that the verdict rests on is still as it was."""
        return self.fingerprint == example.fingerprint and not self.dependencies.changed()

    def to_dict(self) -> dict[str, Any]:
        fields = asdict(
            replace(self, dependencies=Dependencies()), dict_factory=_with_paths_as_text
        )
        loaded = self.dependencies.summary(self.folder)
        loaded["files"] = list(map(printable, loaded["files"]))
        return {"id": self.id, "status": self.status} | fields | {"dependencies": loaded}


def _with_paths_as_text(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: printable(value) if isinstance(value, Path) else value for key, value in pairs}
