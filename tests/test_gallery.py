"""What the gallery promises beyond `formulet check`, which the pytest plugin runs on it."""

from dataclasses import replace

import pytest

import formulet
from support import GALLERY

EXAMPLES = formulet.load_collection(GALLERY).examples


@pytest.mark.parametrize("id", EXAMPLES)
def test_each_example_is_complete(id):
    declaration = EXAMPLES[id].declaration
    assert all((declaration.formula, declaration.summary, declaration.scope, declaration.tags))
    assert declaration.symbols
    assert declaration.claims
    assert any(case.expect or case.printed for case in declaration.cases)


def test_the_lessons_pass(checker):
    assert list(checker.check_lessons(GALLERY)) == []


@pytest.mark.parametrize(
    ("id", "learned"),
    [
        ("penguin-softmax", ["weights", "losses", "regions", "trainingError"]),
        ("penguin-nearest-mean", ["averages", "regions", "softmaxRegions"]),
    ],
)
def test_only_the_selected_rows_affect_what_is_learned(runner, id, learned):
    example = EXAMPLES[id]
    table = example.data["penguins"]
    complete = [number for number, row in enumerate(table, 1) if row["bill_length_mm"]]
    selected = sorted(complete, key=lambda number: number * 215 % 347)[:12]
    assert not set(selected) & set(example.declaration.inputs["record"].choices)

    def result_with_nonsense_in(numbers):
        nonsense = {"bill_length_mm": 999, "flipper_length_mm": 1, "species": "Gentoo"}
        rows = [row | nonsense if number in numbers else row for number, row in enumerate(table, 1)]
        result = runner.run(
            replace(example, data={"penguins": rows}, fingerprint=f"{id}{numbers}")
        ).result
        return [result[name] for name in learned]

    honest = result_with_nonsense_in([])
    assert result_with_nonsense_in([n for n in complete if n not in selected]) == honest
    assert result_with_nonsense_in(selected[:1]) != honest
