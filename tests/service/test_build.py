import os
import shutil

import pytest

from faults import CTRL_C, KILL, UNPRIVILEGED, at_step, faulty_cli, files_up_to, linux_only, tree
from support import cli

BUILD = ("build", "--out", "site")


def test_a_failing_example_is_not_published(make, tmp_path):
    make(), make(snippet="return { variance: input.p }")
    assert cli("build", "--out", "site", cwd=tmp_path).returncode == 1
    assert not (tmp_path / "site").exists()


def test_a_second_build_removes_only_what_the_first_wrote(make, tmp_path):
    make(id="kept")
    dropped = make(id="dropped")
    assert cli("build", "--out", "site", cwd=tmp_path).returncode == 0
    (tmp_path / "site/CNAME").write_text("mine")
    shutil.rmtree(dropped)
    assert cli("build", "--out", "site", cwd=tmp_path).returncode == 0
    assert [path.name for path in (tmp_path / "site/examples").iterdir()] == ["kept"]
    assert (tmp_path / "site/CNAME").read_text() == "mine"
    assert not list((tmp_path / "site").rglob("*.py"))


def test_someone_elses_folder_is_refused(make, tmp_path):
    make()
    (tmp_path / "index.html").write_text("mine")
    done = cli("build", "--out", ".", cwd=tmp_path)
    assert done.returncode == 2
    assert (tmp_path / "index.html").read_text() == "mine"


def test_examples_in_a_subfolder_are_not_dropped_in_silence(make, tmp_path):
    make(), make(id="week-2/nested")
    done = cli("build", "--out", "site", cwd=tmp_path)
    assert done.returncode == 2
    assert "week-2: Only examples at the top" in done.stderr


@pytest.fixture
def site(make, tmp_path):
    """A site with a file of its owner's, whose collection has changed since it was built."""
    dropped = make(id="dropped")
    assert cli(*BUILD, cwd=tmp_path).returncode == 0
    (tmp_path / "site/CNAME").write_text("mine")
    dropped.rename(dropped.with_name("added"))
    return tmp_path / "site"


@linux_only
def test_a_stopped_build_leaves_a_whole_site_and_the_next_clears_up(site, tmp_path):
    old = tree(site)
    shutil.copytree(site, tmp_path / "finished")
    assert cli("build", "--out", "finished", cwd=tmp_path).returncode == 0
    new = tree(tmp_path / "finished")
    # Each file and the interim manifest is renamed once for the stand-in, then for the folder.
    renames = sum(content is not None for _, content in new.values())
    for fault, code, expected in [
        (at_step(5, KILL, ("open",)), -9, old),  # While the drafts are written.
        (at_step(5, KILL, ("os.link",)), -9, old),
        (at_step(5, CTRL_C, ("os.rename",)), 130, old),
        (at_step(renames + 5, KILL, ("os.rename",)), -9, new),
    ]:
        assert faulty_cli(fault, *BUILD, cwd=tmp_path).returncode == code
        assert tree(site) == expected
    assert cli(*BUILD, cwd=tmp_path).returncode == 0
    assert tree(site) == new
    assert sorted(os.listdir(tmp_path)) == ["examples", "finished", "site"]


@linux_only
def test_a_starved_build_changes_nothing(site, tmp_path):
    before = tree(tmp_path)
    largest = max(len(content or "") for _, content in before.values())
    for size in (100, 20_000, largest - 1):
        done = faulty_cli(files_up_to(size), *BUILD, cwd=tmp_path)
        assert done.returncode == 2
        assert "site: It cannot be written: File too large." in done.stderr
        assert tree(tmp_path) == before


@linux_only
def test_a_read_only_folder_is_reported_before_the_check(site, tmp_path):
    for folder, mode, out in [
        (site, 0o555, "site"),
        (site, 0o444, "site"),
        (site / "widgets", 0o555, "site"),
        (site, 0o555, "site/new/deeper"),
    ]:
        folder.chmod(mode)
        done = faulty_cli(UNPRIVILEGED, "build", "--out", out, cwd=tmp_path)
        folder.chmod(0o755)
        assert (done.returncode, done.stdout) == (2, "")
        assert f"{folder.name} is read-only" in done.stderr


def test_a_file_at_a_name_that_the_site_now_needs_is_refused(site, tmp_path):
    (site / "widgets/added.json").write_text("mine")
    before = tree(site)
    done = cli(*BUILD, cwd=tmp_path)
    assert done.returncode == 2
    assert "added.json: Formulet did not write this" in done.stderr
    assert tree(site) == before
