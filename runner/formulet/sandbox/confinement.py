"""What the Linux kernel enforces on a V8 worker, in case V8 itself gives way."""

import errno
import os
import sys
from pathlib import Path
from typing import Any

# Enough to compute, and to use the pipes and threads that the worker already has.
ALLOWED_CALLS = """
    read write writev close mmap munmap mremap mprotect madvise brk pkey_mprotect futex membarrier
    clock_gettime clock_getres clock_nanosleep gettimeofday nanosleep pselect6 select sched_yield
    getpid getppid gettid getcpu getrandom getrusage rseq restart_syscall
    rt_sigaction rt_sigprocmask rt_sigreturn sigaltstack exit exit_group
""".split()  # noqa: SIM905


def confine(memory_mb: int) -> str | None:
    """Cap memory, and take away files, sockets and new programs. Returns why not, if it fails."""
    if sys.platform != "linux":
        return "Only Linux can confine a process."
    import resource

    try:
        # V8 reserves far more than it uses, so the cap starts from what the idle worker holds.
        status = Path("/proc/self/status").read_text()
        idle = int(status.partition("VmData:")[2].split()[0]) * 1024
        cap = idle + memory_mb * 2**20
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        calls = _call_filter()
        resource.setrlimit(resource.RLIMIT_DATA, (cap, cap))
        calls.load()
    except (ImportError, OSError, RuntimeError, ValueError, IndexError) as error:
        # No libseccomp, or a kernel that refuses. The parent still enforces time and memory.
        return f"{type(error).__name__}: {error}"
    return None


def _call_filter() -> Any:
    import pyseccomp

    calls = pyseccomp.SyscallFilter(pyseccomp.ERRNO(errno.EPERM))
    calls.set_attr(pyseccomp.Attr.CTL_TSYNC, 1)
    for name in ALLOWED_CALLS:
        calls.add_rule(pyseccomp.ALLOW, name)
    # abort() signals the process itself.
    calls.add_rule(pyseccomp.ALLOW, "tgkill", pyseccomp.Arg(0, pyseccomp.EQ, os.getpid()))
    return calls
