"""A sentence with the actions that build its graph."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hybrid.graph import Graph
from hybrid.resolve.machine import Action, Machine
from hybrid.tokens import Token


class Derivation(NamedTuple):
    text: str
    tokens: Sequence[Token]
    actions: Sequence[Action]

    def build(self, framework: str, id: str | None = None, time: str | None = None) -> Graph:
        """Run the machine."""
        machine = Machine(self.tokens)
        machine.run(self.actions)
        # Several trees can build one graph, and which of them wins a tie should not show.
        edges, tops = tuple(sorted(machine.edges)), tuple(sorted(machine.tops))
        return Graph(framework, tuple(machine.nodes), edges, tops, id, self.text, time)

    def __str__(self) -> str:
        """The run as a table: the action, the stack and the queue after it, and the edges that it made.

        A star marks a word that is not yet resolved.
        """
        rows = list(self._rows())
        widths = [max((len(row[column]) for row in rows), default=0) for column in range(3)]
        return "\n".join("  ".join([*map(str.ljust, row, widths), row[3]]).rstrip() for row in rows)

    def words(self) -> dict[int, str]:
        """What each SHIFT or IGNORE takes, by its last token, which is how the stack knows it."""
        words, end = {}, 0
        for action in self.actions:
            if action.name != "RESOLVE":
                start, end = end, end + action.n
                words[end - 1] = " ".join(self.text[self.tokens[start].start : self.tokens[end - 1].end].split())
        return words

    def _rows(self) -> Iterator[tuple[str, str, str, str]]:
        words = self.words()
        machine = Machine(self.tokens)
        for action in self.actions:
            edges_before, tops_before = len(machine.edges), len(machine.tops)
            machine.run([action])
            waiting = machine.unresolved
            stack = [words[token] + "*" * (token in waiting) for token in machine.stack]
            queue = [word for token, word in words.items() if token >= machine.position]
            if len(queue) > 3:
                queue[2:] = ["..."]
            labels = [node.label for node in machine.nodes]
            made = [
                f"{labels[edge.source]} -{edge.label}-> {labels[edge.target]}" for edge in machine.edges[edges_before:]
            ]
            made += [f"top: {labels[top]}" for top in machine.tops[tops_before:]]
            name = f"RESOLVE {action.n}" if action.name == "RESOLVE" else action.name
            yield name, f"[{', '.join(stack)}]", f"[{', '.join(queue)}]", "; ".join(made)
