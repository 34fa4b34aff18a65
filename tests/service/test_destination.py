"""Every step of replacing a site, on one small enough to be stopped at each."""

import itertools
import json
import os
import shutil
import subprocess
import sys

import psutil
import pytest

from faults import CTRL_C, KILL, UNPRIVILEGED, at_step, linux_only, python, tree, without_drafts
from formulet.problems import LoadError
from formulet_web.publishing.destination import MANIFEST, replace_site
from support import eventually, run

pytestmark = linux_only

OLD = {"index.html": b"old", "kept/a.html": b"old a", "gone/b/b.html": b"old b"}
NEW = {"index.html": b"new", "kept/a.html": b"new a", "added/c.html": b"new c"}
IMPORTS = "import sys, pathlib; from formulet_web.publishing.destination import replace_site\n"
# Runs each program in a fork, since hundreds of fresh interpreters would take minutes.
FORKER = f"""{IMPORTS}
import json, os
for line in sys.stdin:
    program, site, cwd = json.loads(line)
    if os.fork() == 0:
        try:
            sys.argv[1:] = [site]
            os.chdir(cwd)
            exec(program)
            print("finished", flush=True)
        finally:
            os._exit(0)
    os.wait()
    print(flush=True)
"""


def program(fault="", files=NEW):
    return f"{IMPORTS}{fault}replace_site(pathlib.Path(sys.argv[1]), {files}.items())"


def old_site(parent):
    """As version 0.1.0 wrote it, with its owner's files added."""
    site = parent / "site"
    mine = {"CNAME": b"mine", ".git/HEAD": b"mine", "kept/notes.txt": b"mine"}
    for name, content in (OLD | mine).items():
        (site / name).parent.mkdir(parents=True, exist_ok=True)
        (site / name).write_bytes(content)
    (site / MANIFEST).write_text(json.dumps(sorted(OLD), indent=0))
    (site / "latest").symlink_to("kept")
    for name, mode in {"CNAME": 0o600, "index.html": 0o640, ".git": 0o500, ".": 0o750}.items():
        (site / name).chmod(mode)
    return site


@pytest.fixture
def site(tmp_path):
    return old_site(tmp_path / "first")


@pytest.fixture
def new(tmp_path):
    """What a finished build leaves."""
    site = old_site(tmp_path / "finished")
    replace_site(site, NEW.items())
    return tree(site)


def stopped_at_each_step(tmp_path, action, prepare=old_site, cwd="."):
    """Yields one site for each step of a build, which met with the action at that step."""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", FORKER], **pipes) as forker:
        for step in itertools.count(1):
            parent = tmp_path / str(step)
            parent.mkdir()
            site = prepare(parent)
            job = [program(UNPRIVILEGED + at_step(step, action)), str(site), str(parent / cwd)]
            print(json.dumps(job), file=forker.stdin, flush=True)
            output = list(iter(lambda: forker.stdout.readline().strip(), ""))
            if "reached" not in output:
                assert output == ["finished"]
                assert step > 10
                return
            yield site


def test_only_our_files_change_and_the_folder_is_the_same_one(site):
    old, folders = tree(site), [site.stat().st_ino, (site / ".git").stat().st_ino]
    replace_site(site, NEW.items())
    new = tree(site)
    assert {name: new[name][1] for name in NEW} == NEW
    assert old.keys() - new.keys() == {"gone", "gone/b", "gone/b/b.html"}
    assert new.keys() - old.keys() == {"added", "added/c.html"}
    for name in old.keys() & new.keys():
        assert new[name][0] == old[name][0]
        assert new[name] == old[name] or name in (*NEW, MANIFEST)
    assert [site.stat().st_ino, (site / ".git").stat().st_ino] == folders


@pytest.mark.parametrize("action", [KILL, CTRL_C], ids=["kill", "ctrl-c"])
def test_stopped_at_any_step_the_site_is_old_or_new(tmp_path, site, new, action):
    old, seen = tree(site), []
    for stopped in stopped_at_each_step(tmp_path, action):
        seen.append([old, new].index(tree(stopped)))
        assert stopped.stat().st_mode == site.stat().st_mode
        replace_site(stopped, NEW.items())
        assert tree(stopped) == new
        assert os.listdir(stopped.parent) == ["site"]
    assert seen == sorted(seen)
    assert set(seen) == {0, 1}


def test_a_killed_first_build_leaves_no_site_or_all_of_it(tmp_path):
    replace_site(tmp_path / "whole", NEW.items())
    for stopped in stopped_at_each_step(tmp_path, KILL, lambda parent: parent / "site"):
        assert not stopped.exists() or tree(stopped) == tree(tmp_path / "whole")
        replace_site(stopped, NEW.items())
        assert os.listdir(stopped.parent) == ["site"]


