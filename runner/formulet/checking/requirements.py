"""An example's requirements, as a check meets them."""

from formulet.checking.report import Finding
from formulet.domain.base import Values
from formulet.format.example import DECLARATION, Example
from formulet.outcome import Outcome
from formulet.runner import Runner


class Undecided(Exception):
    """A requirement gave neither true nor false, so the domain is not known."""

    def __init__(self, finding: Finding) -> None:
        super().__init__(finding.message)
        self.finding = finding


def require_decided(example: Example, input: Values, outcome: Outcome) -> None:
    if outcome.undecided:
        raise Undecided(unmet_requirement(example, input, outcome))


def unmet_requirement(
    example: Example, input: Values, outcome: Outcome, preface: str = ""
) -> Finding:
    assert outcome.error
    [key] = outcome.error.fields or ["requires"]
    message = preface + outcome.error.message
    return Finding("requirement", message, example.folder / DECLARATION, example.line(key), input)


def meeting_requirements(runner: Runner, example: Example, valid: list[Values]) -> list[Values]:
    met = []
    for input, refusal in zip(valid, runner.screen(example, valid), strict=True):
        if refusal is None:
            met.append(input)
        else:
            require_decided(example, input, refusal)
    return met


def check_defaults(runner: Runner, example: Example) -> list[Finding]:
    [refusal] = runner.screen(example, [example.defaults])
    if refusal is None:
        return []
    require_decided(example, example.defaults, refusal)
    preface = "The defaults do not meet a requirement, so a reader would start at an error: "
    return [unmet_requirement(example, example.defaults, refusal, preface)]
