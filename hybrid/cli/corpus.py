"""`hybrid corpus`"""

from __future__ import annotations

import json
from argparse import ArgumentParser, Namespace
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from hybrid import formats
from hybrid.cli.arguments import add_encoding, add_model, add_output
from hybrid.cli.console import progress, tell
from hybrid.corpora.analysis import Analysis
from hybrid.errors import GraphError, HybridError, OnError, UsageError
from hybrid.files import display_name, read_lines
from hybrid.graph import Graph
from hybrid.output import open_output
from hybrid.streams import successes
from hybrid.syntax import Syntax
from hybrid.validation import validate

_SOURCES = (
    "eds, dm: Redwoods profiles; ucca: XML passages; psd: a UD treebank; propbank: a folder of .gold_skel files; "
    "names: files of graphs or CoNLL-U; ucca-v2: UCCA graphs under the first guidelines"
)
# The kinds of corpus that each option is for, and the option that a kind cannot do without.
_OPTIONS = {"semi": ("dm",), "ud": ("ucca", "propbank"), "propbank": ("psd",), "reference": ("ucca-v2",)}
_NEEDED = {"dm": "semi", "propbank": "ud", "ucca-v2": "reference"}


def add_arguments(command: ArgumentParser) -> None:
    command.add_argument("kind", choices=[*_BUILDERS, "propbank"])
    command.add_argument("sources", nargs="+", metavar="SOURCE", help=_SOURCES)
    add_output(command)
    command.add_argument("--ids", metavar="FILE", help="keep the sentences or UCCA passages listed, one a line")
    command.add_argument("--semi", type=Path, metavar="ARCHIVE", help="dm: a tar file of ERG 1214's etc/*.smi")
    command.add_argument("--ud", action="append", metavar="FILE", help="ucca, propbank: CoNLL-U of the same text")
    command.add_argument("--propbank", metavar="FILE", help="psd: the output of `hybrid corpus propbank`")
    command.add_argument("--reference", metavar="FILE", help="ucca-v2: a training corpus under the second guidelines")
    add_model(command)
    add_encoding(command)


def run(arguments: Namespace, on_error: OnError) -> None:
    kind = arguments.kind
    for option, kinds in _OPTIONS.items():
        if getattr(arguments, option) and kind not in kinds:
            raise UsageError(f"--{option} is for {' and '.join(kinds)}, not {kind}")
    if kind in _NEEDED and not getattr(arguments, _NEEDED[kind]):
        raise UsageError(f"{kind} needs --{_NEEDED[kind]}")
    if kind == "propbank":
        lines = _propbank(arguments, on_error)
    else:
        graphs = _listed(_BUILDERS[kind](arguments, on_error), arguments)
        lines = (text for _, text in formats.Writer("mrp").encode_each(graphs, on_error))
    named = (arguments.ids, arguments.semi, arguments.propbank, arguments.reference, *(arguments.ud or ()))
    with open_output(arguments.output, [*arguments.sources, *named]) as file:
        count = sum(bool(file.write(line)) for line in progress(lines, "sentences", output=arguments.output))
        if not count:
            raise UsageError("the sources gave no sentence")
    tell(f"wrote {count:,} sentences")


def _listed(graphs: Iterable[Graph], arguments: Namespace) -> Iterable[Graph]:
    if arguments.ids is None:
        return graphs
    ids = set(map(str.strip, read_lines(arguments.ids, arguments.encoding)))
    return (graph for graph in graphs if graph.id in ids or graph.extras.get("passage") in ids)


def _treebank(files: Iterable[str], arguments: Namespace, on_error: OnError) -> Iterator[Syntax]:
    for file in files:
        results = formats.conllu.scan_syntax(read_lines(file, arguments.encoding), display_name(file))
        yield from successes((result for _, result in results), on_error)


def _analyses(profiles: list[str]) -> Iterator[Analysis]:
    from hybrid.corpora import redwoods

    for profile in profiles:
        dropped: Counter[str] = Counter()
        # Ids are unique only within a profile.
        prefix = f"{Path(profile).name.partition('.')[0]}/" if profiles[1:] else ""
        for analysis in redwoods.analyses(profile, dropped):
            yield analysis._replace(eds=replace(analysis.eds, id=f"{prefix}{analysis.eds.id}"))
        for reason, count in dropped.items():
            tell(f"{profile}: left out {count:,} item(s) {reason}")


def _eds(arguments: Namespace, on_error: OnError) -> Iterator[Graph]:
    return (analysis.eds for analysis in _analyses(arguments.sources))


def _dm(arguments: Namespace, on_error: OnError) -> Iterator[Graph]:
    from hybrid.corpora import dm, dm_words
    from hybrid.frameworks.semi import read_synopses

    frames = dm_words.Frames(read_synopses(arguments.semi))
    graphs = (dm.derive(analysis, frames) for analysis in _analyses(arguments.sources))
    return (graph for graph in graphs if graph.nodes)


def _ucca(arguments: Namespace, on_error: OnError) -> Iterator[Graph]:
    from hybrid.corpora import ucca

    treebank = list(_treebank(arguments.ud or (), arguments, on_error))
    for source in arguments.sources:
        yield from successes(ucca.sentences(source, treebank, arguments.encoding), on_error)


def _ucca_v2(arguments: Namespace, on_error: OnError) -> Iterator[Graph]:
    from hybrid.corpora.ucca_versions import to_version_2

    def valid_graphs(*paths: str) -> Iterator[Graph]:
        for place, graph in (pair for path in paths for pair in formats.scan(path, encoding=arguments.encoding)):
            if isinstance(graph, HybridError):
                on_error(graph)
            elif graph.framework != "ucca":
                raise UsageError(f"expected ucca graphs, found {graph.framework}", place)
            elif faults := validate(graph):
                on_error(GraphError(str(faults[0]), place))
            else:
                yield graph

    return to_version_2(valid_graphs(*arguments.sources), valid_graphs(arguments.reference))


def _psd(arguments: Namespace, on_error: OnError) -> Iterator[Graph]:
    from hybrid.corpora import silver_psd
    from hybrid.parser import Parser, make_request

    parser = Parser(arguments.model, device=arguments.device)

    def dm_graphs(texts: list[str]) -> Iterator[Graph | HybridError]:
        results = parser.scan(texts, make_request("dm"))
        return (result if isinstance(result, HybridError) else result.graphs["dm"] for result in results)

    for path in arguments.sources:
        yield from silver_psd.build(path, arguments.propbank, dm_graphs, encoding=arguments.encoding, on_error=on_error)


def _names(arguments: Namespace, on_error: OnError) -> Iterator[Graph]:
    texts: list[str | None] = []
    for source in arguments.sources:
        if ".conllu" in Path(source).suffixes:
            texts += (sentence.text for sentence in _treebank([source], arguments, on_error))
        else:
            texts += (graph.input for graph in formats.load(source, encoding=arguments.encoding, on_error=on_error))

    from hybrid.training import silver_names

    return silver_names.label(filter(None, dict.fromkeys(texts)))


def _propbank(arguments: Namespace, on_error: OnError) -> Iterator[str]:
    from hybrid.corpora import propbank

    treebank = list(_treebank(arguments.ud, arguments, on_error))
    return (json.dumps(record) + "\n" for folder in arguments.sources for record in propbank.records(folder, treebank))


_BUILDERS: dict[str, Callable[[Namespace, OnError], Iterator[Graph]]] = {
    "eds": _eds,
    "dm": _dm,
    "ucca": _ucca,
    "ucca-v2": _ucca_v2,
    "psd": _psd,
    "names": _names,
}
