"""The first commit of format 1, to measure against in the same run."""

import compileall
import contextlib
import io
import os
import subprocess
import tarfile
import tempfile
from pathlib import Path
from typing import NamedTuple

from support import ROOT

COMMIT = "64022bb"


class Earlier(NamedTuple):
    gallery: Path
    # With this, `python -m formulet` is that commit.
    environment: dict[str, str]


@contextlib.contextmanager
def earlier():
    archive = subprocess.run(["git", "archive", COMMIT], cwd=ROOT, capture_output=True, check=True)
    with tempfile.TemporaryDirectory() as folder:
        with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
            files.extractall(folder, filter="data")
        packages = [f"{folder}/runner", f"{folder}/web"]
        for package in packages:
            compileall.compile_dir(package, quiet=1)
        yield Earlier(
            Path(folder, "examples"), os.environ | {"PYTHONPATH": os.pathsep.join(packages)}
        )
