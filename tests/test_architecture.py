import ast
import graphlib

from support import ROOT

# Each part may import only those before it.
LAYERS = [
    "workers",
    "domain",
    "format",
    "sandbox",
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
