"""A Sphinx extension: `.. formulet:: id` embeds an example. Its content gives starting inputs."""

from pathlib import Path
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx
from sphinx.errors import SphinxError
from sphinx.util.docutils import SphinxDirective
from sphinx.util.osutil import relative_uri

from formulet_web.integrations.embedder import FOLDER, checked_export, embed_html, reported_as
from formulet_web.publishing.destination import replace_site, require_ours
from formulet_web.publishing.export import Export


class FormuletError(SphinxError):
    category = "Formulet"


class ExampleNode(nodes.General, nodes.Element):
    pass


class FormuletDirective(SphinxDirective):
    required_arguments = 1
    final_argument_whitespace = True
    has_content = True

    def run(self) -> list[nodes.Node]:
        # The example may have changed though this page has not.
        self.env.note_reread()
        return [
            ExampleNode(example=self.arguments[0], inputs="\n".join(self.content), at=self.lineno)
        ]


class Build:
    export: Export

    def start(self, app: Sphinx) -> None:
        with reported_as(FormuletError):
            if app.builder.format == "html":
                require_ours(Path(app.outdir) / FOLDER)
            self.export = checked_export(Path(app.confdir) / app.config.formulet_collection)

    def fill(self, app: Sphinx, tree: nodes.document, page: str) -> None:
        for node in list(tree.findall(ExampleNode)):
            is_web = app.builder.format == "html"
            root = relative_uri(app.builder.get_target_uri(page), f"{FOLDER}/") if is_web else ""
            with reported_as(FormuletError):
                html = embed_html(
                    self.export, node["example"], node["inputs"], Path(page), node["at"], root
                )
            code = self.export.site.catalogue.example(node["example"]).code
            node.replace_self(
                nodes.raw("", html, format="html")
                if is_web
                else nodes.literal_block(code, code, language="js")
            )

    def finish(self, app: Sphinx, error: Exception | None) -> None:
        if hasattr(self, "export"):
            with self.export as export, reported_as(FormuletError):
                if error is None and app.builder.format == "html":
                    replace_site(Path(app.outdir) / FOLDER, export.files())


def setup(app: Sphinx) -> dict[str, Any]:
    build = Build()
    app.add_config_value("formulet_collection", "examples", "env")
    app.add_directive("formulet", FormuletDirective)
    app.connect("builder-inited", build.start)
    app.connect("doctree-resolved", build.fill)
    app.connect("build-finished", build.finish)
    return {"parallel_read_safe": True, "parallel_write_safe": True}
