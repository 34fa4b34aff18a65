"""Reports as text, JSON, JUnit XML and GitHub annotations."""

import os
from collections import Counter
from collections.abc import Iterator, Sequence
from xml.etree import ElementTree

from formulet.checking.report import Finding, Report
from formulet.encoding import dumps, show
from formulet.format.configuration import CONFIGURATION
from formulet.terminal import counted, printable

DIFFERENCES_SHOWN = 6
UNREACHED_SHOWN = 5


def coverage(report: Report) -> str:
    if report.status == "broken":
        return "cannot be loaded"
    if report.fingerprint is None:
        return "the collection's settings" if report.id == CONFIGURATION else "a lesson"
    parts = [f"{counted(report.compared, 'input')} agreed"]
    if report.rounding:
        parts.append(f"{report.rounding:,} differed by rounding")
    if report.rejected:
        parts.append(f"{report.rejected:,} rejected by both")
    if report.only_nan:
        parts.append(f"{report.only_nan:,} only NaN")
    if report.exhaustive:
        parts.append("exhaustive")
    if report.terms and report.terms.not_compared:
        parts.append(f"{printable(', '.join(report.terms.not_compared))} not compared")
    if report.status == "passed":
        share = report.worst_share_of_tolerance
        portion = "under 1%" if share < 0.01 else f"{share:.0%}"
        where = f" in {printable(report.worst_path)} ({portion} of its tolerance)" if share else ""
        parts.append(f"worst error {report.worst_error:.2g}{where}")
    return ", ".join(parts)


def finding_lines(finding: Finding) -> Iterator[str]:
    place = f"{finding.file}:{finding.line}" if finding.line else finding.file
    lines = [f"{place}: {finding.message}"]
    if finding.input:
        lines.append(f"  input: {show(finding.input, 2000)}")
    for difference in finding.differences[:DIFFERENCES_SHOWN]:
        lines.append(f"  {difference}")
    if len(finding.differences) > DIFFERENCES_SHOWN:
        lines.append("  … and more.")
    lines += [f"  {line}" for line in finding.advice]
    if finding.command:
        lines.append(f"  To repeat it: {finding.command}")
    if finding.case:
        lines.append("  To keep it tested, add to example.toml:")
        lines += [f"    {line}" for line in finding.case.split("\n")]
    return map(printable, lines)


def warning_lines(report: Report) -> Iterator[str]:
    for warning in report.warnings:
        at = f" at line {warning.line}" if warning.line else ""
        yield f"The reference warned{at}, first on {show(warning.input)}: {warning.message}"
    if report.hunt.failure:
        yield f"Only sampled inputs were tried, since the hunt failed. {report.hunt.failure}"


def note_lines(report: Report) -> Iterator[str]:
    """What does not fail a check, but says how far it went."""
    yield from warning_lines(report)
    unreached = report.reach.unreached if report.reach and not report.findings else []
    for each in unreached[:UNREACHED_SHOWN]:
        yield f"Not reached: {each}"
    if len(unreached) > UNREACHED_SHOWN:
        yield f"… and {len(unreached) - UNREACHED_SHOWN} more, which --report lists."


def detail_lines(report: Report) -> Iterator[str]:
    for finding in report.findings:
        yield from finding_lines(finding)
    yield from map(printable, note_lines(report))
    changes = report.snapshot_changes
    if len(changes) > DIFFERENCES_SHOWN + 1:
        rest = len(changes) - DIFFERENCES_SHOWN
        changes = [*changes[:DIFFERENCES_SHOWN], f"… and {rest} more changes. All are recorded."]
    for change in changes:
        yield printable(f"snapshot: {change}")
    if mutation := report.mutation:
        yield f"{mutation.noticed} of {mutation.tried} changes were noticed."
        for mutant in mutation.survivors:
            place = f"{mutant.file}:{mutant.line}" if mutant.file else f"line {mutant.line}"
            yield printable(f"  {place} was: {mutant.before}")
            yield printable(f"  {'unnoticed':>{len(place) + 4}}: {mutant.after}")


def summary(reports: Sequence[Report]) -> str:
    counts = Counter(report.status for report in reports)
    line = f"{counts['passed']} passed, {counts['failed']} failed"
    if counts["broken"]:
        line += f", {counts['broken']} could not be loaded"
    if mutations := [report.mutation for report in reports if report.mutation]:
        tried = sum(mutation.tried for mutation in mutations)
        noticed = sum(mutation.noticed for mutation in mutations)
        line += f"; {noticed} of {tried} changes noticed"
    return line


def to_json(reports: Sequence[Report]) -> bytes:
    passed = all(report.status == "passed" for report in reports)
    text = dumps({"passed": passed, "examples": [report.to_dict() for report in reports]}, indent=2)
    return text.replace(b"##[", b"#\\u0023[")  # A command to GitHub Actions, wherever it stands.


def to_junit(reports: Sequence[Report]) -> bytes:
    counts = Counter(report.status for report in reports)
    root = ElementTree.Element("testsuites")
    totals = {"tests": len(reports), "failures": counts["failed"], "errors": counts["broken"]}
    suite = ElementTree.SubElement(
        root, "testsuite", {k: str(n) for k, n in totals.items()}, name="formulet"
    )
    for report in reports:
        names = {"classname": printable(report.folder.parent), "name": printable(report.id)}
        case = ElementTree.SubElement(suite, "testcase", names, time=f"{report.seconds:.3f}")
        if report.findings:
            tag = "error" if report.status == "broken" else "failure"
            fault = ElementTree.SubElement(case, tag, message=printable(report.findings[0].message))
            fault.text = "\n".join(detail_lines(report))
        ElementTree.SubElement(case, "system-out").text = coverage(report)
    xml: bytes = ElementTree.tostring(root, encoding="utf-8", xml_declaration=True)
    return xml


def annotations(report: Report) -> Iterator[str]:
    """Workflow commands, which GitHub shows beside the lines that they name."""

    def escaped(text: str, also: str = "") -> str:
        return "".join(f"%{ord(c):02X}" if c in "%\r\n" + also else c for c in text)

    workspace = os.environ.get("GITHUB_WORKSPACE", ".")
    for finding in report.findings:
        file = printable(os.path.relpath(finding.file, workspace)).replace(os.sep, "/")
        fields = {"file": file, "line": str(finding.line or 1), "title": printable(report.id)}
        place = ",".join(f"{name}={escaped(value, ':,')}" for name, value in fields.items())
        message = escaped("\n".join(finding_lines(finding)))
        yield f"::error {place}::{message}"
