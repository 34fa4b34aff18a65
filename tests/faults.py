"""Real faults for a child process: a signal at a chosen step, no space, no right to write."""

import os
import stat
import sys

import pytest

from support import run

linux_only = pytest.mark.skipif(sys.platform != "linux", reason="The faults are Linux's.")

CLI = "from formulet.cli.main import main; main()"
# A step is a call that changes the disk. Python announces each one just before it makes it.
AT_STEP = """
import os, signal, sys
steps = 0
def count(event, arguments):
    global steps
    changes = event in {events} and (event != "open" or arguments[1] == "x")
    if changes and "__pycache__" not in str(arguments[0]):
        steps += 1
        if steps == {step}:
            print("reached", flush=True)
            {action}
sys.addaudithook(count)
"""
EVENTS = ("open", "os.mkdir", "os.link", "os.rename", "os.remove", "os.rmdir")
KILL = "os.kill(os.getpid(), signal.SIGKILL)"
CTRL_C = "signal.raise_signal(signal.SIGINT)"
# Root gives up its capabilities, after which permissions bind it like anyone else.
UNPRIVILEGED = """
import ctypes, os
if os.getuid() == 0:
    header, none = (ctypes.c_uint32 * 2)(0x20080522, 0), (ctypes.c_uint32 * 6)()
    assert ctypes.CDLL(None).capset(header, none) == 0
"""


def at_step(step, action, events=EVENTS):
    return AT_STEP.format(step=step, action=action, events=events)


def files_up_to(size):
    return f"import resource; resource.setrlimit(resource.RLIMIT_FSIZE, ({size}, {size}))\n"


def python(program, *arguments, cwd):
    # Without -B, a limit on file sizes would cut the bytecode files short.
    return run([sys.executable, "-B", "-c", program, *arguments], cwd=cwd)


def faulty_cli(fault, *arguments, cwd):
    done = python(fault + CLI, *arguments, cwd=cwd)
    assert "Traceback" not in done.stderr
    return done


def tree(folder):
    """All that is under a folder: each name, with its mode and its content or target."""

    def content(path):
        if path.is_symlink():
            return os.readlink(path)
        return path.read_bytes() if path.is_file() else None

    return {
        path.relative_to(folder).as_posix(): (stat.filemode(path.lstat().st_mode), content(path))
        for path in folder.rglob("*")
    }


def without_drafts(found):
    return {name: entry for name, entry in found.items() if ".formulet-draft" not in name}
