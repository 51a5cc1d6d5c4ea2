"""A client for DBpedia Spotlight's `annotate` (Daiber et al. 2013)."""

from __future__ import annotations

import json
import time
import warnings
from typing import Any
from urllib.parse import unquote, urlsplit

import requests
import urllib3

from hybrid.errors import SpotlightWarning, UsageError

# The paper's value: recall matters more than precision, since only names are looked up in the result.
_CONFIDENCE = 0.3
_CONNECT_SECONDS, _REPLY_SECONDS = 3, 10
_RETRY_DELAYS = (0.2, 0.8)
_PASSING_TROUBLE = frozenset({403, 429, 500, 502, 503, 504})
_REFUSED_TEXT = frozenset({400, 413, 414})
_MOST_REFUSALS_IN_A_ROW = 20
_MOST_REPLY_BYTES = 10_000_000


class _Failure(Exception):
    def __init__(self, cause: str, status: int | None = None) -> None:
        super().__init__(cause)
        self.status = status


class Spotlight:
    """Warns once when the service fails. If it is down, rather than unable to take one text, it is not asked again."""

    def __init__(self, url: str) -> None:
        try:
            parts = urlsplit(url)
            is_address = parts.scheme in ("http", "https") and bool(parts.hostname) and parts.port != 0
        except (ValueError, AttributeError, TypeError):
            is_address = False
        if not is_address:
            raise UsageError(
                "Spotlight needs the full address of annotate, such as http://localhost:2222/rest/annotate"
            )
        self._url, self._shown = url, f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}"
        self._session = requests.Session()
        self._refusals = 0
        self._has_warned = self._is_down = False

    def mentions(self, text: str) -> dict[str, str]:
        """From the words that Spotlight linked to their Wikipedia titles; empty if it failed."""
        if self._is_down or not text.strip():
            return {}
        try:
            found = _mentions(self._ask(text))
        except _Failure as failure:
            self._refusals += 1
            self._is_down = failure.status not in _REFUSED_TEXT or self._refusals >= _MOST_REFUSALS_IN_A_ROW
            if not self._has_warned:
                self._has_warned = True
                warnings.warn(
                    f"Spotlight at {self._shown} failed ({failure}); offline links take its place",
                    SpotlightWarning,
                    stacklevel=2,
                )
            return {}
        self._refusals = 0
        return found

    def _ask(self, text: str) -> bytes:
        for delay in _RETRY_DELAYS:
            try:
                return self._post(text)
            except _Failure as failure:
                if failure.status not in _PASSING_TROUBLE:
                    raise
                time.sleep(delay)
        return self._post(text)

    def _post(self, text: str) -> bytes:
        form = {"text": text.encode("utf-8", "replace"), "confidence": _CONFIDENCE}
        deadline = time.monotonic() + _REPLY_SECONDS
        try:
            # A redirect would send the user's text to an address that they did not name.
            with self._session.post(
                self._url,
                data=form,
                headers={"Accept": "application/json"},
                timeout=(_CONNECT_SECONDS, _REPLY_SECONDS),
                allow_redirects=False,
                stream=True,
            ) as reply:
                if reply.status_code != requests.codes.ok:
                    raise _Failure(f"status {reply.status_code}", reply.status_code)
                body = bytearray()
                while chunk := reply.raw.read1(1 << 16, decode_content=True):
                    body += chunk
                    if len(body) > _MOST_REPLY_BYTES or time.monotonic() > deadline:
                        raise _Failure("the reply is too long or too slow")
                return bytes(body)
        except requests.ConnectionError as error:
            raise _Failure("no connection", requests.codes.service_unavailable) from error
        except (requests.RequestException, urllib3.exceptions.HTTPError) as error:
            raise _Failure("no reply in time" if "Timeout" in type(error).__name__ else "a broken reply") from error


def _mentions(body: bytes) -> dict[str, str]:
    try:
        resources: Any = json.loads(body).get("Resources") or []
        resources = resources.get("Resource", resources) if isinstance(resources, dict) else resources
        found: dict[str, str] = {}
        for resource in [resources] if isinstance(resources, dict) else resources:
            fields = {key.removeprefix("@"): value for key, value in resource.items()}
            if title := unquote(fields["URI"].partition("/resource/")[2]):
                found.setdefault(fields["surfaceForm"].strip(), title)
    except (ValueError, AttributeError, KeyError, TypeError, RecursionError) as error:
        raise _Failure("the reply is not Spotlight's JSON", requests.codes.bad_request) from error
    return found
