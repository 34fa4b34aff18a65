"""What MkDocs and Sphinx both need: a checked export, and the HTML for one block."""

from collections.abc import Iterable
from pathlib import Path

from markupsafe import Markup

from formulet.checking.checker import Checker
from formulet.checking.lesson_lint import lint_lesson
from formulet.checking.reporters import detail_lines
from formulet.format.collection import example_folders
from formulet.problems import LoadError, Problem
from formulet.settings import Settings
from formulet.typesetting.lessons import Lesson, parse_lesson
from formulet_web.publishing.assets import asset_address
from formulet_web.publishing.export import Export

TAGS = Markup(
    '<link rel="stylesheet" href="{root}{styles}">'
    '<script type="module" src="{root}formulet.js"></script>\n'
)


def export_folder(addresses: Iterable[str]) -> str:
    """Where the export goes, in a site whose own files have these addresses."""
    taken = any(address.startswith("formulet/") for address in addresses)
    return "formulet-examples" if taken else "formulet"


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


def read_block(export: Export, info: str, body: str, page: Path) -> Lesson:
    """One `example` or `exercise` block, as a lesson of its own. Its lines count from the block."""
    catalogue = export.site.catalogue
    fence = "~" * (body.count("~") + 3)
    source = f"{fence}{info}\n{body.rstrip()}\n{fence}\n"
    block = parse_lesson(source, page, catalogue.folder, catalogue.configuration, alone=True)
    if problems := lint_lesson(block, catalogue.folder, export.runner, export.typesetter):
        raise LoadError(*problems)
    catalogue.pictures.update(block.pictures)
    return block


def block_html(export: Export, block: Lesson, root: str) -> str:
    """`root` leads from the page to the export's folder."""
    tags = TAGS.format(root=root, styles=asset_address("assets/widget.css"))
    return f"<div>{tags}{export.site.lesson_renderer(block, root).body()}</div>"
