"""`hybrid serve`"""

from __future__ import annotations

from argparse import ArgumentParser, Namespace

from hybrid.cli.arguments import add_model
from hybrid.cli.console import tell
from hybrid.errors import OnError
from hybrid.parser import Parser


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("--port", type=int, default=8000, metavar="N", help="0 for any free one (default: 8000)")
    command.add_argument("--host", default="127.0.0.1", help="the address to listen on (default: 127.0.0.1)")
    command.add_argument(
        "--allow-host", action="append", default=[], metavar="NAME", help="a further name to answer to; may be repeated"
    )
    add_model(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    from hybrid.server import Server  # --help works without the extra

    parser = Parser(arguments.model, device=arguments.device)
    server = Server(parser, host=arguments.host, port=arguments.port, allowed_hosts=arguments.allow_host)
    if not server.is_private:
        tell("other machines can reach this address, and the service asks for no password")
    tell(f"serving at {server.url} (Ctrl+C stops it)")
    server.run()
