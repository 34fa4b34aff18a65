from dataclasses import fields, replace
from unittest import mock

import formulet
from formulet.program import Chunk, Data, Imports, Module, Program, Requirement
from formulet.workers.worker import Worker
from support import declare


def test_a_key_follows_the_content():
    program = Program("return 1", Data({"t": [{"a": 1}]}))
    assert program.key == Program("return 1", Data({"t": [{"a": 1}]})).key
    changes = {
        "code": "return 2",
        "data": Data({"t": [{"a": 2}]}),
        "imports": Imports({"./a.js": "a.js"}, (Chunk((Module("a.js", ""),)),)),
        "claims": ("true",),
        "requirements": (Requirement("Always.", "true"),),
        "tolerance": {"rtol": 1, "atol": 0},
        "seeded": True,
    }
    assert list(changes) == [field.name for field in fields(Program)]
    keys = {replace(program, **{name: value}).key for name, value in changes.items()}
    assert len(keys - {program.key}) == len(changes)


def test_a_program_needs_no_example(runner):
    program = Program("return data.t[0].a * input.x", Data({"t": [{"a": 3}]}))
    assert [o.result for o in runner.execute(program, [{"x": 1}, {"x": 2}])] == [3, 6]


def test_edits_do_not_send_the_data_again(make):
    declaration = declare(top='data.t = "t.csv"')
    example = formulet.load(make(declaration, "return { y: 1 }", t_csv="word\nunmistakable\n"))
    with (
        formulet.Runner(workers=1) as runner,
        mock.patch.object(Worker, "ask", autospec=True, side_effect=Worker.ask) as ask,
    ):
        # More edits than a worker keeps, and then the same ones again.
        for n in [*range(150)] * 2:
            outcome = runner.run(example, code=f"return data.t[0].word + {n}")
            assert outcome.result == f"unmistakable{n}"
    assert sum(b"unmistakable" in call.args[1] for call in ask.call_args_list) == 1


def test_data_that_a_worker_dropped_is_sent_again():
    programs = [Program("return data.t[0].a", Data({"t": [{"a": n}]})) for n in range(70)]
    with formulet.Runner(workers=1) as runner:
        assert [runner.execute(p, [{}])[0].result for p in programs * 2] == [*range(70)] * 2
