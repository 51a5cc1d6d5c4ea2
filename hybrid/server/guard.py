"""What a request must be before the service looks at it."""

from __future__ import annotations

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

MOST_BYTES = 2_000_000
_TOO_LARGE = 413, f"the request has more than {MOST_BYTES:,} bytes; send it in parts"
_LINGER_SECONDS = 5


class Guard:
    """Keeps other sites' pages out, and reads a body of bounded size into the scope's `body`.

    Such a page names itself in Origin, and cannot send JSON without asking first. Nor can it pass for this site by
    pointing its own name at this machine, because that name would stand in Host.
    """

    def __init__(self, app: ASGIApp, allowed_hosts: Iterable[str]) -> None:
        self._app = app
        self._names = {"localhost", *map(str.lower, allowed_hosts)}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)
        refusal = self._refusal(scope["method"], Headers(scope=scope))
        body, has_more = bytearray(), True
        while has_more and not refusal:
            message = await receive()
            body += message.get("body", b"")
            has_more = message.get("more_body", False)
            refusal = _TOO_LARGE if len(body) > MOST_BYTES else None
        if not refusal:
            return await self._app({**scope, "body": body}, receive, send)

        response = JSONResponse({"error": refusal[1]}, refusal[0])
        await send({"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers})
        await send({"type": "http.response.body", "body": response.body, "more_body": True})
        # A client that is still sending would see a broken pipe, and not the cause, if the connection closed now.
        with suppress(TimeoutError):
            async with asyncio.timeout(_LINGER_SECONDS):
                while has_more:
                    has_more = (await receive()).get("more_body", False)
        return await send({"type": "http.response.body"})

    def _refusal(self, method: str, headers: Headers) -> tuple[int, str] | None:
        host = headers.get("host", "").lower()
        if not self._is_ours(host):
            return 403, f"this service does not answer to the name {host[:100]!r}; --allow-host adds a name"
        if "origin" in headers and headers["origin"].lower() not in (f"http://{host}", f"https://{host}"):
            return 403, "pages of other sites may not call this service"
        if (length := headers.get("content-length", "")).isdecimal() and float(length) > MOST_BYTES:
            return _TOO_LARGE
        if method == "POST" and headers.get("content-type", "").split(";")[0].strip().lower() != "application/json":
            return 415, "send JSON, with the header Content-Type: application/json"
        return None

    def _is_ours(self, host: str) -> bool:
        """An address in figures is safe: no other site can make it its own."""
        try:
            name = urlsplit(f"//{host}").hostname or ""
            return name in self._names or bool(ip_address(name))
        except ValueError:
            return False
