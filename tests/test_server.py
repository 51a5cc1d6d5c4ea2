import asyncio
import json
import socket
import subprocess
import sys
import threading
import urllib.error
import urllib.request
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import httpx
import pytest
from helpers import FIXTURES

import hybrid
from hybrid import Graph, formats
from hybrid.sentence import Parse, Request, Sentence
from hybrid.server import Server, batching
from hybrid.server.guard import MOST_BYTES

JSON = {"Content-Type": "application/json"}
ENDLESS = "and so on " * 400


@pytest.fixture(scope="module")
def client(served):
    with httpx.Client(base_url=served, timeout=60, trust_env=False) as made:
        yield made


def graphs(response):
    assert response.status_code == 200, response.text
    return [formats.mrp.from_dict(record) for record in response.json()["graphs"]]


def test_running_text_is_split_and_parsed_as_the_library_does(client):
    text = "Dr. Lee left\nearly. Dogs bark."
    answer = client.post("/parse", json={"text": text, "framework": ["eds", "dm"], "mode": "neural"}).json()
    assert answer == {"graphs": [graph.to_mrp() for graph in hybrid.parse_document(text, "eds,dm", mode="neural")]}
    assert [graph["offset"] for graph in answer["graphs"]] == [0, 0, 20, 20]


def test_all_means_the_frameworks_that_the_model_has():
    with Server(hybrid.load(FIXTURES / "model-format-1"), port=0).in_background() as url:
        post = httpx.Client(base_url=url, trust_env=False).post
        assert [graph.framework for graph in graphs(post("/parse", json={"text": "Hi", "framework": "all"}))] == ["dm"]
        refusal = post("/parse", json={"text": "Hi", "framework": "eds"})
        assert (refusal.status_code, "eds" in refusal.json()["error"]) == (400, True)


def test_the_default_is_amr_with_anchors_on_request():
    amr = Graph("amr", (hybrid.Node(0, "dog", (), ((0, 4),)),), (), (0,), input="Dogs")
    pipeline = SimpleNamespace(
        frameworks=("amr",),
        check=lambda request: None,
        run=lambda sentences, request: [Parse(sentences[0], {name: {"amr": amr}[name] for name in request.frameworks})],
    )
    with Server(hybrid.Parser(pipeline=pipeline), port=0).in_background() as url:
        for alignments in (False, True):
            response = httpx.post(f"{url}/parse", json={"text": "Dogs", "alignments": alignments}, trust_env=False)
            assert bool(graphs(response)[0].nodes[0].anchors) == alignments


def test_one_bad_sentence_loses_nothing_else(client):
    response = client.post("/parse", json={"sentences": ["Dogs bark.", ENDLESS, "Odd \ufffd."], "framework": "dm"})
    assert [graph.id for graph in graphs(response)] == ["1", "3"]
    assert [(error["id"], "tokens" in error["error"]) for error in response.json()["errors"]] == [("2", True)]


def test_empty_and_odd_text(client):
    assert client.post("/parse", json={"text": " ", "framework": "dm"}).json() == {"graphs": []}
    for path in ("/parse", "/explain/parse"):
        response = client.post(path, content=rb'{"text": "Dogs \ud800\u0000 bark", "framework": "dm"}', headers=JSON)
        assert (response.status_code, rb"Dogs \ud800\u0000 bark" in response.content) == (200, True)


@pytest.mark.parametrize("field", ["text", "drs"])
def test_convert(client, field):
    drs = "cat.n.01 sleep.v.01 Agent -1"
    assert list(map(str, graphs(client.post("/convert", json={field: drs})))) == [str(hybrid.convert(drs))]


def test_one_bad_drs_loses_nothing_else(client):
    response = client.post("/convert", json={"text": "([x],[dog(x)])\n\n([x],[dog(x) cat(x) ;;])\n\n([x],[cat(x)])"})
    assert [(graph.id, graph.nodes[0].label) for graph in graphs(response)] == [("1", "dog"), ("3", "cat")]
    assert [error["line"] for error in response.json()["errors"]] == [3]


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("/parse", b"", 400, "not JSON"),
        ("/parse", b'{"text": "\xff"}', 400, "not JSON"),
        pytest.param("/parse", b"[" * 100_000, 400, "nested too deeply", id="deep"),
        ("/parse", ["Hi"], 400, "JSON object"),
        ("/parse", {}, 400, 'needs "text"'),
        ("/parse", {"text": "Hi", "sentences": []}, 400, "not both"),
        ("/parse", {"text": 3}, 400, "must be a string"),
        ("/parse", {"sentences": "Hi"}, 400, "list of strings"),
        ("/parse", {"text": "Hi", "framwork": "dm"}, 400, "unknown field 'framwork'"),
        *(("/parse", {"text": "Hi", "framework": name}, 400, "unknown framework") for name in ("x", 3, [], {}, [[]])),
        ("/parse", {"text": "Hi", "alignments": "no"}, 400, "true or false"),
        ("/parse", {"text": "Hi", "mode": ["fast"]}, 400, "unknown mode"),
        ("/parse", {"sentences": [ENDLESS], "framework": "dm"}, 413, "tokens"),
        ("/explain/parse", {"text": "Dogs bark. " * 21, "framework": "dm"}, 413, "at most 20"),
        ("/convert", {"text": "Dogs bark."}, 400, "not a DRS"),
        ("/convert", {"text": "dog.n.01", "notation": "x"}, 400, "unknown notation"),
        ("/convert", {"text": "dog.n.01", "notation": []}, 400, "must be a string"),
        ("/prase", {}, 404, "POST to /parse"),
        ("/", {}, 405, "POST to /parse"),
    ],
)
def test_a_bad_request_gets_its_cause(client, path, body, status, cause):
    response = client.post(path, content=body if isinstance(body, bytes) else json.dumps(body), headers=JSON)
    assert (response.status_code, cause in response.json()["error"]) == (status, True)


