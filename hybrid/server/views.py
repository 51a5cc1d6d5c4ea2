"""What the page shows of a parse and of a conversion."""

from __future__ import annotations

from collections.abc import Iterator
from typing import Any

from hybrid.conversion import Steps
from hybrid.drawing.pictures import svg_or_cause
from hybrid.graph import Graph
from hybrid.resolve.derivation import Derivation
from hybrid.resolve.machine import Machine
from hybrid.sentence import Parse

_MOST_STEPS = 600
"""Each step lists the stack, so a run's size grows with the square of its length."""


def parse_view(parse: Parse) -> dict[str, Any]:
    graphs = []
    for name, graph in parse.graphs.items():
        derivation = (parse.derivations or {}).get(name)
        view: dict[str, Any] = {"framework": name, "svg": svg_or_cause(graph), "mrp": graph.to_mrp()}
        if derivation is None:
            view["note"] = "Made by the rules, so it has no actions"
        elif len(derivation.actions) > _MOST_STEPS:
            view["note"] = "Too long to step through"
        else:
            view["note"] = f"{graph.extras.get('mode', 'neural')} mode"
            view["run"] = _run_view(derivation, name)
        graphs.append(view)
    return {"text": parse.sentence.text, "graphs": graphs}


def conversion_view(steps: Steps) -> dict[str, Any]:
    views = [
        {"title": "DRS", "svg": svg_or_cause(steps.drs)},
        {"title": "1. Lexical adaptation", "text": str(steps.adapted)},
    ]
    graphs = {
        "2. Recursive translation": steps.translated,
        "3. Role inversion": steps.inverted,
        "4. Relabelling": steps.relabelled,
        "5. Wikification": steps.wikified,
    }
    last = None
    for title, graph in graphs.items():
        picture = svg_or_cause(graph)
        views.append({"title": title, "svg": picture, "note": "Nothing to change" if picture == last else ""})
        last = picture
    return {"steps": [*views, {"title": "AMR", "text": str(steps.result)}]}


def _run_view(derivation: Derivation, framework: str) -> dict[str, Any]:
    """The machine's whole graph is drawn once. Each step says how many of its nodes and edges exist so far."""
    machine = Machine(derivation.tokens)
    states = list(_states(machine, derivation))
    graph = Graph(framework, tuple(machine.nodes), tuple(machine.edges), tuple(machine.tops), input=derivation.text)
    return {"svg": svg_or_cause(graph), "words": list(derivation.words().values()), "steps": states}


def _states(machine: Machine, derivation: Derivation) -> Iterator[dict[str, Any]]:
    number = {token: index for index, token in enumerate(derivation.words())}
    for action in (None, *derivation.actions):
        machine.run([action] if action else [])
        yield {
            "action": action and (f"RESOLVE({action.n})" if action.name == "RESOLVE" else action.name),
            "stack": [number[token] for token in machine.stack],
            "unresolved": [number[token] for token in machine.unresolved],
            "queue": number.get(machine.position - 1, -1) + 1,
            "nodes": len(machine.nodes),
            "edges": len(machine.edges),
        }