def test_without_an_exchange_no_file_is_cut_and_the_next_build_mends_the_site(tmp_path, site, new):
    old = tree(site)
    for stopped in stopped_at_each_step(tmp_path, KILL, cwd="site"):
        found = without_drafts(tree(stopped))
        assert found.keys() >= old.keys() & new.keys()
        for name in found.keys() - {MANIFEST}:
            assert found[name] in (old.get(name), new.get(name))
        replace_site(stopped, OLD.items())
        assert tree(stopped) == old


def test_a_file_saved_during_any_step_survives(tmp_path, new):
    save = "pathlib.Path('site/kept/late.txt').write_text('mine')"
    for site in stopped_at_each_step(tmp_path, save):
        found = tree(site)
        assert found.pop("kept/late.txt")[1] == b"mine"
        assert found == new


def test_a_second_build_waits_for_the_first(site):
    def start(*arguments):
        command = [sys.executable, "-c", program(*arguments), site]
        return subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    old = tree(site)
    with start(at_step(3, "sys.stdin.read()", ("os.rename",))) as first:
        assert first.stdout.readline() == b"reached\n"
        with start("", OLD) as second:
            eventually(lambda: psutil.Process(second.pid).status() == psutil.STATUS_SLEEPING)
            first.stdin.close()
    assert (first.returncode, second.returncode) == (0, 0)
    assert tree(site) == old
    assert os.listdir(site.parent) == ["site"]


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("added/c.html", "file"),
        ("added/c.html", "folder"),
        ("added", "file"),
        ("added", "link to a folder"),
        ("kept", "link to a folder"),
        ("index.html", "link to a file"),
        ("added/c.html", "link to nothing"),
    ],
)
def test_what_is_in_the_way_is_refused(tmp_path, site, name, kind):
    path, elsewhere = site / name, tmp_path / "elsewhere"
    if path.exists():
        path.rename(elsewhere)
    path.parent.mkdir(exist_ok=True)
    if kind == "file":
        path.write_text("mine")
    elif kind == "folder":
        path.mkdir()
    else:
        path.symlink_to(elsewhere)
    if kind == "link to a folder":
        elsewhere.mkdir(exist_ok=True)
    before = tree(tmp_path)
    with pytest.raises(LoadError, match="Formulet did not write this") as caught:
        replace_site(site, NEW.items())
    assert [problem.file for problem in caught.value.problems] == [path]
    assert tree(tmp_path) == before


def test_an_old_file_is_not_removed_through_a_link(site):
    (site / "gone").rename(site / "archive")
    (site / "gone").symlink_to("archive")
    replace_site(site, NEW.items())
    assert (site / "gone/b/b.html").read_bytes() == b"old b"


@pytest.mark.parametrize("text", ["", '["index.ht', '"CNAME"', "[1]", '["../a"]', '["/a"]', '[""]'])
def test_a_damaged_manifest_is_refused_unless_it_is_all_there_is(tmp_path, site, text):
    (site / MANIFEST).write_text(text)
    before = tree(site)
    with pytest.raises(LoadError, match=f"{MANIFEST}: This list .* is damaged"):
        replace_site(site, NEW.items())
    assert tree(site) == before
    (tmp_path / "bare").mkdir()
    shutil.copy(site / MANIFEST, tmp_path / "bare")
    replace_site(tmp_path / "bare", NEW.items())


def test_out_may_be_a_link(tmp_path, site, new):
    (tmp_path / "link").symlink_to(site)
    replace_site(tmp_path / "link", NEW.items())
    assert (tmp_path / "link").is_symlink()
    assert tree(site) == new


def test_the_parent_may_be_read_only(tmp_path, site, new):
    site.parent.chmod(0o555)
    assert python(program(UNPRIVILEGED), site, cwd=tmp_path).stderr == ""
    assert tree(site) == new


@pytest.fixture
def small_disk(tmp_path):
    disk = tmp_path / "disk"
    disk.mkdir()
    if run(["mount", "-t", "tmpfs", "-o", "size=256k", "tmpfs", disk]).returncode:
        pytest.skip("Mounting is not allowed here.")
    yield disk
    run(["umount", disk])


@pytest.mark.parametrize("out", [".", "site"], ids=["mount point", "folder"])
@pytest.mark.parametrize("lacking", ["space", "inodes"])
def test_a_disk_that_fills_at_any_step_keeps_the_old_files(small_disk, out, lacking):
    site = small_disk / out
    replace_site(site, OLD.items())
    old, disk = tree(small_disk), os.statvfs(small_disk)
    for spare in itertools.count():
        size = (disk.f_blocks - disk.f_bfree + spare) * disk.f_frsize
        inodes = disk.f_files - disk.f_ffree + spare
        limit = f"size={size}" if lacking == "space" else f"nr_inodes={inodes}"
        assert run(["mount", "-o", f"remount,{limit}", small_disk]).returncode == 0
        try:
            replace_site(site, NEW.items())
            break
        except LoadError as error:
            message = str(error)
        assert "No space left on device" in message
        assert tree(small_disk) == old
    assert spare > len(NEW)
    assert {name: (site / name).read_bytes() for name in NEW} == NEW
