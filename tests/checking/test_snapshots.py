import json
import shutil
from pathlib import Path

import pytest

from formulet.checking.checker import Checker, Options
from formulet.sandbox import protocol, sandbox
from formulet.workers.worker import WorkerLost
from support import COIN, replace_in


@pytest.fixture(scope="module")
def updater():
    with Checker(options=Options(update=True)) as checker:
        yield checker


def scale_both_sides(folder, factor):
    replace_in(folder / "snippet.js", "input.p *", f"{factor} * input.p *")
    replace_in(folder / "reference.py", "* input.p", f"* input.p * {factor}")


def test_a_snapshot_catches_both_sides_drifting(checker, updater, make):
    folder = make()
    assert updater.check(folder).snapshot_changes == ["Recorded 17 new inputs."]
    recorded = json.loads((folder / "snapshot.json").read_text())
    assert recorded["format"] == 1
    assert recorded["entries"][0] == {"input": {"p": 0.3}, "result": {"variance": 0.21}}
    assert checker.check(folder).status == "passed"
    scale_both_sides(folder, 2)
    assert [finding.kind for finding in checker.check(folder).findings] == ["snapshot"]
    assert "gives 0.42, the snapshot has 0.21" in updater.check(folder).snapshot_changes[0]
    assert checker.check(folder).status == "passed"


def test_a_change_within_tolerance_leaves_the_file_alone(updater, make):
    folder = make()
    updater.check(folder)
    before = (folder / "snapshot.json").read_bytes()
    scale_both_sides(folder, 1 + 1e-12)
    assert updater.check(folder).snapshot_changes == []
    assert (folder / "snapshot.json").read_bytes() == before


def test_a_check_that_stopped_early_neither_passes_nor_drops_entries(updater, make, monkeypatch):
    folder = make()
    updater.check(folder)
    before = (folder / "snapshot.json").read_bytes()
    (folder / "example.toml").write_text(COIN + "[[claims]]\nsays = 'Yes.'\nholds = 'true'\n" * 2)

    def slow_with_both_claims(worker, program, *, claims, **rest):
        if claims and len(program.claims) == 2:
            raise WorkerLost("timeout", "")
        return protocol.ask(worker, program, claims=claims, **rest)

    monkeypatch.setattr(sandbox, "ask", slow_with_both_claims)
    assert ["stopped early" in each.message for each in updater.check(folder).findings] == [True]
    assert (folder / "snapshot.json").read_bytes() == before


def test_a_disagreement_is_never_recorded(updater, make):
    folder = make(snippet="return { variance: input.p }")
    assert updater.check(folder).status == "failed"
    assert not (folder / "snapshot.json").exists()


def test_a_narrowed_domain_is_a_change(checker, updater, make):
    folder = make()
    updater.check(folder)
    replace_in(folder / "example.toml", "max = 1", "max = 0.3")
    assert (
        "no longer in the declared domain"
        in checker.check(folder).findings[0].differences[0].message
    )
    updater.check(folder)
    assert checker.check(folder).status == "passed"


@pytest.mark.parametrize(
    "text",
    [
        "",
        "<<<<<<< HEAD",
        "[]",
        '{"format": 1, "entries": []}',
        '{"format": 2}',
        '{"$bigint": 1e999}',
        '{"format": 1, "entries": [{"input": {}}]}',
    ],
)
def test_a_damaged_snapshot_neither_passes_nor_is_overwritten(updater, make, text):
    folder = make(snapshot_json=text)
    assert updater.check(folder).status == "broken"
    assert (folder / "snapshot.json").read_text() == text


def test_an_example_stored_in_format_1_still_opens(checker, tmp_path):
    """Users have files like these. The stored copy is never to be edited."""
    folder = shutil.copytree(Path(__file__).with_name("format-1"), tmp_path / "stored")
    for file in folder.iterdir():
        file.rename(file.with_suffix(""))
    assert checker.check(folder).findings == []
    replace_in(folder / "snapshot.json", '"-Infinity"', '"Infinity"')
    assert [finding.kind for finding in checker.check(folder).findings] == ["snapshot"]
