import shutil

from support import cli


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
