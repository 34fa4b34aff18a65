"""Text that is safe to print."""

import re

# Control characters, marks that reorder text, and what a file name that is not UTF-8 decodes to.
UNPRINTABLE = re.compile("[\0-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]")


def printable(text: object) -> str:
    """One line, in which nothing can move the cursor or pose as a line of our own."""
    return UNPRINTABLE.sub(lambda found: ascii(found[0])[1:-1], str(text))
