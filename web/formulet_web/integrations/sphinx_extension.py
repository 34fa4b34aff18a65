"""A Sphinx extension: `.. formulet:: id` embeds an example, and `formulet-exercise` an exercise."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.application import Sphinx
from sphinx.util import logging
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from formulet.problems import LoadError
from formulet.typesetting.embeds import PARTS
from formulet.typesetting.lessons import Lesson
from formulet.typesetting.markdown import MATHS_TOKENS
from formulet.typesetting.references import walk
from formulet.typesetting.slots import VAL, paths_in
from formulet_web.integrations.embedder import block_html, checked_export, export_folder, read_block
from formulet_web.publishing.destination import replace_site
from formulet_web.publishing.export import Export

# Mistakes are logged, since Sphinx reports any exception as a bug of its own.
LOG = logging.getLogger(__name__)


class ExampleNode(nodes.General, nodes.Element):
    pass


class FormuletDirective(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True
    option_spec = dict.fromkeys(("view", *PARTS), directives.unchanged)
    kind = "example"

    def run(self) -> list[nodes.Node]:
        # The example may have changed though this page has not.
        self.env.note_reread()
        options = " ".join(
            f'{key}="{" ".join(text.split())}"' for key, text in self.options.items()
        )
        info = f"{self.kind} {self.arguments[0]}" + (f" {{{options}}}" if options else "")
        node = ExampleNode(info=info, body="\n".join(self.content))
        self.set_source_info(node)
        return [node]


class ExerciseDirective(FormuletDirective):
    option_spec = dict.fromkeys((), directives.unchanged)
    kind = "exercise"


class Build:
    export: Export

    def start(self, app: Sphinx) -> None:
        try:
            self.export = checked_export(Path(app.confdir) / app.config.formulet_collection)
        except LoadError as error:
            LOG.error("%s", error)
            raise SystemExit(1) from None

    def fill(self, app: Sphinx, tree: nodes.document, page: str) -> None:
        for node in list(tree.findall(ExampleNode)):
            try:
                node.replace_self(self._content(app, node, page))
            except LoadError as error:
                for problem in error.problems:
                    words = filter(None, (problem.key, problem.message))
                    LOG.error("%s", ": ".join(words), location=node)
                app.statuscode = 1
                node.replace_self([])

    def _content(self, app: Sphinx, node: ExampleNode, page: str) -> nodes.Node:
        block = read_block(self.export, node["info"], node["body"], Path(page))
        if _is_web(app):
            root = relative_uri(app.builder.get_target_uri(page), f"{_folder(app)}/")
            return nodes.raw("", block_html(self.export, block, root), format="html")
        if block.embeds[0].exercise:
            return nodes.paragraph("", "", *self._printed_exercise(block))
        code = self.export.site.catalogue.example(block.embeds[0].id).code
        return nodes.literal_block(code, code, language="js")

    def _printed_exercise(self, block: Lesson) -> Iterator[nodes.Node]:
        [embed] = block.embeds
        ask = embed.exercise.ask if embed.exercise else ""
        words = [token for token in walk(block.tokens) if not token.children]
        paths = [ask, *(path for token in words for path in paths_in(token.content))]
        texts = self.export.site.widget(embed.id).texts(embed.input, paths)
        yield nodes.strong("", "Exercise. ")
        for token in words:
            text = VAL.sub(lambda found: texts[found[1].strip()] or "?", token.content)
            if token.type in MATHS_TOKENS and not token.meta.get("bare"):
                yield nodes.math("", text.replace("−", "-").replace("%", r"\%"))
            else:
                yield nodes.Text(" " if token.type in ("softbreak", "paragraph_close") else text)
        yield nodes.emphasis("", f"Answer: {texts[ask]}.")

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        with self.export as export:
            try:
                if error is None and _is_web(app):
                    replace_site(Path(app.outdir) / _folder(app), export.files())
            except LoadError as refusal:
                LOG.error("%s", refusal)
                app.statuscode = 1


def _is_web(app: Sphinx) -> bool:
    """EPUB and the help formats are HTML too, but must be XML or cannot run a widget."""
    return app.builder.format == "html" and not getattr(app.builder, "embedded", False)


def _folder(app: Sphinx) -> str:
    return export_folder(map(app.builder.get_target_uri, app.env.found_docs))


def setup(app: Sphinx) -> dict[str, Any]:
    build = Build()
    app.add_config_value("formulet_collection", "examples", "env")
    app.add_directive("formulet", FormuletDirective)
    app.add_directive("formulet-exercise", ExerciseDirective)
    app.connect("builder-inited", build.start)
    app.connect("doctree-resolved", build.fill)
    app.connect("build-finished", build.finish)
    # The version discards pages that Sphinx stored with nodes of another form.
    return {"env_version": 2, "parallel_read_safe": True, "parallel_write_safe": True}
