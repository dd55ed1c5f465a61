"""`fightlog serve` with no file."""

import pytest
from starlette.testclient import TestClient

from fightlog.web.app import create_app


@pytest.fixture
def client(tmp_path, bridge):
    """The folder has one fight, and beside the folder is another."""
    (folder := tmp_path / "games").mkdir()
    (folder / "old.fight").write_bytes(bridge.read_bytes())
    (folder / "notes.txt").write_text("not a fight")
    (folder / "link.fight").symlink_to(bridge)
    app = create_app(folder)
    yield TestClient(app, "http://127.0.0.1:8765")
    if app.state.shared:
        app.state.shared.close()


def test_the_first_page_lists_only_the_fights_of_this_folder(client):
    page = client.get("/").text
    assert [name in page for name in ("old.fight", "notes.txt", "link.fight", "bridge")] == [
        True,
        False,
        False,
        False,
    ]


@pytest.mark.parametrize("is_new", [False, True])
@pytest.mark.parametrize(
    "name", ["../bridge.fight", "..", "link.fight", "a/b", "a\\b", "C:x", "", "nul", "a\0", "x" * 300]
)
def test_nothing_outside_the_folder_is_opened_or_made(client, tmp_path, name, is_new):
    before = sorted(tmp_path.rglob("*"))
    assert client.post("/api/open", json={"name": name, "is_new": is_new}).status_code == 422
    assert (sorted(tmp_path.rglob("*")), client.get("/api/view").status_code) == (before, 409)


def test_a_new_fight_never_takes_the_place_of_one_that_is_there(client):
    assert "there already" in client.post("/api/open", json={"name": "old", "is_new": True}).json()["error"]


def test_a_file_that_is_no_fight_is_refused_and_another_can_be_chosen(client, tmp_path):
    (tmp_path / "games/bad.fight").write_text("just some words")
    assert client.post("/api/open", json={"name": "bad.fight"}).json()["code"] == "file-problem"
    assert client.post("/api/open", json={"name": "old.fight"}).status_code == 200


def test_a_server_keeps_to_the_fight_that_was_chosen_first(client):
    assert [client.post("/api/open", json={"name": "old.fight"}).status_code for _ in range(2)] == [200, 200]
    assert "old is open" in client.post("/api/open", json={"name": "next", "is_new": True}).json()["error"]
    assert client.get("/api/view").json()["entry"] == 35


def test_with_a_token_the_folder_is_for_the_gm_alone(tmp_path):
    client = TestClient(create_app(tmp_path, token="sesame-sesame"), "http://127.0.0.1:8765")
    assert (
        client.get("/").status_code,
        client.post("/api/open", json={"name": "a", "is_new": True}).status_code,
    ) == (403, 403)
