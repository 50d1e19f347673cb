"""One self-contained HTML page about a run or a leaderboard."""

from collections.abc import Iterator

from pan_evaluator.comparison import Leaderboard
from pan_evaluator.corpora import Corpora
from pan_evaluator.findings import summarise
from pan_evaluator.pages.markup import Html, page, table, tag
from pan_evaluator.report import attribution, verification
from pan_evaluator.results import Evaluation
from pan_evaluator.sheets import AttributionSheet
from pan_evaluator.tables import corpora_table, headline, leaderboard_tables, run_tables


def render(board: Leaderboard) -> str:
    return page(f"{board.best.edition.name.upper()} evaluation", *_body(board), extra_css=attribution.CSS)


def render_corpora(corpora: Corpora) -> str:
    summary = corpora_table(corpora.boards)
    body = [table(summary.header, summary.rows), *(tag("p", line, class_="warning") for line in corpora.reasons())]
    body += [tag("section", tag("h1", name), *_body(board)) for name, board in corpora.boards.items()]
    return page("Evaluation of several corpora", *body, extra_css=attribution.CSS)


def _body(board: Leaderboard) -> list[Html]:
    body = [tag("p", headline(board.best)), tag("p", "Signature: ", tag("code", board.best.signature), class_="note")]
    if len(board.runs) > 1:
        body += [tag("h2", "Leaderboard"), *(table(one.header, one.rows) for one in leaderboard_tables(board))]
        if board.best.overall.intervals:
            body.append(tag("p", "Each p is two-sided, and not corrected for the number of pairs.", class_="note"))
        if sheets := {name: run.pooled for name, run in board.runs.items() if run.pooled}:
            body.append(verification.roc_figure(sheets))
    for name, run in board.runs.items():
        body.append(tag("section", tag("h2", name), *_about(run)))
    return body


def _about(run: Evaluation) -> Iterator[Html]:
    if run.warnings:
        lines = tag("ul", *(tag("li", line) for line in summarise(run.warnings)))
        yield tag("details", tag("summary", f"Warnings: {len(run.warnings):,}"), lines, class_="warning")
    yield from (table(one.header, one.rows) for one in run_tables(run))
    if run.pooled:
        yield from verification.sections(run.pooled, run.sheets)
    for problem, sheet in run.sheets.items():
        if isinstance(sheet, AttributionSheet):
            yield from attribution.sections(problem if len(run.sheets) > 1 else "Confusions", sheet)
