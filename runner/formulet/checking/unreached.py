"""Names the lines and branches that no input reached."""

from formulet.analysis.instrumenting import Mark
from formulet.checking.report import Unreached


def unreached(marks: list[tuple[Mark, int]]) -> list[Unreached]:
    """A line is named by its tests that went only one way, or else as not run."""
    run = {(mark.file, mark.line) for mark, reached in marks if reached}
    branches = [each for each in marks if each[0].kind == "branch"]
    one_way = [
        Unreached(mark.line, f"{mark.test} was never {'false' if yes else 'true'}", mark.file)
        for (mark, yes), (_, no) in zip(branches[::2], branches[1::2], strict=True)
        if yes != no
    ]
    missed = {(mark.file, mark.line) for mark, reached in marks if not reached}
    lines = [
        Unreached(line, "part of it was not run" if (file, line) in run else "not run", file)
        for file, line in missed - {(each.file, each.line) for each in one_way}
    ]
    return sorted([*lines, *one_way], key=lambda each: (each.file or "", each.line))
