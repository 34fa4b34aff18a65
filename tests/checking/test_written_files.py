import pytest

from faults import UNPRIVILEGED, faulty_cli, files_up_to, linux_only, tree
from support import cli

pytestmark = linux_only


@pytest.mark.parametrize("option", ["--update", "--junit=report.xml"])
@pytest.mark.parametrize("cause", ["Permission denied", "File too large"])
def test_a_file_that_cannot_be_written_gets_a_message_and_nothing_changes(make, option, cause):
    folder = make()
    (folder / "report.xml").write_text("old")
    before = tree(folder)
    if cause == "Permission denied":
        folder.chmod(0o555)
    fault = UNPRIVILEGED if cause == "Permission denied" else files_up_to(50)
    done = faulty_cli(fault, "check", option, cwd=folder)
    assert done.returncode == 2
    assert f"It cannot be written: {cause}." in done.stdout + done.stderr
    assert tree(folder) == before


def test_a_report_may_go_to_a_link_or_a_pipe(make, tmp_path):
    make()
    (tmp_path / "link.xml").symlink_to("reports/real.xml")
    assert cli("check", "--junit", "link.xml", cwd=tmp_path).returncode == 0
    assert "<testsuite" in (tmp_path / "reports/real.xml").read_text()
    assert "<testsuite" in cli("check", "--junit", "/dev/stdout", cwd=tmp_path).stdout
