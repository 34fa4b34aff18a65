"""Runner.run, run_many and edited code, against each peer."""

import itertools
import json
import tempfile
from pathlib import Path

import peers
from measuring import duration, heading, row, side_by_side, timed
from workloads import ROOMY, workloads

import formulet
from formulet.domain.comparison import Comparison
from formulet.reference.verdict import compare

EDITS = itertools.count()


def main():
    with (
        tempfile.TemporaryDirectory() as folder,
        formulet.Runner(**ROOMY) as runner,
        peers.node_timer() as node,
    ):
        every = workloads(Path(folder))
        others = ["quickjs-ng", *node.engines, "fresh MiniRacer", "bare V8"]
        heading("Runner.run", "Formulet", *others)
        for name, workload in every.items():
            show(name, single_runs(runner, node, workload))
        print()
        heading("run_many of 1,000, for each", "Formulet", "quickjs-ng", "bare V8")
        for name in ("tiny", "excess risk"):
            early, settled = batches(every[name])
            show(f"{name}, calls 2 to 10", early)
            show(f"{name}, calls 12 to 40", settled)
        print()
        heading("Never-seen edited code", "Formulet", *node.engines, "bare V8")
        for name in ("tiny", "excess risk"):
            show(name, edits(runner, node, every[name]))


def show(name, times):
    ours = times.pop("Formulet")
    row(name, duration(ours), *(f"{duration(t)} ({t / ours:.3g}x)" for t in times.values()))


def succeeded(outcome):
    assert outcome.status == "ok", outcome
    return outcome.result


def single_runs(runner, node, workload):
    example, draw, runs = workload
    source = peers.function_source(example)

    def each(run, count=runs):
        return lambda: peers.seconds_each(run, [draw() for _ in range(count)])

    def in_node(engine):
        return lambda: node(engine, [source], [draw() for _ in range(min(runs, 200))])["seconds"]

    def ours(input):
        return succeeded(runner.run(example, input))

    quick, fresh = peers.on_quickjs(example), peers.on_fresh_mini_racer(example)
    with peers.on_bare_v8(peers.function_source(example)) as bare:
        # A time means something only if everyone computes the same thing.
        sample = draw()
        results = [run(sample) for run in (quick, fresh, bare)]
        for result in results + [
            node(engine, [source], [sample])["result"] for engine in node.engines
        ]:
            assert compare(example, ours(sample), result, Comparison()).agrees
        return side_by_side(
            {"Formulet": each(ours), "quickjs-ng": each(quick)}
            | {engine: in_node(engine) for engine in node.engines}
            | {"fresh MiniRacer": each(fresh, min(runs, 30)), "bare V8": each(bare)}
        )


def batches(workload):
    """V8 stops to optimize several times in a new worker's first 10,000 runs."""
    example, draw, _ = workload
    quick = peers.on_quickjs(example)

    def ours():
        inputs, outcomes = [draw() for _ in range(1000)], []
        seconds = timed(lambda: outcomes.extend(runner.run_many(example, inputs)))
        assert len(list(map(succeeded, outcomes))) == 1000
        return seconds / 1000

    def in_bare_v8():
        inputs = [draw() for _ in range(1000)]
        return timed(lambda: bare(inputs)) / 1000

    def in_quickjs():
        return peers.seconds_each(quick, [draw() for _ in range(1000)])

    each = f"input => {{ {example.code} }}"
    with (
        formulet.Runner() as runner,
        peers.on_bare_v8(f"(text => JSON.stringify(JSON.parse(text).map({each})))") as bare,
    ):
        contenders = {"Formulet": ours, "quickjs-ng": in_quickjs, "bare V8": in_bare_v8}
        return side_by_side(contenders), side_by_side(contenders, 29)


def edits(runner, node, workload):
    example, draw, _ = workload

    def unseen():
        return [(f"const edit = {next(EDITS)};\n{example.code}", draw()) for _ in range(300)]

    def ours():
        return peers.seconds_each(
            lambda e: succeeded(runner.run(example, e[1], code=e[0])), unseen()
        )

    def in_node(engine):
        codes, inputs = zip(*unseen(), strict=True)
        return node(engine, [peers.function_source(example, code) for code in codes], inputs)[
            "seconds"
        ]

    def in_bare_v8():
        calls = [
            f"{peers.function_source(example, c)}({json.dumps(json.dumps(i))})" for c, i in unseen()
        ]
        return peers.seconds_each(bare, calls)

    with peers.on_bare_v8(peers.function_source(example)) as bare:
        in_each = {engine: lambda engine=engine: in_node(engine) for engine in node.engines}
        return side_by_side({"Formulet": ours} | in_each | {"bare V8": in_bare_v8})
