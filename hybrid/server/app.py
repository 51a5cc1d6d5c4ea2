"""The routes."""

from __future__ import annotations

import json
import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from importlib.resources import files
from itertools import islice
from typing import Any

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response
from starlette.routing import Route

from hybrid import __version__
from hybrid.conversion import Converter, Steps
from hybrid.drawing import html
from hybrid.errors import HybridError, InternalError, LimitError
from hybrid.parser import Parser
from hybrid.sentence import MODES, Parse
from hybrid.server import bodies, views
from hybrid.server.batching import Batcher
from hybrid.server.guard import MOST_BYTES, Guard

Answer = list[str] | HybridError
"""What one sentence or DRS adds to the answer's list, as JSON."""

_MOST_SHOWN = 20
_LONGEST_CAUSE = 500
_HEADERS = {"X-Content-Type-Options": "nosniff", "Content-Security-Policy": "frame-ancestors 'none'"}

_log = logging.getLogger(__name__)
# All in ASCII, so that even half of a surrogate pair goes back as it came.
_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def create_app(parser: Parser, *, allowed_hosts: Iterable[str] = ()) -> Starlette:
    """An ASGI application. It answers to `localhost`, to addresses in figures and to the `allowed_hosts`."""
    service = _Service(parser)
    posts = {
        "/parse": partial(service.parse, explain=False),
        "/convert": partial(service.convert, explain=False),
        "/explain/parse": partial(service.parse, explain=True),
        "/explain/convert": partial(service.convert, explain=True),
    }
    return Starlette(
        routes=[
            Route("/", service.page),
            Route("/info", service.info),
            *(Route(path, partial(_answer, handler), methods=["POST"]) for path, handler in posts.items()),
        ],
        middleware=[Middleware(Guard, allowed_hosts=allowed_hosts)],
        exception_handlers={HTTPException: _no_route},
    )


class _Service:
    def __init__(self, parser: Parser) -> None:
        self._parser = parser
        self._frameworks = parser.frameworks
        self._batcher = Batcher(parser)
        self._converter = Converter()
        body, style, script = (
            files("hybrid.server").joinpath(f"page.{kind}").read_text("utf-8") for kind in ("html", "css", "js")
        )
        self._page = html.page("hybrid", body, style=style, script=script)

    async def page(self, _: Request) -> Response:
        return HTMLResponse(self._page, headers=_HEADERS)

    async def info(self, _: Request) -> Response:
        record = {"version": __version__, "frameworks": self._frameworks, "modes": MODES, "most_bytes": MOST_BYTES}
        return _json(_encode(record))

    async def parse(self, http: Request, *, explain: bool) -> Response:
        sentences, request, alignments = await run_in_threadpool(
            bodies.read_parse, http.scope["body"], self._frameworks
        )
        request = request._replace(derivations=explain)
        self._parser.pipeline.check(request)
        if explain:
            _check_shown(sentences, "sentences")
        answers: dict[int, Answer] = {}
        async for turn in self._batcher.parse(sentences, request):
            if explain:
                answers |= await run_in_threadpool(_encoded, turn, _explained)
            else:
                answers |= _encoded(turn, partial(_graphs, alignments=alignments))
            if len(answers) < len(sentences) and await http.is_disconnected():
                break
        return _collected("sentences" if explain else "graphs", [answers[index] for index in sorted(answers)])

    async def convert(self, http: Request, *, explain: bool) -> Response:
        return await run_in_threadpool(self._convert, http.scope["body"], explain)

    def _convert(self, body: bytes, explain: bool) -> Response:
        sources = list(islice(bodies.read_convert(body), _MOST_SHOWN + 1 if explain else None))
        if explain:
            _check_shown(sources, "DRSs")
        answers: list[Answer] = []
        for number, steps in enumerate(self._converter.attempt(sources), 1):
            answers.append(steps if isinstance(steps, HybridError) else _converted(steps, number, explain))
        return _collected("conversions" if explain else "graphs", answers)


def _encoded(turn: Iterable[tuple[int, Parse | HybridError]], view: Callable[[Parse], list[Any]]) -> dict[int, Answer]:
    return {index: item if isinstance(item, HybridError) else list(map(_encode, view(item))) for index, item in turn}


def _graphs(parse: Parse, alignments: bool) -> list[Any]:
    return [graph.to_mrp(alignments=alignments) for graph in parse.graphs.values()]


def _explained(parse: Parse) -> list[Any]:
    return [views.parse_view(parse)]


def _converted(steps: Steps, number: int, explain: bool) -> list[str]:
    graph = replace(steps.result, id=steps.drs.id or str(number))
    return [_encode(views.conversion_view(steps) if explain else graph.to_mrp())]


def _check_shown(items: Sequence[object], kind: str) -> None:
    if len(items) > _MOST_SHOWN:
        raise LimitError(f"the page shows at most {_MOST_SHOWN} {kind} at a time")


def _collected(key: str, answers: Sequence[Answer]) -> Response:
    """The items that failed are listed beside the others. If all failed, so has the request."""
    errors = [answer for answer in answers if isinstance(answer, HybridError)]
    for error in errors:
        if isinstance(error, InternalError):
            _log.error("%s: %r", error, error.__cause__)
    if errors and len(errors) == len(answers):
        raise errors[0]
    good = ",".join(text for answer in answers if isinstance(answer, list) for text in answer)
    bad = f',"errors":{_encode(list(map(_described, errors)))}' if errors else ""
    return _json(f'{{"{key}":[{good}]{bad}}}')


async def _answer(handler: Callable[[Request], Awaitable[Response]], http: Request) -> Response:
    try:
        return await handler(http)
    except HybridError as error:
        status = 413 if isinstance(error, LimitError) else 500 if isinstance(error, InternalError) else 400
        return _json(_encode(_described(error)), status)
    except Exception as error:
        _log.error("%s failed: %r", http.url.path, error)
        return _json(_encode({"error": "the service failed on this request"}), 500)


def _no_route(http: Request, error: Exception) -> Response:
    assert isinstance(error, HTTPException)
    response = _json(_encode({"error": f"{error.detail}; POST to /parse or /convert"}), error.status_code)
    response.headers.update(error.headers or {})
    return response


def _described(error: HybridError) -> dict[str, Any]:
    place = {"id": error.place.item, "line": error.line, "column": error.column}
    return {"error": str(error)[:_LONGEST_CAUSE]} | {name: value for name, value in place.items() if value is not None}


def _json(text: str, status: int = 200) -> Response:
    return Response(text, status, _HEADERS, "application/json")
