import pytest
from corpus import FAULTS

import formulet


@pytest.mark.parametrize("name", FAULTS)
def test_a_fault_is_caught_and_its_twin_passes(runner, checker, make, name):
    fault = FAULTS[name]
    wrong = make(*fault.files(fault.wrong))
    assert runner.run(formulet.load(wrong), verify=True).verdict.differences == []
    [finding] = checker.check(wrong).findings
    assert not runner.run(formulet.load(wrong), finding.input, verify=True).verdict.agrees
    twin = checker.check(make(*fault.files(fault.right)))
    assert (twin.findings, twin.status) == ([], "passed")


@pytest.mark.parametrize(
    ("name", "smallest"),
    [
        ("remainder of a negative", {"a": -1}),
        ("halves with a shift", {"a": 2**31}),
        ("rounds halves up", {"x": 0.5}),
        ("maximum starts from zero", {"v": [-1]}),
        ("median of an even count", {"v": [0, 1]}),
        ("zero times log zero", {"v": [0, 1]}),
    ],
)
def test_the_input_is_shrunk(checker, make, name, smallest):
    fault = FAULTS[name]
    [finding] = checker.check(make(*fault.files(fault.wrong))).findings
    assert {
        k: sorted(v) if isinstance(v, list) else v for k, v in finding.input.items()
    } == smallest
