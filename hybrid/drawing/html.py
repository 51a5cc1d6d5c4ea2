"""HTML pages that need no other file."""

from __future__ import annotations

from base64 import b64encode
from hashlib import sha256
from importlib.resources import files

from hybrid.drawing.svg import escaped


def asset(name: str) -> str:
    return files("hybrid.drawing").joinpath(name).read_text("utf-8")


def page(title: str, body: str, *, style: str = "", script: str = "") -> str:
    """`body` is markup. The page's policy lets no script run but its own, and lets it call only its own server."""
    script = asset("hover.js") + script
    digest = b64encode(sha256(script.encode()).digest()).decode()
    policy = f"default-src 'none'; style-src 'unsafe-inline'; script-src 'sha256-{digest}'; connect-src 'self'"
    return f"""<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="{policy}">
<title>{escaped(title)}</title>
<style>
{asset("page.css")}{style}</style>
</head>
<body>
<h1>{escaped(title)}</h1>
{body}
<script>{script}</script>
</body>
</html>
"""


def figure(caption: str, picture: str) -> str:
    return f'<figure>\n<figcaption>{escaped(caption)}</figcaption>\n<div class="picture">{picture}</div>\n</figure>\n'
