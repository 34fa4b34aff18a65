"""Reports as one page for a reviewer. It has no script, and loads nothing."""

import math
from collections.abc import Sequence
from pathlib import Path

import jinja2

from formulet.checking import reporters
from formulet.checking.facts import facts
from formulet.checking.report import Report
from formulet.terminal import printable

# The picture of the error spans these powers of ten, in tolerances.
LOWEST, HIGHEST = -8, 4


def to_html(reports: Sequence[Report]) -> bytes:
    environment = jinja2.Environment(autoescape=True, trim_blocks=True, lstrip_blocks=True)
    source = Path(__file__).with_name("review.html").read_text(encoding="utf-8")
    page = environment.from_string(source).render(
        reports=sorted(reports, key=lambda report: report.status == "passed"),
        summary=reporters.summary(reports),
        coverage=reporters.coverage,
        finding_lines=reporters.finding_lines,
        warning_lines=reporters.warning_lines,
        facts=facts,
        height=_height,
        printable=printable,
    )
    return page.encode(errors="replace")


def _height(share_of_tolerance: float) -> float:
    """As a percentage of the picture's."""
    power = math.log10(share_of_tolerance) if share_of_tolerance else LOWEST
    return round(100 * (min(max(power, LOWEST), HIGHEST) - LOWEST) / (HIGHEST - LOWEST), 1)
