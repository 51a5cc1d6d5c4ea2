import json
import threading
import time
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qs

import pytest

import hybrid
from hybrid import HybridError
from hybrid.errors import SpotlightWarning
from hybrid.symbolic import spotlight

SENTENCE = "Zed Quill left Paris & co."
DRS = f'{SENTENCE}\tmale.n.02 Name "Zed Quill" leave.v.01 Theme -1 Source +1 city.n.01 Name "Paris"'


def pages(graph):
    return sorted(value for node in graph.nodes for role, value in node.properties if role == "wiki")


@pytest.mark.parametrize(
    ("drs", "page"),
    [
        ('planet.n.01 Name "Mercury"', "Mercury_(planet)"),
        ('country.n.02 Name "Georgia"', "Georgia_(country)"),
        ('male.n.02 Name "Albert Einstein"', "Albert_Einstein"),
        ('male.n.02 Name "John"', "-"),
        ('female.n.02 Name "Paris"', "-"),
        ('city.n.01 Name "Zorbleton"', "-"),
        ("british.a.01 AttributeOf +1 car.n.01", "United_Kingdom"),
    ],
)
def test_offline_links(drs, page):
    assert pages(hybrid.convert(drs)) == [page]
    assert pages(hybrid.convert(drs, wiki=False)) == []


@pytest.fixture
def server(monkeypatch):
    """A loopback Spotlight that plays its `replies` in turn, and then the last one for ever."""

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            form = parse_qs(self.rfile.read(int(self.headers["Content-Length"])).decode())
            service.requests.append((self.path, self.headers["Accept"], form))
            status, body, *delay = service.replies[min(len(service.requests), len(service.replies)) - 1]
            time.sleep(sum(delay))
            self.send_response(status)
            self.send_header("Location", "/elsewhere")
            self.end_headers()
            with suppress(BrokenPipeError):  # the client has timed out
                self.wfile.write(body.encode() if isinstance(body, str) else json.dumps(body).encode())

        def log_message(self, *_):
            pass

    monkeypatch.setattr(spotlight, "_RETRY_DELAYS", (0, 0))
    monkeypatch.setattr(spotlight, "_REPLY_SECONDS", 1)
    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as service:
        service.requests, service.url = [], f"http://127.0.0.1:{service.server_port}/rest/annotate"
        threading.Thread(target=service.serve_forever, kwargs={"poll_interval": 0.01}, daemon=True).start()
        yield service
        service.shutdown()


def resource(words, title, prefix="@"):
    return {
        f"{prefix}URI": f"http://dbpedia.org/resource/{title}",
        f"{prefix}surfaceForm": words,
        f"{prefix}offset": "0",
    }


@pytest.mark.parametrize(
    ("reply", "expected"),
    [
        (
            {"Resources": [resource("Zed", "Z"), resource("Zed Quill", "Zed/Q"), resource("Paris", "Paris,_Texas")]},
            ["Paris,_Texas", "Zed/Q"],
        ),
        ({"Resources": [resource("Zed", "Z%C3%A9d"), resource("Par", "Par")]}, ["Paris", "Zéd"]),
        ({"Resources": {"Resource": [resource("Zed Quill", "Q", "")]}}, ["Paris", "Q"]),
        ({"@text": SENTENCE}, ["-", "Paris"]),
    ],
)
def test_spotlight_links_by_exact_match_and_then_by_prefix(server, reply, expected):
    server.replies = [(200, reply)]
    assert pages(hybrid.convert(DRS, spotlight=server.url)) == expected
    assert server.requests == [("/rest/annotate", "application/json", {"text": [SENTENCE], "confidence": ["0.3"]})]


def test_passing_trouble_is_retried(server):
    server.replies = [(502, ""), (403, ""), (200, {"Resources": [resource("Zed Quill", "Q")]})]
    assert pages(hybrid.convert(DRS, spotlight=server.url)) == ["Paris", "Q"]


@pytest.mark.parametrize(
    ("reply", "requests"),
    [
        ((502, ""), 3),
        ((400, "java.lang.Exception"), 4),
        ((200, "{not json"), 4),
        ((200, [1]), 4),
        ((307, ""), 1),
        ((200, {}, 1.5), 1),
    ],
)
def test_on_failure_links_are_offline_and_the_user_is_told_once(server, command, write, reply, requests):
    server.replies = [reply]
    code, out, err = command("convert", write("drs", f"{DRS}\n" * 4), "--spotlight", server.url)
    assert (code, out.count(':wiki "Paris"'), err.count("\n"), len(server.requests)) == (0, 4, 1, requests)
    assert "offline links" in err


def test_a_server_that_is_gone(server):
    server.shutdown()
    server.server_close()
    with pytest.warns(SpotlightWarning, match="no connection"):
        assert pages(hybrid.convert(DRS, spotlight=server.url)) == ["-", "Paris"]


def test_a_sentence_without_names_is_not_sent(server):
    hybrid.convert("A dog.\tdog.n.01", spotlight=server.url)
    assert server.requests == []


def test_the_address_must_be_one():
    with pytest.raises(HybridError, match="full address"):
        hybrid.convert(DRS, spotlight="annotate")
