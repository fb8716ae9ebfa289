"""Whether each data cell can be read with its headers."""

from pikepdf import String

from audits.engine.documents import table_headers
from audits.engine.documents.model import DocumentFix
from audits.engine.documents.pdf.document import Document
from audits.engine.documents.pdf.grid import Cell, Grid
from audits.engine.documents.pdf.report import Report
from audits.engine.documents.pdf.tally import quoted
from audits.engine.findings import Confidence, Severity
from studio.phrases import counted

NAMED_HEADERS = 12
FOR_COLUMN, FOR_ROW = ("Column", "Both"), ("Row", "Both")


def check(document: Document, report: Report) -> None:
    for table in document.tags.with_role("Table"):
        grid = Grid(table, document.tags)
        if grid.fault:
            report.at("PDFUA.TABLE.REGULAR", table, message=f"This table is not a regular grid: {grid.fault}.")
        if any(cell.is_header for cell in grid.cells):
            _associations(grid, report)
        elif len(grid.rows) > 1 and grid.width > 1 and not table.is_left_over:  # one row or column is a box, not data
            _no_headers(grid, report)


def _judged_rows(grid: Grid) -> list[list[table_headers.Cell]]:
    rows: list[list[table_headers.Cell]] = [[] for _ in grid.rows[: table_headers.JUDGED_ROWS]]
    for cell in grid.cells:
        if cell.rows.start < len(rows):
            printed = [it for it in cell.element.contents() if it.text.strip()]
            text, bold = cell.element.text(spoken=True), bool(printed) and printed[0].bold
            rows[cell.rows.start].append(table_headers.Cell(text, cell.columns.start, len(cell.columns), bold))
    return rows


def _no_headers(grid: Grid, report: Report) -> None:
    rows = _judged_rows(grid)
    # In an irregular grid the tags do not say which column a cell is in.
    headers = None if grid.fault else table_headers.clear_headers(rows)
    fix = table_headers.header_fix(rows, headers, str(grid.table.index))
    report.at("PDFUA.19.001", grid.table, aliases=["PDFBP.TAB.TH_PRESENT"], fix=fix)


def _associations(grid: Grid, report: Report) -> None:
    headers = [cell for cell in grid.cells if cell.is_header]
    ids = {bytes(it) for cell in headers if isinstance(it := cell.element.source.get("/ID"), String)}
    untied = [cell for cell in grid.cells if not cell.is_header and not (cell.headers and ids >= set(cell.headers))]
    unscoped = [cell for cell in headers if not cell.scope]
    tops, lefts = _scoped_starts(headers)
    stranded = [
        cell
        for cell in untied
        if not any(tops.get(column, cell.rows.start) < cell.rows.start for column in cell.columns)
        and not any(lefts.get(row, cell.columns.start) < cell.columns.start for row in cell.rows)
        and (cell.rows.start or cell.columns.start)  # the corner heads nothing and has no header
    ]
    # Clause 7.5 is broken only where neither means ties a cell to a header.
    clauses = ["7.5"] if unscoped and stranded else []
    if dangling := [cell for cell in untied if cell.headers]:
        message = f"{counted(len(dangling), 'cell names', 'cells name')} a header that this table does not have."
        confidence = Confidence.HIGH if clauses else Confidence.MEDIUM
        report.at(
            "PDFUA.19.003",
            grid.table,
            aliases=["PDFBP.TAB.COMPLEX_HEADERS"],
            message=message,
            pdfua=clauses,
            confidence=confidence,
        )
    elif clauses or (untied and any(cell.element.text(spoken=True) for cell in unscoped)):
        report.at(
            "PDFUA.19.002",
            grid.table,
            aliases=["PDFBP.TAB.SCOPE_SET"],
            message=f"{counted(len(unscoped), 'header cell does', 'header cells do')} not say which cells they head.",
            pdfua=clauses,
            severity=Severity.CRITICAL if clauses else Severity.MODERATE,
            fix=_scope_fix(grid, unscoped),
        )
    elif untied and any(
        cell.spans and cell.rows.start >= _header_rows(grid) and cell.columns.start == 0 and len(cell.columns) > 1
        for cell in headers
    ):
        # Scope serves stacked column headers, but not a header that breaks in among the rows.
        report.at("PDFUA.19.003", grid.table, aliases=["PDFBP.TAB.COMPLEX_HEADERS"], pdfua=[], decided=False)


def _scoped_starts(headers: list[Cell]) -> tuple[dict[int, int], dict[int, int]]:
    """For each column, the row of its first column header; for each row, the column of its first row header."""
    tops: dict[int, int] = {}
    lefts: dict[int, int] = {}
    for cell in headers[::-1]:
        if cell.scope in FOR_COLUMN:
            tops |= dict.fromkeys(cell.columns, cell.rows.start)
        if cell.scope in FOR_ROW:
            lefts |= dict.fromkeys(cell.rows, cell.columns.start)
    return tops, lefts


def _header_rows(grid: Grid) -> int:
    data = (cell.rows.start for cell in grid.cells if not cell.is_header and (cell.rows.start or cell.columns.start))
    return min(data, default=len(grid.rows))


def _scope_fix(grid: Grid, unscoped: list[Cell]) -> DocumentFix | None:
    top = _header_rows(grid)
    left = min((it.columns.start for it in grid.cells if not it.is_header and it.rows.start >= top), default=0)
    if grid.fault or any(cell.rows.start >= top and cell.columns.start >= left for cell in unscoped):
        return None
    rows = _judged_rows(grid)
    is_pairs = grid.width == 2 and left and sum(it.is_header and it.rows.start == top - 1 for it in grid.cells) == 2
    # Word tags a whole repeated row as headers, also the first in a form or a list of labels and values.
    is_doubtful = is_pairs or (top and table_headers.is_form(rows))
    if is_doubtful and not ((headers := table_headers.clear_headers(rows)) and headers.rows):
        return table_headers.header_fix(rows, None, str(grid.table.index))
    scopes = {cell: "Column" if cell.rows.start < top else "Row" for cell in unscoped}
    names = " | ".join(filter(None, (it.element.text(spoken=True) for it in unscoped[:NAMED_HEADERS])))
    headed = " and ".join(sorted({f"{it.lower()}s" for it in scopes.values()}))
    is_plain = top + left == 1 and not any(cell.spans for cell in grid.cells)
    return DocumentFix(
        grade="safe" if is_plain else "review",
        reason=f"Ties the headers {quoted(names)} to their {headed}.",
        action="scopes",
        target=" ".join(f"{cell.element.index}:{scope}" for cell, scope in scopes.items()),
        value="Scope: " + " and ".join(sorted(set(scopes.values()))),
    )
