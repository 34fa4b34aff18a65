import itertools

import pytest

from faults import (
    CTRL_C,
    KILL,
    UNPRIVILEGED,
    at_step,
    faulty_cli,
    files_up_to,
    linux_only,
    tree,
    without_drafts,
)
from formulet.authoring.saving import write_example
from formulet.authoring.scaffold import template_files
from formulet.problems import LoadError
from support import cli

pytestmark = linux_only

# Making a folder, linking and removing are stopped at each step in the tests of `build`.
WRITES = ("open", "os.rename")


def place(parent, exists):
    parent.mkdir()
    if exists:
        (parent / "p").mkdir()
        (parent / "p/notes.txt").write_text("mine")
    return parent


@pytest.mark.parametrize(
    ("exists", "cwd", "action"),
    [(False, ".", KILL), (True, ".", KILL), (True, "p", CTRL_C), (True, "p", KILL)],
    ids=["new folder", "existing folder", "ctrl-c in the folder", "kill in the folder"],
)
def test_stopped_at_any_step_it_can_be_run_again(tmp_path, exists, cwd, action):
    finished = place(tmp_path / "finished", exists)
    nothing = tree(finished)
    assert cli("new", finished / "p").returncode == 0
    whole = tree(finished)
    for step in itertools.count(1):
        parent = place(tmp_path / str(step), exists)
        done = faulty_cli(at_step(step, action, WRITES), "new", parent / "p", cwd=parent / cwd)
        if done.returncode == 0:
            break
        found = without_drafts(tree(parent))
        if (cwd, action) == ("p", KILL):
            assert nothing.items() <= found.items() <= whole.items()
        else:
            assert found in (nothing, whole)
        if found == whole:
            with pytest.raises(LoadError, match="exists already"):
                write_example(parent / "p", template_files())
        else:
            write_example(parent / "p", template_files())
        assert tree(parent) == whole
    assert step > 8


def test_beside_its_snippet_a_full_disk_or_a_kill_leaves_nothing(tmp_path):
    (tmp_path / "p").mkdir()
    (tmp_path / "p/snippet.js").write_text("return { y: input.x }")
    command, before = ("new", "p", "--from", "p/snippet.js"), tree(tmp_path)
    assert "File too large" in faulty_cli(files_up_to(1000), *command, cwd=tmp_path).stderr
    assert tree(tmp_path) == before
    assert faulty_cli(at_step(5, KILL, WRITES), *command, cwd=tmp_path).returncode == -9
    assert without_drafts(tree(tmp_path)) == before
    assert cli(*command, cwd=tmp_path).returncode == 0
    assert cli("run", "p", cwd=tmp_path).stdout == "y  1\n"


@pytest.mark.parametrize("mode", [0o555, 0o444])
@pytest.mark.parametrize("path", ["closed", "closed/p"])
def test_a_read_only_folder_gets_a_message(tmp_path, path, mode):
    (tmp_path / "closed").mkdir(mode)
    done = faulty_cli(UNPRIVILEGED, "new", path, cwd=tmp_path)
    (tmp_path / "closed").chmod(0o755)
    assert done.returncode == 2
    assert "closed is read-only" in done.stderr
