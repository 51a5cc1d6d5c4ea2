"""Listening on a port."""

from __future__ import annotations

import os
import socket
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from ipaddress import ip_address
from threading import Thread

import uvicorn

from hybrid.errors import UsageError
from hybrid.parser import Parser
from hybrid.server.app import create_app

_GRACE_SECONDS = 5


class Server:
    """Takes its port at once, so that a busy one is reported before the model loads. Port 0 is any free one."""

    def __init__(
        self, parser: Parser, *, host: str = "127.0.0.1", port: int = 8000, allowed_hosts: Iterable[str] = ()
    ) -> None:
        self._socket = _listen(host, port)
        address, port = self._socket.getsockname()[:2]
        self.is_private = ip_address(address).is_loopback
        self.url = f"http://[{address}]:{port}" if ":" in address else f"http://{address}:{port}"
        try:
            app = create_app(parser, allowed_hosts=(host, *allowed_hosts))
        except BaseException:
            self._socket.close()
            raise
        self._uvicorn = uvicorn.Server(
            uvicorn.Config(
                app, log_level="warning", ws="none", lifespan="off", timeout_graceful_shutdown=_GRACE_SECONDS
            )
        )

    def run(self) -> None:
        """Serve until a signal comes."""
        with self._socket:
            self._uvicorn.run([self._socket])

    @contextmanager
    def in_background(self) -> Iterator[str]:
        """Serve from a thread while the block runs, and give the address."""
        thread = Thread(target=self.run, daemon=True)
        thread.start()
        try:
            yield self.url
        finally:
            self._uvicorn.should_exit = True
            thread.join()


def _listen(host: str, port: int) -> socket.socket:
    if not host:  # which would mean every address
        raise UsageError("the host is empty; name an address, such as 127.0.0.1")
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, TypeError) as error:
        number = getattr(error, "errno", None) or 0
        raise UsageError(
            f"cannot listen on {host}, port {port}: {os.strerror(number) if number > 0 else error}"
        ) from None
    # Otherwise an answer's body waits some 40 ms for the client to acknowledge its headers.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
