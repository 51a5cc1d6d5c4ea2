"""The HTTP service and its page. They need the extra `serve`."""

from hybrid.errors import needing_extra

with needing_extra("serve"):
    from hybrid.server.app import create_app
    from hybrid.server.running import Server

__all__ = ["Server", "create_app"]
