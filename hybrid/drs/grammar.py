"""The Lark grammars of the notations that nest."""

from __future__ import annotations

from collections.abc import Mapping
from functools import cache
from typing import Any

import lark

from hybrid.drs.notation import malformed
from hybrid.errors import Place
from hybrid.files import shipped


class Grammar:
    """A Lark grammar, loaded on first use, whose syntax errors are told in the user's terms."""

    def __init__(self, name: str, title: str, terms: Mapping[str, str], transformer: object = None) -> None:
        self._title, self._terms = title, terms
        path = shipped("grammars") / f"{name}.lark"
        self._parser = cache(lambda: lark.Lark(path.read_text("utf-8"), parser="lalr", transformer=transformer))

    def parse(self, source: str) -> Any:
        try:
            return self._parser().parse(source)
        except lark.UnexpectedInput as error:
            at_end = isinstance(error, lark.UnexpectedToken) and error.token.type == "$END"
            expected = (
                getattr(error, "accepts", None) or getattr(error, "expected", None) or getattr(error, "allowed", ())
            )
            wanted = " or ".join(sorted({self._term(name) for name in expected} - {""})) or "nothing more"
            raise malformed(self._title, wanted, source, None if at_end else error.pos_in_stream or 0) from None

    def _term(self, name: str) -> str:
        if name in self._terms or name.startswith(("$END", "<END-OF-FILE>", "__IGNORE")):
            return self._terms.get(name, "")
        return repr(self._parser().get_terminal(name).pattern.value)


def place_of(token: lark.Token) -> Place:
    return Place(line=token.line, column=token.column)