def test_an_oversized_request_gets_413_however_it_is_sent(client, served):
    assert client.post("/parse", content=iter([b" " * MOST_BYTES, b"{}"]), headers=JSON).status_code == 413
    assert client.post("/parse", content=b"{}".ljust(MOST_BYTES), headers=JSON).status_code == 400
    # urllib sends all of the body before it reads, and asks for the connection to be closed.
    request = urllib.request.Request(f"{served}/parse", b" " * 10 * MOST_BYTES, JSON)
    with pytest.raises(urllib.error.HTTPError) as refusal:
        urllib.request.build_opener(urllib.request.ProxyHandler({})).open(request)
    assert (refusal.value.code, b"bytes" in refusal.value.read()) == (413, True)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "https://other.example"}, 403),
        ({"Origin": "null"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Host": "other.example", "Origin": "http://other.example"}, 403),
        ({"Host": "localhost.other.example"}, 403),
        ({"Host": "["}, 403),
        ({"Content-Type": "text/plain"}, 415),
        ({"Content-Type": "text/plain; application/json"}, 415),
        ({"Content-Type": "Application/JSON; charset=utf-8"}, 200),
        ({"Host": "localhost:9", "Origin": "http://localhost:9"}, 200),
        ({"Host": "[::1]:9"}, 200),
        ({"Host": "Lab.Example"}, 200),
    ],
)
def test_other_sites_pages_cannot_call_it(client, headers, status):
    response = client.post("/convert", content='{"text": "dog.n.01"}', headers=JSON | headers)
    assert (response.status_code, "access-control-allow-origin" in response.headers) == (status, False)


def test_a_fault_of_the_service_shows_no_trace(client, monkeypatch):
    monkeypatch.setattr(hybrid.Converter, "attempt", lambda *_: {}["secret"])
    response = client.post("/convert", json={"text": "dog.n.01"})
    assert (response.status_code, response.json()) == (500, {"error": "the service failed on this request"})


def test_sixteen_clients_each_get_their_own_answer(client):
    animals = "dog cat cow horse pig goat bird fox wolf bear lion tiger rabbit duck frog snake".split()
    asked = [(f"The {name} slept. A {name} ate.", ("dm", "eds")[number % 2]) for number, name in enumerate(animals)]
    together = threading.Barrier(len(asked))

    def ask(pair):
        together.wait()
        return client.post("/parse", json={"text": pair[0], "framework": pair[1]}).json()["graphs"]

    with ThreadPoolExecutor(len(asked)) as threads:
        answers = list(threads.map(ask, asked))
    assert answers == [[graph.to_mrp() for graph in hybrid.parse_document(*pair)] for pair in asked]


class Recorder:
    """A parser that notes its batches, and holds the first until all callers wait."""

    def __init__(self):
        self.batches, self.go = [], threading.Event()

    def run(self, sentences, request):
        self.batches.append([sentence.text for sentence in sentences])
        self.go.wait()
        return (Parse(sentence, {name: Graph(name) for name in request.frameworks}) for sentence in sentences)

    def serve(self, *calls):
        async def call(batcher, framework, texts):
            turns = batcher.parse(list(map(Sentence, texts)), Request((framework,)))
            return [result for _, result in sorted([pair async for turn in turns for pair in turn])]

        async def main():
            batcher = batching.Batcher(self)
            asyncio.get_running_loop().call_later(0.05, self.go.set)
            return await asyncio.gather(*(call(batcher, *each) for each in calls))

        return asyncio.run(main())


def test_waiting_requests_share_a_batch_if_they_ask_the_same():
    parser = Recorder()
    answers = parser.serve(("amr", "a"), ("dm", "b"), ("eds", "c"), ("dm", "de"))
    assert parser.batches == [["a"], ["b", "d", "e"], ["c"]]
    assert ["".join(parse.sentence.text for parse in answer) for answer in answers] == ["a", "b", "c", "de"]


def test_a_long_request_takes_turns_with_others_and_keeps_its_order(monkeypatch):
    monkeypatch.setattr(batching, "_TURN_CHARACTERS", 50)
    parser, texts = Recorder(), ["ccc", "a", "dddd", "bb"]
    long, _ = parser.serve(("dm", texts), ("eds", "x"))
    assert parser.batches == [["a", "bb"], ["x"], ["ccc", "dddd"]]
    assert [parse.sentence.text for parse in long] == texts


def test_the_command_listens_on_loopback_and_stops_quietly():
    arguments = [sys.executable, "-m", "hybrid", "serve", "--port", "0", "--model", FIXTURES / "model-format-1"]
    with subprocess.Popen(arguments, stderr=subprocess.PIPE, text=True) as process:
        try:
            url = process.stderr.readline().split()[3]
            assert url.startswith("http://127.0.0.1:")
            assert httpx.get(f"{url}/info", trust_env=False, timeout=60).json()["frameworks"] == ["dm"]
        finally:
            process.terminate()
        assert process.stderr.read() == ""


def test_a_port_that_cannot_be_had_is_named(command):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        for port, cause in ((taken.getsockname()[1], "in use"), (70000, "0-65535")):
            code, _, message = command("serve", "--port", port)
            assert (code, f"port {port}" in message, cause in message) == (2, True, True)
