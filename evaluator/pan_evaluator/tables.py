"""Scores as tables of text, for the terminal and for the report."""

from collections.abc import Mapping
from dataclasses import dataclass

from pan_evaluator.bootstrap import Interval
from pan_evaluator.comparison import Leaderboard
from pan_evaluator.files.errors import printable
from pan_evaluator.results import Evaluation, Scores

_MEANINGS = {
    "C1": "C1 (c@1)",
    "finalScore": "finalScore (AUC x c@1)",
    "brier": "brier (1 - squared error)",
    "cllr": "cllr (lower is better)",
}


@dataclass(frozen=True)
class Table:
    header: list[str]
    rows: list[list[str]]

    def __str__(self) -> str:
        """Never wrapped or cut to the terminal's width, so that a log holds every digit."""
        rows = [list(map(printable, row)) for row in (self.header, *self.rows)]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        rows.insert(1, ["-" * width for width in widths])
        return "\n".join("  ".join([row[0].ljust(widths[0]), *map(str.rjust, row[1:], widths[1:])]) for row in rows)


def headline(run: Evaluation) -> str:
    edition = f"{run.edition.name} (assumed: {run.assumption})" if run.assumption else run.edition.name
    unit = "problem" if run.pooled else "text"
    size = f"{run.overall.size:,} {unit}{'s' * (run.overall.size != 1)}"
    return f"{size}, ranked by {run.edition.ranked_by}. Edition: {edition}"


def run_tables(run: Evaluation) -> list[Table]:
    """The overall measures, then those of each language or problem if there are several."""
    rows = [
        [_MEANINGS.get(key, key), _official(run, value), *_interval_cell(run.overall, key)]
        for key, value in run.measures.items()
    ]
    tables = [Table(["measure", "value", *_interval_header(run.overall)], rows)]
    if len(run.groups) > 1:
        tables.append(_side_by_side("language" if run.pooled else "problem", run, run.groups))
    return tables


def leaderboard_tables(board: Leaderboard) -> list[Table]:
    """The ranking, then a test of every pair."""
    entries = {f"{board.rank(name)}. {name}": run.overall for name, run in board.runs.items()}
    tables = [_side_by_side("run", board.best, entries)]
    tests = [
        [f"{pair.better} vs {pair.worse}", f"{pair.difference:+.3f}", _interval(pair.interval), f"{pair.p:.3f}"]
        for pair in board.differences
        if pair.p is not None
    ]
    if tests:
        tables.append(Table(["paired bootstrap", f"gap in {board.best.edition.ranked_by}", "95% interval", "p"], tests))
    return tables


def board_text(board: Leaderboard) -> str:
    tables = leaderboard_tables(board) if len(board.runs) > 1 else run_tables(board.best)
    return "\n\n".join([headline(board.best), *map(str, tables), f"Signature: {board.best.signature}"])


def corpora_table(boards: Mapping[str, Leaderboard]) -> Table:
    """Each run's ranking measure on each corpus, and its mean if that is one measure throughout."""
    names = sorted(next(iter(boards.values())).runs)
    rows = [
        [
            corpus,
            board.best.edition.name,
            str(board.best.overall.size),
            board.best.edition.ranked_by,
            *(_official(board.runs[name], board.runs[name].score) for name in names),
        ]
        for corpus, board in boards.items()
    ]
    if len({board.best.edition.ranked_by for board in boards.values()}) == 1:
        means = ([board.runs[name].score for board in boards.values()] for name in names)
        cells = ("undefined" if None in own else f"{sum(filter(None, own)) / len(own):.3f}" for own in means)
        rows.append([f"mean of {len(boards)}", "", "", "", *cells])
    return Table(["corpus", "edition", "n", "ranked by", *names], rows)


def _side_by_side(title: str, run: Evaluation, entries: dict[str, Scores]) -> Table:
    """One row for each entry, with the ranking measure and its interval first."""
    main = run.edition.ranked_by
    others = list(dict.fromkeys(key for scores in entries.values() for key in scores.measures if key != main))
    rows = [
        [
            name,
            str(scores.size),
            _official(run, scores.measures[main]),
            *_interval_cell(scores, main),
            *(_official(run, scores.measures.get(key)) for key in others),
        ]
        for name, scores in entries.items()
    ]
    return Table([title, "n", main, *_interval_header(next(iter(entries.values()))), *others], rows)


def _official(run: Evaluation, value: float | None) -> str:
    return "undefined" if value is None else f"{run.edition.rounded(value):.{run.edition.places}f}"


def _interval_header(scores: Scores) -> list[str]:
    return ["95% interval"] if scores.intervals else []


def _interval_cell(scores: Scores, key: str) -> list[str]:
    return [_interval(scores.intervals[key])] if scores.intervals else []


def _interval(interval: Interval | None) -> str:
    return "undefined" if interval is None else f"{interval[0]:.3f} to {interval[1]:.3f}"
