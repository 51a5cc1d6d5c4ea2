"""Reading the JSON of a request."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from hybrid.documents import split_sentences
from hybrid.drs.reading import Source, split
from hybrid.errors import Place, UsageError
from hybrid.parser import make_request
from hybrid.sentence import Request, Sentence


class Order(NamedTuple):
    sentences: list[Sentence]
    request: Request
    alignments: bool
    """Whether an AMR keeps its anchors."""


def read_parse(body: bytes, frameworks: Sequence[str]) -> Order:
    """`frameworks` are the model's, for which `all` stands."""
    fields = _fields(body, ("text", "sentences"), ("framework", "mode", "erg", "wiki", "alignments"))
    framework = fields.get("framework", "amr")
    request = make_request(
        frameworks if framework == "all" else framework,
        fields.get("mode", "auto"),
        fields.get("erg", "2025"),
        wiki=_flag(fields, "wiki", default=True),
    )
    return Order(_sentences(fields), request, _flag(fields, "alignments", default=False))


def _sentences(fields: dict[str, Any]) -> list[Sentence]:
    if "text" in fields:
        return list(split_sentences(_string(fields, "text")))
    texts = fields["sentences"]
    if not isinstance(texts, list) or not all(isinstance(text, str) for text in texts):
        raise UsageError('"sentences" must be a list of strings')
    return [Sentence(text, str(number), Place(item=str(number))) for number, text in enumerate(texts, 1)]


def read_convert(body: bytes) -> Iterator[Source]:
    fields = _fields(body, ("text", "drs"), ("notation", "framework"))
    if fields.get("framework", "amr") != "amr":
        raise UsageError("a DRS converts to amr only")
    text = _string(fields, "text" if "text" in fields else "drs").removeprefix("\ufeff")
    return split(re.split(r"\r\n?|\n", text), _string(fields, "notation") if "notation" in fields else None)


def _fields(body: bytes, inputs: tuple[str, str], options: tuple[str, ...]) -> dict[str, Any]:
    """Exactly one of the `inputs` must be there. A null is as good as no field."""
    try:
        record = json.loads(body)
    except ValueError as error:
        raise UsageError(f"the body is not JSON: {error}") from None
    except RecursionError:
        raise UsageError("the JSON is nested too deeply") from None
    if not isinstance(record, dict):
        raise UsageError('the body must be a JSON object, such as {"text": "..."}')
    for name in record:
        if name not in inputs + options:
            raise UsageError.unknown("field", name, inputs + options)
    fields = {name: value for name, value in record.items() if value is not None}
    if sum(name in fields for name in inputs) != 1:
        raise UsageError(f'the request needs "{inputs[0]}" or "{inputs[1]}", but not both')
    return fields


def _string(fields: dict[str, Any], name: str) -> str:
    if not isinstance(value := fields[name], str):
        raise UsageError(f'"{name}" must be a string, not {json.dumps(value)[:40]}')
    return value


def _flag(fields: dict[str, Any], name: str, *, default: bool) -> bool:
    if not isinstance(value := fields.get(name, default), bool):
        raise UsageError(f'"{name}" must be true or false')
    return value
