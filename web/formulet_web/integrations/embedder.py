"""What MkDocs and Sphinx both need: a checked export, and the HTML for one example."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from markupsafe import Markup

from formulet.checking.checker import Checker
from formulet.checking.reporters import detail_lines
from formulet.format.collection import example_folders
from formulet.problems import InvalidValues, LoadError, Problem
from formulet.settings import Settings
from formulet.typesetting.lessons import read_embed
from formulet_web.publishing.catalogue import Unavailable
from formulet_web.publishing.export import Export

# Where the export goes, inside the other tool's site.
FOLDER = "formulet"
TAGS = Markup(
    '<link rel="stylesheet" href="{root}assets/widget.css">'
    '<script type="module" src="{root}formulet.js"></script>\n'
)


@contextmanager
def reported_as(kind: type[Exception]) -> Iterator[None]:
    """Turns a LoadError into the error that the other tool shows without a traceback."""
    try:
        yield
    except LoadError as error:
        raise kind(str(error)) from None


def checked_export(collection: Path) -> Export:
    """Raises LoadError, with the findings, unless everything passes."""
    settings = Settings.from_environment()
    with Checker(settings) as checker:
        reports = [
            *checker.check_all(example_folders(collection)),
            *checker.check_lessons(collection),
        ]
    failed = [report for report in reports if report.status != "passed"]
    if failed:
        lines = ("\n".join(["It fails `formulet check`.", *detail_lines(r)]) for r in failed)
        raise LoadError(*map(Problem, (report.folder for report in failed), lines))
    return Export(collection, reports, settings)


def embed_html(export: Export, id: str, inputs: str, page: Path, line: int, root: str) -> str:
    """`inputs` is TOML, and `root` leads from the page to the export's folder."""
    embed = read_embed(id, inputs, page, line)
    try:
        export.site.catalogue.example(id).validate_input(embed.input)
    except (Unavailable, InvalidValues) as error:
        raise LoadError(Problem(page, str(error), line=line)) from None
    return str(TAGS.format(root=root) + export.site.element(id, embed.input, root))
