import pytest
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.routing import WebSocketRoute
from starlette.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from app.server.guard import Guard
from app.server.model_only import model_routes
from app.server.routes import api_routes
from tests.samples import TREES
from training.exporting import export_model
from training.jobs import train_here
from training.settings import Settings
from training.workspace import Workspace

TREE = {"word_labels": ["IN:A", "SL:B"]}


async def accept(websocket):
    await websocket.accept()
    await websocket.send_text("hello")
    await websocket.close()


def client_of(routes):
    app = Starlette(
        routes=[*routes, WebSocketRoute("/socket", accept)], middleware=[Middleware(Guard, hosts={"localhost"})]
    )
    return TestClient(app, "http://localhost:8501")


@pytest.fixture
def project(load):
    return load([{"text": "call sam"}, {"text": "call kim"}, *TREES], split="train").project


@pytest.fixture
def client(store, project):
    return client_of(api_routes(Workspace(store)))


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({}, 200),
        ({"origin": "http://localhost:8501"}, 200),
        ({"origin": "http://localhost:9000"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "other.example:8501"}, 403),
        ({"host": "localhost.other.example"}, 403),
    ],
)
def test_the_guard_admits_only_the_apps_own_pages(client, headers, status):
    assert client.get("/api/health", headers=headers).status_code == status


def test_the_guard_covers_the_websocket(client):
    with client.websocket_connect("ws://localhost:8501/socket", headers={"origin": "http://localhost:8501"}) as socket:
        assert socket.receive_text() == "hello"
    foreign = client.websocket_connect("ws://localhost:8501/socket", headers={"origin": "http://localhost:9000"})
    with pytest.raises(WebSocketDisconnect), foreign:
        pass


def test_a_bad_operation_is_rejected_alone(client, store):
    operations = [
        {"id": "invalid", "item": 1, "action": "label", "tree": {"word_labels": ["IN:A"]}},
        {"id": "malformed", "item": "first"},
        {"id": "good", "item": 2, "action": "label", "tree": TREE, "run": 99},
    ]
    answer = client.post("/api/projects/p/operations", json={"database": store.id, "operations": operations}).json()
    assert [result["status"] for result in answer["results"]] == ["rejected", "rejected", "saved"]
    assert client.get("/api/projects/p/items/2").json()["label"]["key"] == "good"
    queue = client.get("/api/projects/p/queue").json()
    assert ([item["id"] for item in queue["items"]], queue["remaining"], queue["labelled"]) == ([1], 1, 10)


def test_edits_for_another_database_wait(client):
    operation = {"id": "a", "item": 1, "action": "label", "tree": TREE}
    assert (
        client.post("/api/projects/p/operations", json={"database": "x", "operations": [operation]}).status_code == 503
    )
    assert client.get("/api/projects/p/items/1").json()["label"] is None


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("q/parse", b'{"texts": ["a"]}', 404, "no project 'q'"),
        ("p/parse", b'{"texts": ["a"]}', 404, "no trained parser"),
        ("p/parse", b'{"texts": "a"}', 400, "texts"),
        ("p/parse", b'{"texts": ["a", " "]}', 400, "2: the utterance is empty"),
        ("p/parse", b'{"texts": ["\\ud800"]}', 400, "JSON"),
        ("p/parse", b"{" * 5_000, 400, "JSON"),
        ("p/suggestions", b'{"items": [{"id": 99}]}', 404, "no item 99"),
    ],
)
def test_a_bad_request_gets_its_cause(client, path, body, status, cause):
    answer = client.post(f"/api/projects/{path}", content=body)
    assert answer.status_code == status
    assert cause in answer.json()["error"]


def test_parses_and_suggests_once_there_is_a_model(client, store, project, tiny_encoder, tmp_path):
    asked = {"items": [{"id": 1}, {"id": 2, "known": {"word_labels": [None, "SL:NAME"]}}]}
    assert client.post("/api/projects/p/suggestions", json=asked).json() == {"run": None, "suggestions": [None, None]}
    run = train_here(store, project, None, Settings(encoder=tiny_encoder), lambda _: None)
    free, pinned = client.post("/api/projects/p/suggestions", json=asked).json()["suggestions"]
    assert (free["tree"]["word_labels"][0], pinned["tree"]["word_labels"][1]) == ("IN:CALL", "SL:NAME")

    export_model(store, project, run, tmp_path / "model")
    for server in (client, client_of(model_routes(tmp_path / "model"))):
        [parse] = server.post("/api/projects/p/parse", json={"texts": ["call mom"]}).json()["parses"]
        assert parse["tree"] == "[IN:CALL call [SL:WHO mom ] ]"
