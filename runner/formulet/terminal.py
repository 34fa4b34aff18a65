"""Text that is safe to print."""

import os
import re

# Control characters, marks that reorder text, and what a file name that is not UTF-8 decodes to.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")
# GitHub Actions obeys a line that starts with the first, and the second wherever it stands.
WORKFLOW_COMMAND = re.compile(r"^\s*::|##(?=\[)")


def printable(text: object) -> str:
    """One line, in which nothing can move the cursor or pose as a line of our own."""
    line = UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))
    if os.environ.get("GITHUB_ACTIONS") != "true":
        return line
    return WORKFLOW_COMMAND.sub(lambda found: f"{found[0][:-1]}\\x{ord(found[0][-1]):x}", line)


def counted(number: int, noun: str) -> str:
    """As in "1 input" and "1,000 inputs"."""
    return f"{number:,} {noun}" if number == 1 else f"{number:,} {noun}s"
