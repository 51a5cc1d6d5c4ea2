"""An evaluation as one HTML page."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from itertools import islice

from hybrid import __version__
from hybrid.drawing import html, svg
from hybrid.drawing.pictures import svg_or_cause
from hybrid.drawing.svg import escaped
from hybrid.evaluation.analysis import Evaluation
from hybrid.scoring.results import Counts, ItemScore
from hybrid.scoring.totals import Score

_COUNTS = ("Precision", "Recall", "F1", "Gold", "Parsed", "Matched")
_BAR = 160
_LABELS_SHOWN = 25
_MOST_LABELS = 300
_STYLE = """
.headline { font-size: 18px; }
.headline b { font-size: 32px; }
td svg { display: block; }
summary { margin: 8px 0; color: var(--accent); cursor: pointer; }
"""


def report(evaluation: Evaluation, title: str) -> str:
    sections = {
        "Refused sentences": _refused(evaluation),
        "Scores": _scores("Part", [(evaluation.score.metric, evaluation.score), *evaluation.by_part.items()]),
        "By sentence length": _scores("Words", evaluation.by_length.items()),
        "By label": _labels(evaluation),
        "Commonest confusions": _confusions(evaluation),
        "Worst sentences": _worst(evaluation),
    }
    body = "".join(f"<h2>{heading}</h2>\n{content}\n" for heading, content in sections.items() if content)
    return html.page(title, _headline(evaluation) + body, style=_STYLE)


def _headline(evaluation: Evaluation) -> str:
    score = evaluation.score
    bound = "" if score.exact else f" The search reached its limit: F1 is at most {_percent(score.counts.f1_upper)}."
    return (
        f'<p class="headline"><b>{_percent(score.f1)}</b> {score.metric} F1, 95% interval {_interval(score)}</p>\n'
        f'<p class="note">{evaluation.framework.upper()}, mode {evaluation.mode}, hybrid {__version__}. '
        f"Sentences: {len(score.items):,}, of which {len(evaluation.refused):,} refused. "
        f"Intervals are from the bootstrap, over sentences.{bound}</p>\n"
    )


def _refused(evaluation: Evaluation) -> str:
    items = "".join(f"<li>{escaped(error)}</li>\n" for error in evaluation.refused)
    return items and f"<p>Each counts as an empty graph.</p>\n<ul>\n{items}</ul>"


def _scores(heading: str, scores: Iterable[tuple[str, Score]]) -> str:
    rows = [
        [name, f"{len(score.items):,}", *_cells(score.counts), _interval(score), _bar(score.f1, score.interval)]
        for name, score in scores
        if score.counts.gold or score.counts.system
    ]
    return _table((heading, "Sentences", *_COUNTS, "95% interval", ""), rows, 1)


def _labels(evaluation: Evaluation) -> str:
    rows = [
        [escaped(label), part, *_cells(counts), _bar(counts.f1)]
        for (part, label), counts in islice(evaluation.by_label.items(), _MOST_LABELS)
    ]
    common, rare = (
        _table(("Label", "Part", *_COUNTS, ""), each, 2) for each in (rows[:_LABELS_SHOWN], rows[_LABELS_SHOWN:])
    )
    return common + (rare and f"<details><summary>More labels</summary>\n{rare}</details>")


def _confusions(evaluation: Evaluation) -> str:
    rows = [
        [escaped(gold), escaped(system), part, f"{count:,}"]
        for (part, gold, system), count in evaluation.commonest_confusions()
    ]
    return _table(("Gold", "Parsed as", "Part", "Times"), rows, 3) or "<p>No label was taken for another.</p>"


def _worst(evaluation: Evaluation) -> str:
    pictures = "".join(map(_drawn, evaluation.worst()))
    note = "The pictures mark every difference from the gold, whether or not the metric counts it."
    return f'<p class="note">{note}</p>\n{pictures}' if pictures else "<p>No parsed sentence has an error.</p>"


def _drawn(item: ItemScore) -> str:
    return html.figure(f"{item.id}: F1 {_percent(item.f1)}", svg_or_cause(item.system, gold=item.gold))


def _table(headings: Sequence[str], rows: Sequence[Sequence[str]], names: int) -> str:
    """The cells are markup. All but the first `names` columns are numbers."""

    def line(tag: str, cells: Sequence[str]) -> str:
        classes = [""] * names + [' class="number"'] * (len(cells) - names)
        return "".join(f"<{tag}{kind}>{cell}</{tag}>" for kind, cell in zip(classes, cells, strict=True))

    body = "".join(f"<tr>{line('td', row)}</tr>\n" for row in rows)
    return body and f"<table>\n<tr>{line('th', headings)}</tr>\n{body}</table>\n"


def _cells(counts: Counts) -> list[str]:
    return [*map(_percent, (counts.precision, counts.recall, counts.f1)), *(f"{count:,}" for count in counts[:3])]


def _bar(value: float, interval: tuple[float, float] | None = None) -> str:
    body = svg.element("rect", width=_BAR, height=10, fill="var(--rule)")
    body += svg.element("rect", width=_BAR * value, height=10, fill="#5b9be0")
    if interval:
        low, high = (_BAR * end for end in interval)
        body += svg.path("M", low, "1 v 8 m 0 -4 H", high, "m 0 -4 v 8", stroke="currentColor")
    return svg.element("svg", body, width=_BAR, height=10, aria_hidden="true")


def _interval(score: Score) -> str:
    return " to ".join(map(_percent, score.interval))


def _percent(value: float) -> str:
    return f"{100 * value:.2f}"
