import shutil

import pytest

from formulet_web import create_app
from formulet_web.service import watching
from support import COIN, eventually, replace_in, write_example

IDS = [f"coin-{number}" for number in range(7)]


@pytest.fixture
def watched(tmp_path, monkeypatch):
    """A collection of more examples than one look takes in."""
    monkeypatch.setattr(watching, "EXAMPLES_PER_SCAN", 2)
    for id in IDS:
        write_example(tmp_path / id)
    app = create_app(tmp_path, watch=True)
    yield app.test_client()
    app.extensions["formulet"].close()


def loaded(client):
    return dict(client.application.extensions["formulet"].site.catalogue.examples)


def test_an_answer_about_an_example_follows_a_save_at_once(watched, tmp_path):
    for number, id in enumerate(reversed(IDS)):
        (tmp_path / id / "snippet.js").write_text(f"return {{ variance: {number} }}")
        assert watched.post(f"/api/examples/{id}/run").json["result"] == {"variance": number}


def test_a_listing_follows_every_save_at_once(watched, tmp_path):
    for id in IDS:
        (tmp_path / id / "example.toml").write_text(COIN.replace('title = "', 'title = "New ', 1))
    shutil.rmtree(tmp_path / IDS[0])
    titles = {each["id"]: each["title"][:3] for each in watched.get("/api/examples").json}
    assert titles == dict.fromkeys(IDS[1:], "New")


def test_polling_comes_round_to_every_example(watched, tmp_path):
    for id in IDS:
        before = watched.get("/version.json").json
        replace_in(tmp_path / id / "snippet.js", "return", "// Saved.\nreturn")
        eventually(lambda before=before: watched.get("/version.json").json != before)
        assert loaded(watched)[id].code.startswith("// Saved.")


def test_only_what_rests_on_a_file_is_loaded_again(watched, tmp_path):
    def reloaded(path, text):
        before = loaded(watched)
        (tmp_path / path).write_text(text)
        watched.get("/api/examples")
        return [id for id, example in loaded(watched).items() if example is not before.get(id)]

    assert reloaded("notes.md", "# Notes") == []
    assert watched.get("/lessons/notes").status_code == 200
    assert reloaded("rain.csv", "mm\n1\n") == []
    assert reloaded(
        "coin-3/example.toml", f'related = ["late"]\ndata.rain = "../rain.csv"\n{COIN}'
    ) == ["coin-3"]
    assert reloaded("rain.csv", "mm\n1\n2\n") == ["coin-3"]
    write_example(tmp_path / "late")
    assert reloaded("notes.md", "# More notes") == ["coin-3", "late"]
    assert reloaded("formulet.toml", 'title = "Coins"') == [*IDS, "late"]


def test_an_import_that_was_missing_is_watched_once_it_is_there(watched, tmp_path):
    (tmp_path / "coin-3/snippet.js").write_text(
        'import { k } from "../k.js";\nreturn { variance: k };'
    )
    assert watched.post("/api/examples/coin-3/run").status_code == 404
    for k in (1, 22):
        (tmp_path / "k.js").write_text(f"export const k = {k};")
        watched.get("/api/examples")
        assert watched.post("/api/examples/coin-3/run").json["result"] == {"variance": k}


def test_a_link_to_itself_is_passed_over(watched, tmp_path):
    (tmp_path / "coin-3/loop.js").symlink_to("loop.js")
    assert watched.post("/api/examples/coin-3/run").json["status"] == "ok"
