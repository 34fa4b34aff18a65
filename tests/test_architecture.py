import ast
import graphlib
import re
import sys
import tomllib
from importlib.metadata import packages_distributions

from support import ROOT

# Each part may import only those before it.
LAYERS = [
    "workers",
    "domain",
    "sandbox",
    "format",
    "reference",
    "runner",
    "analysis",
    "typesetting",
    "checking",
    "authoring",
    "cli",
]


def imports():
    graph = {}
    for root in (ROOT / "runner", ROOT / "web"):
        for path in root.glob("formulet*/**/[!_]*.py"):
            nodes = list(ast.walk(ast.parse(path.read_bytes())))
            named = {
                f"{n.module}.{a.name}"
                for n in nodes
                if isinstance(n, ast.ImportFrom)
                for a in n.names
            }
            named |= {name.rpartition(".")[0] for name in named}
            named |= {a.name for n in nodes if isinstance(n, ast.Import) for a in n.names}
            graph[".".join(path.relative_to(root).with_suffix("").parts)] = named
    return graph


def test_imports_go_one_way():
    graph = imports()
    assert "formulet.runner" in graphlib.TopologicalSorter(graph).static_order()

    def layer(module):
        package, part, *_ = f"{module}.".split(".")
        return LAYERS.index(part) if package == "formulet" and part in LAYERS else -1

    for module in (name for name in graph if name.startswith("formulet.")):
        assert not {name.partition(".")[0] for name in graph[module]} & {"flask", "formulet_web"}
        if module != "formulet.pytest_plugin":
            assert [name for name in graph[module] if layer(name) > layer(module)] == [], module


def test_every_package_that_is_imported_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = project["optional-dependencies"]
    listed = [*project["dependencies"], *extras["mkdocs"], *extras["sphinx"]]
    declared = {re.match(r"[\w-]+", each)[0] for each in listed} | {"pytest"}
    owners = packages_distributions()
    imported = {name.partition(".")[0] for names in imports().values() for name in names}
    outside = imported - sys.stdlib_module_names - {"formulet", "formulet_web"}
    assert {
        owners[name][0].lower().replace("_", "-") for name in outside & owners.keys()
    } <= declared
